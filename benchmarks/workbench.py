"""What undo costs in memory, and how long closing takes. Each case runs the real program.

    python -m benchmarks.workbench [CASE]...

Needs a display. Closing is timed from the request to the end of the process.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import time

import numpy as np
from PySide6.QtCore import QTimer

import engine
from benchmarks.features import write_table
from benchmarks.window import load
from engine.data.dataset import DataSettings
from engine.data.sources import find_source
from playground import saving
from playground.shell import application
from playground.shell.main_window import MainWindow
from playground.state.data_changes import change_data
from scripts.scripted import wait, wait_for


def settle(window: MainWindow) -> None:
    wait(0.05)
    wait_for(lambda: not window.own.jobs.active and window.own.training.is_settled)


def resets(window: MainWindow, folder: Path) -> None:
    load(window, engine.new_project("digits", [2000, 2000], batch_size=256))
    assert window.own.document.survey.parameters > 4_000_000
    for _ in range(100):
        window.own.training.step()
        settle(window)
        window.own.training.reset()
    settle(window)


def splits(window: MainWindow, folder: Path) -> None:
    document = window.own.document
    change_data(document, DataSettings(source=find_source(folder / "400000.csv")))
    settle(window)
    for seed in range(1, 31):
        window.own.training.step()
        change_data(document, document.project.data.changed(split_seed=seed))
        settle(window)


def large_network(window: MainWindow, folder: Path) -> None:
    load(window, engine.new_project("digits", [2000, 2000], epochs=None))
    window.own.training.play()
    wait(5)


def convolutions(window: MainWindow, folder: Path) -> None:
    load(window, engine.new_project(folder / "pictures.npz", [64], [64, 128], batch_size=256))
    window.own.training.play()
    wait(6)


def baselines(window: MainWindow, folder: Path) -> None:
    load(window, engine.new_project(folder / "classes.npz", [16]))
    window.own.training.step()
    settle(window)
    window.views.show_tab("results")
    wait_for(lambda: any("Linear" in str(job.message) for job in window.own.jobs.active))
    wait(2.5)
    assert window.own.jobs.active


def sweep(window: MainWindow, folder: Path, seconds: float = 4) -> None:
    load(window, engine.new_project("digits", [256], epochs=10**6))
    window.own.experiments.sweep("sweep", {"lr": [0.1, 0.01, 0.001]}, 3)
    wait(seconds)


def starting_sweep(window: MainWindow, folder: Path) -> None:
    sweep(window, folder, 0.3)


def loading(window: MainWindow, folder: Path) -> None:
    change_data(window.own.document, DataSettings(source=find_source(folder / "400000.csv")))
    wait(0.5)
    assert window.own.document.loading


CASES = {
    case.__name__: case
    for case in (
        resets,
        splits,
        large_network,
        convolutions,
        baselines,
        sweep,
        starting_sweep,
        loading,
    )
}


def play(case: str, folder: Path) -> None:
    class Scripted(MainWindow):
        def show(self) -> None:
            super().show()
            QTimer.singleShot(0, self.act)

        def act(self) -> None:
            try:
                CASES[case](self, folder)
                print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3, time(), flush=True)
            finally:
                self.close()

    saving.may_discard = lambda files, window: True
    application.MainWindow = Scripted
    sys.exit(application.run(None))


def main() -> None:
    if sys.argv[1:2] == ["--play"]:
        play(sys.argv[2], Path(sys.argv[3]))
    with tempfile.TemporaryDirectory() as name:
        folder, rng = Path(name), np.random.default_rng(0)
        write_table(folder / "400000.csv", 400_000)
        np.savez(
            folder / "classes.npz", x=rng.normal(size=(20_000, 50)), y=np.arange(20_000) % 1000
        )
        pictures = rng.integers(256, size=(10_000, 32, 32, 3), dtype=np.uint8)
        np.savez(folder / "pictures.npz", x=pictures, y=np.arange(10_000) % 10)
        print("case            peak memory   closing")
        for case in sys.argv[1:] or CASES:
            command = [sys.executable, "-m", "benchmarks.workbench", "--play", case, name]
            home = os.environ | {application.HOME_VARIABLE: str(folder / case)}
            with subprocess.Popen(command, stdout=subprocess.PIPE, env=home) as process:
                megabytes, asked = map(float, process.stdout.readline().split())
                assert process.wait() == 0
                print(f"{case:15} {megabytes:8,.0f} MB {time() - asked:7.2f} s", flush=True)


if __name__ == "__main__":
    main()
