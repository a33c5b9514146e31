"""The data as each layer sees it, flattened to two axes that hold steady as the weights change."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.messages import Message
from engine.shapes import Array

Axes = Literal["units", "projection", "corners", "line", "against-target"]
GRID_LINES, GRID_POINTS = 9, 25
FIRST_ROUNDS = 8


@dataclass(frozen=True, eq=False)
class Space:
    node: str
    title: Message
    axes: Axes
    """Two units themselves; two directions among more; probabilities, which pull each row to a
    corner for each class; one unit, with the rows spread out; or one unit against the target."""
    points: Array
    """(rows, 2)."""
    grid: Array | None
    """(lines, points, 2): what becomes of a square grid over the plane of inputs."""
    basis: Array
    """(values, 2), which takes the node's values to the axes."""
    boundary: tuple[float, float, float] | None = None
    """Where the answer changes from one class to the other: a, b and c in a x + b y + c = 0."""


def grid_places(low: Array, high: Array) -> Array:
    """Return (lines, points, 2), first the level lines and then the upright ones."""
    lines, points = np.linspace(low, high, GRID_LINES), np.linspace(low, high, GRID_POINTS)
    level = np.stack(np.meshgrid(points[:, 0], lines[:, 1]), axis=-1)
    upright = np.stack(np.meshgrid(lines[:, 0], points[:, 1], indexing="ij"), axis=-1)
    return np.concatenate([level, upright])


def corners(classes: int) -> Array:
    angles = np.arange(classes) * 2 * np.pi / classes
    return np.stack([np.sin(angles), np.cos(angles)], axis=1)


def steady_basis(values: Array, earlier: Array | None) -> Array:
    """Return the plane in which columns of `values` vary most, turned to match `earlier`.

    Principal components found afresh would flip and swap between frames. So they are refined
    from the last ones by power iteration, and then turned back as near to them as they go.
    """
    if len(values) <= 2:
        return np.eye(len(values), 2)
    basis = np.random.default_rng(0).normal(size=(len(values), 2)) if earlier is None else earlier
    centred = values - values.mean(axis=1, keepdims=True, dtype=np.float64)
    largest = np.abs(centred).max()
    if not 0 < largest < np.inf:
        return basis
    centred /= largest
    for _ in range(FIRST_ROUNDS if earlier is None else 1):
        refined = basis
        for _ in range(3):
            refined = centred @ (centred.T @ refined)
        plane = np.linalg.svd(refined, full_matrices=False).U
        left, _, right = np.linalg.svd(plane.T @ basis)
        basis = plane @ left @ right
    return basis


def basis_along(direction: Array, values: Array, earlier: Array | None) -> Array:
    """Return `direction`, and at right angles to it the one in which `values` vary most."""
    along = direction / np.linalg.norm(direction)
    rest = values - np.outer(along, along @ values)
    rest -= rest.mean(axis=1, keepdims=True)
    across = np.ones(len(along)) if earlier is None else earlier[:, 1]
    for _ in range(3 * FIRST_ROUNDS if earlier is None else 3):
        refined = rest @ (rest.T @ across)
        if 0 < (length := np.linalg.norm(refined)) < np.inf:
            across = refined / length
    return np.stack([along, across], axis=1)
