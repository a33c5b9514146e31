import signal
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.runs.run import Run
from engine.training.optimisers import Optimiser
from playground.cli import failures
from tests.playground.cli.commands import assert_refused, run


def test_digits_average_0_965_over_five_seeds():
    command = "train --data digits --hidden 128,64 --epochs 60 --json --seed"
    assert np.mean([run(command, seed).json["test"]["accuracy"] for seed in range(5)]) >= 0.965


@pytest.mark.parametrize(
    ("data", "scores"),
    [
        ("moons", "loss accuracy balanced_accuracy f1 roc_auc average_precision log_loss"),
        ("sine", "loss r2 rmse mae"),
    ],
)
def test_the_json_report(data, scores):
    result = run(f"train --data {data} --hidden 4 --epochs 2 --test 0 --batch-size 100 --json")
    report = result.json
    assert (result.status, report["stopped"], report["test"]) == (0, "epochs", None)
    assert (report["epochs"], report["steps"]) == (2, 10)
    assert report["train"].keys() == report["validation"].keys() == {*scores.split(), "intervals"}
    for name in scores.split():
        low, high = report["validation"]["intervals"][name]
        assert low < report["validation"][name] < high
    assert report["train_seconds"] > 0


def test_the_table():
    result = run("train --data moons --hidden 4 --lr 1 --patience 1")
    assert "balanced accuracy" in result.out
    assert "17 parameters" in result.out
    assert "stopped early" in result.out


def test_one_seed_gives_the_same_weights_by_every_way(tmp_path):
    settings = {"norm": "batch", "dropout": 0.2, "epochs": 8, "seed": 7, "threads": 1}
    options = " ".join(f"--{name} {value}" for name, value in settings.items())
    assert run(f"train --data moons --hidden 8,8 {options} --out", tmp_path / "m.npz").status == 0
    project = engine.new_project("moons", [8, 8], **settings)

    run_in_steps = Run(project, load_dataset(project.data))
    while not run_in_steps.stopped:
        run_in_steps.train(lambda: False)
    paused = run_in_steps.trainer
    assert paused.steps > 50
    in_python = engine.train(project)
    with np.load(tmp_path / "m.npz") as saved:
        for key, array in paused.weights.named().items():
            assert np.array_equal(array, saved[key])
            assert np.array_equal(array, in_python.arrays[key])


@pytest.mark.parametrize(
    "options",
    ["--hidden 8,8 --optimizer sgd --lr 100", "--hidden 8x20 --init normal --init-scale 1e5"],
)
def test_divergence_exits_with_1_and_keeps_finite_weights(options, tmp_path):
    result = run(f"train --data sine {options} --json --out", tmp_path / "m.npz")
    assert (result.status, result.json["stopped"]) == (1, "diverged")
    assert "stopped being finite at step" in result.err
    assert np.isfinite(engine.load_model(tmp_path / "m.npz").single.weights.flat).all()


def test_ctrl_c_stops_between_steps_and_keeps_the_work(tmp_path):
    step, handler = Optimiser.step, signal.getsignal(signal.SIGINT)

    def interrupted_step(optimiser, *rates):
        if optimiser.steps == 30:
            signal.raise_signal(signal.SIGINT)
        step(optimiser, *rates)

    with patch.object(Optimiser, "step", interrupted_step):
        result = run("train --data moons --epochs 1000000 --json --out", tmp_path / "m.npz")
    assert (result.status, result.json["stopped"]) == (0, "interrupted")
    assert engine.load_model(tmp_path / "m.npz").run.steps == result.json["steps"] > 30
    assert signal.getsignal(signal.SIGINT) is handler


