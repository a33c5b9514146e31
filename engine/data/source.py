"""What every source of data provides."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, field_validator

from engine.data.cautions import Caution
from engine.data.features import Features
from engine.data.split import Division
from engine.messages import InputError, Message, Progress
from engine.settings import Settings
from engine.shapes import Array, Shape, Signature, Task, is_image, shape_text

MAX_CLASSES = 2000
WITHHELD = "withheld:"
"""Put before a path on a network share that a file has named, and the user has not.

Windows signs in to a server as soon as a path names one. With this in front, it names none.
"""


def too_many_classes(name: str, count: int) -> InputError:
    return InputError(
        "{name} has {count:,} different values, too many for classes (the limit is "
        "{limit:,}). If it is a quantity, make the task regression.",
        name=name,
        count=count,
        limit=MAX_CLASSES,
    )


@dataclass(frozen=True)
class RawData:
    """Rows as their source gives them, before any split or scaling."""

    features: Features
    y: Array
    """(rows,), or (rows, targets)."""
    task: Task
    targets: tuple[str, ...] = ("y",)
    division: Division = field(default_factory=Division)
    notes: list[Message] = field(default_factory=list)
    """Routine remarks on how it was read."""
    cautions: list[Caution] = field(default_factory=list)
    reach: float | None = None
    """For a drawing, how far its sheet extends from the origin."""
    in_percent: tuple[bool, ...] = ()
    """For each target, whether it was written as 14% and is here as 14."""

    def as_fractions(self) -> RawData:
        if not any(self.in_percent):
            return self
        return replace(self, y=self.y / np.where(self.in_percent, 100, 1), in_percent=())

    @property
    def x(self) -> Any:
        """What an encoder takes: a Frame or an array."""
        return self.features.values

    @property
    def columns(self) -> tuple[str, ...]:
        return self.features.names

    @property
    def split(self) -> bool:
        """False for a set so small that it is trained and scored on all its rows."""
        return self.division.how != "none"


class Source(Settings):
    """A recipe for data. It is what a project stores, never the rows."""

    kind: str

    is_toy: ClassVar[bool] = False
    """Whether it is made in an instant, and small enough to watch being learned."""
    is_users: ClassVar[bool] = False
    """Whether the rows are a user's own, and so may hide copies, leaks or an order."""

    @property
    def title(self) -> Message:
        raise NotImplementedError

    def load(self, progress: Progress) -> RawData:
        raise NotImplementedError

    def without_columns(self, names: Iterable[str]) -> Self:
        raise InputError("Columns can be left out of a table only.")

    def moved_to(self, other: Source) -> Source:
        """Return another source for the same project, with the choices that still hold there."""
        return other

    def without_rows(self) -> Self:
        """Return what a model file may keep of this source."""
        return self


class FileSource(Source):
    path: str
    """Absolute while a project is open, and relative to the file that it is saved in."""
    legacy: bool = False
    """Whether the rows are chosen and split as format 1 had it, which older scores rest on."""

    is_users = True

    @field_validator("path")
    @classmethod
    def _is_a_path(cls, path: str) -> str:
        if not path or "\0" in path:
            raise ValueError("this is not a path")
        return path.replace(os.sep, "/")  # Windows has two spellings

    @property
    def withheld_path(self) -> Path | None:
        return Path(self.path.removeprefix(WITHHELD)) if self.path.startswith(WITHHELD) else None

    @property
    def file(self) -> Path:
        """The path, for reading."""
        if path := self.withheld_path:
            raise InputError(
                "The data is at {path}, on a network share, which is not opened unasked. "
                "Choose it with Find the data, or give it with --data.",
                path=str(path),
            )
        return Path(self.path)

    @property
    def title(self) -> Message:
        return Message("{name}", name=Path(self.path).name)

    def moved_to(self, other: Source) -> Source:
        if isinstance(other, type(self)) and Path(other.path).name == Path(self.path).name:
            return self.changed(path=other.path)
        return other


class ShapeOnly(Source):
    """Sizes without rows: enough to count parameters, not to train."""

    kind: Literal["shape"] = "shape"
    input: tuple[Annotated[int, Field(ge=1, le=10**9)], ...] = (784,)
    outputs: Annotated[int, Field(ge=1, le=10**6)] = 10
    task: Task = "classification"

    @field_validator("input")
    @classmethod
    def _is_flat_or_image(cls, shape: Shape) -> Shape:
        if len(shape) != 1 and not is_image(shape):
            raise ValueError("give one number, or channels × height × width")
        return shape

    @property
    def title(self) -> Message:
        return Message("Shape {shape}", shape=shape_text(self.input))

    @property
    def signature(self) -> Signature:
        return Signature(self.input, self.outputs, self.task)

    def load(self, progress: Progress) -> RawData:
        raise InputError("A shape alone can be counted but not trained. Choose some data.")


def parse_shape(text: str) -> Shape:
    """Read '784', '28x28' or '3x32x32'."""
    try:
        shape = tuple(
            int(part) for part in text.lower().replace("×", "x").replace(",", "").split("x")
        )
    except ValueError:
        raise InputError("'{text}' is not a shape. Write 784 or 3x32x32.", text=text) from None
    return (1, *shape) if len(shape) == 2 else shape
