"""The shortest ways from data to a model."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.attaching import MAY_HAVE_SEEN, assumptions, attach
from engine.data.cautions import Caution, warn
from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.data.in_memory import InMemory
from engine.data.source import Source
from engine.data.sources import Data, source_of
from engine.data.tables.corrections import corrected
from engine.design.stack import stack
from engine.export import writing
from engine.layers import Layer
from engine.messages import InputError
from engine.model import Model
from engine.project import Project
from engine.runs.run import NOT_HELD_OUT, SETTLED, fit, further
from engine.runs.search import Search
from engine.settling import require_fitting
from engine.shapes import Array
from engine.suggestion import suggest, suggest_data


def new_project(
    data: Data,
    hidden: Sequence[int | Layer] | None = None,
    conv: Sequence[int] | None = None,
    table: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Project:
    """Return a project for a built-in set, a file, a DataFrame, or arrays as (x, y).

    With `hidden` or `conv` the network is a plain stack; with neither, it is the suggested one.
    `settings` are named as in the project file, such as test=0, activation="tanh" or lr=0.01.
    `table` corrects how a table is read, as in {"target": "churn", "ignore": ["name"]}.
    """
    source = _corrected(source_of(data), table)
    project = Project(data=DataSettings(source=source)).with_settings(**settings)
    if hidden is None and conv is None:
        project = suggest(*suggest_data(project.data, load_dataset(project.data), chosen=settings))
    else:
        project = project.changed(
            design=stack(() if hidden is None else hidden, () if conv is None else conv)
        )
    return project.with_settings(**settings)


def train(project: Project, weights: Mapping[str, Array] | None = None, data: Data = None) -> Model:
    """Train to the end, from the project's seed or from the given weights, and score the result.

    `data` takes the place of the project's own, and keeps the choices about its columns.
    """
    if not isinstance(project, Project):
        raise InputError("train takes a project. Make one with new_project, or use train_further.")
    project = _on(project, data)
    dataset = load_dataset(project.data)
    require_fitting(project, dataset.encoder.targets)
    warn(dataset.cautions)
    return _without_rows(fit(project, dataset, weights).scored(dataset))


def search(
    project: Project, seconds: float, jobs: int | None = None, scheduler: str | None = None
) -> Model:
    """Try other designs beside the project's for that long, and return the best blend, scored.

    `jobs` run at a time, in other processes or on a Dask `scheduler`. A project with no folds
    is given some.
    """
    dataset = load_dataset(project.data)
    require_fitting(project, dataset.encoder.targets)
    warn(dataset.cautions)
    work = Search(project, dataset, seconds, jobs, scheduler)
    for _ in work.run():
        pass
    return _without_rows(work.model().scored(work.dataset))


def train_further(
    model: Model, data: Data = None, table: Mapping[str, Any] | None = None, **settings: Any
) -> Model:
    """Go on from a model's weights. `epochs` means that many more, and may be 0.

    A network from an ONNX file needs `data`, and so does a model whose rows were given in Python.
    """
    model = _given(model, data, table, settings.pop("task", "auto"))
    if settled := settings.keys() & SETTLED:
        raise InputError("{name} cannot change a model that is trained already.", name=min(settled))
    project = further(model, model.project.with_settings(**settings), "epochs" in settings)
    dataset = load_dataset(project.data, model.encoders)
    require_fitting(project, dataset.encoder.targets)
    warn([*dataset.cautions, *_doubts(model, dataset)])
    return _without_rows(fit(project, dataset, model).scored(dataset))


def export_report(model: Model, path: str | Path, data: Data = None) -> None:
    """Write a report as one HTML file. Most of it needs the data, if that is not where it was."""
    dataset = None
    if data is not None:
        model = _given(model, data, None, "auto")
        dataset = load_dataset(model.project.data, model.encoders)
    else:
        try:
            dataset = load_dataset(model.project.data, model.encoders)
        except InputError as error:
            warn([Caution("left-out", (), error.message)])
    writing.export_report(model, path, dataset)


def _corrected(source: Source, table: Mapping[str, Any] | None) -> Source:
    if not isinstance(table, Mapping | None):
        raise InputError('Give table as a dict, as in table={"target": "churn"}.')
    return corrected(source, **(table or {}))


def _on(project: Project, data: Data, table: Mapping[str, Any] | None = None) -> Project:
    source = project.data.source
    source = source if data is None else source.moved_to(source_of(data))
    return project.changed(data=project.data.changed(source=_corrected(source, table)))


def _given(model: Model, data: Data, table: Mapping[str, Any] | None, task: str) -> Model:
    project = _on(model.project, data, table)
    if model.awaits_data:
        return attach(model, project.data.changed(task=task))
    return model.with_project(project)


def _doubts(model: Model, dataset: Dataset) -> list[Caution]:
    if model.run.from_elsewhere:
        return [Caution("guessed", (), assumptions(model)), Caution("copies", (), MAY_HAVE_SEEN)]
    return [Caution("copies", (), NOT_HELD_OUT)] * bool(
        dataset.test and not model.holds_out(dataset)
    )


def _without_rows(model: Model) -> Model:
    """A model is passed on, by pickle too, so it lets go of rows that were given in Python."""
    data = model.project.data
    if not isinstance(data.source, InMemory):
        return model
    return model.with_project(
        model.project.changed(data=data.changed(source=data.source.without_rows()))
    )
