"""Inputs that are numbers already: rows of features, or images."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, PositiveFloat, model_validator

from engine.data.scaling import BLOCK_VALUES, Scaling
from engine.messages import InputError
from engine.settings import Settings
from engine.shapes import Array, Shape, is_image, shape_text, size

MAX_ROW_VALUES = 1_000_000
EXTRAS: dict[str, Callable[[Array], Array]] = {
    "squares": np.square,
    "product": lambda x: x[:, :1] * x[:, 1:2],
    "sines": lambda x: np.sin(6 * x),
}
Depth = Literal["8-bit", "16-bit", "float"]


class Pixels(Settings):
    """How picture files were read."""

    depth: Depth | None = None
    """That of the training pictures, if they agreed."""
    white: PositiveFloat | None = None
    """In pictures of that depth, the value that counts as 255."""
    legacy: bool = False
    """As in format 1: cut down to 8 bits, and on white whatever they show."""


class ArrayInputs(Settings):
    """Numbers that are scaled per column, or images that are scaled per channel."""

    kind: Literal["array"] = "array"
    shape: Annotated[tuple[Annotated[int, Field(ge=1)], ...], Field(min_length=1, max_length=3)]
    columns: tuple[str, ...] = ()
    extras: tuple[Literal["squares", "product", "sines"], ...] = ()
    """Inputs that are worked out from the columns, and follow them."""
    range: tuple[float, float] | None = None
    """For images, the least and the greatest value in training."""
    pixels: Pixels | None = None
    """None unless the images came from picture files."""

    @model_validator(mode="after")
    def _is_a_row_or_an_image(self) -> Self:
        require_row_size(self.shape)
        flat = len(self.shape) == 1
        if not (flat or is_image(self.shape)) or (self.extras and not flat):
            raise ValueError("give one number, or channels × height × width")
        if self.columns and (len(self.columns),) != self.shape:
            raise ValueError("the columns do not fit the shape")
        return self

    @property
    def encoded_shape(self) -> Shape:
        return self.expand(np.zeros((0, self.shape[0]))).shape[1:] if self.extras else self.shape

    def expand(self, x: Array) -> Array:
        return np.hstack([x, *(EXTRAS[name](x) for name in self.extras)]) if self.extras else x

    def input_names(self, columns: Sequence[str]) -> list[str]:
        extras = {
            "squares": [f"{name}²" for name in columns],
            "product": ["·".join(columns[:2])] * (len(columns) > 1),
            "sines": [f"sin 6·{name}" for name in columns],
        }
        return [*columns, *(name for extra in self.extras for name in extras[extra])]

    def made_from(self, column: int) -> Array:
        """Return the places, in an encoded row, of the inputs that come from that column."""
        marked = np.zeros((1, self.shape[0]))
        marked[0, column] = np.nan
        return np.flatnonzero(np.isnan(self.expand(marked)))

    def blocks(self, x: Array, picked: Array) -> Iterator[Array]:
        """Yield the picked rows' inputs, not yet scaled, with any channels last."""
        length = max(BLOCK_VALUES // size(self.encoded_shape), 1)
        for start in range(0, len(picked), length):
            yield self.expand(x[picked[start : start + length]])

    def scaling(self, x: Array, picked: Array, scale: bool) -> Scaling:
        return Scaling.fit(self.expand(self.tidy(x)[picked]), scale)

    def out_of_fold(self, x: Array, picked: Array, y: Array) -> Iterator[tuple[slice, Array]]:
        """No input here is worked out from the targets."""
        yield from ()

    def tidy(self, rows: Any) -> Array:
        """Return (rows, features) or (rows, height, width, channels), or say what is wrong."""
        try:
            x: Array = np.asarray(rows)
        except ValueError:
            raise InputError("The rows differ in length.") from None
        wanted = (*self.shape[1:], self.shape[0])
        if x.ndim == 1 and (size(wanted) == 1 or len(x) == size(wanted)):
            x = x.reshape(-1, size(wanted))
        if is_image(self.shape) and x.ndim == 2 and x.shape[1] == size(wanted):
            x = x.reshape(-1, *self.shape).transpose(0, 2, 3, 1)
        if x.ndim > 2 and x.shape[1:] != wanted:
            x = self._rearranged(x)
        if x.shape[1:] != wanted:
            raise InputError(
                "Each row needs {wanted} values, but these have {found}.",
                wanted=shape_text(wanted),
                found=shape_text(x.shape[1:]) or 1,
            )
        require_finite(x, "x")
        return x

    def _rearranged(self, x: Array) -> Array:
        """Take images with no axis for their channel, or with it first, as PyTorch has them."""
        if not is_image(self.shape):
            is_grey = x.ndim == 3 or 1 in (x.shape[1], x.shape[-1])
            return x.reshape(len(x), size(x.shape[1:])) if is_grey else x
        if x.shape[1:] == self.shape:
            return x.transpose(0, 2, 3, 1)
        return x[..., None] if x.ndim == 3 else x


def require_row_size(shape: Shape) -> None:
    if size(shape) > MAX_ROW_VALUES:
        raise InputError(
            "Each row has {count:,} values, and the limit is {limit:,}. Check that the rows come "
            "first in the array, or make the pictures smaller.",
            count=size(shape),
            limit=MAX_ROW_VALUES,
        )


def require_finite(values: Array, name: str) -> None:
    if values.dtype.kind not in "biuf":
        raise InputError("{name} must hold numbers.", name=name)
    if values.dtype.kind == "f" and not (finite := np.isfinite(values)).all():
        rows = np.flatnonzero(~finite.reshape(len(values), -1).all(axis=1))
        raise InputError(
            "{name} has missing or infinite values in {count:,} of its rows, first at index {row}.",
            name=name,
            count=len(rows),
            row=rows[0],
        )


def numbered_columns(shape: Shape) -> tuple[str, ...]:
    """Return names for a row's values, unless it is an image."""
    return tuple(f"column_{n + 1}" for n in range(shape[0])) if len(shape) == 1 else ()


def sample_shape(x: Array) -> Shape:
    """Return the shape of one raw sample as the network sees it, with channels first."""
    return (x.shape[3], *x.shape[1:3]) if x.ndim == 4 else (1, *x.shape[1:])[x.ndim < 3 :]
