"""Features that are numbers already."""

from dataclasses import dataclass, replace
from typing import Self

from engine.data.array_inputs import ArrayInputs, numbered_columns, sample_shape
from engine.data.features import Features, Inputs, ShownRow, another_kind
from engine.data.keys import array_keys
from engine.data.tables.columns import Column
from engine.messages import Progress
from engine.shapes import Array, is_image


@dataclass(frozen=True, eq=False)
class ArrayFeatures(Features):
    values: Array
    """(rows, features), or images as (rows, height, width) or (rows, height, width, channels)."""
    names: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    """Inputs to work out from the columns, as keys of EXTRAS."""

    place_name = "index"

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(Column(n, "number", self.values[:, at]) for at, n in enumerate(self.names))

    def row(self, index: int) -> ShownRow:
        x = self.values[index]
        if x.ndim > 1:
            return ShownRow(str(index), (), x)
        return ShownRow(str(index), tuple(f"{value:.6g}" for value in x.tolist()), None)

    def keys(self) -> Array:
        return array_keys(self.values)

    def fit(self, rows: Array, y: Array, scale: bool, ramps: int) -> ArrayInputs:
        shape = sample_shape(self.values)
        inputs = ArrayInputs.checked(shape=shape, columns=self.names, extras=self.extras)
        if not is_image(shape):
            return inputs
        x, axes = inputs.tidy(self.values), (1, 2, 3)
        return inputs.changed(
            range=(float(x.min(axes)[rows].min()), float(x.max(axes)[rows].max()))
        )

    def read_for(self, inputs: Inputs, progress: Progress) -> Self:
        if not isinstance(inputs, ArrayInputs):
            raise another_kind()
        if sample_shape(self.values) == inputs.shape:
            return self
        names = inputs.columns or numbered_columns(inputs.shape)
        return replace(self, values=inputs.tidy(self.values), names=names)

    def without(self, names: set[str]) -> Self:
        kept = [at for at, name in enumerate(self.names) if name not in names]
        return replace(self, values=self.values[:, kept], names=tuple(self.names[k] for k in kept))

    def plane(self, inputs: Inputs) -> Array | None:
        return self.values.astype(float) if self.values.shape[1:] in ((1,), (2,)) else None

    def at(self, places: Array) -> Array:
        return places
