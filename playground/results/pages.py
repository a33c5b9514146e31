"""The pages of the Results view. Each shows one side of an Evaluation."""

from collections.abc import Sequence
from math import floor, isnan
from typing import Any

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QWidget,
)

from engine.evaluation.baselines import Baseline
from engine.evaluation.evaluation import Classified, Evaluation, Regressed
from engine.evaluation.importance import Importance
from engine.evaluation.thresholds import Curves
from engine.shapes import Array
from playground.plots.live import connected
from playground.results.plots import (
    ConfusionPlot,
    CurvePlot,
    Errors,
    ImportancePlot,
    Importances,
    ResidualPlot,
    SpreadPlot,
    Thresholded,
)
from playground.state.document import Document
from playground.widgets.controls import Slider
from playground.widgets.layouts import Part, column, frame, row
from playground.widgets.picker import Picker
from playground.widgets.table import Table
from playground.widgets.text import FittedLabel, as_tooltip, describe, label, number_text, say, tr
from playground.widgets.theme import em

THRESHOLD_STEPS = 1000


def _card(title: str, *parts: Part) -> QFrame:
    card = frame(column(FittedLabel(title, "heading"), *parts, spacing=4, margins=(10, 8)), "plot")
    card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return card


def _side_by_side(page: QWidget, *parts: tuple[QWidget, int]) -> None:
    page.setLayout(layout := row())
    for widget, stretch in parts:
        layout.addWidget(widget, stretch)


class _FittedTable(Table):
    """The names give way, so that the numbers are always in view."""

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        super().show_rows(headings, rows)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)


def _percent(share: float) -> str:
    return "–" if isnan(share) else f"{share:.1%}"


def _score_texts(scores: dict[str, float]) -> list[str]:
    if "r2" not in scores:
        return [_percent(scores["accuracy"]), _percent(scores["balanced_accuracy"])]
    r2 = f"{scores['r2']:z.3f}" if abs(scores["r2"]) < 100 else number_text(scores["r2"])
    return [r2, number_text(scores["rmse"]), number_text(scores["mae"])]


class ScoresPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.scores, self.classes = _FittedTable(tr("Scores")), _FittedTable(tr("Classes"))
        self.remark = label(role="caption", wrap=True)
        self.target = Picker(tr("Target"), tr("The target whose residuals are plotted."))
        self.target.picked.connect(self._show_residuals)
        self.confusion = connected(ConfusionPlot(), document)
        self.residuals = connected(ResidualPlot(), document)
        self.spread = connected(SpreadPlot(), document)
        self._class_card = _card(tr("Each class"), self.classes)
        self._regressed: Regressed | None = None
        beside = _card(tr("Beside simple models"), self.scores, self.target, self.remark)
        tables = frame(column(beside, self._class_card))
        _side_by_side(
            self, (tables, 8), (self.confusion, 11), (self.residuals, 10), (self.spread, 8)
        )

    def show_scores(self, evaluation: Evaluation, baselines: Sequence[Baseline]) -> None:
        classifies = isinstance(evaluation.detail, Classified)
        names = [tr("Accuracy"), tr("Balanced")] if classifies else ["R²", tr("RMSE"), tr("MAE")]
        rows = [[tr("Network"), *_score_texts(evaluation.scores)]]
        rows += [[say(each.label), *_score_texts(each.scores)] for each in baselines]
        several = self._regressed.by_target if self._regressed else {}
        if len(several) > 1:
            rows += [[tr("Network, {name}", name=n), *_score_texts(s)] for n, s in several.items()]
        self.scores.show_rows(["", *names], rows)
        self.scores.setToolTip(as_tooltip("\n".join(cells[0] for cells in rows)))
        self.remark.setText(
            tr("Balanced accuracy is the mean recall, so a rare class counts as much as any.")
            if classifies
            else tr("Rows that name no target take all the targets together.")
            if len(several) > 1
            else tr("RMSE and MAE are typical errors, in the target's units.")
        )

    def show_evaluation(self, evaluation: Evaluation) -> None:
        detail = evaluation.detail
        self._regressed = detail if isinstance(detail, Regressed) else None
        for widget in (self.confusion, self._class_card):
            widget.setVisible(not self._regressed)
        for widget in (self.residuals, self.spread):
            widget.setVisible(bool(self._regressed))
        self.target.setVisible(isinstance(detail, Regressed) and len(detail.names) > 1)
        if isinstance(detail, Regressed):
            chosen = min(self.target.value or 0, len(detail.names) - 1)
            self.target.show_options(dict(enumerate(detail.names)), chosen)
            self._show_residuals(chosen)
            return
        self.confusion.show_value(detail)
        classes = zip(detail.labels, detail.precision, detail.recall, detail.support, strict=True)
        self.classes.show_rows(
            [tr("Class"), tr("Precision"), tr("Recall"), tr("Rows")],
            [[str(name), _percent(p), _percent(r), f"{n:,}"] for name, p, r, n in classes],
        )

    def _show_residuals(self, index: int) -> None:
        if detail := self._regressed:
            errors = Errors(
                detail.names[index], detail.predicted[:, index], detail.residuals[:, index]
            )
            self.residuals.show_value(errors)
            self.spread.show_value(errors)


