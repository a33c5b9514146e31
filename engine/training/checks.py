"""Whether a design, its data and its training settings can work together."""

from dataclasses import dataclass

from engine.data.dataset import Dataset
from engine.design.graph import OUTPUT
from engine.design.problems import Problem, Repair, layer_problem
from engine.design.survey import BYTES_PER_VALUE, Survey
from engine.layers.base import Note
from engine.memory import ALWAYS_THERE, available_memory
from engine.messages import InputError, Message
from engine.shapes import bytes_text
from engine.training.losses import loss_for
from engine.training.optimisers import OPTIMISERS
from engine.training.settings import TrainingSettings


@dataclass(frozen=True)
class Memory:
    """The bytes that training needs, apart from the data."""

    weights: int
    optimiser: int
    """The gradients, and the optimiser's averages."""
    activations: int
    """A batch's values and their gradients."""

    @classmethod
    def of(cls, survey: Survey, settings: TrainingSettings, dataset: Dataset | None) -> Memory:
        batch = min(settings.batch_size, len(dataset.train)) if dataset else settings.batch_size
        folds = len(dataset.folds) if dataset else 1
        return cls(
            folds * survey.weight_bytes,
            folds * survey.weight_bytes * (1 + OPTIMISERS[settings.optimizer].memories),
            folds * 2 * survey.buffered_values * batch * BYTES_PER_VALUE,
        )

    @property
    def copies(self) -> int:
        """Two checkpoints, and what the short last batch, scoring and the plots use."""
        return 4 * self.weights + 2 * self.activations

    @property
    def total(self) -> int:
        return self.weights + self.optimiser + self.activations + self.copies


def training_problems(
    survey: Survey, settings: TrainingSettings, dataset: Dataset
) -> list[Problem]:
    """Return the design's own problems, and those that come with this data and these settings."""
    problems = list(survey.problems)
    task, labels = dataset.signature.task, dataset.encoder.targets.labels
    loss = loss_for(settings.loss, survey.head, task)
    if (
        loss.from_logits
        and survey.head != "step"
        and (task == "regression" or survey.head == "linear")
    ):
        message = Message(
            "{loss} compares probabilities of classes, but Output gives a plain number here.",
            loss=Message(loss.label),
        )
        repair = Repair(Message("Use MSE"), training={"loss": "auto"})
        problems.append(Problem("loss-needs-classes", OUTPUT, message, repair))
    y = dataset.train.y
    if task == "regression" and survey.head == "sigmoid" and (y.min() < 0 or y.max() > 1):
        message = Message(
            "A sigmoid gives 0 to 1, but after scaling the targets run from {low:.3g} to "
            "{high:.3g}, so {node} cannot reach them.",
            low=float(y.min()),
            high=float(y.max()),
        )
        note = Note(
            "head-out-of-range", message, (Message("Use a linear output"), {"head": "auto"})
        )
        problems.append(layer_problem(survey.design[OUTPUT], note, blocking=False))
    weights = settings.class_weights
    if labels and isinstance(weights, tuple) and len(weights) != len(labels):
        message = Message(
            "There are {weights} class weights for {classes} classes.",
            weights=len(weights),
            classes=len(labels),
        )
        repair = Repair(Message("Use balanced weights"), training={"class_weights": "balanced"})
        problems.append(Problem("class-weights", OUTPUT, message, repair))
    if survey.batch_normalised and min(settings.batch_size, len(dataset.train)) == 1:
        node = survey.batch_normalised[0]
        message = Message(
            "BatchNorm in {node} compares the rows of a batch, so a batch of one row cannot "
            "train it. Use a batch size of 2 or more, or LayerNorm.",
            node=node.title,
        )
        repair = Repair(Message("Use batches of 32"), training={"batch_size": 32})
        problems.append(Problem("batch-of-one", node.id, message, repair))
    if settings.patience and not dataset.validation:
        message = Message(
            "Early stopping watches the validation loss, but no rows are held back for that, "
            "so training will not stop early."
        )
        repair = Repair(Message("Turn early stopping off"), training={"patience": 0})
        problems.append(Problem("no-validation", None, message, repair, blocking=False))
    return problems + _memory_problems(survey, Memory.of(survey, settings, dataset))


def _memory_problems(survey: Survey, memory: Memory) -> list[Problem]:
    if memory.total < ALWAYS_THERE or memory.total <= (free := available_memory()):
        return []
    message = Message(
        "Training this needs about {total}: {weights} of weights, {optimiser} for gradients and "
        "the optimiser, {activations} of activations and {copies} of working copies. This "
        "computer has {free} free. Use narrower layers or smaller batches.",
        total=bytes_text(memory.total),
        weights=bytes_text(memory.weights),
        optimiser=bytes_text(memory.optimiser),
        activations=bytes_text(memory.activations),
        copies=bytes_text(memory.copies),
        free=bytes_text(free),
    )
    largest = max(
        survey.facts, key=lambda i: survey.facts[i].count + survey.facts[i].buffered_values
    )
    return [Problem("too-large", largest, message)]


def require_trainable(survey: Survey, settings: TrainingSettings, dataset: Dataset) -> None:
    for problem in training_problems(survey, settings, dataset):
        if problem.blocking:
            raise InputError(problem.message)
