"""Files of every released format must open for ever, and give the answers that they gave then."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.design.survey import Survey
from engine.files.project_file import FORMAT
from engine.lessons.check import check_lesson
from engine.lessons.files import open_lesson
from engine.runs.run import Run
from engine.runs.store import RunStore
from tests.engine.files.exported import answers_of
from tests.engine.toys import trainer_from

FIXTURES = Path(__file__).parents[2] / "fixtures"
PROJECTS = sorted(FIXTURES.glob("format-*/*.mlp.json"))
MODELS = [
    path for path in sorted(FIXTURES.glob("format-*/*.npz")) if not path.stem.endswith("-data")
]


def short(path):
    return f"{path.parent.name}/{path.name}"


def test_every_earlier_format_has_samples():
    wanted = {f"format-{number}" for number in range(1, FORMAT)}
    assert {path.parent.name for path in PROJECTS} >= wanted
    assert {path.parent.name for path in MODELS} >= wanted


@pytest.mark.parametrize("path", PROJECTS, ids=short)
def test_a_project_opens_and_trains(path):
    project, name = engine.load_project(path), path.name.removesuffix(".mlp.json")
    if name == "download":
        assert project.data.source.name == "mnist"
    elif name == "shape":
        assert Survey(project.design, project.signature(None)).parameters == 193 * 4 + 5 * 5
    else:
        then, now = engine.load_model(path.with_name(f"{name}.npz")), engine.train(project)
        assert (now.survey.parameters, now.run.steps) == (then.survey.parameters, then.run.steps)


@pytest.mark.parametrize("path", MODELS, ids=short)
def test_a_model_predicts_as_it_did(path):
    expected = json.loads(path.with_name("expected.json").read_text())[path.stem]
    model, rows = engine.load_model(path), expected["rows"]
    answers = answers_of(model, path.parent / rows if isinstance(rows, str) else np.array(rows))
    assert model.labels.tolist() == expected["labels"]
    np.testing.assert_allclose(answers[:20], expected["answers"], rtol=1e-4, atol=1e-5)
    if path.stem != "drawn":  # a model file leaves the points out
        trainer = trainer_from(model, load_dataset(model.project.data, model.encoder))
        assert trainer.weights_id.step == model.run.weights_step > 0


@pytest.mark.parametrize("path", [*PROJECTS, *MODELS], ids=short)
def test_a_sample_names_no_place_outside_its_folder(path):
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            text = str(arrays["meta"])
    else:
        text = path.read_text("utf-8")
    assert not re.search(r"/|\\\\", text)


def test_a_model_from_a_newer_version_says_so(tmp_path):
    np.savez(tmp_path / "new.npz", meta=json.dumps({"format": FORMAT + 1, "novelty": 1}))
    with pytest.raises(engine.InputError, match=r"new\.npz was saved by a newer MLP Playground"):
        engine.load_model(tmp_path / "new.npz")


def test_a_model_lists_its_nodes_in_order_with_every_number(tmp_path):
    project = engine.new_project("digits", [4], [2], epochs=0)
    project = project.changed(design=project.design.changed(nodes=project.design.nodes[::-1]))
    engine.train(project).save(tmp_path / "model.npz")
    with np.load(tmp_path / "model.npz") as arrays:
        nodes = json.loads(str(arrays["meta"]))["project"]["design"]["nodes"]
    assert [node["id"] for node in nodes] == ["input", "conv1", "pool1", "dense1", "output"]
    assert (nodes[1]["layer"]["padding"], nodes[2]["layer"]["stride"]) == (1, 2)
    assert engine.load_model(tmp_path / "model.npz").project.design == project.design


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-*/runs")), ids=short)
def test_stored_runs_open_whole_and_go_on(folder):
    store, expected = RunStore(folder), json.loads((folder / "expected.json").read_text())
    runs = store.runs()
    assert {run.name: run.kept for run in runs} == {"paused": True, "stopped early": False}
    for stored in runs:
        model = store.load(stored.id)
        dataset = load_dataset(model.project.data, model.encoder)
        np.testing.assert_allclose(
            model.predict_proba(dataset.raw.x[:4]), expected[stored.name], 1e-5
        )
        assert list(store.layers(stored.id).gradient_norms) == ["dense1", "output"]
        run = Run(model.project, dataset, model)
        assert run.model().run == stored.run and run.test_held_out
        assert run.trainer.weights_id == stored.run.weights_id
        assert run.trainer.epoch == stored.run.epochs
        run.finish(lambda: False)
        assert run.trainer.steps == stored.run.weights_step + 1


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-*/*.toml")), ids=short)
def test_a_lesson_opens_and_its_claims_hold(path):
    verdicts = [v for step in check_lesson(open_lesson(path), 0) for v in step.checks]
    assert verdicts and all(verdict.passed for verdict in verdicts)
