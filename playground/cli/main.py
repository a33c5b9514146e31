"""The entry point: a command, or else the window. Only what is asked for is imported."""

import gc
import io
import os
import sys
from pathlib import Path

from playground.cli.console import failures_in_a_box
from playground.cli.failures import reported
from playground.quick_imports import quicken_imports

COMMANDS = {
    "summary": "Show shapes and parameter counts.",
    "data": "Show how a data file is read.",
    "train": "Train a network and print its scores.",
    "predict": "Score new rows with a model.",
    "evaluate": "Score a model on labelled rows.",
    "explain": "Say why one row got its answer.",
    "diagnose": "Find out why a network fails.",
    "compare": "Train rivals and say which is better.",
    "sweep": "Train with many settings and compare.",
    "export": "Write ONNX, PyTorch code or a report.",
    "lessons": "List the lessons, or check their claims.",
    "templates": "List the ready-made projects.",
}
"""Each is the function of that name in the module of that name."""


@failures_in_a_box()
@reported()
def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # The BLAS of macOS can be kept to one thread only like this, before NumPy is loaded.
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has every character
    if len(arguments) > 1 or any(a in COMMANDS or a.startswith("-") for a in arguments):
        from playground.cli.parser import run_command

        run_command(arguments, COMMANDS)
    if arguments and not Path(arguments[0]).exists():
        from engine import InputError

        raise InputError(
            "{name} is neither a file nor a command. The commands are: {commands}.",
            name=arguments[0],
            commands=", ".join(COMMANDS),
        )
    gc.disable()  # the window collects its own garbage, and imports make none
    quicken_imports()
    from playground.shell.application import run

    sys.exit(run(Path(arguments[0]) if arguments else None))
