import numpy as np

import engine
from engine.data.dataset import DataSettings
from engine.data.tables.source import TableFile
from engine.design import edits
from engine.runs.comparison import band, differences
from engine.training.history import Curve


def table(*projects):
    return {
        difference.name: tuple(map(str, difference.values)) for difference in differences(projects)
    }


def test_only_what_differs_is_listed():
    one = engine.new_project("moons", [8, 8])
    other = engine.new_project("moons", [8, 8, 4], norm="batch", lr=0.1, clip=1, seed=2)
    assert table(one, other) == {
        "layers": ("Dense 8 ×2", "Dense 8 ×2, Dense 4"),
        "norm": ("None", "BatchNorm"),
        "lr": ("0.001", "0.1"),
        "seed": ("0", "2"),
        "clip": ("off", "1"),
    }
    assert table(one, one.changed(design=edits.move(one.design, {"dense1": (3, 4)}))) == {}
    tanh = one.changed(design=edits.configure(one.design, ["dense2"], activation="tanh"))
    assert table(one, tanh) == {"activation": ("ReLU", "ReLU, Tanh")}
    assert table(one, engine.new_project("iris", [8, 8])) == {"data": ("Moons", "Iris")}


def test_a_table_s_choices_and_switches_are_named_in_words():
    plain = engine.Project(data=DataSettings(source=TableFile(path="rows.csv")))
    source = plain.data.source.with_column("Y1", role="target").with_column("id", role="ignored")
    other = plain.changed(data=DataSettings(source=source)).with_settings(bias=False)
    assert table(plain, other) == {
        "columns": ("automatic", "Y1 as the target, without id"),
        "bias": ("on", "off"),
    }


def test_a_band_takes_curves_of_any_length():
    def flat(value, epochs):
        return Curve(np.array([(epoch, value) for epoch in range(epochs)], float))

    result = band([flat(1, 4), flat(2, 4), flat(9, 2), Curve()])
    assert result.median.tolist() == [2, 2, 1.5, 1.5]
    assert (result.low.tolist(), result.high.tolist()) == ([1] * 4, [9, 9, 2, 2])
    assert band([Curve()]) is None
