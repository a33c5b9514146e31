"""The real Trainer and PyTorch take the same 50 steps in float64, and must end up together."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given

from engine.layers import LAYERS
from engine.layers.activations import ACTIVATIONS
from engine.layers.ends import HEADS
from engine.layers.initialisers import INITIALISERS
from engine.layers.normalisation import NORMS
from engine.layers.pooling import POOLS
from engine.training.batch import Batch
from engine.training.losses import LOSSES
from engine.training.optimisers import OPTIMISERS
from engine.training.schedules import SCHEDULES
from tests.engine.cases import NETWORKS, TRAININGS, each
from tests.engine.graphs import projects, scrambled, seeded
from tests.engine.toys import take_steps, trainer_of

torch = pytest.importorskip("torch")
from tests.engine import referee  # noqa: E402

CLOSE = {"rtol": 1e-9, "atol": 1e-9}


def is_cancelled_bias(project, key):
    """Its gradient is pure rounding error, which Adam magnifies. The running mean follows it."""
    node, name = key.split(".", 1)
    normalised = getattr(project.design[node].layer, "norm", None) == "batch"
    return normalised and name in ("bias", "norm.running_mean")


def race(project, steps):
    trainer = scrambled(trainer_of(project, dtype=np.float64))
    peer, start = referee.Referee(trainer), trainer.weights.flat.copy()
    forward, ours, theirs = Batch.forward, [], []

    def forward_on_both(batch, rows):
        ours.append(forward(batch, rows))
        taps = batch.program.space.taps.items()
        kept = {node: mask.value.T != 0 for (node, stage), mask in taps if stage == "mask"}
        theirs.append(peer.step(rows.copy(), kept))
        return ours[-1]

    with patch.object(Batch, "forward", forward_on_both):
        take_steps(trainer, steps)
    peer.finish()

    assert len(ours) == steps
    assert not np.array_equal(trainer.weights.flat, start) or not trainer.gradients.any()
    np.testing.assert_allclose(ours, theirs, **CLOSE)
    for key, array in trainer.weights.named().items():
        close = CLOSE | {"atol": 1e-8} if is_cancelled_bias(project, key) else CLOSE
        np.testing.assert_allclose(array, peer.arrays[key].detach(), err_msg=key, **close)
    scorer, logits = trainer.scorer(trainer.dataset.train), peer.logits(peer.x).detach()
    np.testing.assert_allclose(scorer.loss(), peer.loss(logits, peer.y), **CLOSE)
    np.testing.assert_allclose(scorer.logits.value.T, logits, **CLOSE)


@each(NETWORKS | TRAININGS)
def test_fifty_steps_match(case):
    race(case, 50)


@seeded(25)
@given(projects())
def test_random_graphs_match(project):
    race(project, 5)


@pytest.mark.parametrize("name", INITIALISERS)
@pytest.mark.parametrize("shape", [(300, 100), (50, 40, 3, 3)])
def test_initialisers_draw_from_the_same_distribution(name, shape):
    torch.manual_seed(0)
    theirs = referee.INITIALISERS[name](torch.empty(shape), 0.3).numpy()
    ours = INITIALISERS[name](0.3)(np.random.default_rng(0), shape)
    places = [0.01, 0.25, 0.5, 0.75, 0.99]
    np.testing.assert_allclose(
        np.quantile(ours, places), np.quantile(theirs, places), atol=0.12 * theirs.std() + 1e-7
    )
    assert ours.std() == pytest.approx(theirs.std(), rel=0.02, abs=1e-7)


@pytest.mark.parametrize(
    ("family", "registered", "refereed"),
    [
        ("layer", LAYERS, referee.LAYERS),
        ("activation", ACTIVATIONS, referee.ACTIVATIONS),
        ("norm", NORMS, referee.NORMS),
        ("pool", POOLS, referee.POOLS),
        ("head", HEADS, referee.HEADS),
        ("initialiser", INITIALISERS, referee.INITIALISERS),
        ("loss", LOSSES, referee.LOSSES),
        ("optimiser", OPTIMISERS, referee.OPTIMISERS),
        ("schedule", SCHEDULES, referee.SCHEDULES),
    ],
)
def test_every_kind_has_a_referee_or_a_stated_reason(family, registered, refereed):
    excused = {name for (group, name), why in referee.NO_REFEREE.items() if group == family and why}
    assert registered.keys() == refereed.keys() | excused
