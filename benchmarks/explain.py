"""Whether explanations are right and quick, and how often a weak segment is a false alarm.

    python -m benchmarks.explain [exact] [row] [reasons] [noise] [window]

The targets, for the suggested network: shap's exact values to 0.01; on 20 columns, one row within
100 ms and twice as fast as shap at equal error, and reasons for 10,000 rows within 30 s; and with
200,000 rows, no stall of 50 ms. `window` needs a display.
"""

import sys
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import engine
from benchmarks.features import seconds, timed, write_table
from engine.data.dataset import load_dataset
from engine.data.new_rows import read_new_rows
from engine.data.tables.frame import Frame
from engine.evaluation.evaluation import evaluate
from engine.evaluation.mistakes import Mistakes
from engine.evaluation.segments import worst_segments
from engine.evaluation.shapley import QUICK, Effort, Shapley
from engine.evaluation.values import background_of
from engine.export.predictions import write_predictions
from engine.shapes import Array
from playground.results.feature import Results
from scripts.scripted import open_window, wait

ROWS, TRIALS = 10, 150


def write_customers(path: Path, rows: int, columns: int) -> Path:
    """A quarter of the columns are categories. Some act together, which makes orders differ."""
    rng, categories = np.random.default_rng(0), columns // 4
    x = rng.normal(size=(rows, columns))
    odds = x @ rng.normal(0, 0.4, columns) + x[:, 0] * x[:, 1] + np.abs(x[:, 2]) * x[:, -1] - 1
    table = pd.DataFrame(x.round(3)).add_prefix("n")
    for name in table.columns[-categories:]:
        table[name] = pd.cut(table[name], [-9, -1, 0, 0.7, 9], labels=list("abcd"))
    table["label"] = np.where(odds > rng.logistic(size=rows) / 2, "yes", "no")
    table.to_csv(path, index=False)
    return path


def suggested(table: Path, epochs: int = 8) -> engine.Model:
    return engine.train(engine.new_project(table, epochs=epochs))


def for_shap(model: engine.Model, rows: Frame) -> tuple[Callable[[Array], Array], Any, Array]:
    """Give shap the same background, and the model without the cost of reading a table."""
    import shap

    def numbers(frame: Frame) -> Array:
        pairs = zip(frame.columns, rows.columns, strict=True)
        return np.column_stack(
            [
                own.values
                if own.is_numeric
                else np.array([*map(like.levels.index, own.levels)])[own.values]
                for own, like in pairs
            ]
        )

    def answer(x: Array) -> Array:
        pairs = zip(rows.columns, x.T, strict=True)
        frame = Frame(tuple(replace(c, values=v.astype(c.values.dtype)) for c, v in pairs))
        return model.outputs(frame)[:, 1].astype(float)

    return answer, shap.maskers.Independent(numbers(background_of(model))), numbers(rows)


def first_rows(model: engine.Model, table: Path, rows: int = ROWS) -> Frame:
    frame: Frame = read_new_rows(table, model.encoders[0]).inputs[:rows]
    return frame


def exact(folder: Path) -> None:
    import shap

    for columns in (6, 12):
        model = suggested(table := write_customers(folder / "small.csv", 2000, columns), 20)
        answer, masker, x = for_shap(model, first_rows(model, table))
        wanted = shap.ExactExplainer(answer, masker)(x, silent=True).values
        found = [engine.explain(model, table, row, "yes") for row in range(ROWS)]
        misses = np.array([[*each.contributions.values()] for each in found]) - wanted
        print(
            f"{columns} columns, {'sampled' if found[0].error else 'exact'}: at most "
            f"{np.abs(misses).max():.2g} from shap's exact values, which reach "
            f"{np.abs(wanted).max():.2f}"
        )


def reference(model: engine.Model, rows: Frame) -> Array:
    """20 columns have too many subsets, so the truth is taken from 300 other rounds."""
    return Shapley(model, Effort(0, 300), seed=1).of(rows).values[:, :, 1]


def one_row(model: engine.Model, table: Path) -> None:
    import shap

    rows = first_rows(model, table)
    wanted = reference(model, rows)

    def measure(name: str, explain: Callable[[int], Array]) -> tuple[float, float]:
        explain(0)  # shap compiles on its first call
        found: list[Array] = []
        times = [seconds(lambda row=row: found.append(explain(row))) for row in range(ROWS)]
        time, error = float(np.median(times)), float(np.square(found - wanted).mean() ** 0.5)
        print(f"{name}: {1000 * time:.0f} ms, root mean square error {error:.4f}", flush=True)
        return time, error

    ours, goal = measure("Ours", lambda row: Shapley(model).of(rows[row : row + 1]).values[0, :, 1])
    answer, masker, x = for_shap(model, rows)
    theirs = shap.PermutationExplainer(answer, masker, seed=0)
    for rounds in (2**power for power in count()):
        evals = rounds * (2 * x.shape[1] + 1)
        time, error = measure(
            f"shap, {rounds} rounds",
            lambda row, evals=evals: theirs(x[[row]], max_evals=evals, silent=True).values[0],
        )
        if error <= goal:
            # The error falls with the root of the work, so shap is let off the part it overshot by.
            print(
                f"At equal error shap takes {time * (error / goal) ** 2 / ours:.1f} times as long"
            )
            return


