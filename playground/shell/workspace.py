"""The arrangement of the window: steps on the left, graph, inspector, and results below."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from playground.build.brush import Brush
from playground.build.budget_view import BudgetView
from playground.build.editor.graph_editor import GraphEditor
from playground.build.panels.data_panel import DataPanel
from playground.build.panels.inspector import Inspector
from playground.build.panels.network_panel import NetworkPanel
from playground.build.panels.problems_panel import ProblemsPanel
from playground.build.panels.training_panel import TrainingPanel
from playground.inside.diagram import Diagram
from playground.plots.live import live_activations, live_gradients, live_loss, live_prediction
from playground.state.training import Training
from playground.widgets.enlarging import STAGE
from playground.widgets.layouts import column, frame, row, rule, scrolling
from playground.widgets.text import tr
from playground.widgets.theme import em, theme

TABS = ("live", "layers", "neurons", "steps", "results", "runs", "diagram", "budget", "code")


def _splitter(
    orientation: Qt.Orientation, first: QWidget, second: QWidget, stretch: tuple[int, int]
) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    for index, widget in enumerate((first, second)):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, stretch[index])
    return splitter


class Workspace(QWidget):
    def __init__(self, training: Training) -> None:
        super().__init__()
        self.setObjectName(STAGE)
        document = training.document
        self.data, self.network = DataPanel(document), NetworkPanel(document)
        self.training = TrainingPanel(document)
        self.editor = GraphEditor(training)
        self.inspector, self.problems = Inspector(document), ProblemsPanel(document)
        self.loss, self.activations = live_loss(training), live_activations(training)
        self.gradients, self.prediction = live_gradients(training), live_prediction(training)
        self.brush = Brush(document, self.prediction)
        self.diagram, self.budget = Diagram(training), BudgetView(document)

        self.live_plots = (self.loss, self.activations, self.gradients, self.prediction)
        self.live = frame(row(*self.live_plots, margins=10))
        self.tabs = QTabWidget()
        self.tabs.tabBarClicked.connect(self._leave_page)
        self.pages: dict[str, QWidget] = {}
        self.add_tab("live", self.live, tr("Live"))
        self.add_tab("diagram", self.diagram, tr("Diagram"))
        self.add_tab("budget", self.budget, tr("Budget"))

        self.left = scrolling(
            column(self.data, rule(), self.network, rule(), self.training, None, spacing=0)
        )
        self.right_column = column(self.problems, self.inspector, None, spacing=0)
        self.right = scrolling(self.right_column)
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        top = _splitter(across, self.editor, self.right, (1, 0))
        middle = _splitter(down, top, self.tabs, (1, 1))
        whole = _splitter(across, self.left, middle, (0, 1))
        self.splitters = {"top": top, "middle": middle, "whole": whole}
        self.setLayout(column(whole))
        self.problems.refresh()
        theme().changed.connect(self._measure)
        self._measure()
        whole.setSizes([em(16), 1000])
        top.setSizes([1000, em(16.5)])
        middle.setSizes([1030, 970])

    def _measure(self) -> None:
        self.left.setMinimumWidth(em(15.5))
        self.right.setMinimumWidth(em(15))
        self.tabs.setMinimumHeight(em(12))

    def _leave_page(self) -> None:
        """Qt would hand the focus to the next page's first button, which then looks chosen."""
        if self.tabs.currentWidget().isAncestorOf(self.focusWidget()):
            self.editor.canvas.setFocus()

    def add_tab(self, name: str, page: QWidget, title: str) -> None:
        place = sum(TABS.index(other) < TABS.index(name) for other in self.pages)
        self.pages[name] = page
        self.tabs.insertTab(place, page, title)

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentWidget(self.pages[name])
