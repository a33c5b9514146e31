"""How smooth the window is, and what it costs the trainer.

    python -m benchmarks.window [plots] [edits] [dragging] [--seconds 5] [--tabs live,layers]

The targets: every live plot repainted with fresh values 20 times a second for tiny and 10 for 20
layers, at 85% of headless speed; and any edit of 200 nodes on the screen within 16 ms.
Needs a display; xvfb-run gives one.
"""

import argparse
import statistics
import tempfile
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

import engine
from benchmarks.workloads import PLAIN_20, WORKLOADS
from engine.data.dataset import load_dataset
from engine.design import edits
from engine.design.graph import Wire
from engine.messages import no_progress
from engine.runs.run import Run
from playground.build.feature import Build
from playground.plots.plot import Plot
from playground.shell.main_window import MainWindow
from playground.state.undo import State
from scripts.scripted import every, open_window, wait

TICK = 0.005
PARTS = ("plots", "edits", "dragging")


class Paints(QObject):
    """Counts how often a widget is painted."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__()
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


class FreshPaints(Paints):
    """Counts only the paints of a plot that has been given a value since its last."""

    def __init__(self, plot: Plot[Any]) -> None:
        super().__init__(plot.chart.viewport())
        self._plot, self._painted = plot, plot.value

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._plot.value is not self._painted:
            self.count, self._painted = self.count + 1, self._plot.value
        return False


def headless_rate(project: engine.Project, seconds: float) -> float:
    run, started = Run(project, load_dataset(project.data)), perf_counter()
    run.train(lambda: perf_counter() < started + seconds)
    return sum(member.steps for member in run.members) / (perf_counter() - started)


def load(window: MainWindow, project: engine.Project) -> None:
    window.own.document.replace_all(State.load(project, no_progress))
    window.own.training.set_pace(None)
    wait(0.7)


def watch(window: MainWindow, seconds: float) -> tuple[float, ...]:
    """Train. Return steps and frames a second, the 99th percentile of lateness, and then each
    plot's fresh paints a second."""
    training, ticks, frames = window.own.training, [], []

    def frame() -> None:
        members = training.snapshot.members or [training.snapshot]
        frames.append((perf_counter(), sum(member.steps for member in members)))

    training.play()
    wait(0.7)
    training.snapshot_changed.connect(frame)
    paints = [FreshPaints(plot) for plot in window.views.feature(Build).live_plots]
    timer = every(TICK, lambda: ticks.append(perf_counter()))
    wait(seconds)
    timer.stop()
    repaints = [each.count / seconds for each in paints]
    training.snapshot_changed.disconnect(frame)
    training.pause()
    wait(0.3)
    (start, first), (end, last) = frames[0], frames[-1]
    late = np.percentile(np.diff(ticks) - TICK, 99)
    rates = (last - first) / (end - start), (len(frames) - 1) / (end - start)
    return *rates, late * 1000, *repaints


def live_views(
    window: MainWindow, projects: dict[str, engine.Project], tabs: list[str], seconds: float
) -> None:
    print("workload   tab      frames/s  99% late (ms)  of headless  steps/s  plots repainted/s")
    for name, project in projects.items():
        for tab in tabs:
            window.views.show_tab(tab)
            load(window, project)
            rounds = []
            for _ in range(3):  # interleaved, since the machine's own speed drifts
                alone = headless_rate(project, seconds / 3)
                rate, frames, late, *paints = watch(window, seconds)
                rounds.append((frames, late, rate / alone, rate, *paints))
            frames, late, share, rate, *paints = map(statistics.median, zip(*rounds, strict=True))
            repaints = " ".join(f"{each:.0f}" for each in paints)
            print(
                f"{name:10} {tab:8} {frames:8.1f} {late:14.1f} {share:12.0%} "
                f"{rate:8,.0f}  {repaints}"
            )
    window.views.show_tab("live")


