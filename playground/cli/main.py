"""The entry point: a command, or else the window."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError
from playground.cli.data import data
from playground.cli.diagnose import diagnose
from playground.cli.export import export
from playground.cli.output import note
from playground.cli.predict import predict
from playground.cli.summary import summary, templates
from playground.cli.sweep import sweep
from playground.cli.train import train

COMMANDS = (summary, data, train, predict, diagnose, sweep, export, templates)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in COMMANDS:
    app.command()(command)


@app.callback(invoke_without_command=True)
def root(
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Design neural networks, watch them learn, and export the weights.

    With no command, or with just a project, model or data file, the window opens.
    """
    if show_version:
        print(f"MLP Playground {version('mlp-playground')}")
        raise typer.Exit


def _open_window(file: Path | None) -> int:
    if file and not file.exists():
        raise InputError(
            "{name} is neither a file nor a command. The commands are: {commands}.",
            name=str(file),
            commands=", ".join(command.__name__ for command in COMMANDS),
        )
    from playground.window.application import run

    return run(file)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    names = {command.__name__ for command in COMMANDS}
    try:
        if len(arguments) <= 1 and not any(a in names or a.startswith("-") for a in arguments):
            sys.exit(_open_window(Path(arguments[0]) if arguments else None))
        app(arguments, prog_name="mlp-playground")
    except InputError as error:
        note(f"Error: {error}")
        sys.exit(2)
