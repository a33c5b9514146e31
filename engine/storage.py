"""Writing files so that a failure loses nothing, and reading arrays from untrusted archives."""

import errno
import math
import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tokenize import TokenError
from typing import BinaryIO

import numpy as np

from engine.memory import require_memory
from engine.messages import InputError
from engine.shapes import Array, bytes_text

MAX_ARCHIVE_BYTES = 8 * 2**30
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ValueError, TypeError, SyntaxError, TokenError),  # from parsing an array's header
)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that replaces `path` only once it is complete and on disk."""
    target = Path(os.path.realpath(path))
    partial = target.parent / f".{os.urandom(6).hex()}.partial"
    try:
        _require_replaceable(target)
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, partial)
        with _in_use(path):
            partial.replace(target)
    except OSError as error:
        raise InputError(
            "{file} could not be saved: {reason}.", file=str(path), reason=error.strerror or error
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _in_use(path: Path) -> Iterator[None]:
    """Windows says only "Access denied" of a file that another program holds open."""
    try:
        yield
    except PermissionError:
        if sys.platform != "win32" or not path.is_file():
            raise
        raise InputError(
            "{file} is open in another program, or is not yours to use. Close it and try again.",
            file=str(path),
        ) from None


def same_file(one: Path, other: Path) -> bool:
    """Links, and letter case on Windows and macOS, give one file many names."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _require_replaceable(target: Path) -> None:
    """A rename would replace a device, a pipe or a read-only file without a word."""
    if not target.exists():
        return
    if not target.is_file():
        raise InputError("{file} is a folder or a device. Give a file's name.", file=str(target))
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def stamp(path: Path) -> object:
    """Return a value that changes when a file, or anything in a folder, does. None if absent."""
    try:
        walked = os.walk(path, followlinks=False)
        files = [Path(folder, name) for folder, _, names in walked for name in names] or [path]
        found = [(file, file.stat()) for file in sorted(files) if file.exists()]
    except OSError, ValueError:
        return None
    return hash(tuple((file, s.st_size, s.st_mtime_ns) for file, s in found)) if found else None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the system's refusal to open `path` into a message."""
    try:
        with _in_use(path):
            yield
    except OSError as error:
        raise InputError(
            "{file} could not be read: {reason}.", file=str(path), reason=error.strerror or error
        ) from None


@contextmanager
def _open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with reading(path), zipfile.ZipFile(path) as archive:
            yield archive
    except _DAMAGE as error:
        raise InputError(
            "{file} is damaged, or is not an .npz file: {reason}.", file=path.name, reason=error
        ) from None


def write_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    with atomic_write(path) as file:
        np.savez(file, allow_pickle=False, **arrays)


def array_names(path: Path) -> list[str]:
    with _open_archive(path) as archive:
        return [name.removesuffix(".npy") for name in archive.namelist()]


def read_arrays(path: Path) -> dict[str, Array]:
    """Read every array of an .npz file, with no pickles and no trust in its headers."""
    with _open_archive(path) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename.endswith(".npy")]
        total = sum(entry.file_size for entry in entries)
        if total > MAX_ARCHIVE_BYTES:
            raise InputError(
                "{file} unpacks to {size}, and the limit is {limit}.",
                file=path.name,
                size=bytes_text(total),
                limit=bytes_text(MAX_ARCHIVE_BYTES),
            )
        require_memory(total)
        return {entry.filename[:-4]: _read_entry(archive, entry, path) for entry in entries}


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> Array:
    npy = np.lib.format
    with archive.open(entry) as file:
        first_version = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
        shape, _, dtype = read_header(file)
        if dtype.hasobject:
            raise InputError(
                "In {file}, {array} holds Python objects, which are unsafe to load. "
                "Save it as numbers, or as text with astype(str).",
                file=path.name,
                array=entry.filename[:-4],
            )
        # NumPy allocates whatever the header claims before it reads a byte.
        if math.prod(shape) * max(dtype.itemsize, 1) > entry.file_size:
            raise ValueError(f"{entry.filename} is shorter than its header claims")
        file.seek(0)
        return npy.read_array(file, allow_pickle=False)
