"""A small messy export, and the way through the Import view."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from playground.importing.import_view import ImportView


def write_customers(path, rows=300, seed=0, plans=("basic", "plus", "猫")):
    rng = np.random.default_rng(seed)
    lines = ["id;spend;noise;plan;day;churn"]
    for index in range(rows):
        spend, noise = rng.uniform(1, 100, 2)
        churn = "yes" if spend + rng.normal(0, 8) > 70 else "no"
        numbers = f"{spend:.2f};{noise:.2f}".replace(".", ",")
        day = np.datetime64("2020-01-01") + np.timedelta64(index, "D")
        lines.append(f"{index + 1};{numbers};{rng.choice(plans)};{day};{churn}")
    path.write_text("\n".join(lines), "utf-8")
    return path


def import_view(app):
    app.settle()
    (view,) = [view for view in app.window.findChildren(ImportView) if view.isVisible()]
    return view


def open_table(app, path):
    app.window.open(path)
    return import_view(app)


def press(app, widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    app.settle()


def choose(app, combo, text):
    assert combo.isVisible()
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(combo.findText(text), 0))
    QTest.keyClick(combo.view(), Qt.Key.Key_Return)
    app.settle()


def accept(app, view):
    press(app, view.import_button)
    app.activate()
