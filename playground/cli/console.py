"""What Windows does differently: a program may have no console, and closing one ends it at once."""

import ctypes
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from threading import Event

CLOSE_EVENT = 2
"""Logging off and shutting down have higher numbers, and Ctrl+C and Ctrl+Break lower ones."""
GRACE_SECONDS = 20
"""Windows itself may allow as few as five."""
SHOWN_LINES = 12

closing = Event()
_stops: list[Callable[[], None]] = []


@contextmanager
def failures_in_a_box() -> Iterator[None]:
    """Give a program with no console somewhere to print, and show its last words if it fails."""
    if sys.stdout and sys.stderr:
        yield
        return
    import tempfile
    import traceback

    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,  # noqa: PTH123
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors,
        redirect_stdout(sys.stdout or nowhere),
        redirect_stderr(errors),
    ):
        try:
            yield
        except (Exception, SystemExit) as ending:
            if not isinstance(ending, SystemExit):
                traceback.print_exc()
            elif not ending.code:
                raise
            from playground.widgets.dialogs import show_failure

            errors.seek(0)
            show_failure("".join(errors.readlines()[-SHOWN_LINES:]).strip())
            raise SystemExit(getattr(ending, "code", 1)) from None


@contextmanager
def on_close(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop`, from another thread, if the console is closed meanwhile."""
    _listen()
    _stops.append(stop)
    try:
        yield
    finally:
        _stops.pop()


def hold_open(event: int) -> bool:
    """Windows ends the program when this returns, so it waits for the program to end itself."""
    if event >= CLOSE_EVENT:
        closing.set()
        for stop in (stops := _stops[:]):
            stop()
        time.sleep(GRACE_SECONDS if stops else 0)
    return False


@cache
def _listen() -> object:
    """The handler is kept for good, since removing it would wait for it to return."""
    handler = None
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(hold_open)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler
