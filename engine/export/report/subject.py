"""What a report is about. Each of its sections is a function of this."""

from dataclasses import dataclass

from engine.data.dataset import Dataset
from engine.evaluation.evaluation import Evaluation
from engine.findings import Diagnosis
from engine.messages import Progress, no_progress
from engine.model import Model


@dataclass(frozen=True)
class Subject:
    model: Model
    dataset: Dataset | None = None
    evaluation: Evaluation | None = None
    """On the validation rows, or else the training rows. None without data or sound weights."""
    diagnosis: Diagnosis | None = None
    progress: Progress = no_progress
