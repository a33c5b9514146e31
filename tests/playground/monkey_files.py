"""The files that the monkey may open, and the ways in which it spoils them."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd

from tests.engine.files.damage import damaged_archive, damaged_bytes, damaged_json
from tests.playground.tables import write_customers

FIXTURES = Path(__file__).parents[1] / "fixtures"
DATA = ["table.csv", "table.csv", "rates.csv", "images.npz"]


def write_files(folder):
    rng = np.random.default_rng(0)
    write_customers(folder / "table.csv", rows=120)
    size, gaps = rng.uniform(1, 9, 90).round(1), rng.random(90) < 0.1
    rates = {
        "size": np.where(gaps, np.nan, size),
        "kind": rng.choice(["a", "<b>", "a category with a very long name " * 3], 90),
        "rate": [f"{each:.2f}%" for each in size + rng.normal(size=90)],
    }
    pd.DataFrame(rates).to_csv(folder / "rates.csv", index=False)
    np.savez(folder / "images.npz", x=rng.random((40, 6, 6, 3)), y=np.arange(40) % 3)
    (folder / "junk.npz").write_text("junk")
    shutil.copy(FIXTURES / "picture-network.onnx", folder / "net.onnx")
    shutil.copy(FIXTURES / "format-1" / "lesson.toml", folder)


def spoil(path, rng):
    """A file that is spoilt already may be past parsing, and then only its bytes change."""
    content = path.read_bytes()
    damage = {".json": damaged_json, ".npz": damaged_archive}.get(path.suffix, damaged_bytes)
    try:
        path.write_bytes(damage(content, rng))
    except Exception:
        path.write_bytes(damaged_bytes(content, rng))
