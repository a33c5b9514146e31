from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.runs import rivals as edits
from engine.runs.run import fit
from engine.runs.work_file import load_work
from engine.templates import template
from playground.state import undo


def screen(app):
    return app.compare.page.view


def view(app):
    return screen(app).side_by_side.view


def weights(app):
    """Each run's trial and weights, as a save would hold them."""
    saved = []
    app.document.jobs.between_steps(lambda: app.rivals.lineup.saved(0), saved.append)
    app.wait(lambda: saved)
    return [(r.trial, r.model.single.weights.flat) for r in saved[0].experiment.results]


def assert_as_if_alone(app, count):
    found = weights(app)
    assert len(found) == count
    for trial, flat in found:
        np.testing.assert_array_equal(
            flat, fit(trial.project, app.document.dataset).single.weights.flat
        )


def begin(app, epochs=6, seeds=2):
    """The open project against the same with dropout, untrained."""
    app.load(template("spiral").with_settings(epochs=epochs))
    app.training.set_pace(None)
    app.keys("Ctrl+3")
    app.pick_from_menu(screen(app).additions, "With dropout")
    screen(app).seeds.typed.emit(str(seeds))
    app.settle()


@pytest.mark.parametrize(
    ("offer", "depths", "sizes"), [(0, [1, 3], [609, 609]), (1, [19, 19], [75_137, 77_569])]
)
def test_the_classic_comparisons_are_training_after_two_clicks(app, offer, depths, sizes):
    app.click(app.views.run_bar.screens["compare"])
    app.click(screen(app).invitation.view.offers[offer])
    app.wait(lambda: app.rivals.standings and app.rivals.standings.steps)
    assert app.rivals.playing and not app.training.playing
    assert app.views.run_bar.train.text() == "Pause"
    assert [edits.depth_of(rival.project) for rival in app.rivals.lineup.rivals] == depths
    assert [rival.parameters for rival in app.rivals.lineup.rivals] == sizes
    assert all(
        each.isVisible() and each.pictures.picture.value for each in view(app).columns.values()
    )


def test_steps_pauses_a_newcomer_and_more_epochs_leave_every_run_as_if_alone(app):
    begin(app)
    app.keys("F6", "F6")
    app.settle()
    assert app.rivals.standings.steps == 2
    assert app.steps == 0
    app.keys("F5")
    app.settle()
    app.pick_from_menu(screen(app).additions, "With BatchNorm and skips")
    app.settle()
    assert "caught up" in view(app).banner.text.text()
    assert "Normalisation: BatchNorm" in view(app).columns[2].differs.text()
    for _ in range(2):
        app.keys("F5")
        app.settle()
    assert app.views.run_bar.train.text() == "Train more"
    assert app.views.run_bar.epoch.value.text() == "12"
    assert_as_if_alone(app, 6)
    summary = app.rivals.standings.scored.summaries[1]
    assert view(app).columns[1].score.text() == f"{summary.score.median:.1%}"
    assert [len(series.values.epochs) for series in view(app).curves.value.series] == [13] * 3


def test_rivals_of_an_unfinished_design_can_be_saved(app, tmp_path):
    app.document.attempt("", lambda design: design.changed(wires=design.wires[1:]))
    app.rivals.begin("", lambda project: {"a": project, "b": project}, equal=True)
    assert [rival.parameters for rival in app.rivals.lineup.rivals] == [0, 0]
    app.save(path := tmp_path / "work.mlp.json")
    assert load_work(path).rivals.arrangement.budget is None


def test_the_bar_drives_whatever_is_on_show_and_one_thing_trains_at_a_time(app):
    begin(app, epochs=None)
    app.keys("F5", "Ctrl+1")
    assert app.views.run_bar.train.text() == "Train"
    app.document.edit("", app.document.project.with_settings(seed=3))
    app.wait(lambda: app.rivals.standings and app.rivals.standings.steps > 30)
    app.keys("F5")
    assert (app.training.playing, app.rivals.playing) == (True, False)
    app.wait(lambda: app.steps > 30)
    app.keys("Ctrl+3", "F5")
    assert (app.training.playing, app.rivals.playing) == (False, True)
    app.keys("Shift+F5")
    app.settle()
    assert app.rivals.standings.steps == 0 < app.steps
    app.compare_page("search")
    app.keys("F5")
    assert (app.training.playing, app.rivals.playing) == (True, False)


def test_edits_in_place_keep_parameters_equal_and_undo_brings_back_the_weights(app):
    begin(app)
    app.click(screen(app).equal)
    app.train()
    before, first, second = weights(app), *view(app).columns.values()
    second.layers.layers.stepped.emit(2)
    sizes = [rival.parameters for rival in app.rivals.lineup.rivals]
    assert edits.depth_of(second.rival.project) == 5
    assert 0.93 * sizes[0] < sizes[1] <= sizes[0]
    first.layers.widths[0].typed.emit("64")
    assert second.rival.parameters > sizes[0]
    first.layers.widths[0].typed.emit("many")
    assert "many" in app.notice
    app.click(first.remove)
    assert [(rival.name, rival.slot) for rival in app.rivals.lineup.rivals] == [("Dropout", 1)]
    app.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    app.settle()
    for (_, then), (_, now) in zip(before, weights(app), strict=True):
        np.testing.assert_array_equal(now, then)


