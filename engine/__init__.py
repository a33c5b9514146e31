"""The MLP Playground engine: neural networks in plain NumPy.

    project = engine.load_project("churn.mlp.json")
    model = engine.train(project)
    model.save("churn.npz")
    engine.load_model("churn.npz").predict(rows)

To read how it works, start with layers/operation.py. docs/engine.md gives the order from there.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.api import export_report, new_project, search, train, train_further
    from engine.data.cautions import DataWarning
    from engine.estimators import Classifier, Regressor
    from engine.evaluation.assessment import evaluate
    from engine.evaluation.explanation import explain
    from engine.export.writing import export_onnx, export_torch
    from engine.files.project_file import load_project, save_project
    from engine.layers import Activation, Conv, Dense, Dropout, Gain, Norm, Pool
    from engine.messages import InputError
    from engine.model import Model, load_model
    from engine.project import Project
    from engine.templates import TEMPLATES, template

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
_HOMES = {
    "api": ("export_report", "new_project", "search", "train", "train_further"),
    "data.cautions": ("DataWarning",),
    "estimators": ("Classifier", "Regressor"),
    "evaluation.assessment": ("evaluate",),
    "evaluation.explanation": ("explain",),
    "export.writing": ("export_onnx", "export_torch"),
    "files.project_file": ("load_project", "save_project"),
    "layers": ("Activation", "Conv", "Dense", "Dropout", "Gain", "Norm", "Pool"),
    "messages": ("InputError",),
    "model": ("Model", "load_model"),
    "project": ("Project",),
    "templates": ("TEMPLATES", "template"),
}


def __getattr__(name: str) -> Any:
    """Import each name when it is first used, so that a part of the engine can load alone."""
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"engine.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'engine' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
