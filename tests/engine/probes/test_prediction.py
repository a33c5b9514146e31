import numpy as np
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.probes.prediction import Agreement, Confusion, Field, PredictionProbe
from tests.engine.toys import trainer_from


def reading(data, **settings):
    model = engine.train(engine.new_project(data, [8], epochs=2, **settings))
    return model, PredictionProbe(trainer_from(model, load_dataset(model.project.data))).read()


@pytest.mark.parametrize("table", [False, True])
def test_the_field_shows_what_the_model_predicts_at_each_place(tmp_path, table):
    path = tmp_path / "points.csv"
    path.write_text("a,b,label\n" + "".join(f"{n % 7}.5,{n * n % 31},{n % 2}\n" for n in range(60)))
    model, field = reading(path, ramps=4) if table else reading("moons", squares=True, sines=True)
    assert isinstance(field, Field)
    place = field.low + (field.high - field.low) * np.array([3.5, 20.5]) / len(field.values)
    assert np.allclose(field.values[20, 3], model.predict_proba([place])[0], atol=1e-5)


def test_wider_data_gets_a_confusion_matrix_or_predicted_against_true():
    confusion, agreement = reading("iris")[1], reading("diabetes")[1]
    assert isinstance(confusion, Confusion)
    assert (confusion.counts.shape, confusion.counts.sum()) == ((3, 3), 22)
    assert isinstance(agreement, Agreement)
    assert 100 < agreement.true.mean() < 200
