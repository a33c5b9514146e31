"""Works the whole window at random, and answers its questions at random too."""

import random
import sys
from collections import Counter

import numpy as np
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

from engine import template
from playground.importing.import_view import ImportView
from playground.lessons.classroom import built_in_lessons
from playground.shell.files import Files
from playground.widgets import dialogs
from playground.widgets.enlarging import Enlarger
from tests.playground.driver import LEFT, NO_KEYS, Driver
from tests.playground.tables import write_customers

TEXTS = [
    *("0", "1", "2", "3", "7", "12", "0.5", "0,1", "-1", "1e-3", "nan", ""),
    *("猫", "<b>x", "3x8x8", "1,2"),
]
KEYS = [
    *("F5", "F5", "F6", "Shift+F5", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Esc", "Del"),
    *("Left", "Right", "+", "-", "Return", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+K"),
]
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
    "switch_tab": 12,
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
    "change_theme": 1,
    "change_language": 1,
    "close_in_mid_run": 1,
}
"""How often each action comes up before the deck is shuffled again."""


def write_files(folder):
    rng = np.random.default_rng(0)
    write_customers(folder / "table.csv", rows=120)
    np.savez(folder / "images.npz", x=rng.random((40, 6, 6, 3)), y=np.arange(40) % 3)
    (folder / "junk.npz").write_text("junk")


def usable(top):
    widgets = top.findChildren(QWidget)
    return [w for w in widgets if isinstance(w, CONTROLS) and w.isVisible() and w.isEnabled()]


class Monkey:
    def __init__(self, qtbot, root, seed, monkeypatch):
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

    def use_view(self):
        """Move and drag over a plot or whatever else the tab shows."""
        page = self.page
        if page.isVisible():
            spots = [page.mapTo(self.app.window, self.spot_in(page)) for _ in range(2)]
            if not isinstance(self.app.window.childAt(spots[0]), CONTROLS):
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
        return document.change_data(document.wanted_data.changed(folds=self.random.choice([2, 3])))

    def open_data(self):
        name = self.random.choice(["table.csv", "table.csv", "images.npz"])
        self.app.window.open(self.folder / name)

    def use_dialog(self, dialog):
        if isinstance(dialog, QFileDialog):  # a real one, which must not roam the disk
            dialog.fileSelected.emit(str(self.folder))
            dialog.close()
        elif isinstance(dialog, ImportView) and self.random.random() < 0.25:
            self.done["import"] += dialog.import_button.isEnabled()
            dialog.import_button.click()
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

    def repair(self):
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
        self.app = Driver(self.qtbot, self.home)
