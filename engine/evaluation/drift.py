"""Which columns of new rows are spread otherwise than they were in training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.data.tables.columns import Column
from engine.decisions.profiles import Profile
from engine.messages import Message
from engine.shapes import Array

LEAST_MOVED = 0.1
"""A share of the rows. With enough rows any difference is sure, but a small one matters little."""
FEWEST_ROWS = 30
"""With fewer, the χ² test is unsound, and one odd row would pass for a drift."""
FALSE_ALARMS = 0.01
"""For all the columns together."""


@dataclass(frozen=True)
class Drift:
    column: str
    moved: float
    """The share of the rows that would have to change bins to match training."""
    change: Message
    """The clearest difference."""

    def json(self) -> dict[str, object]:
        return {"column": self.column, "moved": self.moved, "message": str(self.change)}


def drift_of(
    profiles: Sequence[Profile], columns: Sequence[Column], units: Array | None = None
) -> list[Drift] | None:
    """Return the columns that differ beyond chance, the most changed first, if rows suffice."""
    from scipy.special import chdtrc

    if not columns or len(columns[0].values) < FEWEST_ROWS:
        return None
    by_name, found = {column.name: column for column in columns}, []
    for profile in (each for each in profiles if each.name in by_name):
        then, now = np.array(profile.counts), profile.counted(by_name[profile.name])
        before, after, both = then / then.sum(), now / now.sum(), then + now
        rows = 1 / (1 / then.sum() + 1 / now.sum())
        if units is not None:  # at worst, a group's rows are all alike
            rows *= now.sum() / np.square(np.bincount(units)).sum()
        pooled = (both + 0.5) / (both + 0.5).sum()
        chance = chdtrc(np.count_nonzero(both) - 1, rows * ((after - before) ** 2 / pooled).sum())
        moved = float(np.abs(after - before).sum() / 2)
        if moved >= LEAST_MOVED and chance < FALSE_ALARMS / len(profiles):
            found.append(Drift(profile.name, moved, _change(profile, before, after)))
    return sorted(found, key=lambda drift: -drift.moved)


def _change(profile: Profile, before: Array, after: Array) -> Message:
    kinds = [(Message("{name} is missing"), before[-1], after[-1])]
    if profile.edges:
        above = (shares[-2:0:-1].cumsum()[::-1] for shares in (before, after))
        names = [Message("{name} is above {edge:.4g}", edge=edge) for edge in profile.edges]
        kinds += zip(names, *above, strict=True)
    else:
        names = [Message("{name} is '{level}'", level=level) for level in profile.levels]
        kinds += zip([*names, Message("{name} is unseen or rare")], before, after, strict=False)
    kind, then, now = max(kinds, key=lambda each: abs(each[1] - each[2]))
    return Message(
        "{kind} in {now:.0%} of these rows, and was in {then:.0%} in training.",
        kind=kind.with_values(name=profile.name),
        now=now,
        then=then,
    )
