"""Who won, in one sentence that claims no more than was measured.

Two rivals' losses are subtracted seed by seed and row by row. The mean difference is uncertain both
because other seeds would give other networks and because other rows would give other losses, and a
t test on that table allows for the two together.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from engine.messages import Message
from engine.runs.comparison import listed
from engine.runs.results import Result, Summary, summarise
from engine.runs.row_losses import KINDS, RowLosses
from engine.shapes import Array

FALSE_ALARMS = 0.05
"""The most often that equally good rivals may be told apart."""
STILL_FALLING = 0.97
"""A curve is still improving if its last sixth is below this share of the sixth before."""
NEGLIGIBLE = 1e-3
"""A gap below this share of the loss is no win, however steady it is."""
HOPELESS = 10
"""A seed that has this many times the other rival's loss need not count as any worse."""
MOST_NAMED = 4
"""Among more groups than this, they are counted."""


@dataclass(frozen=True)
class Verdict:
    sentence: Message
    winner: int | None = None
    """The group of the trials that beat all the others."""
    behind: tuple[int, ...] = ()
    """The groups that the best one clearly beat."""


def chance(differences: Array) -> float:
    """Return how often equals would differ as much as in this table of (seeds, rows)."""
    from scipy.special import stdtr

    seeds, rows = differences.shape
    mean = differences.mean()
    if seeds < 2 or rows < 2 or mean == 0:
        return 1.0
    by_seed, by_row = differences.mean(axis=1), differences.mean(axis=0)
    rest = differences - by_seed[:, None] - by_row + mean
    # What is peculiar to one seed on one row is in both spreads, so it is taken off once.
    shared = np.square(rest).sum() / ((seeds - 1) * (rows - 1) * seeds * rows)
    of_seeds, of_rows = by_seed.var(ddof=1) / seeds, by_row.var(ddof=1) / rows
    variance = max(of_seeds + of_rows - shared, of_seeds, of_rows)
    if variance < 1e-30:
        return 0.0
    freedom = variance**2 / (of_seeds**2 / (seeds - 1) + of_rows**2 / (rows - 1))  # Satterthwaite
    return float(2 * stdtr(freedom, -abs(mean) / np.sqrt(variance)))


def common_loss(measured: Sequence[RowLosses]) -> str:
    """Return the kind of loss that means the same for all of them."""
    if len({each.objective for each in measured}) == 1:
        return "own"
    return "squared" if len({each.emphasis for each in measured}) == 1 else "balanced"


def is_improving(summary: Summary) -> bool:
    def falls(result: Result) -> bool:
        history = result.history
        points = (history.validation_loss if result.validation else history.train_loss).points
        if result.stopped == "early" or len(points) < 3:
            return False
        sixths = np.interp(np.linspace(4 / 6, 1, 40) * points[-1, 0], *points.T).reshape(2, -1)
        before, last = sixths.mean(axis=1)
        return bool(last < STILL_FALLING * before)

    return 2 * sum(map(falls, summary.results)) > len(summary.results)


def verdict(
    results: Iterable[Result], name_of: Callable[[Summary], object] = lambda each: each.name
) -> Verdict:
    """Judge the groups of an experiment's results. A group with a broken run is not ranked."""
    summaries = summarise(results)

    def names(groups: Sequence[Summary]) -> object:
        if len(groups) > 1 and len(summaries) > MOST_NAMED:
            return Message("{count} others", count=len(groups))
        *first, last = map(name_of, groups)
        return Message("{first} and {last}", first=listed(first), last=last) if first else last

    broken = [each for each in summaries if any(map(_is_broken, each.results))]
    sound = [each for each in summaries if each not in broken]
    if not sound:
        return Verdict(Message("No rival has a sound run on every seed, so none can be ranked."))
    if len(sound) == 1 and broken:
        always = all(_is_broken(result) for each in broken for result in each.results)
        sentence = Message(
            "Only {best} trained soundly on every seed: {broken} diverged or failed.",
            best=names(sound),
            broken=names(broken),
        )
        wins = always and len(sound[0].results) > 1
        return Verdict(sentence, sound[0].group if wins else None)
    clause, best, behind = _ranking(sound, names)
    if improving := [each for each in behind if is_improving(each)]:
        clause = Message(
            "{finding}; {names} is still improving, so train longer to see whether it catches up"
            if len(improving) == 1
            else "{finding}; {names} are still improving, so train longer to see if they catch up",
            finding=clause,
            names=names(improving),
        )
    chosen = [each for each in sound if each.results[0].trial.project.choosing]
    flattered = [each for each in chosen if each not in behind and chosen != sound]
    if best and flattered:
        clause = Message(
            "{finding}; but a search chose {names} on these same rows, which is a head start",
            finding=clause,
            names=names(flattered),
        )
    if broken:
        clause = Message(
            "{finding}; {names} diverged or failed", finding=clause, names=names(broken)
        )
    behind = [] if best in flattered else behind
    wins = 0 < len(behind) == len(sound) - 1
    return Verdict(
        Message("{reason}.", reason=clause),
        best.group if best and wins else None,
        tuple(each.group for each in behind),
    )


