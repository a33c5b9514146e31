"""Regenerates the pictures in docs/images from the real window.

xvfb-run -s "-screen 0 1600x1000x24" .venv/bin/python -m scripts.screenshots
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QWidget

import engine
from engine.design import edits
from engine.design.graph import Wire
from engine.layers import Add, Concat, Dense
from engine.messages import no_progress
from playground.compare.invitation import Offer
from playground.lessons.classroom import Classroom, built_in_lessons
from playground.lessons.feature import Lessons
from playground.results.page import OPEN_PAGE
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


def write_customers(path: Path, rows: int = 6000) -> Path:
    """Made-up customers, of whom about a fifth leave."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "Customer ID": [f"C-{n:04}" for n in rng.permutation(rows)],
            "Contract": rng.choice(["Monthly", "One year", "Two years"], rows, p=[0.5, 0.3, 0.2]),
            "Tenure": rng.integers(1, 73, rows),
            "Internet": rng.choice(["Fibre", "DSL", "None"], rows, p=[0.45, 0.35, 0.2]),
            "Charges": rng.uniform(20, 120, rows).round(2),
            "Complaints": rng.poisson(0.6, rows),
            "Last bill": np.datetime64("2025-01-01") + rng.integers(365, size=rows).astype("m8[D]"),
        }
    )
    odds = 2 * (table.Contract == "Monthly") + (table.Internet == "Fibre") + 0.7 * table.Complaints
    odds += table.Charges / 50 + 3 * np.exp(-table.Tenure / 15) - 5.5
    table["Churn"] = np.where(odds > rng.logistic(size=rows) * 0.7, "Yes", "No")
    table.to_csv(path, index=False)
    return path


def shoot_results(window: MainWindow, table: Path, pages: Sequence[str]) -> None:
    workbench = window.own
    window.views.menus.actions["dark"].trigger()
    project = engine.new_project(table, threshold="recall=0.8")
    workbench.document.replace_all(State.load(project, no_progress))
    workbench.training.set_pace(None)
    workbench.training.play()
    wait_for(lambda: not workbench.training.playing)
    for page in pages:
        workbench.navigation.tabs[OPEN_PAGE] = page
        workbench.navigation.show("results")
        save(window, page)


def save(window: MainWindow, name: str, widget: QWidget | None = None) -> None:
    """Wait for the work in hand first."""
    wait(1)
    wait_for(lambda: not window.workbench.jobs.active)
    wait(0.5)
    window.views.notices.latest.hide()
    (widget or window).grab().save(str(IMAGES / f"{name}.webp"), quality=90)


def shoot_compare(window: MainWindow) -> None:
    workbench = window.own
    workbench.document.replace_all(State.load(engine.template("spiral"), no_progress))
    workbench.navigation.show("compare")
    wait(0.5)
    window.findChildren(Offer)[0].click()
    wait_for(lambda: (standings := workbench.rivals.standings) and standings.scored.epoch >= 200)
    workbench.rivals.pause()
    save(window, "compare")


def shoot_import(window: MainWindow, table: Path) -> None:
    window.open(table)
    wait_for(QApplication.activeModalWidget)
    save(window, "import", view := QApplication.activeModalWidget())
    assert view
    view.close()


def shoot_lesson(window: MainWindow, name: str) -> None:
    window.views.feature(Lessons).start(next(f for f in built_in_lessons() if f.id == name))
    wait(1)
    classroom = window.workbench
    assert isinstance(classroom, Classroom)
    classroom.stage.run()
    wait_for(lambda: (shown := classroom.stage.demonstration) and shown.values)
    save(window, "lesson")
    window.views.feature(Lessons).leave()


def main() -> None:
    with open_window() as window:
        shoot(window, "window", engine.template("spiral"), "dark", 90, "dense2")
        shoot(window, "branching", branching(), "light", 30, "add1")
        shoot(window, "findings", engine.template("sigmoid-20"), "dark", 0)
        window.resize(1280, 800)
        circles = engine.new_project("circles", [6, 4, 2], activation="tanh", lr=0.01, epochs=30)
        animate(window, "inside", circles)
        with tempfile.TemporaryDirectory() as folder:
            table = write_customers(Path(folder) / "customers.csv")
            shoot_results(window, table, ["summary", "decision", "errors", "explain"])
            shoot_import(window, table)
        shoot_compare(window)
        shoot_lesson(window, "dropout")


if __name__ == "__main__":
    main()
