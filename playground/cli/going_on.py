"""Training a saved model further."""

from dataclasses import replace
from math import ceil
from typing import Annotated

import typer

from engine import InputError, Model, Project, load_model
from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.files.model_file import is_model
from engine.training.history import Change
from engine.training.trainer import Trainer
from playground.cli.output import note
from playground.cli.request import Request

SETTLED = ("task", "scale", "ramps", "init", "init_scale", "ignore", "hidden", "conv")
"""Options that decide the encoder or the first weights, both of which a model has already."""


Fresh = Annotated[bool, typer.Option("--fresh", help="Take only a model's design and settings.")]


def model_to_go_on_from(request: Request, fresh: bool) -> Model | None:
    if fresh or not (request.project and is_model(request.project)):
        return None
    given = vars(request) | request.settings | request.table
    if option := next((name for name in SETTLED if given.get(name) is not None), None):
        raise InputError(
            "--{option} cannot change a model that is trained already. "
            "Leave it out, or add --fresh to start from new weights.",
            option=option.replace("_", "-"),
        )
    return load_model(request.project)


def _shapes(survey: Survey) -> object:
    return {(i, p.name, p.shape) for i, facts in survey.facts.items() for p in facts.parameters}


def with_project(model: Model, project: Project, dataset: Dataset) -> Model:
    if _shapes(Survey(project.design, dataset.signature)) != _shapes(model.survey):
        raise InputError(
            "The model's weights do not fit the changed design. "
            "Add --fresh to start from new weights."
        )
    return replace(model, project=project)


def going_on(
    model: Model, project: Project, dataset: Dataset, epochs_given: bool
) -> tuple[Project, Trainer]:
    """Return the project, whose epochs now count from the very start, and its trainer."""
    run, epochs = model.run, project.training.horizon
    done = ceil(run.weights_epoch)
    unfinished = not epochs_given and run.stopped != "epochs" and done < epochs
    settings = project.training.changed(epochs=epochs if unfinished else done + epochs)
    project = project.changed(training=settings)
    trainer = with_project(model, project, dataset).trainer(dataset)
    for name, before in model.project.training:
        before, after = (
            str(value) if isinstance(value, tuple) else value
            for value in (before, getattr(settings, name))
        )
        if before != after and run.weights_step:
            change = Change(
                step=trainer.steps, epoch=done, setting=name, before=before, after=after
            )
            trainer.history.changes.append(change)
    note(f"Going on from the {run.weights} weights: epoch {done:,} to {settings.horizon:,}.")
    if not trainer.test_held_out:
        note(
            "The test rows are no longer held out: the data or its split has changed since "
            "training began, so they may have been trained on, and may score too well."
        )
    return project, trainer
