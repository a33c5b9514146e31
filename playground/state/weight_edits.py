"""Weights that are changed by hand. Each change is one undo step, to a run that goes on from it."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from engine.messages import Message
from engine.model import Model
from playground.state.live_run import LiveRun
from playground.state.training import Training
from playground.state.undo import State

if TYPE_CHECKING:
    from engine.runs.hand_edits import HandEdit

type WaysBack = dict[tuple[int, str], HandEdit]
"""By member, and by what was edited."""


class WeightEdits(QObject):
    changed = Signal()

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.training, self.document = training, training.document
        self._trial: HandEdit | None = None
        self._waiting: list[tuple[str, HandEdit, HandEdit | None]] = []
        self._ways_back: WeakKeyDictionary[LiveRun, WaysBack] = WeakKeyDictionary()

    @property
    def pending(self) -> tuple[HandEdit, ...]:
        """The edits that no snapshot has yet, which a view applies to its own copy."""
        return (*(edit for _, edit, _ in self._waiting), *([self._trial] if self._trial else []))

    def way_back(self, what: str) -> HandEdit | None:
        """Return the edit that reverses the latest one to `what` in this run, if there is one."""
        return self._ways_back.get(self.document.run, {}).get((self.document.run.member, what))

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
        from engine.runs.hand_edits import edited

        document, (text, edit, way_back) = self.document, self._waiting[0]
        run, dataset, member = document.run, document.dataset, document.run.member

        def push(model: Model) -> None:
            if document.run is not run:  # an undo or another edit came first
                self._give_up()
                return
            after = run.going_on_from(model)
            ways = self._ways_back.get(run, {})
            self._ways_back[after] = ways | ({(member, edit.what): way_back} if way_back else {})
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
                None,
                lambda model, _: edited(model, dataset, edit, member),
                push,
                fail,
                essential=True,
            )

    def _give_up(self) -> None:
        self._waiting.clear()
        self.changed.emit()
