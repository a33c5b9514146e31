"""The card of the chosen unit: its arithmetic, and the means to change or silence it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSizeF, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QFrame

from engine.design.graph import OUTPUT
from engine.messages import InputError, Message
from engine.probes.observer import SCORED_ROWS, Look
from engine.probes.portrait import silencing
from engine.probes.working import Unit, Working, work_out
from engine.runs.hand_edits import HandEdit, set_value, silence
from engine.shapes import Array
from playground.inside.cards import Caption
from playground.inside.counter import Counter
from playground.inside.sheet import Slot, sheet_for
from playground.inside.terms import Terms
from playground.plots.network.marks import Phase
from playground.plots.network.tiles import tile_images
from playground.state.weight_edits import WeightEdits
from playground.widgets.controls import button
from playground.widgets.figure import Figure, paint_title
from playground.widgets.layouts import column, row
from playground.widgets.scores import score_text, score_title
from playground.widgets.text import describe, say, tr
from playground.widgets.theme import theme


class UnitCard(QFrame, Figure):
    chosen = Signal(object)

    def __init__(self, edits: WeightEdits, weights: Callable[[], Mapping[str, Array]]) -> None:
        """`weights` gives them as they are without an edit that is only being tried."""
        super().__init__()
        self.setProperty("role", "plot")
        self.edits, self.document, self._weights = edits, edits.document, weights
        self.look: Look | None = None
        self.working: Working | None = None
        self._thumbnails: dict[str, list[QImage]] = {}
        self.title = Caption(tr("Unit"))
        self.number = Counter(tr("Unit"), tr("Any unit of this layer, by its number."))
        self.number.changed.connect(self._choose)
        self.silence = button(tr("Silence"), self._toggle_silence, role="small")
        self.terms = Terms(self._thumbnail)
        theme().changed.connect(self._restyle)
        self.terms.tried.connect(self._try)
        self.terms.entered.connect(self._enter)
        self.terms.abandoned.connect(self._abandon)
        self.terms.refused.connect(self._refuse)
        header = row(self.title, self.number, self.silence, spacing=6)
        header.setStretch(0, 1)
        self.setLayout(layout := column(header, self.terms, spacing=4, margins=(12, 8)))
        layout.setStretch(1, 1)

    def figure_title(self) -> str:
        return self.title.title if self.terms.sheet else ""

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        terms, bar = self.terms, self.terms.scroll_bar
        words = {"first": bar.value() + 1, "last": bar.value() + bar.pageStep()}
        remark = tr("{first} to {last} of {count}", **words, count=bar.maximum() + bar.pageStep())
        area = paint_title(painter, size, self.title.title, remark if bar.maximum() else "")
        zoom = min(area.width() / terms.width(), area.height() / max(terms.height(), 1))
        painter.translate(area.center().x() - zoom * terms.width() / 2, area.top())
        painter.scale(zoom, zoom)
        self._restyle()  # the thumbnails have colours of their own
        terms.paint(painter)
        self._restyle()

    def _restyle(self) -> None:
        self._thumbnails.clear()

    def show_empty(self) -> None:
        self.look = self.working = None
        self.title.retitle(tr("Unit"))
        self.terms.show_sheet(None)
        for control in (self.number, self.silence):
            control.setEnabled(False)

    def show_unit(self, look: Look, unit: Unit, phase: Phase) -> None:
        if not self.look or self.look.portrait is not look.portrait:
            self._thumbnails.clear()
        before = self.working
        self.look, self.working = look, (working := work_out(look.survey, look.trace, unit))
        unit, title = working.unit, look.survey.design[unit.node].title
        self.terms.show_sheet(sheet_for(look, working, phase))
        if not before or before.unit.node != unit.node:
            self.terms.scroll_bar.setValue(0)
        self.title.retitle(
            self._score(look) or (tr("Loss") if phase == "loss" else _name(title, unit))
        )
        count = look.survey.facts[unit.node].shape[0]
        if (self.number.index, self.number.count) != (unit.number, count):
            self.number.count, self.number.index = count, unit.number
            self.number.show_text(str(unit.number + 1))
        self.number.setEnabled(count > 1)

        parameters = look.trace.nodes[unit.node].parameters
        names = silencing(parameters) if unit.node != OUTPUT else None
        is_silent = names is not None and not parameters[names[0]][unit.number].any()
        self.silence.setEnabled(bool(names) and (not is_silent or bool(self._way_back())))
        text = tr("Restore") if is_silent and self._way_back() else tr("Silence")
        if text != self.silence.text() or not self.silence.toolTip():
            self.silence.setText(text)
            hint = tr("Set this unit's weights so that it always gives 0, or put them back.")
            describe(self.silence, text, hint)

    def _score(self, look: Look) -> str:
        """While a weight is being changed, the run's own score lags, so the title gives it."""
        if look.score is None or not self.edits.pending or not (dataset := self.document.fold):
            return ""
        metric = "accuracy" if look.portrait.by_class else "r2"
        sign = "≈" if len(dataset.selection_rows) > SCORED_ROWS else "="
        return f"{score_title(metric)} {sign} {score_text(metric, look.score)}"

    def _thumbnail(self, unit: Unit, side: int) -> QImage | None:
        group = self.look.portrait.groups.get(unit.node) if self.look else None
        if not (self.look and group) or unit.number not in group.place.units:
            return None
        if unit.node not in self._thumbnails:
            self._thumbnails[unit.node] = tile_images(group, side, self.look.portrait.by_class)
        return self._thumbnails[unit.node][unit.number - group.place.units.start]

    def _choose(self) -> None:
        if self.working:
            self.chosen.emit(self.working.unit._replace(number=self.number.index))

    @property
    def _is_current(self) -> bool:
        """For a moment after an edit to the design, the card still shows the network before."""
        return bool(self.look and self.look.survey.facts == self.document.survey.facts)

    def _edit(self, slot: Slot, value: float) -> HandEdit | None:
        if not self._is_current:
            return None
        try:
            return set_value(self._weights(), *slot, value)
        except InputError as error:
            self.document.failed.emit(error.message)
            return None

    def _try(self, slot: Slot, value: float) -> None:
        self.edits.try_out(self._edit(slot, value))

    def _enter(self, slot: Slot, value: float) -> None:
        if edit := self._edit(slot, value):
            self.edits.make(tr("Change a weight"), edit)
        else:
            self._abandon()

    def _abandon(self) -> None:
        self.edits.try_out(None)

    def _refuse(self, text: str) -> None:
        self.document.failed.emit(
            Message("{text} is not a number. Write one like −0.5.", text=repr(text))
        )

    def _way_back(self) -> HandEdit | None:
        assert self.working
        return self.edits.way_back(f"{self.working.unit.node}[{self.working.unit.number}]")

    def _toggle_silence(self) -> None:
        if not (self.look and self.working and self._is_current) or self.edits.pending:
            return
        unit = self.working.unit
        if self.silence.text() == tr("Restore") and (back := self._way_back()):
            self.edits.make(tr("Restore a unit"), back)
            return
        try:
            self.edits.make(tr("Silence a unit"), *silence(self.look.trace.nodes[unit.node], unit))
        except InputError as error:
            self.document.failed.emit(error.message)


def _name(layer: Message, unit: Unit) -> str:
    if unit.pixel:
        return f"{say(layer)} ({unit.pixel[0] + 1}, {unit.pixel[1] + 1})"
    return tr("{layer}, unit {unit}", layer=layer, unit=unit.number + 1)
