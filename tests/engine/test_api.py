import numpy as np

import engine


def test_a_saved_model_predicts_like_the_one_in_memory(tmp_path):
    engine.save_project(engine.new_project("iris", [16], epochs=60), tmp_path / "iris.mlp.json")
    model = engine.train(engine.load_project(tmp_path / "iris.mlp.json"))
    model.save(tmp_path / "iris.npz")
    reopened = engine.load_model(tmp_path / "iris.npz")

    flowers = np.array([[5.1, 3.5, 1.4, 0.2], [7.7, 3.0, 6.1, 2.3]])
    assert reopened.predict(flowers).tolist() == ["setosa", "virginica"]
    assert np.array_equal(reopened.predict_proba(flowers), model.predict_proba(flowers))


def test_a_message_cuts_an_endless_name_short():
    text = str(engine.InputError("No column is called {name}. Choose one.", name="x" * 100_000))
    assert len(text) < 1100 and text.endswith("x…. Choose one.")
