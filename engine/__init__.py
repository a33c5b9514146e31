"""The MLP Playground engine: neural networks in plain NumPy.

    project = engine.load_project("churn.mlp.json")
    model = engine.train(project)
    model.save("churn.npz")
    engine.load_model("churn.npz").predict(rows)

To read how it works, start with layers/operation.py, layers/dense.py and training/trainer.py.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine.api import export_report, new_project, search, train, train_further
from engine.data.cautions import DataWarning
from engine.evaluation.assessment import evaluate
from engine.evaluation.explanation import explain
from engine.export.writing import export_onnx, export_torch
from engine.files.project_file import load_project, save_project
from engine.layers import Activation, Conv, Dense, Dropout, Gain, Norm, Pool
from engine.messages import InputError
from engine.model import Model, load_model
from engine.project import Project
from engine.templates import TEMPLATES, template

if TYPE_CHECKING:
    from engine.estimators import Classifier, Regressor

__version__ = "0.1.0"
__all__ = [
    "TEMPLATES",
    "Activation",
    "Classifier",
    "Conv",
    "DataWarning",
    "Dense",
    "Dropout",
    "Gain",
    "InputError",
    "Model",
    "Norm",
    "Pool",
    "Project",
    "Regressor",
    "evaluate",
    "explain",
    "export_onnx",
    "export_report",
    "export_torch",
    "load_model",
    "load_project",
    "new_project",
    "save_project",
    "search",
    "template",
    "train",
    "train_further",
]


def __getattr__(name: str) -> Any:
    """The estimators need scikit-learn, which takes a second to import."""
    if name not in ("Classifier", "Regressor"):
        raise AttributeError(f"module 'engine' has no attribute '{name}'")
    return getattr(import_module("engine.estimators"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
