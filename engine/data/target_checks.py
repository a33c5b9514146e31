"""Cautions about the target: odd values, leaks and imbalance."""

import numpy as np

from engine.data.cautions import Caution
from engine.data.keys import array_keys
from engine.data.odd_targets import odd_rows
from engine.data.source import RawData
from engine.data.tables.cautions import cautions
from engine.data.tables.columns import Column
from engine.data.targets import Targets
from engine.messages import Message
from engine.shapes import Array

_LEFT_OUT = Message(
    "{name} is far beyond all its other values at {place} {lines} ({values}). That looks like a "
    "slip, so such rows are left out. Correct the value, or set Odd targets to keep."
)
_KEPT = Message(
    "{name} is far beyond all its other values at {place} {lines} ({values}). Such rows are kept, "
    "and can outweigh all the others in training and in the scores."
)
_PLACES = {"line": Message("line"), "index": Message("index"), "file": Message("file")}


def target_keys(y: Array) -> Array:
    return array_keys(y.reshape(len(y), -1))


def odd_targets(raw: RawData, targets: Targets, kept: bool) -> tuple[Array, list[Caution]]:
    """Return the rows whose target seems mistyped, and a caution that names them."""
    odd, found = np.arange(0), []
    quantities = raw.y.reshape(len(raw.y), -1).T if targets.task == "regression" else ()
    for name, values in zip(targets.names, quantities, strict=False):
        if len(rows := odd_rows(values, raw.features.columns)):
            more = ", …" * (len(rows) > 10)
            message = (_KEPT if kept else _LEFT_OUT).with_values(
                name=name,
                place=_PLACES[raw.features.place_name],
                lines=", ".join(raw.features.row(row).place for row in rows[:10]) + more,
                values=", ".join(f"{value:.12g}" for value in values[rows[:10]]) + more,
            )
            odd = np.union1d(odd, rows)
            found.append(Caution("odd-target", (name,), message))
    return odd, found


def target_cautions(raw: RawData, targets: Targets, y: Array, odd: Array) -> list[Caution]:
    if targets.task == "classification":
        columns = [Column(targets.names[0], "category", y, tuple(map(str, targets.labels)))]
    else:
        values = y.reshape(len(y), -1).astype(float)
        values[odd] = np.nan
        named = zip(targets.names[:10], values.T, strict=False)
        columns = [Column(name, "number", numbers) for name, numbers in named]
    features = raw.features.columns
    return [caution for column in columns for caution in cautions(features, column, targets.task)]
