"""Loading a million rows of 20 columns, against a bare pandas.read_csv.

    python -m benchmarks.loading FOLDER

The table is written to FOLDER if it is not there. Each side runs in a process of its own. Ours
reads, describes, splits and encodes on a thread, while the main thread measures how long it is
kept waiting, as a window would be. Peak memory is read from the system, which Windows lacks.
"""

import argparse
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter, sleep

import numpy as np
import pandas as pd

from engine.data.dataset import DataSettings, load_dataset
from engine.data.tables.description import describe_table
from engine.data.tables.source import TableFile

ROWS = 1_000_000


def write(path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({f"x{n}": rng.normal(n, 1 + n, ROWS).round(4) for n in range(13)})
    table["x0"] = table["x0"].mask(rng.random(ROWS) < 0.05)
    table["count"], table["age"] = rng.poisson(3, ROWS), rng.integers(18, 90, ROWS)
    table["region"] = rng.choice(["north", "south", "east", "west"], ROWS)
    table["plan"] = rng.choice(["basic", "plus", "pro"], ROWS)
    table["shop"] = np.strings.add("shop ", rng.integers(0, 5000, ROWS).astype(str))
    table["day"] = np.datetime64("2020-01-01") + rng.integers(0, 1500, ROWS).astype("m8[D]")
    table["churn"] = np.where(table["x1"] + rng.normal(0, 2, ROWS) > 1, "yes", "no")
    table.to_csv(path, index=False)


def ours(path):
    source, start = TableFile(path=str(path)), perf_counter()
    describe_table(source)
    print(f"read and described in {perf_counter() - start:.2f} s; split and encoded too, ", end="")
    load_dataset(DataSettings(source=source))


def measure(name, work, path):
    waits = []
    with ThreadPoolExecutor(1) as pool:
        start, job = perf_counter(), pool.submit(work, path)
        while not job.done():
            before = perf_counter()
            sleep(0.01)
            waits.append(perf_counter() - before - 0.01)
        job.result()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    print(
        f"{name}: {perf_counter() - start:.2f} s, {peak / 1e6:.0f} MB at most, "
        f"longest wait {1000 * max(waits):.0f} ms"
    )


def main():
    sides = {"pandas": pd.read_csv, "ours": ours}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--step", choices=["write", *sides], help="Do one step in this process.")
    arguments = parser.parse_args()
    path = arguments.folder / "million.csv"
    if arguments.step in sides:
        measure(arguments.step, sides[arguments.step], path)
    elif arguments.step:
        write(path)
    else:
        for step in ["write"] * (not path.exists()) + [*sides] * 3:
            command = [sys.executable, "-m", "benchmarks.loading", arguments.folder, "--step", step]
            subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
