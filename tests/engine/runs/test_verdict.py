from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.runs import rivals as edits
from engine.runs.experiment import Experiment
from engine.runs.run import fit
from engine.runs.side_by_side import LiveTrial, SideBySide
from engine.runs.trials import rivals
from engine.runs.verdict import chance, verdict

MLP = engine.new_project("moons", [16], lr=0.03, epochs=15)
LINEAR = engine.new_project("moons", [], lr=0.03, epochs=15)


def results(seeds=3, **projects):
    return list(Experiment(rivals(projects, seeds), jobs=0).run())


@pytest.mark.parametrize(("of_seeds", "of_rows"), [(0, 0), (1, 0), (0, 1), (0.2, 1)])
def test_luck_of_either_kind_is_rarely_taken_for_a_difference(of_seeds, of_rows):
    rng = np.random.default_rng(0)

    def table():
        luck = of_seeds * rng.normal(size=(5, 1)) + of_rows * rng.normal(size=60)
        return luck + rng.normal(size=(5, 60))

    assert np.mean([chance(table()) < 0.05 for _ in range(1000)]) < 0.065
    assert np.mean([chance(table() + 2) < 0.05 for _ in range(100)]) > 0.8


def test_a_design_does_not_beat_itself_on_other_seeds():
    pool, rng = results(30, same=MLP.with_settings(epochs=4)), np.random.default_rng(0)
    plan = rivals({"a": MLP, "b": MLP}, 5)

    def wins():
        drawn = zip(rng.permutation(len(pool)), plan, strict=False)
        return verdict(replace(pool[n], trial=trial) for n, trial in drawn).winner is not None

    assert sum(wins() for _ in range(200)) <= 10


@pytest.mark.parametrize("seed", [0, 1])
def test_an_mlp_beats_a_line_on_moons(seed):
    sides = {"line": LINEAR, "mlp": MLP}
    sides = {
        n: p.with_settings(seed=5 * seed, split_seed=seed, epochs=30) for n, p in sides.items()
    }
    found = verdict(results(5, **sides))
    assert (found.winner, found.behind) == (1, (0,))
    assert str(found.sentence).startswith("mlp has a lower validation loss than line, by more")
    assert "improving" not in str(found.sentence)


def test_ties_one_seed_and_a_loser_that_is_still_improving():
    found = verdict(results(5, a=MLP, b=MLP, slow=MLP.with_settings(lr=0.001)))
    assert (found.winner, found.behind) == (None, (2,))
    assert "than slow, with no clear difference between the two; slow is still improving" in str(
        found.sentence
    )
    assert str(verdict(results(a=MLP, b=MLP)).sentence).startswith("No clear difference")
    assert "among a, b and c:" in str(verdict(results(a=MLP, b=MLP, c=MLP)).sentence)
    alone = verdict(results(1, line=LINEAR, mlp=MLP))
    assert alone.winner is None
    assert "one seed" in str(alone.sentence)


def test_huge_losses_lose_however_they_vary_and_a_few_bad_rows_are_not_forgiven():
    pair, rng = results(a=MLP, b=MLP), np.random.default_rng(0)

    def winner(*losses):
        rows = (
            replace(r.row_losses, values=np.tile(v, (3, 1)))
            for r, v in zip(pair, losses, strict=True)
        )
        return verdict(replace(r, row_losses=v) for r, v in zip(pair, rows, strict=True)).winner

    usual = rng.uniform(0.4, 0.6, (3, 75))
    assert winner(*usual, *(usual * [[1e3], [1e9], [1e5]])) == 0
    cocksure = usual * 0.1
    cocksure[:, :3] = 10  # its mean is a little lower, by far less than its rows vary
    assert winner(*usual, *cocksure) is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"loss": "focal", "focal_alpha": 0.9}, "balanced validation error"),
        ({"class_weights": "balanced"}, "balanced validation error"),
        ({"loss": "mse"}, "squared validation error"),
        ({"scale": "none"}, "validation loss"),
        ({"split_seed": 1}, "not scored on the same rows"),
        ({"noise": 0.3}, "not scored on the same rows"),
        ({"norm": "batch", "batch_size": 1}, "b diverged or failed"),
    ],
)
def test_unlike_losses_get_a_common_one_and_unlike_rows_no_ranking(change, words):
    brief = MLP.with_settings(epochs=2)
    assert words in str(verdict(results(2, a=brief, b=brief.with_settings(**change))).sentence)


@pytest.mark.parametrize("data", ["digits", "diabetes"])
def test_the_rows_losses_average_to_the_scores(data):
    project = engine.new_project(data, [8], epochs=2, class_weights="none")
    (result,) = results(1, one=project)
    own, squared, balanced = result.row_losses.values.mean(axis=1)
    assert own == pytest.approx(result.validation["loss"], rel=1e-4)
    if data == "digits":
        assert 1 - balanced == pytest.approx(result.validation["balanced_accuracy"])
    else:
        assert 1 - squared == pytest.approx(result.validation["r2"], abs=1e-5)


def test_runs_side_by_side_stay_level_and_end_as_they_would_alone():
    base, dataset = MLP.with_settings(epochs=4), load_dataset(MLP.data)
    others = (edits.with_dropout(base), edits.with_norm_and_skips(edits.deeper(base)))
    projects = [base.with_settings(batch_size=8), *others]
    live, gaps = [LiveTrial(t, dataset) for t in rivals(dict(enumerate(projects)))], []
    SideBySide(live).train(lambda: not gaps.append(np.ptp([t.trainer.epoch for t in live])))
    assert max(gaps) <= 33 / len(dataset.train)
    for project, trial in zip(projects, live, strict=True):
        alone = fit(project, dataset).single.weights.flat
        np.testing.assert_array_equal(trial.trainer.weights.flat, alone)


def test_wide_and_deep_have_equal_parameters():
    project = engine.template("spiral")
    signature = load_dataset(project.data).signature
    pair = edits.wide_and_deep(project, signature)
    assert [edits.parameters_of(each, signature) for each in pair] == [609, 609]
    assert list(map(edits.depth_of, pair)) == [1, 3]
    with pytest.raises(engine.InputError, match="no hidden layer"):
        edits.wider(LINEAR)


def test_a_head_start_from_a_search_is_named_and_is_no_win():
    found = {"choosing": {"designs": 9, "optimism": {}}}
    pair = results(5, line=LINEAR, mlp=MLP.changed(**found))
    assert "a search chose mlp on these same rows" in str(verdict(pair).sentence)
    assert (verdict(pair).winner, verdict(pair).behind) == (None, ())
    swapped = [
        replace(each, trial=replace(each.trial, project=project))
        for each, project in zip(pair, [LINEAR.changed(**found)] * 5 + [MLP] * 5, strict=True)
    ]
    assert "search" not in str(verdict(swapped).sentence)
