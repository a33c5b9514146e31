"""The rows in use are those that were imported, and the latest request wins."""

import os

import engine
from engine.data.dataset import DataSettings
from engine.data.sources import find_source
from playground.importing.import_view import ImportView
from playground.state.data_changes import change_data
from playground.state.experiments import SWEEP
from tests.playground.tables import write_customers


def release(app, held, order=list):
    for job in order([held.pop(0) for _ in list(held)]):
        job()
        app.workbench.jobs.deliver()


def test_edits_made_while_data_loads_all_hold(app, request):
    app.load(engine.new_project("iris", [4]))
    held = request.getfixturevalue("held")
    app.click(app.build.data.form.more)
    app.fill(app.build.data.form, "split_seed", "5")
    app.fill(app.build.data.form, "test", "0.3")
    app.document.edit("", app.document.project.with_settings(lr=0.5))
    app.document.edit("", app.document.project.with_settings(scale="none", units=9))
    app.document.edit("", app.document.project.with_settings(epochs=7))
    release(app, held, reversed)
    data, training = app.document.project.data, app.document.project.training
    assert (data.split_seed, data.test, data.scale) == (5, 0.3, "none")
    assert (training.lr, training.epochs, app.design["dense1"].layer.units) == (0.5, 7, 9)
    assert len(app.document.dataset.test) == 45


def test_undo_takes_back_a_change_that_is_still_loading(app, held):
    app.document.edit("", edited := app.document.project.with_settings(lr=0.5))
    change_data(app.document, DataSettings(source=find_source("iris")))
    app.keys("Ctrl+Z")
    release(app, held)
    assert app.document.project == edited


def test_a_slow_project_does_not_replace_the_one_opened_after_it(app, held, tmp_path):
    for name in ("wine", "iris"):
        engine.save_project(engine.new_project(name, [4]), path := tmp_path / f"{name}.mlp.json")
        app.window.open(path)
    release(app, held, reversed)
    assert (app.files.name, app.document.project.data.source.name) == ("iris", "iris")


def test_a_changed_file_is_noticed_and_used_only_once_it_is_imported_again(app, tmp_path):
    write_customers(path := tmp_path / "customers.csv", rows=120)
    app.load(engine.new_project(path, [4], epochs=1))
    write_customers(path, rows=200)

    app.document.edit("", app.document.project.with_settings(split_seed=3))
    app.settle()
    app.train()
    app.workbench.experiments.sweep(SWEEP, {"lr": [0.001]}, 1)
    app.workbench.data_watch.check()
    app.settle()
    (result,) = app.workbench.experiments.results(SWEEP)
    assert len(app.document.dataset.raw.y) == 120
    assert result.validation["loss"] == app.workbench.scoreboard.scored.scores["loss"]
    assert "customers.csv has changed" in app.views.cautions.text.toolTip()

    app.click(app.views.cautions.remedy)
    app.settle()
    assert len(app.document.dataset.raw.y) == 200 and app.steps == 0
    assert "has changed" not in app.views.cautions.text.toolTip()
    app.keys("Ctrl+Z")
    assert len(app.document.dataset.raw.y) == 120


def test_opening_a_file_again_takes_its_new_rows_and_an_unchanged_one_keeps_the_run(app, tmp_path):
    def import_again():
        app.window.open(path)
        app.settle()
        view = next(view for view in app.window.findChildren(ImportView) if view.isVisible())
        view.suggested.setChecked(False)
        view.import_button.click()
        app.settle()

    write_customers(path := tmp_path / "customers.csv", rows=120)
    app.load(engine.new_project(path, [4], epochs=1))
    app.train()
    os.utime(path, (1, 1))
    import_again()
    assert app.steps > 0
    write_customers(path, rows=200)
    import_again()
    assert (len(app.document.dataset.raw.y), app.steps) == (200, 0)


def test_json_lines_are_data_even_under_the_ending_of_a_project(app, tmp_path):
    rows = (f'{{"size": {n % 17}, "label": "{"ab"[n % 2]}"}}\n' for n in range(40))
    (path := tmp_path / "rows.json").write_text("".join(rows))
    app.window.open(path)
    app.settle()
    view = app.window.findChild(ImportView)
    assert view.found.rows == 40
    view.close()
