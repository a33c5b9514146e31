"""The quantities that a lesson can quote and compare. One that does not apply is NaN."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import isfinite, nan

import numpy as np

from engine.data.generated import Generated
from engine.layers.operation import Mode
from engine.lessons.outcome import Outcome
from engine.messages import Message, no_progress
from engine.network.inference import classes_of, probabilities_of
from engine.probes.examples import shifted
from engine.probes.prediction import cell_middles, empty_field
from engine.probes.statistics import LayerFigures
from engine.shapes import bytes_text, is_image
from engine.training.answered import answered_by
from engine.training.scoring import r_squared

DROPOUT_ON, BATCH_STATISTICS = Mode(dropout=True), Mode(batch_statistics=True)
DROPOUT_PASSES = 100
SHIFT_PIXELS = 3
GRID = 128
MAX_COMPARED_UNITS = 1024
"""Each is compared with every other, and a measure cannot be cancelled."""


def as_number(value: float) -> str:
    """Three digits. A power of ten is written in the lessons' markup."""
    if value == 0 or 0.001 <= abs(value) < 1000:
        return f"{value:.3g}".replace("-", "−")
    if 1000 <= value < 100_000:
        return as_count(value)
    digits, power = f"{value:.1e}".split("e")
    return f"{digits}×10^{{{int(power)}}}".replace("-", "−")


def as_count(value: float) -> str:
    return f"{value:,.0f}"


def as_share(value: float) -> str:
    return f"{value:.1%}"


@dataclass(frozen=True)
class Measure:
    label: Message
    take: Callable[[Outcome], float | None]
    format: Callable[[float], str] = as_number

    def of(self, outcome: Outcome) -> float:
        with np.errstate(all="ignore"):
            value = self.take(outcome)
        return nan if value is None else float(value)

    def text(self, value: float) -> str:
        return self.format(value) if isfinite(value) else "–"


def _full_epochs(run: Outcome) -> float:
    record = run.model.run
    return run.project.training.horizon if record.stopped == "early" else record.epochs


def _score(split: str, name: str) -> Callable[[Outcome], float | None]:
    def score(run: Outcome) -> float | None:
        rows = run.data.splits[split]
        return answered_by(run.scorer(rows), split).scores().get(name) if rows else None

    return score


def _gap(run: Outcome) -> float:
    return run.scorer(run.data.train).score() - run.scorer(run.held_out).score()


def _rare_found(run: Outcome) -> float | None:
    if run.data.signature.task != "classification":
        return None
    rare = run.held_out.y == np.bincount(run.data.train.y).argmin()
    hits = run.scorer(run.held_out).predictions() == run.held_out.y
    return float(hits[rare].mean()) if rare.any() else None


def _bend(run: Outcome) -> float | None:
    """The share of the logits' variance that no straight function of the inputs explains."""
    if not np.isfinite(run.logits).all():
        return None
    x = np.column_stack([run.held_out.x, np.ones(len(run.held_out))])
    return 1 - r_squared(run.logits, x @ np.linalg.lstsq(x, run.logits)[0])


def _curve_error(run: Outcome) -> float | None:
    """The root mean square distance from a generated curve without its noise and outliers."""
    source = run.project.data.source
    if not (isinstance(source, Generated) and run.data.signature.task == "regression"):
        return None
    clean = source.changed(noise=0, outliers=0).load(no_progress)
    fitted = run.model.decode(run.model.logits(run.data.encode_plane(clean.x)))
    return float(np.sqrt(np.mean((fitted - clean.y) ** 2)))


def _boundary_length(run: Outcome) -> float | None:
    """In widths of the picture, counted by where neighbouring cells of a grid differ in class."""
    field = empty_field(run.data)
    if not (field and field.labels and len(field.low) == 2):
        return None
    places = run.data.encode_plane(cell_middles(field, GRID).reshape(-1, 2))
    classes = run.model.decode(run.model.logits(places)).reshape(GRID, GRID)
    changes = (classes[1:] != classes[:-1]).sum() + (classes[:, 1:] != classes[:, :-1]).sum()
    return float(np.pi / 4 * changes / GRID)  # a slanting line crosses 4/π times as many cells


