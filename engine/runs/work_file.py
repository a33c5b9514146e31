"""Saved work: a project file, and beside it an .npz with the weights and the comparisons.

The second file is a model file with some more keys, so it can be used wherever a model can.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import NonNegativeInt, ValidationError

from engine.files.model_file import (
    WORK,
    history_in,
    members_in,
    model_arrays,
    refuse_to_overwrite_data,
    section,
)
from engine.files.project_file import (
    FORMAT,
    anchored,
    parse_versioned,
    portable,
    project_bytes,
    read_project,
    unusable,
    with_data_path,
)
from engine.memory import require_memory
from engine.messages import InputError, Message
from engine.model import Model
from engine.probes.replay import Replay
from engine.probes.replay_arrays import replay_arrays, replay_in
from engine.probes.timeline import Timeline
from engine.probes.timeline_arrays import timeline_arrays, timeline_in
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.results import Result
from engine.runs.trials import Trial
from engine.settings import Settings
from engine.shapes import Array
from engine.storage import atomic_write, read_arrays, stamp, write_arrays
from engine.training.scoring import Scores
from engine.training.state import Stop


@dataclass(frozen=True)
class Work:
    project: Project
    model: Model | None = None
    timeline: Timeline | None = None
    experiments: Mapping[str, Experiment] = field(default_factory=dict)
    overlaid: tuple[str, ...] = ()
    """The ids of the stored runs that are drawn behind this one."""
    loss: Message | None = None
    """What could not be opened."""
    replay: Replay | None = None


class _StoredResult(Settings):
    stopped: Stop | Literal["failed"]
    parameters: NonNegativeInt | None
    train: Scores | None
    validation: Scores | None
    seconds: float
    epochs: float
    error: str | None


class _StoredTrial(Settings):
    group: int
    name: str
    settings: dict[str, Any]
    project: Project
    result: _StoredResult | None


class _StoredExperiment(Settings):
    title: str
    trials: tuple[_StoredTrial, ...]


class _StoredWork(Settings):
    experiments: dict[str, _StoredExperiment]
    overlaid: tuple[str, ...]


def companion_of(file: Path) -> Path:
    """churn.mlp.json has its weights in churn.mlp.npz."""
    return file.with_name(f"{file.stem.removesuffix('.mlp')}.mlp.npz")


def save_work(work: Work, file: Path) -> bool:
    """Return whether it took a second file. Neither is replaced until both are written."""
    companion = companion_of(file)
    is_more = bool(work.model or work.experiments or work.overlaid)
    for path in (file, companion)[: 1 + is_more]:
        refuse_to_overwrite_data(work.project, path)
    with atomic_write(file) as out:
        out.write(project_bytes(work.project, file, companion.name if is_more else None))
        out.flush()
        if is_more:
            write_arrays(companion, _arrays(work, companion))
    return is_more


def _arrays(work: Work, file: Path) -> dict[str, Array]:
    arrays = model_arrays(work.model.members, file) if work.model else {}
    own = timeline_arrays(work.timeline, "timeline.") if work.model and work.timeline else {}
    if work.model and work.replay:
        own |= replay_arrays(work.replay.until(work.model.run.steps), "replay.")
    experiments = {}
    for kind, experiment in work.experiments.items():
        results = {result.trial.number: result for result in experiment.results}
        trials = (_stored(trial, results.get(trial.number), file) for trial in experiment.trials)
        experiments[kind] = _StoredExperiment(title=experiment.title, trials=tuple(trials))
        for number, result in results.items():
            own |= {f"{kind}.{number}.{n}": c.points for n, c in result.history.curves.items()}
    stored = _StoredWork(experiments=experiments, overlaid=work.overlaid)
    own["meta"] = np.array(json.dumps({"format": FORMAT, **stored.model_dump(mode="json")}))
    return arrays | {WORK + key: array for key, array in own.items()}


def _stored(trial: Trial, result: Result | None, file: Path) -> _StoredTrial:
    facts = {name: getattr(result, name) for name in _StoredResult.model_fields} if result else {}
    return _StoredTrial(
        group=trial.group,
        name=trial.name,
        settings=trial.settings,
        project=portable(trial.project, file),
        result=result and _StoredResult(**facts | {"error": result.error and str(result.error)}),
    )


def load_work(file: Path) -> Work:
    """The project opens even if the second file is missing or damaged, and `loss` says so."""
    project, name = read_project(file)
    if name is None:
        return Work(project)
    # The files may have been renamed together, or the project copied alone.
    companion, named = companion_of(file), file.parent / Path(name).name
    try:
        return _work_in(project, named if stamp(named) and not companion.exists() else companion)
    except InputError as error:
        message = Message("The project is open without its weights and comparisons. {reason}")
        return Work(project, loss=message.with_values(reason=error.message))


def _work_in(project: Project, file: Path) -> Work:
    arrays = read_arrays(file)
    own = section(arrays, WORK)
    try:
        text = str(own.pop("meta", ""))
        require_memory(1000 * text.count(","))
        stored = _StoredWork.model_validate(parse_versioned(text, file))
    except ValidationError as error:
        raise unusable(file, error) from None
    model = Model(members_in(arrays, file)) if arrays else None
    if model and not _anywhere(project).continues(_anywhere(model.project)):
        raise InputError("{file} belongs to another design or other data.", file=file.name)
    return Work(
        project,
        model and model.with_project(project.changed(training=model.project.training)),
        timeline_in(section(own, "timeline."), model.members[0].survey) if model else None,
        {k: _experiment(e, section(own, f"{k}."), file) for k, e in stored.experiments.items()},
        stored.overlaid,
        replay=replay_in(section(own, "replay."), model.members[0]) if model else None,
    )


def _anywhere(project: Project) -> Project:
    """Leave out what a model file does not keep: the data's place, and drawn points."""
    project = with_data_path(project, lambda _: Path("data"))
    return project.changed(data=project.data.changed(source=project.data.source.without_rows()))


def _experiment(stored: _StoredExperiment, arrays: dict[str, Array], file: Path) -> Experiment:
    trials = [
        Trial(number, each.group, each.settings, anchored(each.project, file), each.name)
        for number, each in enumerate(stored.trials)
    ]
    experiment = Experiment(trials, title=stored.title)
    for trial, each in zip(trials, stored.trials, strict=True):
        if result := each.result:
            error = Message("{name}", name=result.error) if result.error else None
            history = history_in(section(arrays, f"{trial.number}."))
            facts: dict[str, Any] = dict(result) | {"error": error, "history": history}
            experiment.record(Result(trial, **facts))
    experiment.cancelled = bool(experiment.pending)
    return experiment
