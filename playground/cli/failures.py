"""Whatever ends a command early is told in one line, with no traceback."""

import os
import signal
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from playground.cli.console import on_close

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
"""Exit statuses. The last two are those that a shell gives for SIGINT and SIGPIPE."""


@contextmanager
def reported() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        _end("Interrupted.", INTERRUPTED)
    except MemoryError:
        _end(
            "Error: There is not enough memory for this. Use fewer rows, a smaller network or "
            "smaller batches, or close other programs.",
            BAD_INPUT,
        )
    except BrokenPipeError:
        _drop_output()
        _end("The output was closed before all of it was written.", PIPE_CLOSED)
    except OSError as error:
        _drop_output()
        _end(f"Error: {error.filename or 'The command failed'}: {error.strerror or error}.")
    except Exception as error:
        from engine import InputError  # not before, since --help must be quick

        if not isinstance(error, InputError):
            raise
        _end(f"Error: {error}")


@contextmanager
def on_interrupt(stop: Callable[[], None]) -> Iterator[None]:
    """Let Ctrl+C, a request to terminate or a closed terminal call `stop`, and not end all."""

    def handle(number: int, frame: object) -> None:
        if number == getattr(signal, "SIGHUP", None):
            _drop_closed_terminal()
        stop()

    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # What is ignored, as under nohup, stays so.
    heeded = [n for n in numbers if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
    previous = {number: signal.signal(number, handle) for number in heeded}
    try:
        with on_close(stop):
            yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _drop_closed_terminal() -> None:
    """Writing to it would fail before the model is saved."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            if stat.S_ISCHR(os.fstat(stream.fileno()).st_mode):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _drop_output() -> None:
    """Python would try once more to write what is left, and complain as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _end(message: str, status: int = BAD_INPUT) -> NoReturn:
    with suppress(OSError):
        print(message, file=sys.stderr)
    sys.exit(status)
