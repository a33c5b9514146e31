"""What a learner does in the lesson panel."""

from PySide6.QtWidgets import QApplication

from engine import new_project
from playground.lessons.classroom import built_in_lessons


def start(app, name, page=0):
    app.lessons.start(next(file for file in built_in_lessons() if file.id == name))
    if page:
        app.workbench.go_to(page)
    app.settle()
    return app.lessons.panel


def press(app, widget):
    QApplication.processEvents()
    app.lessons.panel.area.ensureWidgetVisible(widget)
    app.click(widget)


def run_experiment(app, view):
    app.settle()
    press(app, view.run_button)
    app.wait(lambda: view.is_done)


def own_work(app, path):
    app.load(new_project("moons", [5], epochs=3))
    app.save(path)
    app.document.edit("Widen", app.document.project.with_settings(units=7))
    app.train()
    return app.document.project, app.model().arrays["dense1.weight"]
