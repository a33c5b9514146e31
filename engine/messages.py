"""Text for people, kept as a template plus values so that the window can translate it."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import reduce
from importlib.util import find_spec

LONGEST_VALUE = 1000
"""A file that is misread can have a whole page of text for a column's name."""


def _shortened(value: object) -> object:
    too_long = isinstance(value, str) and len(value) > LONGEST_VALUE
    return f"{value:.{LONGEST_VALUE}}…" if too_long else value


class Message:
    """An English template and the values that fill it. A value may be a Message too."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Message) else _shortened(value)
            for name, value in self.values.items()
        }
        text = translate(self.template)
        return text.format(**values) if values else text

    def with_values(self, **values: object) -> Message:
        return Message(self.template, **(self.values | values))

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def sentences(parts: Sequence[Message]) -> Message:
    nothing = [Message("{value}", value="")]
    return reduce(lambda a, b: Message("{first} {then}", first=a, then=b), parts or nothing)


class InputError(Exception):
    """Something that the user gave cannot be used. The message names the cause and the way out."""

    def __init__(self, message: Message | str, /, **values: object) -> None:
        self.message = message if isinstance(message, Message) else Message(message, **values)
        super().__init__(self.message)


def how_to_install(extra: str) -> Message:
    """It names this very Python, since another's pip would not know the app and look elsewhere."""
    if getattr(sys, "frozen", False):
        return Message("This bundle lacks it. Install MLP Playground with Python to add it.")
    python = re.sub(r"(?i)w(?=\.exe$)", "", sys.executable)  # pythonw.exe would print nothing
    python = f'"{python}"' if " " in python else python
    command = f'{python} -m pip install "mlp-playground[{extra}]"'
    return Message("Install it with: {command}", command=command)


def require_onnx() -> None:
    if not find_spec("onnx"):
        raise InputError("ONNX needs the onnx package. {remedy}", remedy=how_to_install("onnx"))


class Cancelled(Exception):
    """Raised by a progress callback to abandon long work."""


Progress = Callable[[float, Message], None]
"""Told the share done, from 0 to 1, and what is happening. It may raise Cancelled."""


def no_progress(share: float, message: Message) -> None:
    """The progress callback for work that nobody watches."""


Tick = Callable[[], object]
"""Called often during long work, so that it can raise Cancelled."""


def no_tick() -> None:
    """The tick for work that nobody cancels."""
