"""The card around every plot: title, legend, hover values, log switch, saving and enlarging."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from engine.files.predictions import as_text
from engine.messages import InputError, Message
from engine.probes.instrument import Snapshot
from engine.storage import atomic_write
from playground.plots.chart import Chart
from playground.plots.legend import Legend
from playground.state.training import Training
from playground.state.view import LiveView
from playground.widgets import dialogs
from playground.widgets.controls import icon_button
from playground.widgets.enlarging import Enlarger
from playground.widgets.layouts import column, row
from playground.widgets.pictures import picture_kinds, save_picture
from playground.widgets.text import FittedLabel, describe, label, tr

Rows = Iterable[Sequence[object]]


class Plot(LiveView):
    def __init__(
        self, training: Training, title: str, summary: str, log: bool | None = None
    ) -> None:
        """`log` is how the log switch starts; None leaves it out."""
        super().__init__(training)
        self.setProperty("role", "plot")
        self.title = FittedLabel(title, "heading")
        describe(self.title, title, summary)
        self.legend, self.chart = Legend(), Chart()
        self.chart.setAccessibleName(title)
        self.chart.hovered.connect(self._hovered)
        self.chart.clicked.connect(self.click)
        self.chart.resized.connect(self.redraw)
        self.empty = label(role="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)

        self.log_switch = QToolButton()
        self.log_switch.setText(tr("log"))
        self.log_switch.setCheckable(True)
        self.log_switch.setChecked(bool(log))
        describe(
            self.log_switch, tr("Log scale"), tr("On a log scale, equal steps are equal factors.")
        )
        self.log_switch.toggled.connect(self.redraw)
        self.save_button = icon_button("save", tr("Save as PNG, SVG or CSV"), self._ask_to_save)
        self.enlarge_button = icon_button("enlarge", tr("Fill the window, or go back"))
        enlarger = Enlarger(self, self.enlarge_button)
        escape = QShortcut(QKeySequence.StandardKey.Cancel, self, enlarger.toggle)
        escape.setEnabled(False)
        enlarger.toggled.connect(escape.setEnabled)

        header = row(self.title, self.log_switch, self.save_button, self.enlarge_button, spacing=0)
        header.setStretch(0, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.chart)
        self._pages.addWidget(self.empty)
        layout = column(header, self.legend, self._pages, spacing=2, margins=(10, 8))
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.log_switch.setVisible(log is not None)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def log(self) -> bool:
        return self.log_switch.isChecked()

    def draw(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def rows(self) -> Rows:
        """Return what is drawn as a table, headings first."""
        raise NotImplementedError

    def reading_at(self, point: QPointF) -> str:
        """Word the value at a point in the data's coordinates."""
        raise NotImplementedError

    def click(self, point: QPointF) -> None:
        """Select what is at a point, if the plot shows layers."""

    @property
    def is_empty(self) -> bool:
        return self._pages.currentWidget() is self.empty

    def show_empty(self, text: str) -> None:
        self.empty.setText(text)
        self.legend.show_entries(())
        self._pages.setCurrentWidget(self.empty)
        self.save_button.setEnabled(False)

    def refresh(self, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            if self.document.dataset is None:
                self.show_empty(tr("Choose some data to train on."))
            elif self.document.obstacle:
                self.show_empty(tr("Repair the network to see this."))
            else:
                self.show_empty(tr("Preparing the network…"))
            return
        if self.is_empty:
            self._pages.setCurrentWidget(self.chart)
            self.save_button.setEnabled(True)
        self.draw(snapshot)

    def _hovered(self, point: QPointF | None) -> None:
        self.legend.show_reading("" if point is None else self.reading_at(point))

    def _ask_to_save(self) -> None:
        kinds = picture_kinds() | {".csv": tr("CSV table")}
        if path := dialogs.ask_file_to_save(
            self, tr("Save plot"), Path(f"{self.title.text()}.png"), kinds
        ):
            try:
                self.save(path)
                self.document.informed.emit(Message("Saved {file}.", file=path.name))
            except InputError as error:
                self.document.failed.emit(error.message)

    def save(self, path: Path) -> None:
        if path.suffix.lower() != ".csv":
            save_picture(path, self.size(), self._paint_for_saving)
            return
        text = io.StringIO()
        safe = (
            [as_text(cell) if isinstance(cell, str) else cell for cell in cells]
            for cells in self.rows()
        )
        csv.writer(text, lineterminator="\n").writerows(safe)
        with atomic_write(path) as file:
            file.write(text.getvalue().encode())

    def _paint_for_saving(self, painter: QPainter) -> None:
        """Without the buttons, and without the caches, which would be pixels in an SVG."""
        self.legend.show_reading("")
        for widget in (self.title, self.legend):
            widget.render(
                painter, widget.mapTo(self, QPoint()), renderFlags=QWidget.RenderFlag.DrawChildren
            )
        modes = {item: item.cacheMode() for item in self.chart.scene().items()}
        for item in modes:
            item.setCacheMode(item.CacheMode.NoCache)
        self.chart.render(painter, QRectF(self.chart.geometry()), self.chart.viewport().rect())
        for item, mode in modes.items():
            item.setCacheMode(mode)
