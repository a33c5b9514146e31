"""What a row of the data is called, and finding it by that name."""

import numpy as np

from engine.data.images import Pictures
from engine.data.source import RawData
from engine.data.table_features import TableFeatures
from engine.data.tables.cells import Cells
from engine.data.tables.columns import ID_NAME
from engine.messages import InputError, Message
from engine.shapes import Array


def id_column(raw: RawData) -> str | None:
    """Return a column that the model does not read, and whose values tell the rows apart."""
    if not isinstance(features := raw.features, TableFeatures):
        return None
    found, used = [], {*raw.columns, *raw.targets, *(c.name for c in raw.division.times)}
    for name, cells in features.cells.columns.items():
        first = cells.values[:1000]
        is_whole = cells.texts is not None or bool((first == first.round()).all())
        if name not in used and is_whole and len(np.unique(first)) > 0.9 * len(first):
            found.append(name)
    return next((name for name in found if ID_NAME.search(name)), found[0] if found else None)


def place_of(raw: RawData, index: int) -> str:
    """Return a row's line in its file, its picture's file, or else its number counted from 1."""
    features = raw.features
    return str(index + 1) if features.place_name == "index" else features.row(index).place


def row_name(raw: RawData, index: int) -> Message | str:
    features, place = raw.features, place_of(raw, index)
    if isinstance(features, TableFeatures):
        name = id_column(raw)
        text = name and features.cells.columns[name].text(features.rows[index])
        text = f"{name} {text}" if text and text.isdecimal() else text
        return text or Message("line {line}", line=place)
    return place if isinstance(features, Pictures) else Message("row {row}", row=place)


def find_row(raw: RawData, text: str) -> int:
    """Return the index of the row with that id or file name, or else that line or number."""
    features, wanted = raw.features, text.strip().casefold()
    places, named = np.arange(1, len(raw.y) + 1), np.zeros(len(raw.y), bool)
    if isinstance(features, TableFeatures):
        places = features.cells.lines[features.rows]
        if name := id_column(raw):
            named = _cells_like(features.cells.columns[name], wanted)[features.rows]
    elif isinstance(features, Pictures):
        spellings = ((file.as_posix(), file.name, file.stem) for file in features.files)
        named = np.array([wanted in map(str.casefold, names) for names in spellings])
    if not named.any() and wanted.isdecimal() and len(wanted) < 18:
        named = places == int(wanted)
    if not named.any():
        raise InputError("No row with a known answer is called '{text}'.", text=text.strip())
    return int(named.argmax())


def _cells_like(cells: Cells, wanted: str) -> Array:
    if cells.texts is None:
        return np.asarray(cells.values == (float(wanted) if wanted.isdecimal() else np.nan))
    return np.isin(
        cells.values, [n for n, t in enumerate(cells.texts) if t.strip().casefold() == wanted]
    )
