import json

import pytest
import typer
from typer.testing import CliRunner

import engine
from playground.cli.compare import compare


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, hidden in {"line": [], "mlp": [16], "twin": [16]}.items():
        project = engine.new_project("moons", hidden, lr=0.03, seed=len(name))
        engine.save_project(project, tmp_path / f"{name}.json")
    engine.save_project(engine.new_project("circles", [4]), tmp_path / "other.json")
    (app := typer.Typer()).command()(compare)
    return lambda line: CliRunner().invoke(app, f"{line} --jobs 2".split(), catch_exceptions=False)


def test_it_names_a_winner_only_where_there_is_one(run):
    found = json.loads(run("line.json mlp.json --epochs 30 --json").stdout)
    assert found["winner"] == "mlp.json"
    line, mlp = found["rivals"]
    assert (line["name"], line["parameters"], len(line["runs"])) == ("line.json", 3, 5)
    assert [r["seed"] for r in line["runs"]] == [r["seed"] for r in mlp["runs"]]
    assert mlp["validation"]["loss"] < line["validation"]["loss"]
    assert "No clear difference" in run("mlp.json twin.json --epochs 2 --seeds 2").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [("mlp.json", "two or more"), ("mlp.json mlp.json", "twice"), ("mlp.json other.json", "rows")],
)
def test_what_cannot_be_compared_is_refused(run, line, cause):
    with pytest.raises(engine.InputError, match=cause):
        run(line)
