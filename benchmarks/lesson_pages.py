"""Every page of the lessons as a class sees it: in Present at 1280 × 720, turned by a clicker.

python -m benchmarks.lesson_pages FOLDER en_US|zh_CN [ID…]

It saves a picture at each press, and prints the heights of the pictures on show.
"""

import json
import os
import sys
from pathlib import Path

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from engine.lessons.files import LessonFile
from playground.build.budget_view import BudgetView
from playground.lessons.board import Samples, Shapes
from playground.lessons.classroom import Classroom, built_in_lessons
from playground.lessons.feature import Lessons
from playground.plots.chart import Chart
from playground.plots.network.drawing import Drawing
from playground.plots.network.spaces import SpacesStrip
from playground.shell.main_window import MainWindow
from scripts.scripted import open_window, wait, wait_for

SCREEN = {"name": "projector", "x": 0, "y": 0, "width": 1280, "height": 720}


def picture_height(widget: QWidget) -> int:
    """Of a plot this counts only what lies between the axes, and of the spaces only one."""
    if isinstance(widget, Chart):
        return round(widget.area.height() * widget.zoom)
    if isinstance(widget, SpacesStrip) and widget.value:
        panels = widget.panels(QSizeF(widget.size()), widget.value.overview)
        return round(max(panel.height() for panel in panels))
    return widget.height() if isinstance(widget, Drawing | Samples | Shapes | BudgetView) else 0


def walk(window: MainWindow, file: LessonFile, folder: Path) -> None:
    window.views.feature(Lessons).start(file)
    classroom, presses = window.workbench, 0
    assert isinstance(classroom, Classroom)
    while (visit := classroom.visit) and visit.file is file:
        wait(0.1)
        wait_for(lambda: not (classroom.stage.is_running or classroom.jobs.active))
        wait_for(lambda: classroom.player.current.is_settled)
        wait(0.5 if visit.record.page < len(file.lesson.steps) else 0.1)
        name = f"{file.path.stem}-{visit.record.page + 1}-{presses:02}"
        window.grab().save(str(folder / f"{name}.png"))
        rivals = len(classroom.document.lineup.rivals)
        shown = filter(QWidget.isVisible, window.views.stack.findChildren(QWidget))
        heights = [height for height in map(picture_height, shown) if height]
        print(f"{name}: {heights} px, {rivals} rivals", flush=True)
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_PageDown)
        presses += 1


def main(folder: Path, language: str, ids: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (screens := folder / "screens.json").write_text(json.dumps({"screens": [SCREEN]}))
    os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={screens}"
    with open_window(1280, 720) as window:
        window.preferences.choose("language", language)
        window.preferences.toggle_presenting()
        for file in built_in_lessons():
            if file.id in ids or not ids:
                walk(window, file, folder)
        window.workbench.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
