"""Ensembles and blends in the window."""

import numpy as np
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.probes.instrument import WeightsCopy
from engine.runs.hand_edits import set_value
from engine.runs.trials import varied
from tests.playground.tables import choose


@pytest.fixture
def folded(tmp_path):
    """One plan is so rare that the folds differ in their number of inputs."""
    rng = np.random.default_rng(0)
    plans = ["rare"] * 2 + list(rng.choice(["a", "b"], 118))
    rows = (
        f"{x:.3f},{plan},{'yes' if x + rng.normal() > 0 else 'no'}"
        for x, plan in zip(rng.normal(size=120), plans, strict=True)
    )
    (file := tmp_path / "rows.csv").write_text("\n".join(["x,plan,churn", *rows]))
    return engine.new_project(file, [6], folds=3, test=0, epochs=6, patience=6, lr=0.05)


def weights(model):
    return [member.weights.flat.tobytes() for member in model.members]


def test_an_ensemble_trains_as_a_whole_and_shows_any_member(app, folded, tmp_path):
    app.load(folded)
    app.train()
    model, dataset, bar = app.model(), app.document.dataset, app.views.run_bar
    assert weights(model) == weights(engine.train(folded))
    assert app.workbench.scoreboard.scored.scores == model.scored(dataset).run.scores["validation"]
    assert (bar.epoch.name.text(), bar.epoch.value.text()) == ("Folds", "3 of 3")
    assert len(app.build.loss.value.members) == 3 and app.build.loss.bands

    assert len({member.survey.parameters for member in model.members}) > 1
    app.views.show_tab("inside")
    view = app.inside.page.view
    for number in (1, 2, 0):
        choose(app, view.design_bar.member, f"Member {number + 1} of 3")
        member = model.members[number]
        assert app.build.editor.parameters.total.text() == str(member.survey.parameters)
        shown = view.look.trace.nodes["dense1"].parameters["weight"]
        np.testing.assert_array_equal(shown, member.arrays["dense1.weight"])
        assert len(app.document.run.track.timeline.frames) > 1
    assert app.document.history.undo_text is None

    app.save(file := tmp_path / "folds.mlp.json")
    app.window.open(file)
    app.settle()
    app.document.show_member(2)
    app.settle()
    app.workbench.replay.seek(2)
    app.settle()
    then = engine.train(folded.with_settings(epochs=2, patience=0))
    assert weights(app.model()) == weights(then)
    assert app.workbench.scoreboard.scored.scores == then.run.scores["validation"]
    np.testing.assert_equal(app.training.snapshot.reading(WeightsCopy), then.members[2].arrays)

    app.workbench.weight_edits.make("", set_value(then.members[2].arrays, "output.bias", (0,), 9))
    app.settle()
    changed = [new != old for new, old in zip(weights(app.model()), weights(then), strict=True)]
    assert changed == [False, False, True]


def test_a_blend_trains_on_opens_each_design_and_ends_with_an_edit(app, folded):
    other = varied(folded, {"hidden": [4, 4], "epochs": 2})
    app.load(blend := folded.blended_with([other]))
    app.train()
    app.train()
    assert [member.run.epochs for member in app.model().members] == [12] * 3 + [4] * 3
    before, scores = weights(app.model()), app.workbench.scoreboard.scored.scores

    choose(app, app.build.editor.member, "Blended in: Dense 4 ×2")
    assert app.design == other.design
    assert weights(app.model()) == before[3:] + before[:3]
    assert app.workbench.scoreboard.scored.scores["loss"] == pytest.approx(scores["loss"])

    for edit in ({"units": 5}, {"split_seed": 1}):
        app.document.edit("", app.document.project.with_settings(**edit))
        app.settle()
        assert not app.document.project.blend and "ends the blend" in app.notice
        app.document.undo()
        app.settle()
        assert weights(app.model()) == before[3:] + before[:3]
    assert app.document.project.members == blend.members


def test_rivals_are_scored_out_of_fold(app, folded):
    app.load(folded)
    app.training.set_pace(None)
    app.rivals.begin("", lambda project: {"a": project, "b": project.with_settings(lr=1e-4)})
    app.settle()
    first = app.rivals.standings.scored.experiment.results[0]
    alone = engine.train(folded).run.scores["validation"]
    assert first.validation == alone
    assert first.row_losses.count == len(load_dataset(folded.data).raw.y)
    assert first.row_losses.values[0].mean() == pytest.approx(alone["loss"])
    assert "same rows" not in str(app.rivals.standings.scored.verdict.sentence)
