"""Choosing the rows of each part, so that a held-back row is one that was never trained on."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from engine.data.copies import Copies
from engine.data.cuts import Cuts, Sketch, parts_at
from engine.data.keys import column_keys, fractions, joined, mixed
from engine.data.split import (
    TEST,
    TRAIN,
    VALIDATION,
    Division,
    Parts,
    counts_by_stratum,
    split_by_position,
    split_ranked,
)
from engine.data.tables.columns import Column
from engine.data.tables.spelling import matches
from engine.data.time_order import in_time_order
from engine.shapes import Array

NO_TIME = 1e300
"""The place of a row with no time, which is trained on."""


class Shares(NamedTuple):
    validation: float
    test: float
    seed: int


@dataclass(frozen=True, eq=False)
class Holdout:
    parts: Parts
    places: Array
    """Where each row lies on the line that is cut. Rows that must stay together share a place."""
    by: Literal["rows", "group", "time"]
    """In time, the latest row has the lowest place."""
    cuts: Cuts | None = None
    """None for rows that were dealt by their position."""
    kept: bool = False
    """Whether every row that the earlier cuts had trained on is known to be trained on still."""


def hold_out(
    division: Division, copies: Copies, strata: Array, shares: Shares, earlier: Cuts | None = None
) -> Holdout:
    """Split rows by what they hold. `earlier` is how a model that is to go on had them split."""
    if earlier and not _can_follow(division, earlier, shares):
        earlier = None
    column = division.column
    if division.how == "auto" and earlier:
        column = _named(earlier.column, division.times)
    elif division.how == "auto":
        column = in_time_order(division.times)
    if column is None:
        return _at_random(division.own, copies, strata, shares, earlier)
    if division.how == "group":
        return _by_group(column, shares, earlier)
    return _by_time(column, shares, earlier)


def by_position(division: Division, strata: Array, shares: Shares) -> Holdout:
    parts, column = split_by_position(division, strata, *shares), division.column
    if column and division.how != "group":
        return Holdout(parts, _places_in_time(column), "time")
    keys = mixed(column_keys(column) if column else np.arange(len(strata)))
    return Holdout(parts, _places(keys, shares.seed), "group" if column else "rows")


def _can_follow(division: Division, earlier: Cuts, shares: Shares) -> bool:
    if (earlier.validation, earlier.test, earlier.seed) != shares:
        return False
    if earlier.column is None:
        return division.how in ("auto", "random")
    if division.how == "auto":
        return earlier.by == "time" and _named(earlier.column, division.times) is not None
    chosen = (division.column,) if division.column else ()
    return division.how == earlier.by and _named(earlier.column, chosen) is not None


def _named(name: str | None, columns: tuple[Column, ...]) -> Column | None:
    at = -1 if name is None else matches([name], [column.name for column in columns])[0]
    return columns[at] if at >= 0 else None


def _at_random(
    own: Array | None, copies: Copies, strata: Array, shares: Shares, earlier: Cuts | None
) -> Holdout:
    """Classes are in proportion, and the makers' own parts stay as they are."""
    classes = int(strata.max()) + 1
    earlier = earlier if earlier and len(earlier.points) >= classes else None
    by: Literal["inputs", "rows"] = "inputs"
    too_few = copies.count > 0 and len(copies.sizes) < 2 * classes
    if earlier.by == "rows" if earlier else copies.by_nature or too_few:
        by = "rows"
    commonplace = [f"{key:016x}" for key in copies.commonplace.tolist() if by == "inputs"]
    commonplace = list(earlier.commonplace) if earlier else commonplace
    alone = np.isin(copies.keys, np.array([int(key, 16) for key in commonplace], np.uint64))
    alone |= by == "rows"

    contents = joined(copies.keys, copies.answers)
    keys, sets = copies.keys.copy(), copies.sets.copy()
    keys[alone] = joined(contents[alone], _occurrences(contents[alone]))
    sets[alone] = len(copies.sizes) + np.arange(np.count_nonzero(alone))
    places = _places(keys, shares.seed)

    own = np.full(len(keys), TRAIN, np.int8) if own is None else own
    free = np.flatnonzero(own == TRAIN)
    if earlier:
        points = np.array(earlier.points)
    else:
        one_of_each = np.full(sets.max() + 1, -1)
        one_of_each[sets[free]] = free
        picked = one_of_each[one_of_each >= 0]
        validation = 0 if VALIDATION in own else shares.validation
        test = 0 if TEST in own else shares.test
        points = _points(places[picked], strata[picked], classes, validation, test)
    # Copies of different classes may lie either side of a cut. If so, all are trained on.
    of_set = np.full(sets.max() + 1, TEST, np.int8)
    np.minimum.at(of_set, sets[free], parts_at(points, places[free], strata[free]))
    part = np.where(own == TRAIN, of_set[sets], own)

    cuts = Cuts(by=by, points=points.tolist(), commonplace=commonplace, **shares._asdict())
    holdout = _holdout(part, places, cuts)
    return _sketched(holdout, joined(contents, own), len(copies.sizes), earlier)


