"""Regenerates the pictures in docs/images from the real window.

xvfb-run -s "-screen 0 1600x1000x24" .venv/bin/python scripts/screenshots.py
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

import engine
from engine.design import edits
from engine.design.graph import Wire
from engine.layers import Add, Concat, Dense
from engine.messages import no_progress
from playground.shell.application import Housekeeping
from playground.shell.main_window import MainWindow
from playground.state.undo import State

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PATIENCE_SECONDS = 60
FRAMES, FRAME_MS, LAST_FRAME_MS = 28, 200, 2500


def wait(milliseconds: int) -> None:
    """Unlike QTest.qWait, this lets the trainer's thread run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_for(condition: Callable[[], object]) -> None:
    deadline = monotonic() + PATIENCE_SECONDS
    while not condition():
        if monotonic() > deadline:
            raise TimeoutError(f"The window did not get there in {PATIENCE_SECONDS} seconds.")
        wait(20)


def branching() -> engine.Project:
    project = engine.new_project("digits", [32, 32], epochs=30)
    design = edits.insert_before_output(project.design, project.design.new_node(Add()))
    design = edits.connect(design, Wire("dense1", "add1"))
    design = edits.insert_before_output(design, design.new_node(Concat()))
    design = edits.add_node(design, design.new_node(Dense(units=12, activation="tanh")))
    for wire in (Wire("input", "dense3"), Wire("dense3", "concat1")):
        design = edits.connect(design, wire)
    return project.changed(design=design)


def shoot(
    window: MainWindow,
    name: str,
    project: engine.Project,
    scheme: str,
    epochs: int,
    selected: str = "",
) -> None:
    training = window.own.training
    window.views.menus.actions[scheme].trigger()
    window.own.document.replace_all(State.load(project, no_progress))
    window.own.document.select([selected])
    if epochs:
        training.play()
        wait_for(lambda: training.snapshot and training.snapshot.epoch >= epochs)
    wait(0 if training.playing else 1000)
    window.views.notices.latest.hide()
    window.grab().save(str(IMAGES / f"{name}.png"))
    training.pause()


def animate(window: MainWindow, name: str, project: engine.Project) -> None:
    """Train to the end, and photograph the Inside screen along the replay."""
    workbench, training = window.own, window.own.training
    window.views.menus.actions["dark"].trigger()
    workbench.document.replace_all(State.load(project, no_progress))
    workbench.navigation.show("inside")
    training.play()
    wait_for(lambda: not training.playing)
    workbench.document.select(["dense2"])
    frames = []
    for index in range(FRAMES):
        share = (index / (FRAMES - 1)) ** 1.3  # most happens early
        workbench.replay.seek(share * workbench.replay.last_epoch)
        wait_for(lambda: training.is_settled and not workbench.jobs.active)
        wait(50)
        window.views.notices.latest.hide()
        frames.append(Image.fromqpixmap(window.grab()).convert("RGB"))
    durations = [FRAME_MS] * (FRAMES - 1) + [LAST_FRAME_MS]
    frames[0].save(
        IMAGES / f"{name}.webp",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
        quality=60,
        method=6,
        kmax=1,  # whole frames, or slow changes of shade would leave blocks behind
    )


def main() -> None:
    application = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        window = MainWindow(Path(home))
        window.resize(1440, 900)
        window.show()
        Housekeeping(application)
        shoot(window, "window", engine.template("spiral"), "dark", 90, "dense2")
        shoot(window, "branching", branching(), "light", 30, "add1")
        shoot(window, "findings", engine.template("sigmoid-20"), "dark", 0)
        window.resize(1280, 800)
        circles = engine.new_project("circles", [6, 4, 2], activation="tanh", lr=0.01, epochs=30)
        animate(window, "inside", circles)
        window.own.close()


if __name__ == "__main__":
    main()