def _distinct_units(run: Outcome) -> int | None:
    weights = run.model.arrays[f"{run.survey.layers[0].id}.weight"]
    if len(weights) > MAX_COMPARED_UNITS:
        return None
    units = weights.reshape(len(weights), -1)
    tolerance = 1e-3 * np.abs(units).max()  # rounding may part twins in the last digits
    twins = (np.abs(units[:n] - units[n]).max(axis=1) <= tolerance for n in range(len(units)))
    return sum(not earlier.any() for earlier in twins)


def _gradient(index: int) -> Callable[[Outcome], float | None]:
    def gradient(run: Outcome) -> float | None:
        return run.layers_before[index].gradient_norm if len(run.survey.layers) > 5 else None

    return gradient


def _gradient_gap(run: Outcome) -> float | None:
    early, late = _gradient(2)(run), _gradient(-3)(run)
    return float(abs(np.log10(late / early))) if early and late else None


def _signal(run: Outcome) -> float | None:
    return run.layers_before[-2].activation_std if len(run.survey.layers) > 1 else None


def _signal_range(run: Outcome) -> float | None:
    spreads = np.array([layer.activation_std for layer in run.layers_before[:-1]])
    return float(spreads.max() / spreads.min()) if spreads.size else None


def _mean(layers: Iterable[LayerFigures], figure: str) -> float | None:
    shares = [share for layer in layers if (share := getattr(layer, figure)) is not None]
    return float(np.mean(shares)) if shares else None


def _probability_sum(run: Outcome) -> float:
    """Of the row whose probabilities are furthest from summing to 1."""
    sums = probabilities_of(run.survey.head, run.logits.T.astype(np.float32, order="C")).sum(axis=1)
    return float(sums[np.abs(sums - 1).argmax()])


def _jitter(mode: Mode) -> Callable[[Outcome], float]:
    """How far two answers for one row lie apart, in the target's units or as a share changed."""

    def jitter(run: Outcome) -> float:
        first, second = (
            run.model.decode(run.model.logits(run.held_out.x, mode=mode, seed=seed))
            for seed in (0, 1)
        )
        classifies = run.data.signature.task == "classification"
        return float(np.mean(first != second if classifies else np.abs(first - second)))

    return jitter


def _dropout_score(run: Outcome) -> float:
    scores = [run.scorer(run.held_out, DROPOUT_ON, seed).score() for seed in range(10)]
    return float(np.mean(scores))


def _dropout_agreement(run: Outcome) -> float:
    """How much of the usual output is explained by the mean of many passes with dropout on."""
    passes = (
        run.model.logits(run.held_out.x, mode=DROPOUT_ON, seed=seed)
        for seed in range(DROPOUT_PASSES)
    )
    return r_squared(run.logits, np.mean(list(passes), axis=0))


def _alone(mode: Mode) -> Callable[[Outcome], float | None]:
    """The accuracy when each row is a batch of its own."""

    def accuracy(run: Outcome) -> float | None:
        if run.data.signature.task != "classification":
            return None
        rows = run.held_out.sample(500)
        inference = run.scorer(rows.sample(1), mode).inference
        logits = np.hstack([inference.logits(row[None]) for row in rows.x])
        return float(np.mean(classes_of(run.survey.head, logits) == rows.y))

    return accuracy


def _shifted_accuracy(run: Outcome) -> float | None:
    if not is_image(run.data.signature.input_shape):
        return None
    rows = run.held_out.sample(2000)
    images = np.stack([shifted(image, SHIFT_PIXELS, 0) for image in run.data.raw.x[rows.index]])
    return run.scorer(replace(rows, x=run.data.encoder.encode(images))).score()