def _by_group(column: Column, shares: Shares, earlier: Cuts | None) -> Holdout:
    """Rows with no group form one."""
    keys = mixed(column_keys(column))
    places = _places(keys, shares.seed)
    points = np.array(earlier.points) if earlier else _points_between(places, shares)
    cuts = Cuts(by="group", column=column.name, points=points.tolist(), **shares._asdict())
    part = parts_at(points, places, np.zeros(len(places), int))
    different = len(np.unique_counts(keys).counts)
    return _sketched(_holdout(part, places, cuts), keys, different, earlier)


def _by_time(column: Column, shares: Shares, earlier: Cuts | None) -> Holdout:
    """The cuts follow new rows forwards in time, and never move back."""
    places = _places_in_time(column)
    points = _points_between(places, shares)
    points = np.minimum(points, earlier.points[0]) if earlier else points
    cuts = Cuts(by="time", column=column.name, points=points.tolist(), **shares._asdict())
    part = parts_at(points, places, np.zeros(len(places), int))
    return replace(_holdout(part, places, cuts), kept=earlier is not None)


def _places_in_time(column: Column) -> Array:
    return np.where(column.missing, NO_TIME, -column.values)


def _holdout(part: Array, places: Array, cuts: Cuts) -> Holdout:
    validation = np.flatnonzero((part == VALIDATION) & (cuts.validation > 0))
    test = np.flatnonzero((part == TEST) & (cuts.test > 0))
    parts = (np.flatnonzero(part == TRAIN), validation, test)
    return Holdout(parts, places, "rows" if cuts.by == "inputs" else cuts.by, cuts)


def _sketched(holdout: Holdout, keys: Array, different: int, earlier: Cuts | None) -> Holdout:
    assert holdout.cuts
    kept = bool(earlier and earlier.sketch and earlier.sketch.is_within(keys))
    return replace(holdout, cuts=holdout.cuts.changed(sketch=Sketch.of(keys, different)), kept=kept)


def _places(keys: Array, seed: int) -> Array:
    return fractions(joined(keys, mixed(np.array([seed]))))


def _occurrences(keys: Array) -> Array:
    """Return how many equal keys stand before each."""
    order = np.argsort(keys, kind="stable")
    occurrences = np.empty(len(keys), int)
    occurrences[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return occurrences


def _points(places: Array, strata: Array, classes: int, validation: float, test: float) -> Array:
    """Return (classes, 2) cuts. Each is as near its share as the counts allow, for rows to come."""
    sizes = np.bincount(strata, minlength=classes)
    by_class = places[np.argsort(strata.astype(np.int16), kind="stable")]
    ends = np.cumsum(counts_by_stratum(sizes, test, validation), axis=0).T
    points = np.zeros((classes, 2))
    for stratum, line in enumerate(np.split(by_class, np.cumsum(sizes)[:-1])):
        line = np.concatenate([[-1], np.sort(line), [1]])
        low, high = np.nextafter(line[ends[stratum]], 2), line[ends[stratum] + 1]
        points[stratum] = np.clip([test, test + validation], low, high)
    return points


def _points_between(places: Array, shares: Shares) -> Array:
    """Return (1, 2) cuts that come nearest to the shares without parting equal places."""
    ranks = np.unique(places, return_inverse=True)[1]
    train, validation, _ = split_ranked(ranks, shares.validation, shares.test)
    trained = places[train].min()
    return np.array([[places[validation].min(initial=trained), trained]])
