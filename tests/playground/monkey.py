"""Works the whole window at random, and answers its questions at random too."""

import random
import shutil
import sys
from collections import Counter

import requests
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from engine import InputError, new_project, template
from engine.design import edits
from engine.layers import Dense
from playground.importing.import_view import ImportView
from playground.lessons.classroom import built_in_lessons
from playground.plots.plot import Plot
from playground.results.page import open_page
from playground.shell.figures import FigureDialog
from playground.shell.files import Files
from playground.state.data_changes import change_data
from playground.widgets import dialogs
from playground.widgets.enlarging import Enlarger
from scripts.scripted import wait
from tests.playground.driver import LEFT, NO_KEYS, Driver
from tests.playground.monkey_files import DATA, spoil, write_files

TEXTS = [
    *("0", "1", "2", "3", "7", "12", "0.5", "0,1", "-1", "1e-3", "nan", ""),
    *("猫", "<b>x", "3x8x8", "1,2", "80%", "2021-03-04"),
]
KEYS = [
    *("F5", "F5", "F6", "Shift+F5", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Esc", "Del"),
    *("Left", "Right", "+", "-", "Return", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+K"),
]
CLICKER = ["PgDown", "PgDown", "PgDown", "PgUp", "F5", "Shift+F5", "B", "Esc"]
RULES = [None, "0", "0.3", "1", "recall=0.8", "precision=1", "top=0.01", "cost=5"]
CONTROLS = (
    *(QAbstractButton, QAbstractSpinBox, QComboBox, QSlider),
    *(QTabBar, QLineEdit, QAbstractItemView),
)
FLAWS = [{"init": "zeros"}, {"lr": 50}, {"lr": 1e-8}, {"activation": "none"}]
TEMPLATES = ["spiral", "xor", "curve", "zeros", "conv-digits"]
DECK = {
    "use_canvas": 30,
    "press_key": 26,
    "use_control": 30,
    "use_tab": 26,
    "use_view": 10,
    "switch_tab": 16,
    "use_menu": 12,
    "use_lesson": 20,
    "toggle_lessons": 2,
    "train": 5,
    "rewind": 5,
    "shrink": 16,
    "start_over": 2,
    "open_data": 3,
    "use_folds": 4,
    "export": 4,
    "repair": 10,
    "fix_finding": 4,
    "sweep": 1,
    "compare": 12,
    "search": 1,
    "use_search": 3,
    "get_results": 2,
    "use_results": 20,
    "decide": 4,
    "present": 3,
    "open_figure": 2,
    "record": 1,
    "take_challenge": 3,
    "open_onnx": 1,
    "open_spoilt": 2,
    "change_theme": 1,
    "change_language": 1,
    "close_in_mid_run": 1,
}
"""How often each action comes up before the deck is shuffled again."""


FEATS = [
    "import",
    "summary",
    "decision",
    "errors",
    "explain",
    "blend",
    "judged",
    "attached",
    "recorded",
]
"""What a long run must get as far as, besides each action."""


def usable(top):
    widgets = top.findChildren(QWidget)
    return [w for w in widgets if isinstance(w, CONTROLS) and w.isVisible() and w.isEnabled()]


class Monkey:
    def __init__(self, qtbot, root, seed, monkeypatch, is_patient):
        self.is_patient = is_patient
        self.qtbot, self.home, self.folder = qtbot, root / "home", root / "files"
        self.random, self.deck = random.Random(seed), []
        self.done = Counter()
        """The actions that found something to act on."""
        self.folder.mkdir()
        write_files(self.folder)
        for name in dir(dialogs):
            if name.startswith("ask_"):
                monkeypatch.setattr(dialogs, name, getattr(self, name, self.ask_file_to_open))
        monkeypatch.setattr(requests, "get", self.be_offline)
        monkeypatch.setattr("engine.data.fetch.PAUSES", ())
        self.app = Driver(qtbot, self.home)

    # Answers

    def be_offline(self, *arguments, **options):
        raise requests.ConnectionError

    def ask_file_to_open(self, *question):
        return self.random.choice([None, *sorted(self.folder.glob("[!.]*"))])

    def ask_file_to_save(self, parent, title, suggestion, kinds):
        path = self.folder / f"saved{self.random.choice(list(kinds))}"
        return self.random.choice([None, path, path, path])

    def ask_choice(self, parent, question, answers):
        return self.random.choice([None, *range(len(answers)), len(answers) - 1])

    def ask_count(self, parent, title, question, start, low, high):
        return self.random.choice([None, low, low + 1])

    def ask_text(self, *question):
        return self.random.choice([None, *TEXTS])

    # Actions. One that finds nothing to act on returns False.

    def spot_in(self, widget):
        return QPoint(
            self.random.randrange(widget.width() or 1), self.random.randrange(widget.height() or 1)
        )

    def spot_on_canvas(self):
        app, choose = self.app, self.random.choice
        if self.random.random() < 0.2 or not app.design.wires:
            return app.canvas.mapTo(app.window, self.spot_in(app.canvas))
        if self.random.random() < 0.2:
            return app.plus(*choose(app.design.wires))
        zones = ["body", "plus", "minus", "input", "output", "figure", "title"]
        return app.node(choose(app.order), choose(zones))

    def use_canvas(self):
        self.app.workbench.navigation.show("build")
        QApplication.processEvents()
        app, spots = self.app, [self.spot_on_canvas(), self.spot_on_canvas()]
        area = app.canvas.rect().translated(app.canvas.mapTo(app.window, QPoint()))
        area &= app.window.rect()  # Present can overflow a small screen
        if not (app.canvas.isVisible() and all(map(area.contains, spots))):
            return app.canvas.fit()
        turn = QPoint(0, self.random.choice([-360, 240]))
        search = ["Tab", *["Down"] * self.random.randrange(12), "Return"]
        return self.random.choice(
            [
                lambda: app.click(spots[0]),
                lambda: app.double_click(spots[0]),
                lambda: app.drag(*spots),
                lambda: (app.press_and_move(*spots), self.press_key(), app.release(spots[1])),
                lambda: QTest.wheelEvent(app.window.windowHandle(), QPointF(spots[0]), turn),
                lambda: (app.canvas.setFocus(), app.keys(*search)),
            ]
        )()

    def press_key(self):
        self.app.keys(self.random.choice(KEYS))

    def use_control(self, top=None):
        if not (widgets := usable(top or self.app.window)):
            return False
        widget = self.random.choice(widgets)
        if isinstance(widget, QComboBox):
            QTest.keyClick(widget, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(widget, QLineEdit | QAbstractSpinBox) and self.random.random() < 0.6:
            (widget.findChild(QLineEdit) or widget).setText(self.random.choice(TEXTS))
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif menu := getattr(widget, "menu", lambda: None)():
            self.use_menu(menu)
        else:
            widget = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            QTest.mouseClick(widget, LEFT, NO_KEYS, self.spot_in(widget))
        return True

    @property
    def page(self):
        return self.app.views.tabs[self.app.workbench.navigation.screen].currentWidget()

    def use_tab(self):
        return self.use_control(self.page)

    def use_view(self, page=None):
        """Move and drag over a plot or whatever else the tab shows."""
        page = page or self.page
        if page.isVisible():
            spots = [page.mapTo(self.app.window, self.spot_in(page)) for _ in range(2)]
            in_sight = all(map(self.app.window.rect().contains, spots))
            if in_sight and not isinstance(self.app.window.childAt(spots[0]), CONTROLS):
                self.app.drag(*spots)

    def switch_tab(self):
        pages = sorted(self.app.pages, key=lambda name: (self.done[name], name))
        name = self.random.choice(pages) if self.done[pages[0]] else pages[0]
        self.app.views.show_tab(name)
        self.done[name] += 1

    def use_menu(self, menu=None):
        window = self.app.window
        if menu:
            menu.aboutToShow.emit()
        about = self.app.actions["about"]  # it would wait for ever
        actions = [
            action
            for action in (menu or window.menuBar()).actions()
            if action.isEnabled() and not action.isSeparator() and action is not about
        ]
        if actions:
            action = self.random.choice(actions)
            menus = window.findChildren(QMenu)
            submenu = next((each for each in menus if each.menuAction() is action), None)
            self.use_menu(submenu) if submenu else action.trigger()

    def trigger(self, *starts):
        actions = self.app.actions
        actions[self.random.choice([name for name in actions if name.startswith(starts)])].trigger()

    def export(self):
        self.trigger("export", "predict", "save")

    def change_theme(self):
        self.trigger("light", "dark", "large-text")

    def change_language(self):
        self.use_menu(self.app.submenu("language"))

    def train(self):
        self.app.training.play()
        self.qtbot.wait(100)
        return self.app.training.playing

    def rewind(self):
        bar = self.app.views.replay_bar
        widget = self.random.choice([bar.slider, bar.slider, bar.play])
        QTest.mouseClick(widget, LEFT, NO_KEYS, self.spot_in(widget))
        return self.app.workbench.replay.epoch is not None

    def shrink(self):
        """Or an enlarged plot would hide everything else for most of the run."""
        for enlarger in self.app.views.findChildren(Enlarger):
            if enlarger.is_on:
                enlarger.toggle()
        navigation = self.app.workbench.navigation  # a lesson may put other views in its place
        is_replaced = navigation.is_covered or navigation.views.get(navigation.screen)
        assert self.page.isVisible() or is_replaced

    def start_over(self):
        """Random edits soon leave a design that cannot be trained."""
        self.app.views.feature(Files).start_from(template(self.random.choice(TEMPLATES)))

    def use_folds(self):
        document = self.app.document
        if (project := document.project).members > 1 and self.random.random() < 0.8:
            member = self.app.build.editor.member
            return member.activated.emit(self.random.randrange(member.count()))
        if self.random.random() < 0.3:
            partner = project.recipes[0].with_settings(lr=0.02, epochs=3)
            return document.edit("", project.blended_with([partner]))
        return change_data(document, document.wanted_data.changed(folds=self.random.choice([2, 3])))

    def open_data(self):
        self.app.window.open(self.folder / self.random.choice(DATA))

    def open_onnx(self):
        self.app.window.open(self.folder / "net.onnx")
        self.linger()
        if self.random.random() < 0.7 and (document := self.app.document).run.is_trained:
            change_data(document, new_project("digits").data)
            self.linger()
            self.done["attached"] += bool(document.dataset and document.run.is_trained)

    def open_spoilt(self):
        """Saved work is copied with its second file, and either of the two is spoilt."""
        name = self.random.choice(sorted(self.folder.glob("[!.]*"))).name
        stem = name.partition(".")[0]
        names = [p.name for p in self.folder.glob(f"{stem}.mlp.*")] if ".mlp." in name else [name]
        copies = {n: self.home.parent / f"spoilt{n.removeprefix(stem)}" for n in sorted(names)}
        for each, copy in copies.items():
            shutil.copy(self.folder / each, copy)
        spoil(copies[name], self.random)
        opener = self.app.lessons if name.endswith(".toml") else self.app.window
        opener.open(min(copies.values()))

    def use_dialog(self, dialog):
        if isinstance(dialog, QFileDialog):  # a real one, which must not roam the disk
            dialog.fileSelected.emit(str(self.folder))
            dialog.close()
        elif isinstance(dialog, ImportView) and self.random.random() < 0.25:
            self.done["import"] += dialog.import_button.isEnabled()
            dialog.import_button.click()
        elif isinstance(dialog, FigureDialog) and self.random.random() < 0.4:
            self.make_figure(dialog, self.random.choice([dialog.copy, dialog.save, dialog.record]))
        elif self.random.random() < (0.95 if isinstance(dialog, ImportView) else 0.7):
            self.use_control(dialog)
        else:
            dialog.close()

    def toggle_lessons(self):
        if self.app.workbench.is_practice and self.random.random() < 0.7:
            self.trigger("leave-lessons")
        else:
            self.app.lessons.start(self.random.choice(built_in_lessons()))

    def use_lesson(self):
        if not self.app.workbench.is_practice:
            return False
        panel = self.app.lessons.panel
        if self.random.random() < 0.25 and panel.next_button.isVisible():
            return panel.next_button.click()
        return self.use_control(panel.page)

    def take_challenge(self):
        if not getattr(self.app.workbench, "step", None) or not self.app.workbench.step.challenge:
            pages = [
                (file, page)
                for file in built_in_lessons()
                for page, step in enumerate(file.lesson.steps)
                if step.challenge
            ]
            file, page = self.random.choice(pages)
            self.app.lessons.start(file)
            self.app.workbench.go_to(page)
            self.linger()
        if not (view := getattr(self.app.lessons.panel.page, "challenge", None)):
            return False
        self.random.choice([self.train, self.press_key, self.use_canvas])()
        if self.app.workbench.is_practice and isValid(view):
            view.check_button.click()
            self.linger()
            self.done["judged"] += bool(isValid(view) and view.verdict.text())
        return True

    def present(self):
        """Most often it leaves again, since Present puts away what the other actions need."""
        preferences = self.app.workbench.preferences
        if not preferences.presenting:
            self.trigger("present")
        for _ in range(4):
            self.app.keys(self.random.choice(CLICKER))
        if preferences.presenting and self.random.random() < 0.7:
            self.trigger("present")

    def open_figure(self):
        self.trigger("figure")
        return isinstance(QApplication.activeModalWidget(), FigureDialog)

    def make_figure(self, dialog, button):
        for side in dialog.sides:  # small ones are quick, and the likeliest to go wrong
            side.setValue(self.random.choice([200, 200, 450]))
        button.click()
        self.linger(seconds=20)
        self.done["recorded"] += any(self.folder.glob("saved.[gw]*"))

    def record(self):
        self.app.workbench.navigation.show(self.random.choice(["build", "inside"]))
        self.train()
        self.linger(lambda: not self.app.workbench.replay.last_epoch)
        self.trigger("record")
        dialog = QApplication.activeModalWidget()
        return isinstance(dialog, FigureDialog) and self.make_figure(dialog, dialog.record)

    def get_results(self):
        """Results needs weights, which random edits seldom leave."""
        data = self.random.choice([self.folder / self.random.choice(DATA), "iris", "sine"])
        settings = {"epochs": 2, "folds": self.random.choice([1, 1, 2]), "lr": 0.03}
        try:
            project = new_project(data, [4], **settings)
        except InputError:  # it has saved something over that file
            return False
        self.app.views.feature(Files).start_from(project)
        self.linger()
        self.app.training.play()
        self.linger(lambda: self.app.training.playing)
        return self.use_results()

    def use_results(self, name=None):
        if not self.app.document.run.is_trained:
            return False
        navigation = self.app.workbench.navigation
        navigation.show("results")
        view = self.app.results.page.view
        if name or self.random.random() < 0.4:
            open_page(navigation, name or self.random.choice(list(view.pages)))
        self.linger()
        if not (isValid(view) and view.isVisible() and view.evaluation):
            return False
        self.done.update(name for name, page in view.pages.items() if page.isVisible())
        page = view.stack.currentWidget()
        plots = [plot for plot in page.findChildren(Plot) if plot.isVisible()]
        if plots and self.random.random() < 0.4:
            return self.use_view(self.random.choice(plots).chart)
        return self.use_control(self.random.choice([view, page, page]))

    def decide(self):
        if not self.app.document.run.is_trained:
            self.get_results()
        document, choose = self.app.document, self.random.choice
        asked = {"threshold": choose(RULES), "calibrate": choose(["auto", "on", "off"])}
        document.edit("", document.project.changed(**asked))
        return self.use_results("decision")

    def search(self):
        if self.app.document.obstacle:
            self.start_over()
            self.linger()
        self.app.compare_page("search").start.click()
        searching = self.app.workbench.searching
        if is_running := searching.is_running:
            self.linger(lambda: searching.is_running, seconds=20)
            self.done["blend"] += searching.is_open
        return is_running

    def use_search(self):
        return self.use_control(self.app.compare_page("search"))

    def linger(self, is_busy=None, seconds=2):
        """Give the work in hand some time. It is not always enough, and that is a test too."""
        is_busy = is_busy or (lambda: self.app.document.jobs.active)
        for _ in range(self.random.choice([2, 30, 30] + [100 * seconds] * self.is_patient)):
            wait(0.01)
            if not is_busy():
                break

    def repair(self):
        document = self.app.document
        if not self.app.workbench.is_practice and self.random.random() < 0.2:
            self.app.workbench.navigation.show("build")  # and give it something to repair
            design = edits.add_node(document.design, document.design.new_node(Dense()))
            document.edit("", document.project.changed(design=design))
            QApplication.processEvents()
        return self.use_control(self.app.build.problems)

    def fix_finding(self):
        self.app.workbench.navigation.show("build")
        self.shrink()
        document, findings = self.app.document, self.app.build.findings
        if not (usable(findings) or document.obstacle):  # give it something to find
            document.edit("", document.project.with_settings(**self.random.choice(FLAWS)))
            self.train()
        return self.use_control(findings)

    def compare(self):
        self.app.views.show_tab("runs")
        return self.use_control(self.app.compare.page.view)

    def sweep(self):
        sweep = self.app.compare_page("sweep")
        sweep.seeds.setCurrentIndex(0)
        sweep.start.click()
        return self.app.workbench.experiments.is_running("sweep")

    def close_in_mid_run(self):
        playing = self.train()
        return self.app.window.close() and playing

    def act(self):
        if dialog := QApplication.activeModalWidget():
            print("use_dialog", type(dialog).__name__, file=sys.stderr)
            self.use_dialog(dialog)
        else:
            if not self.deck:
                self.deck = self.random.sample([*DECK], sum(DECK.values()), counts=DECK.values())
            print(name := self.deck.pop(), file=sys.stderr)  # the trail, shown on a failure
            self.done[name] += getattr(self, name)() is not False
        self.qtbot.wait(self.random.choice([1, 1, 1, 5, 40]))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        app = self.app
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in app.window.findChildren(QDialog):
            if not dialog.isModal() and self.random.random() < 0.2:
                dialog.close()
        if app.window.isVisible() and not QApplication.activeWindow():
            app.window.activateWindow()

    def quit(self):
        window = self.app.window
        for dialog in window.findChildren(QDialog):
            dialog.close()
        self.app.quit()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def start_again(self):
        """What the app keeps for itself may be damaged too."""
        own = sorted(path for path in self.home.rglob("*.*") if path.is_file())
        for path in self.random.sample(own, min(len(own), 2)) + sorted(self.home.glob("*.ini")):
            spoil(path, self.random)
        self.app = Driver(self.qtbot, self.home)
