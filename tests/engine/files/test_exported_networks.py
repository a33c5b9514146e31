import json
import re
from typing import get_args

import numpy as np
import pytest
from hypothesis import given

import engine
from engine.data.array_inputs import EXTRAS
from engine.data.table_inputs import ColumnInput
from engine.design.graph import Design, Node, Wire
from engine.design.stack import chain, stack
from engine.export import torch as torch_export
from engine.export.torch import torch_code
from engine.layers import LAYERS, Add, Dense, Input, Output
from engine.layers.activations import ACTIVATIONS
from engine.layers.ends import HEAD_FUNCTIONS
from engine.layers.initialisers import INITIALISERS
from engine.layers.normalisation import NORMS
from engine.layers.pooling import POOLS
from engine.shapes import Signature
from engine.training.losses import LOSSES, PerceptronRule
from engine.training.optimisers import OPTIMISERS
from engine.training.schedules import SCHEDULES
from tests.engine.cases import NETWORKS, TASKS, TRAININGS, each, project
from tests.engine.files.exported import (
    assert_both_agree,
    model_of,
    module_of,
    run_onnx,
    session_of,
)
from tests.engine.graphs import projects, seeded
from tests.engine.toys import Toy, dataset_of, trainer_of

RECIPES = {t for r in get_args(ColumnInput) for t in get_args(r.model_fields["type"].annotation)}
PERCEPTRONS = {
    f"perceptron-{task}": project(chain([Dense(units=3)], Output(head="step")), TASKS[task])
    for task in ("classes", "binary")
}


def rows_of(case):
    x = dataset_of(case.data).raw.x
    return x[..., 0] if x.ndim == 4 and x.shape[3] == 1 else x


def test_onnx_has_every_kind():
    pytest.importorskip("onnx")
    from engine.export.onnx import inputs, layers

    assert {*layers.LAYERS, "input"} == LAYERS.keys()
    assert layers.ACTIVATIONS.keys() == ACTIVATIONS.keys()
    assert layers.NORMS.keys() == NORMS.keys()
    assert layers.POOLS.keys() == POOLS.keys()
    assert layers.HEADS.keys() == HEAD_FUNCTIONS.keys()
    assert (inputs.RECIPES.keys(), inputs.EXTRAS.keys()) == (RECIPES, EXTRAS.keys())


def test_pytorch_has_every_kind():
    inputs, layers, training = torch_export.inputs, torch_export.layers, torch_export.training
    assert {*layers.MODULES, *layers.JOINS, "input"} == LAYERS.keys()
    assert layers.ACTIVATIONS.keys() == ACTIVATIONS.keys()
    assert layers.NORMS.keys() == NORMS.keys()
    assert layers.POOLS.keys() == POOLS.keys()
    assert layers.INITIALISERS.keys() == INITIALISERS.keys()
    assert training.HEADS.keys() == HEAD_FUNCTIONS.keys()
    assert training.LOSSES.keys() == {*LOSSES, PerceptronRule.name}
    assert training.OPTIMISERS.keys() == OPTIMISERS.keys()
    assert training.SCHEDULES.keys() == SCHEDULES.keys()
    assert (inputs.RECIPES.keys(), inputs.EXTRAS.keys()) == (RECIPES, EXTRAS.keys())


@each(NETWORKS | PERCEPTRONS)
def test_every_kind_gives_the_apps_answers(case, tmp_path):
    assert_both_agree(model_of(case), rows_of(case), tmp_path)


@seeded(60)
@given(case=projects())
def test_random_graphs_give_the_apps_answers(case, tmp_path):
    assert_both_agree(model_of(case), rows_of(case), tmp_path)


def test_extra_inputs_and_any_batch_size(tmp_path):
    case = engine.new_project("circles", [4], **dict.fromkeys(EXTRAS, True))
    model, rows = model_of(case), rows_of(case)
    assert model.encoder.signature.input_shape == (7,)
    assert_both_agree(model, rows, tmp_path)
    session = session_of(model, tmp_path)
    assert run_onnx(session, rows[:1]).shape == (1, 2)
    assert [port.name for port in (*session.get_inputs(), *session.get_outputs())] == [
        "x",
        "probabilities",
    ]
    assert json.loads(session.get_modelmeta().custom_metadata_map["labels"]) == [*model.labels]


