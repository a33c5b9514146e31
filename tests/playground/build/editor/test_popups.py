from engine import template


def test_typing_is_dropped_when_its_node_goes(app):
    app.document.select(["dense2"])
    app.keys("F2")
    app.type("late")
    app.load(project := template("perceptron"))
    assert not app.canvas.inline.line.isVisible() and app.canvas.hasFocus()
    assert app.document.project == project
