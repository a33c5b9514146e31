"""A part of a job that runs in a process of its own.

pandas holds Python's lock for as long as a whole column of text takes, so a thread would not keep
a huge table from stalling the window.
"""

import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from engine.messages import Cancelled, InputError, Message, Progress


def in_own_process[T](work: Callable[[Progress], T], progress: Progress) -> T:
    """`work` and its result are pickled. It hears of Cancel when it reports its progress."""
    from joblib.externals.loky.backend import get_context  # the bundle can start these

    context = get_context("loky")
    ours, theirs = context.Pipe()
    with ours:
        with theirs:
            context.Process(target=_serve, args=(theirs,), daemon=True).start()
        try:
            ours.send(work)
            while (news := ours.recv())[0] == "progress":
                progress(*news[1:])
        except EOFError, ConnectionError:
            raise InputError("The work ended early, perhaps for lack of memory.") from None
    if news[0] == "done":
        return cast(T, news[1])
    _, kind, arguments, attributes = news
    error = kind.__new__(kind, *arguments)  # pickle would call an __init__ that takes others
    vars(error).update(attributes)
    raise error


def _serve(window: Any) -> None:
    def progress(share: float, message: Message) -> None:
        try:
            window.send(("progress", share, message))
        except OSError:  # the job was cancelled, or the window has gone
            raise Cancelled from None

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with window, suppress(OSError):
        try:
            window.send(("done", window.recv()(progress)))
        except Exception as error:
            error.add_note(traceback.format_exc())
            window.send(("failed", type(error), error.args, vars(error)))
