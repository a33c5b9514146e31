import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF

import engine
from playground.results.row_form import RowForm
from tests.playground.tables import choose, write_customers

pytestmark = pytest.mark.filterwarnings("ignore::engine.DataWarning")


@pytest.fixture
def customers(tmp_path):
    return write_customers(tmp_path / "customers.csv")


def trained(app, customers, page, table, **settings):
    app.load(engine.new_project(customers, [8], None, table, lr=0.02, **settings))
    app.train()
    app.views.show_tab("results")
    app.activate()
    app.settle()
    view = app.results.page.view
    press(app, view.tabs[page])
    return view


def press(app, where):
    app.click(where)
    app.settle()


def at(app, plot, x, y):
    place = plot.chart.to_pixels.map(QPointF(x, y)) * plot.chart.zoom
    return plot.chart.viewport().mapTo(app.window, place.toPoint())


def retype(app, field, text):
    app.click(field)
    field.selectAll()
    app.enter(text)
    app.settle()


def test_from_a_mistake_to_its_reasons_and_to_a_file_with_reasons(
    app, answers, customers, tmp_path
):
    view = trained(app, customers, "errors", {"split": "random"}, epochs=10, folds=2)
    errors, explain, model = view.errors, view.explain, app.model()
    press(app, at(app, errors.confusion, 0.5, 0.5))
    lines = errors.rows.table.cells.rows
    assert len(lines) == errors.confusion.value.confusion[1, 0] > 0
    assert {(line[1], line[2]) for line in lines} == {("yes", "no")}
    choose(app, errors.by, "plan")
    app.activate()
    press(app, at(app, errors.parts, 0.01, 0.5))
    assert {line[7] for line in errors.rows.table.cells.rows} == {errors.parts.shown[-1].name}

    index = errors.rows.index
    press(app, errors.rows.inside)
    example = app.inside.page.view.example
    app.wait(lambda: example.look)
    assert np.allclose(
        example.look.example.x, model.encoders[0].encode(app.document.dataset.raw.x)[index]
    )
    app.views.show_tab("results")
    app.settle()
    press(app, errors.rows.explain)
    assert (
        explain.why.value.explanation.contributions
        == engine.explain(model, customers, index).contributions
    )
    assert explain.effect.title.text() == "Effect of spend"
    press(app, at(app, explain.matters, 0, 0.5))
    assert explain.effect.title.text() != "Effect of spend"

    retype(app, explain.finder, "17")
    assert explain.why.title.text() == "Why id 17?"
    for text, is_likely in (("99,5", True), ("2", False)):
        retype(app, explain.why.editors["spend"], text)
        found = explain.why.value.explanation
        assert (found.values["spend"], found.prediction > 0.5) == (text, is_likely)
    retype(app, explain.why.editors["spend"], "lots")
    assert ("'lots' is no value" in app.notice, explain.why.editors["spend"].text()) == (True, "2")
    press(app, explain.restore)
    assert explain.why.title.text() == "Why id 17?"

    press(app, view.try_button)
    form = app.window.findChild(RowForm)
    form.editors["day"].setText("soon")
    form.go.click()
    assert "'soon' is no value of day" in form.fault.text()
    form.editors["day"].setText("2020-03-01")
    form.go.click()
    app.activate()
    app.settle()
    assert explain.why.value.explanation.values["day"] == "2020-03-01"

    answers.give(write_customers(tmp_path / "new.csv", 5, 1), out := tmp_path / "out.csv")
    press(app, explain.reasons)
    rows = list(csv.DictReader(out.read_text("utf-8").splitlines(), delimiter=";"))
    firsts = [row["reason_1"].split(" = ")[0] for row in rows]
    assert len(firsts) == 5 and firsts.count("spend") >= 4


def test_each_target_has_its_own_residuals_true_minus_predicted(app, customers):
    errors = trained(app, customers, "errors", {"target": ["spend", "noise"]}, epochs=3).errors
    choose(app, errors.target, "noise")
    dataset, shown = app.document.dataset, errors.residuals.value
    rows = dataset.validation.index
    expected = (dataset.raw.y[rows] - app.model().predict(customers)[rows])[:, 1]
    assert np.allclose(shown.residuals, expected, atol=1e-3)
    assert errors.rows.index == rows[np.abs(expected).argmax()]
    press(app, at(app, errors.residuals, shown.predicted[3], shown.residuals[3]))
    assert errors.rows.index == rows[3]
