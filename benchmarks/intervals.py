"""Do the intervals hold the truth? python -m benchmarks.intervals [--suggested] [--trials N]

Each trial draws a table from a known process and trains on it. The truth is that model's score on
a large fresh sample. Groups share their inputs and an effect; in time, both drift slowly.
"""

import argparse
import tempfile
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter

import engine
from engine.data.dataset import load_dataset
from engine.data.new_rows import read_new_rows
from engine.evaluation.outcomes import outcome_of
from engine.model import Model
from engine.shapes import Array
from engine.training.answered import Answered
from engine.training.metrics import METRICS

SPLITS = ("random", "group", "time")
PARTS = ("validation", "test")
COLUMNS, GROUP_ROWS, PERSISTENCE = 6, 8, 0.85
RECALL, LEVEL = 0.8, 0.9
Tally = dict[str, list[float]]


def drawn(rng: np.random.Generator, rows: int, split: str, task: str) -> pd.DataFrame:
    """`task` is classes, quantity, or noise: two classes that no input tells anything about."""
    shared, own = rng.normal(size=(2, rows, COLUMNS + 1))
    unit = np.arange(rows) // (GROUP_ROWS if split == "group" else 1)
    if split == "time":
        shared = lfilter([np.sqrt(1 - PERSISTENCE**2)], [1, -PERSISTENCE], shared, axis=0)
    *x, hidden = ((shared[unit] + own) / np.sqrt(2)).T
    signal = (x[0] + 0.7 * x[1] * x[2] + np.sin(2 * x[3])) * (task != "noise")
    frame = pd.DataFrame({f"x{n}": column for n, column in enumerate(x)})
    if split != "random":
        frame["unit"] = unit
    if task == "quantity":
        return frame.assign(y=signal + hidden * np.exp(0.25 * x[0]) * 0.8)
    return frame.assign(y=np.where(signal + hidden > 0.9, "yes", "no"))


def trained(
    frame: pd.DataFrame, split: str, seed: int, suggested: bool, search: float
) -> tuple[Model, Answered]:
    """Return the model, and its answers out of fold."""
    by = {"group": {"group_by": "unit"}, "time": {"order_by": "unit"}}.get(split, {})
    table = {"target": "y", "split": split, **by, "ignore": ["unit"] if by else []}
    design = {"hidden": [16], "folds": 5, "patience": 5, "lr": 0.01, "batch_size": 64}
    settings = {} if suggested else design
    if not pd.api.types.is_float_dtype(frame["y"]):
        settings = settings | {"threshold": f"recall={RECALL}", "positive": "yes"}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        frame.to_csv(path := Path(folder) / "rows.csv", index=False)
        project = engine.new_project(path, table=table, seed=seed, **settings)  # type: ignore[arg-type]
        project = project.with_settings(threads=1)
        model = engine.search(project, search, jobs=0) if search else engine.train(project)
        return model, model.answered(load_dataset(project.data, model.encoders), "validation")


def trial(
    seed: int, split: str, task: str, rows: int, fresh: int, suggested: bool, search: float
) -> Tally:
    """Return whether each interval held the truth, and how far the scores were from it."""
    rng = np.random.default_rng([seed, SPLITS.index(split), len(task)])
    model, out_of_fold = trained(drawn(rng, rows, split, task), split, seed, suggested, search)
    new, scores = drawn(rng, fresh, split, task), model.run.scores
    inputs = read_new_rows(new, model.members[0].encoder, anyway=True).inputs
    y = new["y"].to_numpy()
    truth = y[:, None].astype(float) if task == "quantity" else (y == "yes").astype(int)

    def score(outputs: Array) -> dict[str, float]:
        marked = model.marked(Answered(np.arange(fresh), truth, outputs.astype(float)))
        names = [name for name in METRICS if name in (scores["test"] or {})]
        return {name: METRICS[name].measure(marked).value for name in names}

    true = score(outputs := model.outputs(inputs))
    alone = [score(m.outputs(m.logits(m.encoder.encode(inputs)))) for m in model.members]
    found: Tally = defaultdict(list)
    for name, value in true.items():
        for part in ("validation", "test"):
            low, high = (scores[part] or {})["intervals"].get(name, (np.nan, np.nan))
            found[f"{name} {part}"].append(low <= value <= high)
            found[f"{name} {part} width"].append(high - low)
        validated, member = (scores["validation"] or {})[name], np.mean([a[name] for a in alone])
        found[f"{name} epoch"].append(validated - member)
        found[f"{name} member"].append(member - value)
    if task == "quantity":
        found["covered"].append(model.record.margins[0].covers(y, outputs[:, 0], LEVEL).mean())
        return found
    recall = np.mean(model.decision.classes(outputs)[truth == 1] == 1)
    low, high = outcome_of(out_of_fold, model.decision).recall.interval or (np.nan, np.nan)
    found["recall"].append(recall)
    found["recall held"].append(low <= recall <= high)
    found["auc"].append((validation := scores["validation"] or {})["roc_auc"])
    found["above chance"].append(validation["intervals"]["roc_auc"][0] > 0.5)
    return found


def measure(
    split: str,
    task: str,
    trials: int,
    rows: int,
    fresh: int,
    suggested: bool = False,
    search: float = 0,
) -> dict[str, float]:
    """Return the mean of each figure over the trials."""
    tally: Tally = defaultdict(list)
    for seed in range(trials):
        for name, values in trial(seed, split, task, rows, fresh, suggested, search).items():
            tally[name] += values
    means = {name: float(np.mean(values)) for name, values in tally.items()}
    if covered := np.array(tally.get("covered", [])).tolist():
        means["covered near"] = float(np.mean([abs(c - LEVEL) <= 0.03 for c in covered]))
    return means


def _print(split: str, task: str, found: dict[str, float]) -> None:
    if task == "noise":
        print(
            f"{split}, noise: out-of-fold ROC AUC {found['auc']:.3f}; "
            f"its interval lies above 0.5 in {found['above chance']:.0%} of trials"
        )
        return
    print(f"\n{split + ', ' + task:20} out of fold  width    test  width   best epoch  one member")
    for name in (name for name in METRICS if f"{name} test" in found):
        held = [f"{found[f'{name} {p}']:8.0%}{found[f'{name} {p} width']:7.3f}" for p in PARTS]
        biases = f"{found[f'{name} epoch']:+13.4f}{found[f'{name} member']:+12.4f}"
        print(f"{name:24}{''.join(held)}{biases}")
    if task == "quantity":
        print(
            f"{LEVEL:.0%} prediction intervals hold {found['covered']:.1%} of fresh rows, "
            f"and 87 to 93% in {found['covered near']:.0%} of trials"
        )
    else:
        print(
            f"A chosen recall of {RECALL} gives {found['recall']:.3f} on fresh rows, "
            f"within its interval in {found['recall held']:.0%} of trials"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suggested", action="store_true", help="train the suggested network")
    parser.add_argument("--search", type=float, default=0, help="search for so many seconds")
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--fresh", type=int, default=20_000)
    parser.add_argument("--splits", nargs="+", default=SPLITS, choices=SPLITS)
    parser.add_argument("--tasks", nargs="+", default=("classes", "quantity", "noise"))
    given = parser.parse_args()
    print("The shares are of trials whose 95% interval held the truth. The last two columns are")
    print("the out-of-fold score less a member's true one, and that less the ensemble's.")
    for task in given.tasks:
        for split in given.splits:
            sizes = given.trials, given.rows, given.fresh
            _print(split, task, measure(split, task, *sizes, given.suggested, given.search))


if __name__ == "__main__":
    main()
