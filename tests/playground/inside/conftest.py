import pytest


@pytest.fixture
def show(app):
    """Opens a tab at the smallest size that the window is designed for, and returns its view."""
    app.window.resize(1280, 720)
    app.never_ask()

    def show_tab(name):
        app.views.show_tab(name)
        app.settle()
        return (app.build.layers if name == "layers" else app.pages[name]).view

    return show_tab
