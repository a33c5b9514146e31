"""All that the Import view and the data command show about a table."""

from dataclasses import dataclass

import numpy as np

from engine.data.cautions import Caution, ranked
from engine.data.tables.columns import Column
from engine.data.tables.dates import date_text
from engine.data.tables.options import ColumnType, ReadOptions, Role
from engine.data.tables.questions import unsettled
from engine.data.tables.roles import Casting
from engine.data.tables.source import TableFile
from engine.data.time_order import in_time_order
from engine.messages import InputError, Message, Progress, no_progress
from engine.shapes import Task

PREVIEW_ROWS = 100
PREVIEW_CELLS = 40_000
BARS = 12
DRAWN_ROWS = 100_000


@dataclass(frozen=True)
class Distribution:
    counts: tuple[int, ...]
    """A histogram from the least value to the greatest, or the most frequent categories."""
    labels: tuple[str, ...]
    """The least and the greatest value, or each bar's category."""


@dataclass(frozen=True)
class ColumnDescription:
    name: str
    type: ColumnType
    role: Role
    reason: Message | None
    """Why the role was suggested."""
    missing: int
    missing_share: float
    missing_code: float | None
    categories: int
    distribution: Distribution
    notes: tuple[Message, ...]


@dataclass(frozen=True)
class TableDescription:
    read: ReadOptions
    """How the file was read, whether chosen or detected."""
    sheets: tuple[str, ...]
    rows: int
    columns: tuple[ColumnDescription, ...]
    preview: tuple[tuple[str, ...], ...]
    preview_lines: tuple[int, ...]
    targets: tuple[str, ...]
    task: Task | None
    """What the task is if left on Auto."""
    notes: tuple[Message, ...]
    cautions: tuple[Caution, ...]
    ordered_by: str | None
    """The column of times that the rows follow, which an automatic split goes by."""
    problem: Message | None
    """Why training is impossible with these roles, if it is."""


def describe_table(
    source: TableFile, progress: Progress = no_progress, task: Task | None = None
) -> TableDescription:
    """The file is read again only if it, or `source.read`, has changed since the last reading."""
    found = source.interpret(progress)
    table, columns, problem = found.table, [], None
    for index, (name, column) in enumerate(found.columns.items()):
        progress(0.8 + 0.2 * index / len(found.columns), Message("Looking at {name}", name=name))
        columns.append(_describe(column, found.castings[name]))
    try:
        found.check()
    except InputError as error:
        problem = error.message
    shown = min(len(table), PREVIEW_ROWS, PREVIEW_CELLS // len(columns) + 1)
    orders = {column.habits.dates for column in found.columns.values()} - {None, "clock"}
    dates = orders.pop() if len(orders) == 1 else table.found.dates
    cautions = ranked([*found.cautions(task), *unsettled(found.guesses(), task is not None)])
    return TableDescription(
        read=table.found.changed(decimal=table.found.decimal or "point", dates=dates),
        sheets=table.sheets,
        rows=len(table),
        columns=tuple(columns),
        preview=tuple(table.row(index) for index in range(shown)),
        preview_lines=tuple(table.lines[:shown].tolist()),
        targets=tuple(column.name for column in found.having("target")),
        task=found.task,
        notes=(*(caution.message for caution in cautions), *found.remarks()),
        cautions=tuple(cautions),
        ordered_by=order.name if (order := in_time_order(found.times)) else None,
        problem=problem,
    )


def _describe(column: Column, casting: Casting) -> ColumnDescription:
    missing = int(column.missing.sum())
    return ColumnDescription(
        name=column.name,
        type=column.type,
        role=casting.role,
        reason=casting.reason,
        missing=missing,
        missing_share=missing / len(column.values),
        missing_code=column.missing_code,
        categories=len(column.levels),
        distribution=_distribution(column),
        notes=(*(caution.message for caution in column.cautions), *column.notes),
    )


def _distribution(column: Column) -> Distribution:
    missing = column.missing
    present = column.values[~missing] if missing.any() else column.values
    if not len(present):
        return Distribution((), ())
    if not column.is_numeric:
        counts = np.bincount(present)
        top = np.argsort(-counts, kind="stable")[:BARS]
        return Distribution(tuple(counts[top].tolist()), tuple(column.levels[i] for i in top))
    low, high = present.min(), present.max()
    sample = present[:: len(present) // DRAWN_ROWS + 1]
    bars = ((sample - low) / ((high - low) or 1) * BARS).astype(int).clip(max=BARS - 1)
    ends = (date_text(end) if column.type == "date" else f"{end:.6g}" for end in (low, high))
    return Distribution(tuple(np.bincount(bars, minlength=BARS).tolist()), tuple(ends))
