"""The segments where a model does worst: rows that meet one or two plain conditions.

Among thousands of segments some do badly by luck. So one is reported only if its excess is too
large for chance to give to any of those tried, with rows that belong together counted as one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import eq, gt, le
from statistics import NormalDist

import numpy as np

from engine.data.tables.columns import Column
from engine.evaluation.explanation import sample_of
from engine.evaluation.mistakes import Mistakes, Part, round_cuts
from engine.evaluation.values import value_text
from engine.messages import Message, Progress, no_progress, sentences
from engine.shapes import Array

FALSE_ALARMS = 0.01
"""The chance that any segment is reported where errors have nothing to do with the columns."""
FEWEST_ROWS = 20
LEAST_RATIO = 1.25
"""With many rows a trifling excess is certain too, and is still not worth anyone's time."""
SECOND_CONDITION = 0.9
"""Two conditions must beat one by a margin, or luck would pin a needless one to every segment."""
SEARCHED_ROWS, SEARCHED_VALUES = 20_000, 2**21
PAIRED, TESTED, MOST_SEGMENTS, LEVELS = 200, 8, 3, 8
SHARES = np.array([0.1, 0.25, 0.5, 0.75, 0.9])


@dataclass(frozen=True)
class Segments:
    worst: list[Part]
    tried: int
    columns: tuple[str, ...] = ()
    """Those that the segments rest on."""
    rest: Part | None = None

    @property
    def compared(self) -> list[Part]:
        """The segments, and after them the rows that are in none."""
        return [*self.worst, self.rest] if self.rest else self.worst


@dataclass(frozen=True, eq=False)
class _Condition:
    column: Column
    sign: str
    value: float = np.nan

    def holds(self, rows: Array | slice = slice(None)) -> Array:
        values = self.column.values[rows]
        if self.sign == "?":
            return self.column.take(rows).missing
        compare = {"=": eq, "≤": le, ">": gt}[self.sign]
        return np.asarray(compare(values, self.value))

    @property
    def name(self) -> Message | str:
        if self.sign == "?":
            return Message("{name} is missing", name=self.column.name)
        return f"{self.column.name} {self.sign} {value_text(self.column, self.value)}"

    def name_with(self, other: _Condition) -> Message | str:
        low, high = (self, other) if self.sign == ">" else (other, self)
        if self.column is other.column and (low.sign, high.sign) == (">", "≤"):
            return f"{value_text(low.column, low.value)} < {high.name}"
        both = Message("{first} and {second}", first=self.name, second=other.name)
        return self.name if self is other else both


def _conditions(column: Column, rows: Array) -> Iterator[_Condition]:
    sample = column.take(rows)
    values, counts = np.unique_counts(sample.values[~sample.missing])
    if sample.missing.any():
        yield _Condition(column, "?")
    if column.is_numeric and len(values) > 2:
        yield from (_Condition(column, s, cut) for cut in round_cuts(sample, SHARES) for s in "≤>")
    else:
        yield from (_Condition(column, "=", v) for v in values[np.argsort(-counts)[:LEVELS]])


