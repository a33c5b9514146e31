import numpy as np
import pytest

import engine
from engine import InputError
from engine.data.dataset import DataSettings, load_dataset
from engine.data.drawn import Drawn
from engine.data.generated import Generated
from engine.design.stack import stack
from engine.messages import no_progress


@pytest.mark.parametrize("name", ["spiral", "moons", "quadrants"])
def test_imbalance_and_outliers_are_as_asked(name):
    assert np.bincount(Generated(name=name, imbalance=9).load(no_progress).y).tolist() == [450, 50]
    clean, odd = (Generated(name=name, outliers=share).load(no_progress) for share in (0, 0.1))
    assert np.array_equal(clean.x, odd.x)
    assert np.count_nonzero(clean.y != odd.y) == 50


def test_outliers_of_a_curve_lie_far_above_it():
    assert np.count_nonzero(Generated(name="sine", outliers=0.1).load(no_progress).y > 1.6) == 50


@pytest.mark.parametrize(("name", "extra"), [("circles", "squares"), ("quadrants", "product")])
def test_an_extra_input_lets_a_line_do_what_it_could_not(tmp_path, name, extra):
    def train(**settings):
        return engine.train(engine.new_project(name, [], epochs=30, lr=0.05, **settings))

    assert train().run.scores["test"]["accuracy"] < 0.8
    train(**{extra: True}).save(tmp_path / "model.npz")
    model = engine.load_model(tmp_path / "model.npz")
    dataset = load_dataset(model.project.data)
    assert np.mean(model.predict(dataset.plane) == dataset.raw.y) > 0.97
    assert np.array_equal(dataset.encode_plane(dataset.plane[dataset.test.index]), dataset.test.x)


def test_points_are_drawn_and_erased_without_changing_the_earlier_drawing():
    moons = Drawn.starting_from(Generated(name="moons", points=50, squares=True))
    more = moons.added([(5, 5), (5.1, 5)], 2)
    assert (len(moons.drawing), more.drawing[-1], more.extras) == (50, (5.1, 5, 2), ("squares",))
    assert load_dataset(DataSettings(source=more)).signature.outputs == 3
    assert more.erased((5, 5), 0.2) == moons
    with pytest.raises(InputError, match="at least two classes"):
        Drawn().added([(0, 0)], 0).load(no_progress)


def test_a_project_keeps_the_drawing_and_a_model_does_not(tmp_path):
    drawn = Drawn().added([(0, 0), (0, 1)], 0).added([(3, 0), (3, 1)], 4)
    project = engine.Project(data=DataSettings(source=drawn), design=stack()).with_settings(lr=0.1)
    engine.save_project(project, tmp_path / "p.mlp.json")
    assert engine.load_project(tmp_path / "p.mlp.json") == project
    engine.train(project).save(tmp_path / "model.npz")
    model = engine.load_model(tmp_path / "model.npz")
    assert model.project.data.source == Drawn()
    assert model.predict([[-1, 0], [4, 0]]).tolist() == [0, 4]
