import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from playground.cli.main import main

USED = ["c3", "c17", "c40", "kind", "day"]


@pytest.fixture
def predict(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["predict", *map(str, arguments)])
        out, err = capsys.readouterr()
        return ended.value.code, pd.read_csv(io.StringIO(out or "none"), dtype=str), err

    return run


@pytest.fixture
def wide(tmp_path):
    """A table of 55 columns, and a model that uses five."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(120, 52)).round(5)).add_prefix("c")
    frame["kind"] = rng.choice(["oak", "elm", "ash"], 120)
    frame["day"] = (pd.Timestamp("2023-01-01") + pd.to_timedelta(np.arange(120) * 4, "D")).strftime(
        "%m/%d/%Y"
    )
    frame["label"] = np.where(frame["c3"] > 0, "猫", "=dog")
    frame.loc[5, "c17"] = None
    frame.to_csv(tmp_path / "wide.csv", index=False)
    table = {"ignore": [name for name in frame.columns[:-1] if name not in USED]}
    model = engine.train(engine.new_project(tmp_path / "wide.csv", [8], table=table, epochs=3))
    model.save(tmp_path / "model.npz")
    return frame, model


def test_a_new_process_predicts_the_same_from_shuffled_columns(wide, tmp_path):
    frame, model = wide
    shuffled = frame.sample(frac=1, axis=1, random_state=0)
    shuffled.to_csv(tmp_path / "new.csv", index=False, sep=";", decimal=",")
    (tmp_path / "wide.csv").unlink()
    command = [
        sys.executable,
        "-m",
        "playground",
        "predict",
        tmp_path / "model.npz",
        tmp_path / "new.csv",
    ]
    done = subprocess.run(command, capture_output=True, check=True, cwd=Path(__file__).parents[3])
    written = pd.read_csv(io.BytesIO(done.stdout))
    assert list(written) == [*shuffled, "prediction", "probability_=dog", "probability_猫"]
    assert np.array_equal(written.iloc[:, -2:].to_numpy(np.float32), model.predict_proba(frame))
    assert np.array_equal(model.predict_proba(frame[USED].to_numpy()), model.predict_proba(frame))


def test_one_row_is_read_as_it_was_in_training(wide, tmp_path):
    frame, model = wide
    frame[1:2].rename(columns=str.upper).to_csv(tmp_path / "one.csv", index=False)
    assert frame["day"][1] == "01/05/2023"
    assert np.allclose(model.predict_proba(tmp_path / "one.csv"), model.predict_proba(frame)[1])


def test_cells_pass_through_as_written_but_never_as_formulas(wide, tmp_path, predict):
    frame = wide[0][:4][USED].assign(
        kind=["OAK", "oak", "yew", "yew"],
        prediction=["007", "1.50", "-5", "12345678901234567890"],
        **{"@note": ["=1+1", "+cmd", "-A1", "@SUM(A1)"]},
    )
    frame.to_csv(tmp_path / "new.csv", index=False)
    code, written, err = predict(tmp_path / "model.npz", tmp_path / "new.csv")
    assert code == 0
    assert written["input_prediction"].tolist() == frame["prediction"].tolist()
    assert written["'@note"].tolist() == ["'" + cell for cell in frame["@note"]]
    assert set(written["prediction"]) <= {"猫", "'=dog"}
    assert "unseen or rare in training: 2 (such as 'yew')" in err


def test_a_missing_or_unreadable_column_is_an_error(wide, tmp_path, predict):
    for frame, message in [
        (wide[0].drop(columns=["c17", "day"]), "missing from new.csv: c17, day."),
        (wide[0].assign(c3="high"), "needs numbers or dates in c3"),
    ]:
        frame.to_csv(tmp_path / "new.csv", index=False)
        code, _, err = predict(tmp_path / "model.npz", tmp_path / "new.csv")
        assert code == 2
        assert message in err


@pytest.mark.parametrize("name", ["new.csv", "wide.csv", "model.npz"])
def test_no_input_is_overwritten(wide, tmp_path, predict, name):
    wide[0].to_csv(tmp_path / "new.csv", index=False)
    before = (tmp_path / name).read_bytes()
    assert predict(tmp_path / "model.npz", tmp_path / "new.csv", "--out", tmp_path / name)[0] == 2
    assert (tmp_path / name).read_bytes() == before


def test_a_file_with_no_header_may_lack_its_target(tmp_path):
    rows = np.random.default_rng(0).normal(size=(50, 4)).round(3)
    for name, part in {"all": rows, "new": rows[:, 1:], "short": rows[:, 2:]}.items():
        np.savetxt(tmp_path / name, part, "%.3f")
    model = engine.train(
        engine.new_project(tmp_path / "all", [4], table={"target": "column_1"}, epochs=1)
    )
    assert np.array_equal(model.predict(tmp_path / "new"), model.predict(tmp_path / "all"))
    with pytest.raises(engine.InputError, match="no header and 2 columns"):
        model.predict(tmp_path / "short")


def test_a_built_in_sets_model_reads_a_table(tmp_path, predict):
    model = engine.train(engine.new_project("moons", [4], epochs=1))
    model.save(tmp_path / "model.npz")
    (tmp_path / "new.csv").write_text("x2,x1\n0.5,-1\n")
    written = predict(tmp_path / "model.npz", tmp_path / "new.csv")[1]
    assert np.float32(written["probability_1"][0]) == model.predict_proba([[-1, 0.5]])[0, 1]
    (tmp_path / "new.csv").write_text("x2,x1\n0.5,-1\n,2\n")
    assert "x2 has no number at line 3" in predict(tmp_path / "model.npz", tmp_path / "new.csv")[2]
