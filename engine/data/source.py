"""What every source of data provides."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, field_validator

from engine.data.cautions import Caution
from engine.data.tables.cells import Table
from engine.data.tables.frame import Frame
from engine.messages import InputError, Message, Progress
from engine.settings import Settings
from engine.shapes import Array, Shape, Signature, Task, is_image, shape_text

MAX_CLASSES = 2000


def too_many_classes(name: str, count: int) -> InputError:
    return InputError(
        "{name} has {count:,} different values, too many for classes (the limit is "
        "{limit:,}). If it is a quantity, make the task regression.",
        name=name,
        count=count,
        limit=MAX_CLASSES,
    )


@dataclass(frozen=True)
class TableRows:
    cells: Table
    rows: Array
    """Where each row of the data stands in `cells`, which also has the rows with no target."""
    features: Frame


@dataclass(frozen=True)
class RawData:
    """Rows as their source gives them, before any split or scaling."""

    x: Array
    """(rows, features), or images as (rows, height, width) or (rows, height, width, channels).
    For a table it has no columns: they are in `table`."""
    y: Array
    """(rows,), or (rows, targets)."""
    task: Task
    columns: tuple[str, ...] = ()
    targets: tuple[str, ...] = ("y",)
    split: bool = True
    """False for a set so small that it is trained and scored on all its rows."""
    notes: list[Message] = field(default_factory=list)
    """Routine remarks on how it was read."""
    cautions: list[Caution] = field(default_factory=list)
    own_test: Array | None = None
    """A mask of the rows that the set's makers hold back for testing."""
    groups: Array | None = None
    """Rows with the same value here stay in the same split."""
    times: Array | None = None
    """The rows with the greatest values here are the ones held back."""
    extras: tuple[str, ...] = ()
    """Inputs to work out from the columns, as keys of EXTRAS."""
    files: tuple[str, ...] = ()
    """Each image's file, within its folder."""
    table: TableRows | None = None
    reach: float | None = None
    """For a drawing, how far its sheet extends from the origin."""


class Source(Settings):
    """A recipe for data. It is what a project stores, never the rows."""

    kind: str

    is_toy: ClassVar[bool] = False
    """Whether it is made in an instant, and small enough to watch being learned."""

    @property
    def title(self) -> Message:
        raise NotImplementedError

    def load(self, progress: Progress) -> RawData:
        raise NotImplementedError

    def without_rows(self) -> Self:
        """Return what a model file may keep of this source."""
        return self


class FileSource(Source):
    path: str
    """Absolute while a project is open, and relative to the file that it is saved in."""

    @field_validator("path")
    @classmethod
    def _is_a_path(cls, path: str) -> str:
        if not path or "\0" in path:
            raise ValueError("this is not a path")
        return path

    @property
    def title(self) -> Message:
        return Message("{name}", name=Path(self.path).name)


class ShapeOnly(Source):
    """Sizes without rows: enough to count parameters, not to train."""

    kind: Literal["shape"] = "shape"
    input: tuple[Annotated[int, Field(ge=1, le=10**9)], ...] = (784,)
    outputs: Annotated[int, Field(ge=1, le=10**6)] = 10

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
        return Signature(self.input, self.outputs)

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
