import re
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from engine.design import edits
from engine.export.writing import export_report
from tests.engine.toys import logits_of
from tests.playground.cli.commands import assert_refused, run

TRAIN = "train --data customers.csv --target churn --hidden 4 --epochs 3 --out churn.npz"


def customers(rows=200):
    rng = np.random.default_rng(0)
    spend = rng.normal(100, 20, rows).round(2)
    return pd.DataFrame(
        {
            "joined": np.datetime64("2021-01-01") + rng.integers(0, 900, rows).astype("m8[D]"),
            "plan": rng.choice(["basic", "plus"], rows),
            "spend": spend,
            "churn": np.where(spend > 100, "yes", "no"),
        }
    )


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    customers().to_csv("customers.csv", index=False)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data + " "


def test_the_documented_examples_run(monkeypatch):
    for module in ("onnx", "onnxruntime", "torch"):
        pytest.importorskip(module)
    page = (Path(__file__).parents[3] / "docs" / "export.md").read_text("utf-8")
    for line in re.findall(r"^mlp-playground (.*)", page, re.MULTILINE):
        assert run(line).status == 0, line
    monkeypatch.syspath_prepend(".")
    onnx, torch = {}, {}
    for code, names in zip(
        re.findall(r"```python(.*?)```", page, re.S), (onnx, torch), strict=True
    ):
        exec(code, names)
    del sys.modules["churn_network"]
    model, rows = engine.load_model("churn.npz"), torch["rows"]
    assert np.allclose(onnx["probabilities"], model.predict_proba(rows), atol=1e-4)
    assert np.allclose(
        torch["logits"].detach(),
        logits_of(model, rows),
        atol=1e-4,
    )
    assert (onnx["labels"], torch["labels"]) == (["no", "yes"], [*model.predict(rows)])


def test_a_missing_extra_is_named_with_its_command(monkeypatch):
    run(TRAIN)
    monkeypatch.setitem(sys.modules, "onnx", None)
    result = run("export churn.npz --to onnx --out m.onnx")
    assert_refused(result, '-m pip install "mlp-playground[onnx]"')
    assert run("export churn.npz --to torch --out m.py").status == 0


@pytest.mark.parametrize("form", ["onnx", "torch", "report"])
def test_neither_the_model_nor_its_data_is_overwritten(form):
    run(TRAIN)
    before = {name: Path(name).read_bytes() for name in ("churn.npz", "customers.csv")}
    link = Path("link" + {"onnx": ".onnx", "torch": ".py", "report": ".html"}[form])
    link.hardlink_to("churn.npz")
    for name in (*before, link, Path("absent/file")):
        assert_refused(run(f"export churn.npz --to {form} --out", name), str(name))
    assert before == {name: Path(name).read_bytes() for name in before}


def test_the_report_holds_scores_curves_findings_and_settings():
    scores = run(f"{TRAIN} --init zeros --lr 0.0123 --json").json
    assert run("export churn.npz --to report --out r.html").status == 0
    page = Page("r.html")
    assert page.tags.count("svg") >= 6
    assert page.text.index("Conclusion") < page.text.index("Boosted trees")
    assert f"{scores['test']['accuracy']:.1%}" in page.text
    assert "Learning rate 0.0123" in page.text
    (finding, *_) = run("diagnose churn.npz --json").json["findings"]
    assert finding["fix"] in page.text


def test_the_report_keeps_text_as_text_and_shows_no_cells_or_paths(tmp_path):
    mark = "<script>x</script>"
    frame = customers().rename(columns={"plan": mark}).astype({"spend": object})
    frame["churn"] = frame["churn"].replace("yes", "<img src=x>")
    frame.loc[5, "spend"] = "secret"
    frame.to_csv("a&b.csv", index=False)
    project = engine.new_project(tmp_path / "a&b.csv", [3], table={"target": "churn"}, epochs=1)
    project = project.changed(design=edits.rename(project.design, "dense1", "<iframe>"))
    dataset = engine.data.dataset.load_dataset(project.data)
    assert any("secret" in str(note) for note in dataset.raw.notes)
    export_report(engine.train(project), "r.html", dataset)
    page = Page("r.html")
    assert not {"script", "img", "iframe", "link"} & {*page.tags}
    assert not {"src", "href"} & page.attributes
    for shown in (mark, "<img src=x>", "<iframe>", "a&b.csv", "could not be read"):
        assert shown in page.text
    assert "secret" not in page.text and tmp_path.name not in page.text


