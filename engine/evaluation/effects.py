"""A column's effect: the answers for real rows, with that one column set to each of its values.

One row's answers are its individual conditional expectation, and their mean is the partial
dependence.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.data.tables.columns import Column
from engine.evaluation.explanation import sample_of
from engine.evaluation.values import columns_of, value_text, with_column
from engine.messages import Progress, no_progress
from engine.model import Model
from engine.shapes import Array

FOLLOWED_ROWS = 200
STEPS, MOST_LEVELS = 20, 12


@dataclass(frozen=True, eq=False)
class Effect:
    column: Column
    """The values that were tried: numbers in order, or the commonest categories."""
    answers: Array
    """(rows, values, outputs)."""

    @property
    def names(self) -> list[str]:
        return [value_text(self.column, value) or "?" for value in self.column.values]

    @property
    def is_curve(self) -> bool:
        """Between two numbers, such as 0 and 1, there is nothing to draw."""
        return self.column.is_numeric and len(self.column.values) > 2

    @property
    def places(self) -> Array:
        """Where the values go on an axis, which shows percentages as they are written."""
        values = self.column.values
        if not self.is_curve:
            return np.arange(len(values), dtype=float)
        return values * (100 if self.column.habits.unit == "%" else 1)

    @property
    def axis_name(self) -> str:
        unit = self.column.habits.unit
        return f"{self.column.name} ({unit})" if unit and self.is_curve else self.column.name

    @property
    def liveliest(self) -> int:
        """The output that the column moves most."""
        return int(np.ptp(self.answers.mean(axis=0), axis=0).argmax())

    def ordered_by(self, output: int) -> Effect:
        """Categories have no order of their own, so they are put in that of their effect."""
        if self.column.is_numeric:
            return self
        order = np.argsort(self.answers[:, :, output].mean(axis=0), kind="stable")
        return Effect(
            replace(self.column, values=self.column.values[order]), self.answers[:, order]
        )


def effect_of(
    model: Model,
    rows: Any,
    index: int,
    progress: Progress = no_progress,
    fewest: int = 1,
    most: int = MOST_LEVELS,
) -> Effect:
    """Of categories, `most` are tried, and none with under `fewest` rows."""
    column = columns_of(model, rows)[index]
    values = _numbers(column) if column.is_numeric else _levels(column, fewest, most)
    followed = sample_of(np.arange(len(rows)), FOLLOWED_ROWS)
    tried = np.tile(values, (len(followed), 1))
    if column.type == "date" and len(values) >= STEPS:
        tried = _keeping_rounds(tried, column.values[followed, None])
    tried_column = replace(column, values=tried.ravel())
    changed = with_column(rows[followed.repeat(len(values))], index, tried_column)
    answers = model.outputs(changed, progress=progress).reshape(len(followed), len(values), -1)
    return Effect(replace(column, values=values), answers)


def _keeping_rounds(days: Array, own: Array) -> Array:
    """Let each row keep its weekday and its hour, or those of the dates tried would look like
    ups and downs of the trend."""
    length = next((length for length in (7, 1) if np.ptp(days) >= STEPS * length), 0)
    if not length:
        return days
    return np.where(np.isnan(own), days, own + length * np.round((days - own) / length))


def _numbers(column: Column) -> Array:
    """Stay where the rows are, since the model's answers beyond them rest on nothing."""
    present = column.values[~column.missing]
    if len(distinct := np.unique(present)) <= STEPS:
        return distinct if len(distinct) else np.array([np.nan])
    quantiles = np.quantile(present, np.linspace(0.01, 0.99, STEPS), method="nearest")
    low, high = quantiles[[0, -1]] if np.ptp(quantiles) else distinct[[0, -1]]
    # Evenly spaced ones too, each moved to a value that occurs, so that counts stay whole.
    return np.union1d(quantiles, distinct[distinct.searchsorted(np.linspace(low, high, STEPS))])


def _levels(column: Column, fewest: int, most: int) -> Array:
    codes, counts = np.unique_counts(column.values)
    shown = np.clip(np.count_nonzero(counts >= fewest), 1, most)
    return np.sort(codes[np.argsort(-counts, kind="stable")[:shown]])
