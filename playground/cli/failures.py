"""Whatever ends a command early is told in one line, with no traceback."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
"""Exit statuses. The last two are those that a shell gives for SIGINT and SIGPIPE."""


@contextmanager
def reported() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            if sys.stdout:  # a window with no console has none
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
    """Let Ctrl+C, or a request to terminate, call `stop` and not end the program."""
    signals = (signal.SIGINT, signal.SIGTERM)
    previous = {number: signal.signal(number, lambda *_: stop()) for number in signals}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _drop_output() -> None:
    """Python would try once more to write what is left, and complain as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _end(message: str, status: int = BAD_INPUT) -> NoReturn:
    with suppress(OSError):
        print(message, file=sys.stderr)
    sys.exit(status)
