"""Regenerates the pictures in docs/images from the real window.

xvfb-run -s "-screen 0 1600x1000x24" .venv/bin/python -m scripts.screenshots
"""

from pathlib import Path

from PySide6.QtCore import QSize

import engine
from engine.design import edits
from engine.design.graph import Wire
from engine.layers import Add, Concat, Dense
from engine.messages import no_progress
from playground.shell.figures import Figures
from playground.shell.main_window import MainWindow
from playground.shell.recording import Recording
from playground.state.undo import State
from playground.widgets.theme import DARK
from scripts.scripted import open_window, wait, wait_for

IMAGES = Path(__file__).parents[1] / "docs" / "images"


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
    wait(0 if training.playing else 1)
    window.views.notices.latest.hide()
    window.grab().save(str(IMAGES / f"{name}.png"))
    training.pause()


def animate(window: MainWindow, name: str, project: engine.Project) -> None:
    """Train to the end, and record the Inside screen."""
    workbench, training = window.own, window.own.training
    window.views.menus.actions["dark"].trigger()
    workbench.document.replace_all(State.load(project, no_progress))
    workbench.navigation.show("inside")
    training.play()
    wait_for(lambda: not training.playing)
    workbench.document.select(["dense2"])
    screen, path = window.views.feature(Figures).whole_screen(), IMAGES / f"{name}.webp"
    Recording(workbench, screen, path, QSize(1280, 720), DARK, window.views)
    wait_for(lambda: not workbench.jobs.active)


def main() -> None:
    with open_window() as window:
        shoot(window, "window", engine.template("spiral"), "dark", 90, "dense2")
        shoot(window, "branching", branching(), "light", 30, "add1")
        shoot(window, "findings", engine.template("sigmoid-20"), "dark", 0)
        window.resize(1280, 800)
        circles = engine.new_project("circles", [6, 4, 2], activation="tanh", lr=0.01, epochs=30)
        animate(window, "inside", circles)


if __name__ == "__main__":
    main()
