import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.export.onnx.ports import input_ports
from tests.engine.files.exported import (
    TOLERANCE,
    answers_of,
    assert_both_agree,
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
    model = model_for(frame := table(900), target, tmp_path, ramps=ramps)
    recipes = {recipe.name: recipe for recipe in model.encoder.inputs.recipes}
    assert recipes["age"].missing_code == -999
    assert recipes["shop"].statistics and len(recipes["when"].periods) == 3
    assert recipes["when"].calendar == ("weekday", "hour")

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

    types = {port.name: port.type for port in input_ports(model.encoders)}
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


def test_onnx_matches_every_spelling_that_the_app_does(tmp_path):
    levels = ["New York", "Zürich", "Straße", "7", "-1.5", "a.b(c)", "etc.", "男", "Null", "x", "X"]
    spelt = ["  nEW \t YORK  ", "'new york.'", '="New York"', "ZU\u0308RICH", "STRASSE", "+007.00",
             "-01.50", "A.B(C)", "aXb(c)", "etc", "\u3000男", "NULL", "nUll", " x ", " X ",
             "\uff17", "\ufeffS17", "s 17", " NA ", "70", "newyork"]  # fmt: skip
    frame = table(900)[["plan", "shop", "worth"]]
    frame["plan"] = np.resize(np.array([*levels, None], object), len(frame))
    frame.to_csv(tmp_path / "table.csv", index=False)
    options = {"target": "worth", "exact_labels": "plan"}
    model = model_of(engine.new_project(tmp_path / "table.csv", [8], None, options))
    rows = pd.DataFrame({"plan": levels + spelt, "shop": spelt + [f" S{n}0 " for n in range(11)]})
    found = run_onnx(session_of(model, tmp_path), rows)
    np.testing.assert_allclose(found, answers_of(model, rows), atol=1e-2)


def test_onnx_keeps_the_digits_of_a_large_target(tmp_path):
    frame = table()[["gemm", "spend"]].assign(moment=1.7e9 + np.arange(600) / 7)
    model = model_for(frame, "moment", tmp_path)
    found = run_onnx(session_of(model, tmp_path), frame)
    np.testing.assert_allclose(found, answers_of(model, frame), rtol=0, atol=1e-2)


def test_onnx_records_the_range_of_the_pixels(tmp_path):
    session = session_of(model_of(engine.new_project("digits", [4])), tmp_path)
    assert session.get_modelmeta().custom_metadata_map["pixel_range"] == "[0.0, 16.0]"


@pytest.mark.parametrize("target", ["churn", "worth", "paid"])
def test_pytorch_trains_on_the_inputs_that_the_app_does(target, tmp_path):
    frame = table().assign(paid=lambda f: f.gemm > 0).drop(columns="gemm")
    model = model_for(frame, target, tmp_path)
    train = load_dataset(model.project.data).train
    names, network = module_of(model, tmp_path)
    batches, layers = [], network.layers
    network.layers = lambda x: batches.append(x) or layers(x)
    rows = frame.iloc[train.index]
    names["train"](network, rows, rows[target], epochs=1)
    seen = np.concatenate([batch.cpu() for batch in batches])
    np.testing.assert_allclose(np.sort(seen, axis=0), np.sort(train.x, axis=0), atol=1e-4)


def test_both_exports_take_other_words_for_yes_and_no(tmp_path):
    frame = table()[["spend", "worth"]].assign(member=np.resize(["Yes", "No", "No"], 600))
    rows = frame.head(6).assign(member=["TRUE", "false", "1", "0.0", "y", "maybe"])
    assert_both_agree(model_for(frame, "worth", tmp_path), rows, tmp_path)


def test_onnx_matches_spellings_among_hundreds_of_levels(tmp_path):
    levels = [*(f"Rue {n} Église" for n in range(220)), "7", "x", "X", None]
    frame = table(900)[["spend", "worth"]].assign(street=np.resize(np.array(levels, object), 900))
    spelt = ["  rUE  7 église ", "RUE 9 ÉGLISE.", "Rue 9 Église 2", "Rue 9", "007", " X", "", "NA"]
    rows = frame.head(16).assign(street=spelt + levels[-8:])
    model = model_for(frame, "worth", tmp_path)
    found = run_onnx(session_of(model, tmp_path), rows)
    np.testing.assert_allclose(found, answers_of(model, rows), atol=1e-2)
