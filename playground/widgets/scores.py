"""Scores, and the weights that they describe, in words."""

from math import isnan

from engine.training.scoring import Scores
from engine.training.state import WeightsId
from playground.widgets.text import number_text, tr


def epoch_text(epoch: float) -> str:
    return f"{epoch:.2f}" if 0 < epoch < 10 and epoch % 1 else f"{int(epoch):,}"


def weights_text(weights: WeightsId) -> str:
    if weights.which == "best":
        return tr("the best weights, of epoch {epoch}", epoch=epoch_text(weights.epoch))
    return tr("the weights of epoch {epoch}", epoch=epoch_text(weights.epoch))


def percent_text(share: float) -> str:
    return "–" if isnan(share) else f"{share:.1%}"


def main_score(scores: Scores) -> str:
    return "r2" if "r2" in scores else "accuracy"


def score_title(name: str) -> str:
    titles = {
        "loss": tr("Loss"),
        "r2": tr("R²"),
        "accuracy": tr("Accuracy"),
        "balanced_accuracy": tr("Balanced accuracy"),
    }
    return titles[name]


def scored_title(split: str, name: str) -> str:
    """Name a score with the rows that it was measured on."""
    titles = {
        ("validation", "loss"): tr("Validation loss"),
        ("validation", "accuracy"): tr("Validation accuracy"),
        ("validation", "r2"): tr("Validation R²"),
        ("train", "loss"): tr("Training loss"),
        ("train", "accuracy"): tr("Training accuracy"),
        ("train", "r2"): tr("Training R²"),
    }
    return titles[split, name]


def score_text(name: str, value: float | None) -> str:
    if value is None:
        return "–"
    if name == "r2" and value > -10:
        return f"{value:.3f}"
    return f"{value:.1%}" if name.endswith("accuracy") else number_text(value)
