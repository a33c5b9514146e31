"""A run as it was at a frame of its replay. The run itself is only read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engine.messages import InputError
from engine.model import Model
from engine.probes.instrument import Watcher
from engine.probes.replay import Frame, Replay
from engine.probes.statistics import LayerStatistics
from engine.probes.timeline import Timeline
from engine.runs.run import Run
from engine.training.history import History
from engine.training.settings import TrainingSettings
from engine.training.state import Checkpoint

CATCHING_UP_FRAMES = 16


class Past:
    """A scratch run that is moved from frame to frame, so that its instruments are built once."""

    def __init__(self, run: Run, member: int = 0) -> None:
        self.member, self._present = member, (present := run.members[member])
        self._run = Run(run.project.member(member), present.dataset, present.weights.named())
        self._watcher = Watcher(self._run.trainer, is_past=True)
        self._frame: Frame | None = None

    def watcher(self, frame: Frame) -> Watcher:
        """Its snapshots are of that frame, with the curves and the settings of then."""
        if frame is not self._frame:
            self._frame, present, trainer = frame, self._present, self._run.trainer
            settings = _settings_at(frame.step, present.settings, present.history)
            self._run.apply(self._run.project.changed(training=settings))
            trainer.go_to(frame.weights, frame.optimiser, frame.optimiser_steps)
            trainer.history = present.history.until(frame.epoch)
            trainer.best = _best_so_far(frame.weights, trainer.history)
            trainer.seconds = present.seconds * frame.step / max(present.steps, 1)
        return self._watcher

    def completed(self, timeline: Timeline, replay: Replay) -> Timeline:
        """Return the timeline with some of the frames that have passed since its last."""
        last = timeline.frames[-1].step if timeline.frames else -1
        missed = [frame for frame in replay.frames if frame.step > last]
        for frame in missed[:: len(missed) // CATCHING_UP_FRAMES + 1]:
            timeline = timeline.with_frame(self.watcher(frame).read(LayerStatistics))
        return timeline


def model_at(run: Run, frames: Sequence[Frame | None]) -> Model:
    """Return the model as it was, given a frame of each member. One without stays as it is."""
    members = list(run.model(resumable=False).members)
    for number, (trainer, frame) in enumerate(zip(run.members, frames, strict=True)):
        if frame:
            member, settings = members[number], members[number].project.training
            members[number] = replace(
                member,
                project=member.project.changed(
                    training=_settings_at(frame.step, settings, trainer.history)
                ),
                arrays=trainer.weights.named(frame.weights.flat),
                history=trainer.history.until(frame.epoch),
                run=member.run.changed(
                    weights="latest",
                    weights_step=frame.step,
                    weights_epoch=frame.epoch,
                    steps=frame.step,
                    epochs=frame.epoch,
                    stopped="interrupted",
                    train_seconds=trainer.seconds * frame.step / max(trainer.steps, 1),
                    scores={},
                ),
                state=None,
            )
    return Model(tuple(members))


def _settings_at(step: int, settings: TrainingSettings, history: History) -> TrainingSettings:
    """A model that was trained on with another seed or loss keeps its present settings."""
    names = TrainingSettings.model_fields  # weights that were set by hand are changes too
    later = [c for c in history.changes if c.step > step and c.setting in names]
    with suppress(InputError):
        then = settings.changed(**{change.setting: change.before for change in reversed(later)})
        if then.identity == settings.identity:
            return then
    return settings


def _best_so_far(weights: Checkpoint, history: History) -> Checkpoint:
    """Only its epoch and loss are known. Its weights are never asked for."""
    if not len(points := history.validation_loss.points):
        return weights
    epoch, loss = points[points[:, 1].argmin()].tolist()
    return replace(weights, epoch=epoch, loss=loss)
