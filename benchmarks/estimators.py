"""engine.Classifier against scikit-learn's MLPClassifier: the same network for the same epochs.

Both get the same DataFrame and are timed from `fit` to its end, so ours includes reading the
columns, its checks on the data and its scores, and theirs a StandardScaler. Exits with 1 if ours
is ever less than twice as fast.

    python benchmarks/estimators.py [--cpu]

--cpu counts the processor's time on one thread, for a machine that is busy.
"""

import sys
import time
import warnings
from statistics import median

import pandas as pd
from sklearn import datasets
from sklearn.base import clone
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import engine

GOAL, REPEATS = 2, 5


def made(rows, columns):
    x, y = datasets.make_classification(rows, columns, n_informative=10, random_state=0)
    return pd.DataFrame(x).add_prefix("x"), y


def bundled(load):
    return load(return_X_y=True, as_frame=True)


# The table, the hidden layers, the batch size and the epochs. 200 and 200 are MLPClassifier's own.
CASES = {
    "iris": (bundled(datasets.load_iris), [64, 32], 32, 100),
    "cancer": (bundled(datasets.load_breast_cancer), [64, 32], 32, 100),
    "cancer, their defaults": (bundled(datasets.load_breast_cancer), [100], 200, 200),
    "digits": (bundled(datasets.load_digits), [64, 32], 32, 50),
    "5,000 rows": (made(5000, 20), [64, 32], 32, 20),
    "5,000 rows, their defaults": (made(5000, 20), [100], 200, 200),
    "50,000 rows": (made(50_000, 30), [128, 64], 200, 10),
}


def main():
    on_one_thread = "--cpu" in sys.argv
    clock = time.process_time if on_one_thread else time.perf_counter
    warnings.simplefilter("ignore")
    threadpool_limits(1 if on_one_thread else None)
    print("| Table | Layers | Batch | Epochs | Ours | MLPClassifier | Ratio | Accuracies |")
    print("|---|---|---|---|---|---|---|---|")
    ratios = []
    for name, (table, hidden, batch, epochs) in CASES.items():
        x, new_x, y, new_y = train_test_split(*table, test_size=0.2, random_state=0)
        threads = 1 if on_one_thread else None
        ours = engine.Classifier(hidden, batch_size=batch, epochs=epochs, threads=threads)
        network = MLPClassifier(
            hidden, alpha=0, batch_size=batch, max_iter=epochs, n_iter_no_change=epochs
        )
        rivals = [ours, make_pipeline(StandardScaler(), network.set_params(random_state=0))]
        seconds, scores = ([], []), [0, 0]
        for _ in range(REPEATS):
            for side, rival in enumerate(map(clone, rivals)):
                started = clock()
                rival.fit(x, y)
                seconds[side].append(clock() - started)
                scores[side] = rival.score(new_x, new_y)
        mine, theirs = map(median, seconds)
        ratios.append(theirs / mine)
        print(
            f"| {name} | {hidden} | {batch} | {epochs} | {mine:.3f} s | {theirs:.3f} s "
            f"| {ratios[-1]:.1f} | {scores[0]:.3f}, {scores[1]:.3f} |",
            flush=True,
        )
    return min(ratios) < GOAL


if __name__ == "__main__":
    sys.exit(main())
