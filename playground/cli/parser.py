"""Reads a command's arguments and runs it. Only that command's module is imported."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Annotated

import typer

from playground.cli.failures import reported


def root(
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Design neural networks, watch them learn, and export the weights.

    With no command, or with just a project, model or data file, the window opens.
    """
    if show_version:
        from importlib.metadata import version

        print(f"MLP Playground {version('mlp-playground')}")
        raise typer.Exit


def run_command(arguments: list[str], commands: Mapping[str, str]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(root)
    for name, summary in commands.items():
        function: Callable[..., None] = lambda: None  # noqa: E731 (only listed, never called)
        if name in arguments[:2]:
            function = getattr(import_module(f"playground.cli.{name}"), name)
        # Typer would take Ctrl+C and a closed pipe for itself, and say nothing.
        app.command(name, short_help=summary)(reported()(function))
    app(arguments, prog_name="mlp-playground")
