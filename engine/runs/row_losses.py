"""A run's loss row by row, which tells how much of a difference is the luck of the rows."""

import hashlib
from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset
from engine.data.source import FileSource
from engine.model import Model
from engine.project import Project
from engine.shapes import Array
from engine.training.answered import Answered, likeliest
from engine.training.scoring import Scorer, balanced_errors, squared_errors

BLOCKS = 256
"""More rows than this are pooled into so many blocks, which bounds an experiment's memory."""
KINDS = ("own", "squared", "balanced")


def block_count(rows: int) -> int:
    return min(rows, BLOCKS)


@dataclass(frozen=True, eq=False)
class RowLosses:
    values: Array
    """(kinds, blocks). The mean of each kind is that loss over all the rows."""
    count: int
    rows: str
    """The same for runs that were trained and scored on the same rows, however encoded."""
    objective: str
    """The same for runs whose own losses measure the same thing."""
    emphasis: str
    """The same for runs that weight the classes alike."""

    @classmethod
    def of(cls, scorer: Scorer, project: Project, rows: str) -> RowLosses:
        """Read the outputs that `scorer` has just computed."""
        losses = [scorer.row_losses(), scorer.squared_errors(), scorer.balanced_errors()]
        name, training = scorer.objective.loss.name, project.training
        focal = (training.focal_alpha, training.focal_gamma) if name == "focal" else ()
        emphasis = f"{training.class_weights} {focal[:1]}" if scorer.classifies else ""
        units = scorer.head if scorer.classifies else project.data.scale
        return cls._pooled(losses, rows, f"{name} {focal} {units} {emphasis}", emphasis)

    @classmethod
    def of_ensemble(cls, answered: Answered, project: Project, dataset: Dataset) -> RowLosses:
        """Rows are in the data's order, so they pair up whichever member answered them."""
        truth, outputs, training = answered.truth, answered.outputs, project.training
        squared = balanced = squared_errors(truth, outputs)
        emphasis = ""
        if answered.classifies:
            balanced = balanced_errors(truth, likeliest(outputs))
            focal = (training.focal_alpha,) if training.loss == "focal" else ()
            emphasis = f"{training.class_weights} {focal}"
        own = answered.row_losses(dataset.encoder.target_scaling.scale)
        objective = f"averaged {emphasis or project.data.scale}"
        return cls._pooled(
            [own, squared, balanced], rows_key(project, dataset), objective, emphasis
        )

    @classmethod
    def of_model(cls, model: Model, dataset: Dataset) -> RowLosses:
        project = model.project
        if len(model.members) > 1:
            answered = model.own_answers(dataset, dataset.selection_split)
            return cls.of_ensemble(answered, project, dataset)
        (scorer := model.single.scorer(dataset, dataset.selection_rows)).loss()
        return cls.of(scorer, project, rows_key(project, dataset))

    @classmethod
    def _pooled(cls, losses: list[Array], rows: str, objective: str, emphasis: str) -> RowLosses:
        blocks = block_count(count := len(losses[0]))
        values = np.add.reduceat(losses, np.arange(blocks) * count // blocks, 1) * blocks / count
        return cls(values, count, rows, objective, emphasis)


def rows_key(project: Project, dataset: Dataset) -> str:
    """Name the rows that are trained and chosen on. A fingerprint also changes with the scaling."""
    source = project.data.source
    digest = hashlib.sha256(
        str(source.title if isinstance(source, FileSource) else source).encode()
    )
    for rows in (rows for fold in dataset.folds for rows in (fold.train, fold.selection_rows)):
        digest.update(rows.index.astype(np.int64).tobytes())
        digest.update(np.asarray(dataset.raw.y)[rows.index].tobytes())
    return digest.hexdigest()[:32]