# fmt: off
MEASURES = {
    "parameters": Measure(Message("Parameters"), lambda run: run.survey.parameters, as_count),
    "first_layer_parameters": Measure(
        Message("Parameters of the first layer"),
        lambda run: run.survey.facts[run.survey.layers[0].id].count, as_count),
    "memory": Measure(
        Message("Memory for the weights"), lambda run: run.survey.weight_bytes, bytes_text),
    "layers": Measure(Message("Number of layers"), lambda run: len(run.survey.layers), as_count),
    "epochs": Measure(Message("Epochs"), lambda run: run.model.run.epochs, as_count),
    "full_epochs": Measure(
        Message("Epochs (all count if Patience ends the run)"), _full_epochs, as_count),
    "first_loss": Measure(
        Message("Loss before training"), lambda run: run.untrained.scorer(run.data.train).loss()),
    "train_loss": Measure(Message("Training loss"), _score("train", "loss")),
    "plotted_train_loss": Measure(
        Message("Training loss as plotted"), lambda run: run.model.history.train_loss.last),
    "validation_loss": Measure(Message("Validation loss"), _score("validation", "loss")),
    "train_accuracy": Measure(Message("Training accuracy"), _score("train", "accuracy"), as_share),
    "accuracy": Measure(Message("Validation accuracy"), _score("validation", "accuracy"), as_share),
    "train_r2": Measure(Message("Training R²"), _score("train", "r2"), "{:.3f}".format),
    "r2": Measure(Message("Validation R²"), _score("validation", "r2"), "{:.3f}".format),
    "gap": Measure(Message("Training score minus validation score"), _gap, "{:.2f}".format),
    "rare_found": Measure(Message("Share of the rare class found"), _rare_found, as_share),
    "shifted_accuracy": Measure(Message("Accuracy on shifted images"), _shifted_accuracy, as_share),
    "curve_error": Measure(Message("Distance from the true curve"), _curve_error),
    "bend": Measure(Message("Share of the output that is not straight"), _bend, as_share),
    "boundary_length": Measure(
        Message("Length of the decision boundary"), _boundary_length, "{:.1f}".format),
    "distinct_units": Measure(Message("Different units in layer 1"), _distinct_units, as_count),
    "signal": Measure(Message("Spread of the last hidden layer at the start"), _signal),
    "signal_range": Measure(Message("Widest layer's spread over the narrowest's"), _signal_range),
    "early_gradient": Measure(Message("Gradient of layer 3 at the start"), _gradient(2)),
    "late_gradient": Measure(
        Message("Gradient of the third layer from the end at the start"), _gradient(-3)),
    "gradient_gap": Measure(
        Message("Gradient gap in orders of magnitude"), _gradient_gap, "{:.1f}".format),
    "saturated": Measure(
        Message("Saturated values at the start"),
        lambda run: _mean(run.layers_before[:-1], "saturated"), as_share),
    "dead": Measure(
        Message("Dead units"), lambda run: _mean(run.layers_after[:-1], "dead"), as_share),
    "largest_logit": Measure(Message("Largest logit"), lambda run: run.logits.max()),
    "probability_sum": Measure(
        Message("Sum of the probabilities"), _probability_sum, "{:.4f}".format),
    "jitter": Measure(Message("Jitter"), _jitter(Mode())),
    "jitter_dropout_on": Measure(Message("Jitter with dropout on"), _jitter(DROPOUT_ON)),
    "score_dropout_on": Measure(Message("Score with dropout on"), _dropout_score, "{:.3f}".format),
    "dropout_agreement": Measure(
        Message("Agreement with the mean of many dropped passes"), _dropout_agreement, as_share),
    "alone": Measure(Message("Accuracy, one row at a time"), _alone(Mode()), as_share),
    "alone_batch_statistics": Measure(
        Message("Accuracy, one row at a time with batch statistics"),
        _alone(BATCH_STATISTICS), as_share),
}
# fmt: on
