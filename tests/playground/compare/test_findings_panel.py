from types import SimpleNamespace

from engine.data.bundled import Bundled
from engine.templates import template


def broken(app, **settings):
    app.load(template("spiral").with_settings(**({"epochs": 40} | settings)))
    app.training.set_pace(None)
    return app.build.findings


def compared(app):
    fixing = app.workbench.fixing
    app.click(app.build.findings.cards[0].action)
    app.wait(lambda: fixing.experiment and not fixing.experiment.pending)
    app.settle()
    return SimpleNamespace(**{result.trial.name: result for result in fixing.experiment.results})


def test_a_healthy_network_has_good_marks_and_no_findings(app):
    assert not app.build.findings.findings
    assert [app.scene.nodes[i].health for i in app.order[:2]] == [None, "good"]


def test_a_finding_marks_and_selects_its_layers_and_is_noticed_in_a_small_window(app):
    app.window.resize(1280, 720)
    panel = broken(app, init="zeros")
    layers = panel.findings[0].layers
    assert panel.findings[0].kind == "symmetric-weights"
    assert {app.scene.nodes[i].health for i in layers} == {"warning"}
    app.document.select(["dense1"])
    app.wait(panel.pointer.isVisible)
    app.click(panel.pointer)
    app.wait(lambda: not panel.pointer.isVisible())
    app.click(panel.cards[0].title)
    assert app.document.selection == layers


def test_fixing_an_untrained_network_trains_both_and_is_one_undo_step(app):
    panel = broken(app, init="zeros")
    original = app.document.project
    comparison = compared(app)
    assert comparison.before.epochs == comparison.after.epochs == 40
    assert comparison.after.scores["loss"] < comparison.before.scores["loss"]
    assert f"{comparison.after.scores['accuracy']:.1%}" in panel.outcome.text.text()
    assert panel.outcome.title.text() == "Better after the fix"
    assert len(app.build.loss.overlaid) == len(app.build.gradients.overlaid) == 1
    app.keys("Ctrl+Z")
    assert app.document.project == original
    assert not app.training.overlays
    assert panel.outcome.isHidden()


def test_a_fix_to_the_rate_starts_again_from_the_same_weights(app):
    broken(app, lr=1e-7)
    app.train()
    earlier = app.training.snapshot.history.validation_loss.points
    comparison = compared(app)
    points = app.training.snapshot.history.validation_loss.points
    assert points[0, 1] == earlier[0, 1]
    assert (comparison.before.scores["loss"], comparison.after.scores["loss"]) == (
        earlier[-1, 1],
        points[-1, 1],
    )


def test_a_run_without_an_end_is_compared_where_the_first_was_paused(app):
    broken(app, init="zeros", epochs=None)
    app.train(steps=400)
    paused_at = app.training.snapshot.epoch
    comparison = compared(app)
    assert not app.training.playing
    assert comparison.after.epochs >= comparison.before.epochs == paused_at


def test_a_fix_to_the_data_reloads_it_and_compares(app):
    project = template("spiral").with_settings(epochs=3, scale="none")
    app.load(project.changed(data=project.data.changed(source=Bundled(name="wine"))))
    assert app.build.findings.findings[0].kind == "unscaled-inputs"
    comparison = compared(app)
    assert app.document.project.data.scale != "none"
    assert comparison.after.scores["loss"] < comparison.before.scores["loss"]
