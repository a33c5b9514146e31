"""Build: what is my network, and is it learning?"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from engine.messages import InputError, Message
from playground.build.brush import Brush
from playground.build.editor.graph_editor import GraphEditor
from playground.build.panels.data_panel import DataPanel
from playground.build.panels.findings_panel import FindingsPanel
from playground.build.panels.inspector import Inspector
from playground.build.panels.network_panel import NetworkPanel
from playground.build.panels.problems_panel import ProblemsPanel
from playground.build.panels.training_panel import TrainingPanel
from playground.feature import Action, Feature, Panel, Screen, Tab
from playground.importing.data_actions import DataActions
from playground.plots.live import live_activations, live_gradients, live_loss, live_prediction
from playground.spotlight import Spotlight
from playground.state.workbench import Workbench
from playground.widgets.enlarging import as_tools
from playground.widgets.layouts import column, frame, row, rule, scrolling
from playground.widgets.page import Page
from playground.widgets.splitter import ACROSS, DOWN, Splitter
from playground.widgets.text import tr
from playground.widgets.theme import em, theme

if TYPE_CHECKING:
    from playground.build.budget_view import BudgetView
    from playground.build.code_view import CodeView
    from playground.build.layers.layers_view import LayersView

ON_NODES = ("add", "rename", "duplicate", "repeat", "bypass", "cut", "copy", "paste", "delete")
ON_A_WIRE = ("add", "delete")
ON_THE_CANVAS = ("add", "paste", "select-all", "arrange", "fit")


class Build(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        document, training = self.document, self.training
        self.data = DataPanel(document, DataActions(workbench, window))
        self.network, self.settings = NetworkPanel(document), TrainingPanel(document)
        self.left = scrolling(
            column(self.data, rule(), self.network, rule(), self.settings, None, spacing=0)
        )
        self.editor = GraphEditor(training)
        self.inspector, self.problems = Inspector(document), ProblemsPanel(document)
        self.right = scrolling(right := column(self.problems, self.inspector, None, spacing=0))
        self.findings = FindingsPanel(workbench, self.right)
        right.insertWidget(2, self.findings)

        self.loss, self.activations = live_loss(training), live_activations(training)
        self.gradients, self.prediction = live_gradients(training), live_prediction(training)
        self.brush = Brush(document, self.prediction)
        self.live_plots = (self.loss, self.activations, self.gradients, self.prediction)
        self.live = frame(row(*self.live_plots, margins=10))
        self.layers = Page(self._layers)
        self.budget = Page(self._budget)
        self.code = Page(self._code)

        self.data.drawing_started.connect(partial(workbench.navigation.show, "build", "live"))
        self.editor.canvas.menu_wanted.connect(self._show_context_menu)
        self.problems.refresh()
        as_tools(self.right)
        theme().changed.connect(self._measure)
        self._measure()

    def _layers(self) -> LayersView:
        from playground.build.layers.layers_view import LayersView

        return LayersView(self.training, self.workbench.replay)

    def _budget(self) -> BudgetView:
        from playground.build.budget_view import BudgetView

        return BudgetView(self.document, self.workbench.navigation)

    def _code(self) -> CodeView:
        from playground.build.code_view import CodeView

        return CodeView(self.document, self.export_torch)

    def _measure(self) -> None:
        self.right.setMinimumWidth(em(15))
        self.live.setMinimumHeight(em(10))

    def prepare(self) -> Iterator[None]:
        yield from self.inspector.prepare()
        yield from self.layers.prepare()

    def screens(self) -> Sequence[Screen]:
        tabs = [
            Tab("live", tr("Live"), self.live),
            Tab("layers", tr("Layers"), frame(column(self.layers))),
            Tab("budget", tr("Budget"), frame(column(self.budget))),
            Tab("code", tr("Code"), frame(column(self.code))),
        ]
        question = tr("What is my network, and is it learning?")
        return [Screen("build", tr("Build"), question, tabs, self._under_the_editor)]

    def _under_the_editor(self, tabs: QWidget) -> QWidget:
        store = self.workbench.preferences.store
        top = Splitter(ACROSS, (self.editor, self.right), (1, 0), (1000, em(16.5)), store, "top")
        screen = Splitter(DOWN, (top, tabs), (1, 1), (1030, 970), store, "middle")
        screen.setFocusProxy(self.editor.canvas)
        names = ("loss", "activations", "gradients", "prediction", "layers", "budget", "code")
        views: list[QWidget] = [*self.live_plots, self.layers, self.budget, self.code]
        parts = dict(zip(names, views, strict=True))
        return Spotlight(screen, parts, self.workbench.navigation, "build")

    def panels(self) -> Sequence[Panel]:
        return [Panel(Tab("settings", tr("Settings"), self.left), ["build"])]

    def actions(self) -> Sequence[Action]:
        canvas, document, navigation = self.editor.canvas, self.document, self.workbench.navigation
        commands = canvas.commands

        def movable() -> bool:
            return any(not document.design[i].is_end for i in document.selection)

        def in_sight() -> bool:
            is_replaced = navigation.is_covered or navigation.views.get("build")
            return navigation.screen == "build" and not is_replaced

        def on_canvas(
            group: str,
            name: str,
            text: str,
            run: Callable[[], object],
            *keys: str,
            when: Callable[[], object] = lambda: True,
        ) -> Action:
            """No key may change a graph that is out of sight."""
            return Action(group, name, text, run, keys, lambda: in_sight() and when())

        nodes, zoom, network = "edit/nodes", "view/graph", "network/nodes"
        return [
            on_canvas(nodes, "cut", tr("Cut"), commands.cut, "Ctrl+X", when=movable),
            on_canvas(nodes, "copy", tr("Copy"), commands.copy, "Ctrl+C", when=movable),
            on_canvas(nodes, "paste", tr("Paste"), commands.paste, "Ctrl+V"),
            on_canvas(
                nodes, "duplicate", tr("Duplicate"), commands.duplicate, "Ctrl+D", when=movable
            ),
            on_canvas(nodes, "delete", tr("Delete"), commands.delete, "Del"),
            on_canvas(nodes, "select-all", tr("Select all"), commands.select_all, "Ctrl+A"),
            on_canvas(zoom, "fit", tr("Fit the graph"), canvas.fit, "Ctrl+0"),
            on_canvas(zoom, "zoom-in", tr("Zoom in"), canvas.zoom_in, "Ctrl++", "Ctrl+="),
            on_canvas(zoom, "zoom-out", tr("Zoom out"), canvas.zoom_out, "Ctrl+-"),
            on_canvas(network, "add", tr("Add a node…") + "\tTab", canvas.open_search),
            on_canvas(network, "repeat", tr("Repeat…"), commands.repeat, "Ctrl+R", when=movable),
            on_canvas(
                network, "bypass", tr("Bypass"), commands.toggle_bypass, "Ctrl+B", when=movable
            ),
            on_canvas(
                network,
                "rename",
                tr("Rename"),
                canvas.rename,
                "F2",
                when=lambda: document.selection,
            ),
            on_canvas("network/whole", "arrange", tr("Arrange"), self.editor.arrange, "Ctrl+L"),
            Action(
                "network/whole",
                "budget",
                tr("Budget and memory"),
                partial(navigation.show, "build", "budget"),
            ),
            Action(
                "file/other-forms", "export-torch", tr("Export PyTorch code…"), self.export_torch
            ),
        ]

    def connect_actions(self, actions: dict[str, Any]) -> None:
        self._actions = actions

    def _show_context_menu(self, place: QPoint) -> None:
        elsewhere = ON_A_WIRE if self.editor.canvas.graph.selected_wire else ON_THE_CANVAS
        menu = QMenu(self.window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(
            [self._actions[n] for n in (ON_NODES if self.document.selection else elsewhere)]
        )
        menu.popup(place)

    def export_torch(self) -> None:
        from engine.export.writing import write_export
        from playground.build.code_view import code_of

        document = self.document
        try:
            code, project = code_of(document).encode(), document.project
        except InputError as error:
            document.failed.emit(error.message)
            return
        if path := self.ask_to_save(tr("Export PyTorch code"), ".py", "Python"):
            done = Message("Saved {file}. Its load() takes the file from File › Export weights.")
            document.jobs.start(
                Message("Exporting {file}", file=path.name),
                lambda _: write_export(project, path, code),
                lambda _: document.informed.emit(done.with_values(file=path.name)),
                essential=True,
            )
