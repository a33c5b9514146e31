import threading
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

import engine
from engine.data.tables.source import TableFile
from playground.cli.request import Request
from playground.importing.columns import ROLE
from playground.widgets.notes import NotesDialog
from tests.playground.tables import accept, choose, import_view, open_table, press, write_customers

TABLES = Path(__file__).parents[4] / "shared" / "data" / "tables"


@pytest.fixture
def customers(tmp_path):
    return write_customers(tmp_path / "customers.csv")


def click_cell(view, row, column=0):
    table = view.columns
    place = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)


def type_into(app, form, name, text):
    line = form.editors[name].widget.lineEdit()
    line.selectAll()
    QTest.keyClicks(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)
    app.settle()


def test_a_table_trains_as_it_does_on_the_command_line(app, customers):
    before, view = app.document.project, open_table(app, customers)
    choose(app, view.choices.target.combo, "noise")
    assert app.document.project == before
    accept(app, view)
    project, dataset = Request({}, {"target": ["noise"]}, data=str(customers)).resolve()
    assert app.document.project == project
    assert project.data.ramps > 0
    app.train()
    expected = engine.train(project).run.scores
    assert app.model().scored(dataset).run.scores == expected
    app.keys("Ctrl+Z")
    assert app.document.project == before
    assert not app.document.history.index


def test_an_edited_network_stays_until_the_suggested_one_is_asked_for(app, customers):
    app.click(app.node("dense1", "plus"))
    edited = app.design
    accept(app, open_table(app, customers))
    assert app.design == edited
    app.click(app.build.network.suggest_button)
    app.settle()
    assert app.document.project == engine.new_project(customers)
    app.click(app.build.data.form.more)
    app.fill(app.build.data.form, "ramps", "0")
    app.settle()
    assert app.document.project.data.ramps == 0


def test_corrections_are_kept_and_can_be_changed_later(app, customers):
    view = open_table(app, customers)
    assert "id is left out: it numbers the rows." in view.notes.toPlainText()
    click_cell(view, 2, ROLE)
    menu = view.columns.findChild(QMenu)
    QTest.mouseClick(
        menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[2]).center()
    )
    app.settle()
    click_cell(view, 1)
    type_into(app, view.form, "missing_code", "many")
    assert view.form.error.text() == "Give a number, or choose none."
    type_into(app, view.form, "missing_code", "-5")
    choose(app, view.choices.split.combo, "By time")
    accept(app, view)
    dataset = app.document.dataset
    assert dataset.raw.columns == ("spend", "plan", "day")
    assert dataset.train.index.max() < dataset.validation.index.min()
    assert app.document.project.data.source.columns["spend"].missing_code == -5

    app.click(app.build.data.columns_link)
    view = import_view(app)
    assert view.columns.cells.rows[2][ROLE] == "Left out"
    choose(app, view.choices.split.combo, "By group")
    assert view.choices.problem.text().startswith("Choose the column to split by")
    assert not view.import_button.isEnabled()
    press(app, view.cancel_button)
    assert app.document.dataset is dataset


def test_a_wrong_reading_is_explained_and_loses_no_choice(app, customers):
    view = open_table(app, customers)
    choose(app, view.choices.target.combo, "plan")
    type_into(app, view.choices.text_form, "encoding", "ascii")
    assert view.error.isVisible()
    assert "not ascii text" in view.error.text()
    assert not view.import_button.isEnabled()
    choose(app, view.choices.text_form.editors["encoding"].widget, "detect")
    press(app, view.choices.form.editors["header"].widget)
    assert view.found.columns[0].name == "column_1"
    press(app, view.choices.form.editors["header"].widget)
    assert view.found.targets == ("plan",)
    choose(app, view.choices.task.combo, "Regression")
    press(app, view.import_button)
    assert "plan holds text" in view.choices.problem.text()
    press(app, view.cancel_button)
    assert not app.document.history.index


def click_answer(app, notes, text):
    cursor = notes.document().find(text, notes.document().find("▲").position())
    while not cursor.charFormat().isAnchor():
        assert not cursor.isNull()
        cursor = notes.document().find(text, cursor)
    cursor.setPosition(cursor.selectionStart() + 1)
    QTest.mouseClick(
        notes.viewport(), Qt.MouseButton.LeftButton, pos=notes.cursorRect(cursor).center()
    )
    app.settle()


def test_a_guess_is_settled_with_one_click(app, tmp_path):
    rows = "".join(f"0{n % 9 + 1}/0{n % 4 + 1}/2024,{n * n % 17}.5,{n % 7}\n" for n in range(70))
    (tmp_path / "t.csv").write_text("on,x,visits\n" + rows)
    view = open_table(app, tmp_path / "t.csv")
    assert view.notes.toPlainText().split()[0] == "▲"
    click_answer(app, view.notes, "month first")
    assert "month first" not in view.notes.toPlainText()
    accept(app, view)
    assert app.document.project.data.source.read.dates == "month-first"
    app.click(app.build.data.notes_link)
    click_answer(app, app.window.findChild(NotesDialog).notes, "A quantity")
    assert app.document.dataset.signature.task == "regression"
    assert not [caution for caution in app.document.dataset.cautions if caution.kind == "guessed"]


def test_a_second_target_does_not_demote_the_first_unnoticed(app, customers):
    view = open_table(app, customers)
    choose(app, view.choices.target.combo, "noise")
    assert "churn is no longer the target" in view.notes.toPlainText()
    click_answer(app, view.notes, "Leave it out")
    click_cell(view, 1)
    choose(app, view.form.editors["role"].widget, "Target")
    click_answer(app, view.notes, "Predict both")
    accept(app, view)
    raw = app.document.dataset.raw
    assert (raw.targets, raw.columns) == (("spend", "noise"), ("plan", "day"))


def test_cancel_stops_the_loading_and_keeps_the_choices(app, customers, monkeypatch):
    view, go_on, load = open_table(app, customers), threading.Event(), TableFile.load
    monkeypatch.setattr(TableFile, "load", lambda *given: go_on.wait(10) and load(*given))
    QTest.mouseClick(view.import_button, Qt.MouseButton.LeftButton)
    assert view.bar.isVisible()
    press(app, view.cancel_button)
    go_on.set()
    assert view.isVisible()
    assert not app.document.history.index
    accept(app, view)
    assert app.document.history.index == 1


def test_two_thousand_columns_are_searched_and_corrected_together(app, tmp_path):
    values = np.random.default_rng(0).normal(size=(20, 2000))
    names = ",".join(f"gene{n}" for n in range(2000))
    np.savetxt(tmp_path / "wide.csv", values, "%.2f", ",", header=names, comments="")
    view = open_table(app, tmp_path / "wide.csv")
    QTest.keyClicks(view.search, "gene1")
    view.columns.selectAll()
    choose(app, view.form.editors["role"].widget, "Left out")
    accept(app, view)
    assert len(app.document.dataset.raw.columns) == 2000 - 1111 - 1


@pytest.mark.skipif(not TABLES.is_dir(), reason="the real tables are not here")
def test_real_tables_are_ready_to_import_unaided(app):
    files = [path for path in TABLES.iterdir() if path.suffix != ".json"]
    assert len(files) == 10
    for path in files:
        view = open_table(app, path)
        assert view.import_button.isEnabled(), path.name
        press(app, view.cancel_button)
