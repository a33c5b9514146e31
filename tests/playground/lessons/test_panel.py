import shutil

import numpy as np
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLabel

from engine import load_project
from engine.lessons.claims import shown
from playground.lessons import stage
from playground.lessons.markup import to_html
from playground.lessons.pages import EndPage, QuizPage
from playground.lessons.slopes import Z, value_and_slope
from playground.state.preferences import Preferences
from playground.state.workbench import Workbench
from tests.playground.lessons.learner import own_work, press, run_experiment, start


@pytest.fixture(autouse=True)
def hurried(monkeypatch, tmp_path):
    monkeypatch.setattr(stage, "WATCHING_SECONDS", 1e-6)
    monkeypatch.setattr(stage, "PAUSE_MS", 0)
    monkeypatch.setenv("MLP_PLAYGROUND_CACHE", str(tmp_path))


def test_walks_every_lesson(app):
    app.window.resize(1280, 720)
    app.keys("F4")
    panel = app.lessons.panel
    press(app, panel.page.choices[0])
    ended = 0
    while panel.visit:
        app.wait(lambda: not app.document.jobs.active)
        page = panel.page
        if isinstance(page, EndPage):
            assert "Right answers: 2 of 2" in page.score.text()
            ended += 1
        elif isinstance(page, QuizPage):
            for number in page.question.question.correct:
                press(app, page.question.options[number])
            press(app, page.check_button)
            assert page.question.why.isVisible()
        elif (
            view := page.experiment
        ) and not panel.visit.demonstrations:  # one a lesson, for speed
            assert not view.result.isVisible()
            run_experiment(app, view)
            assert view.result.isVisible() and not view.surprise.isVisible(), page.step.title
            assert "{" not in view.result.text() and "–" not in view.result.text()
        assert page.width() <= panel.area.viewport().width()
        app.click(panel.next_button)
    assert ended == 13
    assert all(app.workbench.progress.record(file).finished for file in panel.files)


def test_the_numbers_are_those_of_the_run_in_the_window(app):
    page = start(app, "backpropagation", 3).page
    press(app, page.prediction.options[1])
    run_experiment(app, page.experiment)
    assert page.prediction.verdict.text() == "Not quite."
    assert app.document.run.earlier
    for name in ("relu", "linear"):
        press(app, page.experiment.runs[name])
        app.settle()
        figure = shown("a.accuracy", app.document.run.history.validation_score.last)
        assert figure in page.experiment.result.text()
        assert figure in page.experiment.runs[name].figure.text()


def test_part_of_a_multiple_choice_is_called_partly_right(app):
    page = start(app, "perceptron", 4).page
    press(app, page.question.options[1])
    press(app, page.check_button)
    assert page.question.verdict.text() == "Partly: you missed some."


def test_an_edit_stops_the_experiment(app, monkeypatch):
    monkeypatch.setattr(stage, "WATCHING_SECONDS", 600)
    view = start(app, "approximation").page.experiment
    press(app, view.run_button)
    app.document.edit("", app.document.project.with_settings(lr=0.5))
    assert not (view.is_running or view.is_done)
    assert "took over" in app.notice


def test_only_the_learners_own_runs_are_stored(app):
    store = app.workbench.archive.store
    run_experiment(app, start(app, "perceptron", 1).page.experiment)
    app.settle()
    assert not store.runs()
    app.document.edit("", app.document.project.with_settings(seed=5))
    app.train()
    app.settle()
    assert [run.project.training.seed for run in store.runs()] == [5]


def test_a_challenge_is_judged_and_remembered(open_app):
    app = open_app()
    view = start(app, "perceptron", 3).page.challenge

    def verdict():
        press(app, view.check_button)
        app.settle()
        return view.verdict.text()

    app.train()
    assert verdict() == "Not yet."
    app.document.edit("", app.document.project.with_settings(units=4, product=True))
    assert "data must stay" in verdict()
    app.document.edit("", app.document.project.with_settings(product=False))
    app.train()
    assert "Solved" in verdict()
    assert "solved this before" in start(open_app(), "perceptron").page.challenge.verdict.text()


def test_open_work_comes_back_and_its_file_is_never_written(app, answers, tmp_path):
    project, weights = own_work(app, path := tmp_path / "mine.mlp.json")
    saved, own = path.read_bytes(), app.workbench

    run_experiment(app, start(app, "perceptron", 1).page.experiment)
    answers.give(tmp_path / "lesson.mlp.json")
    app.keys("Ctrl+S")
    app.settle()
    assert load_project(tmp_path / "lesson.mlp.json").data.source.name == "blobs"
    app.click(app.lessons.panel.next_button)
    assert app.files.path is None

    app.click(app.lessons.leave_button)
    app.settle()
    assert app.workbench is own
    assert (app.document.project, app.files.path, path.read_bytes()) == (project, path, saved)
    assert app.files.is_modified and app.views.isVisible()
    assert np.array_equal(app.model().arrays["dense1.weight"], weights)
    app.keys("Ctrl+Z")
    assert not app.files.is_modified
    assert start(app, "dropout").isVisible()


def test_open_work_survives_a_crash_or_a_close(app, answers, tmp_path):
    project, weights = own_work(app, path := tmp_path / "mine.mlp.json")
    start(app, "perceptron")
    app.document.edit("", app.document.project.with_settings(lr=0.5))
    app.workbench.autosave.save()
    app.settle()
    home = tmp_path / "home"
    shutil.copytree(home, tmp_path / "crashed", ignore=shutil.ignore_patterns("*.lock"))
    after = Workbench(Preferences(tmp_path / "crashed"))
    after.autosave.find_abandoned()
    work = after.autosave.offered.read()
    assert len(list(home.glob("autosave/*/project.mlp.json"))) == 2
    assert (work.project, after.autosave.offered.origin) == (project, path)
    assert np.array_equal(work.model.arrays["dense1.weight"], weights)
    after.close()

    answers.give(1, None)  # discard the practice, then cancel when asked about the real work
    assert not app.window.close()
    assert app.document.project == project


def test_a_teachers_file_opens_in_the_users_language_and_stays_text(app, answers, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("format = 2")
    answers.give(file, file)
    app.actions["open-lesson"].trigger()
    assert "mine.toml cannot be used" in app.notice and not app.workbench.is_practice
    step = 'title = { en = "One", zh = "一" }\ntext = "<img src=x> w_{1}"'
    file.write_text(f'format = 1\ntitle = "T"\n[[steps]]\n{step}', "utf-8")
    before = QLocale()
    QLocale.setDefault(QLocale("zh_CN"))
    try:
        app.actions["open-lesson"].trigger()
    finally:
        QLocale.setDefault(before)
    title, text = (each.text() for each in app.lessons.panel.page.findChildren(QLabel))
    assert title == to_html("一")
    assert "&lt;img src=x&gt; w<sub>1</sub>" in text


def test_the_figure_shows_the_engines_slopes():
    value, slope = value_and_slope("sigmoid", Z)
    assert slope.max() == pytest.approx(0.25)
    assert np.allclose(slope, np.gradient(value, Z), atol=1e-3)
