"""Seconds for each command and its Python twin, on a usual table and on one ten times the size.

    python -m benchmarks.commands [NAME ...]

The network is the suggested ensemble. Only the first `train` runs to its own end.
"""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import pandas as pd

import engine
from benchmarks.features import SIZES, seconds, write_table

Twin = Callable[[engine.Model, pd.DataFrame], object]

JOBS: dict[str, Twin | None] = {
    "data table.csv": lambda _, rows: engine.new_project(rows),
    "train --data table.csv --out model.npz": lambda _, rows: engine.train(
        engine.new_project(rows)
    ),
    "train model.npz --epochs 1 --threshold recall=0.8": (
        lambda model, rows: engine.train_further(model, epochs=1, threshold="recall=0.8")
    ),
    "predict model.npz table.csv --out scored.csv": lambda model, rows: model.predict(rows),
    "evaluate model.npz table.csv": engine.evaluate,
    "explain model.npz table.csv --row 12": lambda model, rows: engine.explain(model, rows, 11),
    "diagnose model.npz --no-try-fixes": None,
    "compare small.mlp.json large.mlp.json --epochs 2": None,
    "sweep small.mlp.json --epochs 2 --vary lr=0.01,0.001 --seeds 2": None,
    "export model.npz --to onnx --out model.onnx": lambda model, _: engine.export_onnx(
        model, "twin.onnx"
    ),
    "export model.npz --to torch --out model.py": lambda model, _: engine.export_torch(
        model, "twin.py"
    ),
    "export model.npz --to report --out model.html": lambda model, _: engine.export_report(
        model, "twin.html"
    ),
}


def command(line: str) -> float:
    words = [sys.executable, "-m", "playground", *line.split()]
    return seconds(lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL))


def measure(rows: int, names: list[str]) -> None:
    table = pd.read_csv(write_table(Path("table.csv"), rows))
    for name, hidden in (("small", [32]), ("large", [64, 64])):
        engine.save_project(engine.new_project("table.csv", hidden), f"{name}.mlp.json")
    command("train --data table.csv --epochs 2 --out model.npz")
    for line, twin in JOBS.items():
        if not names or line.split()[0] in names:
            times, model = [command(line)], engine.load_model("model.npz")
            times += [seconds(lambda: twin(model, table))] if twin else []  # noqa: B023
            print(f"| {rows:,} | `{line}` | " + " | ".join(f"{t:.2f}" for t in times), flush=True)


def main() -> None:
    warnings.simplefilter("ignore", engine.DataWarning)
    for line in ("--help", "train --help", "summary --input 784 --outputs 10 --hidden 256"):
        print(f"{line}: {sorted(command(line) for _ in range(5))[2]:.2f} s")
    print("| Rows | Job | Command | Python |")
    for rows in SIZES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            measure(rows, sys.argv[1:])


if __name__ == "__main__":
    main()
