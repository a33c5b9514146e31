"""Predictions as CSV: the input's columns, then the prediction, then each class's probability."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from engine.data.cautions import Caution
from engine.data.new_rows import NewRows, read_new_rows
from engine.data.source import FileSource
from engine.data.tables.cells import Cells
from engine.data.tables.numbers import is_number
from engine.data.tables.options import ReadOptions
from engine.evaluation.assessment import Assessment, assess_table
from engine.evaluation.explanation import reason_columns
from engine.messages import InputError, Message, Progress, no_progress
from engine.model import Answers, Model
from engine.shapes import Array
from engine.storage import atomic_write

BLOCK_CELLS = 50_000
_FORMULA = re.compile(r"(?!-[\d.]+\Z)\s*[=+\-@＝＋－＠].", re.S)


@dataclass(frozen=True)
class Written:
    rows: int
    notes: list[Message]
    cautions: list[Caution]
    """Such as unseen categories, cells that could not be read, and rows that were not data."""
    assessment: Assessment | None = None
    """The scores, if the rows have the target."""


@dataclass(frozen=True)
class _Style:
    separator: str = ","
    decimal: str = "."
    start: bytes = b""

    @classmethod
    def like(cls, read: ReadOptions) -> _Style:
        """Excel splits at semicolons where commas are decimal, and takes UTF-8 only with a mark."""
        commas = read.decimal == "comma"
        return cls(
            ";" if commas or read.separator == "semicolon" else ",",
            "," if commas else ".",
            b"" if read.encoding == "utf-8" else codecs.BOM_UTF8,
        )


def write_predictions(
    model: Model,
    rows: Any,
    out: Path | BinaryIO,
    protected: Iterable[Path] = (),
    progress: Progress = no_progress,
    like_input: bool = False,
    anyway: bool = False,
    interval: float | None = None,
    reasons: int = 0,
    **mode: Any,
) -> Written:
    """Write one line for each row, in order. `rows` and `mode` are as for `Model.answers`.

    The rows' own file, the training data and the `protected` files are never overwritten.
    `like_input` writes CSV that opens in the spreadsheet that the rows came from.
    `interval` adds the ends of prediction intervals that hold that share of true values.
    `reasons` adds that many columns, which name each row's largest contributions.
    """
    new = read_new_rows(rows, model.members[0].encoder, progress, anyway)
    if isinstance(out, Path):
        trained_on = model.project.data.source
        own = [Path(trained_on.path)] if isinstance(trained_on, FileSource) else []
        _refuse_to_overwrite(out, [*protected, *own, *([new.path] if new.path else [])])
    answers = model.answers(new, progress=progress, anyway=anyway, **mode)
    added, columns, notes = _predicted_columns(model, answers), {}, list(new.report.notes)
    if interval is not None:
        added |= _bound_columns(model, answers, interval)
    if reasons and (mode.get("dropout") or mode.get("batch_statistics")):
        raise InputError("Reasons explain the model as it is, without the teaching switches.")
    if reasons:
        added |= reason_columns(model, new.inputs, reasons, progress)
    if new.report.doubts:
        added["caution"] = _doubts(new.report.doubts)
    for given, cells in new.passed.items():
        name = given
        while name in added or (name != given and name in new.passed):
            name = f"input_{name}"
        if name != given:
            notes.append(Message("{given} is written as {name}.", given=given, name=name))
        columns[name] = Cells(*cells.coded())  # so that a typed 7 is not written 7.0
    style = _Style.like(new.read) if like_input and new.read else _Style()
    blocks = _csv_blocks(columns | added, len(answers.predictions), style, progress)
    if isinstance(out, Path):
        with atomic_write(out) as file:
            file.writelines(blocks)
    else:
        out.writelines(blocks)
    assessment = _assessed(model, new, answers)
    return Written(len(answers.predictions), notes, new.report.cautions, assessment)


def _refuse_to_overwrite(out: Path, sources: list[Path]) -> None:
    if out.suffix.lower() in (
        ".npz",
        ".json",
        ".xlsx",
        ".xls",
        ".gz",
        ".zip",
        ".parquet",
        ".arff",
        ".jsonl",
    ):
        raise InputError(
            "Predictions are written as CSV. Give {file} the ending .csv.", file=out.name
        )
    if out.exists() and any(source.exists() and out.samefile(source) for source in sources):
        raise InputError(
            "{file} is the data or the model, and would be lost. Choose another name.",
            file=out.name,
        )


def _predicted_columns(model: Model, answers: Answers) -> dict[str, Cells]:
    targets, predictions = model.members[0].encoder.targets, answers.predictions
    if answers.probabilities is not None:
        probabilities = zip(targets.labels, answers.probabilities.T, strict=True)
        return {
            "prediction": Cells.of(predictions),
            **{f"probability_{label}": Cells(column) for label, column in probabilities},
        }
    if predictions.ndim == 1:
        return {"prediction": Cells(predictions)}
    return {f"prediction_{n}": Cells(c) for n, c in zip(targets.names, predictions.T, strict=True)}


def _bound_columns(model: Model, answers: Answers, level: float) -> dict[str, Cells]:
    names = model.members[0].encoder.targets.names
    lower, upper = (
        ends.reshape(-1, len(names)).T for ends in model.bounds(answers.predictions, level)
    )
    columns: dict[str, Cells] = {}
    for name, low, high in zip(names, lower, upper, strict=True):
        ending = f"_{name}" if len(names) > 1 else ""
        columns |= {f"lower{ending}": Cells(low), f"upper{ending}": Cells(high)}
    return columns


def _assessed(model: Model, new: NewRows, answers: Answers) -> Assessment | None:
    outputs = answers.predictions if answers.probabilities is None else answers.probabilities
    try:
        return assess_table(model, new, outputs)
    except InputError:  # the target is absent, or its column is there to be filled in
        return None


def _doubts(doubts: list[tuple[Message, Array]]) -> Cells:
    """Say in each row what makes its prediction doubtful."""
    reasons = np.full(len(doubts[0][1]), "", object)
    for message, rows in doubts:
        reasons[rows] += f"{message}; "
    cells = Cells.of(reasons)
    return Cells(cells.values, [text.removesuffix("; ") for text in cells.texts or ()])


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    risky = _FORMULA.match(cell) and not is_number(cell.strip())
    return f"'{cell}" if risky else cell


def _csv_blocks(
    columns: dict[str, Cells], rows: int, style: _Style, progress: Progress
) -> Iterator[bytes]:
    def encoded(lines: Iterable[Iterable[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=style.separator, lineterminator="\n").writerows(lines)
        return text.getvalue().encode()

    def cells_of(cells: Cells, texts: Array, part: slice) -> Any:
        values = cells.values[part]
        if cells.texts is not None:
            return texts[values].tolist()
        numbers = values.astype(str)
        if style.decimal != ".":
            numbers = np.strings.replace(numbers, ".", style.decimal)
        return np.where(np.isnan(values), "", numbers).tolist()

    yield style.start + encoded([map(as_text, columns)])
    spelled = [(c, np.array([*map(as_text, c.texts or ()), ""], object)) for c in columns.values()]
    block = BLOCK_CELLS // len(columns) + 1
    for start in range(0, rows, block):
        progress(0.85 + 0.15 * start / rows, Message("Writing predictions"))
        part = slice(start, start + block)
        yield encoded(zip(*(cells_of(cells, texts, part) for cells, texts in spelled), strict=True))
