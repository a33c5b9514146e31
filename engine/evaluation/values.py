"""Rows in the user's own columns and units: showing their values, and changing one."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.data.background import typical_row
from engine.data.matching import match_columns
from engine.data.table_inputs import CategoryInput, ColumnInput, NumberInput, TableInputs
from engine.data.tables.cells import Cells, Table
from engine.data.tables.columns import Column
from engine.data.tables.dates import date_text
from engine.data.tables.frame import Frame
from engine.data.tables.units import is_money
from engine.messages import InputError, Message, no_progress
from engine.model import Model
from engine.shapes import Array, is_image

RARE = "…"
"""Stands for any category that was too rare in training to be told apart."""
FULLEST = -1
"""Of folds in time, the last has been trained on the most rows. Other folds are all alike."""


def reads_pictures(model: Model) -> bool:
    return is_image(model.encoders[0].inputs.encoded_shape)


def recipes_of(model: Model) -> tuple[ColumnInput, ...]:
    """Describe each column that the model reads. Pictures have none."""
    inputs = model.encoders[FULLEST].inputs
    if isinstance(inputs, TableInputs):
        return inputs.recipes
    count = 0 if reads_pictures(model) else inputs.shape[0]
    names = inputs.columns or [f"column_{n + 1}" for n in range(count)]
    return tuple(NumberInput(type="number", name=name, fill=0) for name in names)


def columns_of(model: Model, rows: Any) -> tuple[Column, ...]:
    """`rows` is what an encoder takes, here and throughout this package."""
    recipes = recipes_of(model)
    if isinstance(rows, Frame):
        return tuple(replace(c, name=r.name) for r, c in zip(recipes, rows.columns, strict=True))
    return tuple(
        Column(r.name, "number", rows[:, at].astype(float)) for at, r in enumerate(recipes)
    )


def with_column(rows: Any, index: int, column: Column) -> Any:
    if isinstance(rows, Frame):
        return Frame((*rows.columns[:index], column, *rows.columns[index + 1 :]))
    changed = rows.astype(float)
    changed[:, index] = column.values
    return changed


def background_of(model: Model) -> Any:
    """Return the rows that stand for "an average row": see data/background.py."""
    encoder = model.encoders[FULLEST]
    inputs, values = encoder.inputs, encoder.background
    values = typical_row(inputs, encoder.input_scaling) if values is None else values
    if not isinstance(inputs, TableInputs):
        return values
    return Frame(tuple(map(_column, inputs.recipes, values.T, strict=True)))


def _column(recipe: ColumnInput, values: Array) -> Column:
    if isinstance(recipe, NumberInput):
        return Column(recipe.name, recipe.type, values, habits=recipe.habits)
    used, codes = np.unique(values.astype(int), return_inverse=True)
    levels = tuple((*recipe.levels, RARE)[place] for place in used.tolist())
    is_missing = np.array([not level for level in levels])[codes]
    return Column(recipe.name, "category", np.where(is_missing, -1, codes), levels)


def with_typed(model: Model, row: Any, index: int, text: str) -> tuple[Any, list[Message]]:
    """Return one row with a value read as a file's cell would be, and the doubts about it."""
    recipe, text = recipes_of(model)[index], text.strip()
    cells = Cells(np.array([0 if text else -1]), [text] if text else [])
    table = Table("", {recipe.name: cells}, np.ones(1, int))
    frame, report = match_columns(table, [recipe], no_progress)
    (column,) = frame.columns
    if len(column.unreadable) or (column.missing[0] and not isinstance(row, Frame)):
        raise InputError("'{text}' is no value of {name}.", text=text, name=recipe.name)
    doubts = [message for message, _ in report.doubts]
    doubts = doubts or [caution.message for caution in report.contradictions]
    known = recipe.range if isinstance(recipe, NumberInput) else None
    if not doubts and known and (column.values[0] < known.low or column.values[0] > known.high):
        doubts = [Message("{name} is beyond any in training", name=recipe.name)]
    return with_column(row, index, column), doubts


def choices_of(recipe: ColumnInput) -> tuple[str, ...]:
    return recipe.levels if isinstance(recipe, CategoryInput) else ()


def value_text(column: Column, value: float) -> str:
    """Spell one of a column's values so that it can be typed in again. A missing one is empty."""
    if not column.is_numeric:
        return column.levels[int(value)] if value >= 0 else ""
    if np.isnan(value):
        return ""
    if column.type == "date":
        return date_text(value)
    unit = column.habits.unit or ""
    value = 100 * value if unit == "%" else value
    text = f"{value:z.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:z.6g}"
    text = text.replace(".", ",") if column.habits.decimal == "comma" else text
    if len(unit) == 1 and is_money(unit):
        return unit + text
    return f"{text}{unit}" if unit in ("", "%") else f"{text} {unit}"
