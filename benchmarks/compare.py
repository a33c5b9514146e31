"""How smooth Compare is, how well a sweep uses two cores, and how often the verdict is wrong.

    python -m benchmarks.compare [--parts window,sweep,verdict] [--seconds 10] [--trials 300]

The window needs a display; xvfb-run gives one. The verdict takes some minutes, so ask for it.
"""

import argparse
import tempfile
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import pandas as pd

import engine
from benchmarks.window import TICK, Paints
from engine.runs.experiment import Experiment
from engine.runs.trials import plan, rivals, varied
from engine.runs.verdict import verdict
from playground.compare.feature import Compare
from playground.shell.main_window import MainWindow
from scripts.scripted import every, open_window, wait


def window_figures(window: MainWindow, seconds: float) -> None:
    """Wide, deep and two layers on the spiral, with five seeds each, as the app starts them."""
    workbench, screen = window.own, window.views.feature(Compare).page.view
    workbench.navigation.show("compare")
    screen.invitation.view.offers[0].click()
    workbench.rivals.add("Two layers", lambda project: varied(project, {"depth": 2}))
    wait(1)
    paints = [
        Paints(c.pictures.picture.chart.viewport())
        for c in screen.side_by_side.view.columns.values()
    ]
    print(f"{len(paints)} rivals of {workbench.rivals.lineup.seeds} seeds each")
    print("pace  steps/s of each run  boundaries repainted/s  99% of ticks within (ms)  CPU")
    for pace in (workbench.training.pace, None):
        workbench.training.set_pace(pace)
        wait(1)
        ticks, frames = [], []

        def frame(frames: list[tuple[float, int]] = frames) -> None:
            frames.append((perf_counter(), workbench.rivals.standings.steps))

        workbench.rivals.snapshot_changed.connect(frame)
        timer = every(TICK, lambda ticks=ticks: ticks.append(perf_counter()))
        before, cpu = [each.count for each in paints], process_time()
        wait(seconds)
        timer.stop()
        workbench.rivals.snapshot_changed.disconnect(frame)
        rate, gap = np.polyfit(*np.transpose(frames), 1)[0], np.percentile(np.diff(ticks), 99)
        painted = " ".join(
            f"{(p.count - n) / seconds:.0f}" for p, n in zip(paints, before, strict=True)
        )
        share = (process_time() - cpu) / seconds
        print(f"{pace or 'full':>5} {rate:18.0f}  {painted:>22}  {1000 * gap:24.1f}  {share:3.0%}")


def sweep_figures(folder: Path) -> None:
    """Each time includes starting the workers."""
    from joblib.externals.loky import get_reusable_executor

    rng = np.random.default_rng(0)
    table = pd.DataFrame(x := rng.standard_normal((5000, 12))).add_prefix("x")
    table["region"] = rng.choice(list("abcde"), len(x))
    table["churn"] = np.where(x[:, 0] * x[:, 1] + x[:, 2] > rng.normal(size=len(x)), "yes", "no")
    table.to_csv(path := folder / "table.csv", index=False)
    project = engine.new_project(path, [64, 64], epochs=100)
    trials = plan(project, {"lr": [0.0003, 0.001, 0.003, 0.01], "width": [32, 64]}, seeds=5)
    times = {}
    for jobs in (1, 2):
        started = perf_counter()
        finished = sum(not result.error for result in Experiment(trials, jobs).run())
        times[jobs] = perf_counter() - started
        get_reusable_executor().shutdown()
        print(f"{finished} tabular runs, {jobs} at a time: {times[jobs]:.1f} s")
    print(f"Two cores take {times[2] / times[1]:.2f} of the time of one")


def verdict_figures(count: int) -> None:
    """Every trial has its own points, split and seeds."""
    winners: dict[str, list[int | None]] = {"itself": [], "linear": []}
    for trial in range(count):
        mlp = engine.new_project("moons", [16, 16], lr=0.01, epochs=30, split_seed=trial)
        mlp = mlp.changed(data=mlp.data.changed(source=mlp.data.source.changed(seed=trial)))
        mlp = mlp.with_settings(seed=10 * trial)
        sides = {"mlp": mlp, "itself": mlp.with_next_seed(5), "linear": varied(mlp, {"depth": 0})}
        results = list(Experiment(rivals(sides, 5), jobs=0).run())
        for name, found in winners.items():
            found.append(verdict(r for r in results if r.trial.name in ("mlp", name)).winner)
    false_alarms = sum(winner is not None for winner in winners["itself"])
    print(f"An MLP against itself on other seeds: a winner in {false_alarms} of {count} trials")
    print(f"An MLP against a linear model: it wins {winners['linear'].count(0)} of {count}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", default="window,sweep")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--trials", type=int, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if "sweep" in options.parts:
            sweep_figures(Path(folder))
        if "verdict" in options.parts:
            verdict_figures(options.trials)
        if "window" in options.parts:
            with open_window() as window:
                window_figures(window, options.seconds)


if __name__ == "__main__":
    main()
