"""The suggested network against scikit-learn's MLP and boosted trees, on identical splits.

    python -m benchmarks.tables FOLDER [--cache FILE]

FOLDER holds tables and a manifest.json that gives each one's file, target and task. The product
is told the target, and the task where it would have chosen the other. The peers get the columns as
the product reads them, and train on its training and validation rows together.
"""

import argparse
import json
import warnings
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
from sklearn import ensemble, metrics, neural_network
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import engine
from engine.data.dataset import load_dataset
from engine.data.tables.description import describe_table

SMALL_ROWS = 2000
LARGE_ROWS = 20_000
"""From here on the MLP runs only with early stopping, since it takes minutes without."""
RARE_SHARE = 0.05
"""Where a class of two is rarer than this, the score is its average precision."""


def project_for(folder, entry, seed):
    target = entry["target"]
    table = {"target": f"column_{target + 1}" if isinstance(target, int) else target}
    path = folder / entry["file"]
    guessed = describe_table(engine.new_project(path, [], table=table).data.source).task
    task = "auto" if guessed == entry["task"] else entry["task"]
    return engine.new_project(path, table=table, task=task, split_seed=seed, seed=seed, threads=1)


def measure(dataset, predict, predict_proba):
    raw, y = dataset.raw, dataset.raw.y[dataset.test.index]
    if dataset.signature.task == "regression":
        return metrics.r2_score(y, predict())
    labels, counts = np.unique(raw.y, return_counts=True)
    if len(labels) == 2 and counts.min() < RARE_SHARE * counts.sum():
        rare = counts.argmin()
        return metrics.average_precision_score(y == labels[rare], predict_proba()[:, rare])
    return metrics.accuracy_score(y, predict())


def our_score(model, dataset):
    logits = model.single.logits(dataset.test.x)
    return measure(
        dataset, lambda: model.single.decode(logits), lambda: model.single.probabilities(logits)
    )


def peer_scores(dataset, seed):
    """Return the scores of the MLP without and with early stopping, and of the trees."""
    columns = dataset.raw.features.columns
    x = pd.DataFrame({c.name: c.values for c in columns})
    numbers = [c.name for c in columns if c.is_numeric]
    categories = [c.name for c in columns if not c.is_numeric]
    few = [c.name for c in columns if not c.is_numeric and len(c.levels) < 255]
    one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=100, sparse_output=False)
    scaled = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    prepare = ColumnTransformer([("n", scaled, numbers), ("c", one_hot, categories)])
    regression = dataset.signature.task == "regression"

    def mlp(early_stopping):
        kind = neural_network.MLPRegressor if regression else neural_network.MLPClassifier
        model = make_pipeline(
            prepare,
            kind(hidden_layer_sizes=(64, 32), early_stopping=early_stopping, random_state=seed),
        )
        return (
            TransformedTargetRegressor(model, transformer=StandardScaler()) if regression else model
        )

    trees = (
        ensemble.HistGradientBoostingRegressor
        if regression
        else ensemble.HistGradientBoostingClassifier
    )
    known = np.concatenate([dataset.train.index, dataset.validation.index])
    y = dataset.raw.y if regression else np.unique(dataset.raw.y, return_inverse=True)[1]
    labels = None if regression else np.unique(dataset.raw.y)

    def scored(model, x):
        with warnings.catch_warnings(action="ignore"):
            model.fit(x.iloc[known], y[known])
            test = x.iloc[dataset.test.index]
            predicted = model.predict(test) if regression else labels[model.predict(test)]
            return measure(dataset, lambda: predicted, lambda: model.predict_proba(test))

    for_trees = x[numbers + few].astype(dict.fromkeys(few, "category"))
    early = scored(mlp(True), x)
    plain = scored(mlp(False), x) if len(x) < LARGE_ROWS else early
    return [plain, early, scored(trees(random_state=seed), for_trees)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path, help="Keep the peers' scores in this file.")
    arguments = parser.parse_args()
    cached = arguments.cache and arguments.cache.exists()
    peers = json.loads(arguments.cache.read_text()) if cached else {}
    print("| Table | Ours | scikit-learn MLP | Boosted trees | Slowest, s |\n|---|---|---|---|---|")
    for entry in json.loads((arguments.folder / "manifest.json").read_text("utf-8")):
        scores, seconds = [], []
        for seed in range(10 if entry["rows"] < SMALL_ROWS else 3):
            start = perf_counter()
            project = project_for(arguments.folder, entry, seed)
            model = engine.train(project)
            seconds.append(perf_counter() - start)
            dataset = load_dataset(project.data, model.encoders)
            if (key := f"{entry['file']} {seed}") not in peers:
                peers[key] = peer_scores(dataset, seed)
            scores.append([our_score(model, dataset), *peers[key]])
        ours, plain, early, trees = np.mean(scores, axis=0)
        # The MLP is given the better of its two means, with and without early stopping.
        cells = [f"{score:.3f}" for score in (ours, max(plain, early), trees)]
        print(f"| {entry['file']} | {' | '.join(cells)} | {max(seconds):.1f} |", flush=True)
        if arguments.cache:
            arguments.cache.write_text(json.dumps(peers))


if __name__ == "__main__":
    main()
