"""From an untrusted file's bytes to plain operations and arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import onnx
from onnx import helper, numpy_helper

from engine.memory import require_memory
from engine.messages import InputError
from engine.shapes import Array, Shape, bytes_text
from engine.storage import reading

MAX_BYTES = 2**31
MAX_FIELDS = 500_000
"""Two bytes of a file can become 200 of memory, so its fields are counted before it is parsed."""
MAX_OPERATIONS = 20_000
COPIES = 5
"""Of a weight, on its way from the file to the network."""
_DOMAINS = ("", "ai.onnx", "ai.onnx.ml")
_FIXED_BYTES = {1: 8, 5: 4}
_VARINT, _SIZED = 0, 2


@dataclass(frozen=True)
class Operation:
    name: str
    inputs: tuple[str, ...]
    """An optional input that is not given is empty."""
    outputs: tuple[str, ...]
    attributes: Mapping[str, Any]


@dataclass(frozen=True)
class Graph:
    inputs: Mapping[str, Shape]
    """With 0 for a length that the file leaves open."""
    outputs: tuple[str, ...]
    constants: Mapping[str, Array]
    operations: tuple[Operation, ...]
    producer: str
    notes: Mapping[str, str]


def read_graph(file: Path) -> Graph:
    with reading(file):
        if (length := file.stat().st_size) > MAX_BYTES:
            raise _too_large(file, length)
        if not file.is_file():
            raise InputError("{file} is a folder or a device. Give a file's name.", file=str(file))
        require_memory(COPIES * length)
        content = file.read_bytes()
    _count_fields(file, content)
    model = onnx.load_model_from_string(content)
    graph, arrays = model.graph, _Arrays(file)
    if not graph.output:
        raise ValueError("it has no output")
    if len(graph.node) > MAX_OPERATIONS:
        raise _too_complex(file)
    constants = {tensor.name: arrays.read(tensor) for tensor in graph.initializer}
    inputs = {
        each.name: tuple(max(axis.dim_value, 0) for axis in each.type.tensor_type.shape.dim)
        for each in graph.input
        if each.name not in constants
    }
    return Graph(
        inputs,
        tuple(each.name for each in graph.output),
        constants,
        tuple(_operation(node, arrays) for node in graph.node),
        model.producer_name,
        {each.key: each.value for each in model.metadata_props},
    )


def _too_large(file: Path, length: int) -> InputError:
    return InputError(
        "{file} takes {size}, and the limit is {limit}.",
        file=file.name,
        size=bytes_text(length),
        limit=bytes_text(MAX_BYTES),
    )


def _too_complex(file: Path) -> InputError:
    return InputError("{file} has far more parts than a design can have.", file=file.name)


def _count_fields(file: Path, content: bytes) -> None:
    """Walk the Protocol Buffers messages without building them."""
    at, inside = 0, [(onnx.ModelProto.DESCRIPTOR, len(content))]

    def number() -> int:
        nonlocal at
        value = 0
        for shift in range(0, 70, 7):
            byte, at = content[at], at + 1
            value |= (byte & 127) << shift
            if byte < 128:
                break
        return value

    for _ in range(MAX_FIELDS):
        while at >= inside[-1][1]:
            inside.pop()
            if not inside:
                return
        field, kind = divmod(number(), 8)
        value = number() if kind in (_VARINT, _SIZED) else _FIXED_BYTES[kind]
        known = inside[-1][0].fields_by_number.get(field)
        if kind == _SIZED and known and known.message_type:
            inside.append((known.message_type, at + value))
        elif kind != _VARINT:
            at += value
    raise _too_complex(file)


def _operation(node: Any, arrays: _Arrays) -> Operation:
    def plain(value: Any) -> Any:
        if isinstance(value, onnx.TensorProto):
            return arrays.read(value)
        if isinstance(value, list):
            return [plain(each) for each in value]
        return value.decode() if isinstance(value, bytes) else value

    name = node.op_type if node.domain in _DOMAINS else f"{node.domain}.{node.op_type}"
    attributes = {each.name: plain(helper.get_attribute_value(each)) for each in node.attribute}
    return Operation(name, tuple(node.input), tuple(node.output), attributes)


class _Arrays:
    """Keeps count of their bytes, since many arrays can name the same part of another file."""

    def __init__(self, file: Path) -> None:
        self.file, self.total = file, 0

    def read(self, tensor: Any) -> Array:
        if min(tensor.dims, default=0) < 0:
            raise ValueError("an array has a negative length")
        length = prod(tensor.dims) * helper.tensor_dtype_to_np_dtype(tensor.data_type).itemsize
        self.total += length
        if self.total > MAX_BYTES:
            raise _too_large(self.file, self.total)
        require_memory(COPIES * self.total)
        if tensor.data_location == onnx.TensorProto.EXTERNAL:
            place = {each.key: each.value for each in tensor.external_data}
            content = self._external(place["location"], int(place.get("offset", 0)), length)
            tensor = onnx.TensorProto(
                dims=tensor.dims, data_type=tensor.data_type, raw_data=content
            )
        array: Array = numpy_helper.to_array(tensor)
        return array

    def _external(self, location: str, offset: int, length: int) -> bytes:
        folder = self.file.absolute().parent.resolve()
        # The name is judged before it is followed, since looking up a network path contacts it.
        is_inside = not Path(location).anchor and ".." not in Path(location).parts
        if not (is_inside and (path := (folder / location).resolve()).is_relative_to(folder)):
            raise InputError(
                "{file} asks for weights from {path}, which is outside its own folder.",
                file=self.file.name,
                path=location,
            )
        if not path.is_file():
            raise InputError(
                "{file} keeps its weights in {path}, which is missing. Keep the two together.",
                file=self.file.name,
                path=location,
            )
        with reading(path), path.open("rb") as other:
            other.seek(offset)
            return other.read(length)
