"""How wrong a model is, row by row and by the values of a column."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

import numpy as np

from engine.data.table_features import TableFeatures
from engine.data.tables.columns import Column, read_column
from engine.data.tables.options import ColumnChoice
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.explanation import amount_text
from engine.evaluation.values import value_text
from engine.messages import Message
from engine.shapes import Array

Z_95 = 1.96
MOST_PARTS, RANGES, PERIODS = 12, 8, 16
TIME_BLOCKS = 200


@dataclass(frozen=True, eq=False)
class Mistakes:
    """Each array has one entry for each of the evaluation's rows."""

    evaluation: Evaluation
    target: int
    errors: Array
    """1 for a wrong class and 0 for the right one, or the size of the residual."""
    losses: Array
    """The same, but for classes it is the Brier score, which no threshold changes."""
    groups: Array
    """Rows that are not independent share a number: copies, a group, or a stretch of time."""

    @classmethod
    def of(cls, evaluation: Evaluation, target: int = 0) -> Mistakes:
        answered, holdout = evaluation.answered, evaluation.dataset.holdout
        if answered.classifies:
            errors = (evaluation.predicted != answered.truth).astype(float)
            given = answered.outputs[np.arange(len(errors)), answered.truth]
            losses = 1 - 2 * given + np.square(answered.outputs).sum(axis=1, dtype=float)
        else:
            errors = losses = np.abs(answered.truth - answered.outputs)[:, target]
        groups = np.unique(holdout.places[answered.index], return_inverse=True)[1]
        if holdout.by == "time":
            groups //= ceil((groups.max() + 1) / TIME_BLOCKS)
        return cls(evaluation, target, errors, losses, groups)

    @property
    def classifies(self) -> bool:
        return self.evaluation.answered.classifies

    @property
    def measure(self) -> Message:
        if self.classifies:
            return Message("share that is wrong")
        return Message("mean error in {name}", name=self.evaluation.targets.names[self.target])

    def text(self, error: float) -> str:
        return f"{error:.1%}" if self.classifies else amount_text(error, self.errors.mean())

    def worst_first(self, rows: Array) -> Array:
        """Order the rows that a mask picks."""
        picked = np.flatnonzero(rows)
        return picked[np.lexsort((-self.losses[picked], -self.errors[picked]))]

    def part(self, name: Message | str, rows: Array) -> Part:
        errors = self.errors[rows]
        count, mean = len(errors), float(errors.mean())
        # Rows that belong together count for fewer, as far as their errors go together.
        alone = np.square(errors - mean).sum()
        together = np.square(np.bincount(self.groups[rows], errors - mean)).sum()
        separate = int(np.count_nonzero(np.bincount(self.groups[rows])))
        worth = max(count * min(alone / together, 1), separate) if together > 1e-20 else separate
        if self.classifies:
            return Part(name, rows, count, mean, *_wilson(mean, worth))
        from scipy.special import stdtrit

        spread = float(stdtrit(separate - 1, 0.975) * (alone / max(count - 1, 1) / worth) ** 0.5)
        return Part(name, rows, count, mean, float(np.maximum(mean - spread, 0)), mean + spread)

    def column(self, name: str) -> Column:
        """Return these rows of any of the data's columns, whether the model reads it or not."""
        raw, index = self.evaluation.dataset.raw, self.evaluation.answered.index
        features = raw.features
        for column in (*features.columns, *raw.division.times):
            if column.name == name:
                return column.take(index)
        assert isinstance(features, TableFeatures)
        return read_column(features.cells, name, ColumnChoice()).take(features.rows[index])

    @property
    def column_names(self) -> list[str]:
        """The model's own come first."""
        raw = self.evaluation.dataset.raw
        others = (name for name in raw.features.headings if name not in raw.targets)
        return list(dict.fromkeys([*raw.columns, *others]))

    @property
    def clock(self) -> str | None:
        """The column that says when each row happened, if there is one."""
        dataset = self.evaluation.dataset
        division, cuts = dataset.raw.division, dataset.holdout.cuts
        if dataset.holdout.by == "time":
            return division.column.name if division.column else cuts.column if cuts else None
        return next((column.name for column in division.times), None)


