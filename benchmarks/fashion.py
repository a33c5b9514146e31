"""A plain 256-128-64 network on Fashion-MNIST, scored on its own 10,000 test images.

    python -m benchmarks.fashion FOLDER

FOLDER holds the four IDX files.
"""

import argparse
from pathlib import Path

import engine

SETTINGS = {
    "epochs": 20,
    "batch_size": 128,
    "schedule": "cosine",
    "dropout": 0.1,
    "validation": 0.05,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    for seed in range(arguments.seeds):
        run = engine.train(
            engine.new_project(arguments.folder, [256, 128, 64], seed=seed, **SETTINGS)
        ).run
        accuracy = run.scores["test"]["accuracy"]
        print(f"seed {seed}: test accuracy {accuracy:.4f}, {run.train_seconds:.0f} s")


if __name__ == "__main__":
    main()
