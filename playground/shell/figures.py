"""Copying, saving and recording what is on show, all from one dialog."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QSpinBox, QWidget
from shiboken6 import isValid

from engine.messages import InputError, Message
from playground.feature import Action, Feature
from playground.state.workbench import Workbench
from playground.widgets import dialogs
from playground.widgets.controls import Combo, button
from playground.widgets.enlarging import stage
from playground.widgets.figure import SLIDE, Figure, figures_in
from playground.widgets.figure_sheet import ScreenFigure
from playground.widgets.layouts import column, row
from playground.widgets.text import describe, label, say, tr
from playground.widgets.theme import DARK, LIGHT, Tokens, em, tokens

SIZES = (SLIDE, QSize(1280, 720), QSize(1600, 1200), QSize(1200, 1200), QSize(3840, 2160))
SMALLEST_SIDE, LARGEST_SIDE, LARGEST_RECORDED_SIDE = 200, 6000, 1920
PREVIEW_MS = 700


class Figures(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.dialog: FigureDialog | None = None
        stage().figure_wanted.connect(self._open_for)

    def actions(self) -> Sequence[Action]:
        record = partial(self.open, records=True)
        return [
            Action("file/pictures", "figure", tr("Copy or save a figure…"), self.open, ["F12"]),
            Action("file/pictures", "record", tr("Record…"), record),
        ]

    def connect_actions(self, actions: dict[str, Any]) -> None:
        self._actions = actions

    @property
    def _views(self) -> QWidget:
        views = self.parent()
        assert isinstance(views, QWidget)
        return views

    def whole_screen(self) -> Figure:
        screen = self._actions[self.workbench.navigation.screen].iconText()
        data = say(self.document.project.data.source.title)
        return ScreenFigure(self._views, f"{data} · {screen}")

    def _open_for(self, figure: QWidget) -> None:
        if self._views.isVisible() and figure.isVisible():
            self.open(figure)

    def open(self, wanted: QWidget | None = None, records: bool = False) -> None:
        """Offer every view that is on show, beginning with the one that holds `wanted`."""
        shown = [*figures_in(self._views)]
        if wanted and wanted.window() is not self.window:  # a dialog's, or another window's
            shown = [*figures_in(wanted)] if wanted.window().parent() is self.window else []
            if not shown:
                return
        if records and not self.workbench.replay.last_epoch:
            self.document.failed.emit(Message("There is no run to record yet. Press Train first."))
        elif not shown:
            self.document.failed.emit(Message("This screen has nothing to save yet."))
        else:
            figures = [(figure.figure_title(), figure) for _, figure in shown]
            holds = [bool(wanted and each.isAncestorOf(wanted)) for each, _ in shown]
            if len(shown) > 1:
                figures.insert(0, (tr("The whole screen"), self.whole_screen()))
                holds.insert(0, False)
            chosen = holds.index(True) if any(holds) else 0
            self.dialog = FigureDialog(self.workbench, figures, chosen, records, self._views)
            self.dialog.open()


class FigureDialog(QDialog):
    def __init__(
        self,
        workbench: Workbench,
        figures: Sequence[tuple[str, Figure]],
        chosen: int,
        records: bool,
        views: QWidget,
    ) -> None:
        super().__init__(views)
        self.workbench, self._views, self._figures = workbench, views, [f for _, f in figures]
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view, self.sizes, self.scheme = Combo(), Combo(), Combo()
        self.view.addItems([title for title, _ in figures])
        self.view.setCurrentIndex(chosen)
        self.scheme.addItems([tr("Light"), tr("Dark")])
        self.sides = QSpinBox(), QSpinBox()
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(QSize(em(44), em(24.75)).boundedTo(views.size() * 0.7))
        self.copy = button(tr("Copy"), self._copy, tr("Put it on the clipboard, as a picture."))
        self.save = button(tr("Save…"), self._save, tr("As PNG or SVG. A plot also saves as CSV."))
        hint = tr("Save the whole run as an animated GIF or WebP.")
        self.record = button(tr("Record…"), self._record, hint)
        self.record.setEnabled(workbench.replay.last_epoch > 0)
        (first := self.record if records else self.save).setProperty("role", "accent")
        first.setDefault(True)
        self.setWindowTitle(tr("Record") if records else tr("Figure"))
        describe(self.view, tr("View"))
        describe(self.sizes, tr("Size"), tr("In pixels."))
        describe(self.scheme, tr("Colours"))
        self.sizes.setMinimumContentsLength(10)
        self.sizes.setPlaceholderText(tr("Other"))
        self.sizes.addItems([f"{size.width()} × {size.height()}" for size in SIZES])

        self._key = "recording" if records else "figure"
        store, usual = workbench.preferences.store, SIZES[1 if records else 0]
        size = store.value(f"{self._key}/size")
        for side, name in zip(self.sides, (tr("Width"), tr("Height")), strict=True):
            describe(side, name, name)
            side.setRange(SMALLEST_SIDE, LARGEST_SIDE)
            side.setSingleStep(100)
            side.setKeyboardTracking(False)
            side.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._set_size(size if isinstance(size, QSize) else usual)
        as_window = "dark" if tokens().canvas == DARK.canvas else "light"
        self.scheme.setCurrentIndex(
            workbench.preferences.text("figure/scheme", as_window) == "dark"
        )

        across, down = self.sides
        top = row(label(tr("View"), "muted"), self.view, label(tr("Colours"), "muted"), self.scheme)
        top.setStretch(1, 1)
        sizing = row(label(tr("Size"), "muted"), self.sizes, across, label("×"), down, None)
        self.error = label(role="error", wrap=True)
        close = button(tr("Close"), self.reject)
        (foot := row(self.error, self.copy, self.save, self.record, close)).setStretch(0, 1)
        self.setLayout(layout := column(top, sizing, self.preview, foot, margins=12))
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.sizes.activated.connect(self._choose_size)
        for combo in (self.view, self.scheme):
            combo.currentIndexChanged.connect(self._refresh)
        for side in self.sides:
            side.valueChanged.connect(self._refresh)
        following = QTimer(self, interval=PREVIEW_MS)
        following.timeout.connect(self._follow_training)
        following.start()
        self._was_playing = True
        self._refresh()

    @property
    def figure(self) -> Figure:
        if not isValid(figure := self._figures[self.view.currentIndex()]):
            raise InputError("This plot has nothing to save yet.")
        return figure

    @property
    def pixels(self) -> QSize:
        return QSize(self.sides[0].value(), self.sides[1].value())

    @property
    def colours(self) -> Tokens:
        return DARK if self.scheme.currentIndex() else LIGHT

    def _choose_size(self, index: int) -> None:
        self._set_size(SIZES[index])

    def _set_size(self, size: QSize) -> None:
        self.sides[0].setValue(size.width())
        self.sides[1].setValue(size.height())

    def _follow_training(self) -> None:
        if self._was_playing:
            self._refresh()
        self._was_playing = self.workbench.player.current.playing

    def _refresh(self) -> None:
        size, density = self.pixels, self.devicePixelRatioF()
        self.sizes.setCurrentIndex(SIZES.index(size) if size in SIZES else -1)
        size.scale(self.preview.size() * density, Qt.AspectRatioMode.KeepAspectRatio)
        try:
            (image := self.figure.image(size, self.colours)).setDevicePixelRatio(density)
            self.preview.setPixmap(QPixmap.fromImage(image))
        except InputError as error:
            self.preview.setText(say(error.message))

    def _copy(self) -> None:
        try:
            QApplication.clipboard().setImage(self.figure.image(self.pixels, self.colours))
            self._finish(Message("The figure is on the clipboard."))
        except InputError as error:
            self.error.setText(say(error.message))

    def _save(self) -> None:
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing")}
        try:
            if self.figure.figure_table():
                kinds[".csv"] = tr("CSV table")
            if path := self._ask_where(kinds):
                self.figure.save(path, self.pixels, self.colours)
                self._finish(Message("Saved {file}.", file=path.name))
        except InputError as error:
            self.error.setText(say(error.message))

    def _record(self) -> None:
        from playground.shell.recording import Recording

        try:
            if max(self.pixels.width(), self.pixels.height()) > LARGEST_RECORDED_SIDE:
                raise InputError(
                    "A recording is at most {limit} pixels wide and high.",
                    limit=LARGEST_RECORDED_SIDE,
                )
            if path := self._ask_where({".gif": tr("Animated GIF"), ".webp": tr("Animated WebP")}):
                Recording(self.workbench, self.figure, path, self.pixels, self.colours, self._views)
                self._finish(None)
        except InputError as error:
            self.error.setText(say(error.message))

    def _ask_where(self, kinds: dict[str, str]) -> Path | None:
        name = "".join("-" if c in '/\\:*?"<>|' else c for c in self.figure.figure_title())
        folder = self.workbench.files.suggested(suffix := next(iter(kinds))).parent
        suggestion = folder / f"{name[:60]}{suffix}"
        return dialogs.ask_file_to_save(self, self.windowTitle(), suggestion, kinds)

    def _finish(self, message: Message | None) -> None:
        preferences = self.workbench.preferences
        preferences.set(f"{self._key}/size", self.pixels)
        preferences.set("figure/scheme", "dark" if self.colours is DARK else "light")
        self.accept()
        if message:
            self.workbench.document.informed.emit(message)