def _wilson(share: float, count: float) -> tuple[float, float]:
    middle = share + Z_95**2 / (2 * count)
    spread = Z_95 * (share * (1 - share) / count + (Z_95 / (2 * count)) ** 2) ** 0.5
    return (middle - spread) / (1 + Z_95**2 / count), (middle + spread) / (1 + Z_95**2 / count)


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows, with their mean error and its 95% interval."""

    name: Message | str
    rows: Array
    """A mask."""
    count: int
    error: float
    low: float
    high: float


def by_column(mistakes: Mistakes, name: str, fewest: int = 1) -> list[Part]:
    """Categories with under `fewest` rows are not named."""
    column = mistakes.column(name)
    named: list[tuple[Message | str, Array]] = []
    if column.is_numeric and len(np.unique(column.values)) > MOST_PARTS:
        edges = round_cuts(column, np.arange(1, RANGES) / RANGES).tolist()
        for low, high in pairwise([-np.inf, *edges, np.inf]):
            rows = (column.values > low) & (column.values <= high)
            named.append((_range_name(column, low, high), rows))
    else:
        values, counts = np.unique_counts(column.values[~column.missing])
        common = np.argsort(-counts, kind="stable")[:MOST_PARTS]
        values = values[np.sort(common[counts[common] >= fewest])]
        named += [(value_text(column, value), column.values == value) for value in values]
        if not column.is_numeric:
            named.sort(key=lambda pair: -mistakes.errors[pair[1]].mean())
        named.append((Message("all the rest"), ~np.isin(column.values, values) & ~column.missing))
    named.append((Message("no value"), column.missing))
    return [mistakes.part(name, rows) for name, rows in named if rows.any()]


def _range_name(column: Column, low: float, high: float) -> str:
    if high == np.inf:
        return f"> {value_text(column, low)}"
    if low == -np.inf:
        return f"≤ {value_text(column, high)}"
    start, end = value_text(column, low), value_text(column, high)
    is_one_year = column.type == "date" and end.startswith(f"{start[:4]}-")
    return f"{start} … {end[5:] if is_one_year else end}"


def round_cuts(column: Column, shares: Array) -> Array:
    """Return round numbers near those quantiles of a column that has some values."""
    present = column.values[~column.missing]
    low, high, *cuts = np.quantile(present, [0.25, 0.75, *shares], method="lower")
    digits = 1 - floor(log10(high - low or np.ptp(present) or 1))
    is_whole = (present == present.round()).all() or (column.type == "date" and digits <= 1)
    return np.unique(np.round(cuts, 0 if is_whole and (digits > 0 or high < 1e5) else digits))


def by_class(mistakes: Mistakes) -> list[Part]:
    """By the true class. Of many, only those with the most mistakes are given."""
    truth, labels = mistakes.evaluation.answered.truth, mistakes.evaluation.targets.labels
    present = np.unique(truth)
    worst = np.argsort(-np.bincount(truth, mistakes.errors)[present], kind="stable")[:MOST_PARTS]
    return [mistakes.part(str(labels[at]), truth == at) for at in np.sort(present[worst])]


def over_time(mistakes: Mistakes, name: str, most: int = PERIODS) -> list[tuple[float, Part]]:
    """Cut the time into equal periods, and return the middle of each that has rows."""
    column = mistakes.column(name)
    times = np.unique(column.values[~column.missing])
    if not len(times):
        return []
    count = int(np.clip(len(column.values) // 30, 4, most))
    starts = times if len(times) <= count else np.linspace(times[0], times[-1], count + 1)[:-1]
    periods = np.where(column.missing, -1, starts.searchsorted(column.values, "right") - 1)
    found, in_days = [], column.type == "date" and times[-1] - times[0] > 2 * count
    for period in np.unique(periods[periods >= 0]):
        inside = column.values[rows := periods == period]
        ends = np.array([inside.min(), inside.max()])
        low, high = np.floor(ends) if in_days else ends
        text = _range_name(column, low, high) if low < high else value_text(column, low)
        found.append((float(ends.mean()), mistakes.part(text, rows)))
    return found


@dataclass(frozen=True)
class Classified:
    labels: tuple[object, ...]
    confusion: Array
    """(true class, predicted class)."""

    @property
    def support(self) -> Array:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    @np.errstate(invalid="ignore")
    def precision(self) -> Array:
        """NaN for a class that is never predicted."""
        return np.asarray(self.confusion.diagonal() / self.confusion.sum(axis=0))

    @property
    @np.errstate(invalid="ignore")
    def recall(self) -> Array:
        """NaN for a class with no rows here."""
        return np.asarray(self.confusion.diagonal() / self.support)


def classified(evaluation: Evaluation) -> Classified:
    classes = len(labels := evaluation.targets.labels)
    cells = evaluation.answered.truth * classes + evaluation.predicted
    return Classified(labels, np.bincount(cells, minlength=classes**2).reshape(classes, classes))
