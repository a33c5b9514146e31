"""The whole window is in Chinese too, and changing the language costs no work."""

import re
from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale, QTranslator
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel

from engine.runs.experiment import Experiment
from engine.templates import template
from playground.lessons import stage
from playground.locations import TRANSLATIONS
from playground.shell import language, main_window
from playground.shell.views import Views
from playground.widgets import text
from playground.widgets.form import Form
from scripts import translation
from scripts.translation import Text
from tests.playground.lessons.learner import own_work, press, start

CATALOGUES = sorted(TRANSLATIONS.glob("*.ts"))
HAN = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(autouse=True)
def any_font_will_do(qapp, monkeypatch):
    monkeypatch.setattr(main_window, "lacks_font", lambda locale: False)
    yield
    language.use_language(language.ENGLISH)


def switch(app, choice):
    (menu := app.submenu("language")).aboutToShow.emit()
    menu.actions()[["system", *language.languages()].index(choice)].trigger()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    app.wait(app.views.isVisible)
    app.activate()


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: path.stem)
def test_every_text_is_translated_and_compiled(qapp, catalogue):
    translations, compiled = translation.read(catalogue), QTranslator()
    assert [t.source for t in translation.templates() if not translations.get(t)] == [], (
        "Run scripts/translate; see docs/languages.md."
    )
    assert compiled.load(str(catalogue.with_suffix(".qm")))
    for (source, sense), translated in translations.items():
        assert translation.placeholders(translated) == translation.placeholders(source), source
        assert compiled.translate(text.CONTEXT, source, sense) == translated


def test_text_is_found_in_code_and_translations_survive_an_update(tmp_path):
    code = 'tr("a" if x else "b <&>", n=Message("c")); verb("a"); tr(name); print("d")'
    found = dict.fromkeys(translation.written_in(code), "file.py")
    assert set(found) == {Text("a"), Text("b <&>"), Text("c"), Text("a", "verb")}
    known = {Text("a"): "甲", Text("a", "verb"): "乙", Text("gone"): "丙"}
    translation.write(catalogue := tmp_path / "playground_zh_CN.ts", found, known)
    assert translation.read(catalogue) == {t: known.get(t, "") for t in found}


@pytest.mark.parametrize(
    ("system", "expected"),
    [("zh_CN", "zh_CN"), ("zh_SG", "zh_CN"), ("en_GB", "en_US"), ("de_DE", "en_US")],
)
def test_the_language_follows_the_system_unless_one_is_chosen(monkeypatch, system, expected):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert language.locale_for("system") == expected
    assert language.locale_for("en_US") == "en_US"


def test_switching_keeps_the_work_and_is_remembered(open_app, answers, tmp_path):
    app = open_app()
    app.save(path := tmp_path / "mine.mlp.json")
    app.click(app.node("dense1", "plus"))
    app.train(steps=30)
    app.views.show_tab("budget")
    project, run, steps = app.document.project, app.document.run, app.steps

    switch(app, "zh_CN")
    app.settle()
    bar = app.views.run_bar
    assert (bar.train.text(), bar.step.text()) == ("训练", "单步")
    assert QLocale().name() == "zh_CN"
    assert HAN.search(QCoreApplication.translate("QFileDialog", "Open"))
    assert (app.document.project, app.document.run, app.steps) == (project, run, steps)
    assert app.files.path == path
    assert app.window.isWindowModified()
    assert app.build.budget.isVisible()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert app.window.findChildren(Views) == [app.views]
    app.keys("F6")
    app.settle()
    assert app.steps == steps + 1
    app.keys("Ctrl+Z")
    assert not app.files.is_modified

    second = open_app()
    assert second.views.run_bar.train.text() == "训练"
    switch(second, "en_US")
    assert second.views.run_bar.train.text() == "Train"


def test_training_and_a_sweep_go_on_through_a_switch(app, monkeypatch):
    switched, run = Event(), Experiment.run
    monkeypatch.setattr(Experiment, "run", lambda sweep: switched.wait(60) and run(sweep))
    app.load(template("spiral").with_settings(epochs=3))
    sweep = app.compare_page("sweep")
    sweep.axes[0].values.setText("1, 2")
    sweep.seeds.setCurrentIndex(0)
    app.click(sweep.start)
    app.click(app.views.run_bar.train)
    switch(app, "zh_CN")
    assert app.workbench.experiments.is_running("sweep")
    switched.set()
    app.settle()
    sweep = app.compare.page.view.sweep.view
    assert sweep.isVisible() and len(sweep.summaries) == 2
    assert app.training.snapshot.stopped == "epochs"
    assert len(app.workbench.archive.store.runs()) == 1


