import numpy as np
import pytest

from engine.layers.operation import INFERENCE, Mode
from engine.probes.instrument import Watcher
from engine.probes.neurons import SHOWN_UNITS, Neurons, shifted
from engine.probes.prediction import PredictionProbe


def neurons_of(trainer, mode=INFERENCE):
    trainer.run()
    return Neurons(trainer.survey, trainer.weights.named(), trainer.dataset, mode)


def encoded(neurons, image):
    return neurons.dataset.encoder.encode(image[None])[0]


def test_thumbnails_boundary_and_points_agree_on_which_way_is_up(trainer_for):
    trainer = trainer_for("moons", [16], lr=0.03, epochs=30)
    neurons, field = neurons_of(trainer), Watcher(trainer).read(PredictionProbe)
    side = len(field.values)
    (picture,) = neurons.responses("output", field.low, field.high, side)
    np.testing.assert_allclose(picture, field.values[..., 1], atol=1e-4)
    columns, rows = ((field.train.x - field.low) / (field.high - field.low) * side).astype(int).T
    assert np.mean((picture[rows, columns] > 0.5) == field.train.y) > 0.95
    assert neurons.responses("dense1", field.low, field.high).shape == (16, 32, 32)


@pytest.mark.parametrize("width", [5, 100])
def test_shares_add_up_to_the_fit(trainer_for, width):
    trainer = trainer_for("sine", [width], activation="tanh", epochs=3)
    neurons, field = neurons_of(trainer), Watcher(trainer).read(PredictionProbe)
    shares = neurons.shares(field.low, field.high, len(field.values))
    assert len(shares.parts) == min(width, SHOWN_UNITS)
    total = shares.offset + shares.parts.sum(axis=0) + shares.rest
    np.testing.assert_allclose(total, field.values[:, 0], atol=1e-5)


def test_a_weight_picture_lies_the_way_the_image_does(trainer_for):
    neurons = neurons_of(trainer_for("digits", [4], activation="none", scale="none", epochs=0))
    image = neurons.example(3)
    assert neurons.pictured_layers == ["dense1"]
    sums = (neurons.weight_pictures("dense1") * image).sum(axis=(1, 2, 3))
    np.testing.assert_allclose(
        neurons.values_for("dense1", encoded(neurons, image)), sums, atol=1e-4
    )


def test_filters_feature_maps_and_a_drawn_digit(trainer_for):
    neurons = neurons_of(trainer_for("digits", [], [8], lr=0.01, epochs=8))
    assert neurons.weight_pictures("conv1").shape == (8, 1, 3, 3)
    ink = np.zeros((96, 96))
    ink[:, 36:66] = 1
    one = neurons.from_drawing(ink)
    assert (one.shape, one.min(), one.max()) == ((8, 8), 0, 16)
    assert neurons.answer(encoded(neurons, one)).argmax() == 1
    assert neurons.values_for("pool1", encoded(neurons, one)).shape == (8, 4, 4)


def test_inference_modes(trainer_for):
    trainer = trainer_for("digits", [16], norm="batch", dropout=0.5, epochs=1)
    plain, dropping = neurons_of(trainer), neurons_of(trainer, Mode(dropout=True))
    alone = neurons_of(trainer, Mode(batch_statistics=True))
    one, other = plain.example(0), plain.example(1)
    np.testing.assert_array_equal(
        plain.answer(encoded(plain, one)), plain.answer(encoded(plain, one))
    )
    assert not np.allclose(
        dropping.answer(encoded(dropping, one)), dropping.answer(encoded(dropping, one))
    )
    assert not np.allclose(plain.answer(encoded(plain, one)), plain.answer(encoded(plain, other)))
    np.testing.assert_allclose(
        alone.answer(encoded(alone, one)), alone.answer(encoded(alone, other)), atol=1e-6
    )


def test_shifting_fills_in_the_background():
    image = np.full((4, 4), 9)
    image[1, 1] = image[3, 3] = 0
    expected = np.full((4, 4), 9)
    expected[0, 3] = 0
    np.testing.assert_array_equal(shifted(image, right=2, down=-1), expected)
    assert (shifted(np.stack([image] * 3, axis=2), 9, 0) == 9).all()