def test_a_report_can_do_without_the_data_or_be_told_where_it_is():
    scores = run(f"{TRAIN} --json").json
    Path("customers.csv").rename("moved.csv")
    assert "--data" in run("export churn.npz --to report --out r.html").err
    assert "not at hand" in Page("r.html").text
    assert f"{scores['test']['accuracy']:.1%}" in Page("r.html").text
    assert run("export churn.npz --to report --out r.html --data moved.csv").status == 0
    assert "Training rows" in Page("r.html").text


@pytest.mark.parametrize(
    "options", ["--epochs 0 --validation 0 --test 0", "--optimizer sgd --lr 1000", "--epochs 2"]
)
def test_any_run_has_a_report(options):
    diverged = run(f"train --data sine --hidden 8x4 {options} --out m.npz").status == 1
    assert run("export m.npz --to report --out r.html").status == 0
    assert not re.search(r"\b(nan|inf)\b", page := Path("r.html").read_text("utf-8"))
    assert ('"card error"' in page) == diverged == ("1000" in options)


def test_a_model_goes_on_from_its_weights():
    first = run(f"{TRAIN} --json").json
    same = run("train churn.npz --epochs 0 --json").json
    assert (same["epochs"], same["test"]) == (3, first["test"])
    result = run("train churn.npz --epochs 2 --lr 0.002 --dropout 0.1 --json --out more.npz")
    assert (result.json["epochs"], result.json["steps"]) == (5, first["steps"] * 5 // 3)
    assert result.json["train"]["loss"] < first["train"]["loss"]
    assert result.json["test_held_out"] and "held out" not in result.err
    history = engine.load_model("more.npz").history
    assert history.validation_loss.points[:, 0].tolist() == [0, 1, 2, 3, 4, 5]
    assert ("lr", 0.002) in [(change.setting, change.after) for change in history.changes]
    assert run("train churn.npz --json").json["epochs"] == 6
    assert run("train churn.npz --fresh --json").json["test"] == first["test"]


@pytest.mark.parametrize("change", ["--data newer.csv", "--split-seed 1"])
def test_other_rows_keep_the_encoder_but_are_not_held_out(change):
    run(TRAIN)
    customers(300).assign(plan="new").to_csv("newer.csv", index=False)
    result = run(f"train churn.npz {change} --epochs 1 --json --out more.npz")
    assert "no longer held out" in result.err and not result.json["test_held_out"]
    before, after = (engine.load_model(name).encoder for name in ("churn.npz", "more.npz"))
    assert before.inputs == after.inputs
    assert "no longer held out" in run("train more.npz --epochs 1").err
    run("export more.npz --to report --out r.html")
    assert "may have been trained on" in Page("r.html").text


@pytest.mark.parametrize("option", ["--hidden 9", "--scale none", "--norm batch", "--ignore plan"])
def test_what_needs_new_weights_is_refused(option):
    run(TRAIN)
    assert_refused(run(f"train churn.npz {option}"), "--fresh")
    assert run(f"train churn.npz {option} --fresh").status == 0


def test_added_rows_keep_the_groups_and_the_test_rows_held_out():
    frame = customers(330).assign(desk=lambda rows: rows.index % 40)
    frame[:300].to_csv("older.csv", index=False)
    frame[::-1].to_csv("newer.csv", index=False)
    run("train --data older.csv --hidden 4 --epochs 1 --split group --group-by desk --out m.npz")
    assert run("train m.npz --data newer.csv --epochs 1 --json").json["test_held_out"]
    assert not run("train m.npz --split random --epochs 1 --json").json["test_held_out"]


def test_the_report_scores_two_targets_one_by_one():
    customers(100).assign(a=range(100, 0, -1), b=[0.5, 2.5] * 50).to_csv("two.csv", index=False)
    run("train --data two.csv --target a --target b --hidden 4 --epochs 1 --out m.npz")
    run("export m.npz --to report --out r.html")
    assert all(part in Page("r.html").text for part in ("a, b, taken together", "a: R²", "b: MAE"))
