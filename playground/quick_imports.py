"""Spares every import some work that libraries do for features which the window never uses."""

import builtins
import os
import sys


def quicken_imports() -> None:
    """Call this before the window's modules are imported."""
    import PySide6.QtCore  # noqa: F401

    # For `from __feature__ import`, PySide reads the source of each module that is imported.
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
    # pydantic would look through every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Where PyTorch has installed CUDA's bindings, pyqtgraph would spend 0.3 s on loading them.
    sys.modules.setdefault("cuda", None)  # type: ignore[arg-type]
