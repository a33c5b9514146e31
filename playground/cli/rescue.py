"""Saving a model somewhere else when its own place turns out to be full or gone."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from engine import InputError, Model
from playground.cli.output import note, require_destination


def save_somewhere(model: Model, out: Path) -> bool:
    """Return whether the model could be saved where it was meant to go."""
    for place in _places(out):
        try:
            require_destination(place, ".npz")
            model.save(place)
        except InputError as error:
            note(f"Error: {error}")
        else:
            instead = "" if place == out else " instead"
            count = len(model.members)
            what = f"all {count} members" if count > 1 else f"the {model.run.weights} weights"
            note(f"Saved {what} to {place}{instead}")
            return place == out
    return False


def _places(out: Path) -> Iterator[Path]:
    """Each is asked for only when the one before has failed."""
    yield out
    for parent in (os.path.expanduser("~"), None):  # noqa: PTH111 (Path.home may raise)
        with suppress(OSError):
            folder = Path(tempfile.mkdtemp(prefix="mlp-playground-rescued-", dir=parent))
            yield folder / out.name
            shutil.rmtree(folder)
    while sys.stdin and sys.stdin.isatty():
        keys = "Ctrl+Z" if os.name == "nt" else "Ctrl+D"
        note(f"Make room and press Enter, or type another path. End of input ({keys}) gives up.")
        if not (answer := sys.stdin.readline()):
            return
        yield Path(answer.strip() or out).expanduser()
