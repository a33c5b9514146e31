"""Results go to standard output; progress and notes go to standard error."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of a table.")]


def note(message: object) -> None:
    print(message, file=sys.stderr)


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
    Console(markup=False, emoji=False, highlight=False).print(table)
