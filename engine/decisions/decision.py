"""From the members' mean probabilities to the model's own, and on to a class."""

from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt

from engine.decisions.thresholds import Curves, Rule
from engine.settings import Option, Settings
from engine.shapes import Array
from engine.speed.threads import ONE_BLAS_THREAD
from engine.training.answered import Answered, likeliest

CALIBRATIONS = {
    "auto": Option("Correct if bent", "Correct them after class weights or the focal loss."),
    "on": Option("Always correct", "Fit the probabilities to the validation rows."),
    "off": Option("Never correct", "Keep the network's own probabilities."),
}
SMOOTHING = 1e-5
"""Added before the logarithm, since float32 leaves little of a probability this near to 0 or 1."""
FITTED_VALUES = 2**17


class Calibration(Settings):
    """p becomes softmax(power · log(p + SMOOTHING) + shifts): Platt's scaling, for any classes."""

    power: Annotated[float, Field(gt=0, le=100)]
    shifts: tuple[Annotated[float, Field(ge=-50, le=50)], ...]

    @classmethod
    def fit(cls, answered: Answered) -> Calibration:
        """Between any two classes the formula is a logistic regression. So each row's true class
        is set against every other, and wins.
        """
        from scipy import sparse
        from sklearn.linear_model import LogisticRegression

        count, classes = answered.outputs.shape
        some = np.random.default_rng(0).permutation(count)[: max(FITTED_VALUES // classes, 5000)]
        logs, truth = np.log(answered.outputs[some] + SMOOTHING), answered.truth[some]
        logs -= (means := logs.mean(axis=0))
        rows, other = np.nonzero(truth[:, None] != np.arange(classes))
        own, one_hot = truth[rows], sparse.identity(classes, format="csr")
        gaps = (logs[rows, own] - logs[rows, other])[:, None]
        pairs = sparse.hstack([gaps, one_hot[own] - one_hot[other]])
        regression = LogisticRegression(fit_intercept=False, max_iter=1000, tol=1e-6)
        with ONE_BLAS_THREAD:
            regression.fit(sparse.vstack([pairs, -pairs]), np.repeat([1, 0], len(rows)))
        power, *shifts = regression.coef_[0]
        power = round(float(np.clip(power, 0.02, 50)), 5)  # the order of the rows never changes
        shifted = shifts - power * means
        return cls(power=power, shifts=(shifted - shifted.mean()).clip(-50, 50).round(5).tolist())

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

    def following(self, rule: Rule, answered: Answered) -> Decision:
        """Choose the threshold on rows whose probabilities are calibrated already."""
        if rule.kind == "probability":
            return self.changed(threshold=rule.value)
        curves = Curves.of(answered.truth == self.positive, answered.outputs[:, self.positive])
        return self.changed(threshold=curves and curves.threshold(rule))


def usual_positive(class_sizes: Array) -> int:
    """The last class, as with no and yes, unless another is clearly rarer."""
    sizes = np.where(class_sizes, class_sizes, np.inf)
    return int(sizes.argmin()) if sizes.min() < sizes[-1] * 2 / 3 else len(sizes) - 1
