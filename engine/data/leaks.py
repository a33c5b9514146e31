"""Finding columns that give the target away, alone or together.

A table that is merely easy leaves some doubt. A leak leaves next to none, and by a simple rule:
one column in order, a look-up in a few, a sum or a product, or limits on any of those.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, product

import numpy as np

from engine.data.tables.columns import Column
from engine.data.time_order import holds_times
from engine.shapes import Array
from engine.speed.threads import ONE_BLAS_THREAD

SAMPLE_ROWS = 4000
FEWEST_ROWS = 30
ALONE, LOOK_UP, FORMULA = 0.02, 0.08, 0.006
"""The most of the target that each rule may leave unexplained."""
MOST_CANDIDATES, MOST_TOGETHER, MOST_SETS = 60, 12, 3

Finder = Callable[[list[Column], Array, bool], list[Column]]


def find_leaks(columns: Sequence[Column], y: Array, classes: bool) -> list[tuple[str, ...]]:
    """Return the names in each set. `y` holds class indices or numbers, and NaN for no target.

    All the columns together are no leak: predicting from those is the task.
    """
    rows = _sample(y, classes, max(min(SAMPLE_ROWS, 2_000_000 // max(len(columns), 1)), 500))
    y = np.unique(y[rows], return_inverse=True)[1] if classes else _tamed(y[rows])
    if len(rows) < FEWEST_ROWS or len(columns) < 2 or np.ptp(y) == 0:
        return []
    left = [column.take(rows) for column in columns]
    # A quantity that drifts is much the same on neighbouring days, and that is no leak.
    alone = [c for c in left if (classes or not holds_times(c)) and _tells(c, y, classes)]
    found: list[tuple[str, ...]] = [(column.name,) for column in alone]
    left = [column for column in left if column not in alone]
    for _ in range(MOST_SETS):
        finders: list[Finder] = [_threshold if classes else _formula, _look_up, _either]
        with ONE_BLAS_THREAD:  # the products are small, and threads would only wait for each other
            together = next((s for find in finders if (s := find(left, y, classes))), [])
        if not 0 < len(together) < len(left):
            break
        found.append(tuple(column.name for column in left if column in together))
        left = [column for column in left if column not in together]
    return found


def _sample(y: Array, classes: bool, count: int) -> Array:
    """A rare class gets more than its share, or too few of its rows would be seen."""
    rng, known = np.random.default_rng(0), np.flatnonzero(~np.isnan(y))
    rows = rng.choice(known, min(len(known), 50 * count), replace=False)
    if not classes or len(rows) <= count:
        return rows[:count]
    _, labels, sizes = np.unique(y[rows], return_inverse=True, return_counts=True)
    return rng.permutation(rows[np.argsort(rng.random(len(rows)) * sizes[labels])[:count]])


def _tamed(values: Array) -> Array:
    """Return floats of at most size 1, whose squares cannot overflow."""
    return np.asarray(values / max(np.abs(values.astype(float)).max(initial=0), 1e-300))


def _tells(column: Column, y: Array, classes: bool) -> bool:
    """In the order of a column that fixes the target, neighbours have much the same target."""

    def roughness(targets: Array) -> float:
        return float(np.mean(np.diff(targets) != 0 if classes else np.square(np.diff(targets))))

    by_chance = roughness(y)
    share = roughness(y[np.argsort(column.values, kind="stable")]) / by_chance
    if not classes:
        return share < ALONE
    borders = max(y.max(), 0 if column.is_numeric else len(np.unique(column.values)) - 1)
    return bool(share - min(borders / (len(y) - 1) / by_chance, 0.1) < ALONE)


def _states(column: Column) -> Array | None:
    """Return a column's few values; or whether it is missing, at its usual value, or negative."""
    distinct, codes, counts = np.unique(column.values, return_inverse=True, return_counts=True)
    if column.is_numeric and len(distinct) > 12:
        usual = (codes == counts.argmax()) & (counts.max() > len(codes) / 10)
        codes = np.select([column.missing, usual, column.values < 0], [1, 2, 3])
    return codes if np.ptp(codes) else None


