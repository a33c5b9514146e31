import numpy as np
import pytest

from engine import load_model
from engine.analysis.sweeps import plan
from engine.data.tables.source import TableFile
from engine.templates import template
from playground.compare.variables import variables
from playground.state import archive


def stored(app):
    return app.workbench.archive.store.runs()


def trained(app, **settings):
    app.document.edit("", app.document.project.with_settings(**({"epochs": 5} | settings)))
    app.settle()
    app.train()


def tab(app, name="stored"):
    view = app.compare_page(name)
    app.settle()
    return view


def press(app, view, row, tool):
    view.table.select_rows([row])
    app.click(tool)
    app.settle()


def test_one_run_is_one_entry_and_a_kept_state_is_never_overwritten(app):
    trained(app)
    app.train()
    assert [(run.name, run.run.epochs) for run in stored(app)] == [("Run 1", 10)]
    app.keys("Ctrl+K")
    app.settle()
    assert [run.kept for run in stored(app)] == [True]
    app.train()
    assert [(run.kept, run.run.epochs) for run in stored(app)] == [(False, 20), (True, 10)]


def test_rapid_edits_in_training_store_nothing_but_a_paused_run_is_stored(app, monkeypatch):
    monkeypatch.setattr(archive, "PASSING_SECONDS", 1e9)
    app.document.edit("", app.document.project.with_settings(epochs=None))
    app.training.play()
    for seed in range(1, 5):
        app.wait(lambda: app.steps > 20)
        app.document.edit("", app.document.project.with_settings(seed=seed))
    app.wait(lambda: app.steps > 20)
    app.training.pause()
    app.settle()
    assert not stored(app)
    app.document.edit("", app.document.project.with_settings(seed=9))
    app.settle()
    assert [run.project.training.seed for run in stored(app)] == [4]


def test_closing_stores_the_run_and_a_restart_restores_it_with_its_data(open_app, tmp_path):
    file = tmp_path / "far" / "away" / "rows.csv"
    file.parent.mkdir(parents=True)
    file.write_text("a,b,y\n" + "".join(f"{n % 7},{n % 11},{'pq'[n % 2]}\n" for n in range(99)))
    app = open_app()
    project = template("spiral").with_settings(epochs=None)
    app.load(project.changed(data=project.data.changed(source=TableFile(path=str(file)))))
    app.train(steps=20)
    model = app.model()
    app.never_ask()
    app.window.close()

    app = open_app()
    opening, view = app.document.project, tab(app)
    assert not view.runs  # they are of other data
    app.click(view.all_data)
    app.settle()
    press(app, view, 0, view.restore)
    assert app.document.project == model.project
    assert app.document.obstacle is None
    np.testing.assert_array_equal(app.model().single.weights.flat, model.single.weights.flat)
    app.keys("Ctrl+Z")
    assert app.document.project == opening


def test_compare_overlay_rename_export_and_delete(app, answers, tmp_path):
    trained(app)
    trained(app, activation="sigmoid")
    view = tab(app)
    assert view.table.cells.headings[8:] == ["Activation"]
    assert [row[8] for row in view.table.cells.rows] == ["Sigmoid", "ReLU"]
    press(app, view, 0, view.overlay)
    press(app, view, 0, view.rename)
    app.enter("<b>mine")
    app.settle()
    assert [overlay.name for overlay, _ in app.training.overlays] == ["<b>mine"]
    answers.give(tmp_path / "mine.npz", 0)
    app.click(view.export)
    app.settle()
    np.testing.assert_array_equal(
        load_model(tmp_path / "mine.npz").single.weights.flat,
        app.model().single.weights.flat,
    )
    app.click(view.delete)
    app.settle()
    assert [run.name for run in view.runs] == ["Run 1"]
    assert not app.training.overlays