def test_a_lesson_its_experiment_and_the_work_put_aside_go_on_through_a_switch(
    app, answers, monkeypatch, tmp_path
):
    monkeypatch.setattr(stage, "WATCHING_SECONDS", 600)
    project, weights = own_work(app, path := tmp_path / "mine.mlp.json")
    page = start(app, "backpropagation", 4).page
    press(app, page.prediction.options[3])
    press(app, page.experiment.run_button)
    run = app.document.run

    switch(app, "zh_CN")
    panel = app.lessons.panel
    assert panel.isVisible() and panel.place.text() == "5 / 8" and HAN.search(panel.title.text())
    assert panel.page.experiment.is_running and app.document.run is run
    monkeypatch.setattr(stage, "WATCHING_SECONDS", 1e-6)
    app.training.set_pace(None)
    app.wait(lambda: panel.page.experiment.is_done)
    result = panel.page.experiment.result.text()
    assert HAN.search(result)

    switch(app, "en_US")
    page = app.lessons.panel.page
    assert page.prediction.verdict.text() == "Right."
    percentages = re.compile(r"[\d.]+%").findall
    assert percentages(page.experiment.result.text()) == percentages(result) != []
    answers.give(None)  # closing still brings the work back, and asks about it
    assert not app.window.close()
    app.settle()
    assert (app.document.project, app.files.path) == (project, path)
    assert np.array_equal(app.model().arrays["dense1.weight"], weights)

    switch(app, "zh_CN")
    assert not app.workbench.is_practice
    assert start(app, "backpropagation").place.text() == "5 / 8"
    app.never_ask()
    assert app.window.close()
    assert not list((tmp_path / "home" / "autosave").iterdir())


def test_without_a_font_the_window_stays_in_english_and_says_so(app, monkeypatch):
    monkeypatch.setattr(main_window, "lacks_font", lambda locale: locale == "zh_CN")
    switch(app, "zh_CN")
    assert app.views.run_bar.train.text() == "Train"
    assert "No font" in app.notice


@pytest.mark.parametrize(
    ("typed", "english", "chinese"),
    [
        ("-1", "Give a number above 0.", "请输入大于 0 的数。"),
        ("fast", "Give a number.", "请输入数字。"),
    ],
)
def test_a_form_words_its_errors_in_both_languages(app, typed, english, chinese):
    for choice, expected in (("en_US", english), ("zh_CN", chinese)):
        switch(app, choice)
        form = app.build.settings.findChild(Form)
        app.fill(form, "lr", typed)
        assert form.error.text() == expected
        app.fill(form, "lr", "0.025")
        assert app.document.project.training.lr == 0.025


def visit_every_tab(app):
    for name, page in app.pages.items():
        app.views.show_tab(name)
        app.settle()
        for mode in page.findChildren(QAbstractButton):
            if mode.isCheckable() and mode.isVisible():
                mode.click()
                app.settle()
        assert (app.window.width(), app.window.height()) == (1280, 720), name


def test_a_walk_through_the_window_meets_nothing_untranslated(app, monkeypatch, tmp_path):
    asked, translate = set(), text.translate
    monkeypatch.setattr(text, "translate", lambda source: asked.add(source) or translate(source))
    switch(app, "zh_CN")
    app.window.resize(1280, 720)
    app.never_ask()
    for name in ("zeros", "curve", "conv-digits"):
        app.load(template(name).with_settings(epochs=1))
        app.train()
        for node in app.order:
            app.document.select([node])
        visit_every_tab(app)
    app.load(template("zeros"))
    findings = app.build.findings
    app.wait(lambda: "同一层的神经元完全相同" in [w.text() for w in findings.findChildren(QLabel)])

    (table := tmp_path / "rows.csv").write_text(
        "id,size,kind\n" + "".join(f"{n},{n % 7 or 'x'},{'ab'[n % 2]}\n" for n in range(60))
    )
    app.window.open(table)
    for action in ("templates", "shortcuts"):
        app.actions[action].trigger()
    app.settle()
    for dialog in app.window.findChildren(QDialog):
        dialog.close()
    app.canvas.open_search()
    app.canvas.search.hide()
    (broken := tmp_path / "broken.json").write_text('{"format": 1, "colour": 2}')
    for path in (broken, tmp_path / "absent.json"):
        app.window.open(path)
        app.settle()
        assert HAN.search(app.notice)

    known = translation.read(TRANSLATIONS / "playground_zh_CN.ts")
    assert len(asked) > 500
    assert {source for source in asked if source and not known.get(Text(source))} == set()
