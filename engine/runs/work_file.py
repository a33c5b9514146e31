"""Saved work: a project file, and beside it an .npz with the weights and the comparisons.

The second file is a model file with some more keys, so it can be used wherever a model can.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from engine.files.model_file import (
    WORK,
    model_arrays,
    refuse_to_overwrite_data,
    section,
)
from engine.files.project_file import (
    FORMAT,
    parse_versioned,
    project_bytes,
    read_project,
    unusable,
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
from engine.runs.stored_experiments import (
    SavedRivals,
    StoredExperiment,
    StoredRivals,
    experiment_in,
    model_of,
    pack_experiment,
    pack_rivals,
    rivals_in,
)
from engine.settings import Settings
from engine.shapes import Array
from engine.storage import atomic_write, read_arrays, stamp, write_arrays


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
    replays: Sequence[Replay] = ()
    """One for each member. The timeline is the first member's."""
    rivals: SavedRivals | None = None


class _StoredWork(Settings):
    experiments: dict[str, StoredExperiment]
    overlaid: tuple[str, ...]
    rivals: StoredRivals | None = None


def companion_of(file: Path) -> Path:
    """churn.mlp.json has its weights in churn.mlp.npz."""
    return file.with_name(f"{file.stem.removesuffix('.mlp')}.mlp.npz")


def save_work(work: Work, file: Path) -> bool:
    """Return whether it took a second file. Neither is replaced until both are written."""
    companion = companion_of(file)
    is_more = bool(work.model or work.experiments or work.overlaid or work.rivals)
    for path in (file, companion)[: 1 + is_more]:
        refuse_to_overwrite_data(work.project, path)
    with atomic_write(file) as out:
        out.write(project_bytes(work.project, file, companion.name if is_more else None))
        out.flush()
        if is_more:
            write_arrays(companion, _arrays(work, companion))
    return is_more


def _replay_prefix(member: int) -> str:
    return f"member{member + 1}.replay." if member else "replay."


def _arrays(work: Work, file: Path) -> dict[str, Array]:
    arrays = model_arrays(work.model.members, work.model.record, file) if work.model else {}
    own = timeline_arrays(work.timeline, "timeline.") if work.model and work.timeline else {}
    members = work.model.members if work.model else ()
    for number, (member, replay) in enumerate(zip(members, work.replays, strict=False)):
        own |= replay_arrays(replay.until(member.run.steps), _replay_prefix(number))
    experiments, rivals = {}, None
    for kind, experiment in work.experiments.items():
        experiments[kind], packed = pack_experiment(experiment, file)
        own |= {f"{kind}.{key}": array for key, array in packed.items()}
    if work.rivals:
        rivals, packed = pack_rivals(work.rivals, file)
        own |= {f"rivals.{key}": array for key, array in packed.items()}
    stored = _StoredWork(experiments=experiments, overlaid=work.overlaid, rivals=rivals)
    own["meta"] = np.array(json.dumps({"format": FORMAT, **stored.model_dump(mode="json")}))
    return arrays | {WORK + key: array for key, array in own.items()}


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
    if any(array.dtype.kind not in "biufU" for array in own.values()):
        raise InputError("Its record of the training is damaged.")
    try:
        text = str(own.pop("meta", ""))
        require_memory(1000 * text.count(","))
        stored = _StoredWork.model_validate(parse_versioned(text, file))
    except ValidationError as error:
        raise unusable(file, error) from None
    model = model_of(project, arrays, file) if arrays else None
    return Work(
        project,
        model,
        timeline_in(section(own, "timeline."), model.members[0].survey) if model else None,
        {k: experiment_in(e, section(own, f"{k}."), file) for k, e in stored.experiments.items()},
        stored.overlaid,
        replays=[
            replay_in(section(own, _replay_prefix(number)), member)
            for number, member in enumerate(model.members if model else ())
        ],
        rivals=rivals_in(stored.rivals, section(own, "rivals."), file) if stored.rivals else None,
    )
