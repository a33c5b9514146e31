"""Every command takes an ensemble."""

import engine
from engine.runs.experiment import Experiment
from engine.runs.trials import plan, varied
from engine.runs.verdict import verdict
from tests.playground.cli.commands import assert_refused, run

FOLDED = engine.new_project("iris", [4], folds=3, epochs=2)


def test_a_blend_is_diagnosed_and_goes_on_in_each_design(tmp_path):
    blend = FOLDED.blended_with([varied(FOLDED, {"depth": 2, "epochs": 5})])
    engine.train(blend).save(model := tmp_path / "blend.npz")
    assert run("summary --json", model).json["members"] == 6
    assert run("summary --json --hidden 3", model).json["members"] == 3
    layers = [len(run(f"diagnose --json --member {n}", model).json["layers"]) for n in (3, 4)]
    assert layers == [2, 3]
    assert_refused(run("diagnose --member 7", model), "there are 6")
    run("train --epochs 1 --out", more := tmp_path / "more.npz", model)
    assert [member.run.epochs for member in engine.load_model(more).members] == [3] * 3 + [6] * 3


def test_other_folds_are_other_rows_and_are_not_ranked(tmp_path):
    files = [tmp_path / "3.mlp.json", tmp_path / "1.mlp.json"]
    engine.save_project(FOLDED, files[0])
    engine.save_project(FOLDED.with_settings(folds=1), files[1])
    assert_refused(run("compare", *files), "--folds")
    results = list(Experiment(plan(FOLDED, {"folds": [2, 3]}, 2), jobs=0).run())
    assert "not ranked" in str(verdict(results).sentence)
