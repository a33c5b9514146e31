"""The rows that someone wants predictions for."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.data.array_inputs import ArrayInputs
from engine.data.arrays import ArrayFile, joined
from engine.data.encoder import Encoder
from engine.data.idx import IdxFiles, read_idx
from engine.data.images import SUFFIXES, ImageFolder, image_files, read_images
from engine.data.matching import match_columns, named_by_position
from engine.data.source import FileSource, Source
from engine.data.sources import find_source
from engine.data.table_inputs import NumberInput, TableInputs
from engine.data.tables.cells import Cells, Table
from engine.data.tables.options import ReadOptions
from engine.data.tables.reader import read_table
from engine.data.tables.source import TableFile
from engine.data.tables.spelling import matches, tidy
from engine.messages import InputError, Message, Progress, no_progress
from engine.shapes import is_image, size
from engine.storage import read_arrays


@dataclass(frozen=True)
class NewRows:
    inputs: Any
    """What the encoder takes."""
    passed: Mapping[str, Cells] = field(default_factory=dict)
    """The columns to write beside the predictions."""
    notes: list[Message] = field(default_factory=list)
    path: Path | None = None
    read: ReadOptions | None = None
    """How the rows were written, if they came as a table."""


def read_new_rows(rows: Any, encoder: Encoder, progress: Progress = no_progress) -> NewRows:
    """Take a path, a set's name, a source, a DataFrame or an array."""
    if isinstance(rows, NewRows):
        return rows
    if isinstance(rows, str | os.PathLike):
        rows = find_source(rows if isinstance(rows, str) else Path(rows))
    if isinstance(rows, FileSource):
        return replace(_read_file(rows, encoder, progress), path=Path(rows.path))
    if isinstance(rows, Source):
        rows = rows.load(progress).x
    if isinstance(rows, Mapping):
        raise InputError("Give the rows as a path, a pandas.DataFrame or an array, not as a dict.")
    if hasattr(rows, "columns") and encoder.inputs.columns:
        return _from_table(_table_of(rows), encoder, progress)
    if isinstance(encoder.inputs, ArrayInputs):
        return NewRows(rows)
    import pandas as pd

    array = np.atleast_2d(rows if isinstance(rows, np.ndarray) else np.array(rows, object))
    if array.ndim > 2:
        raise InputError("This model reads a table, so it needs rows × columns.")
    return _from_table(_table_of(pd.DataFrame(array).infer_objects()), encoder, progress)


def _read_file(source: FileSource, encoder: Encoder, progress: Progress) -> NewRows:
    path, inputs = Path(source.path), encoder.inputs
    if isinstance(source, ImageFolder) or path.suffix.lower() in SUFFIXES:
        shape = inputs.encoded_shape
        if not is_image(shape) or shape[0] not in (1, 3):
            raise InputError("This model was not trained on pictures.")
        folder, files = (
            (path, image_files(path)) if path.is_dir() else (path.parent, [Path(path.name)])
        )
        x, read, notes = read_images(folder, files, shape, progress)
        return NewRows(x, {"file": Cells.of(np.array([f.as_posix() for f in read], object))}, notes)
    if isinstance(source, TableFile):
        numbered = isinstance(inputs, TableInputs) and inputs.positions
        expected = () if numbered else inputs.columns
        table = read_table(path, source.read, progress, verbatim=True, expected=expected)
        return _from_table(table, encoder, progress)
    if isinstance(source, ArrayFile):
        x = joined(read_arrays(path), "x", path)[0]
    elif isinstance(source, IdxFiles) and path.is_file():
        x = read_idx(path, progress)
    else:
        x = source.load(progress).x
    return NewRows(read_new_rows(x, encoder, progress).inputs)


def _table_of(frame: Any) -> Table:
    """Take a DataFrame. Columns that are only numbered count as having no header."""
    header = list(frame.columns) != list(range(frame.shape[1]))
    columns = {}
    for name, series in frame.items():
        if (name := tidy(str(name))) in columns:
            raise InputError("There are two columns called '{name}'. Rename one.", name=name)
        is_plain = isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf"
        columns[name] = Cells.of(series.to_numpy(None if is_plain else object))
    lines = np.arange(1, len(frame) + 1)
    return Table("the table", columns, lines, found=ReadOptions(header=header))


def _from_table(table: Table, encoder: Encoder, progress: Progress) -> NewRows:
    inputs, targets = encoder.inputs, encoder.targets.names
    names = inputs.columns or tuple(f"column_{n + 1}" for n in range(size(inputs.encoded_shape)))
    positions = inputs.positions if isinstance(inputs, TableInputs) else (*names, *targets)
    # Names that we made up cannot be expected in anyone's header.
    made_up = isinstance(inputs, ArrayInputs) and names[0] == "column_1"
    unmatched = (
        made_up and len(names) == len(table.columns) and max(matches(names, table.columns)) < 0
    )
    is_file = table.found.skip_lines is not None
    if unmatched or (not table.found.header and (positions or not is_file)):
        without_targets = [name for name in positions if name not in targets]
        table = named_by_position(table, [positions, without_targets, names])
    if isinstance(inputs, TableInputs):
        frame, notes = match_columns(table, inputs.recipes, progress)
        return NewRows(frame, table.columns, [*table.notes, *notes], read=table.found)
    recipes = [NumberInput(type="number", name=name, fill=0) for name in names]
    frame, _ = match_columns(table, recipes, progress)
    for column in frame.columns:
        if column.missing.any():
            raise InputError(
                "{name} has no number at line {line}, and this model cannot do without it.",
                name=column.name,
                line=table.lines[column.missing.argmax()],
            )
    x = np.stack([column.values for column in frame.columns], axis=1)
    notes = [note for column in frame.columns for note in column.notes]
    return NewRows(x, table.columns, [*table.notes, *notes], read=table.found)