def reasons(model: engine.Model, table: Path) -> None:
    rows = first_rows(model, table, 40)
    wanted, found = reference(model, rows), Shapley(model, QUICK).of(rows).values[:, :, 1]
    same = np.mean(np.abs(found).argmax(axis=1) == np.abs(wanted).argmax(axis=1))
    error = np.square(found - wanted).mean() ** 0.5
    print(f"Reasons: root mean square error {error:.4f}, the same first one in {same:.0%} of rows")
    time = seconds(lambda: write_predictions(model, table, table.with_stem("out"), reasons=3))
    print(f"Reasons for 10,000 rows: {time:.1f} s")


def noise(folder: Path) -> None:
    """Each trial has new rows, a new target that owes them nothing, and a new network."""
    targets: dict[str, Callable[[np.random.Generator, int], Array]] = {
        "two even classes": lambda rng, rows: rng.choice(["no", "yes"], rows),
        "a class of 5%": lambda rng, rows: rng.choice(["no", "yes"], rows, p=[0.95, 0.05]),
        "a normal quantity": lambda rng, rows: rng.normal(size=rows),
        "a skewed quantity": lambda rng, rows: rng.lognormal(0, 1.5, rows),
    }
    for name, target in targets.items():
        alarms = 0
        for trial in range(TRIALS):
            rng, rows = np.random.default_rng(trial), (300, 1000, 3000)[trial % 3]
            table = pd.DataFrame(rng.normal(size=(rows, 8)).round(3)).add_prefix("n")
            table = table.assign(c=rng.choice(list("abcde"), rows), y=target(rng, rows))
            table.to_csv(path := folder / "noise.csv", index=False)
            settings = {"folds": 2, "epochs": 3, "lr": 0.01, "test": 0, "seed": trial}
            model = engine.train(engine.new_project(path, [16], None, {"target": "y"}, **settings))
            dataset = load_dataset(model.project.data, model.encoders)
            alarms += bool(
                worst_segments(Mistakes.of(evaluate(model, dataset, "validation"))).worst
            )
        print(f"Noise, {name}: a segment in {alarms} of {TRIALS} trials", flush=True)


def window_stalls(folder: Path) -> None:
    table = write_table(folder / "large.csv", 200_000)
    suggested(table, epochs=1).save(folder / "large.npz")
    with open_window() as window:
        wait(1.5)
        timed(window, "open the model", lambda: window.open(folder / "large.npz"))
        timed(window, "Summary", lambda: window.views.show_tab("results"))
        view = window.views.feature(Results).page.view
        timed(window, "Decision", view.tabs["decision"].click)
        timed(window, "drag the threshold", lambda: view.decision.flags.plot.share_chosen.emit(0.3))
        timed(window, "Errors", view.tabs["errors"].click)
        errors = view.errors
        timed(window, "list a cell", lambda: errors.confusion.picked.emit(0, 0))
        timed(window, "list a bar", lambda: errors.parts.picked.emit(errors.parts.shown[0]))
        timed(window, "Explain", errors.rows.explain.click)
        explain = view.explain
        timed(window, "another column", lambda: explain.matters.picked.emit(15))
        timed(window, "edit a value", lambda: explain.why.typed.emit("n0", "1.5"))
        explain.finder.setText("150000")
        timed(window, "find a row", explain.finder.returnPressed.emit)
        timed(window, "back to Build", lambda: window.views.show_tab("live"))


def main() -> None:
    parts = sys.argv[1:] or ["exact", "row", "reasons", "noise", "window"]
    warnings.simplefilter("ignore", engine.DataWarning)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "exact" in parts:
            exact(folder)
        if timings := [f for part, f in (("row", one_row), ("reasons", reasons)) if part in parts]:
            model = suggested(table := write_customers(folder / "wide.csv", 10_000, 20))
            print(f"{len(model.members)} members, {model.parameters:,} parameters in all")
            for timing in timings:
                timing(model, table)
        if "noise" in parts:
            noise(folder)
        if "window" in parts:
            window_stalls(folder)


if __name__ == "__main__":
    main()
