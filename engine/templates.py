"""Ready-made projects: the classic networks, and the classic ways to fail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.data.dataset import DataSettings
from engine.data.source import ShapeOnly, parse_shape
from engine.data.sources import find_source
from engine.design.stack import stack
from engine.messages import InputError
from engine.project import Project


@dataclass(frozen=True)
class Template:
    group: str
    label: str
    summary: str
    data: str | tuple[str, int]
    """A built-in set, or an input shape with a number of outputs."""
    hidden: Sequence[int] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    conv: Sequence[int] = ()

    def project(self) -> Project:
        if isinstance(self.data, str):
            source = find_source(self.data)
        else:
            source = ShapeOnly(input=parse_shape(self.data[0]), outputs=self.data[1])
        project = Project(data=DataSettings(source=source), design=stack(self.hidden, self.conv))
        return project.with_settings(**self.settings)


_FIRST, _DEEP, _TAMING, _COUNTING = "First networks", "Deep networks", "Taming", "Counting"
_WATCHED = {"lr": 0.003, "epochs": None}
_PERCEPTRON = {"head": "step", "optimizer": "sgd", "lr": 0.1, "batch_size": 1, "epochs": 20}
_TWENTY, _FIFTY, _BRIEF = [64] * 19, [64] * 49, {"epochs": 20}
_RESIDUAL = {"norm": "batch", "skip": True} | _BRIEF
_SIGMOID = {"activation": "sigmoid", "init": "xavier"}

# fmt: off
TEMPLATES = {
    "spiral": Template(
        _FIRST, "Spiral", "Three small layers that untangle two arms.",
        "spiral", [16, 32, 16], _WATCHED),
    "perceptron": Template(
        _FIRST, "Perceptron", "One step unit and the perceptron rule separate two blobs.",
        "blobs", [], _PERCEPTRON),
    "perceptron-xor": Template(
        _FIRST, "Perceptron on XOR", "No straight line can do it, however long it trains.",
        "xor", [], _PERCEPTRON),
    "xor": Template(
        _FIRST, "XOR, 2-4-1", "One hidden layer solves it, from three seeds in four.",
        "xor", [4], {"task": "regression", "scale": "none", "optimizer": "sgd", "lr": 0.05,
                     "init": "he", "epochs": 2000}),
    "linear": Template(
        _FIRST, "No activations", "Three layers that can only draw a straight line.",
        "moons", [8, 8], _WATCHED | {"activation": "none"}),
    "curve": Template(
        _FIRST, "Curve fitting", "One hidden layer fits a curve better as it widens.",
        "sine", [16], {"activation": "tanh", "lr": 0.03, "epochs": None}),
    "wide": Template(
        _FIRST, "Wide, 609 parameters", "One wide layer on a spiral of three turns.",
        "spiral", [152], _WATCHED | {"turns": 3, "points": 1000, "budget": 609}),
    "deep": Template(
        _FIRST, "Deep, 609 parameters", "The same budget spent on three narrow layers.",
        "spiral", [16] * 3, _WATCHED | {"turns": 3, "points": 1000, "budget": 609}),
    "sigmoid-20": Template(
        _DEEP, "20 sigmoid layers", "The gradient vanishes on its way to the first layers.",
        "digits", _TWENTY, _SIGMOID | _BRIEF),
    "sigmoid-20-batchnorm": Template(
        _DEEP, "20 sigmoid layers, BatchNorm", "Normalisation closes the gradient gap.",
        "digits", _TWENTY, _SIGMOID | _BRIEF | {"norm": "batch"}),
    "sigmoid-20-residual": Template(
        _DEEP, "20 sigmoid layers, repaired", "With BatchNorm and skips they learn.",
        "digits", _TWENTY, _SIGMOID | _RESIDUAL),
    "relu-20": Template(
        _DEEP, "20 ReLU layers", "He initialisation keeps the signal's size.",
        "digits", _TWENTY, _BRIEF | {"init": "he"}),
    "small-weights-20": Template(
        _DEEP, "20 layers, small weights", "Every layer's gradient is equally close to nothing.",
        "digits", _TWENTY, _BRIEF | {"init": "normal", "init_scale": 0.01}),
    "skips-20": Template(
        _DEEP, "20 layers, skips alone", "Without normalisation the signal blows up.",
        "digits", _TWENTY, _BRIEF | {"init": "he", "skip": True}),
    "plain-50": Template(
        _DEEP, "50 plain layers", "Deeper is not better by itself.",
        "digits", _FIFTY, _BRIEF),
    "residual-50": Template(
        _DEEP, "50 residual layers", "BatchNorm and skips make the depth trainable.",
        "digits", _FIFTY, _RESIDUAL),
    "zeros": Template(
        _TAMING, "Zero start", "With all weights at 0, a layer's units stay identical.",
        "circles", [8, 8], _WATCHED | {"init": "zeros"}),
    "dropout": Template(
        _TAMING, "Dropout", "It narrows the gap between training and validation.",
        "diabetes", [64, 64], {"dropout": 0.5, "epochs": 200}),
    "batchnorm": Template(
        _TAMING, "BatchNorm", "Steady layers allow a larger learning rate.",
        "digits", [64] * 6, _BRIEF | {"norm": "batch", "optimizer": "sgd", "lr": 1,
                                      "schedule": "cosine"}),
    "huber": Template(
        _TAMING, "Huber loss", "Outliers drag this fit half as far as they would under MSE.",
        "sine", [16], {"activation": "tanh", "lr": 0.03, "schedule": "cosine", "epochs": 200,
                       "loss": "huber", "outliers": 0.1, "scale": "none"}),
    "focal": Template(
        _TAMING, "Focal loss", "It finds a class that has one row in twenty.",
        "blobs", [8], {"noise": 0.5, "points": 2000, "imbalance": 19, "loss": "focal",
                       "focal_alpha": 0.9, "lr": 0.003, "epochs": 30}),
    "conv-digits": Template(
        _TAMING, "Convolutions on digits", "Small filters find a stroke wherever it lies.",
        "digits", [], _BRIEF | {"lr": 0.003}, conv=[16, 32]),
    "mnist-256": Template(
        _COUNTING, "784-256-10", "The usual first network for 28×28 pictures.",
        ("784", 10), [256]),
    "mnist-784": Template(
        _COUNTING, "784-784-784-10", "Over a million parameters in three layers.",
        ("784", 10), [784, 784]),
    "clicks": Template(
        _COUNTING, "Click-through model", "2,000 features within a budget of a million.",
        ("2000", 1), [128, 64, 32], {"budget": 1_000_000}),
    "dense-images": Template(
        _COUNTING, "Dense on images", "The first layer alone has three million weights.",
        ("3x32x32", 10), [1024, 256], {"epochs": 8}),
    "conv-images": Template(
        _COUNTING, "Convolutions on images", "Under a hundredth of the weights, and better.",
        ("3x32x32", 10), [], {"epochs": 8}, conv=[16, 32]),
    "conv-64": Template(
        _COUNTING, "One convolution", "64 filters of 3×3 need 1,792 parameters.",
        ("3x32x32", 10), conv=[64]),
}
# fmt: on


def template(name: str) -> Project:
    if name not in TEMPLATES:
        raise InputError(
            "There is no template called {name}. There are: {names}.",
            name=name,
            names=", ".join(TEMPLATES),
        )
    return TEMPLATES[name].project()
