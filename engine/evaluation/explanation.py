"""Why a row got its answer, and which columns matter over many rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import Any

import numpy as np

from engine.attaching import with_background
from engine.data.cautions import warn
from engine.data.new_rows import read_new_rows
from engine.data.tables.cells import Cells
from engine.data.tables.spelling import matches
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.mixing import patches
from engine.evaluation.shapley import QUICK, Shapley, Shares
from engine.evaluation.values import columns_of, reads_pictures, recipes_of, value_text
from engine.messages import InputError, Message, Progress, no_progress
from engine.model import Model
from engine.shapes import Array

NOT_CAUSES = Message("This describes the model, and not what causes what.")
SAMPLED_ROWS = 5000
WEIGHED_ROWS, FEWEST_WEIGHED, WEIGHED_MIXES = 400, 12, 250_000


@dataclass(frozen=True, eq=False)
class Explanation:
    output: str
    """The class whose probability is explained, or the target."""
    is_probability: bool
    base: float
    """The mean answer for the model's background rows."""
    prediction: float
    contributions: dict[str, float]
    """By column, or by patch of a picture. They add up to `prediction` − `base`."""
    error: float
    """The largest standard error of a contribution: 0 if they are exact."""
    values: dict[str, str]
    """The row, as the model read it."""
    predicted: str | None = None
    """The class that the row is given, by the model's threshold if it has one."""
    pixels: Array | None = None
    """For a picture: each pixel's part of its patch's contribution, as (height, width)."""

    @property
    def ranked(self) -> list[str]:
        """The columns, from the largest contribution of either sign."""
        return sorted(self.contributions, key=lambda name: -abs(self.contributions[name]))


def output_names(model: Model) -> tuple[str, ...]:
    targets = model.encoders[0].targets
    return tuple(map(str, targets.labels or targets.names))


def usual_outputs(model: Model, predictions: Array) -> Array:
    """Return what is explained of each row: the positive or the predicted class, or a target."""
    classes = len(model.labels)
    if classes > 2:
        return model.decision.classes(predictions)
    return np.full(len(predictions), model.decision.positive if classes else 0)


def explanation_of(model: Model, row: Any, shares: Shares, output: int | None) -> Explanation:
    """`shares` are those of the one row."""
    output = int(usual_outputs(model, shares.predictions)[0]) if output is None else output
    values, pixels = shares.values[0, :, output], None
    texts = {c.name: value_text(c, c.values[0]) for c in columns_of(model, row)}
    names, labels = list(texts), model.labels
    if reads_pictures(model):
        owners = patches(*row.shape[1:3])
        pixels = (values / np.bincount(owners.ravel()))[owners]
        names = [_patch_name(owners == patch) for patch in range(len(values))]
    return Explanation(
        output=output_names(model)[output],
        is_probability=len(labels) > 0,
        base=shares.base.item(output),
        prediction=shares.predictions.item(0, output),
        contributions=dict(zip(names, values.tolist(), strict=True)),
        error=float(shares.errors[0, :, output].max()),
        values=texts,
        predicted=str(labels[model.decision.classes(shares.predictions)[0]])
        if len(labels)
        else None,
        pixels=pixels,
    )


def _patch_name(inside: Array) -> str:
    y, x = (f"{p.min()}:{p.max() + 1}" for p in inside.nonzero())
    return f"pixels[{y}, {x}]"


def explain(
    model: Model, rows: Any, row: int = 0, output: object = None, anyway: bool = False
) -> Explanation:
    """Say why one row of a path, a DataFrame or an array got its answer. `row` counts from 0.

    `output` names the class or the target to explain. `anyway` is as for `Model.answers`.
    """
    if not anyway:
        model.require_sound()
    new = read_new_rows(rows, model.encoders[0], anyway=anyway)
    warn(new.report.cautions)
    inputs, names = model.encoders[0].inputs.tidy(new.inputs), output_names(model)
    if not 0 <= row < len(inputs):
        raise InputError("There is no such row. The data has {count:,}.", count=len(inputs))
    index = None if output is None else matches([str(output)], names)[0]
    if index == -1:
        raise InputError(
            "The model has no class or target called '{name}'. It has: {names}.",
            name=output,
            names=", ".join(names[:20]),
        )
    model = with_background(model, inputs) if model.awaits_data else model
    picked = inputs[row : row + 1]
    return explanation_of(model, picked, Shapley(model).of(picked), index)


