"""Export to ONNX, with the preprocessing inside the graph."""

from engine.messages import InputError, require_onnx
from engine.model import Model
from engine.shapes import bytes_text

MAX_WEIGHT_BYTES = 1900 * 2**20
"""A file must stay under 2 GiB."""


def onnx_bytes(model: Model) -> bytes:
    require_onnx()
    if (size := sum(member.survey.weight_bytes for member in model.members)) > MAX_WEIGHT_BYTES:
        raise InputError(
            "The weights take {size}, more than an ONNX file holds. Export to PyTorch instead.",
            size=bytes_text(size),
        )
    from engine.export.onnx.graph import onnx_model

    return bytes(onnx_model(model).SerializeToString())
