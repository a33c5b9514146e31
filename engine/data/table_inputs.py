"""How a table's columns become a network's inputs: plain arithmetic and look-ups.

Each recipe is fitted on training rows and saved as JSON. The encoder then centres every input,
and scales the first `standardised` of each column.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, PositiveFloat, model_validator

from engine.data.ranges import Range, counts_time
from engine.data.scaling import BLOCK_VALUES, Scaling
from engine.data.tables.cells import Habits
from engine.data.tables.columns import Column
from engine.data.tables.frame import Frame
from engine.data.tables.options import ReadOptions
from engine.data.tables.spelling import YES_AND_NO, matches, truth
from engine.settings import Settings
from engine.shapes import Array, Shape

MAX_ONE_HOT = 50
MAX_LEVELS = 20_000
MIN_LEVEL_ROWS = 3
PRIOR_ROWS = 5
"""A category's mean target is drawn towards the overall mean as if by this many average rows."""
FOLDS = 10
CYCLES = (1.0, 7.0, 365.2425)
ROWS_A_SLOT = 20
"""With fewer for each weekday or each hour, their inputs would only learn noise."""
QUANTILE_ROWS = 50_000
SCALING_VALUES = 2**22

Writer = Callable[[Array, Array], None]
"""Given some rows' values, fills an array of (inputs, rows)."""


class Round(NamedTuple):
    """A round of the calendar. A date falls in slot floor(days × per_day + shift) mod slots."""

    per_day: int
    shift: float
    slots: int

    def slot_of(self, days: Array) -> Array:
        return np.asarray(np.floor(days * self.per_day + self.shift) % self.slots)


CALENDAR = {"weekday": Round(1, 3.000001, 7), "hour": Round(24, 0.000001, 24)}
"""1970 began on a Thursday. The millionth keeps rounding from putting 9:00 in the hour before."""
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class Fence(Settings):
    """With c = clip(v, low, high), v becomes c + spread · asinh((v − c) / spread).

    That leaves ordinary values as they are, and lets outliers grow only as a logarithm.
    """

    low: float
    high: float
    spread: PositiveFloat

    @classmethod
    def fit(cls, values: Array) -> Fence | None:
        for tail in (0.25, 0.05, 0.01, 0):  # in a column of mostly zeros the quartiles agree
            low, high = np.quantile(values, [tail, 1 - tail]).tolist()
            if (spread := high - low) > 1e-100:
                return cls(low=low - 2 * spread, high=high + 2 * spread, spread=spread)
        return None

    def apply(self, values: Array) -> Array:
        clipped: Array = values.clip(self.low, self.high)
        far = np.flatnonzero(clipped != values)
        clipped[far] += self.spread * np.arcsinh((values[far] - clipped[far]) / self.spread)
        return clipped


