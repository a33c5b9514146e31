"""Scores, and the weights that they describe, in words."""

from collections.abc import Sequence
from math import isnan

from engine.messages import Message
from engine.model import Model
from engine.training.metrics import METRICS, figure
from engine.training.state import WeightsId
from playground.widgets.text import number_text, say, tr


def epoch_text(epoch: float) -> str:
    return f"{epoch:.2f}" if 0 < epoch < 10 and epoch % 1 else f"{int(epoch):,}"


def weights_text(weights: WeightsId) -> str:
    if weights.which == "best":
        return tr("the best weights, of epoch {epoch}", epoch=epoch_text(weights.epoch))
    return tr("the weights of epoch {epoch}", epoch=epoch_text(weights.epoch))


def model_text(model: Model) -> str:
    if len(model.members) > 1:
        return tr("{count} networks", count=len(model.members))
    return weights_text(model.run.weights_id)


def percent_text(share: float) -> str:
    return "–" if isnan(share) else f"{share:.1%}"


def score_title(name: str) -> str:
    return say(Message(METRICS[name].label)) if name in METRICS else tr("Loss")


def scored_title(split: str, name: str) -> str:
    """Name a score with the rows that it was measured on."""
    titles = {
        ("validation", "loss"): tr("Validation loss"),
        ("validation", "accuracy"): tr("Validation accuracy"),
        ("validation", "r2"): tr("Validation R²"),
        ("validation", "log_loss"): tr("Validation log loss"),
        # With the word before them, these two would not fit.
        ("validation", "average_precision"): tr("Average precision"),
        ("validation", "balanced_accuracy"): tr("Balanced accuracy"),
        ("train", "loss"): tr("Training loss"),
        ("train", "accuracy"): tr("Training accuracy"),
        ("train", "r2"): tr("Training R²"),
    }
    other = Message("Validation {score}" if split == "validation" else "Training {score}")
    return titles.get((split, name)) or say(other.with_values(score=score_title(name)))


def score_text(name: str, value: float | None) -> str:
    if value is None:
        return "–"
    is_size = name not in METRICS or METRICS[name].sign < 0 or value <= -10
    return number_text(value) if is_size else figure(name, value)


def ends_text(name: str, interval: Sequence[float] | None) -> str:
    """Write an interval where there is little room."""
    low, high = (score_text(name, end) for end in interval or (None, None))
    if low.startswith("-"):  # a dash would read as another minus sign
        return tr("{low} to {high}", low=low, high=high)
    return f"{low.removesuffix('%')}–{high}" if interval else ""
