import json

import pytest

import engine
from playground.cli.main import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        f"{n + 1};{n % 7},5;{['[red]', 'blue', ''][n % 3]};{n % 2};{n * n % 13}\n"
        for n in range(60)
    ]
    (tmp_path / "t.csv").write_text("id;size;colour;label;cost\n" + "".join(rows))

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return ended.value.code, *capsys.readouterr()

    return run


def test_data_reports_how_a_table_is_read(run):
    facts = json.loads(run("data t.csv --json")[1])
    assert facts["rows"] == 60
    assert [(c["type"], c["role"], c["missing"]) for c in facts["columns"]] == [
        ("number", "ignored", 0),
        ("number", "feature", 0),
        ("category", "feature", 20),
        ("number", "target", 0),
        ("number", "feature", 0),
    ]
    out = run("data t.csv")[1]
    assert all(part in out for part in ("[red]", "0.5 to 6.5", "decimal: comma", "id is left out"))


def test_data_names_the_classes_and_puts_cautions_first(run, tmp_path):
    rows = "".join(
        f"{n * n % 17}.5,0{n % 9 + 1}/02/2024,7,{['elm', 'oak'][n % 2]}\n" for n in range(60)
    )
    (tmp_path / "trees.csv").write_text("x,on,same,tree\n" + rows)
    facts = json.loads(run("data trees.csv --json")[1])
    assert facts["labels"] == ["elm", "oak"]
    assert [(c["kind"], c["columns"]) for c in facts["cautions"]] == [("guessed", ["on"])]
    out = run("data trees.csv")[1]
    assert out.index("2 classes: elm, oak") < out.index("Caution: on") < out.index("same is left")
    assert json.loads(run("data sine --json")[1])["labels"] is None


@pytest.mark.parametrize(("name", "rows"), [("iris", 150), ("digits", 1797), ("sine", 500)])
def test_data_describes_built_in_sets(run, name, rows):
    facts = json.loads(run(f"data {name} --json")[1])
    assert (facts["rows"], facts["columns"][-1]["role"]) == (rows, "target")


def test_options_correct_the_reading_and_are_saved(run):
    options = "--target COST --target size --ignore label --type id=category --feature id"
    assert run(f"summary --data t.csv {options} --separator ; --save p.mlp.json")[0] == 0
    model = engine.train(engine.load_project("p.mlp.json").with_settings(epochs=1))
    assert model.encoders[0].targets.names == ("size", "cost")
    assert model.encoders[0].inputs.columns == ("id", "colour")
    assert run("train p.mlp.json --target colour --epochs 1 --out m.npz")[0] == 0
    assert engine.load_model("m.npz").labels.tolist() == ["[red]", "blue"]


def test_a_project_keeps_its_choices_for_a_newer_export_only(run, tmp_path):
    run("summary --data t.csv --target cost --ignore size --save p.mlp.json")
    (tmp_path / "newer.csv").write_text((tmp_path / "t.csv").read_text())
    (tmp_path / "other.csv").write_text("a,b\n" + "1.5,x\n2.5,y\n" * 20)
    for name, chosen in (("newer", {"cost", "size"}), ("other", set())):
        assert run(f"summary p.mlp.json --data {name}.csv --save q.mlp.json")[0] == 0
        assert set(engine.load_project("q.mlp.json").data.source.columns) == chosen


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("data t.csv --target price", "no column called 'price'"),
        ("data t.csv --type size=float", "'number', 'category', 'date' or 'text'"),
        ("data t.csv --encoding klingon", "no encoding called klingon"),
        ("data t.csv --target cost --ignore cost", "can have no other role"),
        ("data iris --target class", "is for tables"),
        ("train --data t.csv --target colour --task regression", "holds text"),
        ("train --data t.csv --order-by colour", "neither dates nor numbers"),
    ],
)
def test_a_wrong_option_gets_one_message(run, line, message):
    code, _, err = run(line)
    assert code == 2
    assert message in err
