"""A seeded monkey works the whole window. Any exception, Qt warning or leaked thread fails it.

For the long run: MONKEY_ACTIONS=20000 scripts/test tests/playground/test_monkey.py
"""

import gc
import os
import random

import numpy as np
import pooch
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)

from playground.widgets import dialogs
from tests.playground.driver import LEFT, NO_KEYS

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 500))
SEED = int(os.environ.get("MONKEY_SEED", 0))
TEXTS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "0.5",
    "0,1",
    "-1",
    "1e-3",
    "nan",
    "",
    "猫",
    "<b>x",
    "3x8x8",
    "1,2",
]
KEYS = [
    "F5",
    "F5",
    "F6",
    "Shift+F5",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Shift+Z",
    "Esc",
    "Del",
    "Left",
    "Right",
    "+",
    "-",
    "Return",
    "Ctrl+C",
    "Ctrl+V",
    "Ctrl+D",
]
CONTROLS = (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QSlider,
    QTabBar,
    QLineEdit,
    QAbstractItemView,
)


class Monkey:
    def __init__(self, open_app, folder, monkeypatch):
        self.open_app, self.folder, self.random = open_app, folder, random.Random(SEED)
        self.app = open_app()
        rng = np.random.default_rng(0)
        rows = [
            f"{a:.2f},{b:.2f},{'xyz'[int(c)]},{int(a + b > 1)}"
            for a, b, c in rng.random((120, 3)) * [1, 1, 3]
        ]
        (folder / "table.csv").write_text("\n".join(["a,b,kind,label", *rows]))
        (folder / "junk.npz").write_text("junk")
        np.savez(folder / "images.npz", x=rng.random((40, 6, 6, 3)), y=np.arange(40) % 3)
        for name in dir(dialogs):
            if name.startswith("ask_"):
                monkeypatch.setattr(dialogs, name, getattr(self, name, self.ask_file_to_open))
        monkeypatch.setattr(pooch, "retrieve", self.be_offline)

    def be_offline(self, *arguments, **options):
        raise OSError

    def ask_file_to_open(self, *question):
        return self.random.choice([None, *sorted(self.folder.iterdir())])

    def ask_file_to_save(self, parent, title, suggestion, kinds):
        return self.random.choice([None, self.folder / f"saved{self.random.choice(list(kinds))}"])

    def ask_choice(self, parent, question, answers):
        return self.random.choice([None, *range(len(answers))])

    def ask_count(self, parent, title, question, start, low, high):
        return self.random.choice([None, low, low + 1])

    def ask_text(self, *question):
        return self.random.choice([None, *TEXTS])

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
        return app.node(
            choose(app.order),
            choose(["body", "plus", "minus", "input", "output", "figure", "title"]),
        )

    def use_canvas(self):
        app, spots = self.app, [self.spot_on_canvas(), self.spot_on_canvas()]
        area = app.canvas.rect().translated(app.canvas.mapTo(app.window, QPoint()))
        if not (app.canvas.isVisible() and all(map(area.contains, spots))):
            return app.canvas.fit()
        return self.random.choice(
            [
                lambda: app.click(spots[0]),
                lambda: app.double_click(spots[0]),
                lambda: app.drag(*spots),
                lambda: (app.press_and_move(*spots), self.press_key(), app.release(spots[1])),
                lambda: QTest.wheelEvent(
                    app.window.windowHandle(),
                    QPointF(spots[0]),
                    QPoint(0, self.random.choice([-360, 240])),
                ),
                lambda: (
                    app.canvas.setFocus(),
                    app.keys("Tab", *["Down"] * self.random.randrange(12), "Return"),
                ),
            ]
        )()

    def press_key(self):
        self.app.keys(self.random.choice(KEYS))

    def use_control(self):
        top = QApplication.activeModalWidget() or self.app.window
        usable = [
            w
            for w in top.findChildren(QWidget)
            if isinstance(w, CONTROLS) and w.isVisible() and w.isEnabled()
        ]
        widget = self.random.choice(usable)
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

    def use_view(self):
        """Move and drag over a plot or whatever else the tab shows."""
        page = self.app.views.tabs.currentWidget()
        if page.isVisible():
            spots = [page.mapTo(self.app.window, self.spot_in(page)) for _ in range(2)]
            if not isinstance(self.app.window.childAt(spots[0]), CONTROLS):
                self.app.drag(*spots)

    def switch_tab(self):
        self.app.views.show_tab(self.random.choice(sorted(self.app.views.pages)))

    def use_menu(self, menu=None):
        menu = menu or self.app.window.menuBar()
        if isinstance(menu, QMenu):
            menu.aboutToShow.emit()
        actions = [a for a in menu.actions() if a.isEnabled() and not a.isSeparator()]
        if (
            not actions
            or (action := self.random.choice(actions)) is self.app.window.menus.actions["about"]
        ):
            return
        submenu = next(
            (m for m in self.app.window.findChildren(QMenu) if m.menuAction() is action), None
        )
        self.use_menu(submenu) if submenu else action.trigger()

    def act(self):
        if dialog := QApplication.activeModalWidget():
            self.use_control() if self.random.random() < 0.8 else dialog.close()
        else:
            choices = [
                self.use_canvas,
                self.press_key,
                self.use_control,
                self.use_view,
                self.switch_tab,
                self.use_menu,
            ]
            self.random.choices(choices, [22, 20, 34, 8, 6, 10])[0]()
        self.app.qtbot.wait(self.random.choice([1, 1, 1, 5, 40]))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.app.window.findChildren(QDialog):
            if not dialog.isModal() and self.random.random() < 0.2:
                dialog.close()
        if not self.app.window.isVisible():
            self.app = self.open_app()
        elif not QApplication.activeWindow():
            self.app.window.activateWindow()


def test_monkey(open_app, tmp_path, monkeypatch):
    (folder := tmp_path / "files").mkdir()
    monkey = Monkey(open_app, folder, monkeypatch)
    seen = set()
    for count in range(ACTIONS):
        monkey.act()
        seen.add(monkey.app.design.structure)
        assert monkey.app.scene.nodes.keys() == monkey.app.design.by_id.keys()
        if count % 200 == 0:
            gc.collect(1)
    assert len(seen) > ACTIONS / 100
    monkey.app.training.pause()
    monkey.app.wait(lambda: monkey.app.training.is_settled)
    for dialog in monkey.app.window.findChildren(QDialog):
        dialog.close()
