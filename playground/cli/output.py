"""Results go to standard output; progress and notes go to standard error."""

import json
import os
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, load_project
from engine.files.model_file import is_model
from engine.files.project_file import SUFFIX

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of a table.")]


def note(message: object) -> None:
    print(message, file=sys.stderr)


def require_destination(path: Path, suffix: str) -> None:
    """Refuse a file that cannot be written, or that would replace one of another kind."""
    try:
        with suppress(FileNotFoundError):
            path.stat()  # from Python 3.14 on, exists() hides the other errors
        exists = path.exists()
        folder_is_open = path.parent.is_dir() and os.access(path.parent, os.W_OK)
    except OSError:  # the name is too long, or a folder on the way is closed
        exists = folder_is_open = False
    too_long = len(path.name) > 255  # Windows may say only that there is no such file
    is_locked = exists and not (path.is_file() and os.access(path, os.W_OK))
    if too_long or is_locked or not folder_is_open:
        raise InputError("{file} cannot be written. Check its folder.", file=str(path))
    if exists and path.stat().st_size and path.suffix.lower() != suffix:
        raise InputError(
            "{file} would be overwritten. Choose a name that ends in {suffix}.",
            file=str(path),
            suffix=suffix,
        )
    if exists and path.stat().st_size and not _is_ours(path, suffix):
        raise InputError(
            "{file} holds something else, which would be lost. Choose another name.", file=str(path)
        )


def _is_ours(path: Path, suffix: str) -> bool:
    """Data files end in .npz and .json too."""
    try:
        if suffix == ".json" and not path.name.endswith(SUFFIX):
            load_project(path)
        return suffix != ".npz" or is_model(path)
    except InputError:
        return False


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Print the first `left` columns flush left and the rest flush right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="left" if index < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(str(cell) for cell in row))
    # Cells hold users' names, which must not be read as markup.
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:  # rich would end the program on a closed pipe
        console.print(table)
    print(captured.get(), end="")


def quoted(word: str) -> str:
    """Return it as this system's shell wants it typed. That of Windows knows no single quotes."""
    text = shlex.quote(word)
    return '"' + word.replace('"', '""') + '"' if os.name == "nt" and text != word else text
