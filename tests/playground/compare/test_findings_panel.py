import engine
from engine.data.bundled import Bundled
from engine.templates import template
from playground.build.panels.findings_panel import typeset


def broken(app, **settings):
    app.load(template("spiral").with_settings(**({"epochs": 40} | settings)))
    app.training.set_pace(None)
    return app.build.findings


def compared(app):
    """Return the results before and after the first finding's fix."""
    app.click(app.build.findings.cards[0].action)
    app.wait(lambda: app.rivals.is_finished)
    app.settle()
    assert app.compare.page.view.side_by_side.isVisible()
    return [summary.results for summary in app.rivals.standings.scored.summaries.values()]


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


def test_a_fix_is_one_undo_step_and_opens_as_two_rivals(app):
    broken(app, init="zeros", lr=0.01)
    original = app.document.project
    before, after = compared(app)
    assert [result.trial.seed for result in before] == [result.trial.seed for result in after]
    assert (before[0].trial.project, after[0].trial.project) == (original, app.document.project)
    assert {result.epochs for result in (*before, *after)} == {40}
    banner = app.compare.page.view.side_by_side.view.banner
    assert "After the fix has a lower validation loss than Before the fix" in banner.text.text()
    app.keys("Ctrl+Z")
    assert (app.document.project, app.rivals.lineup.rivals) == (original, ())


def test_a_fix_to_the_data_is_compared_on_the_same_rows_and_can_be_saved(app, tmp_path):
    project = template("spiral").with_settings(epochs=3, scale="none")
    app.load(project.changed(data=project.data.changed(source=Bundled(name="wine"))))
    assert app.build.findings.findings[0].kind == "unscaled-inputs"
    before, after = compared(app)
    assert app.document.project.data.scale != "none"
    assert before[0].row_losses.rows == after[0].row_losses.rows
    assert after[0].scores["loss"] < before[0].scores["loss"]
    app.save(path := tmp_path / "fix.mlp.json")
    app.files.open(path, lambda: True)
    app.settle()
    reopened = app.rivals.standings.scored.experiment.results
    assert [r.scores for r in reopened] == [r.scores for r in (*before, *after)]


def test_a_plateau_s_fixes_are_tried_before_one_is_offered(app):
    app.load(engine.new_project("circles", [8], lr=0.001, epochs=8))
    app.train()
    app.settle()
    card = app.build.findings.cards[0]
    assert card.action_text.text() == "Try the fixes" and "Fix:" not in card.text.text()
    card.action.click()
    app.wait(lambda: card.action_text.text() == "Fix and compare")
    assert "only slow" in card.text.text() and "Fix: Train for 80 epochs + Set" in card.text.text()
    assert "\nMake the network larger: " in card.text.text()


def test_findings_are_typeset_like_the_lessons():
    assert typeset("2.5e-12 in Dense 1, 1.7e+05.") == "2.5×10⁻¹² in Dense 1, 1.7×10⁵."
    assert (
        typeset("平衡准确率 在训练集上为 5%。 它， R² 为 1")
        == "平衡准确率在训练集上为 5%。它，R² 为 1"
    )
