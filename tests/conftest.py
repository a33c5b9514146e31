import gc
import os
import sys
from contextlib import suppress

import pytest

from playground.quick_imports import quicken_imports

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # offscreen, Qt finds no fonts there by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "\\Fonts")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles all
sys.dont_write_bytecode = False
os.environ["OMP_NUM_THREADS"] = "1"  # or the libraries' idle threads spin on the others' cores
os.environ["LANGUAGE"] = "en"  # the window follows the system's language
gc.set_threshold(50_000)  # the heap is large, with PyTorch and thousands of tests
quicken_imports()


@pytest.fixture
def symlink():
    """Makes a symbolic link. Windows may refuse, and Wine only pretends."""

    def make(link, target):
        with suppress(OSError):
            link.symlink_to(target, target.is_dir())
        if not link.is_symlink():
            pytest.skip("symbolic links cannot be made here")

    return make


@pytest.fixture
def short_search(monkeypatch):
    """A search then ends after two rounds of short runs, whatever the clock says."""
    from engine.runs import search

    whole = search.in_place_of
    monkeypatch.setattr(search, "MOST_DESIGNS", 7)
    monkeypatch.setattr(search, "automatic_threads", lambda: 1)
    monkeypatch.setattr(search, "in_place_of", lambda *given: whole(*given).with_settings(epochs=4))