OBJECTIVES = {name: case for name, case in NETWORKS.items() if name.startswith((*LOSSES, "given"))}


@each(OBJECTIVES | TRAININGS | PERCEPTRONS)
def test_the_generated_loop_takes_the_apps_steps(case, tmp_path):
    """With one batch an epoch, the order of the rows does not matter."""
    case = case.with_settings(batch_size=64, epochs=5)
    model, raw = model_of(case), dataset_of(case.data).raw
    names, network = module_of(model, tmp_path)
    names["train"](network, raw.x, raw.y)
    trainer = trainer_of(case, model.arrays)
    trainer.run()
    state = network.cpu().state_dict()
    for key, array in trainer.weights.named().items():
        np.testing.assert_allclose(state[key], array, atol=1e-4, err_msg=key)


def test_the_loop_joins_a_last_row_and_stops_early_on_the_best_weights(tmp_path, capsys):
    case = project(chain([Dense(norm="batch")]), Toy(rows=41), patience=2, lr=0.1, epochs=99)
    names, network = module_of(model_of(case), tmp_path)
    raw = dataset_of(case.data).raw
    other = (raw.y + 1) % 3
    names["train"](network, raw.x, raw.y, validation=(raw.x, other))
    losses = [float(x) for x in re.findall(r"validation loss (\S+)", capsys.readouterr().out)]
    assert len(losses) == np.argmin(losses) + 3 < 99
    loss = names["loss_of"](network(raw.x).cpu(), network.encoder.targets(other))
    assert loss.item() == pytest.approx(min(losses), abs=1e-4)


@pytest.mark.parametrize("init", INITIALISERS)
def test_a_fresh_network_starts_as_the_apps_does(init, tmp_path):
    case = project(stack([300, 200], init=init, init_scale=0.3))
    names, _ = module_of(model_of(case), tmp_path)
    theirs = names["Network"]().dense2.weight.detach().numpy()
    ours = trainer_of(case).weights.named()["dense2.weight"]
    for measure in (np.std, lambda w: np.quantile(np.abs(w), 0.99)):
        assert measure(theirs) == pytest.approx(measure(ours), rel=0.05, abs=1e-6)


@pytest.mark.parametrize("task", TASKS)
def test_a_fresh_network_trains_without_a_model_file(task, tmp_path, capsys):
    case = project(toy=TASKS[task])
    names, _ = module_of(model_of(case), tmp_path)
    rows = dataset_of(case.data).train
    names["train"](names["Network"](), rows.x, rows.y)
    losses = [float(x) for x in re.findall(r"loss (\S+)", capsys.readouterr().out)]
    assert losses[-1] < losses[0]


def test_a_deep_network_is_a_loop(tmp_path):
    def code(depth):
        design = stack([8] * depth, norm="batch", dropout=0.1, skip=True)
        return torch_code(project(design), [Signature((5,), 3)]).splitlines()

    assert len(code(50)) == len(code(5))
    assert max(map(len, code(50))) <= 100
    case = project(stack([8] * 50, norm="layer", activation="tanh", skip=True))
    assert_both_agree(model_of(case), rows_of(case), tmp_path)


def test_ids_and_names_cannot_become_code(tmp_path):
    ids = ["x", "class", "node_class", "forward", "dense9", "dense2", "dense5"]
    nodes = [Node(id=i, layer=Dense(units=5), name='"""\nraise SystemExit') for i in ids]
    path = ["input", *ids, "train", "output"]
    design = Design(
        nodes=[
            Node(id="input", layer=Input()),
            *nodes,
            Node(id="train", layer=Add()),
            Node(id="output", layer=Output()),
        ],
        wires=[
            *map(Wire, path, path[1:], strict=False),
            Wire("forward", "train"),
            Wire("input", "train"),
        ],
    )
    assert_both_agree(model_of(case := project(design)), rows_of(case), tmp_path)
    assert "SystemExit" not in (tmp_path / "network.py").read_text()


def test_weights_of_another_design_are_refused(tmp_path):
    names, _ = module_of(model_of(project(stack([3]))), tmp_path)
    model_of(project(stack([3, 3]))).save(tmp_path / "other.npz")
    with pytest.raises(RuntimeError, match="Unexpected key"):
        names["load"](tmp_path / "other.npz")
