"""A dense and a convolutional network on the same pictures, through the command line.

    python -m benchmarks.images cifar10-subset.npz

The file holds `x` and `y`, as any .npz data file does. A fifth of its rows are the test set.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

DENSE, CONV = "--hidden 1024,256", "--conv 16,32 --hidden none"
REQUIRED_LEAD = 0.08


def train(data: Path, design: str, seed: int) -> dict[str, Any]:
    options = f"{design} --epochs 8 --validation 0 --test 0.2 --seed {seed} --json"
    command = [sys.executable, "-m", "playground", "train", "--data", str(data), *options.split()]
    return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    accuracy = {}
    for design in (DENSE, CONV):
        run = train(arguments.data, design, arguments.seed)
        accuracy[design] = run["test"]["accuracy"]
        print(
            f"{design:28}{run['parameters']:>10,} parameters, test accuracy "
            f"{accuracy[design]:.3f}, {run['train_seconds']:.0f} s",
            flush=True,
        )
    lead = accuracy[CONV] - accuracy[DENSE]
    print(f"The convolutions lead by {100 * lead:.1f} points.")
    sys.exit(lead < REQUIRED_LEAD)


if __name__ == "__main__":
    main()
