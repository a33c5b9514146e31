import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLabel

from engine import load_project
from engine.lessons.files import open_lesson
from engine.runs.hand_edits import set_value
from playground.lessons import stage
from playground.lessons.markup import to_html
from playground.lessons.pages import EndPage, QuizPage
from playground.lessons.slopes import Z, value_and_slope
from playground.state.preferences import Preferences
from playground.state.workbench import Workbench
from tests.playground.lessons.learner import own_work, press, run_experiment, start

RUN = (
    "Learning from mistakes",
    "Real sizes",
    "Random, but how large?",
    "A saw with eight teeth",
)
"""One experiment of each kind: alone, shapes, untrained, and with given weights."""


@pytest.fixture(autouse=True)
def hurried(monkeypatch, tmp_path):
    monkeypatch.setattr(stage, "WATCHING_SECONDS", 1e-6)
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
        elif (view := page.experiment) and page.step.title["en"] in RUN:
            assert not view.result.isVisible()
            run_experiment(app, view)
            assert view.result.isVisible() and not view.surprise.isVisible(), page.step.title
            assert "{" not in view.result.text() and "–" not in view.result.text()
        assert page.width() <= panel.area.viewport().width()
        app.click(panel.next_button)
    assert ended == 13
    ticks = ["✓" in choice.figure.text() for choice in panel.page.choices]
    assert ticks == [not any(step.challenge for step in f.lesson.steps) for f in panel.files]


def test_a_comparison_is_hidden_until_it_is_run_and_then_trains_side_by_side(app):
    page = start(app, "backpropagation", 4).page
    for screen in ("build", "inside", "compare"):
        app.workbench.navigation.show(screen)
        assert app.views.stack.currentWidget() is app.lessons.board
    press(app, page.prediction.options[1])
    run_experiment(app, page.experiment)
    app.settle()
    assert page.prediction.verdict.text() == "Not quite."
    view = app.compare.page.view.side_by_side.view
    assert not (view.curves.isVisible() or view.gradients.isVisible())
    for column in view.columns.values():
        assert column.pictures.isVisible() and not column.layers.isVisible()
        assert column.score.text() in page.experiment.result.text()
    press(app, page.experiment.runs["relu"])
    app.settle()
    assert app.document.lineup.linked == 1 and app.document.run.history.validation_score.last > 0.95
    app.click(app.lessons.panel.views_button)
    assert view.curves.isVisible() and view.columns[0].layers.isVisible()


def test_a_step_plays_the_pass_and_shows_only_its_views(app):
    panel = start(app, "backpropagation", 1)
    view = app.inside.page.view
    assert view.walk.stop.phase == "backward"
    assert view.network.isVisible() and view.example.isVisible() and not view.spaces.isVisible()
    app.click(panel.views_button)
    assert view.network.isVisible() and view.example.isVisible() and view.spaces.isVisible()


def test_a_clicker_runs_the_experiment_and_the_rivals_are_large(app):
    page = start(app, "perceptron", 2).page
    app.window.resize(1280, 720)
    app.lessons.panels()[0].turn(1)
    app.wait(lambda: page.experiment.is_done)
    app.settle()
    columns = app.compare.page.view.side_by_side.view.columns.values()
    assert [column.pictures.picture.chart.area.height() >= 400 for column in columns] == [1, 1]


def test_a_lesson_of_format_1_runs_on_the_new_screens(app, tmp_path):
    app.lessons.start(open_lesson(Path(__file__).parents[2] / "fixtures/format-1/lesson.toml"))
    app.workbench.go_to(2)
    run_experiment(app, view := app.lessons.panel.page.experiment)
    assert app.workbench.navigation.screen == "compare" and len(app.rivals.lineup.rivals) == 2
    assert "100.0%" in view.result.text() and not view.surprise.isVisible()

    runs = "".join(f"runs.r{n} = {{ label = '{n}', hidden = [{n + 1}] }}\n" for n in range(6))
    head = "format = 1\ntitle = 'T'\n[[steps]]\ntitle = 'S'\n[steps.experiment]\ndata = 'xor'\n"
    (file := tmp_path / "six.toml").write_text(f"{head}result = '{{r5.epochs}}'\n{runs}")
    app.lessons.open(file)
    run_experiment(app, view := app.lessons.panel.page.experiment)
    assert len(app.rivals.lineup.rivals) == 4 and view.result.text() == to_html("100")


def test_part_of_a_multiple_choice_is_called_partly_right(app):
    page = start(app, "perceptron", 5).page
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


def test_a_challenge_is_solved_by_hand_and_the_work_is_kept(open_app):
    def verdict(app):
        view = app.lessons.panel.page.challenge
        press(app, view.check_button)
        app.settle()
        return view.verdict.text()

    def set_weight(key, at, value):
        app.workbench.weight_edits.make("", set_value(app.model().arrays, key, at, value))
        app.settle()

    start(app := open_app(), "perceptron", 3)
    assert verdict(app) == "Not yet."
    app.document.edit("", app.document.project.with_settings(product=True))
    assert "data must stay" in verdict(app)
    app.document.undo()
    set_weight("dense1.weight", (1, 0), 1)
    set_weight("dense1.weight", (1, 1), 1)
    app.workbench.onward()
    app.workbench.back()
    app.settle()
    set_weight("dense1.bias", (1,), -1)
    set_weight("output.weight", (0, 1), -2)
    assert "Solved" in verdict(app)
    app.lessons.leave()  # which asks nothing

    view = start(later := open_app(), "perceptron").page.challenge
    assert "solved this before" in view.verdict.text() and "Solved" in verdict(later)
    press(later, view.restart_button)
    assert verdict(later) == "Not yet."


def test_a_challenge_s_findings_offer_no_fix(app):
    app.click(start(app, "gradients", 3).views_button)
    app.settle()
    card = app.build.findings.cards[0]
    assert card.title.text() == "The gradient vanishes" and "×10⁻" in card.text.text()
    assert card.action.isHidden() and "BatchNorm" not in card.text.text()

    start(app, "parameters", 3)
    assert app.build.budget.view.fit_button.isHidden()
    assert app.build.budget.view.total.text() == "17,226 parameters"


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
    file.write_text("format = 3")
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


def test_an_answer_that_a_clicker_reveals_is_not_counted_as_wrong(app):
    panel = start(app, "parameters")
    visit = app.workbench.visit
    app.workbench.go_to(first := len(visit.file.lesson.steps))
    assert panel.page.reveal()
    app.workbench.go_to(visit.pages - 1)
    assert "answer" not in panel.page.score.text()
    visit.record.answers[first] = visit.file.lesson.quiz[0].correct
    app.workbench.go_to(first)
    app.workbench.go_to(visit.pages - 1)
    assert "Right answers: 1 of 1\nNot answered: " in panel.page.score.text()
