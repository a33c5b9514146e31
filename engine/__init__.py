"""The MLP Playground engine: neural networks in plain NumPy.

    project = engine.load_project("churn.mlp.json")
    model = engine.train(project)
    model.save("churn.npz")
    engine.load_model("churn.npz").predict(rows)

To read how it works, start with layers/operation.py, layers/dense.py and training/trainer.py.
"""

from engine.api import new_project, search, train
from engine.data.cautions import DataWarning
from engine.evaluation.assessment import evaluate
from engine.evaluation.explanation import explain
from engine.files.project_file import load_project, save_project
from engine.messages import InputError
from engine.model import Model, load_model
from engine.project import Project
from engine.templates import TEMPLATES, template

__all__ = [
    "TEMPLATES",
    "DataWarning",
    "InputError",
    "Model",
    "Project",
    "evaluate",
    "explain",
    "load_model",
    "load_project",
    "new_project",
    "save_project",
    "search",
    "template",
    "train",
]