def test_patience_without_validation_rows_is_noted():
    result = run("train --data moons --hidden 2 --epochs 1 --validation 0 --patience 3")
    assert (result.status, "will not stop early" in result.err) == (0, True)


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("--data moons --hidden 4 --norm batch --batch-size 1", "batch size of 2 or more"),
        ("--input 784 --outputs 10", "counted but not trained"),
        ("--data sine --loss focal", "compares probabilities"),
        ("--data moons --hidden 1000000x2", "Use narrower layers"),
        ("--data nowhere", "nowhere"),
        ("--epochs -1", "epochs"),
    ],
)
def test_bad_input_gets_one_message(options, text):
    assert_refused(run(f"train {options} --json"), text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("data.npz", "this project's data"),
        ("p.mlp.json", "would be overwritten"),
        ("absent/m.npz", "cannot be written"),
        ("data.npz/m.npz", "cannot be written"),
        pytest.param("m" * 300 + ".npz", "cannot be written", id="long"),
        (".", "cannot be written"),
    ],
)
def test_a_bad_destination_is_refused_before_training(name, text, tmp_path):
    np.savez(tmp_path / "data.npz", x=np.eye(20), y=np.arange(20) % 2)
    engine.save_project(engine.new_project(tmp_path / "data.npz", [2]), tmp_path / "p.mlp.json")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with patch.object(Optimiser, "step", side_effect=AssertionError):
        assert_refused(run("train --out", tmp_path / name, tmp_path / "p.mlp.json"), text)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no such signal")
def test_a_run_whose_terminal_closes_is_saved_and_ends_as_if_unbroken(tmp_path):
    step, options = Optimiser.step, "--data moons --hidden 8 --dropout 0.2 --patience 30 --lr 0.3"

    def hung_up_step(optimiser, *rates):
        if optimiser.steps == 137:
            signal.raise_signal(signal.SIGHUP)
        step(optimiser, *rates)

    with (
        patch.object(Optimiser, "step", hung_up_step),
        patch.object(failures, "_drop_closed_terminal"),
    ):
        cut = run(f"train {options} --epochs 20 --json --out", tmp_path / "cut.npz")
    assert (cut.json["stopped"], cut.json["steps"]) == ("interrupted", 138)
    run("train --out", tmp_path / "resumed.npz", tmp_path / "cut.npz")
    run(f"train {options} --epochs 20 --out", tmp_path / "whole.npz")
    resumed, whole = (engine.load_model(tmp_path / f"{n}.npz") for n in ("resumed", "whole"))
    assert resumed.run.scores == whole.run.scores and resumed.run.weights == "best"
    assert np.array_equal(resumed.single.weights.flat, whole.single.weights.flat)


def write_orders(path, cents=1):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"price": rng.uniform(20, 80, 200).round(2), "late": rng.integers(2, size=200)}
    )
    frame = frame.assign(
        refund=frame.late * rng.uniform(5, 9, 200).round(2), price=frame.price * cents
    )
    frame.to_csv(path, index=False)
    return path


def test_a_leak_is_named_beside_the_score_without_it(tmp_path):
    data = write_orders(tmp_path / "orders.csv")
    found = run("train --target late --hidden 4 --lr 0.1 --epochs 20 --json --data", data)
    assert [(c["kind"], c["columns"]) for c in found.json["cautions"]] == [("leak", ["refund"])]
    assert found.json["validation"]["accuracy"] == 1
    assert found.json["without_leaks"]["validation"]["accuracy"] < 0.75
    assert found.err.endswith("add: --ignore refund\n")
    with pytest.warns(engine.DataWarning, match="refund alone gives late away"):
        engine.train(engine.new_project(data, [4], table={"target": "late"}, epochs=1))


def test_training_on_with_a_column_in_another_unit_stops(tmp_path):
    model, dollars = tmp_path / "m.npz", write_orders(tmp_path / "dollars.csv")
    run("train --target late --hidden 4 --epochs 1 --out", model, "--data", dollars)
    cents = write_orders(tmp_path / "cents.csv", cents=100)
    assert_refused(run("train --epochs 1", model, "--data", cents), "Most of price is far")
