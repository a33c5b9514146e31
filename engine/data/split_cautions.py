"""What a person should know about a split before trusting its scores."""

from collections.abc import Iterator

import numpy as np

from engine.data.cautions import Caution
from engine.data.copies import Copies
from engine.data.holdout import Holdout
from engine.data.source import RawData
from engine.data.split import Parts
from engine.data.tables.columns import ID_NAME, Column
from engine.data.targets import Targets
from engine.data.time_order import in_time_order
from engine.messages import Message
from engine.shapes import Array

NOTABLE_SHARE = 0.02
FEWEST_GROUPS = 30
"""An id with fewer values is more likely the code of a kind than of a customer or a patient."""


def split_cautions(
    raw: RawData, holdout: Holdout, copies: Copies, targets: Targets, y: Array
) -> Iterator[Caution]:
    train, validation, test = holdout.parts
    if len(copies.sizes) == 1:
        message = Message("Every row or picture came out the same, so nothing can be learned.")
        yield Caution("copies", (), message)
    if not len(held := np.concatenate([validation, test])):
        return
    yield from _copies(copies, train, held)
    yield from _time(raw, holdout)
    if raw.division.how == "auto" and holdout.by != "time":
        yield from _groups(raw.features.columns, train, held)
    if targets.task == "classification":
        trained, asked = (np.bincount(y[r], minlength=len(targets.labels)) for r in (train, held))
        if len(absent := np.flatnonzero((trained == 0) & (asked > 0))):
            message = Message(
                "Classes with no training rows or pictures, which the model cannot get right: "
                "{label}. They have {count:,} of the held-back rows.",
                label=", ".join(f"'{targets.labels[index]}'" for index in absent[:10]),
                count=int(asked[absent].sum()),
            )
            yield Caution("unseen", targets.names, message)


def _copies(copies: Copies, train: Array, held: Array) -> Iterator[Caution]:
    if not copies.count or (copies.by_nature and copies.features.names):
        return
    usual = ~np.isin(copies.distinct, copies.commonplace)
    trained = np.bincount(copies.sets[train], minlength=len(usual)) > 0
    crossing = int(np.count_nonzero((trained & usual)[copies.sets[held]]))
    together = int((copies.sizes[usual] - 1).sum())
    if crossing > NOTABLE_SHARE * len(held):
        message = Message(
            "{count:,} of the {rows:,} held-back rows have a copy among the training rows, so "
            "the scores may be too good."
        )
        yield Caution("copies", (), message.with_values(count=crossing, rows=len(held)))
    elif not crossing and together > max(len(copies.keys) / 20, 2):
        message = Message(
            "{count:,} of {rows:,} rows repeat the inputs of another. Copies are kept in one "
            "split, so that none is scored after being trained on."
        )
        yield Caution("copies", (), message.with_values(count=together, rows=len(copies.keys)))


def _groups(columns: tuple[Column, ...], train: Array, held: Array) -> Iterator[Caution]:
    for column in columns:
        if len(column.levels) >= FEWEST_GROUPS and ID_NAME.search(column.name):
            known = np.isin(column.values[held], column.values[train]) & ~column.missing[held]
            if known.mean() > 0.5:
                message = Message(
                    "{share:.0%} of the held-back rows have the same {name} as a training row. If "
                    "new rows will not, the scores are too good: split by group on that column."
                )
                message = message.with_values(share=float(known.mean()), name=column.name)
                yield Caution("copies", (column.name,), message)


def _time(raw: RawData, holdout: Holdout) -> Iterator[Caution]:
    division, cuts = raw.division, holdout.cuts
    if division.how == "time" or (cuts and cuts.by == "time"):
        if cuts and division.how == "auto":
            message = Message(
                "The rows are in the order of {name}, so the latest are held back and the scores "
                "are those of a forecast. If time does not matter, split at random.",
                name=cuts.column,
            )
            yield Caution("time-order", (str(cuts.column),), message)
        yield from _new_categories(raw.features.columns, holdout.parts)
    elif division.how != "group" and (column := in_time_order(division.times)):
        message = Message(
            "The rows are in the order of {name} but are split at random, so the model is scored "
            "between rows that it has seen. To score it on the future, split by time.",
            name=column.name,
        )
        yield Caution("time-order", (column.name,), message)


def _new_categories(columns: tuple[Column, ...], parts: Parts) -> Iterator[Caution]:
    train, latest = parts[0], parts[2] if len(parts[2]) else parts[1]
    for column in (column for column in columns if not column.is_numeric):
        seen = np.bincount(column.values[train] + 1, minlength=len(column.levels) + 1) > 0
        codes = column.values[latest]
        if len(new := codes[~seen[codes + 1] & (codes >= 0)]):
            message = Message(
                "{name}: {count:,} of the {rows:,} latest rows hold a category that training "
                "never saw (such as {examples}).",
                name=column.name,
                count=len(new),
                rows=len(latest),
                examples=", ".join(f"'{column.levels[code]}'" for code in np.unique(new)[:3]),
            )
            yield Caution("time-order", (column.name,), message)