class CurvesPage(QWidget):
    def __init__(self, document: Document, choices: dict[str, Any]) -> None:
        super().__init__()
        self._choices = choices
        self.positive = Picker(tr("Looking for"), tr("This class is set against all the others."))
        self.positive.picked.connect(self._show_class)
        self.slider, self.reading = Slider(), label()
        self.slider.setRange(0, THRESHOLD_STEPS)
        self.slider.setSingleStep(10)
        self.slider.setPageStep(100)
        describe(
            self.slider,
            tr("Threshold"),
            tr(
                "Rows whose probability reaches this are picked out. Choose it on validation rows, "
                "then filter the probability column of your predictions by it."
            ),
        )
        self.slider.valueChanged.connect(self._show_threshold)
        self.outcome, self.rates = _FittedTable(tr("Outcome")), FittedLabel(role="caption")
        self.plots = [connected(CurvePlot(roc), document) for roc in (True, False)]
        for plot in self.plots:
            plot.threshold_chosen.connect(self._move_slider)
        self._detail: Classified | None = None
        self._curves: Curves | None = None
        controls = (self.positive, row(self.slider, self.reading), self.outcome, self.rates)
        _side_by_side(self, (_card(tr("Threshold"), *controls), 1), *((p, 1) for p in self.plots))

    def show_evaluation(self, evaluation: Evaluation) -> None:
        if not isinstance(detail := evaluation.detail, Classified):
            return
        same = self._detail is not None and self._detail.labels == detail.labels
        # The rarest class is usually the one that is looked for, and of equal ones the last.
        rarest = (
            len(detail.labels) - 1 - np.where(detail.support, detail.support, np.inf)[::-1].argmin()
        )
        self._detail, chosen = detail, self.positive.value if same else int(rarest)
        self.positive.show_options(dict(enumerate(map(str, detail.labels))), chosen)
        self.slider.setValue(self._choices.get("threshold", THRESHOLD_STEPS // 2))
        self._show_class(chosen)

    def _show_class(self, index: int) -> None:
        assert self._detail
        self._curves = self._detail.curves(index)
        self._show_threshold()

    def _move_slider(self, threshold: float) -> None:
        self.slider.setValue(floor(threshold * THRESHOLD_STEPS))

    def _show_threshold(self) -> None:
        self._choices["threshold"] = self.slider.value()
        threshold = self.slider.value() / THRESHOLD_STEPS
        self.reading.setText(f"{threshold:.3f}")
        rows, rates = [], ""
        if self._curves:
            at = self._curves.at(threshold)
            rows = [
                [
                    self.positive.combo.currentText(),
                    f"{at.true_positives:,}",
                    f"{at.false_negatives:,}",
                ],
                [tr("the others"), f"{at.false_positives:,}", f"{at.true_negatives:,}"],
            ]
            rates = tr(
                "Precision {precision} · recall {recall}",
                precision=_percent(at.precision),
                recall=_percent(at.recall),
            )
        self.outcome.show_rows([tr("Truly"), tr("Picked"), tr("Not picked")], rows)
        self.rates.setText(rates)
        for plot in self.plots:
            if self._curves:
                plot.show_value(Thresholded(self._curves, threshold))
            else:
                plot.show_empty(tr("A curve needs rows of this class and of another."))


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


class WorstPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.pictures = Table(tr("Worst rows"), left=10**9), QListWidget()
        self.pictures.setAccessibleName(tr("Worst pictures"))
        self.pictures.setViewMode(QListWidget.ViewMode.IconMode)
        self.pictures.setMovement(QListWidget.Movement.Static)
        self.pictures.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.none = label(tr("Every one of these rows is predicted correctly."), "muted")
        self.none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        card = _card(tr("The worst mistakes first"), self.table, self.pictures, self.none)
        self.none.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        _side_by_side(self, (card, 1))

    def show_evaluation(self, evaluation: Evaluation, from_table: bool) -> None:
        worst, classifies = evaluation.worst, isinstance(evaluation.detail, Classified)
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
            error = _percent(1 - each.error) if classifies else f"{each.error:+.4g}"
            rows.append([each.place, true, said, error, *each.cells])
            if each.image is not None:
                text = tr("is {true}\nsaid {said}", true=true, said=said)
                self.pictures.addItem(item := QListWidgetItem(_picture(each.image, em(3.6)), text))
                item.setSizeHint(tile)  # Qt's own is too low for two lines of Chinese
                item.setToolTip(as_tooltip(f"{each.place}\n{text}"))
        if rows and not pictured:
            place = tr("Line") if from_table else tr("Row")
            error = tr("Chance given to true") if classifies else tr("Residual")
            names = evaluation.columns or [f"x{n + 1}" for n in range(len(worst[0].cells))]
            self.table.show_rows([place, tr("True"), tr("Predicted"), error, *names], rows)


class ImportancePage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.plot = connected(ImportancePlot(), document)
        self.table = _FittedTable(tr("All columns"))
        _side_by_side(self, (self.plot, 3), (_card(tr("All columns"), self.table), 2))

    def show_importances(self, found: list[Importance], classifies: bool) -> None:
        measure = tr("fall in balanced accuracy") if classifies else tr("fall in R²")
        self.plot.show_value(Importances(found, measure))
        self._list(found)

    def show_empty(self, text: str) -> None:
        self.plot.show_empty(text)
        self._list([])

    def _list(self, found: list[Importance]) -> None:
        rows = [[each.column, f"{each.drop:z.3f}", f"{each.deviation:.3f}"] for each in found]
        self.table.show_rows([tr("Column"), tr("Fall"), tr("Deviation")], rows)
