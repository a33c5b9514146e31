"""Present, worked as a teacher with a clicker works it."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter, QPolygonF

from playground.widgets.theme import em


def line_width(plot):
    image = QImage(20, 20, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        plot.chart.stroke(painter, QPolygonF([QPointF(0, 10), QPointF(20, 10)]), "white")
    return sum(image.pixelColor(10, y).redF() for y in range(20))


def test_it_leaves_the_pictures_and_one_thin_bar_and_then_puts_all_back(app):
    build, views = app.build, app.views
    tools = (app.window.menuBar(), views.run_bar, build.left, build.right)
    size, side, line, ink = app.window.size(), build.left.width(), em(), line_width(build.loss)
    bar = build.editor.parameters.segments.height()
    app.click(views.run_bar.buttons["present"])
    assert build.editor.parameters.segments.minimumHeight() > bar
    assert app.window.isFullScreen() and not any(tool.isVisible() for tool in tools)
    assert em() >= 1.2 * line and line_width(build.loss) > 1.4 * ink > 0
    assert app.window.height() - views.stack.height() <= 2 * em()
    assert views.run_bar.score.value.text() in views.present_bar.scores.text()
    app.click(views.present_bar.tools)
    assert build.left.isVisible() and build.right.isVisible()
    app.keys("F11")
    assert not app.window.isFullScreen() and all(tool.isVisible() for tool in tools)
    assert (app.window.size(), build.left.width(), em()) == (size, side, line)


def test_a_clicker_trains_and_pauses_and_never_resets_or_leaves_by_accident(app):
    app.keys("F11")
    for start, stop in (("F5", "Esc"), ("Shift+F5", "Esc"), (".", "B")):
        before = app.steps
        app.keys(start)
        app.wait(lambda before=before: app.steps > before)
        app.keys(stop)
        assert not app.training.playing and app.window.isFullScreen()
    app.keys("PgDown")
    assert app.workbench.navigation.screen == "inside"
    app.keys("PgUp")
    app.click(app.build.prediction.enlarge_button)
    assert not app.build.loss.isVisible()
    app.keys("Esc")
    assert app.build.loss.isVisible() and not app.build.left.isVisible()
    app.keys("Esc")
    assert not app.window.isFullScreen()


def test_a_clicker_turns_a_lesson_s_pages_and_the_lesson_stays_on_show(app):
    app.never_ask()
    app.keys("F11", "F4")
    app.wait(lambda: app.keys("PgDown") or getattr(app.workbench.visit, "record", None))
    record = app.workbench.visit.record
    app.wait(lambda: app.keys("PgDown") or record.page == 1)
    app.wait(lambda: app.keys("PgUp") or record.page == 0)
    assert app.lessons.panel.isVisible() and not app.views.run_bar.isVisible()


def test_a_window_that_is_closed_in_present_opens_as_usual(open_app):
    app = open_app()
    app.keys("F11")
    app.window.close()
    again = open_app()
    assert not again.window.isFullScreen() and again.build.right.isVisible()
