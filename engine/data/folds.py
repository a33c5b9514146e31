"""Cross-validation: the rows outside the test part take turns to be validated on.

Folds are further cuts in the line of places that the split has laid the rows on. So copies and
groups stay together, and a row keeps its fold when others are added to the file.
"""

import numpy as np

from engine.data.holdout import NO_TIME, Holdout
from engine.data.split import Parts
from engine.messages import InputError
from engine.shapes import Array


def into_folds(
    holdout: Holdout, strata: Array, count: int, earlier: Array | None = None
) -> tuple[list[Parts], Array]:
    """Return each fold's parts, and the cuts between them. `earlier` are a trained model's cuts."""
    train, validation, test = holdout.parts
    rows = np.sort(np.concatenate([train, validation]))
    places = holdout.places[rows]
    if holdout.by == "time":
        cuts = _cuts_in_time(places, count)
        cuts = cuts if earlier is None else np.minimum(cuts, earlier)  # they never move back
        turns = np.searchsorted(-cuts[0], -places, side="right") - 1
        trained = [turns < number for number in range(count)]
    else:
        strata = strata[rows] if holdout.by == "rows" else np.zeros(len(rows), int)
        cuts = _cuts_by_stratum(places, strata, count) if earlier is None else earlier
        turns = _turns(places, strata, cuts)
        trained = [turns != number for number in range(count)]
    folds = [(rows[known], rows[turns == number], test) for number, known in enumerate(trained)]
    if not all(len(known) and len(validated) for known, validated, _ in folds):
        raise _too_few(holdout, count)
    return folds, cuts


def _cuts_in_time(places: Array, count: int) -> Array:
    """The folds share the later half of the rows, and each trains on all that came before it.

    A fold that began sooner would train on too little to be of use in the average.
    """
    times = np.sort(-places[places != NO_TIME])
    starts = (np.arange(count) + count) * len(times) // (2 * count)
    return np.asarray(-times[starts][None])


def _cuts_by_stratum(places: Array, strata: Array, count: int) -> Array:
    """Return (strata, count − 1). What one stratum has left over starts the next one's deal."""
    cuts, dealt = np.zeros((strata.max() + 1, count - 1)), 0
    for stratum in np.unique(strata):
        line = np.unique(places[strata == stratum])
        sizes = np.bincount((dealt + np.arange(len(line))) % count, minlength=count)
        cuts[stratum] = np.append(line, 2)[np.cumsum(sizes)[:-1]]
        dealt += len(line)
    return cuts


def _turns(places: Array, strata: Array, cuts: Array) -> Array:
    """Copies of different classes may lie either side of a cut. If so, all go to the first fold."""
    turns = (places[:, None] >= cuts[np.minimum(strata, len(cuts) - 1)]).sum(axis=1)
    distinct, unit = np.unique(places, return_inverse=True)
    of_unit = np.full(len(distinct), cuts.shape[1])
    np.minimum.at(of_unit, unit, turns)
    return np.asarray(of_unit[unit])


def _too_few(holdout: Holdout, count: int) -> InputError:
    if holdout.by == "time":
        return InputError(
            "The data has too few different times for {count} folds. Use fewer folds.", count=count
        )
    return InputError(
        "The data has too few different rows or groups for {count} folds. Use fewer folds.",
        count=count,
    )
