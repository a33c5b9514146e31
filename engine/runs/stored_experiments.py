"""Experiments and rivals as they are saved: a description, and arrays under a prefix."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from engine.files.model_file import history_in, members_in, model_arrays, section
from engine.files.project_file import anchored, portable, with_data_path
from engine.messages import InputError, Message
from engine.model import Model
from engine.probes.replay import Replay
from engine.probes.replay_arrays import replay_arrays, replay_in
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.results import Result
from engine.runs.row_losses import KINDS, RowLosses, block_count
from engine.runs.trials import Trial
from engine.settings import Settings
from engine.shapes import Array
from engine.training.scoring import Scores
from engine.training.state import Stop

MOST_RIVALS, MOST_SEEDS = 4, 10
_DAMAGED = Message("Its comparisons are damaged.")


class _StoredRows(Settings):
    count: PositiveInt
    rows: str
    objective: str
    emphasis: str


class _StoredResult(Settings):
    stopped: Stop | Literal["failed"]
    parameters: NonNegativeInt | None
    train: Scores | None
    validation: Scores | None
    seconds: float
    epochs: float
    error: str | None
    row_losses: _StoredRows | None = None


class _StoredTrial(Settings):
    group: int
    name: str
    settings: dict[str, Any]
    project: Project
    result: _StoredResult | None


class StoredExperiment(Settings):
    trials: tuple[_StoredTrial, ...]


class Arrangement(Settings):
    """How the rivals stand in the window."""

    slots: Annotated[tuple[Annotated[int, Field(ge=0, lt=MOST_RIVALS)], ...], Field(min_length=1)]
    budget: PositiveInt | None
    linked: int | None


class StoredRivals(Settings):
    experiment: StoredExperiment
    arrangement: Arrangement


@dataclass(frozen=True)
class SavedRivals:
    experiment: Experiment
    """Its results hold their models."""
    arrangement: Arrangement
    replays: Sequence[Replay]
    """Of each rival's first seed."""


def pack_experiment(
    experiment: Experiment, file: Path, with_models: bool = False
) -> tuple[StoredExperiment, dict[str, Array]]:
    results = {result.trial.number: result for result in experiment.results}
    arrays: dict[str, Array] = {}
    for number, result in results.items():
        own = {name: curve.points for name, curve in result.history.curves.items()}
        if result.row_losses:
            own["row_losses"] = result.row_losses.values
        if with_models and result.model:
            packed = model_arrays(result.model.members, result.model.record, file)
            own |= {f"model.{key}": array for key, array in packed.items()}
        arrays |= {f"{number}.{key}": array for key, array in own.items()}
    trials = (_stored(trial, results.get(trial.number), file) for trial in experiment.trials)
    return StoredExperiment(trials=tuple(trials)), arrays


def _stored(trial: Trial, result: Result | None, file: Path) -> _StoredTrial:
    stored = None
    if result:
        facts = {name: getattr(result, name) for name in _StoredResult.model_fields}
        facts["error"] = result.error and str(result.error)
        if by_row := result.row_losses:
            facts["row_losses"] = {name: getattr(by_row, name) for name in _StoredRows.model_fields}
        stored = _StoredResult(**facts)
    project = portable(trial.project, file)
    return _StoredTrial(
        group=trial.group, name=trial.name, settings=trial.settings, project=project, result=stored
    )


def experiment_in(stored: StoredExperiment, arrays: dict[str, Array], file: Path) -> Experiment:
    trials = [
        Trial(number, each.group, each.settings, anchored(each.project, file), each.name)
        for number, each in enumerate(stored.trials)
    ]
    by_trial: dict[str, dict[str, Array]] = {}
    for key, array in arrays.items():
        number, _, name = key.partition(".")
        by_trial.setdefault(number, {})[name] = array
    experiment = Experiment(trials)
    for trial, each in zip(trials, stored.trials, strict=True):
        if each.result:
            experiment.record(
                _result(trial, each.result, by_trial.get(str(trial.number), {}), file)
            )
    experiment.cancelled = bool(experiment.pending)
    return experiment


def _result(trial: Trial, stored: _StoredResult, arrays: dict[str, Array], file: Path) -> Result:
    facts: dict[str, Any] = dict(stored)
    facts["error"] = Message("{name}", name=stored.error) if stored.error else None
    if rows := stored.row_losses:
        values = arrays.get("row_losses", np.empty(0))
        if values.shape != (len(KINDS), block_count(rows.count)) or values.dtype.kind != "f":
            raise InputError(_DAMAGED)
        facts["row_losses"] = RowLosses(values, **dict(rows))
    if weights := section(arrays, "model."):
        facts["model"] = model_of(trial.project, weights, file)
    return Result(trial, history=history_in(arrays), **facts)


def model_of(project: Project, arrays: dict[str, Array], file: Path) -> Model:
    """Return the model that was saved beside a project, with that project's data and design."""
    model = Model(*members_in(arrays, file))
    if not _anywhere(project).continues(_anywhere(model.project)):
        raise InputError("{file} belongs to another design or other data.", file=file.name)
    return model.with_project(project.trained_as(model.project))


def _anywhere(project: Project) -> Project:
    """Leave out what a model file does not keep: the data's place, and drawn points."""
    project = with_data_path(project, lambda _: Path("data"))
    return project.changed(data=project.data.changed(source=project.data.source.without_rows()))


def pack_rivals(rivals: SavedRivals, file: Path) -> tuple[StoredRivals, dict[str, Array]]:
    experiment, arrays = pack_experiment(rivals.experiment, file, with_models=True)
    for group, replay in enumerate(rivals.replays):
        if model := _watched(rivals.experiment, group):
            arrays |= replay_arrays(replay.until(model.members[0].run.steps), f"replay{group}.")
    return StoredRivals(experiment=experiment, arrangement=rivals.arrangement), arrays


def rivals_in(stored: StoredRivals, arrays: dict[str, Array], file: Path) -> SavedRivals:
    experiment, slots = experiment_in(stored.experiment, arrays, file), stored.arrangement.slots
    trials, seeds = experiment.trials, len(experiment.trials) // len(slots)
    if not (
        1 <= seeds <= MOST_SEEDS
        and [trial.group for trial in trials] == np.repeat(range(len(slots)), seeds).tolist()
        and len(set(slots)) == len({trial.name for trial in trials[::seeds]}) == len(slots)
        and stored.arrangement.linked in (None, *slots)
    ):
        raise InputError(_DAMAGED)
    replays = [
        replay_in(section(arrays, f"replay{group}."), model.members[0])
        if (model := _watched(experiment, group))
        else Replay()
        for group in range(len(slots))
    ]
    return SavedRivals(experiment, stored.arrangement, replays)


def _watched(experiment: Experiment, group: int) -> Model | None:
    return next((r.model for r in experiment.results if r.trial.group == group), None)