def edit_times(window: MainWindow) -> dict[str, list[float]]:
    """Time each edit from the command to the end of the repaint that it causes."""
    document, commands = window.own.document, window.views.feature(Build).editor.canvas.commands

    def move() -> None:
        window.views.feature(Build).editor.canvas.following = False  # as after a drag
        document.attempt("", lambda design: edits.move(design, {"dense7": (1300, -170)}))

    actions = {
        "widen": lambda: commands.step_widths(commands.widths_with("dense100"), 1),
        "undo widen": document.undo,
        "insert": lambda: commands.insert(Wire("dense20", "dense21")),
        "delete": commands.delete,
        "move": move,
        "undo move": document.undo,
    }
    times: dict[str, list[float]] = {name: [] for name in actions}
    for _ in range(9):
        for name, action in actions.items():
            started = perf_counter()
            action()
            for _ in range(3):  # the scene's update, then layouts, then the paint
                QApplication.sendPostedEvents()
            times[name].append((perf_counter() - started) * 1000)
            wait(0.35)
        window.views.feature(Build).editor.canvas.fit()
    return times


def drag_rate(window: MainWindow, seconds: float, everything: bool) -> float:
    canvas = window.views.feature(Build).editor.canvas
    window.own.document.select(window.own.document.design.by_id if everything else ())
    start = canvas.mapFromScene(QPointF(*canvas.graph.corners["dense100"]) + QPointF(70, 110))
    left, paints, began = Qt.MouseButton.LeftButton, Paints(canvas.viewport()), perf_counter()

    def send(kind: QEvent.Type, place: QPoint) -> None:
        event = QMouseEvent(
            kind, place, canvas.mapToGlobal(place), left, left, Qt.KeyboardModifier.NoModifier
        )
        QApplication.sendEvent(canvas.viewport(), event)

    def move() -> None:
        angle = 6 * (perf_counter() - began)
        send(
            QEvent.Type.MouseMove,
            start + QPoint(round(70 * np.cos(angle)), round(50 * np.sin(angle))),
        )

    send(QEvent.Type.MouseButtonPress, start)
    timer = every(0.016, move)
    wait(seconds)
    timer.stop()
    canvas.cancel_gesture()
    return paints.count / seconds


def edits_of(window: MainWindow, project: engine.Project) -> None:
    load(window, project)
    print(f"\nWith {len(project.design.nodes)} nodes: milliseconds from an edit to the screen")
    for name, times in edit_times(window).items():
        print(f"  {name:11} median {statistics.median(times):5.1f}   worst {max(times):5.1f}")


def dragging(
    window: MainWindow, project: engine.Project, tiny: engine.Project, seconds: float
) -> None:
    # The run keeps to the tiny network, whose short steps are the hardest on the window.
    load(window, project)
    run = Run(tiny, load_dataset(tiny.data))
    worker = window.own.training.worker
    worker.play(lambda: run)
    pulse = every(TICK, worker.heartbeat.beat)
    for what, everything in (("one node", False), ("all nodes", True)):
        rate = drag_rate(window, seconds, everything)
        print(f"Dragging {what} while tiny trains: {rate:.1f} frames/s")
    pulse.stop()
    worker.pause()

    window.own.training.play()
    wait(0.5)
    rate = drag_rate(window, seconds, everything=False)
    print(f"Dragging one node while this network trains: {rate:.1f} frames/s")
    window.own.training.pause()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--tabs", default="live", help="those on show for `plots`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, open_window() as window:
        projects = {
            "tiny": WORKLOADS["tiny"].project(Path(folder), validation=0.15),
            "20 plain": PLAIN_20.project(Path(folder), validation=0.15),
            "5 folds": engine.new_project(
                "digits", [256, 128], folds=5, batch_size=128, epochs=None
            ),
        }
        large = projects["tiny"].changed(design=engine.new_project("spiral", [8] * 198).design)
        wait(1.5)  # for the imports that follow the first paint
        if "plots" in options.parts:
            live_views(window, projects, options.tabs.split(","), options.seconds)
        if "edits" in options.parts:
            edits_of(window, large)
        if "dragging" in options.parts:
            dragging(window, large, projects["tiny"], options.seconds)


if __name__ == "__main__":
    main()
