"""A file as lines of text. A workbook's sheet becomes CSV, so that all tables go one way."""

import csv
import gzip
import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from engine.data.tables.numbers import is_ambiguous
from engine.data.tables.options import ENCODINGS, ReadOptions
from engine.data.tables.spelling import matches, number_text
from engine.memory import require_memory
from engine.messages import InputError, Message, Progress
from engine.shapes import bytes_text
from engine.storage import reading

MAX_BYTES = 4 * 2**30
_GZIP = b"\x1f\x8b"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ESCAPED_QUOTE = re.compile(rb'\\"[^",;|\t\r\n\0]')
"""Plain CSV never has this, since a quote in a cell is doubled and a closing one ends the cell."""


@dataclass(frozen=True)
class Text:
    name: str
    content: bytes
    encoding: str
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.content), self.encoding)


def read_bytes(path: Path, progress: Progress) -> bytes:
    """Return the file's content, unpacked if it is gzipped."""
    parts: list[bytes] = []
    message = Message("Reading {file}", file=path.name)
    with reading(path), path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP else file
        stored, length = path.stat().st_size, 0
        _require_room(path, stored, more=stored)
        try:
            # A plain file comes in one piece, which saves a copy.
            while part := stream.read(max(stored, 2**23)):
                parts.append(part)
                progress(0.0, message)
                length += len(part)
                _require_room(path, length, more=length if len(parts) > 1 else 0)  # to join them
        except (EOFError, zlib.error) as error:
            raise InputError("{file} is damaged: {reason}.", file=path.name, reason=error) from None
    return b"".join(parts)


def _require_room(path: Path, length: int, more: int) -> None:
    if length > MAX_BYTES:
        raise InputError(
            "{file} holds more than the limit of {limit}. Use a part of it.",
            file=path.name,
            limit=bytes_text(MAX_BYTES),
        )
    require_memory(more)


def read_text(path: Path, options: ReadOptions, progress: Progress) -> Text:
    content = read_bytes(path, progress)
    if content.startswith(_WORKBOOKS):
        if path.suffix.lower() == ".zip":
            raise InputError("{file} is a zip archive. Unpack it first.", file=path.name)
        return _read_sheet(path.name, content, options.sheet, progress)
    import chardet

    encoding = (
        options.encoding
        or chardet.detect(
            content, max_bytes=len(content) + 1, include_encodings=ENCODINGS, compat_names=False
        )["encoding"]
    )
    if not encoding:
        raise InputError(
            "{file} is not text or a workbook. Save the table as CSV or xlsx.", file=path.name
        )
    if _ESCAPED_QUOTE.search(content, endpos=2**20):  # as databases write a quote in a cell
        content = re.sub(rb'(\\\\)|\\"', lambda found: found[1] or b'""', content)
    return Text(path.name, content, encoding)


def _read_sheet(name: str, content: bytes, wanted: str | None, progress: Progress) -> Text:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            if (index := matches([wanted], book.sheet_names)[0]) < 0:
                raise InputError(
                    "{file} has no sheet called '{sheet}'. It has: {sheets}.",
                    file=name,
                    sheet=wanted,
                    sheets=", ".join(book.sheet_names),
                )
            names = [book.sheet_names[index]]
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False)
            for name in names or book.sheet_names
        )
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    except (CalamineError, ValueError) as error:
        raise InputError(
            "{file} could not be read as a workbook: {reason}. Save it as xlsx or CSV.",
            file=name,
            reason=error,
        ) from None
    lines = io.TextIOWrapper(buffer := io.BytesIO(), "utf-8", newline="")
    writer, message = csv.writer(lines), Message("Reading {file}", file=name)
    for number, row in enumerate(sheet.iter_rows() if sheet.height else ()):
        if number % 1000 == 0:
            progress(0.1 * number / (sheet.total_height + 1), message)
        writer.writerow(map(_cell_text, row))
    lines.flush()
    return Text(name, buffer.getvalue(), "utf-8", sheet.name, tuple(book.sheet_names))


def _cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).replace("\n", " ")
    text = number_text(cell)
    # The sheet knows that 1.234 is no thousand, and a fourth decimal keeps that knowledge.
    return f"{text}0" if text[-4:-3] == "." and is_ambiguous(text) else text
