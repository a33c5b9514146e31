import json

import pytest
import typer
from typer.testing import CliRunner

import engine
from playground.cli.diagnose import diagnose


def run(options, *more):
    app = typer.Typer()
    app.command()(diagnose)
    return CliRunner().invoke(app, [*options.split(), *map(str, more)], catch_exceptions=False)


def test_the_top_fix_is_saved(tmp_path):
    fixed = tmp_path / "fixed.mlp.json"
    options = "--data moons --hidden 16x12 --activation sigmoid --epochs 0 --json --save-fixed"
    report = json.loads(run(options, fixed).stdout)
    assert len(report["layers"]) == 13
    assert report["layers"][0].keys() >= {"id", "gradient_norm", "activation_std"}
    assert report["findings"][0]["kind"] == "vanishing-gradients"
    assert report["findings"][0].keys() >= {"layers", "message", "fix"}
    assert engine.load_project(fixed).design["dense2"].layer.skip
    assert "Nothing wrong" in run("--epochs 0", fixed).stdout


def test_a_divergence_gives_strict_json_and_status_1():
    options = "--data moons --hidden 32x30 --init normal --init-scale 10"
    result = run(options, "--json")
    report = json.loads(result.stdout, parse_constant=pytest.fail)
    assert result.exit_code == 1
    assert report["layers"][0]["gradient_norm"] is None
    assert "Fix: Use automatic first weights" in run(options).stdout


def test_the_fixed_project_cannot_replace_a_model_or_data(tmp_path):
    (tmp_path / "data.npz").write_text("rows")
    with pytest.raises(engine.InputError, match="ends in"):
        run("--data moons --save-fixed", tmp_path / "data.npz")
