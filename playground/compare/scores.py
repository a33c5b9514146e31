"""The scores by which runs are compared. The test rows take no part, since comparing chooses."""

from engine.data.dataset import Dataset
from engine.member import RunRecord
from engine.model import Model
from engine.training.scoring import Scores
from playground.widgets.text import number_text, tr


def validated(model: Model, dataset: Dataset) -> Model:
    """Score the validation rows alone, or the training rows where there are none."""
    return model.scored(dataset, [dataset.selection_split])


def scores_of(run: RunRecord) -> Scores:
    return run.scores.get("validation") or run.scores.get("train") or {}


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


def score_text(name: str, value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:.1%}" if name.endswith("accuracy") else number_text(value)
