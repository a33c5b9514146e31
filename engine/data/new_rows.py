"""The rows that someone wants predictions for."""

import os
from pathlib import Path
from typing import Any

from engine.data.arrays import required
from engine.data.encoder import Encoder
from engine.data.sources import find_source
from engine.messages import InputError, no_progress
from engine.storage import read_arrays


def read_new_rows(rows: Any, encoder: Encoder) -> Any:
    """Return what the encoder takes, from a path, a set's name, a DataFrame or an array."""
    if isinstance(rows, str | os.PathLike):
        path = Path(rows)
        if path.suffix.lower() == ".npz":
            return required(read_arrays(path), "x", path)
        return find_source(rows if isinstance(rows, str) else path).load(no_progress).x
    columns = encoder.inputs.columns
    if hasattr(rows, "columns") and columns:
        if missing := [name for name in columns if name not in rows.columns]:
            raise InputError(
                "The model needs the column '{name}', which is missing.", name=missing[0]
            )
        return rows[list(columns)]
    return rows
