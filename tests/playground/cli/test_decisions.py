import csv
from pathlib import Path

import pytest

from tests.playground.cli.commands import assert_refused, run
from tests.playground.tables import write_customers

PREDICT = "predict m.npz new.csv --out out.csv"
TRAIN = "train --data old.csv --split random --hidden 8 --lr 0.02 --epochs 6 --out m.npz"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_customers(tmp_path / "old.csv")
    write_customers(tmp_path / "new.csv", 100, 1, ("basic", "plus"))


def predicted(options=""):
    assert run(f"{PREDICT} {options}").status == 0
    return list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))


def test_a_threshold_is_stored_used_and_can_be_overruled():
    report = run(f"{TRAIN} --threshold top=0.6 --positive yes --metric f1 --json").json
    assert (report["metric"], report["positive"]) == ("f1", "yes")
    for options, threshold in (("", report["threshold"]), ("--threshold 0.7", 0.7)):
        rows = predicted(options)
        flagged = [float(row["probability_yes"]) >= threshold for row in rows]
        assert [row["prediction"] == "yes" for row in rows] == flagged
    found = run("evaluate m.npz new.csv --json").json
    assert (found["rows"], [each["column"] for each in found["drift"]]) == (100, ["plan"])
    share = sum(row["prediction"] == "yes" for row in predicted()) / 100
    assert found["outcome"]["flagged"]["value"] == share > 0.45
    assert f"F1 {found['scores']['f1']:.3f}" in run(PREDICT).err
    assert "Drifted: plan" in run("evaluate m.npz new.csv").out
    assert_refused(run(f"{PREDICT} --interval 0.9"), "for quantities")


def test_a_threshold_that_rests_on_a_few_rows_says_so():
    assert "too few to rely on" in run(f"{TRAIN} --threshold top=0.05").out


def test_each_target_has_its_own_scores_and_ends():
    scores = run(f"{TRAIN} --target spend --target noise --json").json["validation"]
    assert scores["targets"]["spend"]["r2"] > scores["r2"] > scores["targets"]["noise"]["r2"]
    for row in predicted("--interval 0.8"):
        low, value, high = (float(row[f"{n}_spend"]) for n in ("lower", "prediction", "upper"))
        assert low < value < high
    assert_refused(run(f"{PREDICT} --interval 0.999"), "at least 999")
    assert_refused(run(f"{PREDICT} --threshold 0.5"), "predicts a quantity")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--metric rmse", "does not apply"),
        ("--threshold recall=80", "write 0.3"),
        ("--positive maybe", "no class called 'maybe'"),
        ("--target spend --threshold 0.3", "predicts a quantity"),
    ],
)
def test_what_cannot_apply_is_refused_before_training(options, reason):
    assert_refused(run(f"{TRAIN} {options}"), reason)
