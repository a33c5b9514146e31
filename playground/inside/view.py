"""Binds the pictures and the cards of the Inside screen to the run and to each other."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent

from engine.design.graph import INPUT, OUTPUT
from engine.probes.instrument import Snapshot, WeightsCopy
from engine.probes.observer import Look, Query
from engine.probes.working import Unit
from engine.runs.hand_edits import HandEdit, applied
from engine.shapes import Array
from playground.inside.answers import SharesPlot
from playground.inside.cards import NetworkCard, SpacesCard
from playground.inside.choices import Choices, choices_of
from playground.inside.design_bar import DesignBar
from playground.inside.example_card import ExampleCard
from playground.inside.looker import Looker
from playground.inside.unit_card import UnitCard
from playground.inside.walk import Walk, stops_of
from playground.live_view import LiveView
from playground.plots.live import connected, waiting_text
from playground.plots.network.marks import Focus, Stop
from playground.spotlight import Spotlight
from playground.state.workbench import Workbench
from playground.widgets.enlarging import as_tools
from playground.widgets.layouts import column, frame, row
from playground.widgets.theme import set_in_em

Arrays = Mapping[str, Array]
SECOND_PAINT_MS = 15


class InsideScreen(LiveView):
    instruments = (WeightsCopy,)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.training)
        self.navigation, self.edits = workbench.navigation, workbench.weight_edits
        self.look: Look | None = None
        self._read: tuple[object, Arrays] | None = None
        """The weights of the latest snapshot, after the track of the member that they belong to."""
        self._edited: tuple[Arrays, tuple[HandEdit, ...], Arrays] | None = None
        self._selection: tuple[str, ...] | None = None
        choices = partial(choices_of, self.navigation)
        self.looker, self.walk = Looker(self.training, self), Walk(self.document, choices, self)
        self.design_bar = DesignBar(self.training)
        self.network, self.spaces = NetworkCard(self.design_bar, self.walk.bar), SpacesCard()
        self.picture, self.shares = self.network.picture, connected(SharesPlot(), self.document)
        self.example = ExampleCard(self.document, choices)
        self.unit = UnitCard(self.edits, lambda: self._read[1] if self._read else {})

        self.looker.seen.connect(self._present)
        self.edits.changed.connect(self._ask)
        self.example.changed.connect(self._ask)
        self.walk.moved.connect(self._follow_walk)
        self.walk.advanced.connect(self._show_focus)
        self.picture.chosen.connect(self.choose)
        self.picture.pointed.connect(self._show_unit)
        self.picture.widened.connect(self.design_bar.widen)
        self.picture.turned.connect(self._turn)
        self.picture.unfolded.connect(self._choose_layer)
        self.picture.installEventFilter(self)
        self.spaces.strip.layer_clicked.connect(self._choose_layer)
        self.unit.chosen.connect(self.choose)
        self.document.replaced.connect(self.redraw)  # which has cleared the choices
        self.document.selection_changed.connect(self._follow_selection)

        set_in_em(self.unit.setMinimumWidth, 17.5)
        self.shares.hide()
        as_tools(self.design_bar)
        below = row(self.spaces, self.shares)
        left, right = column(self.network, below), column(self.example, self.unit)
        whole = row(left, right, margins=8)
        for layout, shares in (
            (below, (1, 1)),
            (left, (73, 27)),
            (right, (54, 46)),
            (whole, (71, 29)),
        ):
            for index, share in enumerate(shares):
                layout.setStretch(index, share)
        self._left = left
        parts = {"network": self.network, "prediction": self.example, "unit": self.unit}
        parts |= {"spaces": self.spaces, "shares": self.shares}
        self.setLayout(row(Spotlight(frame(whole), parts, self.navigation, "inside")))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.navigation.changed.connect(self._leave_room_for_the_pass)
        self._leave_room_for_the_pass()

    def _leave_room_for_the_pass(self) -> None:
        self.network.enlarge_button.setHidden(bool(self.navigation.views.get("inside")))

    @property
    def choices(self) -> Choices:
        return choices_of(self.navigation)

    def invalidate(self) -> None:
        """Fit the choices and the controls to the design and the data."""
        if not self.isVisible():
            return
        choices, survey = self.choices, self.document.survey
        if choices.stop not in stops_of(survey):
            choices.stop = Stop()
        if not (choices.unit and choices.unit.node in survey.facts):
            choices.unit = Unit(survey.layers[0].id if survey.layers else OUTPUT, 0)
        self._follow_selection()
        self.walk.show_state()
        self.design_bar.refresh()
        self.example.fit()

    def refresh(self, snapshot: Snapshot | None) -> None:
        if snapshot is None or self.document.obstacle:
            self._show_empty(waiting_text(self.document))
        elif (weights := snapshot.reading(WeightsCopy)) is not None:
            is_same_run = self._read and self._read[0] is self.document.run.track
            if not (self.training.playing and is_same_run) or self.looker.is_due:
                self._read = self.document.run.track, weights
                self._ask()

    def _show_empty(self, text: str) -> None:
        self.look = self._read = None
        self.looker.forget()
        self.walk.halt()
        for card in (self.network, self.spaces, self.example, self.shares):
            card.show_empty(text)
        self.unit.show_empty()

    def query(self) -> Query:
        choices, firsts = self.choices, tuple(self.choices.firsts.items())
        framing = replace(self.picture.framing, focus=choices.focus, firsts=firsts)
        learns, scores = choices.stop.phase != "predict", bool(self.edits.pending)
        return Query(
            framing, choices.mode, choices.seed, choices.filters, choices.pick, learns, scores
        )

    def _ask(self) -> None:
        """Look at the weights on show, with any edits that have not reached the run yet."""
        if not (self._read and self._read[0] is self.document.run.track and self.isVisible()):
            return
        if self.document.obstacle:
            return
        weights, pending, last = self._read[1], self.edits.pending, self._edited
        if pending:
            if not (last and last[0] is weights and [*map(id, last[1])] == [*map(id, pending)]):
                last = self._edited = weights, pending, applied(weights, pending)
            weights = last[2]
        self.looker.ask(weights, self.query())

    def _present(self, look: Look) -> None:
        self.look = look
        self.picture.show_value(look)
        self._show_focus()
        if self.looker.is_trainer_busy:  # two short waits for the mouse, and not one long one
            QTimer.singleShot(SECOND_PAINT_MS, self, self._present_cards)
        else:
            self._present_cards()

    def _present_cards(self) -> None:
        if not (look := self.look):
            return
        self.spaces.show_look(look)
        self.example.show_look(look)
        if self.shares.isHidden() == (has_shares := look.overview.shares is not None):
            self.shares.setVisible(has_shares)
            self._left.setStretch(1, 42 if has_shares else 27)
        if look.overview.shares and self.shares.value is not look.overview.shares:
            self.shares.show_value(look.overview.shares)
        self._show_unit()

    def _show_focus(self) -> None:
        choices, pointed = self.choices, self.picture.focus.pointed
        self.picture.show_focus(Focus(choices.stop, choices.unit, pointed, self.walk.progress))
        if self.look:
            self.network.show_words(self.look, choices.stop)

    def _show_unit(self) -> None:
        """The card follows the pointer, and otherwise shows the chosen unit."""
        look, choices = self.look, self.choices
        units = (self.picture.focus.pointed, choices.unit, Unit(OUTPUT, 0))
        if look:
            unit = next(unit for unit in units if unit and unit.node in look.trace.nodes)
            self.unit.show_unit(look, unit, choices.stop.phase)

    def choose(self, unit: Unit) -> None:
        """In the middle of a pass, the pass goes to the unit's layer too."""
        self._bring_into_view(unit)
        stop = self.choices.stop._replace(node=unit.node)
        if stop.phase in ("forward", "backward") and stop in stops_of(self.document.survey):
            self.walk.go_to(stop)
        self._selection = (unit.node,)
        self.document.select(self._selection)
        self._update()

    def _bring_into_view(self, unit: Unit) -> None:
        choices, facts = self.choices, self.document.survey.facts.get(unit.node)
        number = min(max(unit.number, 0), facts.shape[0] - 1) if facts else 0
        choices.unit = unit._replace(number=number)
        group = self.look.portrait.groups.get(unit.node) if self.look else None
        if not group:
            choices.focus, choices.firsts[unit.node] = unit.node, number
        elif number not in (units := group.place.units):
            choices.firsts[unit.node] = number if number < units.start else number - len(units) + 1

    def _first_in_view(self, node_id: str) -> Unit:
        unit = self.choices.unit
        is_there = unit and unit.node == node_id
        group = self.look.portrait.groups.get(node_id) if self.look else None
        return unit if unit and is_there else Unit(node_id, group.place.units.start if group else 0)

    def _choose_layer(self, node_id: str) -> None:
        self.choose(self._first_in_view(node_id))

    def _follow_selection(self) -> None:
        selection = self.document.selection
        if self.isVisible() and selection != self._selection:
            self._selection = selection
            if selection and selection[-1] in self.document.survey.facts:
                self.choose(self._first_in_view(selection[-1]))

    def _follow_walk(self) -> None:
        stop = self.choices.stop
        if stop.phase in ("forward", "loss", "backward"):
            self._bring_into_view(self._first_in_view(stop.node))
            self._selection = (stop.node,)
            self.document.select(self._selection)
        elif self.choices.unit and self.choices.unit.node == INPUT and self.document.survey.layers:
            self._bring_into_view(self._first_in_view(self.document.survey.layers[0].id))
        self.example.fit()
        self._update()

    def _turn(self, node_id: str, first: int) -> None:
        self.choices.firsts[node_id] = first
        self._ask()

    def _update(self) -> None:
        self._ask()
        self._show_focus()
        self._show_unit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._ask()
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.walk.halt()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys, unit = event.key(), Qt.Key, self.choices.unit
        far = 2 * len(self.document.design.nodes) + 2
        steps: dict[int, int] = {
            keys.Key_Left: -1,
            keys.Key_Right: 1,
            keys.Key_Home: -far,
            keys.Key_End: far,
        }
        if key in steps:
            self.walk.step(steps[key])
        elif key in (keys.Key_Up, keys.Key_Down) and unit:
            self.choose(unit._replace(number=unit.number + (1 if key == keys.Key_Down else -1)))
        else:
            super().keyPressEvent(event)
