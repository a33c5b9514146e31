"""Works the window as a person does, with mouse and key events."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu
from shiboken6 import isValid

from playground import saving
from playground.build.editor.node_item import ZONES
from playground.build.feature import Build
from playground.compare.feature import Compare
from playground.inside.feature import Inside
from playground.lessons.feature import Lessons
from playground.results.feature import Results
from playground.shell.files import Files
from playground.shell.main_window import MainWindow
from playground.shell.tour import SEEN
from playground.state.preferences import Preferences
from playground.widgets import dialogs

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Answers:
    def __init__(self, monkeypatch):
        self.queued, self.asked = [], []
        for name in dir(dialogs):
            if name.startswith("ask_"):
                monkeypatch.setattr(dialogs, name, self._answer)

    def give(self, *answers):
        self.queued += answers

    def _answer(self, parent, text, *details):
        self.asked.append(text)
        return self.queued.pop(0)


class Driver:
    paints = True

    def __init__(self, qtbot, home, settle=True):
        self.qtbot, self.patches = qtbot, pytest.MonkeyPatch()
        if not home.exists():  # a test of the very first start makes the folder itself
            Preferences(home).set(SEEN, True)
        self._window, self._settles = MainWindow(home), settle
        self._window.resize(1440, 900)
        self._window.setUpdatesEnabled(False)
        self._window.show()
        self._is_ready = False

    @property
    def window(self):
        """It settles on first use, so a test that loads a project never draws the opening one."""
        if not self._is_ready:
            self._is_ready = True
            self.activate()
            if self._settles:
                self.settle()
            self._window.setUpdatesEnabled(self.paints)
        return self._window

    # A change of language or a lesson brings other views, so these are looked up each time.

    workbench = property(lambda self: self.window.workbench)
    document = property(lambda self: self.workbench.document)
    training = property(lambda self: self.workbench.training)
    rivals = property(lambda self: self.workbench.rivals)
    files = property(lambda self: self.workbench.files)
    views = property(lambda self: self.window.views)
    actions = property(lambda self: self.views.menus.actions)
    build = property(lambda self: self.views.feature(Build))
    inside = property(lambda self: self.views.feature(Inside))
    compare = property(lambda self: self.views.feature(Compare))
    results = property(lambda self: self.views.feature(Results))
    lessons = property(lambda self: self.views.feature(Lessons))
    canvas = property(lambda self: self.build.editor.canvas)
    scene = property(lambda self: self.canvas.graph)

    @property
    def pages(self):
        return {
            name: tabs.widget(index)
            for tabs in self.views.tabs.values()
            for index, name in enumerate(tabs.names)
        }

    def compare_page(self, name):
        """Go to the sweep or the stored runs, and return their view."""
        self.views.show_tab("runs")
        screen = self.compare.page.view
        screen.pages[name].click()
        return getattr(screen, name).view

    def submenu(self, name):
        menus = self.views.findChildren(QMenu)
        return next(menu for menu in menus if menu.menuAction() is self.actions[name])

    def never_ask(self):
        """Unsaved work is discarded from now on."""
        self.patches.setattr(saving, "may_discard", lambda files, window: True)

    @property
    def design(self):
        return self.document.design

    @property
    def order(self):
        return [node.id for node in self.design.order]

    @property
    def steps(self):
        return self.training.snapshot.steps if self.training.snapshot else 0

    @property
    def notice(self):
        notice = self.views.notices.latest
        return notice.text.text() if notice.isVisible() else ""

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def settle(self):
        """Wait until nothing is loading or training, and the views are up to date."""
        played = (self.training, self.rivals)
        self.wait(lambda: not self.document.jobs.active and all(p.is_settled for p in played))
        QApplication.processEvents()

    def load(self, project):
        """Put a project in place, as the start of a test."""
        self._window.views.feature(Files).start_from(project)
        self.settle()

    def train(self, steps=None):
        """Train at full speed, to the end or for at least so many more steps."""
        goal = self.steps + (steps or 0)
        self.training.set_pace(None)
        self.click(self.views.run_bar.train)
        if steps:
            self.wait(lambda: self.steps >= goal)
            self.training.pause()
        self.settle()

    def model(self):
        copied = []
        self.training.with_model(None, lambda model, _: model, copied.append, essential=True)
        self.workbench.jobs.finish_essential()
        return copied[0]

    def save(self, path):
        self.files.save(path)
        self.workbench.jobs.finish_essential()

    def quit(self):
        self.never_ask()
        if isValid(self.window):
            self.window.close()
            self.window.deleteLater()
        self.patches.undo()

    # Events go to the window itself, so Qt decides which widget gets them, as it does in use.

    def _in_window(self, where):
        if isinstance(where, QPoint):
            return where
        assert where.isVisible()
        return where.mapTo(self.window, where.rect().center())

    def click(self, where, keys=NO_KEYS, button=LEFT):
        """Click a widget, or a point of the window."""
        QApplication.processEvents()
        self._reveal(where)
        QTest.mouseClick(self.window.windowHandle(), button, keys, self._in_window(where))
        QApplication.processEvents()

    def _reveal(self, where):
        for area in (self.build.left, self.build.right):
            if not isinstance(where, QPoint) and area.isAncestorOf(where):
                area.ensureWidgetVisible(where)

    def double_click(self, where):
        QTest.mouseDClick(self.window.windowHandle(), LEFT, NO_KEYS, self._in_window(where))

    def press_and_move(self, start, end, button=LEFT, keys=NO_KEYS):
        start, end, handle = (
            self._in_window(start),
            self._in_window(end),
            self.window.windowHandle(),
        )
        QTest.mouseMove(handle, start)
        QTest.mousePress(handle, button, keys, start)
        for share in (0.3, 0.7, 1):
            QTest.mouseMove(handle, start + (end - start) * share)

    def release(self, where, button=LEFT):
        QTest.mouseRelease(self.window.windowHandle(), button, NO_KEYS, self._in_window(where))
        QApplication.processEvents()

    def drag(self, start, end, button=LEFT):
        self.press_and_move(start, end, button)
        self.release(end, button)

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(sequence))
        QApplication.processEvents()

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)

    def enter(self, text):
        self.type(text)
        self.keys("Return")

    def fill(self, form, name, text):
        """Type into a field of a form."""
        self.click(form.editors[name].widget)
        self.keys("Ctrl+A")
        self.enter(text)

    def pick(self, form, name, text):
        """Choose from a field's list."""
        combo = form.editors[name].widget
        self._reveal(combo)
        QTest.mouseClick(combo, LEFT, NO_KEYS, QPoint(combo.width() - 8, combo.height() // 2))
        view = combo.view()
        view.setCurrentIndex(combo.model().index(combo.findText(text), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.activate()

    def pick_from_menu(self, menu, text):
        menu.popup(self.window.mapToGlobal(QPoint(20, 20)))
        (action,) = [action for action in menu.actions() if action.text() == text]
        QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
        self.activate()

    # Places on the canvas, as points of the window.

    def at(self, x, y):
        return self.canvas.viewport().mapTo(self.window, self.canvas.mapFromScene(QPointF(x, y)))

    def node(self, node_id, zone="body"):
        place = QPointF(*self.scene.corners[node_id]) + ZONES[zone].center()
        return self.at(place.x(), place.y() + (35 if zone == "body" else 0))

    def plus(self, source, target):
        return self.at(*self.scene.wires[source, target].route.middle)

    def empty(self, across=0.5):
        """A point below the nodes."""
        viewport = self.canvas.viewport()
        return viewport.mapTo(
            self.window, QPoint(int(viewport.width() * across), viewport.height() - 12)
        )


def still_running(threads):
    """Closing does not wait for cancelled jobs, but they must all end soon after."""
    ours = [thread for thread in threads if thread.name.startswith(("trainer", "job"))]
    for thread in ours:
        thread.join(30)
    return [thread for thread in ours if thread.is_alive()]
