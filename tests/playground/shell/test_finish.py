"""Nothing is clipped or nameless, in either theme."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QSlider,
    QWidget,
)

from playground.widgets.theme import DARK, LIGHT, tokens


@pytest.mark.parametrize("large_text", [False, True])
def test_everything_fits_at_1280_by_720(app, large_text):
    if large_text:
        app.actions["large-text"].trigger()
    app.window.resize(1280, 720)
    app.click(app.node("dense1"))
    for name in app.pages:
        app.views.show_tab(name)
        app.settle()
        assert (app.window.width(), app.window.height()) == (1280, 720), name
        assert (
            app.window.minimumSizeHint().boundedTo(app.window.size())
            == app.window.minimumSizeHint()
        ), name
    for area in (app.build.left, app.build.right):
        assert area.widget().minimumSizeHint().width() <= area.viewport().width()


def test_every_control_has_a_name_for_screen_readers_and_no_key_has_two_uses(app):
    keys = [key.toString() for action in app.actions.values() for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))
    app.click(app.node("dense1"))
    for name in app.pages:
        app.views.show_tab(name)
        app.settle()
        for widget in app.window.findChildren(QWidget):
            is_control = isinstance(
                widget, QAbstractButton | QAbstractSpinBox | QComboBox | QSlider
            )
            if is_control and widget.isVisible():
                assert widget.accessibleName() or widget.text(), (name, widget)


def test_the_theme_is_switched_and_remembered(open_app):
    app = open_app()
    for scheme, colours in (("dark", DARK), ("light", LIGHT)):
        app.actions[scheme].trigger()
        app.settle()
        for widget in (app.canvas, app.build.loss.chart):
            assert widget.grab().toImage().pixelColor(widget.width() - 3, 3).name() in (
                colours.canvas,
                colours.grid,
            )
        assert QApplication.palette().windowText().color() == QColor(colours.text)
    handle = app.views.side.parentWidget().handle(1)
    app.drag(handle, handle.mapTo(app.window, QPoint(130, 50)))
    width = app.build.left.width()
    app.window.close()
    assert abs(open_app().build.left.width() - width) < 3
    assert tokens() is LIGHT


@pytest.mark.parametrize("colours", [DARK, LIGHT])
def test_text_has_enough_contrast(colours):
    def luminance(colour):
        red, green, blue = (
            c / 12.92 if c < 0.04 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(colour).getRgbF()[:3]
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for text in (colours.text, colours.muted, colours.accent, colours.error):
        for ground in (colours.canvas, colours.panel, colours.card):
            darker, lighter = sorted((luminance(text), luminance(ground)))
            assert lighter / darker >= 4.5


@pytest.mark.parametrize(("panel", "name"), [("network", "units"), ("settings", "batch_size")])
def test_a_field_keeps_undo_to_itself_only_while_it_is_being_typed_in(app, panel, name):
    form, before = getattr(app.build, panel).form, app.document.project
    app.fill(form, name, "7")
    edited = app.document.project
    app.type("5")
    app.keys("Ctrl+Z")
    assert app.document.project == edited != before
    app.keys("Return", "Ctrl+Z")
    assert app.document.project == before


def test_a_field_s_error_goes_with_the_next_edit(app):
    form = app.build.settings.form
    app.fill(form, "lr", "fast")
    assert form.error.isVisible()
    app.click(app.node("dense1", "plus"))
    assert not form.error.isVisible()
