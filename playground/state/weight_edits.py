"""Weights that are changed by hand. Each change is one undo step, to a run that goes on from it."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from engine.messages import Message
from engine.model import Model
from engine.runs.hand_edits import HandEdit, edited
from playground.state.live_run import LiveRun
from playground.state.training import Training
from playground.state.undo import State


class WeightEdits(QObject):
    changed = Signal()

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.training, self.document = training, training.document
        self._trial: HandEdit | None = None
        self._waiting: list[tuple[str, HandEdit, HandEdit | None]] = []
        self._ways_back: WeakKeyDictionary[LiveRun, dict[str, HandEdit]] = WeakKeyDictionary()

    @property
    def pending(self) -> tuple[HandEdit, ...]:
        """The edits that no snapshot has yet, which a view applies to its own copy."""
        return (*(edit for _, edit, _ in self._waiting), *([self._trial] if self._trial else []))

    def way_back(self, what: str) -> HandEdit | None:
        """Return the edit that reverses the latest one to `what` in this run, if there is one."""
        return self._ways_back.get(self.document.run, {}).get(what)

    def try_out(self, edit: HandEdit | None) -> None:
        """Show an edit, as during a drag, without making it."""
        if edit and self.training.playing:
            self.training.pause()
        self._trial = edit
        self.changed.emit()

    def make(self, text: str, edit: HandEdit, way_back: HandEdit | None = None) -> None:
        """In a replay it is the weights on show that change, and the run goes on from them."""
        self.training.pause()
        self._trial = None
        self._waiting.append((text, edit, way_back))
        if len(self._waiting) == 1:
            self._make_next()
        self.changed.emit()

    def _make_next(self) -> None:
        document, (text, edit, way_back) = self.document, self._waiting[0]
        run, dataset = document.run, document.dataset

        def push(model: Model) -> None:
            if document.run is not run:  # an undo or another edit came first
                self._give_up()
                return
            step = model.run.steps
            timeline, replay = run.timeline.until(step), run.replay.until(step)
            after = LiveRun(run.data, model, run.earlier, timeline, replay)
            after.first_reading = run.first_reading
            ways = self._ways_back.get(run, {})
            self._ways_back[after] = ways | ({edit.what: way_back} if way_back else {})
            document.push(text, State(document.project, after))
            del self._waiting[0]
            if self._waiting:
                self._make_next()

        def fail(message: Message) -> None:
            self._give_up()
            document.failed.emit(message)

        if dataset is None:
            self._give_up()
        else:
            self.training.with_model(
                None, lambda model, _: edited(model, dataset, edit), push, fail, essential=True
            )

    def _give_up(self) -> None:
        self._waiting.clear()
        self.changed.emit()
