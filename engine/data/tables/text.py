"""A file's bytes, unpacked, and those bytes as lines of text."""

import codecs
import gzip
import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from engine.data.tables.questions import listed
from engine.memory import require_memory
from engine.messages import InputError, Message, Progress
from engine.shapes import bytes_text
from engine.storage import reading

MAX_BYTES = 4 * 2**30
UNICODE = ("utf-8", "utf-16")
LEGACY = ("cp1252", "gb18030")
_GZIP = b"\x1f\x8b"
_PAPERS = (".md", ".pdf", ".names", ".html", ".doc", ".docx")


@dataclass(frozen=True)
class Text:
    name: str
    content: bytes | Path
    """A file that needs no unpacking is read from where it is, and takes no memory."""
    encoding: str
    lines: int
    blank_end: int = 0
    """How many of the last lines are blank."""

    @classmethod
    def of(cls, name: str, content: bytes, encoding: str, path: Path | None = None) -> Text:
        newline = b"\n" if b"\n" in content else b"\r"
        end = content[-1000:]
        blank = end[len(end.rstrip(b"\r\n")) :].count(newline)
        return cls(name, path or content, encoding, content.count(newline), max(blank - 1, 0))

    def open(self) -> io.TextIOWrapper:
        if isinstance(self.content, Path):
            return self.content.open(encoding=self.encoding)
        return io.TextIOWrapper(io.BytesIO(self.content), self.encoding)


def find_encoding(content: bytes, legacy: tuple[str, ...] = LEGACY) -> str | None:
    from charset_normalizer import from_bytes

    # Tables look like a mess beside prose, so none is turned down for that.
    found = from_bytes(
        content, cp_isolation=[*UNICODE, *legacy], threshold=5, preemptive_behaviour=False
    )
    # Bytes are never valid UTF-8 by chance, however odd their letters.
    best = min(found, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None:
        return None
    name = codecs.lookup(best.encoding).name
    return "utf-8-sig" if name == "utf-8" and best.bom else name


def is_unicode(encoding: str) -> bool:
    return codecs.lookup(encoding).name.startswith(("utf", "ascii"))


def read_bytes(path: Path, progress: Progress) -> bytes:
    """Return the file's content, unpacked if it is gzipped."""
    parts: list[bytes] = []
    message = Message("Reading {file}", file=path.name)
    with reading(path), path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP else file
        stored, length = path.stat().st_size, 0
        _require_room(path.name, stored, more=stored)
        try:
            # A plain file comes in one piece, which saves a copy.
            while part := stream.read(max(stored, 2**23)):
                parts.append(part)
                progress(0.0, message)
                length += len(part)
                _require_room(path.name, length, more=length * (len(parts) > 1))  # to join them
        except (EOFError, zlib.error) as error:
            raise damaged(path.name, error) from None
    return b"".join(parts)


def is_plain_file(path: Path, content: bytes) -> bool:
    """Whether the content can be had again by opening the path."""
    if not path.is_file():
        return False
    with reading(path), path.open("rb") as file:
        return file.read(4) == content[:4]


def unzipped(name: str, content: bytes) -> tuple[str, bytes]:
    """Return the name and the content of an archive's one table. A workbook stays as it is."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if {"[Content_Types].xml", "mimetype"} & {*archive.namelist()}:
                return name, content
            tables = [entry for entry in archive.infolist() if _may_be_a_table(entry)]
            if len(tables) != 1:
                raise InputError(
                    "{file} is a zip archive of {count:,} files ({names}), and only one that holds "
                    "a single table can be read. Unpack it first.",
                    file=name,
                    count=len(tables or archive.namelist()),
                    names=listed([entry.filename for entry in tables or archive.infolist()]),
                )
            _require_room(name, tables[0].file_size, more=2 * tables[0].file_size)
            with archive.open(tables[0]) as file:
                return PurePosixPath(tables[0].filename).name, file.read(tables[0].file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise damaged(name, error) from None


def _may_be_a_table(entry: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(entry.filename.lower())
    aside = path.name.startswith((".", "readme", "licen")) or path.suffix in _PAPERS
    return not (aside or entry.filename.endswith("/"))


def damaged(name: str, reason: object) -> InputError:
    return InputError("{file} is damaged: {reason}.", file=name, reason=str(reason).rstrip(". \n"))


def _require_room(name: str, length: int, more: int) -> None:
    if length > MAX_BYTES:
        raise InputError(
            "{file} holds more than the limit of {limit}. Use a part of it.",
            file=name,
            limit=bytes_text(MAX_BYTES),
        )
    require_memory(more)