def test_a_rival_opens_in_build_with_its_weights_and_follows_the_edits_there(app):
    begin(app)
    app.train()
    app.keys("Ctrl+E")
    assert "Open in Build first" in app.notice
    app.click(view(app).columns[1].open)
    app.settle()
    assert app.workbench.navigation.screen == "build"
    np.testing.assert_array_equal(app.model().single.weights.flat, weights(app)[2][1])
    app.document.edit("", app.document.project.with_settings(lr=0.02))
    app.keys("Ctrl+3")
    app.settle()
    assert [rival.project.training.lr for rival in app.rivals.lineup.rivals] == [0.003, 0.02]
    app.train()
    assert_as_if_alone(app, 4)


def test_rivals_follow_the_data_and_one_that_cannot_train_says_why(app):
    begin(app)
    app.rivals.add("<b>", lambda project: project.with_settings(norm="batch", batch_size=1))
    app.pick_from_menu(screen(app).sets, "Iris")
    app.settle()
    app.train()
    assert {rival.project.data for rival in app.rivals.lineup.rivals} == {app.document.project.data}
    assert "batch" in view(app).columns[2].pictures.picture.empty.text().lower()
    assert "<b> diverged or failed" in view(app).banner.text.text()


def test_work_saved_in_mid_run_goes_on_as_if_never_closed(open_app, tmp_path):
    begin(app := open_app())
    app.keys(*["F6"] * 14)
    app.settle()
    app.save(path := tmp_path / "rivals.mlp.json")
    assert not app.files.is_modified
    app = open_app()
    app.files.open(path, lambda: True)
    app.keys("Ctrl+3")
    app.settle()
    assert (app.rivals.standings.steps, app.files.is_modified) == (14, False)
    assert len(app.rivals.lineup[1].runs.replay.frames) > 10
    app.workbench.preferences.choose("language", "zh_CN")
    app.train()
    assert app.files.is_modified
    assert_as_if_alone(app, 4)
    app.workbench.preferences.choose("language", "en_US")


def test_the_replay_rewinds_every_column_and_leaves_the_runs_alone(app):
    begin(app, epochs=20)
    app.train()
    pictures = [each.pictures.picture.value.values for each in view(app).columns.values()]
    app.workbench.replay.seek(12)
    app.settle()
    assert app.views.run_bar.epoch.value.text() == "12"
    assert [series.values.epochs[-1] for series in view(app).curves.value.series] == [12, 12]
    for each, last in zip(view(app).columns.values(), pictures, strict=True):
        assert not np.allclose(each.pictures.picture.value.values, last)
    app.workbench.replay.seek(None)
    app.settle()
    assert view(app).curves.value.series[0].values.epochs[-1] == 20
    assert_as_if_alone(app, 4)


def test_each_column_shows_the_view_that_is_chosen_for_it_and_keeps_it(app):
    begin(app)
    app.train()
    view(app).columns[1].view.setCurrentText("Network")
    view(app).columns[0].view.setCurrentText("Gradients")
    app.settle()
    first, second = (each.pictures.picture.value for each in view(app).columns.values())
    assert [*first.reading.gradient_norms.values()] == [*view(app).gradients.value.series[0].values]
    assert second.survey.design == app.rivals.lineup[1].project.design
    app.workbench.preferences.choose("language", "zh_CN")
    app.workbench.preferences.choose("language", "en_US")
    assert view(app).columns[1].view.currentText() == "Network"


def test_a_lesson_s_runs_tab_leads_here(app):
    app.workbench.navigation.tab_wanted.emit("runs")
    assert screen(app).invitation.isVisible()


def test_undo_gives_up_the_weights_of_older_rivals_but_not_the_nearest(app, monkeypatch):
    monkeypatch.setattr(undo, "MAX_BYTES", 0)
    begin(app, epochs=1)
    for _ in range(2):
        app.train()
        app.keys("Shift+F5")
        app.settle()
    app.keys("Ctrl+Z")
    assert app.rivals.lineup.is_trained
    app.keys("Ctrl+Z")
    assert not app.rivals.lineup.is_trained
    assert "given up" in app.notice


def test_a_network_that_is_shared_among_cores_is_as_if_alone_too(app, monkeypatch):
    monkeypatch.setattr("engine.training.trainer.automatic_threads", lambda: 2)
    app.load(engine.new_project("digits", [512, 512], dropout=0.2, batch_size=512, epochs=1))
    app.rivals.add("Copy", lambda same: same)
    app.rivals.edit("Seeds", lambda lineup: replace(lineup, seeds=1))
    app.views.show_tab("runs")
    app.train()
    assert engine.train(app.document.project).run.threads == 2
    assert_as_if_alone(app, 2)
