"""Make the samples of a new format: python -m tests.engine.files.samples tests/fixtures/format-N

Those of a released format are never made again, since they stand for files that people have.
"""

import json
import sys
from datetime import date, timedelta
from pathlib import Path

import numpy as np
from PIL import Image

import engine
from engine.data.dataset import DataSettings
from engine.data.downloads import Download
from engine.data.drawn import Drawn
from engine.data.source import ShapeOnly
from engine.design.graph import Design
from engine.design.stack import stack
from tests.engine.data.test_images import idx
from tests.engine.files.exported import answers_of

EVERY_LAYER = {
    "input": ({"kind": "input"}, []),
    "conv1": ({"kind": "conv", "filters": 2, "norm": "batch"}, ["input"]),
    "conv2": ({"kind": "conv", "filters": 2, "kernel": 1, "activation": "tanh"}, ["conv1"]),
    "add1": ({"kind": "add"}, ["conv1", "conv2"]),
    "pool1": ({"kind": "pool"}, ["add1"]),
    "dense1": ({"kind": "dense", "units": 4, "norm": "layer", "dropout": 0.1}, ["pool1"]),
    "dense2": ({"kind": "dense", "units": 4, "skip": True, "bias": False}, ["dense1"]),
    "norm1": ({"kind": "norm"}, ["dense2"]),
    "activation1": ({"kind": "activation", "activation": "gelu"}, ["norm1"]),
    "dropout1": ({"kind": "dropout"}, ["activation1"]),
    "concat1": ({"kind": "concat"}, ["dense1", "dropout1"]),
    "output": ({"kind": "output"}, ["concat1"]),
}


def write_data(folder):
    rng = np.random.default_rng(0)
    lines = ["age,joined,plan,town,spend,left"]
    for row in range(180):
        age, plan = rng.integers(18, 80), rng.choice(["basic", "plus", "größer", ""])
        joined = date(2020, 1, 1) + timedelta(int(rng.integers(1200)))
        spend, left = age * 2.5 + rng.normal(0, 9), "yes" if age + rng.normal(0, 9) > 50 else "no"
        lines.append(f"{age if row % 17 else ''},{joined},{plan},t{row % 55},{spend:.2f},{left}")
    (folder / "table.csv").write_text("\n".join(lines) + "\n", "utf-8")
    x = rng.normal(size=(24, 3)).astype(np.float32)
    np.savez(folder / "arrays-data.npz", x=x, y=x[:, :2] * 10 + 5)
    (folder / "idx").mkdir()
    pixels, labels = rng.integers(0, 256, (24, 4, 4), np.uint8), np.arange(24, dtype=np.uint8) % 3
    (folder / "idx/train-images-idx3-ubyte").write_bytes(idx(pixels))
    (folder / "idx/train-labels-idx1-ubyte").write_bytes(idx(labels))
    for label, brightest in {"dark": 100, "light": 256}.items():
        (folder / "pictures" / label).mkdir(parents=True)
        for number in range(3):
            picture = Image.fromarray(rng.integers(0, brightest, (6, 6, 3), np.uint8))
            picture.save(folder / f"pictures/{label}/{number}.png")


def projects(folder):
    """Return each project, and the rows to predict: a file's name, or numbers."""

    def small(data, **options):
        return engine.new_project(data, hidden=[4], epochs=3, lr=0.01, **options)

    def of(source):
        return engine.Project(data=DataSettings(source=source), design=stack([4]))

    graph = Design(
        nodes=[{"id": name, "layer": layer} for name, (layer, _) in EVERY_LAYER.items()],
        wires=[(start, name) for name, (_, starts) in EVERY_LAYER.items() for start in starts],
    )
    table, points = folder / "table.csv", [[0.1, -0.4], [0.9, 0.3], [-0.7, 0.6]]
    drawn = Drawn(drawing=[(0, 0, 0), (0.2, 0.1, 0), (1, 1, 1), (-1, 0.5, 2)])
    choices = {"target": "left", "type": ["town=category"], "feature": ["town", "joined"]}
    return {
        "table": (small(table, table=choices, ramps=4), "table.csv"),
        "quantity": (small(table, table={"target": "spend", "order_by": "joined"}), "table.csv"),
        "arrays": (small(folder / "arrays-data.npz"), "arrays-data.npz"),
        "idx": (small(folder / "idx").changed(design=graph), "idx"),
        "images": (small(folder / "pictures", conv=[2], validation=0, test=0), "pictures"),
        "generated": (small("moons", squares=True, product=True, sines=True), points),
        "bundled": (small("iris"), [[5.1, 3.5, 1.4, 0.2], [6.3, 2.9, 5.6, 1.8]]),
        "drawn": (of(drawn).with_settings(epochs=3), points),
        "download": (of(Download(name="mnist")), None),
        "shape": (of(ShapeOnly(input=(3, 8, 8), outputs=5)), None),
    }


def write_samples(folder):
    folder.mkdir(parents=True)
    write_data(folder)
    expected = []
    for name, (project, rows) in projects(folder).items():
        engine.save_project(project, folder / f"{name}.mlp.json")
        if rows:
            (model := engine.train(project)).save(folder / f"{name}.npz")
            answers = answers_of(model, folder / rows if isinstance(rows, str) else np.array(rows))
            first = answers[:20].astype(float).round(6).tolist()
            facts = {"rows": rows, "labels": model.labels.tolist(), "answers": first}
            expected.append(f'"{name}": {json.dumps(facts)}')
    (folder / "expected.json").write_text("{\n" + ",\n".join(expected) + "\n}\n")


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]).resolve())
