"""The Step-through: one training row goes forward stage by stage, and its error comes back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from engine.design.graph import INPUT
from engine.probes.instrument import Snapshot
from engine.probes.trace import Trace, trace
from engine.shapes import Array, shape_text
from playground.card_view import ComputedView
from playground.inside.counter import Counter, captioned
from playground.inside.tiles import Tiles, sheet_of
from playground.inside.walk import Stop, stops_of
from playground.state.training import Training
from playground.widgets.controls import Slider, button
from playground.widgets.layouts import column, frame, row, scrolling
from playground.widgets.text import describe, label, say, tr
from playground.widgets.theme import em

PANELS = 4


class StepsView(ComputedView[Trace]):
    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.trace: Trace | None = None
        self.stops: list[Stop] = []
        self.index = self.unit = self.seed = 0
        self._selection: tuple[str, ...] | None = None

        self.previous = button(
            tr("← Previous"), self.step_back, tr("One stop earlier (Left arrow).")
        )
        self.next = button(tr("Next →"), self.step_on, tr("One stop further (Right arrow)."))
        self.slider, self.place = Slider(), label(role="muted")
        describe(self.slider, tr("Stop"), tr("Forward to the loss in the middle, and then back."))
        self.slider.valueChanged.connect(self.go_to)
        # XOR's first row is all zeros, which would show nothing.
        self.row = Counter(tr("Row"), tr("The training row to follow."), index=1)
        self.row.changed.connect(self.redraw)
        self.again = button(
            tr("Drop others"), self._drop_others, tr("Draw the dropped units afresh."), "flat"
        )
        self.again.hide()
        controls = row(
            self.previous, self.next, self.slider, self.place, captioned(self.row), self.again
        )
        controls.setStretchFactor(self.slider, 1)
        self.place.setMinimumWidth(em(4.5))

        self.heading, self.formula = label(role="heading", wrap=True), label(wrap=True)
        self.shapes, self.worked = label(role="muted", wrap=True), label(wrap=True)
        self.note = label(role="caption", wrap=True)
        self._texts = (self.heading, self.formula, self.shapes, self.worked, self.note)
        text = scrolling(column(*self._texts, None, spacing=5, margins=(10, 8)))
        text.setStyleSheet("QScrollArea > QWidget > QFrame { background: transparent; }")
        text.viewport().setAutoFillBackground(False)
        summary = tr("The real numbers. Point at one to read it, or click to work out its unit.")
        self.panels = [Tiles(tr("Values"), summary) for _ in range(PANELS)]
        for panel in self.panels:
            self.adopt(panel)
            panel.unit_chosen.connect(self._choose_unit)
        self.arrange(controls, (frame(row(text), "plot"), 3))
        panels = row(*self.panels)
        self.cards.addLayout(panels, 7)
        self._show_panels(1)

    @property
    def stop(self) -> Stop:
        return self.stops[self.index]

    def question(self) -> object:
        assert self.document.dataset
        self.row.limit(len(self.document.dataset.train))
        return self.document.project, self.row.index, self.seed

    def job(self, weights: dict[str, Array]) -> Callable[[], Trace]:
        document = self.document
        assert document.dataset
        survey, settings = document.survey, document.project.training
        return partial(
            trace, survey, weights, document.dataset, settings, self.row.index, self.seed
        )

    def present(self, result: Trace) -> None:
        self.trace, self.stops = result, stops_of(result, self.document.design)
        self.index = min(self.index, len(self.stops) - 1)
        self.again.setVisible(any(node.dropped is not None for node in result.nodes))
        self._follow_selection()
        self._show_stop()

    def refresh(self, snapshot: Snapshot | None) -> None:
        if obstacle := self.document.obstacle:
            self.stops = []
            self._write(tr("Nothing to follow yet"), say(obstacle), "", "", "")
            self._show_panels(1)
        elif self.stops and self._selection != self.document.selection:
            self._follow_selection()
            self._show_stop()
        super().refresh(snapshot)

    def _follow_selection(self) -> None:
        """Go to the selected node, keeping the walk's direction."""
        self._selection = selection = self.document.selection
        if self.stop.node.id not in selection:
            there = (
                index
                for index, stop in enumerate(self.stops)
                if stop.node.id in selection and stop.backward == self.stop.backward
            )
            self.index = next(there, self.index)

    def go_to(self, index: int) -> None:
        if self.stops:
            self.index = min(max(index, 0), len(self.stops) - 1)
            self._selection = (self.stop.node.id,)
            self.document.select(self._selection)
            self._show_stop()

    def step_on(self) -> None:
        self.setFocus()
        self.go_to(self.index + 1)

    def step_back(self) -> None:
        self.setFocus()
        self.go_to(self.index - 1)

    def _drop_others(self) -> None:
        self.seed += 1
        self.redraw()

    def _choose_unit(self, unit: int) -> None:
        if self.stops and self.sender() in self.panels[len(self.stop.panels) - 2 :]:
            self.unit = unit
            self._show_stop()

    def _show_stop(self) -> None:
        assert self.trace
        stop, last = self.stop, len(self.stops) - 1
        self.slider.blockSignals(True)
        self.slider.setRange(0, last)
        self.slider.setValue(self.index)
        self.slider.blockSignals(False)
        self.place.setText(tr("{stop} of {stops}", stop=self.index + 1, stops=last + 1))
        self.previous.setEnabled(self.index > 0)
        self.next.setEnabled(self.index < last)

        unit, worked = min(self.unit, len(stop.node.stages[0].values) - 1), None
        if stop.weighted:
            worked = stop.node.worked_back(unit) if stop.backward else stop.node.worked(unit)
        shapes = (f"{say(p.title)} [{shape_text(p.values.shape)}]" for p in stop.panels)
        note = say(self.trace.note) if self.trace.note else ""
        if stop.reminder and not stop.weighted:
            note = tr("Going forward: {formula}", formula=stop.reminder)
        if stop.node.id == INPUT and not stop.backward:
            note = tr("Press Next or the right arrow key to follow this row through the network.")
        self._write(
            say(stop.heading),
            say(stop.formula),
            " · ".join(shapes),
            tr("Unit {unit}: {value}", unit=unit + 1, value=worked) if worked else "",
            note,
        )
        panels = (*stop.panels[:-1][: PANELS - 1], stop.panels[-1])
        self._show_panels(len(panels))
        for index, (card, panel) in enumerate(zip(self.panels, panels, strict=False)):
            marked = unit if worked and index >= len(panels) - 2 else None
            sheet = sheet_of(say(panel.title), panel.values, panel.dropped)
            card.show_value(replace(sheet, marked=marked))

    def _write(self, *texts: str) -> None:
        for widget, text in zip(self._texts, texts, strict=True):
            widget.setText(text)
            widget.setVisible(bool(text))

    def _show_panels(self, count: int) -> None:
        if not self.has_enlarged_card:
            for index, panel in enumerate(self.panels):
                panel.setVisible(index < count)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places: dict[int, int] = {
            Qt.Key.Key_Right: self.index + 1,
            Qt.Key.Key_Left: self.index - 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.stops),
        }
        if event.key() in places:
            self.go_to(places[event.key()])
        else:
            super().keyPressEvent(event)