def worst_segments(mistakes: Mistakes, progress: Progress = no_progress) -> Segments:
    """Each further segment must stand out among the rows that the earlier ones leave."""
    evaluation, count = mistakes.evaluation, len(mistakes.errors)
    columns = evaluation.dataset.raw.features.columns
    room = min(SEARCHED_ROWS, SEARCHED_VALUES // max(len(columns), 1))
    searched, conditions = sample_of(np.arange(count), max(room, 1000)), list[_Condition]()
    for done, column in enumerate(columns):
        progress(0.5 * done / len(columns), Message("Looking for weak segments"))
        conditions += _conditions(column.take(evaluation.answered.index), searched)
    tried = len(conditions) * (len(conditions) + 1) // 2
    if not tried:
        return Segments([], 0)
    needed = -NormalDist().inv_cdf(FALSE_ALARMS / tried)
    holds = np.array([condition.holds(searched) for condition in conditions])
    left, found, names = np.ones(count, bool), list[Part](), list[str]()
    while len(found) < MOST_SEGMENTS:
        progress(0.5 + 0.5 * len(found) / MOST_SEGMENTS, Message("Looking for weak segments"))
        still = left[searched]
        for first, second in _candidates(holds[:, still], mistakes.errors[searched][still]):
            a, b = conditions[first], conditions[second]
            rows = a.holds() & b.holds()
            if _stands_out(mistakes, rows, left, needed):
                found.append(mistakes.part(a.name_with(b), rows))
                names += [a.column.name, b.column.name]
                left &= ~rows
                break
        else:
            break
    rest = mistakes.part(Message("all the rest"), left) if found else None
    found.sort(key=lambda part: -part.error)
    return Segments(found, tried, tuple(dict.fromkeys(names)), rest)


@np.errstate(all="ignore")
def _candidates(holds: Array, errors: Array) -> list[tuple[int, int]]:
    """Return the pairs of conditions with the largest z-scores. One alone pairs with itself."""
    rows, excess = len(errors), ((errors - errors.mean()) / errors.std()).astype(np.float32)

    def scores(sums: Array, counts: Array) -> Array:
        z = sums / np.sqrt(counts * (1 - counts / rows))
        is_worse = sums / counts * errors.std() >= (LEAST_RATIO - 1) * errors.mean()
        return np.asarray(np.where((counts >= FEWEST_ROWS) & (counts < rows) & is_worse, z, 0))

    singles = np.array([excess[each].sum() for each in holds]) / np.sqrt(holds.sum(axis=1) + 1)
    best = np.argsort(-singles)[:PAIRED]
    masks = holds[best].astype(np.float32)
    z = scores(masks * excess @ masks.T, masks @ masks.T)
    z = np.triu(np.where(np.eye(len(best), dtype=bool), z, SECOND_CONDITION * z))
    top = np.argsort(-z, axis=None, kind="stable")[:TESTED]
    pairs = zip(*np.unravel_index(top[z.ravel()[top] > 0], z.shape), strict=True)
    return [(min(best[a], best[b]), max(best[a], best[b])) for a, b in pairs]


def _stands_out(mistakes: Mistakes, rows: Array, left: Array, needed: float) -> bool:
    """Its losses must stand out too: a low threshold alone makes the flagged rows look bad."""
    inside, groups = rows[left], mistakes.groups[left]
    for measure in (mistakes.errors, mistakes.losses):
        values, usual = measure[left], measure.mean()
        if min(values[inside].mean(), measure[rows].mean()) < LEAST_RATIO * usual:
            return False
        terms = (inside - inside.mean()) * (values - values.mean())
        by_groups = np.square(np.bincount(groups, terms)).sum()
        if terms.sum() <= needed * max(by_groups, len(values) * inside.var() * values.var()) ** 0.5:
            return False
    return True


def errors_in_words(mistakes: Mistakes, segments: Segments) -> Message:
    usual, name = mistakes.text(mistakes.errors.mean()), mistakes.evaluation.targets.names
    overall = (
        Message(
            "{wrong:,} of {count:,} rows are wrong ({share}).",
            wrong=int(mistakes.errors.sum()),
            count=len(mistakes.errors),
            share=usual,
        )
        if mistakes.classifies
        else Message(
            "{name} is off by {error} on average.", name=name[mistakes.target], error=usual
        )
    )
    if segments.worst:
        worst = segments.worst[0]
        where = Message(
            "It does worst where {segment}: {error} over {count:,} rows.",
            segment=worst.name,
            error=mistakes.text(worst.error),
            count=worst.count,
        )
        return sentences([overall, where])
    if segments.tried and mistakes.errors.any():
        none = Message("No segment of the rows is clearly worse than chance would make it.")
        return sentences([overall, none])
    return overall
