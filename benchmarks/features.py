"""How long each feature takes in the window, on a usual input and on one ten times the size.

    python -m benchmarks.features [window] [stalls] [memory]

It also gives the longest stall, which should stay under 50 ms. `stalls` has what
happens only once, or takes long, and should be run by itself.
`memory` trains for 20 minutes. Needs a display.
"""

import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event
from time import perf_counter

import numpy as np
import psutil

from benchmarks.window import TICK
from engine.data.dataset import DataSettings
from engine.data.sources import find_source
from playground import saving
from playground.build.feature import Build
from playground.results import feature as results
from playground.shell.files import Files
from playground.shell.main_window import MainWindow
from playground.state.data_changes import change_data
from playground.widgets import dialogs
from scripts.scripted import every, open_window, wait

SIZES = (20_000, 200_000)
AFTERMATH = 0.1
"""Seconds in which the last result is painted."""


def write_table(path: Path, rows: int) -> Path:
    import pandas as pd

    rng = np.random.default_rng(0)
    table = pd.DataFrame({f"n{i}": rng.normal(size=rows).round(3) for i in range(14)})
    for i in range(5):
        table[f"c{i}"] = rng.choice([f"kind {n}" for n in range(3 + 3 * i)], rows)
    table["label"] = np.where(table.n0 * table.n1 + rng.normal(size=rows) / 3 > 0, "yes", "no")
    table.to_csv(path, index=False)
    return path


def seconds(action: Callable[[], object]) -> float:
    started = perf_counter()
    action()
    return perf_counter() - started


def timed(window: MainWindow, name: str, action: Callable[[], object], linger: float = 0) -> None:
    """Print the time until the window has settled, and the longest gap between timer ticks."""
    training, jobs = window.own.training, window.own.document.jobs
    ticks = [perf_counter()]
    timer = every(TICK, lambda: ticks.append(perf_counter()))
    action()
    wait(linger or TICK)
    while jobs.active or not (training.playing or training.is_settled):
        wait(TICK)
    total = "" if linger else f"{perf_counter() - ticks[0]:6.2f} s"
    wait(AFTERMATH)
    timer.stop()
    stall = np.diff([*ticks, perf_counter()]).max()
    print(f"  {name:26} {total:8} longest stall {stall * 1000:4.0f} ms")


def pause_delay(window: MainWindow) -> float:
    window.own.training.play()
    wait(0.23)
    training, paused = window.own.training, Event()
    return seconds(lambda: (training.pause(), training.worker.post(paused.set), paused.wait()))


def use_window(window: MainWindow, folder: Path, table: Path) -> None:
    document, training, views = window.own.document, window.own.training, window.views
    commands = views.feature(Build).editor.canvas.commands
    timed(window, "new project", window.views.feature(Files).new)
    timed(
        window,
        "load the table",
        lambda: change_data(document, DataSettings(source=find_source(table))),
    )
    timed(window, "train", training.play, linger=2)
    timed(window, "pause", training.pause)
    for name in (name for tabs in views.tabs.values() for name in tabs.names):
        timed(window, f"show {name}", lambda name=name: views.show_tab(name))
    timed(window, "back to Build", lambda: views.show_tab("live"))
    timed(window, "widen a layer", lambda: commands.step_widths(commands.widths_with("dense1"), 1))
    timed(window, "undo", document.undo)
    timed(window, "save", lambda: window.own.files.save(folder / "project.mlp.json"))
    dialogs.ask_file_to_save = lambda *_: folder / "exported.npz"
    timed(window, "export", views.menus.actions["export"].trigger)
    timed(window, "open the model", lambda: window.open(folder / "exported.npz"))
    document.edit("", document.project.with_settings(epochs=None))
    delays = [pause_delay(window) for _ in range(20)]
    print(f"  Pause: {np.median(delays) * 1000:.0f} ms, at worst {max(delays) * 1000:.0f} ms")


def first_times(window: MainWindow, folder: Path, table: Path) -> None:
    """The window must be new: no screen has been shown, and no table has been read."""
    document, training, views = window.own.document, window.own.training, window.views
    wait(TICK)
    timed(window, "after the first paint", int, linger=1.5)
    for name in (name for tabs in views.tabs.values() for name in tabs.names):
        timed(window, f"first showing of {name}", partial(views.show_tab, name))
    timed(window, "back to Build", partial(views.show_tab, "live"))
    timed(window, "train the spiral", training.play, linger=1)
    training.pause()
    timed(window, "its Summary", partial(views.show_tab, "results"))
    for tab in [*views.feature(results.Results).page.view.tabs.values()][1:]:
        timed(window, f"its {tab.text()}", tab.click)
    timed(window, "back to Build", partial(views.show_tab, "live"))
    data = DataSettings(source=find_source(table))
    timed(window, "a table, and its findings", partial(change_data, document, data))
    timed(window, "findings in training", training.play, linger=2)
    timed(window, "pause", training.pause)

    heading, *lines = table.read_bytes().splitlines(keepends=True)
    (rows := folder / "million.csv").write_bytes(heading + b"".join(lines) * (10**6 // len(lines)))
    out = folder / "predictions.csv"
    dialogs.ask_file_to_save = lambda *_: out
    results.ask_for_data = lambda window, title, folder, then: then(rows)
    timed(window, "predict a million rows", views.menus.actions["predict"].trigger)
    assert out.read_bytes().count(b"\n") == 10**6 + 1


def memory(window: MainWindow, minutes: int = 20) -> None:
    window.views.feature(Files).new()
    wait(1)
    window.own.training.set_pace(None)
    window.own.training.play()
    for minute in range(1, minutes + 1):
        wait(60)
        megabytes = psutil.Process().memory_info().rss / 1e6
        print(
            f"minute {minute}: {megabytes:.0f} MB, step {window.own.training.snapshot.steps:,}",
            flush=True,
        )


def main() -> None:
    parts = sys.argv[1:] or ["window"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with ProcessPoolExecutor(1) as apart:  # so that the window has to import pandas itself
            tables = [*apart.map(write_table, [folder / f"{rows}.csv" for rows in SIZES], SIZES)]
        saving.may_discard = lambda files, window: True
        with open_window() as window:
            if "stalls" in parts:
                first_times(window, folder, tables[-1])
            wait(0.5)
            for rows, table in zip(SIZES, tables, strict=True) if "window" in parts else ():
                print(f"The window, with {rows:,} rows of 20 columns")
                use_window(window, folder, table)
            if "memory" in parts:
                memory(window)


if __name__ == "__main__":
    main()
