"""The one example that is followed through a network: a row, a place on a plane or a drawing."""

from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.shapes import Array, is_image


@dataclass(frozen=True, eq=False)
class Pick:
    """What a person has chosen. It suits any data, since what does not apply is ignored."""

    row: int = 1
    """Among the validation rows, or else the training rows. XOR's first would be all zeros."""
    index: int | None = None
    """In place of `row`: any row, by where it stands in the raw data."""
    place: tuple[float, ...] | None = None
    ink: Array | None = None
    """A drawing of any size, from 0 for paper to 1 for ink."""
    shift: tuple[int, int] = (0, 0)
    """Pixels to the right and down."""
    label: int = 0
    """The class that a drawing is meant to be."""


@dataclass(frozen=True)
class Example:
    x: Array
    """As the network reads it."""
    y: Array
    """A class index, or scaled targets."""
    is_row: bool
    """If not, `y` is assumed: that of the nearest row, or what a drawing is meant to be."""
    place: Array | None = None
    image: Array | None = None
    """(height, width, channels), from 0 to 1."""


def picked_row(dataset: Dataset, pick: Pick) -> tuple[Rows, int]:
    """Return the part that holds the row, and its place there."""
    for rows in dataset.splits.values():
        if rows and pick.index is not None and len(at := np.flatnonzero(rows.index == pick.index)):
            return rows, int(at[0])
    return dataset.selection_rows, pick.row % len(dataset.selection_rows)


def example_of(dataset: Dataset, pick: Pick) -> Example:
    (rows, row), plane = picked_row(dataset, pick), dataset.plane
    if is_image(dataset.signature.input_shape):
        image = dataset.raw.x[rows.index[row]] if pick.ink is None else _drawn(dataset, pick.ink)
        image = shifted(image, *pick.shift).astype(float)
        labels = len(dataset.encoder.targets.labels)
        y = np.array(pick.label % labels) if labels and pick.ink is not None else rows.y[row]
        shown = np.atleast_3d((image - image.min()) / (np.ptp(image) or 1))
        return Example(dataset.encoder.encode(image[None])[0], y, pick.ink is None, image=shown)
    if plane is None:
        return Example(rows.x[row], rows.y[row], True)
    if pick.place is None or len(pick.place) != plane.shape[1]:
        return Example(rows.x[row], rows.y[row], True, plane[rows.index[row]])
    place, spans = np.array(pick.place), np.ptp(plane, axis=0)
    known = [part for part in (dataset.train, dataset.validation) if part]
    places = plane[np.concatenate([part.index for part in known])]
    distances = np.square((places - place) / np.where(spans > 0, spans, 1)).sum(axis=1)
    y = np.concatenate([part.y for part in known])[distances.argmin()]
    return Example(dataset.encode_plane(place[None])[0], y, bool(distances.min() == 0), place)


def _image(dataset: Dataset, row: int) -> Array:
    rows = dataset.selection_rows
    return np.array(dataset.raw.x[rows.index[row % len(rows)]])


def _drawn(dataset: Dataset, ink: Array) -> Array:
    """Turn a drawing into an image with the data's size, paper and pen."""
    from PIL import Image

    _, height, width = dataset.signature.input_shape
    drawing = Image.fromarray(ink.astype(np.float32))
    small = np.asarray(drawing.resize((width, height), Image.Resampling.BOX))
    examples = np.stack([_image(dataset, row) for row in range(32)]).astype(float)
    paper, darkest, lightest = _background(examples[0]), examples.min(), examples.max()
    pen = lightest if np.mean(paper) < (darkest + lightest) / 2 else darkest
    strokes = small.reshape(height, width, *[1] * (examples.ndim - 3))
    return np.asarray(paper + strokes * (pen - paper))


def _background(image: Array) -> Array:
    edges = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    return np.asarray(np.median(edges, axis=0))


def shifted(image: Array, right: int, down: int) -> Array:
    """Move an image of (height, width) or (height, width, channels), filling in its background."""
    rows, columns = np.arange(image.shape[0]) - down, np.arange(image.shape[1]) - right
    outside = (
        ((rows < 0) | (rows >= len(rows)))[:, None] | (columns < 0) | (columns >= len(columns))
    )
    moved = np.roll(image, (down, right), axis=(0, 1))
    moved[outside] = _background(image)
    return moved