def test_stored_runs_sort_within_their_rows_and_the_plot_is_of_the_chosen_one(app):
    for settings in (
        {"lr": 0.03, "split_seed": 1},
        {"lr": 1e-5, "split_seed": 0},
        {"lr": 0.01, "seed": 1},
    ):
        trained(app, **settings)
    view = tab(app)
    loss = view.table.cells.headings.index("Loss")
    for order in (["Run 3", "Run 2", "Run 1"], ["Run 2", "Run 3", "Run 1"]):
        view.table.horizontalHeader().sectionClicked.emit(loss)
        assert [row[0] for row in view.table.cells.rows] == order
    assert [row[1] for row in view.table.cells.rows] == [*["the open rows"] * 2, "other rows 1"]
    view.table.select_rows([0, 2])
    app.settle()
    (series,) = view.plots.loss.value.series
    assert series.name == "Run 2"
    assert series.values.median[-1] == pytest.approx(view.selected[0].run.selection_scores["loss"])
    assert {point.name for point in view.plots.by_size.value.points} == {"Run 2", "Run 3"}
    app.click(view.compare)
    assert [rival.project.training.lr for rival in app.rivals.lineup.rivals] == [1e-5, 0.03]
    assert {rival.project.data for rival in app.rivals.lineup.rivals} == {app.document.project.data}


def start_sweep(app, *axes, seeds="1"):
    view = tab(app, "sweep")
    view.seeds.setCurrentText(seeds)
    for axis, setting, values in zip(view.axes, axes[::2], axes[1::2], strict=False):
        axis.setting.setCurrentText(setting)
        axis.setting.activated.emit(0)
        app.click(axis.values)
        app.keys("Ctrl+A")
        app.type(values)
    app.keys("Return")
    return view


def test_a_sweep_plots_its_scores_shows_failures_and_applies_a_value(app):
    app.load(template("spiral").with_settings(epochs=3, norm="batch"))
    view = start_sweep(app, "Batch size", "many")
    assert "batch_size" in app.notice
    start_sweep(app, "Batch size", "1, 16, 64")
    app.settle()
    assert view.table.cells.rows[0][-1].startswith("1 failed")
    assert [point.x for point in view.by_setting.value.points] == [16, 64]
    assert {point.x for point in view.by_size.value.points} == {app.document.survey.parameters}
    press(app, view, 2, view.use)
    assert app.document.project.training.batch_size == 64


def test_two_settings_give_a_heat_map_whose_runs_open_with_their_weights(app, tmp_path):
    app.load(template("spiral").with_settings(epochs=3))
    view = start_sweep(app, "Width", "2, 4, 8", "Learning rate", "0.001, 0.01", seeds="3")
    app.settle()
    assert view.heat_map.isVisible()
    verdict = view.banner.text.text()
    assert "validation loss" in verdict
    for _ in ("with the weights that were kept", "trained again, after reopening"):
        view.heat_map.cell_clicked.emit(1, 1)
        (summary,) = view._chosen
        assert summary.settings == {"width": 4, "lr": 0.01}
        assert view.heat_map.value.scores[1, 1] == summary.score.median
        app.click(view.open)
        app.settle()
        assert app.workbench.navigation.screen == "build"
        assert app.workbench.scoreboard.scored.scores["loss"] == summary.results[0].scores["loss"]
        app.keys("Ctrl+Z")
        app.save(path := tmp_path / "sweep.mlp.json")
        app.files.open(path, lambda: True)
        app.settle()
        assert tab(app, "sweep").banner.text.text() == verdict


@pytest.mark.parametrize("closing", [False, True])
def test_an_endless_sweep_ends_on_cancel_or_close_and_keeps_what_finished(app, closing):
    view = start_sweep(app, "Epochs", "1, 100000000")
    app.wait(lambda: view.summaries)
    if closing:
        app.never_ask()
        app.window.close()
    else:
        app.click(view.cancel)
        app.settle()
        assert view.status.text().startswith("Cancelled after 1 of 2")
    assert [point.x for point in view.by_setting.value.points] == [1]


def test_every_suggestion_can_be_typed_back_and_planned(app):
    project = app.document.project
    for variable in variables(project):
        values = variable.parse(", ".join(map(variable.text, variable.suggested)))
        assert len(plan(project, {variable.name: values})) == len(variable.suggested), variable
