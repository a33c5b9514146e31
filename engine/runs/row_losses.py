"""A run's loss row by row, which tells how much of a difference is the luck of the rows."""

import hashlib
from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset
from engine.data.source import FileSource
from engine.project import Project
from engine.shapes import Array
from engine.training.scoring import Scorer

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
    def of(cls, scorer: Scorer, project: Project, rows: str) -> "RowLosses":
        """Read the outputs that `scorer` has just computed."""
        count, objective, training = len(scorer.rows), scorer.objective, project.training
        blocks = block_count(count)
        losses = np.array([scorer.row_losses(), scorer.squared_errors(), scorer.balanced_errors()])
        values = np.add.reduceat(losses, np.arange(blocks) * count // blocks, 1) * blocks / count
        name = objective.loss.name
        focal = (training.focal_alpha, training.focal_gamma) if name == "focal" else ()
        emphasis = f"{training.class_weights} {focal[:1]}" if scorer.classifies else ""
        units = scorer.head if scorer.classifies else project.data.scale
        return cls(values, count, rows, f"{name} {focal} {units} {emphasis}", emphasis)


def rows_key(project: Project, dataset: Dataset) -> str:
    """Name the rows that are trained and chosen on. A fingerprint also changes with the scaling."""
    source = project.data.source
    digest = hashlib.sha256(
        str(source.title if isinstance(source, FileSource) else source).encode()
    )
    for rows in (dataset.train, dataset.selection_rows):
        digest.update(rows.index.astype(np.int64).tobytes())
        digest.update(np.asarray(dataset.raw.y)[rows.index].tobytes())
    return digest.hexdigest()[:32]
