"""What a learner does in the lesson panel."""

from PySide6.QtWidgets import QApplication

from engine import new_project


def start(app, name, page=0):
    teaching = app.window.teaching
    teaching.start(next(file for file in teaching.files if file.id == name))
    if page:
        teaching.panel.go_to(page)
    app.settle()
    return teaching.panel


def press(app, widget):
    QApplication.processEvents()
    app.window.teaching.panel.area.ensureWidgetVisible(widget)
    app.click(widget)


def run_experiment(app, view):
    press(app, view.run_button)
    app.wait(lambda: view.is_done)


def own_work(app, path):
    app.load(new_project("moons", [5], epochs=3))
    app.window.filing.save(path)
    app.document.edit("Widen", app.document.project.with_settings(units=7))
    app.train()
    return app.document.project, app.model().arrays["dense1.weight"]
