"""All of a network's arrays as views of one flat array.

An optimiser step, a checkpoint or a gradient norm is then a few calls for the whole network.
The order is: weights, then biases and scales, then BatchNorm's running averages.
"""

import zlib
from collections.abc import Mapping
from typing import get_args

import numpy as np
from numpy.typing import DTypeLike

from engine.design.survey import Survey
from engine.layers.base import Parameter, Role
from engine.layers.operation import Tensor
from engine.messages import InputError
from engine.shapes import Array, aligned_zeros, shape_text, size


class Weights:
    def __init__(self, survey: Survey, dtype: DTypeLike = np.float32) -> None:
        self.declared: dict[str, Parameter] = {
            f"{node_id}.{parameter.name}": parameter
            for node_id, facts in survey.facts.items()
            for parameter in facts.parameters
        }
        self.places: dict[str, slice] = {}
        ends, end = {}, 0
        for role in get_args(Role):
            for key, parameter in self.declared.items():
                if parameter.role == role:
                    self.places[key] = slice(end, end := end + size(parameter.shape))
            ends[role] = end
        self.penalised = slice(0, ends["weight"])
        self.trained = slice(0, ends["offset"])
        self.statistics = slice(ends["offset"], end)
        self.flat = aligned_zeros((end,), dtype)

    @property
    def located(self) -> list[tuple[slice, Parameter]]:
        return [(self.places[key], parameter) for key, parameter in self.declared.items()]

    def initialise(self, seed: int) -> None:
        for key, array in self.named().items():
            initial = self.declared[key].initial
            if callable(initial):
                # A stream for each layer, so that editing one leaves the others' start unchanged.
                rng = np.random.default_rng([seed, zlib.crc32(key.encode())])
                array[...] = initial(rng, array.shape)
            else:
                array[...] = initial

    def named(self, flat: Array | None = None) -> dict[str, Array]:
        """Return views, in PyTorch's shapes, of the weights or of any array laid out like them."""
        flat = self.flat if flat is None else flat
        return {key: flat[self.places[key]].reshape(p.shape) for key, p in self.declared.items()}

    def load(self, arrays: Mapping[str, Array]) -> None:
        """Copy in a complete set of named arrays."""
        if odd := arrays.keys() ^ self.declared.keys():
            raise InputError("The weights do not fit the design: see {array}.", array=min(odd))
        for key, view in self.named().items():
            if arrays[key].shape != view.shape:
                raise InputError(
                    "{array} is {found}, but the design needs {needed}.",
                    array=key,
                    found=shape_text(arrays[key].shape),
                    needed=shape_text(view.shape),
                )
            view[...] = arrays[key]

    def tensors(self, gradients: Array | None) -> dict[str, Tensor]:
        """Pair each array with its gradient: weights as matrices, all else as columns."""
        tensors = {}
        for key, parameter in self.declared.items():
            rows = parameter.shape[0] if parameter.role == "weight" else size(parameter.shape)
            value = self.flat[self.places[key]].reshape(rows, -1)
            grad: Array = np.empty(0)
            if gradients is not None and parameter.role != "statistic":
                grad = gradients[self.places[key]].reshape(rows, -1)
            tensors[key] = Tensor(parameter.shape, value, grad)
        return tensors

    def new_statistics(self) -> tuple[Array, dict[str, Array]]:
        """Return zeros laid out like the running averages, and each one's column of them."""
        flat, start = np.zeros_like(self.flat[self.statistics]), self.statistics.start
        return flat, {
            key: flat[place.start - start : place.stop - start, None]
            for key, place in self.places.items()
            if place.start >= start
        }
