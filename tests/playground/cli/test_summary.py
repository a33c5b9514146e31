import pytest

import engine
from engine.design import edits
from tests.playground.cli.commands import assert_refused, run


@pytest.mark.parametrize(
    ("options", "parameters"),
    [
        ("--data xor --hidden 4", 17),
        ("--input 784 --outputs 10 --hidden 256", 203_530),
        ("--input 784 --outputs 10 --hidden 784x2", 1_238_730),
        ("--input 2000 --outputs 1 --hidden 128,64,32", 266_497),
        ("--input 3x32x32 --outputs 10 --conv 16,32 --hidden none", 25_578),
        ("--data xor --hidden 4 --norm batch --no-bias", 20),
        ("--template mnist-256 --set dense1.units=1", 805),
        ("--input 1 --outputs 1 --hidden 1000000x2", 1_000_004_000_001),
    ],
)
def test_counts(options, parameters):
    result = run(f"summary {options} --json")
    assert (result.status, result.json["parameters"]) == (0, parameters)
    assert sum(layer["parameters"] for layer in result.json["layers"]) == parameters


def test_shapes_and_worked_arithmetic():
    command = "summary --input 3x32x32 --outputs 10 --conv 64"
    assert run(f"{command} --json").json["layers"][:2] == [
        {"id": "conv1", "shape": [64, 32, 32], "parameters": 1792},
        {"id": "pool1", "shape": [64, 16, 16], "parameters": 0},
    ]
    assert "3 × 3 × 3 × 64 + 64" in run(command).out


def test_options_are_saved_and_override_what_was_saved(tmp_path):
    file = tmp_path / "p.mlp.json"
    assert run("summary --data moons --hidden 4 --lr 0.5 --dropout 0.1 --save", file).status == 0
    assert run("summary --activation tanh --save", file, file).status == 0
    expected = engine.new_project("moons", [4], lr=0.5, dropout=0.1, activation="tanh")
    assert engine.load_project(file) == expected


def test_saving_never_replaces_a_file_of_another_kind(tmp_path):
    (data := tmp_path / "data.npz").write_bytes(b"precious")
    assert_refused(run("summary --data xor --save", data), "would be overwritten")
    assert data.read_bytes() == b"precious"


def test_notes_go_to_standard_error():
    result = run("summary --data xor --hidden 4 --activation step --json")
    assert (result.status, result.json["parameters"]) == (0, 17)
    assert "no gradient passes" in result.err


def test_a_broken_project_is_refused(tmp_path):
    project = engine.template("spiral")
    cut = edits.remove(project.design, [], project.design.wires[:1])
    engine.save_project(project.changed(design=cut), file := tmp_path / "p.mlp.json")
    assert_refused(run("summary --json", file), "Nothing feeds Dense 1")
    file.write_text('{"format": 99}')
    assert_refused(run("summary --json", file), "newer")


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("--hidden 4,,4", "not a list of widths"),
        ("--hidden 0", "units"),
        ("--hidden 4x5000", "nodes at most"),
        ("--data xor --conv 4", "needs an image"),
        ("--input 784", "--outputs"),
        ("--input 0x2 --outputs 1", "input"),
        ("--activation bend", "'relu'"),
        ("--lr nan", "lr"),
        ("--dropout 1", "dropout"),
        ("--set dense9.units=3", "no dense9.units"),
        ("--template nothing", "no template"),
        ("absent.mlp.json", "could not be read"),
        ("--no-such-option", "--no-such-option"),
    ],
)
def test_bad_input_gets_one_message(options, text):
    assert_refused(run(f"summary {options} --json"), text)


def test_every_template_is_listed(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    assert engine.TEMPLATES.keys() <= set(run("templates").out.split())
