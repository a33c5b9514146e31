import pytest
from PySide6.QtCore import QPoint, QRect

from engine.messages import Message

SENTENCE = "Add 1 joins 64 values from Dense 1 with 32 from Dense 2. Make the widths equal. "


def area(app, widget):
    return QRect(widget.mapTo(app.window, QPoint()), widget.size())


def fail(app, text):
    app.document.failed.emit(Message("{name}", name=text))
    app.settle()
    app.qtbot.wait(20)  # the text wraps once it knows its width, and the layout follows


@pytest.fixture(params=[False, True], ids=["usual", "large"])
def small(app, request):
    if request.param:
        app.actions["large-text"].trigger()
    app.window.resize(1280, 720)
    app.settle()
    return app


def test_a_message_moves_nothing_and_covers_nothing(small):
    app, views = small, small.views
    others = (views.stack, views.run_bar, views.replay_bar.slider, views.replay_bar.when)
    before = [area(app, widget) for widget in others]
    fail(app, SENTENCE)
    assert [area(app, widget) for widget in others] == before
    notice = area(app, views.notices.latest)
    assert app.notice and app.window.rect().contains(notice)
    assert not any(notice.intersects(other) for other in before)


@pytest.mark.parametrize("sentences", [2, 30])
def test_a_long_error_can_be_read_whole(small, sentences):
    app, notice, height = small, small.views.notices.latest, small.views.stack.height()
    fail(app, SENTENCE * sentences)
    assert (app.window.width(), app.window.height()) == (1280, 720)
    assert notice.text.height() >= notice.text.heightForWidth(notice.text.width())
    assert notice.passage.verticalScrollBar().isVisible() == (sentences > 2)
    assert not area(app, notice).intersects(area(app, app.views.stack))
    fail(app, "Short.")
    assert app.views.stack.height() == height
