"""The rows that someone wants predictions for."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.data.array_inputs import ArrayInputs
from engine.data.arrays import ArrayFile, joined
from engine.data.cautions import Caution
from engine.data.encoder import Encoder
from engine.data.idx import IdxFiles, read_idx
from engine.data.images import ImageFolder, is_picture, read_pictures
from engine.data.in_memory import TableInMemory
from engine.data.matching import Report, match_columns, named_by_position
from engine.data.source import FileSource, Source
from engine.data.sources import find_source
from engine.data.table_inputs import CategoryInput, NumberInput, TableInputs
from engine.data.tables.cells import Cells, Expected, Table
from engine.data.tables.formats import table_of
from engine.data.tables.options import ReadOptions
from engine.data.tables.questions import answers_to, folded_cautions, folded_notes
from engine.data.tables.reader import read_table
from engine.data.tables.source import TableFile
from engine.data.tables.spelling import folded, matches
from engine.data.tables.text import is_unicode
from engine.messages import InputError, Message, Progress, no_progress
from engine.shapes import size
from engine.storage import read_arrays


@dataclass(frozen=True)
class NewRows:
    inputs: Any
    """What the encoder takes."""
    passed: Mapping[str, Cells] = field(default_factory=dict)
    """The columns to write beside the predictions."""
    report: Report = field(default_factory=Report)
    path: Path | None = None
    read: ReadOptions | None = None
    """How the rows were written, if they came as a table."""
    table: Table | None = None


class Contradiction(InputError):
    """The rows are so unlike the training data that their predictions would be wrong."""

    def __init__(self, found: list[Caution]) -> None:
        self.reason = found[0].message
        self.answers = answers_to(found[0])
        """Other ways to read the file, one of which may be right."""
        if others := [name for caution in found[1:] for name in caution.columns]:
            message = Message("{reason} Look at {names} too.", names=", ".join(others[:8]))
            self.reason = message.with_values(reason=found[0].message)
        super().__init__(
            "{reason} To predict all the same, add --anyway, or anyway=True in Python.",
            reason=self.reason,
        )


def read_new_rows(
    rows: Any, encoder: Encoder, progress: Progress = no_progress, anyway: bool = False
) -> NewRows:
    """Take a path, a set's name, a source, a DataFrame or an array.

    Rows that contradict the training data are refused, or with `anyway` only cautioned against.
    """
    if isinstance(rows, NewRows):
        return rows
    new = _read(rows, encoder, progress)
    report = new.report
    if report.contradictions and not anyway:
        raise Contradiction(report.contradictions)
    cautions = folded_cautions([*report.contradictions, *report.cautions])
    return replace(new, report=replace(report, notes=folded_notes(report.notes), cautions=cautions))


def _read(rows: Any, encoder: Encoder, progress: Progress) -> NewRows:
    if isinstance(rows, str | os.PathLike):
        rows = find_source(rows if isinstance(rows, str) else Path(rows))
    if isinstance(rows, FileSource):
        return replace(_read_file(rows, encoder, progress), path=Path(rows.path))
    if isinstance(rows, TableInMemory):
        table, y = rows.table(progress), rows.rows.y
        if y is not None and y.ndim == 1:  # its labels stand in the table as numbers
            table = replace(
                table, columns=table.columns | {[*table.columns][-1]: Cells.of(y)}, typed={}
            )
        return _from_table(table, encoder, progress)
    if isinstance(rows, Source):
        rows = rows.load(progress).x
    if isinstance(rows, Mapping):
        raise InputError("Give the rows as a path, a pandas.DataFrame or an array, not as a dict.")
    if hasattr(rows, "columns") and encoder.inputs.columns:
        return _from_table(table_of(rows), encoder, progress)
    if isinstance(encoder.inputs, ArrayInputs):
        return NewRows(rows)
    import pandas as pd

    array = np.atleast_2d(rows if isinstance(rows, np.ndarray) else np.array(rows, object))
    if array.ndim > 2:
        raise InputError("This model reads a table, so it needs rows × columns.")
    return _from_table(table_of(pd.DataFrame(array).infer_objects()), encoder, progress)


def _read_file(source: FileSource, encoder: Encoder, progress: Progress) -> NewRows:
    path, inputs = Path(source.path), encoder.inputs
    if isinstance(source, ImageFolder) or is_picture(path):
        pictures = read_pictures(path, inputs, progress)
        names = Cells.of(np.array([file.as_posix() for file in pictures.files], object))
        return NewRows(pictures.values, {"file": names}, Report(cautions=pictures.cautions))
    if isinstance(source, TableFile):
        table = read_table(path, source.read, progress, _expected(inputs))
        return _from_table(table, encoder, progress)
    if isinstance(source, ArrayFile):
        x = joined(read_arrays(path), "x", path)[0]
    elif isinstance(source, IdxFiles) and path.is_file():
        x = read_idx(path, progress)
    else:
        x = source.load(progress).x
    return replace(_read(x, encoder, progress), passed={}, read=None, table=None)


def _expected(inputs: ArrayInputs | TableInputs) -> Expected:
    names = frozenset(map(folded, inputs.columns))
    if isinstance(inputs, ArrayInputs):
        return Expected(names)
    categories = [recipe for recipe in inputs.recipes if isinstance(recipe, CategoryInput)]
    levels = [level for recipe in categories for level in recipe.levels if level]
    legacy = inputs.read.encoding
    if not legacy or is_unicode(legacy):  # then its letters show which one would suit
        letters = "".join([*inputs.columns, *levels])
        is_western = letters.encode("cp1252", "replace").decode("cp1252") == letters
        legacy = "cp1252" if is_western and not letters.isascii() else None
    return Expected(names, frozenset(map(folded, levels)) - names, inputs.read, legacy)


def _left_out(notes: Iterable[Message]) -> list[Caution]:
    return [Caution("left-out", (), note) for note in notes]


def _from_table(table: Table, encoder: Encoder, progress: Progress) -> NewRows:
    inputs, targets = encoder.inputs, encoder.targets.names
    names = inputs.columns or tuple(f"column_{n + 1}" for n in range(size(inputs.encoded_shape)))
    positions = inputs.positions if isinstance(inputs, TableInputs) else (*names, *targets)
    # Names that we made up cannot be expected in anyone's header.
    made_up = isinstance(inputs, ArrayInputs) and names[0] == "column_1"
    unmatched = (
        made_up and len(names) == len(table.columns) and max(matches(names, table.columns)) < 0
    )
    is_named = table.found.header and min(matches(names, table.columns)) >= 0
    if not (inputs.columns or is_named or len(names) == len(table.columns)):
        raise InputError(
            "The model takes {wanted:,} values in order, and {file} has {count:,} columns. It does "
            "not know their names, so give it only those.",
            wanted=len(names),
            file=table.name,
            count=len(table.columns),
        )
    is_file, given = table.found.skip_lines is not None, table.columns
    if unmatched or (not table.found.header and (positions or not is_file)):
        without_targets = [name for name in positions if name not in targets]
        table = named_by_position(table, [positions, without_targets, names])
    is_table = isinstance(inputs, TableInputs)
    numbers = [NumberInput(type="number", name=name, fill=0) for name in names if not is_table]
    frame, report = match_columns(
        table, inputs.recipes if isinstance(inputs, TableInputs) else numbers, progress
    )
    report.notes[:0] = table.notes
    report.cautions[:0] = [*table.cautions, *_left_out(table.left_out)]
    if is_table:
        return NewRows(frame, table.columns, report, read=table.found, table=table)
    for column in frame.columns:
        if column.missing.any():
            raise InputError(
                "{name} has no number at line {line}, and this model cannot do without it.",
                name=column.name,
                line=table.lines[column.missing.argmax()],
            )
    x = np.stack([column.values for column in frame.columns], axis=1)
    return NewRows(
        x,
        given if unmatched and table.found.header else table.columns,
        report,
        read=table.found,
        table=table,
    )
