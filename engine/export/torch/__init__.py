"""Export to a Python file for PyTorch.

The file is made of our own words and of numbers. No name from anyone's data gets into it.
"""

import json
import re

from engine.data.array_inputs import ArrayInputs
from engine.data.table_inputs import TableInputs
from engine.design.survey import Survey
from engine.export.torch.inputs import encoder_code, reads_targets
from engine.export.torch.network import attribute, network_code
from engine.export.torch.training import HEADS, training_code
from engine.messages import InputError
from engine.training.settings import TrainingSettings

HEADER = '''"""A network from MLP Playground, for PyTorch.

model = load("model.npz")  # the exported weights; Network() has fresh ones
predict(model, rows)
train(model, rows, y)
"""'''
IMPORTS = (
    {name: f"import {name}" for name in ("copy", "json", "math", "re", "unicodedata")},
    {
        "np": "import numpy as np",
        "pd": "import pandas as pd",
        "torch": "import torch",
        "F": "import torch.nn.functional as F",
        "nn": "from torch import nn",
    },
)
LOAD = '''
def load(path):
    """Return the network with the weights and preprocessing of a model file, ready to predict."""
    with np.load(path) as file:
        arrays = dict(file)
    model = Network(Encoder(arrays))
    weights = {{
        key: torch.from_numpy(array)
        for key, array in arrays.items()
        if key.split(".")[0] not in ("meta", "encoder", "history")
    }}
{renaming}    model.load_state_dict(weights, strict=True)
    return model.eval()
'''
RENAMING = """\
    renamed = {ids}
    weights = {{("node_" + k if k.split(".")[0] in renamed else k): w for k, w in weights.items()}}
"""
PREDICT = '''
@torch.no_grad()
def predict(model, rows):
    """Return {what}, for a model from `load`."""
    z = model(rows).cpu()
    {lines}
'''


def _predict_code(survey: Survey) -> str:
    assert survey.signature
    if survey.signature.task == "regression":
        scaled = f"{HEADS[survey.head]}.numpy()"
        line = f"return {scaled} * model.encoder.target_scale + model.encoder.target_mean"
        return PREDICT.format(what="(N, targets) in the targets' own units", lines=line)
    threshold = 0.5 if survey.head == "linear" else 0
    classes = "z.argmax(dim=1)" if survey.outputs > 1 else f"(z[:, 0] >= {threshold}).long()"
    line = f"return [model.encoder.labels[index] for index in {classes}]"
    return PREDICT.format(what="each row's label", lines=line)


def _load_code(survey: Survey) -> str:
    nodes = (survey.design[node_id] for node_id, facts in survey.facts.items() if facts.parameters)
    ids = [node.id for node in nodes if attribute(node) != node.id]
    return LOAD.format(renaming=RENAMING.format(ids=json.dumps(ids)) if ids else "")


def torch_code(
    survey: Survey, settings: TrainingSettings, inputs: ArrayInputs | TableInputs | None = None
) -> str:
    """Return the file for a design, trained or not. Without `inputs`, the data is an array."""
    if not (signature := survey.signature):
        raise InputError("The code needs the data's sizes. Choose some data.")
    parts = [
        *network_code(survey),
        *encoder_code(inputs or ArrayInputs(shape=signature.input_shape), signature.task),
        _load_code(survey),
        _predict_code(survey),
        *training_code(survey, settings, reads_targets(inputs)),
    ]
    body = "\n\n\n".join(part.strip("\n") for part in parts)
    used = set(re.findall(r"(?<![\w.])(\w+)\.\w", body))
    imports = ("\n".join(line for name, line in group.items() if name in used) for group in IMPORTS)
    return "\n\n".join([HEADER, *imports]) + f"\n\n\n{body}\n"
