"""Telling a file's format, and reading those whose libraries give typed columns."""

import io
import json
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from engine.data.cautions import Caution
from engine.data.tables.cells import Cells, Expected, Table
from engine.data.tables.options import ColumnChoice, ReadOptions
from engine.data.tables.questions import Answer, guessed
from engine.data.tables.separators import MAX_COLUMNS
from engine.data.tables.spelling import tidy
from engine.data.tables.text import (
    LEGACY,
    Text,
    damaged,
    find_encoding,
    is_plain_file,
    is_unicode,
    read_bytes,
    unzipped,
)
from engine.data.tables.workbook import BYTES_A_CELL, Sheet, read_sheet
from engine.memory import require_memory
from engine.messages import InputError, Message, Progress, how_to_install

TABLE_FILES = (
    "*.csv *.tsv *.tab *.txt *.data *.xlsx *.xls *.ods *.arff *.jsonl *.ndjson *.parquet *.zip *.gz"
)
"""What tables are usually called. It is the content that decides how one is read."""
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ARFF = re.compile(r"(%[^\n]*\n|\s)*@relation\s", re.I)
_ARFF_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\w*)(.*)""")
_ASIDE = re.compile(r"\s*(#|//|```|$)")
_JSON_LINES = re.compile(r'(\s*(#|//|```).*\n)*\s*\{ *".*\} *(\n\s*[{#/`]|\s*\Z)')
_OTHER_TEXT = {
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\['),
    "HTML": re.compile(r"\s*<(!doctype html|html|table)\b", re.I),
    "XML": re.compile(r"\s*<\?xml"),
    # Not if every pair could be a time, as in "7 10:30".
    "libsvm": re.compile(
        r"(?=(?s:.*?)\s\d+:(?!\d\d(\s|\Z)))"
        r"(#.*\n)*[-+\d.,]+( qid:\d+)?([ \t]+\d+:[-+\d.e]+)+ *(#.*)?$",
        re.M,
    ),
}
_OTHER_BYTES = {
    "Feather": (b"ARROW1", b"FEA1"),
    "HDF5": (b"\x89HDF",),
    "SQLite": (b"SQLite format",),
    "Python pickle": (b"\x80\x02", b"\x80\x03", b"\x80\x04\x95", b"\x80\x05\x95"),
    "NumPy .npy": (b"\x93NUMPY",),
    "MATLAB": (b"MATLAB 5", b"MATLAB 7"),
    "R": (b"RDX2\n", b"RDX3\n", b"X\n\0\0"),
    "SPSS": (b"$FL2", b"$FL3"),
    "Stata": (b"<stata_dta>", b"r\x02\x01", b"s\x02\x01"),
    "SAS": (bytes(12) + b"\xc2\xea", b"HEADER RECORD*"),
    "PDF": (b"%PDF",),
    "7z, RAR, xz, bzip2 or zstd": (b"7z\xbc", b"Rar!", b"\xfd7zXZ", b"BZh9", b"(\xb5/\xfd"),
}


def open_table(
    path: Path, options: ReadOptions, expected: Expected, progress: Progress
) -> Text | Sheet | Table:
    name, content = path.name, read_bytes(path, progress)
    if content.startswith(_ZIP):
        inner, content = unzipped(name, content)
        name = name if inner == name else str(PurePosixPath(name, inner))
    if content.startswith((_ZIP, _OLD_WORKBOOK)):
        return read_sheet(name, content, options.sheet, expected.read.sheet, progress)
    if content.startswith(b"PAR1"):
        return _parquet(name, content)
    for kind, starts in _OTHER_BYTES.items():
        if content.startswith(starts):
            raise _unsupported(name, kind)
    if content[257:263] in (b"ustar\0", b"ustar "):
        raise _unsupported(name, "tar")
    legacy = (expected.legacy,) if expected.legacy else LEGACY
    encoding = options.encoding or find_encoding(content, legacy)
    if not encoding or (
        not options.encoding and encoding != "utf-16" and content[:1000].count(0) > 4
    ):
        raise InputError(
            "{file} is not text or a workbook, or its encoding cannot be told. Choose the "
            "encoding, or save the table as UTF-8 CSV or xlsx.",
            file=name,
        )
    return Text.of(name, content, encoding, path if is_plain_file(path, content) else None)


def typed_text(text: Text, options: ReadOptions) -> Table | None:
    """Read ARFF or JSON lines, and refuse what would be cut up at its commas as if it were CSV."""
    if options.separator:
        return None
    with text.open() as file:
        start = file.read(2**16) + file.readline() + file.readline(10)
    # One object alone may as well be a whole table of columns.
    is_lines = _JSON_LINES.match(start) and (
        "\n" in start.strip() or not text.name.endswith(".json")
    )
    if is_lines or _ARFF.match(start):
        table = _json_lines(text) if is_lines else _arff(text)
        return replace(table, found=table.found.changed(encoding=text.encoding))
    for kind, pattern in _OTHER_TEXT.items():
        if pattern.match(start):
            raise _unsupported(text.name, kind)
    return None


def encoding_doubt(table: Table) -> list[Caution]:
    """Legacy encodings look alike, so a person has to say whether the letters are right."""
    encoding = table.found.encoding
    if not encoding or table.asked.encoding or is_unicode(encoding):
        return []
    samples = {
        name: next((t for t in (name, *(cells.texts or ())) if not t.isascii()), "")
        for name, cells in table.columns.items()
    }
    if not (sample := next(filter(None, samples.values()), "")):
        return []
    stored = sample.encode(encoding)
    readings = {e: stored.decode(e, "replace") for e in (encoding, *LEGACY, "cp1250", "cp1251")}
    message = Message(
        "The text is not Unicode. It was read as {encoding}, which gives '{text}'. Choose the "
        "encoding if that is garbled.",
        encoding=encoding,
        text=sample[:40],
    )
    answers: dict[str, Answer] = {}
    for other, text in readings.items():
        if "\ufffd" not in text:
            label = Message("{text} ({encoding})", text=text[:16], encoding=other)
            answers.setdefault(text, Answer(label, "encoding", other))
    return [guessed([name for name in samples if samples[name]], message, *answers.values())]


def _unsupported(name: str, kind: str) -> InputError:
    return InputError(
        "{file} holds {kind}, a format that cannot be read. Save the table as CSV, xlsx, Parquet "
        "or JSON lines.",
        file=name,
        kind=kind,
    )


def table_of(frame: Any, name: str = "the table") -> Table:
    """Take a DataFrame. Columns that are only numbered count as having no header."""
    frame = frame.to_pandas() if hasattr(frame, "to_pandas") else frame
    header = list(frame.columns) != list(range(frame.shape[1]))
    columns, declared = {}, {}
    for given, series in frame.items():
        if (column := tidy(str(given))) in columns:
            raise InputError("There are two columns called '{name}'. Rename one.", name=column)
        columns[column] = Cells.of(series)
        if series.dtype == "category":
            declared[column] = ColumnChoice(type="category", exact=True)
    lines = np.arange(1, len(frame) + 1)
    return Table(name, columns, lines, found=ReadOptions(header=header), declared=declared)


def require_room(name: str, rows: int, columns: int) -> None:
    if not rows or not columns:
        raise InputError("{file} has a header but no rows.", file=name)
    if columns > MAX_COLUMNS:
        raise InputError(
            "{file} has {count:,} columns, and a table can have {limit:,}.",
            file=name,
            count=columns,
            limit=MAX_COLUMNS,
        )
    require_memory(BYTES_A_CELL * rows * columns)


def _parquet(name: str, content: bytes) -> Table:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise InputError(
            "{file} is a Parquet file, which needs pyarrow. {remedy}",
            file=name,
            remedy=how_to_install("parquet"),
        ) from None
    try:
        file = parquet.ParquetFile(io.BytesIO(content))
        require_room(name, file.metadata.num_rows, file.metadata.num_columns)
        frame = file.read().flatten().to_pandas()
        named_index = [level for level in frame.index.names if level is not None]
        frame = frame.reset_index(named_index) if named_index else frame
    except (pyarrow.ArrowException, OSError, ValueError, KeyError) as error:
        raise damaged(name, error) from None
    return table_of(frame.rename(columns=str), name)


def _json_lines(text: Text) -> Table:
    import pandas as pd

    with text.open() as file:
        lines = {number: line for number, line in enumerate(file, 1) if not _ASIDE.match(line)}
    require_memory(20 * sum(map(len, lines.values())))
    rows = []
    for number, line in lines.items():
        try:
            rows.append(dict(**json.loads(line)))
        except ValueError, TypeError, RecursionError:
            raise InputError(
                "In {file}, line {line} is not one JSON object.", file=text.name, line=number
            ) from None
    require_room(text.name, len(rows), len({key for row in rows for key in row}))
    # A key that the first row lacks must not come last, where the target is looked for.
    frame = pd.json_normalize([max(rows, key=len), *rows])[1:]
    return replace(table_of(frame, text.name), lines=np.array([*lines]))


def _plain_attribute(found: re.Match[str]) -> str:
    """The library knows no dates and no ranges, and would round an integer column's values."""
    kinds = {"date": "string", "integer": "numeric", "real": "numeric"}
    return f"@attribute {found[1]} {kinds.get(found[2].lower(), found[2] + found[3])}"


def _arff(text: Text) -> Table:
    import arff
    import pandas as pd

    with text.open() as file:
        content = _ARFF_ATTRIBUTE.sub(_plain_attribute, file.read())
    require_room(text.name, text.lines, len(_ARFF_ATTRIBUTE.findall(content)))
    try:
        relation = arff.loads(content)
    except (arff.ArffException, ValueError, IndexError) as error:
        # The library's own wording fails on a line that holds a percent sign.
        reason = f"{type(error).__name__} at line {getattr(error, 'line', '?')}"
        raise damaged(text.name, reason) from None
    kinds = dict(relation["attributes"])
    require_room(text.name, len(relation["data"]), len(kinds))
    frame = pd.DataFrame(relation["data"], columns=list(kinds))
    nominal = {name: "category" for name, kind in kinds.items() if isinstance(kind, list)}
    table = table_of(frame.astype(nominal), text.name)
    lines = [n for n, line in enumerate(content.split("\n"), 1) if line.strip()[:1] not in "%"]
    return replace(table, lines=np.array(lines[-len(frame) :]))
