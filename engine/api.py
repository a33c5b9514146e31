"""The shortest ways from data to a model."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.data.cautions import warn
from engine.data.dataset import DataSettings, load_dataset
from engine.data.sources import find_source
from engine.data.tables.corrections import corrected
from engine.design.stack import stack
from engine.model import Model
from engine.project import Project
from engine.runs.run import fit
from engine.runs.search import Search
from engine.settling import require_fitting
from engine.shapes import Array
from engine.suggestion import suggest, suggest_data


def new_project(
    data: str | Path,
    hidden: Sequence[int] | None = None,
    conv: Sequence[int] | None = None,
    table: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Project:
    """Return a project for a built-in set or a file.

    With `hidden` or `conv` the network is a plain stack; with neither, it is the suggested one.
    `settings` are named as in the project file, such as test=0, activation="tanh" or lr=0.01.
    `table` corrects how a table is read, as in {"target": "churn", "ignore": ["name"]}.
    """
    source = corrected(find_source(data), **(table or {}))
    project = Project(data=DataSettings(source=source)).with_settings(**settings)
    if hidden is None and conv is None:
        project = suggest(*suggest_data(project.data, load_dataset(project.data), chosen=settings))
    else:
        project = project.changed(design=stack(hidden or (), conv or ()))
    return project.with_settings(**settings)


def train(project: Project, weights: Mapping[str, Array] | None = None) -> Model:
    """Train to the end, from the project's seed or from the given weights, and score the result."""
    dataset = load_dataset(project.data)
    require_fitting(project, dataset.encoder.targets)
    warn(dataset.cautions)
    return fit(project, dataset, weights).scored(dataset)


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
    return work.model().scored(work.dataset)
