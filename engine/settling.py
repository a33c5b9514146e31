"""Settling a model: its calibration, threshold and margins, from rows it was not trained on.

The project says what is wanted, such as a recall of 0.8. The model's record holds what that comes
to for these weights. New weights come with an empty record, so nothing outlives its weights.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.data.dataset import Dataset
from engine.data.tables.spelling import matches
from engine.data.targets import Targets
from engine.decisions.conformal import Margins
from engine.decisions.decision import Calibration, Decision, usual_positive
from engine.decisions.profiles import profiles_of
from engine.decisions.thresholds import Rule
from engine.member import ModelRecord
from engine.messages import InputError
from engine.project import Project
from engine.shapes import Array
from engine.training.answered import Answered
from engine.training.metrics import metrics_for, suited_metric


def class_sizes(dataset: Dataset) -> Array:
    """Count the rows outside the test part. Quantities have no classes."""
    if not (classes := len(dataset.encoder.targets.labels)):
        return np.empty(0, int)
    known = [rows.y for rows in (dataset.train, dataset.validation) if rows]
    return np.bincount(np.concatenate(known), minlength=classes)


def lead_metric(project: Project, dataset: Dataset) -> str:
    suits = project.metric in metrics_for(len(dataset.encoder.targets.labels))
    return project.metric if suits else suited_metric(class_sizes(dataset))


def is_bent(project: Project) -> bool:
    """Whether training aimed at something other than true probabilities."""
    settings = (recipe.training for recipe in project.recipes)
    return any(each.class_weights != "none" or each.loss == "focal" for each in settings)


def _named_class(project: Project, targets: Targets) -> int:
    return matches([str(project.positive)], map(str, targets.labels))[0]


def positive_class(project: Project, dataset: Dataset) -> int:
    """Return the index of the class that is looked for."""
    if not (targets := dataset.encoder.targets).labels:
        return 1
    named = _named_class(project, targets) if project.positive else -1
    return named if named >= 0 else usual_positive(class_sizes(dataset))


def require_fitting(project: Project, targets: Targets) -> None:
    """Refuse a metric, a class or a threshold that this data cannot have, before any training."""
    if project.metric not in ("auto", *(suited := metrics_for(len(targets.labels)))):
        raise InputError(
            "{metric} does not apply to this target. Choose from: {names}.",
            metric=project.metric,
            names=", ".join(suited),
        )
    if not targets.labels and (project.threshold or project.positive):
        raise no_classes()
    if project.positive and _named_class(project, targets) < 0:
        raise InputError(
            "There is no class called '{label}'. The classes are: {labels}.",
            label=project.positive,
            labels=", ".join(map(str, targets.labels[:20])),
        )


def no_classes() -> InputError:
    return InputError("A threshold picks out a class, and this model predicts a quantity.")


def settled_record(
    record: ModelRecord, project: Project, dataset: Dataset, answers: Callable[[], Answered]
) -> ModelRecord:
    """`answers` gives the members' own for the selection rows. It is called only if need be."""
    if record.asked is None:
        known = np.concatenate(dataset.holdout.parts[:2])
        record = record.changed(profiles=profiles_of(dataset.raw.features.columns, known))
    if dataset.encoder.targets.labels:
        decision = decision_for(project, dataset, answers, record.decision.calibration)
        record = record.changed(decision=decision)
    elif record.asked is None and dataset.validation and dataset.raw.split:
        with suppress(InputError), np.errstate(all="ignore"):  # answers that are not finite
            floored = (dataset.encoder.targets.floor == 0).tolist()
            columns = zip(answers().truth.T, answers().outputs.T, floored, strict=True)
            record = record.changed(margins=[Margins.fit(*column) for column in columns])
    return record.changed(asked=project.asked, metric=lead_metric(project, dataset))


def decision_for(
    project: Project,
    dataset: Dataset,
    answers: Callable[[], Answered],
    fitted: Calibration | None = None,
) -> Decision:
    """For classes. `fitted` is a calibration that these answers have had already."""
    named = _named_class(project, dataset.encoder.targets) if project.positive else None
    decision = Decision(positive=positive_class(project, dataset))
    corrects = project.calibrate == "on" or (project.calibrate == "auto" and is_bent(project))
    rule = Rule.parse(project.threshold) if project.threshold and named != -1 else None
    if not (corrects or rule) or not np.isfinite(answers().outputs).all():
        return decision
    if corrects:
        decision = decision.changed(calibration=fitted or Calibration.fit(answers()))
    answered = replace(answers(), outputs=decision.probabilities(answers().outputs))
    return decision.following(rule, answered) if rule else decision
