"""How to train."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from engine.settings import Choice, Hints, Option, Settings
from engine.training.losses import LOSSES, Focal
from engine.training.optimisers import OPTIMISERS
from engine.training.schedules import SCHEDULES, StepDown

UNATTENDED_EPOCHS = 500
"""What "until stopped" means where nobody is there to stop it, or a schedule needs an end."""

AUTO_LOSS = Option("Auto", "Cross-entropy for classes, MSE for quantities.")
PENALTIES = (0, 1e-5, 1e-4, 1e-3, 0.01, 0.1)

ClassWeight = Annotated[float, Field(ge=1e-9, le=1e9)]
"""Bounded, so that a batch's sum of weights is neither 0 nor infinite in float32."""


def _split_weights(value: Any) -> Any:
    is_list = isinstance(value, str) and value not in ("none", "balanced")
    return value.replace(",", " ").split() if is_list else value


class TrainingSettings(Settings):
    optimizer: Annotated[
        str,
        Choice(OPTIMISERS),
        Field(title="Optimiser", description="How a gradient becomes a change in the weights."),
    ] = "adam"
    lr: Annotated[
        float,
        Field(gt=0, le=1e6, title="Learning rate", description="How far each step goes."),
        Hints(presets=(1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)),
    ] = 0.001
    batch_size: Annotated[
        int,
        Field(ge=1, le=10**7, title="Batch size", description="How many rows each step looks at."),
        Hints(presets=(1, 4, 8, 16, 32, 64, 128, 256, 512)),
    ] = 32
    loss: Annotated[
        str,
        Choice({"auto": AUTO_LOSS, **LOSSES}),
        Field(title="Loss", description="The measure of error that training lowers."),
    ] = "auto"
    focal_alpha: Annotated[
        float,
        Field(ge=0, le=1, title="Focal α"),
        Field(description="With a sigmoid output: the second class counts α, the first 1 − α."),
        Hints(step=0.05, when=lambda settings: settings.loss == Focal.name),
    ] = 0.25
    focal_gamma: Annotated[
        float,
        Field(ge=0, le=10, title="Focal γ", description="How much easy rows are turned down."),
        Hints(step=0.5, when=lambda settings: settings.loss == Focal.name),
    ] = 2.0
    epochs: Annotated[
        int | None,
        Field(ge=0, le=10**9, title="Epochs", description="How many passes through the rows."),
        Hints(presets=(None, 1, 10, 20, 50, 100, 200, 500, 1000), none_label="until stopped"),
    ] = 100
    seed: Annotated[
        int,
        Field(ge=0, le=2**31 - 1, title="Seed"),
        Field(description="Decides the first weights, the order of the rows and dropout."),
        Hints(advanced=True),
    ] = 0
    patience: Annotated[
        int,
        Field(ge=0, le=10**6, title="Patience"),
        Field(
            description="Stop after this many epochs with no better validation loss, and end on "
            "the best weights. 0 turns that off."
        ),
        Hints(step=5, advanced=True),
    ] = 0
    schedule: Annotated[
        str,
        Choice(SCHEDULES),
        Field(title="Schedule", description="How the learning rate changes over time."),
        Hints(advanced=True),
    ] = "constant"
    warmup_epochs: Annotated[
        float,
        Field(ge=0.01, le=10**6, title="Warm-up epochs", description="How long the rate rises."),
        Hints(advanced=True, when=lambda settings: SCHEDULES[settings.schedule].warms_up),
    ] = 3.0
    step_epochs: Annotated[
        int,
        Field(ge=1, le=10**6, title="Step every", description="Epochs between steps down."),
        Hints(step=5, advanced=True, when=lambda settings: settings.schedule == StepDown.name),
    ] = 30
    step_factor: Annotated[
        float,
        Field(ge=0.01, le=1, title="Step factor", description="What each step multiplies by."),
        Hints(step=0.1, advanced=True, when=lambda settings: settings.schedule == StepDown.name),
    ] = 0.1
    averaging: Annotated[
        bool,
        Field(title="Average weights"),
        Field(
            description="The network is a running average of the weights that the optimiser "
            "passes through, which evens out the jitter of a high learning rate."
        ),
        Hints(advanced=True),
    ] = False
    weight_decay: Annotated[
        float,
        Field(ge=0, le=100, title="Weight decay"),
        Field(description="Pulls every parameter towards 0, as PyTorch's optimisers do."),
        Hints(presets=PENALTIES, advanced=True),
    ] = 0.0
    l1: Annotated[
        float,
        Field(ge=0, le=100, title="L1 penalty"),
        Field(description="Adds λ Σ|w| to the loss, which drives many weights to 0."),
        Hints(presets=PENALTIES, advanced=True),
    ] = 0.0
    l2: Annotated[
        float,
        Field(ge=0, le=100, title="L2 penalty"),
        Field(description="Adds λ Σw² to the loss, which keeps weights small. Biases are spared."),
        Hints(presets=PENALTIES, advanced=True),
    ] = 0.0
    clip: Annotated[
        float | None,
        Field(gt=0, title="Clip gradients", description="The largest gradient norm allowed."),
        Hints(presets=(None, 0.1, 1, 5, 10), none_label="off", advanced=True),
    ] = None
    class_weights: Annotated[
        Literal["none", "balanced"] | tuple[ClassWeight, ...],
        BeforeValidator(_split_weights),
        Field(title="Class weights"),
        Field(description="'balanced' makes all classes count alike; or type one number a class."),
        Hints(presets=("none", "balanced"), advanced=True),
    ] = "none"
    threads: Annotated[
        int | None,
        Field(ge=1, le=256, title="Threads"),
        Field(description="Cores for a large network. The result is the same with any number."),
        Hints(presets=(None, 1, 2, 4, 8), none_label="auto", advanced=True),
    ] = None

    @property
    def horizon(self) -> int:
        return UNATTENDED_EPOCHS if self.epochs is None else self.epochs

    def unattended(self) -> Self:
        """Give "until stopped" an end."""
        return self.changed(epochs=self.horizon)

    @property
    def objective(self) -> tuple[object, ...]:
        """The settings that decide what the loss measures."""
        return (self.loss, self.focal_alpha, self.focal_gamma, self.class_weights)

    @property
    def identity(self) -> tuple[object, ...]:
        """The settings that cannot change in mid-run: curves before and after would not compare."""
        return (self.seed, self.objective, self.averaging)