class NumberInput(Settings):
    """The value, a ramp between each two knots, a sine and a cosine for each period, one input
    for each weekday or hour, and a flag."""

    type: Literal["number", "date"]
    name: str
    missing_code: float | None = None
    habits: Habits = Habits()
    range: Range | None = None
    """None in a model that does not remember it, and so checks nothing."""
    yes_no: bool = False
    """Whether it held only 1 and 0, which may then be written as yes and no."""
    fill: float
    """Stands in for a missing value."""
    fence: Fence | None = None
    knots: tuple[float, ...] = ()
    periods: tuple[PositiveFloat, ...] = ()
    calendar: tuple[Literal["weekday", "hour"], ...] = ()
    flag: bool = False
    """Whether a last input is 1 where the value was missing."""

    @classmethod
    def fit(cls, column: Column, scale: bool, ramps: int, clock: Column | None) -> NumberInput:
        missing = column.missing
        present = np.zeros(1) if missing.all() else column.values[~missing]
        if len(present) > QUANTILE_ROWS:
            present = present[np.random.default_rng(0).integers(len(present), size=QUANTILE_ROWS)]
        return cls(
            type="date" if column.type == "date" else "number",
            name=column.name,
            missing_code=column.missing_code,
            habits=column.habits,
            range=None if missing.all() else Range.fit(column, present, clock),
            yes_no=column.type == "number" and bool(np.isin(present, (0, 1)).all()),
            fill=float(np.median(present)),
            fence=Fence.fit(present) if scale else None,
            knots=_knots(present, ramps) if scale and ramps else (),
            periods=_periods(present) if column.type == "date" else (),
            calendar=_calendar(present) if column.type == "date" else (),
            flag=bool(missing.any()),
        )

    @property
    def width(self) -> int:
        slots = sum(CALENDAR[name].slots for name in self.calendar)
        return 1 + len(self.knots[1:]) + 2 * len(self.periods) + slots + self.flag

    @property
    def input_names(self) -> list[str]:
        name, starts = self.name, self.knots[:-1]
        texts = [f"{knot:.4g}" for knot in starts]
        if self.type == "date":
            texts = [str(np.datetime64(int(knot), "D")) for knot in starts]
        waves = [f"{wave}({name}/{days:.0f})" for days in self.periods for wave in ("sin", "cos")]
        slots = {"weekday": WEEKDAYS, "hour": tuple(f"{hour}h" for hour in range(24))}
        values = [*(slot for each in self.calendar for slot in slots[each]), *"?" * self.flag]
        ramps = (f"{name} > {text}" for text in texts)
        return [name, *ramps, *waves, *(f"{name} = {value}" for value in values)]

    @property
    def standardised(self) -> int:
        return 1

    def writer(self, column: Column) -> Writer:
        knots = np.array(self.knots)[:, None]

        def write(values: Array, out: Array) -> None:
            missing = np.isnan(values)
            values = np.where(missing, self.fill, values)
            inputs = [self.fence.apply(values) if self.fence else values]
            inputs += [((values - knots[:-1]) / (knots[1:] - knots[:-1])).clip(0, 1)]
            for period in self.periods:
                angle = 2 * np.pi / period * values
                inputs += [np.sin(angle), np.cos(angle)]
            for each in (CALENDAR[name] for name in self.calendar):
                inputs += [each.slot_of(values) == np.arange(each.slots)[:, None]]
            np.concatenate([*map(np.atleast_2d, inputs + [missing] * self.flag)], out=out)

        return write


