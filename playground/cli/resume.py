"""Training a saved model further."""

from typing import Annotated

import typer

from engine import InputError, Model, Project, load_model
from engine.attaching import MAY_HAVE_SEEN, assumptions, attach
from engine.data.dataset import Dataset, DataSettings
from engine.files.model_file import is_model
from engine.runs.run import SETTLED, Run, further
from playground.cli.output import note
from playground.cli.request import Request

Fresh = Annotated[bool, typer.Option("--fresh", help="Take only a model's design and settings.")]


def model_to_resume(request: Request, fresh: bool) -> Model | None:
    if fresh or not (request.project and is_model(request.project)):
        return None
    model, given = load_model(request.project), vars(request) | request.settings | request.table
    settled = [name for name in SETTLED if not (model.awaits_data and name in ("task", "ignore"))]
    if option := next((name for name in settled if given.get(name) is not None), None):
        raise InputError(
            "--{option} cannot change a model that is trained already. "
            "Leave it out, or add --fresh to start from new weights.",
            option=option.replace("_", "-"),
        )
    if not model.awaits_data:
        return model
    if not request.data:
        raise InputError("{file} has no data of its own. Add --data.", file=request.project.name)
    task = request.settings.get("task", "auto")
    model = attach(model, DataSettings.checked(source=request.source(request.data), task=task))
    note(assumptions(model))
    return model


def resumed(model: Model, project: Project, dataset: Dataset, more_epochs: bool) -> Run:
    run = Run(further(model, project, more_epochs), dataset, model)
    reached = max(member.latest().epoch for member in run.members[: project.data.folds])
    note(f"Going on from epoch {reached:,.4g} to {run.project.training.horizon:,}.")
    if model.run.from_elsewhere:
        note(MAY_HAVE_SEEN)
    elif not run.test_held_out:
        note(
            "The test rows are no longer held out: the data or its split has changed since "
            "training began, so they may have been trained on, and may score too well."
        )
    return run