def _look_up(columns: list[Column], y: Array, classes: bool) -> list[Column]:
    """Divide the rows by one column after another, and guess each from the others in its cell."""
    states = {column: codes for column in columns if (codes := _states(column)) is not None}

    def divided(cells: Array, guess: Array, column: Column) -> tuple[Array, Array]:
        """A guess is a value, or the true class's probability. A lone row keeps its last."""
        cells, others = _cells(cells, states[column])
        alike = _cells(cells, y)[1] if classes else np.bincount(cells, y)[cells] - y
        return cells, (alike + 0.1 * guess) / (others + 0.1)

    def loss(step: tuple[Array, Array]) -> float:
        return float(np.mean(np.square((1 if classes else y) - step[1])))

    def after(chosen: Sequence[Column]) -> tuple[Array, Array]:
        step = np.zeros(len(y), int), np.bincount(y)[y] / len(y) if classes else 0 * y + y.mean()
        for column in chosen:
            step = divided(*step, column)
        return step

    step = after([])
    by_chance = current = loss(step)
    enough = by_chance * (LOOK_UP if classes else FORMULA)
    candidates = sorted(states, key=lambda c: loss(divided(*step, c)))[:MOST_CANDIDATES]
    # Two columns can tell all where each tells nothing, as when a class says that they differ.
    pairs = (list(pair) for pair in combinations(candidates[:16], 2))
    chosen: list[Column] = []
    while len(chosen) < MOST_TOGETHER and current > enough / 20:
        losses = {c: loss(divided(*step, c)) for c in candidates if c not in chosen}
        if not losses or min(losses.values()) > 0.95 * current:
            break
        chosen.append(min(losses, key=losses.__getitem__))
        current = loss(step := divided(*step, chosen[-1]))
    if current > enough:
        return next((pair for pair in pairs if loss(after(pair)) < enough), [])
    for column in chosen[::-1]:
        if loss(after(fewer := [c for c in chosen if c is not column])) < current + enough / 10:
            chosen = fewer
    return chosen


def _cells(first: Array, second: Array) -> tuple[Array, Array]:
    """Return a number for each row's pair of codes, and how many other rows have that pair."""
    cells = first * (second.max() + 1) + second
    if cells.max() > 4 * len(cells):
        cells = np.unique(cells, return_inverse=True)[1]
    return cells, np.bincount(cells)[cells] - 1


