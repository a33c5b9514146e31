import numpy as np
import pandas as pd
import pytest

import engine
from engine.export.onnx.ports import input_ports
from tests.engine.files.exported import (
    TOLERANCE,
    answers_of,
    assert_torch_agrees,
    model_of,
    module_of,
    run_onnx,
    session_of,
)

ODD_NAME = "a \"b\" ''' {c} \\ é"


def table(rows=600):
    rng = np.random.default_rng(0)
    seconds = rng.integers(0, 900 * 86400, rows).astype("timedelta64[s]")
    frame = pd.DataFrame(
        {
            "when": np.datetime64("2021-01-01T00:00:00") + seconds,
            "plan": rng.choice(["basic", "Plus", "None", "7"], rows),
            "shop": [f"s{n}" for n in rng.integers(0, 90, rows)],
            "spend": rng.lognormal(3, 1, rows).round(2),
            "age": np.where(rng.random(rows) < 0.1, -999, rng.integers(18, 80, rows)),
            "reading": 1e9 + rng.normal(0, 5, rows).round(3),
            ODD_NAME: rng.normal(size=rows).round(3),
            "built": rng.integers(2007, 2010, rows),
            "gemm": rng.normal(size=rows).round(3),
            "churn": rng.choice(["yes", "no", "<b>"], rows),
            "worth": rng.normal(5000, 300, rows).round(1),
        }
    )
    for index, name in enumerate(("when", "plan", "spend")):
        frame.loc[index::17, name] = None
    return frame


def model_for(frame, target, folder, **settings):
    frame.to_csv(folder / "table.csv", index=False)
    return model_of(
        engine.new_project(folder / "table.csv", [8], None, {"target": target}, **settings)
    )


def with_days(rows):
    return rows.assign(when=(rows["when"] - pd.Timestamp(0)) / pd.Timedelta(days=1))


@pytest.mark.parametrize(("target", "ramps"), [("churn", 8), ("worth", 0)])
def test_a_messy_table_gives_the_apps_answers(target, ramps, tmp_path):
    model = model_for(frame := table(), target, tmp_path, ramps=ramps)
    recipes = {recipe.name: recipe for recipe in model.encoder.inputs.recipes}
    assert recipes["age"].missing_code == -999
    assert recipes["shop"].statistics and len(recipes["when"].periods) == 3

    rows = frame.head(60).copy()
    rows.loc[3:10, "plan"] = ["unseen", "PLUS", "plus ", "basic.", "NA", "7.0", "", "?"]
    rows.loc[3:5, "shop"] = ["unseen", None, "'S7'"]
    rows.loc[3:6, "spend"] = [1e7, -1e7, np.inf, 0]
    rows.loc[3:4, "gemm"] = np.nan  # in a column that had no gaps
    found = run_onnx(session_of(model, tmp_path), with_days(rows))
    np.testing.assert_allclose(found, answers_of(model, rows), **TOLERANCE)
    assert_torch_agrees(model, rows, tmp_path)
    assert_torch_agrees(model, pd.read_csv(tmp_path / "table.csv", dtype=str), tmp_path)
    assert ODD_NAME not in (tmp_path / "network.py").read_text("utf-8")

    types = {port.name: port.type for port in input_ports(model.encoder)}
    assert types["built"] == "float"
    assert [types[name] for name in ("when", "reading", "spend", "plan")] == [
        "double",
        "double",
        "float",
        "string",
    ]


def test_a_column_may_have_the_outputs_name(tmp_path):
    frame = table()[["spend", "gemm", "worth"]].rename(columns={"spend": "prediction"})
    model = model_for(frame, "worth", tmp_path)
    rows = frame.rename(columns={"prediction": "prediction_input"})
    found = run_onnx(session_of(model, tmp_path), rows)
    np.testing.assert_allclose(found, answers_of(model, frame), **TOLERANCE)


@pytest.mark.parametrize(("name", "text"), [("spend", "$1,200"), ("when", "3/4/22")])
def test_pytorch_refuses_cells_that_only_the_app_can_read(name, text, tmp_path):
    _, network = module_of(model_for(table(), "churn", tmp_path), tmp_path)
    with pytest.raises(ValueError, match=text[1:]):
        network(table(2).assign(**{name: text}))
