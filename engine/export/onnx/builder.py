"""Collects the nodes and constants of an ONNX graph. A value is known by its name."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from onnx import helper, numpy_helper

VERSIONS, TEXT_VERSIONS = (17, 8), (20, 9)
"""The oldest opset and file format that will do, so that older runtimes open the file too."""
ML_OPSET = 2


def _element(dtype: DTypeLike) -> int:
    return int(helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


class Builder:
    def __init__(self, reserved: Sequence[str]) -> None:
        """`reserved` are the names of inputs and outputs, which no other value may take."""
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.inputs: list[Any] = []
        self.outputs: list[Any] = []
        self.prefix = ""
        """Put before the names of weights, to tell the members of an ensemble apart."""
        self._taken = set(reserved)
        self._made: dict[object, str] = {}
        """Members read the same text and numbers in many of the same ways, which are done once."""
        self._numbers = count(1)

    def _name(self, wish: str) -> str:
        name = wish
        while name in self._taken:
            name = f"{wish}_{next(self._numbers)}"
        self._taken.add(name)
        return name

    def input(self, name: str, dtype: DTypeLike, shape: Sequence[int]) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, _element(dtype), ["N", *shape]))
        return name

    def output(self, name: str, value: str, width: int, dtype: DTypeLike = np.float32) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, _element(dtype), ["N", width]))

    def constant(self, value: ArrayLike, dtype: DTypeLike = np.float32, name: str = "") -> str:
        tensor = numpy_helper.from_array(np.asarray(value, dtype))
        key = self.prefix + name if name else tensor.SerializeToString()
        if key not in self._made:
            tensor.name = self._made[key] = self._name(self.prefix + name if name else "c")
            self.constants.append(tensor)
        return self._made[key]

    def double(self, value: ArrayLike) -> str:
        return self.constant(value, np.float64)

    def op(self, kind: str, *inputs: str, outputs: int = 1, **attributes: Any) -> str:
        """Return the first output."""
        if (key := (kind, inputs, repr(attributes))) not in self._made:
            names = [self._name(kind.lower()) for _ in range(outputs)]
            self.nodes.append(helper.make_node(kind, inputs, names, **attributes))
            self._made[key] = names[0]
        return self._made[key]

    def cast(self, x: str, dtype: DTypeLike) -> str:
        return self.op("Cast", x, to=_element(dtype))

    def integers(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def model(self, metadata: dict[str, str]) -> Any:
        graph = helper.make_graph(self.nodes, "network", self.inputs, self.outputs, self.constants)
        reads_text = any(node.op_type in ("RegexFullMatch", "StringSplit") for node in self.nodes)
        opset, file_format = TEXT_VERSIONS if reads_text else VERSIONS
        domains = sorted({node.domain for node in self.nodes})
        model = helper.make_model(
            graph,
            producer_name="MLP Playground",
            ir_version=file_format,
            opset_imports=[helper.make_opsetid(d, ML_OPSET if d else opset) for d in domains],
        )
        helper.set_model_props(model, metadata)
        return model
