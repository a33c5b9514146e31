import json
import subprocess
import sys

from playground.shell import ahead

OPENING = """
import json, sys
from playground.shell import application
print(json.dumps([*sys.modules]))
"""


def test_opening_the_window_imports_no_other_screen_and_no_heavy_library():
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", OPENING]))
    later = {"pandas", "scipy", "sklearn", "typer", "engine.evaluation", "engine.export"}
    later |= {f"playground.{n}" for n in ("inside.view", "compare.screen", "results.results_view")}
    assert "playground.build.feature" in loaded and not later & {*loaded}


def test_screens_that_were_prepared_unseen_show_a_later_run(app, monkeypatch):
    monkeypatch.setattr(ahead, "FIRST_MS", 0)
    monkeypatch.setattr(ahead, "BETWEEN_MS", 0)
    assert not app.results.page.is_built
    ahead.Ahead(app.window)
    app.wait(lambda: app.results.page.is_built and app.results.page.view.pages["explain"].is_built)
    assert app.inside.page.is_built and app.canvas.isVisible()
    assert not app.build.inspector.form and app.inside.page.view.look is None
    app.train(steps=5)
    app.document.select(["dense1"])
    assert app.build.inspector.form.editors["units"].widget.isVisible()
    app.views.show_tab("inside")
    app.wait(lambda: app.inside.page.view.look)
    app.views.show_tab("results")
    app.wait(lambda: app.results.page.view.summary.standings.value)
