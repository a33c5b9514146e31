"""An ensemble gives the same answers in the app, ONNX, the PyTorch file and the manual's recipe."""

from pathlib import Path

import numpy as np
import pytest

import engine
from engine.runs.trials import varied
from tests.engine.files.exported import (
    answers_of,
    assert_torch_agrees,
    model_of,
    module_of,
    run_onnx,
    session_of,
)
from tests.engine.files.test_exported_tables import table, with_days

PAGE = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")


def messy(target, folder, split):
    frame = table(900)
    frame.loc[[1, 2], "plan"] = ["rare", "rarer"]  # so that the folds differ in their inputs
    frame["worth"] = (frame["gemm"].clip(0) * 3).round()
    frame.to_csv(folder / "table.csv", index=False)
    options = {"target": target, **split}
    project = engine.new_project(folder / "table.csv", [8], None, options, folds=3, ramps=4)
    rows = frame.head(40).copy()
    rows.loc[3:5, "plan"] = ["unseen", "rare", None]
    rows.loc[3:4, "shop"] = ["unseen", None]
    rows.loc[3:4, "spend"] = [1e7, np.nan]
    rows.loc[6:7, "when"] = np.array(["1969-12-28T09:00", "2031-03-02T23:00"], "datetime64[s]")
    task = "regression" if target == "worth" else "classification"
    return project.with_settings(task=task, epochs=3, lr=0.02), rows


@pytest.mark.parametrize(("target", "split"), [("churn", {}), ("worth", {"order_by": "when"})])
def test_a_blend_on_a_messy_table_answers_alike_everywhere(target, split, tmp_path):
    project, rows = messy(target, tmp_path, split)
    model = engine.train(project.blended_with([varied(project, {"hidden": [5, 4]})]))
    assert len({encoder.signature for encoder in model.encoders}) > 1
    assert model.votes == ([1, 4, 9] if split else [1, 1, 1]) * 2
    wanted = answers_of(model, rows)
    assert target == "churn" or (model.by_design[0].predict(rows) == 0).any()

    np.testing.assert_allclose(
        run_onnx(session_of(model, tmp_path), with_days(rows)), wanted, atol=1e-4
    )

    names, network = assert_torch_agrees(model, rows, tmp_path)
    np.testing.assert_allclose(names["answers"](network, rows), wanted, atol=1e-4)
    assert len(set(names["MEMBERS"])) == 2
    before = [member.output.weight.clone() for member in network.members]
    names["train"](network, rows, rows[target], epochs=1)
    assert not any(m.output.weight.equal(w) for m, w in zip(network.members, before, strict=True))

    exec(PAGE.split("```python")[1].split("```")[0], recipe := {})
    cells = with_days(rows).astype(object).where(rows.notna(), None).head(10).to_dict("records")
    found = [[*recipe["answers"](tmp_path / "model.npz", row).values()] for row in cells]
    np.testing.assert_allclose(found, wanted[:10], atol=1e-4)


def test_code_and_weights_must_agree_on_the_members(tmp_path):
    project = engine.new_project("iris", [3], epochs=0)
    one, three = model_of(project), engine.train(project.with_settings(folds=3))
    for code, weights in ((one, three), (three, one)):
        names, _ = module_of(code, tmp_path)
        weights.save(tmp_path / "other.npz")
        with pytest.raises(ValueError, match="again"):
            names["load"](tmp_path / "other.npz")
