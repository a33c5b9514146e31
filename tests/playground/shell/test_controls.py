"""Fields, cards and notices, as a newcomer meets them."""

import pytest
from PySide6.QtCore import QPoint, Qt

from engine.design import edits, stack
from playground.widgets.controls import Slider
from playground.widgets.theme import tokens


def open_tab(app, name):
    bar = app.views.tabs["build"].tabBar()
    place = bar.tabRect(app.views.tabs["build"].indexOf(app.pages[name])).center()
    app.click(bar.mapTo(app.window, place))


def test_typing_after_one_click_replaces_mixed_and_a_second_click_places_the_caret(app):
    field = app.build.network.form.editors["units"].widget
    assert field.text() == "mixed"
    app.click(field)
    app.enter("8")
    assert {node.layer.units for node in stack.blocks(app.design)} == {8}
    app.click(field)
    assert not field.lineEdit().hasSelectedText()


def test_typing_after_one_click_replaces_a_preset(app):
    app.click(app.build.settings.form.editors["epochs"].widget)
    app.enter("7")
    assert app.document.project.training.epochs == 7


def test_leaving_a_tab_from_a_field_gives_the_keyboard_to_the_canvas(app):
    open_tab(app, "budget")
    app.click(app.build.budget.view.form.editors["budget"].widget)
    assert not app.canvas.hasFocus()
    open_tab(app, "live")
    assert app.canvas.hasFocus()


def test_a_long_repair_wraps_inside_its_button(app):
    first, second = app.order[1:3]
    app.click(app.node(second))
    app.keys("F2")
    app.enter("The second of the hidden layers")
    wire = next(wire for wire in app.design.wires if wire == (first, second))
    app.document.edit_design("Disconnect", edits.remove(app.design, (), [wire]))
    app.settle()
    card = app.build.problems.cards[0]
    text = card.action_text
    assert text.fontMetrics().horizontalAdvance(text.text()) > card.action.width()
    app.wait(lambda: text.height() >= text.heightForWidth(text.width()))
    assert card.action.rect().contains(text.geometry())
    app.click(card.action)
    assert wire in app.design.wires


def test_a_refusal_is_not_marked_as_a_success(app):
    app.click(app.node(app.order[0]))
    app.keys("Del")
    assert app.notice == "Every network has an Input and an Output."
    mark = app.views.notices.latest.mark.pixmap().toImage()
    assert mark.pixelColor(QPoint(mark.width(), mark.height()) / 2).name() == tokens().warning


@pytest.mark.parametrize("y", [1, 9])
@pytest.mark.parametrize(("highest", "expected"), [(4, 1), (100, 28)])
def test_a_click_on_or_beside_a_groove_goes_to_that_place(app, qtbot, y, highest, expected):
    qtbot.addWidget(slider := Slider())
    slider.setRange(0, highest)
    slider.setValue(highest)
    slider.setFixedSize(414, 18)
    slider.show()
    qtbot.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(119, y))
    assert slider.value() == expected
