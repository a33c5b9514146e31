"""Edits, loads, training, rivals, saves, undo, lessons, languages and the ends of jobs, shuffled.

For a long run: INTERLEAVINGS=200 scripts/test tests/playground/state/test_interleaving.py
"""

import os
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

import engine
from engine.data.dataset import load_dataset
from playground.lessons.classroom import built_in_lessons
from playground.shell import language, main_window
from playground.state.data_changes import change_data
from tests.playground.driver import Driver

START = engine.new_project("iris", [5], epochs=4, patience=2, lr=0.3, dropout=0.1)
EDITS = {
    "lr": [0.3, 0.03],
    "epochs": [1, 4, 9],
    "optimizer": ["adam", "momentum"],
    "seed": [0, 1],
    "units": [3, 5],
    "split_seed": [0, 1, 2],
    "validation": [0, 0.15, 0.3],
    "folds": [1, 2, 3],
}
Edits = st.sampled_from([(name, value) for name, values in EDITS.items() for value in values])
Orders = st.randoms(use_true_random=False)


def setting(project, name):
    parts = (project.training, project.data, project.design["dense1"].layer)
    return next(getattr(part, name) for part in parts if name in type(part).model_fields)


def weights_of(model):
    return [member.weights.flat.tobytes() for member in model.members]


@pytest.fixture
def english(monkeypatch):
    monkeypatch.setattr(main_window, "lacks_font", lambda locale: False)
    yield
    language.use_language(language.ENGLISH)


def test_nothing_is_lost_and_the_scores_are_those_of_the_export(
    qtbot, open_app, english, held, answers, tmp_path
):
    numbers, checks, rival_runs = count(), [], []

    class Work(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            (folder := tmp_path / str(number := next(numbers))).mkdir()
            self.folder, self.app = folder, Driver(qtbot, folder / "home", settle=False)
            self.app.never_ask()
            self.app.files.start_from(START.with_settings(folds=1 + number % 2), lambda: True)
            self.rest()
            self.edits = {}
            """Those since the last undo or opening, which must all hold in the end."""
            self.saved, self.seen, self.opening, self.put_aside = [], {}, None, None
            if number == 1:  # so that rivals are met, whichever rules are drawn
                self.compare(add=True)
                self.rest()
                self.all_work()

        def rest(self, order=None):
            def is_at_rest():
                if held:
                    held.pop(order.randrange(len(held)) if order else 0)()
                return not (held or self.app.document.jobs.active) and self.app.training.is_settled

            self.app.wait(is_at_rest)

        def work(self):
            model = self.app.model() if self.app.document.run.is_trained else None
            curves = model and model.history.validation_loss.points.tobytes()
            return self.app.document.project, model and weights_of(model), curves

        def all_work(self):
            lineup, saved = self.app.rivals.lineup, []
            self.app.document.jobs.between_steps(lambda: saved.append(lineup.saved(0)))
            self.app.wait(lambda: saved)
            results = saved[0].experiment.results if saved[0] else []
            trained = [weights_of(r.model) for r in results if r.model]
            rival_runs.extend(trained)
            return self.work(), [(each.name, each.project) for each in lineup.rivals], trained

        own = precondition(lambda self: not self.app.workbench.is_practice)

        @own
        @rule(edit=Edits)
        def edit(self, edit):
            (name, value), document = edit, self.app.document
            if name in ("split_seed", "validation", "folds"):  # as the Data panel does
                self.opening = None
                change_data(document, document.wanted_data.changed(**{name: value}))
            else:
                document.edit("", document.project.with_settings(**{name: value}))
            self.edits[name] = value

        @own
        @rule(member=st.integers(0, 2))
        def show_member(self, member):
            self.app.document.show_member(member % self.app.document.project.data.folds)

        @rule(steps=st.integers(0, 5))
        def train(self, steps):
            self.app.training.set_pace(None)
            for _ in range(steps):
                self.app.training.step()
            if not steps and not self.app.workbench.is_practice:
                self.app.training.play()
            self.edits.pop("epochs", None)  # a finished run is given more

        @own
        @rule(add=st.booleans())
        def compare(self, add):
            if add and len(self.app.rivals.lineup.rivals) < 3:
                self.app.rivals.add("Slower", lambda project: project.with_settings(lr=0.01))
            self.app.rivals.step()

        @own
        @rule(action=st.sampled_from(["undo", "undo", "redo", "reset"]))
        def go_back(self, action):
            if action == "undo":
                self.opening = None
            self.edits = {}
            self.app.actions[action].trigger()

        @own
        @rule()
        def save(self):
            self.app.training.pause()
            self.app.files.save(path := self.folder / f"{len(self.saved)}.mlp.json")
            self.saved.append((path, self.all_work()))

        @precondition(lambda self: self.saved and not self.app.workbench.is_practice)
        @rule(choice=st.integers(0, 9))
        def open(self, choice):
            path, _ = self.opening = self.saved[choice % len(self.saved)]
            self.edits = {}
            self.app.window.open(path)

        @rule(choice=st.integers(0, 9), wait=st.sampled_from([0, 40]))
        def end_one_job(self, choice, wait):
            if held and not self.opening:
                held.pop(choice % len(held))()
            qtbot.wait(wait)

        @rule(
            tab=st.sampled_from(["live", "results", "runs"]),
            locale=st.sampled_from(["en_US"] * 3 + ["zh_CN"]),
        )
        def look(self, tab, locale):
            self.app.window.preferences.choose("language", locale)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.app.views.show_tab(tab)

        @rule(order=Orders)
        def toggle_lesson(self, order):
            if self.app.workbench.is_practice:
                self.app.lessons.leave()
                assert self.all_work() == self.put_aside
            else:
                self.check(order)
                self.put_aside = self.all_work()
                self.app.lessons.start(built_in_lessons()[0])
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

        @own
        @rule(order=Orders)
        def check(self, order):
            app = self.app
            app.training.pause()
            self.rest(order)
            if self.opening:
                assert self.all_work() == self.opening[1]
                self.opening, self.edits = None, {}
            project, run = app.document.project, app.document.run
            assert {name: setting(project, name) for name in self.edits} == self.edits
            # However undo has come back to a run, it is as it was left.
            moment = (run, run.edition, run.snapshot.weights[:3])
            assert self.seen.setdefault(moment, self.work()[1:]) == self.work()[1:]

            if app.workbench.navigation.screen == "compare":  # which may export no rival
                app.views.show_tab("live")
            answers.give(path := self.folder / "export.npz")
            app.actions["export"].trigger()
            self.rest(order)
            model = engine.load_model(path)
            scores = model.scored(load_dataset(project.data)).run.selection_scores
            shown = app.workbench.scoreboard.scored
            assert shown.weights[:3] == model.run.weights_id[:3]
            assert shown.scores.items() <= scores.items()
            assert app.views.run_bar.score.value.text() == f"{scores['accuracy']:.1%}"
            if app.workbench.navigation.screen == "results" and run.is_trained:
                assert app.results.page.view.evaluation.scores["accuracy"] == scores["accuracy"]
            checks.append(model.run.steps)

        def teardown(self):
            try:
                if self.app.workbench.is_practice:
                    self.toggle_lesson(None)
                self.check(None)
            finally:
                self.app.quit()
                held.clear()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    seeded = settings(
        max_examples=int(os.environ.get("INTERLEAVINGS", 6)),
        stateful_step_count=30,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Work, settings=seeded)
    assert any(checks) and rival_runs
