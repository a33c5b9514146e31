"""Export to a Python file for PyTorch.

The file is made of our own words and of numbers. No name from anyone's data gets into it.
"""

import json
import re
from collections.abc import Sequence

from engine.data.array_inputs import ArrayInputs
from engine.data.encoder import Encoder, votes_of
from engine.design.survey import Survey
from engine.export.torch.answers import answers_code
from engine.export.torch.ensemble import TRAIN, listed, member_classes
from engine.export.torch.inputs import encoder_code, reads_targets
from engine.export.torch.network import attribute, helper_classes, network_class
from engine.export.torch.training import STALE, training_code
from engine.messages import InputError
from engine.project import Project
from engine.shapes import Signature, Task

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
    """Return the model with the weights and preprocessing of a model file, ready to predict."""
    with np.load(path) as file:
        arrays = dict(file)
    meta = json.loads(str(arrays["meta"]))
{building}
    return model.eval()


def restored(kind, arrays, meta):
    network = kind(Encoder(arrays, meta["encoder"]))
    weights = {{
        key: torch.from_numpy(array)
        for key, array in arrays.items()
        if key.split(".")[0] not in ("meta", "encoder", "history")
    }}
{renaming}    network.load_state_dict(weights, strict=True)
    return network
'''
BUILD_ONE = """\
    if "members" in meta:
        raise ValueError("This model is an ensemble. Export the code again, from that model.")
    model = restored(Network, arrays, meta)"""
BUILD_ALL = """\
    if len(meta.get("members", ())) != len(MEMBERS):
        raise ValueError(f"This code is for a model of {len(MEMBERS)} members. Export it again.")
    model = Ensemble([])
    for number, (kind, own_meta) in enumerate(zip(MEMBERS, meta["members"]), start=1):
        prefix = f"member{number}."
        own = {key.removeprefix(prefix): a for key, a in arrays.items() if key.startswith(prefix)}
        model.members.append(restored(kind, own, own_meta))"""
RENAMING = """\
    renamed = {ids}
    weights = {{("node_" + k if k.split(".")[0] in renamed else k): w for k, w in weights.items()}}
"""


def _load_code(surveys: Sequence[Survey], task: Task) -> str:
    nodes = (s.design[i] for s in surveys for i, facts in s.facts.items() if facts.parameters)
    ids = list(dict.fromkeys(node.id for node in nodes if attribute(node) != node.id))
    building, first = (BUILD_ALL, "model.members[0]") if len(surveys) > 1 else (BUILD_ONE, "model")
    if task == "classification":
        building += f"\n    model.labels = {first}.encoder.labels"
        building += '\n    model.decision = meta.get("model", {}).get("decision", {})'
    renaming = RENAMING.format(ids=json.dumps(ids)) if ids else ""
    return LOAD.format(building=building, renaming=renaming)


def _ensemble_training(project: Project, surveys: Sequence[Survey], hides: bool) -> list[str]:
    parts, trainers = [], []
    for number, (recipe, survey) in enumerate(zip(project.recipes, surveys, strict=True), start=1):
        suffix = f"_design{number}" if project.blend else "_member"
        parts += training_code(survey, recipe.training, hides, suffix)
        trainers += [f"train{suffix}"] * project.data.folds
    signature = surveys[0].signature
    stale = STALE if signature and signature.task == "classification" else ""
    return [*parts, TRAIN.format(trainers=listed(trainers), stale=stale)]


def torch_code(
    project: Project, signatures: Sequence[Signature | None], encoders: Sequence[Encoder] = ()
) -> str:
    """Return the file for a project, trained or not, given what each of its folds reads.

    Without `encoders`, the data is an array.
    """
    if not (signature := signatures[0]):
        raise InputError("The code needs the data's sizes. Choose some data.")
    designs = [[Survey(r.design, each) for each in signatures] for r in project.recipes]
    inputs = [encoder.inputs for encoder in encoders]
    fullest = max(inputs or [ArrayInputs(shape=signature.input_shape)], key=reads_targets)
    if project.members == 1:
        classes = [network_class(designs[0][0])]
        training = training_code(designs[0][0], project.training, reads_targets(fullest))
    else:
        classes = member_classes(designs, votes_of(encoders) or [1] * len(signatures))
        training = _ensemble_training(project, [d[0] for d in designs], reads_targets(fullest))
    parts = [
        *helper_classes("".join(classes)),
        *classes,
        *encoder_code(fullest, signature.task),
        _load_code([survey for surveys in designs for survey in surveys], signature.task),
        *answers_code(signature.task),
        *training,
    ]
    body = "\n\n\n".join(part.strip("\n") for part in parts)
    used = set(re.findall(r"(?<![\w.])(\w+)\.\w", body))
    imports = ("\n".join(line for name, line in group.items() if name in used) for group in IMPORTS)
    return "\n\n".join([HEADER, *imports]) + f"\n\n\n{body}\n"
