"""The bar along the top: Train, Step, Reset, the speed, the screens, the scores and Export."""

from collections.abc import Sequence
from functools import partial
from math import log10
from time import perf_counter

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QSpacerItem, QWidget

from engine.messages import Message
from engine.probes.instrument import Scored, Snapshot
from engine.training.metrics import METRICS
from playground.feature import Action, Screen
from playground.state.workbench import Workbench
from playground.widgets.controls import Slider, button
from playground.widgets.layouts import column, frame, row
from playground.widgets.scores import ends_text, epoch_text, score_text, scored_title
from playground.widgets.terms import link_terms
from playground.widgets.text import describe, label, say, tr, verb, with_keys
from playground.widgets.theme import em, when_styled

NOTCHES, FASTEST_PACED = 40, 5000
READABLE_SECONDS = 0.12
"""Numbers that change faster than this cannot be read."""


class Steady(QWidget):
    """Holds a label that often changes. In a layout, each change would lay the window out again."""

    def __init__(self, held: QLabel) -> None:
        super().__init__()
        self._held = held
        held.setParent(self)
        when_styled(self, self._measure)

    def _measure(self) -> None:
        self._held.ensurePolished()
        self.setFixedHeight(self._held.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._held.resize(self.size())


class Readout(QWidget):
    def __init__(self, tooltip: str) -> None:
        super().__init__()
        self.name, self.value = label(role="caption"), label("–", "figure")
        self.tooltip = tooltip
        link_terms(self.name)
        self.holder = Steady(self.value)
        self._line = row(self.holder, spacing=4)
        self.setLayout(column(self.name, self._line, spacing=0))

    def add_notes(self, *notes: QLabel) -> None:
        """Put them beside the value, in one place, for only one has text at a time."""
        self._line.addLayout(shared := QGridLayout(), 1)
        for note in notes:
            note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            shared.addWidget(note, 0, 0)

    def show_value(self, name: str, value: str, tooltip: str = "") -> None:
        if name != self.name.text():
            self.name.setText(name)
            describe(self, name, tooltip or self.tooltip)
        self.value.setText(value)


class RunBar(QWidget):
    refreshed = Signal()

    def __init__(
        self, workbench: Workbench, screens: Sequence[Screen], actions: Sequence[Action]
    ) -> None:
        super().__init__()
        self.training = training = workbench.training
        self.document, self.scoreboard = workbench.document, workbench.scoreboard
        self.navigation, self.player, self.rivals = (
            workbench.navigation,
            workbench.player,
            workbench.rivals,
        )
        self.train = button(
            tr("Train"), self.player.toggle, tr("Start or pause training (F5)."), "accent"
        )
        self.step = button(verb("Step"), self.player.step, tr("Learn from one batch (F6)."))
        self.reset = button(
            tr("Reset"), self.player.reset, tr("Go back to the first weights (Shift+F5).")
        )
        self.buttons = {a.name: button(str(a.text), a.run, a.button) for a in actions}
        self.screens = {
            s.name: button(
                s.title,
                partial(self.navigation.show, s.name),
                with_keys(s.question, f"Ctrl+{n}"),
                "screen",
            )
            for n, s in enumerate(screens, 1)
        }
        for choice in self.screens.values():
            choice.setCheckable(True)
        self.speed = Slider()
        self.speed.setRange(0, NOTCHES)
        describe(self.speed, tr("Speed"), tr("Steps a second. Slow it down to watch."))
        self.speed.valueChanged.connect(self._speed_moved)
        self.pace = label(role="caption")
        self.pace.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.epoch = Readout(tr("How many times the network has seen every training row."))
        self.loss = Readout(tr("How wrong it is. Validation rows are never trained on."))
        self.score = Readout("")
        self.readouts = (self.epoch, self.loss, self.score)
        self.lag, self.interval = label(role="caption"), label(role="caption")
        describe(
            self.interval,
            tr("95% interval"),
            tr("The score on many new rows is 95% sure to lie in this range."),
        )
        self.score.add_notes(self.lag, self.interval)
        self._due = 0.0

        (caption := row(label(tr("Speed"), "caption"), Steady(self.pace))).setStretch(1, 1)
        speed = column(caption, self.speed, spacing=0)
        switch = frame(row(*self.screens.values(), spacing=2, margins=3), "screens")
        readouts = row(*self.readouts, spacing=12)
        for index in range(len(self.readouts) - 1, 0, -1):  # more room, which gives way first
            readouts.insertSpacerItem(index, QSpacerItem(14, 0, QSizePolicy.Policy.Maximum))
        controls = row(self.train, self.step, self.reset)
        layout = row(
            controls, speed, None, switch, None, readouts, None, *self.buttons.values(), spacing=12
        )
        layout.setContentsMargins(14, 4, 14, 8)
        self.setLayout(layout)
        for played in (training, self.rivals):
            played.snapshot_changed.connect(self._refresh)
            played.playing_changed.connect(self._refresh)
        self.player.changed.connect(self._refresh)
        training.pace_changed.connect(self._show_pace)
        self.document.changed.connect(self._refresh)
        self.scoreboard.changed.connect(self._refresh)
        self.navigation.changed.connect(self._show_screen)
        when_styled(self, self._measure)
        self._show_pace()
        self._show_screen()

    def _show_screen(self) -> None:
        for name, choice in self.screens.items():
            choice.setChecked(name == self.navigation.screen)

    def _measure(self) -> None:
        self.train.setMinimumWidth(em(6.1))
        self.speed.setMinimumWidth(em(6.5))
        self.speed.setMaximumWidth(em(9))
        for readout in self.readouts:
            readout.setMinimumWidth(em(4.2))
        self.score.value.ensurePolished()
        width_of = self.score.value.fontMetrics().horizontalAdvance
        figure = max(em(3.9), width_of("100.0%"))
        self.score.holder.setFixedWidth(figure)
        self.score.setMinimumWidth(figure + em(5.7))
        self.loss.setMinimumWidth(width_of("0.000999"))  # which may be wider than its name

    def _spare_widths(self) -> dict[QWidget, int]:
        """Return what a narrow window can do without. Menus and plots still have these."""
        spare = (self.buttons["present"], self.loss)
        return {each: max(each.minimumWidth(), each.sizeHint().width()) + 12 for each in spare}

    def minimumSizeHint(self) -> QSize:
        spare = sum(width for each, width in self._spare_widths().items() if not each.isHidden())
        return super().minimumSizeHint() - QSize(spare, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - self.minimumSizeHint().width()
        for each, width in self._spare_widths().items():
            room -= width
            each.setVisible(room >= 0)
        if layout := self.layout():
            layout.activate()  # or the window may grow to fit what has just gone

    def _speed_moved(self, notch: int) -> None:
        pace = float(f"{FASTEST_PACED ** (notch / (NOTCHES - 1)):.2g}")
        self.training.set_pace(None if notch == NOTCHES else pace)

    def _show_pace(self) -> None:
        pace = self.training.pace
        self.speed.blockSignals(True)
        self.speed.setValue(
            NOTCHES if pace is None else round(log10(pace) / log10(FASTEST_PACED) * (NOTCHES - 1))
        )
        self.speed.blockSignals(False)
        self._refresh()

    def _refresh(self) -> None:
        played, rivals, run = self.player.current, self.rivals, self.document.run
        if played is rivals:
            finished, is_trained = rivals.is_finished, rivals.lineup.is_trained
        else:
            finished = run.snapshot is not None and run.snapshot.stopped in ("epochs", "early")
            is_trained = run.is_trained
        self.train.setText(
            tr("Pause") if played.playing else tr("Train more") if finished else tr("Train")
        )
        self.reset.setEnabled(is_trained)
        if played.playing and perf_counter() < self._due:
            return
        self._due = perf_counter() + READABLE_SECONDS
        pace = played.steps_per_second or self.training.pace
        self.pace.setText(tr("Full") if pace is None else tr("{pace:,.0f}/s", pace=pace))
        if played is rivals:
            self._show_rivals()
        else:
            self._show_scores(self.training.snapshot, self.scoreboard.scored)
        self.refreshed.emit()

    def _show_rivals(self) -> None:
        """Their scores are in their columns."""
        standings, lineup = self.rivals.standings, self.rivals.lineup
        past = standings.past_epoch if standings else 0
        epoch = standings.epoch if standings and past is None else past or 0
        self.epoch.show_value(tr("Epoch"), epoch_text(epoch))
        self.loss.show_value(
            tr("Rivals"), str(len(lineup.rivals)), tr("Same rows and same seeds for all.")
        )
        self.score.show_value(
            tr("Seeds"), str(lineup.seeds), tr("Same rows and same seeds for all.")
        )
        self.lag.clear()
        self.interval.clear()

    def _show_members(self, snapshot: Snapshot | None) -> None:
        project, start = self.document.project, self.document.run.start
        if snapshot:
            members = [(m.epoch, m.stopped) for m in snapshot.members or [snapshot]]
        else:
            members = [(m.run.epochs, m.run.stopped) for m in start.members] if start else []
        done = sum(stopped in ("epochs", "early") for _, stopped in members)
        self.epoch.show_value(
            tr("Members") if project.blend else tr("Folds"),
            tr("{done} of {count}", done=done, count=project.members),
            tr("How many of the networks have finished. They train side by side."),
        )
        furthest = max((epoch for epoch, _ in members), default=0)
        hint = tr("The epoch of the network that has trained longest.")
        self.loss.show_value(tr("Furthest epoch"), epoch_text(furthest), hint)

    def _show_scores(self, snapshot: Snapshot | None, scored: Scored | None) -> None:
        """Scores that lag behind the run name their own epoch."""
        now = snapshot.weights if snapshot else scored.weights if scored else None
        if scored and now and (self.scoreboard.is_fresh or scored.weights == now):
            now = scored.weights
        dataset, scores = self.document.dataset, scored.scores if scored else {}
        split = scored.split if scored else dataset.selection_split if dataset else "validation"
        metric = self.scoreboard.metric
        lag = epoch_text(scored.weights.epoch) if scored and scored.weights != now else ""
        if self.document.project.members > 1:
            self._show_members(snapshot)
        else:
            is_best = now is not None and now.which == "best"
            self.epoch.show_value(
                tr("Best epoch") if is_best else tr("Epoch"), epoch_text(now.epoch if now else 0)
            )
            self.loss.show_value(
                scored_title(split, "loss"), score_text("loss", scores.get("loss"))
            )
        title, summary = scored_title(split, metric), say(Message(METRICS[metric].summary))
        self.score.show_value(title, score_text(metric, scores.get(metric)), summary)
        ends = ends_text(metric, scores.get("intervals", {}).get(metric))
        is_shown = not (lag or self.training.playing) and split != "train"
        self.interval.setText(ends if is_shown else "")
        self.lag.setText(lag and tr("as of epoch {epoch}", epoch=lag))
