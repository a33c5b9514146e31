"""How smooth the Inside screen is at 1920x1080, and what it costs the trainer.

    xvfb-run -s "-screen 0 1920x1080x24" python -m benchmarks.inside [--seconds 3]

The targets: 30 fresh pictures a second of the opening network; a drag on the screen within 16 ms;
and for two large networks, 99% of a 5 ms timer's ticks within 16 ms and 75% of headless speed.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import engine
from benchmarks.window import TICK, headless_rate, load
from benchmarks.workloads import Workload
from playground.inside.feature import Inside
from playground.inside.view import InsideScreen
from playground.shell.main_window import MainWindow
from scripts.scripted import every, open_window, wait

LARGE = {
    "784-256-128-10": Workload((28, 28, 1), (256, 128), 10, 128),
    "50 layers of 64": Workload((64,), (64,) * 50, 10, 64),
}
LEFT = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)


class FreshPaints(QObject):
    """Counts the paints of a widget whose values differ from those of its last paint."""

    def __init__(self, widget: QWidget, values: Callable[[], bytes]) -> None:
        super().__init__()
        self.count, self._values, self._last = 0, values, values()
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and (values := self._values()) != self._last:
            self.count, self._last = self.count + 1, values
        return False


def fresh_paints(view: InsideScreen) -> dict[str, FreshPaints]:
    picture, strip, plot, card = view.picture, view.spaces.strip, view.example.prediction, view.unit

    def tiles() -> bytes:
        nodes = picture.value.trace.nodes
        return b"".join(node.stages[0].values.tobytes() for node in nodes.values())

    paints = {
        "network": FreshPaints(picture, tiles),
        "layers' views": FreshPaints(
            strip, lambda: strip.value.overview.spaces[-1].points.tobytes()
        ),
        "unit": FreshPaints(card.terms, lambda: repr(card.working.lines).encode()),
    }
    if plot.isVisible():
        paints["prediction"] = FreshPaints(
            plot.chart.viewport(), lambda: plot.value.values.tobytes()
        )
    return paints


def repaints(view: InsideScreen, seconds: float) -> None:
    training = view.training
    training.play()
    wait(1)
    paints, began, steps = fresh_paints(view), perf_counter(), training.snapshot.steps
    wait(seconds)
    elapsed = perf_counter() - began
    rates = ", ".join(f"{name} {each.count / elapsed:.1f}" for name, each in paints.items())
    print(f"Spiral at {(training.snapshot.steps - steps) / elapsed:.0f} steps/s")
    print(f"  fresh repaints a second: {rates}")
    training.pause()
    wait(0.3)


def drag(view: InsideScreen, name: str, widget: QWidget, start: QPointF) -> None:
    """Time each move of the mouse until the window, with its new values, has been flushed."""

    def send(act: Callable[..., None], place: QPointF, *buttons: object) -> None:
        act(view.window().windowHandle(), *buttons, widget.mapTo(view.window(), place).toPoint())

    send(QTest.mousePress, start, *LEFT)
    wait(0.1)
    painted, times = fresh_paints(view)["network"], []
    for move in range(100):
        count, began = painted.count, perf_counter()
        send(QTest.mouseMove, start + QPointF(10 + 8 * abs(move % 20 - 10), 0))
        while painted.count == count and perf_counter() < began + 1:
            QApplication.processEvents()
        times.append(1000 * (perf_counter() - began))
        wait(0.016)
    send(QTest.mouseRelease, start, *LEFT)
    wait(0.3)
    median, most = np.percentile(times, [50, 95])
    print(f"  dragging {name}: median {median:.1f} ms to the screen, 95% within {most:.1f} ms")


def large(window: MainWindow, view: InsideScreen, project: engine.Project, seconds: float) -> str:
    load(window, project)
    training, shares, gaps, frames = view.training, [], [], []
    while view.look is None or view.look.survey.design is not project.design:
        wait(0.1)
    for _ in range(3):  # interleaved, since the machine's own speed drifts
        alone, ticks = headless_rate(project, seconds / 2), []
        training.play()
        wait(0.5)
        painted, steps = fresh_paints(view)["network"], training.snapshot.steps
        timer = every(TICK, lambda ticks=ticks: ticks.append(perf_counter()))
        wait(seconds)
        timer.stop()
        elapsed = ticks[-1] - ticks[0]
        shares.append((training.snapshot.steps - steps) / elapsed / alone)
        frames.append(painted.count / elapsed)
        gaps += np.diff(ticks).tolist()
        training.pause()
        wait(0.3)
    return (
        f"{np.mean(np.array(gaps) <= 0.016):.1%} of ticks within 16 ms of the one before, "
        f"{statistics.median(shares):.0%} of headless speed, "
        f"{statistics.median(frames):.1f} fresh repaints a second"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder, open_window(1920, 1080) as window:
        window.views.show_tab("inside")
        view = window.views.feature(Inside).page.view
        while view.look is None:
            wait(0.5)
        print(f"Window of {window.width()}x{window.height()}")
        repaints(view, 2 * seconds)
        chart, terms = view.example.prediction.chart, view.unit.terms
        drag(view, "the ring", chart.viewport(), chart.area.center() * chart.zoom)
        drag(view, "a weight", terms, terms.weights()[-1][2].center())
        for name, workload in LARGE.items():
            project = workload.project(Path(folder), validation=0.15)
            print(f"{name}: {large(window, view, project, seconds)}")


if __name__ == "__main__":
    main()