def _knots(values: Array, ramps: int) -> tuple[float, ...]:
    """Cut at quantiles, counting no value so often that it would use up the ramps."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) < 3:
        return ()
    weights = np.cumsum(np.minimum(counts, (len(values) - counts.max()) / ramps))
    cuts = np.searchsorted(weights, np.linspace(0, weights[-1], ramps + 1))
    return tuple(np.unique(distinct[cuts.clip(max=len(distinct) - 1)]).tolist())


def _periods(days: Array) -> tuple[float, ...]:
    """The day, the week and the year, where the dates go round them and fall at several points."""
    span = max(np.ptp(days), 1)
    return tuple(
        period for period in CYCLES if span >= period and np.ptp(days % period) > period / 10
    )


def _calendar(days: Array) -> tuple[Any, ...]:
    """A sine cannot single out a Sunday or a rush hour. So a round gets an input for each slot,
    where the dates go round it twice, fall in several slots, and are many enough."""
    return tuple(
        name
        for name, each in CALENDAR.items()
        if np.ptp(days) * each.per_day >= 2 * each.slots
        and len(days) >= ROWS_A_SLOT * each.slots
        and len(np.unique(each.slot_of(days))) > 2
    )


class CategoryInput(Settings):
    """A row of a table for each level, and a last row for rare and unseen values.

    Few levels are one-hot. Many are described by their frequency and their mean target.
    """

    type: Literal["category"] = "category"
    name: str
    levels: tuple[str, ...]
    """The empty text stands for a missing value."""
    statistics: tuple[Annotated[tuple[float, ...], Field(min_length=1)], ...] = ()
    other: bool = False
    """For one-hot: whether rare and unseen values have an input, or are all zeros."""
    yes_no: bool | None = None
    """Whether the levels mean yes and no. None in a model that does not remember it."""

    @model_validator(mode="after")
    def _has_a_row_for_each_level(self) -> Self:
        rows, widths = len(self.statistics), {len(row) for row in self.statistics}
        if rows not in (0, len(self.levels) + 1) or len(widths) > 1:
            raise ValueError("the statistics do not fit the levels")
        if not rows and len(self.levels) > MAX_ONE_HOT:
            raise ValueError("there are too many levels for one-hot inputs")
        return self

    @classmethod
    def fit(cls, column: Column, y: Array) -> CategoryInput:
        texts = ("", *column.levels)
        counts = np.bincount(column.values + 1, minlength=len(texts))
        least = MIN_LEVEL_ROWS if np.count_nonzero(counts) > 10 else 1
        frequent = np.argsort(-counts, kind="stable")[:MAX_LEVELS]
        kept = frequent[counts[frequent] >= least]
        levels = tuple(sorted(texts[index] for index in kept))
        if len(levels) <= MAX_ONE_HOT:
            means = sorted(str(truth(level)) for level in levels if level)
            other, yes_no = bool(counts[kept].sum() < len(y)), means == ["False", "True"]
            return cls(name=column.name, levels=levels, other=other, yes_no=yes_no)
        rows = _level_rows(levels, column)[column.values]
        frequency = np.log1p(np.append(np.bincount(rows)[: len(levels)], 0))
        table = np.column_stack([frequency, _means(rows, y, len(levels))])
        return cls(
            name=column.name, levels=levels, statistics=table.round(6).tolist(), yes_no=False
        )

    @property
    def width(self) -> int:
        return self.standardised or len(self.levels) + self.other

    @property
    def input_names(self) -> list[str]:
        if not self.statistics:
            return [f"{self.name} = {level or '?'}" for level in (*self.levels, *"…" * self.other)]
        means = range(1, self.width) if self.width > 2 else [""]
        return [f"n({self.name})", *(f"ȳ{index}({self.name})" for index in means)]

    @property
    def standardised(self) -> int:
        return len(self.statistics[0]) if self.statistics else 0

    @property
    def table(self) -> Array:
        """(levels + 1, width)."""
        rows = len(self.levels) + 1
        return np.array(self.statistics) if self.statistics else np.eye(rows, self.width)

    def spellings(self, level: str) -> tuple[str, ...]:
        """Return the texts that stand for a level. Each does so in any letter case."""
        yes = truth(level) if self.yes_no else None
        return (level,) if yes is None else (level, *YES_AND_NO[not yes])

    def _rows_by_code(self, column: Column) -> Array:
        known = {
            text: row for row, level in enumerate(self.levels) for text in self.spellings(level)
        }
        return np.asarray(
            np.array([*known.values(), len(self.levels)])[_level_rows(tuple(known), column)]
        )

    def rows_of(self, column: Column) -> Array:
        """Return each cell's row in `table`."""
        return np.asarray(self._rows_by_code(column)[column.values])

    def writer(self, column: Column) -> Writer:
        by_code = self.table[self._rows_by_code(column)].T

        def write(values: Array, out: Array) -> None:
            out[...] = by_code[:, values]

        return write

    def out_of_fold(self, column: Column, y: Array) -> Array:
        """Return training rows' inputs, with means that were taken without the row itself.

        Otherwise a row's input would hold its own target, and the network would learn to read it.
        """
        rows = self.rows_of(column)
        inputs: Array = self.table[rows]
        folds = np.random.default_rng(0).permutation(len(rows)) % FOLDS
        for fold in range(min(FOLDS, len(rows))):
            inside = folds == fold
            inputs[inside, 1:] = _means(rows[~inside], y[~inside], len(self.levels))[rows[inside]]
        return inputs


def _level_rows(levels: tuple[str, ...], column: Column) -> Array:
    """Return the row for each of the column's own levels, and last for its missing cells."""
    rows = np.array(matches([*column.levels, ""], levels))
    return np.where(rows < 0, len(levels), rows)


