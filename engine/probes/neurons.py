"""What single units respond to, for a copy of the weights. None of it touches a trainer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine.data.dataset import Dataset
from engine.design.graph import INPUT, OUTPUT
from engine.design.survey import Survey
from engine.layers.operation import INFERENCE, Mode
from engine.network.inference import Inference, apply_head, probabilities_of
from engine.network.weights import Weights
from engine.probes.prediction import Field
from engine.shapes import Array, is_image

SHOWN_UNITS = 64


@dataclass(frozen=True)
class UnitShares:
    """A fitted curve as a sum: `offset + parts.sum(axis=0) + rest` is Output's first unit."""

    x: Array
    node: str
    """The node whose units these are: the one that feeds Output."""
    units: Array
    """Their numbers, from 0. Of a wide layer, those whose parts vary most."""
    parts: Array
    """(units, points): each unit's value times its weight in Output, in the target's units."""
    rest: Array
    """(points,): the sum of the parts that were left out."""
    offset: float


class Neurons:
    """With dropout on in `mode`, each call draws afresh, so repeating it shows the jitter.

    With batch statistics, whatever one call computes is the batch: a single image is a batch of
    one, which is just where they fail.
    """

    def __init__(
        self,
        survey: Survey,
        arrays: Mapping[str, Array],
        dataset: Dataset,
        mode: Mode = INFERENCE,
        seed: int = 0,
    ) -> None:
        self.survey, self.dataset, self.weights = survey, dataset, Weights(survey)
        self.rng = np.random.default_rng(seed)
        self.inference = Inference(survey, self.weights, mode, self.rng)
        self.load(arrays)

    def load(self, arrays: Mapping[str, Array]) -> None:
        """Take newer weights of the same design, and keep the compiled buffers."""
        self.weights.load(arrays)

    def reseed(self, seed: int) -> None:
        """Make dropout draw as it would in a new object with this seed."""
        self.rng.bit_generator.state = np.random.default_rng(seed).bit_generator.state

    def _values(self, node_id: str, rows: Array, units: slice = slice(None)) -> Array:
        """Return what a node gives for encoded rows, as (values, rows)."""
        inference, parts = self.inference, []
        chunk = len(rows) if inference.mode.batch_statistics else inference.chunk
        for start in range(0, len(rows), chunk):
            logits = inference.logits(rows[start : start + chunk])
            if node_id == OUTPUT:
                parts.append(apply_head(self.survey.head, logits)[units])
            else:
                parts.append(inference.latest_outputs[node_id].value[units].copy())
        return np.concatenate(parts, axis=1)

    def _grid(self, low: Array, high: Array, side: int) -> tuple[Array, Array]:
        """Return the middles of the cells between two corners, and the same as encoded rows."""
        middles = np.linspace(low, high, 2 * side + 1)[1::2]
        places = np.stack(np.meshgrid(*middles.T), axis=-1)
        return places, self.dataset.encode_plane(places.reshape(-1, len(low)))

    def responses(
        self, node_id: str, low: Array, high: Array, side: int = 32, first: int = 0
    ) -> Array:
        """Return the values of up to SHOWN_UNITS units all over a plane or a line of inputs.

        That is (units, rows, columns), or (units, points). Given the `low` and `high` of a
        prediction's Field, it is laid out like it, with row 0 at the lowest second input.
        """
        places, rows = self._grid(low, high, side)
        values = self._values(node_id, rows, slice(first, first + SHOWN_UNITS))
        return values.reshape(len(values), *places.shape[:-1])

    def field(self, like: Field) -> Field:
        """Return a prediction's Field as it is with these weights and in this mode."""
        places, rows = self._grid(like.low, like.high, len(like.values))
        answers = self._answers(rows)[:, : like.values.shape[-1]]
        return replace(like, values=answers.reshape(*places.shape[:-1], -1))

    @np.errstate(all="ignore")
    def shares(self, low: Array, high: Array, points: int = 200) -> UnitShares:
        """Split the fit along a line of inputs. For classes, it is the logit that is split."""
        places, rows = self._grid(low, high, points)
        (node_id,), named = self.survey.design.sources[OUTPUT], self.weights.named()
        scale, mean = 1.0, 0.0
        if self.survey.head == "linear" and self.dataset.signature.task == "regression":
            scaling = self.dataset.encoder.target_scaling
            scale, mean = scaling.scale[0], scaling.mean[0]
        parts = self._values(node_id, rows) * named["output.weight"][0, :, None] * scale
        shown = np.sort(np.argsort(-np.ptp(parts, axis=1))[:SHOWN_UNITS])
        rest = np.delete(parts, shown, axis=0).sum(axis=0)
        offset = named.get("output.bias", [0])[0] * scale + mean
        return UnitShares(places[:, 0], node_id, shown, parts[shown], rest, float(offset))

    @property
    def pictured_layers(self) -> list[str]:
        """The layers whose weights are pictures: those that read an image."""
        return [n.id for n in self.survey.layers if is_image(self.survey.facts[n.id].site.input)]

    def weight_pictures(self, node_id: str, first: int = 0) -> Array:
        """Return (units, channels, height, width), with row 0 at the top as in the data."""
        weights = self.weights.named()[f"{node_id}.weight"][first : first + SHOWN_UNITS].copy()
        if weights.ndim == 4:
            return weights
        return weights.reshape(len(weights), *self.survey.facts[node_id].site.input)

    def values_for(self, node_id: str, row: Array) -> Array:
        """Return what a node makes of one encoded row, in the node's shape."""
        return self._values(node_id, row[None]).reshape(self.survey.facts[node_id].shape)

    def answer(self, row: Array) -> Array:
        """Return each class's probability for an encoded row, or each target in its own units."""
        return np.asarray(self._answers(row[None])[0])

    @np.errstate(all="ignore")
    def _answers(self, rows: Array) -> Array:
        logits = self.inference.logits(rows)
        if self.dataset.signature.task == "classification":
            return probabilities_of(self.survey.head, logits)
        return self.dataset.encoder.target_scaling.undo(apply_head(self.survey.head, logits).T)

    def example(self, row: int) -> Array:
        """Return a validation image (without any, a training one) as the data holds it."""
        rows = self.dataset.validation or self.dataset.train
        return np.array(self.dataset.raw.x[rows.index[row % len(rows)]])

    def from_drawing(self, ink: Array) -> Array:
        """Turn a drawing of any size, from 0 for paper to 1 for ink, into an image of the data."""
        from PIL import Image

        _, height, width = self.survey.facts[INPUT].shape
        drawing = Image.fromarray(ink.astype(np.float32))
        small = np.asarray(drawing.resize((width, height), Image.Resampling.BOX))
        examples = np.stack([self.example(row) for row in range(32)]).astype(float)
        paper, darkest, lightest = _background(examples[0]), examples.min(), examples.max()
        pen = lightest if np.mean(paper) < (darkest + lightest) / 2 else darkest
        strokes = small.reshape(height, width, *[1] * (examples.ndim - 3))
        return np.asarray(paper + strokes * (pen - paper))


def _background(image: Array) -> Array:
    edges = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    return np.asarray(np.median(edges, axis=0))


def shifted(image: Array, right: int, down: int) -> Array:
    """Move an image of (height, width) or (height, width, channels), filling in its background."""
    rows, columns = np.arange(image.shape[0]) - down, np.arange(image.shape[1]) - right
    outside = (
        ((rows < 0) | (rows >= len(rows)))[:, None] | (columns < 0) | (columns >= len(columns))
    )
    moved = np.roll(image, (down, right), axis=(0, 1))
    moved[outside] = _background(image)
    return moved
