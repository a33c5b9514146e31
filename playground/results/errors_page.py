"""Errors: where the model goes wrong."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QWidget,
)

from engine.evaluation.evaluation import Evaluation
from engine.evaluation.mistakes import WorstRow, classified, worst_rows
from engine.shapes import Array
from playground.plots.live import connected
from playground.results.page import ResultsPage, card
from playground.results.plots import (
    ConfusionPlot,
    Errors,
    ResidualPlot,
    SpreadPlot,
)
from playground.state.workbench import Workbench
from playground.widgets.layouts import row
from playground.widgets.scores import percent_text
from playground.widgets.table import Table
from playground.widgets.text import as_tooltip, label, tr
from playground.widgets.theme import em


def _picture(image: Array, side: int) -> QIcon:
    values = np.atleast_3d(image).astype(float)
    if values.shape[2] != 3:
        values = values.mean(axis=2, keepdims=True).repeat(3, axis=2)
    pixels = ((values - values.min()) * (255 / (np.ptp(values) or 1))).astype(np.uint8).tobytes()
    height, width, _ = values.shape
    picture = QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888).copy()
    return QIcon(QPixmap.fromImage(picture.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)))


def _answer_text(answer: object) -> str:
    return f"{answer:.6g}" if isinstance(answer, float) else str(answer)


class WorstRows(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.pictures = Table(tr("Worst rows"), left=10**9), QListWidget()
        self.pictures.setAccessibleName(tr("Worst pictures"))
        self.pictures.setViewMode(QListWidget.ViewMode.IconMode)
        self.pictures.setMovement(QListWidget.Movement.Static)
        self.pictures.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.none = label(tr("Every one of these rows is predicted correctly."), "muted")
        self.none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.none.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setLayout(
            row(card(tr("The worst mistakes first"), self.table, self.pictures, self.none))
        )

    def show_rows(self, evaluation: Evaluation, worst: Sequence[WorstRow]) -> None:
        features, classifies = evaluation.dataset.raw.features, evaluation.answered.classifies
        pictured = bool(worst) and worst[0].image is not None
        self.none.setVisible(not worst)
        self.table.setVisible(bool(worst) and not pictured)
        self.pictures.setVisible(pictured)
        self.pictures.clear()
        self.pictures.setIconSize(QSize(em(3.6), em(3.6)))
        self.pictures.setGridSize(tile := QSize(em(6.6), em(7.2)))
        rows = []
        for each in worst:
            true, said = _answer_text(each.true), _answer_text(each.predicted)
            error = percent_text(1 - each.error) if classifies else f"{each.error:+.4g}"
            rows.append([each.place, true, said, error, *each.cells])
            if each.image is not None:
                text = tr("is {true}\nsaid {said}", true=true, said=said)
                self.pictures.addItem(item := QListWidgetItem(_picture(each.image, em(3.6)), text))
                item.setSizeHint(tile)  # Qt's own is too low for two lines of Chinese
                item.setToolTip(as_tooltip(f"{each.place}\n{text}"))
        if rows and not pictured:
            place = tr("Line") if features.place_name == "line" else tr("Row")
            error = tr("Chance given to true") if classifies else tr("Residual")
            names = features.headings or [f"x{n + 1}" for n in range(len(worst[0].cells))]
            self.table.show_rows([place, tr("True"), tr("Predicted"), error, *names], rows)


class ErrorsPage(ResultsPage):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.confusion = connected(ConfusionPlot(), self.document)
        self.residuals = connected(ResidualPlot(), self.document)
        self.spread = connected(SpreadPlot(), self.document)
        self.worst = WorstRows()
        self.setLayout(layout := row())
        for part in (self.confusion, self.residuals, self.spread, self.worst):
            layout.addWidget(part, 1)

    def refresh(self, evaluation: Evaluation) -> None:
        answered = evaluation.answered
        self.confusion.setVisible(answered.classifies)
        for plot in (self.residuals, self.spread):
            plot.setVisible(not answered.classifies)
        if answered.classifies:
            self.confusion.show_value(classified(evaluation))
        else:
            given = answered.outputs[:, 0]
            errors = Errors(evaluation.targets.names[0], given, given - answered.truth[:, 0])
            self.residuals.show_value(errors)
            self.spread.show_value(errors)
        show = partial(self.worst.show_rows, evaluation)
        self.start("worst", None, lambda _: worst_rows(evaluation), show)
