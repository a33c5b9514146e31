import json

import pytest
import typer
from typer.testing import CliRunner

import engine
from playground.cli.sweep import sweep


def run(options):
    app = typer.Typer()
    app.command()(sweep)
    arguments = f"--data moons --hidden 4 --epochs 2 --jobs 2 {options}".split()
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_a_grid_as_json():
    result = run("--vary lr=0.1,1e-2 --vary hidden=3,2;none --vary clip=off --seeds 2 --json")
    runs = json.loads(result.stdout)["runs"]
    assert [run["seed"] for run in runs] == [0, 1] * 4
    assert runs[0]["settings"] == {"lr": 0.1, "hidden": [3, 2], "clip": None}
    assert [run["parameters"] for run in runs[::2]] == [20, 3, 20, 3]
    assert all(run["stopped"] == "epochs" and run["validation"]["loss"] > 0 for run in runs)
    assert "[8/8]" in result.stderr


def test_a_failed_run_is_in_the_table():
    result = run("--norm batch --vary batch-size=1,32")
    assert result.exit_code == 0
    assert "1 failed" in result.stdout
    assert run("--norm batch --batch-size 1").exit_code == 1


@pytest.mark.parametrize("vary", ["lr", "lr=", "lr=nan", "lr=fast", "x=1", "lr=1 --vary lr=2"])
def test_bad_input(vary):
    with pytest.raises(engine.InputError):
        run(f"--vary {vary}")
