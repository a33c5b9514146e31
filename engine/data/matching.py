"""Finding a trained model's columns in a table that it has not seen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from engine.data.table_inputs import CategoryInput, ColumnInput
from engine.data.tables.cells import Table
from engine.data.tables.columns import Column, read_column
from engine.data.tables.frame import Frame
from engine.data.tables.options import ColumnChoice
from engine.data.tables.spelling import matches
from engine.messages import InputError, Message, Progress


def find_columns(table: Table, wanted: Sequence[str]) -> list[str]:
    """Return the table's name for each wanted column."""
    names = list(table.columns)
    places = matches(wanted, names)
    if absent := [name for name, place in zip(wanted, places, strict=True) if place < 0]:
        raise InputError(
            "The model needs columns that are missing from {file}: {absent}. It has: {names}.",
            file=table.name,
            absent=", ".join(absent[:20]),
            names=", ".join(names[:20]) + (", …" if len(names) > 20 else ""),
        )
    return [names[place] for place in places]


def named_by_position(table: Table, layouts: Sequence[Sequence[str]]) -> Table:
    """Name the columns of a table with no header after the first layout that has as many."""
    for names in layouts:
        if len(names) == len(table.columns):
            return replace(
                table, columns=dict(zip(names, table.columns.values(), strict=True)), typed={}
            )
    raise InputError(
        "{file} has no header and {count} columns, so the model's {wanted} cannot be found in "
        "it. Add a header that names them.",
        file=table.name,
        count=len(table.columns),
        wanted=len(layouts[-1]),
    )


def match_columns(
    table: Table, recipes: Sequence[ColumnInput], progress: Progress
) -> tuple[Frame, list[Message]]:
    """Read each column as it was read for training, and say what is new in it."""
    columns: list[Column] = []
    notes: list[Message] = []
    for recipe, name in zip(recipes, find_columns(table, [r.name for r in recipes]), strict=True):
        share = 0.6 + 0.2 * len(columns) / len(recipes)
        tick = partial(progress, share, Message("Looking at {name}", name=name))
        if isinstance(recipe, CategoryInput):
            column = read_column(table, name, ColumnChoice(type="category", exact=True), tick=tick)
            notes += _unseen(recipe, column)
        else:
            code = "none" if recipe.missing_code is None else recipe.missing_code
            choice = ColumnChoice.checked(type=recipe.type, missing_code=code)
            column = read_column(table, name, choice, recipe.habits, tick)
            missing = int(column.missing.sum())
            if column.unreadable and missing == len(table):
                raise InputError(
                    "The model needs numbers or dates in {name}, as it had in training, but no "
                    "cell there can be read as one. {detail}",
                    name=name,
                    detail=column.notes[0],
                )
            notes += column.notes
            if missing:
                message = Message("{name}: missing values filled with the usual one: {count:,}.")
                notes.append(message.with_values(name=name, count=missing))
        columns.append(column)
    return Frame(tuple(columns)), notes


def _unseen(recipe: CategoryInput, column: Column) -> list[Message]:
    codes = column.values[recipe.rows_of(column) == len(recipe.levels)]
    if not len(codes):
        return []
    texts = [(*column.levels, "")[code] for code in np.unique(codes)[:5]]
    message = Message(
        "{name}: rows with a category that was unseen or rare in training: {count:,} "
        "(such as {examples}).",
        name=column.name,
        count=len(codes),
        examples=", ".join(f"'{text}'" for text in texts),
    )
    return [message]
