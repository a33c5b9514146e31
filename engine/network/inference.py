"""Running a network on any number of rows."""

import numpy as np

from engine.design.survey import Survey
from engine.layers.ends import HEAD_FUNCTIONS
from engine.layers.operation import INFERENCE, Mode, Tensor, Workspace
from engine.messages import Tick, no_tick
from engine.network.program import Program
from engine.network.weights import Weights
from engine.shapes import Array
from engine.speed.threads import ONE_BLAS_THREAD

CHUNK_VALUES = 2**21
"""Rows go through in chunks whose buffers hold about this many values, which bounds memory."""


class Inference:
    """Keeps its programs between calls, so repeated use allocates only the result."""

    def __init__(
        self,
        survey: Survey,
        weights: Weights,
        mode: Mode = INFERENCE,
        rng: np.random.Generator | None = None,
    ) -> None:
        self.survey, self.weights, self.mode, self.rng = survey, weights, mode, rng
        self.chunk = min(max(CHUNK_VALUES // survey.buffered_values, 32), 1024)
        self._programs: dict[int, Program] = {}
        self.latest_outputs: dict[str, Tensor] = {}
        """Each node's values for the last chunk of rows."""

    def _program(self, batch: int) -> Program:
        if batch not in self._programs:
            if len(self._programs) >= 4:
                self._programs.clear()
            self._programs[batch] = Program(
                self.survey, self.weights, batch, self.mode, rng=self.rng
            )
        return self._programs[batch]

    @np.errstate(all="ignore")
    def logits(self, rows: Array, out: Array | None = None, tick: Tick = no_tick) -> Array:
        """Return (outputs, samples) for encoded rows of (samples, features)."""
        if out is None:
            out = np.empty((self.survey.outputs, len(rows)), self.weights.flat.dtype)
        # With batch statistics the answer depends on the batch, so it must not be cut up.
        chunk = max(len(rows), 1) if self.mode.batch_statistics else self.chunk
        with ONE_BLAS_THREAD:
            for start in range(0, len(rows), chunk):
                tick()
                part = rows[start : start + chunk]
                program = self._program(len(part))
                program.rows[...] = part
                program.forward()
                self.latest_outputs = program.outputs
                out[:, start : start + chunk] = program.logits.value
        return out


@np.errstate(all="ignore")
def apply_head(head: str, logits: Array) -> Array:
    """Return the network's outputs for logits of (outputs, samples)."""
    space = Workspace(logits.shape[1], logits.dtype, INFERENCE)
    function = HEAD_FUNCTIONS[head](space, Tensor(logits.shape[:1], logits, np.empty(0)))
    function.forward()
    return function.output.value


def classes_of(head: str, logits: Array) -> Array:
    """Return the index of each sample's predicted class."""
    if len(logits) > 1:
        return np.asarray(logits.argmax(axis=0))
    return np.asarray(logits[0] >= (0.5 if head == "linear" else 0), np.intp)


def probabilities_of(head: str, logits: Array) -> Array:
    """Return (samples, classes) with rows that sum to 1, whichever head gave the logits."""
    scores = np.clip(apply_head(head, logits), 0, 1)
    if len(scores) == 1:
        return np.stack([1 - scores[0], scores[0]], axis=1)
    if head == "step":  # several units may fire, or none
        return np.asarray(np.eye(len(scores), dtype=scores.dtype)[classes_of(head, logits)])
    if head != "softmax":
        scores += np.finfo(scores.dtype).tiny
        scores[logits < logits.max(axis=0)] *= 1 - 1e-6  # outputs that were clipped must not tie
        scores /= scores.sum(axis=0)
    return scores.T
