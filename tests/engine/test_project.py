import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine.design import edits
from engine.messages import Message

SPIRAL = engine.template("spiral")


def test_importing_the_engine_loads_nothing_heavy():
    names = ", ".join(set(engine.__all__) - {"Classifier", "Regressor"})
    code = f"import sys; from engine import {names}; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], cwd=Path(engine.__file__).parents[1], text=True
    )
    heavy = {
        "PySide6",
        "pyqtgraph",
        "pandas",
        "sklearn",
        "scipy",
        "PIL",
        "onnx",
        "torch",
        "requests",
    }
    assert "numpy" in loaded.split()
    assert not heavy & set(loaded.split())


def test_settings_are_found_by_name_wherever_they_live():
    project = SPIRAL.with_settings(seed=3, test=0, turns=2, activation="tanh", budget=99)
    assert (project.training.seed, project.data.source.seed) == (3, 0)
    assert (project.data.test, project.data.source.turns, project.budget) == (0, 2, 99)
    assert project.design["dense2"].layer.activation == "tanh"


@pytest.mark.parametrize("setting", [{"speed": 1}, {"lr": 0}, {"activation": "bend"}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(engine.InputError, match=next(iter(setting))):
        SPIRAL.with_settings(**setting)


def test_a_run_continues_across_changes_that_keep_its_meaning():
    tidied = edits.rename(edits.move(SPIRAL.design, {"dense1": (1, 2)}), "dense1", "first")
    assert SPIRAL.changed(design=tidied).with_settings(lr=1, epochs=3).continues(SPIRAL)
    for change in ({"seed": 1}, {"loss": "focal"}, {"noise": 0.3}, {"units": 5}):
        assert not SPIRAL.with_settings(**change).continues(SPIRAL)


def test_a_message_translates_its_templates_and_never_a_users_text():
    message = Message("{node} has {name}", node=Message("Output"), name="{Output}")
    words = {"{node} has {name}": "{node} hat {name}", "Output": "Ausgabe"}
    assert message.render(words.get) == "Ausgabe hat {Output}"
