"""The score without the columns that give the target away."""

from engine.data.dataset import Dataset
from engine.messages import Progress, no_progress
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.trials import rivals


def leaking_columns(dataset: Dataset) -> tuple[str, ...]:
    leaks = (caution for caution in dataset.cautions if caution.kind == "leak")
    return tuple(dict.fromkeys(name for caution in leaks for name in caution.columns))


def without_leaks(
    project: Project, dataset: Dataset, progress: Progress = no_progress, jobs: int | None = None
) -> Experiment | None:
    """Return one trial of the same network on the same split, if any column is left for it."""
    columns = leaking_columns(dataset)
    if not columns or set(dataset.raw.columns) <= set(columns):
        return None
    loaded = [(project.data, dataset.without(columns, project.data, progress))]
    return Experiment(rivals({", ".join(columns): project}), jobs, loaded=loaded)
