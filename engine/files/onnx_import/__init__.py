"""Opening a network that was trained elsewhere, from an ONNX file.

    file --reading--> operations and arrays --operations--> Sketch --assembly--> Design and weights

`curves` recognises an activation however many operations spell it out.
"""

from pathlib import Path

from engine.member import Member
from engine.messages import require_onnx


def is_onnx(path: Path) -> bool:
    return path.suffix.lower() == ".onnx"


def read_onnx(file: Path) -> Member:
    """Return the network on a shape alone, since the file says nothing of its data."""
    require_onnx()
    from engine.files.onnx_import.graph import member_in

    return member_in(file)
