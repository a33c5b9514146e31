import pandas as pd
import pytest

import engine
from tests.playground.cli.commands import assert_refused, run
from tests.playground.tables import write_customers

pytestmark = pytest.mark.filterwarnings("ignore::engine.DataWarning")


@pytest.fixture
def model(tmp_path, monkeypatch):
    """The training data is gone, and a column's name would be a formula in a spreadsheet."""
    monkeypatch.chdir(tmp_path)
    path = write_customers(tmp_path / "new.csv")
    path.write_text(text := path.read_text("utf-8").replace("spend", "=spend"), "utf-8")
    model = engine.train(
        engine.new_project(path, [8], None, {"split": "random"}, epochs=15, lr=0.02)
    )
    model.save("model.npz")
    path.write_text("\n".join(text.splitlines()[:9]), "utf-8")
    (tmp_path / "one.csv").write_text("\n".join(text.splitlines()[:4:3]), "utf-8")
    return model


def test_a_row_is_explained_alike_in_any_file(model):
    found = run("explain model.npz new.csv --row 3 --json").json
    assert found["prediction"] == pytest.approx(model.predict_proba("new.csv")[2, 1], abs=1e-6)
    assert sum(found["contributions"].values()) == pytest.approx(
        found["prediction"] - found["base"]
    )
    assert run("explain model.npz one.csv --json").json == found | {"row": 1}
    other = run("explain model.npz one.csv --of no --json").json
    assert other["contributions"]["=spend"] == pytest.approx(-found["contributions"]["=spend"])
    assert run("explain model.npz one.csv").out.splitlines()[3].startswith("=spend")
    assert_refused(run("explain model.npz new.csv --row 9"), "The data has 8")
    assert_refused(run("explain model.npz new.csv --of maybe"), "It has: no, yes")


def test_predict_adds_reasons_that_stay_text(model):
    assert run("predict model.npz new.csv --reasons 3 --out out.csv").status == 0
    row = pd.read_csv("out.csv").iloc[2]
    found = engine.explain(model, "new.csv", 2)
    amount = found.contributions["=spend"]
    assert row["reason_1"] == f"'=spend = {found.values['=spend']} ({amount:+.3f})"
    assert [row[f"reason_{n}"].split(" = ")[0] for n in (2, 3)] == found.ranked[1:3]
    assert_refused(
        run("predict model.npz new.csv --reasons 1 --dropout-on --out out.csv"), "teaching"
    )
