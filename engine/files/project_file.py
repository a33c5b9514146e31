"""The project file, *.mlp.json."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import ValidationError

from engine.data.source import WITHHELD, FileSource
from engine.files.migration import migrated
from engine.messages import InputError
from engine.project import Project
from engine.settings import explain
from engine.storage import atomic_write, reading

SUFFIX = ".mlp.json"
FORMAT = 2
MAX_BYTES = 32 * 2**20
MAX_VALUES = 400_000
"""Each faulty value costs about a kilobyte to report, so the size in bytes is not limit enough."""


def with_data_path(project: Project, change: Callable[[Path], Path | str]) -> Project:
    """`change` is given a withheld path as it was written, and must not touch it."""
    source = project.data.source
    if not isinstance(source, FileSource):
        return project
    moved = source.changed(path=str(change(source.withheld_path or Path(source.path))))
    return project.changed(data=project.data.changed(source=moved))


def _is_on_another_share(folder: Path, path: Path) -> bool:
    share = PureWindowsPath(str(path)).drive.lower()
    return share.startswith("\\\\") and share != folder.drive.lower()


def relative_to(folder: Path, path: Path) -> Path:
    if _is_on_another_share(folder := folder.resolve(), path):
        return path
    try:
        return Path(os.path.relpath(path.resolve(), folder))
    except ValueError:  # on Windows there is no way from one drive to another
        return path.absolute()


def anchored(project: Project, file: Path) -> Project:
    """Return the project, just read from `file`, with its data path made absolute."""
    folder = file.resolve().parent

    def absolute(path: Path) -> Path | str:
        if _is_on_another_share(folder, path):
            return f"{WITHHELD}{path}"
        # Resolving would turn a drive's letter into the share that it stands for.
        return path if path.drive and path.root else os.path.realpath(folder / path)

    return with_data_path(project, absolute)


def parse_versioned(text: str | bytes, file: Path) -> dict[str, Any]:
    """Return a JSON object of ours, less its `format`, if this version can read it."""
    try:
        content = json.loads(text)
        json.dumps(content, ensure_ascii=False).encode()  # JSON can spell half a character
    except (ValueError, RecursionError) as error:
        raise InputError("{file} is damaged: {reason}.", file=file.name, reason=error) from None
    version = content.pop("format", None) if isinstance(content, dict) else None
    if version is None:
        raise InputError(
            "{file} was not saved by MLP Playground: it has no format number.", file=file.name
        )
    if isinstance(version, bool) or not (isinstance(version, int | float) and version >= 1):
        raise InputError(
            "{file} gives its format as {found}. That must be a number from 1, with no quotes.",
            file=file.name,
            found=json.dumps(version)[:40],
        )
    if version > FORMAT:
        raise InputError(
            "{file} was saved by a newer MLP Playground (format {version}). Upgrade to open it.",
            file=file.name,
            version=version,
        )
    return migrated(dict(content), version)


def unusable(file: Path, error: ValidationError) -> InputError:
    return InputError("{file} cannot be used. {reason}", file=file.name, reason=explain(error))


def is_project(path: Path) -> bool:
    """Tell a project from a table in JSON lines, which may end in .json too."""
    if path.suffix.lower() != ".json":
        return False
    with reading(path), path.open("rb") as file:
        return path.name.endswith(SUFFIX) or not re.match(rb"[^\n]*\}\s*\n\s*\{", file.read(2**16))


def load_project(path: str | os.PathLike[str]) -> Project:
    return read_project(Path(path))[0]


def read_project(file: Path) -> tuple[Project, str | None]:
    """Return the project, and the name of the file with its weights and comparisons, if any."""
    with reading(file), file.open("rb") as stream:
        text = stream.read(MAX_BYTES + 1)
    if len(text) > MAX_BYTES or text.count(b",") > MAX_VALUES:
        raise InputError("{file} is too large to be a project.", file=file.name)
    content = parse_versioned(text, file)
    work = content.pop("work", None)
    try:
        return anchored(Project.model_validate(content), file), None if work is None else str(work)
    except ValidationError as error:
        raise unusable(file, error) from None


def portable(project: Project, file: Path) -> Project:
    return with_data_path(project, lambda data: relative_to(file.resolve().parent, data))


def project_bytes(project: Project, file: Path, work: str | None = None) -> bytes:
    named = {"work": work} if work else {}
    content = {"format": FORMAT, **named, **portable(project, file).model_dump(mode="json")}
    return json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n"


def save_project(project: Project, path: str | os.PathLike[str]) -> None:
    with atomic_write(file := Path(path)) as out:
        out.write(project_bytes(project, file))