def amount_text(amount: float, reach: float, sign: str = "") -> str:
    """Spell a number to the digit that matters beside `reach`, so that like ones line up."""
    if reach and not 1e-4 < reach < 1e12:
        return f"{amount:{sign}.3g}"
    digits = max(2 - floor(log10(reach or 1)), 0)
    return f"{amount:{sign}z,.{digits}f}"


def reason_columns(
    model: Model, rows: Any, count: int, progress: Progress = no_progress
) -> dict[str, Cells]:
    """Return columns reason_1 and on, with each row's largest contributions as text."""
    if reads_pictures(model):
        raise InputError("Reasons name columns, and pictures have none. Explain one picture.")
    rows = model.encoders[0].inputs.tidy(rows)
    shapley = Shapley(with_background(model, rows) if model.awaits_data else model, QUICK)
    columns, count = columns_of(model, rows), min(count, shapley.columns)
    several = output_names(model) if not len(model.labels) else ()
    endings = [f"_{name}" for name in several] if len(several) > 1 else [""]
    texts = np.empty((len(endings), count, len(rows)), object)
    for part in shapley.blocks(len(rows)):
        progress(0.85 * part.start / len(rows), Message("Explaining"))
        shares = shapley.of(rows[part])
        usual = usual_outputs(model, shares.predictions)
        for ending, at in np.ndindex(len(endings), len(usual)):
            values, row = shares.values[at, :, usual[at] + ending], part.start + at
            reach = 0.5 if len(model.labels) else np.abs(values).max()
            for rank, index in enumerate(np.argsort(-np.abs(values), kind="stable")[:count]):
                column, amount = columns[index], amount_text(values[index], reach, "+")
                value = value_text(column, column.values[row]) or "?"
                texts[ending, rank, row] = f"{column.name} = {value} ({amount})"
    return {
        f"reason_{rank + 1}{ending}": Cells.of(texts[index, rank])
        for index, ending in enumerate(endings)
        for rank in range(count)
    }


@dataclass(frozen=True, eq=False)
class Importance:
    """How far each column moves the answer: the mean size of its contributions."""

    columns: Sequence[str]
    sizes: Array
    """(columns, outputs)."""
    is_probability: bool

    def of(self, output: int | None) -> Array:
        """With no output, count all the probability that moves from class to class."""
        return np.asarray(self.sizes.sum(axis=1) / 2 if output is None else self.sizes[:, output])


def what_matters(model: Model, rows: Any, progress: Progress = no_progress) -> Importance:
    """Weigh the columns over a sample of the rows."""
    shapley = Shapley(model, QUICK, progress=progress)
    count = np.clip(WEIGHED_MIXES // len(shapley.mixes.sizes), FEWEST_WEIGHED, WEIGHED_ROWS)
    shares = shapley.of(rows[sample_of(np.arange(len(rows)), count)], progress)
    names = [recipe.name for recipe in recipes_of(model)]
    return Importance(names, np.abs(shares.values).mean(axis=0), len(model.labels) > 0)


def sample_of(index: Array, count: int) -> Array:
    """Return at most `count` of them in a random order, the same ones every time."""
    return np.random.default_rng(0).choice(index, min(count, len(index)), replace=False)


def sampled_rows(evaluation: Evaluation) -> Any:
    """Return enough of the rows to show which values each column takes."""
    return evaluation.dataset.raw.x[sample_of(evaluation.answered.index, SAMPLED_ROWS)]