def _means(rows: Array, y: Array, levels: int) -> Array:
    prior = y.mean(axis=0, dtype=float)
    sums = np.stack([np.bincount(rows, target, levels + 1) for target in y.T], axis=1)
    counts = np.bincount(rows, minlength=levels + 1)[:, None]
    means: Array = (sums + PRIOR_ROWS * prior) / (counts + PRIOR_ROWS)
    means[levels] = prior
    return means


ColumnInput = NumberInput | CategoryInput


class TableInputs(Settings):
    kind: Literal["table"] = "table"
    recipes: Annotated[
        tuple[Annotated[ColumnInput, Field(discriminator="type")], ...], Field(min_length=1)
    ]
    positions: tuple[str, ...] = ()
    """Every column of the training file, if it had no header to match new files by."""
    read: ReadOptions = Field(default_factory=ReadOptions)
    """How the training file was read."""

    @classmethod
    def fit(cls, frame: Frame, rows: Array, y: Array, scale: bool, ramps: int) -> TableInputs:
        """`y` is (rows, numbers), whose means describe categories with many levels."""
        clock = next((column.take(rows) for column in frame.columns if counts_time(column)), None)
        recipes = [
            NumberInput.fit(column, scale, ramps, clock)
            if column.is_numeric
            else CategoryInput.fit(column, y)
            for column in (column.take(rows) for column in frame.columns)
        ]
        return cls(recipes=tuple(recipes))

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(recipe.name for recipe in self.recipes)

    @property
    def encoded_shape(self) -> Shape:
        return (sum(recipe.width for recipe in self.recipes),)

    @property
    def slices(self) -> list[slice]:
        """Where each column's inputs stand in an encoded row."""
        ends = np.cumsum([0, *(recipe.width for recipe in self.recipes)]).tolist()
        return [slice(start, end) for start, end in pairwise(ends)]

    def input_names(self, columns: Sequence[str]) -> list[str]:
        return [name for recipe in self.recipes for name in recipe.input_names]

    def made_from(self, column: int) -> Array:
        """Return the places, in an encoded row, of the inputs that come from that column."""
        part = self.slices[column]
        return np.arange(part.start, part.stop)

    def tidy(self, rows: Any) -> Any:
        """A Frame was checked when its columns were matched."""
        return rows

    def blocks(self, frame: Frame, picked: Array) -> Iterator[Array]:
        """Yield the picked rows' inputs, not yet scaled."""
        width = self.encoded_shape[0]
        length = max(BLOCK_VALUES // width, 1000)
        writers = [r.writer(column) for r, column in zip(self.recipes, frame.columns, strict=True)]
        steps = list(zip(writers, frame.columns, self.slices, strict=True))
        for start in range(0, len(picked), length):
            block = picked[start : start + length]
            values = np.empty((width, len(block)))
            for write, column, part in steps:
                write(column.values[block], values[part])
            yield values.T

    def scaling(self, frame: Frame, picked: Array, scale: bool) -> Scaling:
        """Inputs between 0 and 1 are only centred: a rare one, stretched, would be huge."""
        width = self.encoded_shape[0]
        if not scale:
            return Scaling(np.zeros(width), np.ones(width))
        count = max(SCALING_VALUES // width, 5000)
        sample = picked[np.sort(np.random.default_rng(0).permutation(len(picked))[:count])]
        fitted = Scaling.fit(np.concatenate([*self.blocks(frame, sample)]), True)
        stretched = [index < r.standardised for r in self.recipes for index in range(r.width)]
        return Scaling(fitted.mean, np.where(stretched, fitted.scale, 1.0))

    def out_of_fold(self, frame: Frame, picked: Array, y: Array) -> Iterator[tuple[slice, Array]]:
        """Yield the inputs that come from the targets, each made without its row's own."""
        for recipe, part, column in zip(self.recipes, self.slices, frame.columns, strict=True):
            if isinstance(recipe, CategoryInput) and recipe.statistics:
                yield part, recipe.out_of_fold(column.take(picked), y)