def _is_broken(result: Result) -> bool:
    unsound = result.row_losses and not np.isfinite(result.row_losses.values).all()
    return result.stopped in ("failed", "diverged") or bool(unsound)


def _ranking(
    groups: Sequence[Summary], names: Callable[[Sequence[Summary]], object]
) -> tuple[Message, Summary | None, list[Summary]]:
    """Return the finding, the group with the lowest loss and those that it clearly beats."""
    if len(groups) == 1:
        return Message("Add a rival to see which is better"), None, []
    results = [result for each in groups for result in each.results]
    measured = [result.row_losses for result in results if result.row_losses]
    if len(measured) < len(results) or len({each.rows for each in measured}) > 1:
        return Message("These were not scored on the same rows, so they are not ranked"), None, []
    kind, seeds = common_loss(measured), min(len(each.results) for each in groups)

    def table(group: Summary) -> Array:
        each = (result.row_losses for result in group.results[:seeds])
        return np.array([losses.values[KINDS.index(kind)] for losses in each if losses], float)

    best, *others = sorted(groups, key=lambda group: table(group).mean())
    # The best is known only afterwards, so any pair might have been the one tested.
    level = FALSE_ALARMS / comb(len(groups), 2)

    def beats(one: Summary, other: Summary) -> bool:
        differences = _tamed(table(other), table(one).mean()) - table(one)
        return (
            bool(differences.mean() > NEGLIGIBLE * table(one).mean())
            and chance(differences) < level
        )

    behind = [group for group in others if beats(best, group)]
    level_with = [group for group in others if group not in behind]
    if seeds < 2:
        finding = Message("{best} has the lowest {loss}, but one seed cannot tell design from luck")
    elif not behind and 2 < len(groups) <= MOST_NAMED:
        finding = Message(
            "No clear difference in {loss} among {everyone}: "
            "{seeds} seeds and {rows:,} rows could give such gaps by chance",
            everyone=names(groups),
        )
    elif not behind:
        finding = Message(
            "No clear difference in {loss} between {best} and {rest}: "
            "{seeds} seeds and {rows:,} rows could give such a gap by chance"
        )
    elif len(level_with) == 1 and all(beats(level_with[0], group) for group in behind):
        finding = Message(
            "{best} and {rest} have a lower {loss} than {behind}, "
            "with no clear difference between the two"
        )
    elif level_with and len(groups) > MOST_NAMED:
        finding = Message(
            "{best} has the lowest {loss}: it clearly beats {behind}, "
            "but {seeds} seeds and {rows:,} rows cannot separate it from {rest}"
        )
    elif level_with:
        finding = Message(
            "{best} has a lower {loss} than {behind}, but no clear difference from {rest}"
        )
    else:
        finding = Message(
            "{best} has a lower {loss} than {behind}, "
            "by more than the luck of {seeds} seeds and {rows:,} rows explains"
        )
    worded = finding.with_values(
        best=names([best]),
        behind=behind and names(behind),
        rest=level_with and names(level_with),
        loss=_loss_name(kind, bool(results[0].validation)),
        seeds=seeds,
        rows=measured[0].count,
    )
    return worded, best, behind


def _tamed(losses: Array, better: float) -> Array:
    """Scale down the seeds that lose hugely, or the spread among them would hide that they lose."""
    means = losses.mean(axis=1, keepdims=True)
    cap = max(HOPELESS * better, means.min(), 1e-30)
    return np.asarray(losses * (cap / np.maximum(means, cap)))


def _loss_name(kind: str, held_out: bool) -> Message:
    if kind == "own":
        return Message("validation loss" if held_out else "training loss")
    if kind == "squared":
        return Message("squared validation error" if held_out else "squared training error")
    return Message("balanced validation error" if held_out else "balanced training error")