def standardised(columns: list[Column], y: Array, logarithm: bool) -> tuple[list[Column], Array]:
    """Return columns and their standardised values. A blank adds nothing to a sum."""
    usable = {}
    for column in (column for column in columns if column.is_numeric):
        values = _tamed(np.nan_to_num(column.values.astype(float)))
        if logarithm and (values > 0).mean() > 0.9:
            values = np.log(np.where(values > 0, values, values[values > 0].min()))
        elif logarithm:
            continue
        if values.std() > 1e-12:
            usable[column] = (values - values.mean()) / values.std()
    kept = sorted(usable, key=lambda c: -abs(usable[c] @ y))[:MOST_CANDIDATES]
    kept = kept[: len(y) // 5]
    return kept, np.column_stack([*(usable[column] for column in kept), np.ones(len(y))])


def _fewest(x: Array, fit: Callable[[Array], Array | None]) -> list[int]:
    """Return the fewest columns, heaviest first, for which `fit` gives weights. The last is 1s."""
    if x.shape[1] < 2 or (weights := fit(x)) is None:
        return []
    order = np.argsort(-np.abs(weights[:-1])).tolist()
    tried = (order[:count] for count in range(1, min(len(order), MOST_TOGETHER) + 1))
    kept: list[int] = next((some for some in tried if fit(x[:, [*some, -1]]) is not None), [])
    for column in kept[-2::-1]:
        if fit(x[:, [*(fewer := [k for k in kept if k != column]), -1]]) is not None:
            kept = fewer
    return kept


def _formula(columns: list[Column], y: Array, classes: bool) -> list[Column]:
    """Look for a weighted sum that equals the target, and in logarithms for a product."""
    positive = np.flatnonzero(y > 0)
    for rows, logarithm in ((np.arange(len(y)), False), (positive, True)):
        if len(rows) < max(FEWEST_ROWS, len(y) / 2):
            continue
        target = np.log(y[rows]) if logarithm else y
        names, x = standardised([column.take(rows) for column in columns], target, logarithm)
        if kept := _fewest(x, lambda part: _exact_fit(part, target)):  # noqa: B023
            wanted = {names[at].name for at in kept}
            return [column for column in columns if column.name in wanted]
    return []


def _exact_fit(x: Array, y: Array) -> Array | None:
    """Least squares, with the worst few rows excused as slips."""
    errors = np.abs(y - np.median(y))
    for _ in range(3):
        rows = errors <= np.quantile(errors, 0.97)
        part = x[rows]
        weights = np.linalg.solve(part.T @ part + 1e-6 * np.eye(x.shape[1]), part.T @ y[rows])
        errors = np.abs(x @ weights - y)
    return weights if np.mean(np.square(errors[rows])) < FORMULA * y[rows].var() else None


def _threshold(columns: list[Column], y: Array, classes: bool) -> list[Column]:
    """Look for a sum or a product whose size decides the class, or the two ends of a few grades."""
    if (count := int(y.max()) + 1) > 6:
        return []
    for logarithm in (False, True):
        found = []
        for label in range(1 if count == 2 else 0, count):
            signs = np.where(y == label, 1.0, -1.0)
            names, x = standardised(columns, signs, logarithm)
            if kept := _fewest(x, lambda part: _sharp_border(part, signs)):  # noqa: B023
                found.append({names[at] for at in kept})
        if len(found) >= min(count - 1, 2):
            return list(set.union(*found))
    return []


def _sharp_border(x: Array, signs: Array) -> Array | None:
    """Logistic regression, if it is right even on rows close to its border.

    Natural kinds can be told apart without fail too, but by a gap between them.
    """
    smaller = min(np.count_nonzero(signs > 0), np.count_nonzero(signs < 0))
    if smaller < max(20, 4 * x.shape[1]):
        return None
    weights, ridge = np.zeros(x.shape[1]), 1e-4 * np.eye(x.shape[1])
    for step in range(14):  # Newton's method
        miss = 1 / (1 + np.exp((signs * (x @ weights)).clip(-30, 30)))
        if step >= 4 and np.count_nonzero(miss > 0.5) > smaller / 4:
            return None
        curvature = (x.T * (miss * (1 - miss))) @ x + ridge
        weights += np.linalg.solve(curvature, x.T @ (signs * miss) - ridge @ weights)
    scores = x @ weights
    wrong = np.count_nonzero(signs * scores <= 0)
    close = np.count_nonzero(np.abs(scores) < 0.25 * scores.std())
    return weights if close >= max(10, smaller / 5) and wrong <= close / 50 else None


def _either(columns: list[Column], y: Array, classes: bool) -> list[Column]:
    """Look for one of two classes that is exactly the rows past a limit in a few columns."""
    if not classes or y.max() != 1 or len(y) < 200:
        return []
    for label in (0, 1):
        members, tails = y == label, []
        for column, sign in product((c for c in columns if c.is_numeric), (1, -1)):
            values = sign * _tamed(np.nan_to_num(column.values.astype(float)))
            limit = values[~members].max()
            crowded = np.count_nonzero(values[~members] > limit - 0.2 * values.std()) >= 10
            tails += [(column, values > limit)] * bool(crowded)
        chosen: list[Column] = []
        missed = members
        while tails and len(chosen) < 4:
            column, tail = max(tails, key=lambda each: np.count_nonzero(each[1] & missed))
            if np.count_nonzero(tail & missed) < 10:
                break
            chosen, missed = [*chosen, column], missed & ~tail
        if chosen and missed.sum() <= min(members.sum(), (~members).sum()) / 100:
            return list(dict.fromkeys(chosen))
    return []
