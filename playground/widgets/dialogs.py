"""Every modal question, in one place, so that tests can answer them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox, QWidget

from playground.widgets.text import tr


def ask_file_to_open(
    parent: QWidget, title: str, filters: Sequence[str], folder: Path | None = None
) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder or ""), ";;".join(filters))
    return Path(name) if name else None


def ask_file_to_save(
    parent: QWidget, title: str, suggestion: Path, kinds: Mapping[str, str]
) -> Path | None:
    """`kinds` gives a description for each suffix. The answer always ends in one of them."""
    suffixes = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(suffixes))
    if not name or name.lower().endswith(tuple(kinds)):
        return Path(name) if name else None
    suffix = suffixes.get(chosen, next(iter(kinds)))
    # Of .mlp.json, the dialog of macOS adds only .json.
    parts = "|".join(map(re.escape, suffix.split(".")[1:]))
    path = Path(re.sub(rf"\.({parts})$", "", name, flags=re.IGNORECASE) + suffix)
    # The dialog confirmed the name as typed, not this one.
    question = tr("{file} already exists. Replace it?", file=path.name)
    return path if not path.exists() or ask_choice(parent, question, [tr("Replace")]) == 0 else None


def ask_choice(parent: QWidget, question: str, answers: Sequence[str]) -> int | None:
    """Return the index of the answer, or None for Cancel."""
    box = QMessageBox(parent, text=question, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("MLP Playground")
    roles = [QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.DestructiveRole]
    buttons = [box.addButton(answer, roles[index > 0]) for index, answer in enumerate(answers)]
    box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((index for index, button in enumerate(buttons) if button is clicked), None)


def ask_count(
    parent: QWidget, title: str, question: str, start: int, low: int, high: int
) -> int | None:
    count, accepted = QInputDialog.getInt(parent, title, question, start, low, high)
    return count if accepted else None


def show_failure(text: str) -> None:
    """For a program with no console, whose window may never have opened."""
    if not QApplication.instance():
        QApplication(["mlp-playground"])
    box = QMessageBox(text=text, textFormat=Qt.TextFormat.PlainText, icon=QMessageBox.Icon.Critical)
    box.setWindowTitle("MLP Playground")
    box.exec()
