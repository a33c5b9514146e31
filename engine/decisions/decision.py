"""From the members' mean probabilities to the model's own, and on to a class."""

from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt

from engine.decisions.thresholds import Curves, Rule
from engine.settings import Option, Settings
from engine.shapes import Array
from engine.training.answered import Answered, likeliest

CALIBRATIONS = {
    "auto": Option("Correct if bent", "Correct them after class weights or the focal loss."),
    "on": Option("Always correct", "Fit the probabilities to the validation rows."),
    "off": Option("Never correct", "Keep the network's own probabilities."),
}
SMOOTHING = 1e-5
"""Added before the logarithm, since float32 leaves little of a probability this near to 0 or 1."""
FITTED_VALUES = 2**18


class Calibration(Settings):
    """p becomes softmax(power · log(p + SMOOTHING) + shifts): Platt's scaling, for any classes."""

    power: Annotated[float, Field(gt=0, le=100)]
    shifts: tuple[Annotated[float, Field(ge=-50, le=50)], ...]

    @classmethod
    def fit(cls, answered: Answered) -> "Calibration":
        from scipy.optimize import minimize
        from scipy.special import log_softmax

        rows, classes = answered.outputs.shape
        some = np.random.default_rng(0).permutation(rows)[: max(FITTED_VALUES // classes, 5000)]
        logs, truth = np.log(answered.outputs[some] + SMOOTHING), answered.truth[some]
        own = np.arange(len(truth)), truth
        stiffness = np.append(2, np.full(classes, 0.1))  # few rows change little

        def loss(values: Array) -> tuple[float, Array]:
            corrected = log_softmax((power := np.exp(values[0])) * logs + values[1:], axis=1)
            errors = np.exp(corrected)
            errors[own] -= 1
            slopes = np.append(power * (errors * logs).sum(), errors.sum(axis=0))
            return stiffness @ values**2 / 2 - corrected[own].sum(), slopes + stiffness * values

        bounds = [(-4, 4)] + [(-50, 50)] * classes
        found = minimize(loss, np.zeros(classes + 1), jac=True, bounds=bounds).x
        return cls(power=round(np.exp(found[0]), 5), shifts=found[1:].round(5).tolist())

    def apply(self, probabilities: Array) -> Array:
        logits = self.power * np.log(probabilities + SMOOTHING, dtype=float) + self.shifts
        powers = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(powers / powers.sum(axis=1, keepdims=True), probabilities.dtype)

    @property
    def leanings(self) -> Array:
        """Corrected probabilities times these are in the order of the network's own."""
        return np.asarray(np.exp(min(self.shifts) - np.array(self.shifts)))


class Decision(Settings):
    positive: NonNegativeInt = 1
    """The index of the class that is looked for."""
    threshold: NonNegativeFloat | None = None
    """A row is of that class if its probability, after any calibration, reaches this."""
    calibration: Calibration | None = None

    def probabilities(self, outputs: Array) -> Array:
        return self.calibration.apply(outputs) if self.calibration else outputs

    def classes(self, probabilities: Array) -> Array:
        """Calibration alone changes no prediction, so class weights still favour their classes."""
        leaning = probabilities * (self.calibration.leanings if self.calibration else 1)
        if self.threshold is not None:
            flagged = probabilities[:, self.positive] >= self.threshold
            leaning[:, self.positive] = np.where(flagged, 2, -1)
        return likeliest(leaning)

    def threshold_among(self, classes: int) -> float | None:
        """Return the threshold in effect. Two classes have one even if none was chosen."""
        if self.threshold is not None or classes > 2:
            return self.threshold
        return float(self.probabilities(np.full((1, 2), 0.5))[0, self.positive])

    def following(self, rule: Rule, answered: Answered) -> "Decision":
        """Choose the threshold on rows whose probabilities are calibrated already."""
        if rule.kind == "probability":
            return self.changed(threshold=rule.value)
        curves = Curves.of(answered.truth == self.positive, answered.outputs[:, self.positive])
        return self.changed(threshold=curves and curves.threshold(rule))


def usual_positive(class_sizes: Array) -> int:
    """The last class, as with no and yes, unless another is clearly rarer."""
    sizes = np.where(class_sizes, class_sizes, np.inf)
    return int(sizes.argmin()) if sizes.min() < sizes[-1] * 2 / 3 else len(sizes) - 1
