"""A card that lists some rows or pictures, any of which can be opened elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QSizePolicy

from engine.evaluation.explanation import amount_text
from engine.evaluation.lookup import place_of
from engine.evaluation.mistakes import Mistakes
from engine.shapes import Array
from playground.plots.items import image_of
from playground.results.marks import colours_of
from playground.widgets.controls import button
from playground.widgets.layouts import column, row
from playground.widgets.scores import percent_text
from playground.widgets.table import Table
from playground.widgets.text import FittedLabel, as_tooltip, tr
from playground.widgets.theme import em

MOST_ROWS, MOST_PICTURES, MOST_CELLS = 200, 96, 40


@dataclass(frozen=True, eq=False)
class Listed:
    """It holds no Qt object, so that a job can make it."""

    mistakes: Mistakes
    count: int
    """Of all the rows that were picked. Only the first are listed."""
    indices: list[int]
    """Where those stand in the raw data."""
    lines: list[list[str]]
    """The place, the truth, the prediction, how far off it is, and then the cells."""
    pictures: list[Array]

    @classmethod
    def of(cls, mistakes: Mistakes, places: Array) -> Listed:
        """`places` are among the evaluation's rows."""
        evaluation, target = mistakes.evaluation, mistakes.target
        answered, predicted, raw = evaluation.answered, evaluation.predicted, evaluation.dataset.raw
        labels, usual = evaluation.targets.labels, float(mistakes.errors.mean())
        shown = places[: MOST_ROWS if raw.columns else MOST_PICTURES]
        indices, lines, pictures = answered.index[shown].tolist(), [], []
        for at, index in zip(shown, indices, strict=True):
            if labels:
                true = answered.truth[at]
                chance = percent_text(answered.outputs[at, true])
                answers = [str(labels[true]), str(labels[predicted[at]]), chance]
            else:
                true, said = answered.truth[at, target], predicted[at, target]
                answers = [
                    *(amount_text(n, usual) for n in (true, said)),
                    amount_text(true - said, usual, "+"),
                ]
            _, cells, image = raw.features.row(index)
            lines.append([place_of(raw, index), *answers, *cells[:MOST_CELLS]])
            pictures += [] if image is None else [colours_of(image)]
        return cls(mistakes, len(places), indices, lines, pictures)


class RowList(QFrame):
    explain_wanted = Signal(int)
    inside_wanted = Signal(int)
    chosen = Signal(int)
    """Each carries the row's index in the raw data."""

    def __init__(self) -> None:
        super().__init__()
        self.listed: Listed | None = None
        self.setProperty("role", "plot")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.title = FittedLabel(role="heading")
        self.table, self.pictures = Table(tr("Rows"), left=10**9), QListWidget()
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.pictures.setAccessibleName(tr("Pictures"))
        self.pictures.setViewMode(QListWidget.ViewMode.IconMode)
        self.pictures.setMovement(QListWidget.Movement.Static)
        self.pictures.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.pictures.hide()
        for view in (self.table, self.pictures):
            view.activated.connect(self._explain)
            view.selectionModel().currentChanged.connect(self._moved)
        hint = tr("See why the chosen row got its answer.")
        self.explain = button(tr("Explain"), self._explain, hint, "small")
        hint = tr("Follow the chosen row through the network.")
        self.inside = button(tr("Inside"), self._inside, hint, "small")
        header = row(self.title, self.explain, self.inside, spacing=4)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.table, self.pictures, spacing=4, margins=(10, 8)))

    def show_rows(self, title: str, listed: Listed) -> None:
        self.listed, count, shown = None, listed.count, len(listed.lines)
        self.title.setText(
            tr("{title} ({count:,})", title=title, count=count)
            if shown == count
            else tr("{title} ({shown} of {count:,})", title=title, shown=shown, count=count)
        )
        features = listed.mistakes.evaluation.dataset.raw.features
        self.table.setVisible(bool(features.names))
        self.pictures.setVisible(not features.names)
        if features.names:
            place = tr("Line") if features.place_name == "line" else tr("Row")
            off = tr("Chance given to true") if listed.mistakes.classifies else tr("Residual")
            headings = [place, tr("True"), tr("Predicted"), off, *features.headings[:MOST_CELLS]]
            self.table.show_rows(headings, listed.lines)
            self.table.setCurrentIndex(self.table.cells.index(0, 0))
        else:
            self._show_pictures(listed.pictures, listed.lines)
        for each in (self.explain, self.inside):
            each.setEnabled(count > 0)
        self.listed = listed

    def _show_pictures(self, pictures: Sequence[Array], lines: Sequence[Sequence[str]]) -> None:
        side = em(4.2)
        self.pictures.clear()
        self.pictures.setIconSize(QSize(side, side))
        self.pictures.setGridSize(tile := QSize(em(7.2), side + em(3.2)))
        for picture, (place, true, said, *_) in zip(pictures, lines, strict=True):
            image: QImage = image_of(picture).scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
            text = tr("is {true}\nsaid {said}", true=true, said=said)
            icon = QIcon(pixmap := QPixmap.fromImage(image))
            icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
            self.pictures.addItem(item := QListWidgetItem(icon, text))
            item.setSizeHint(tile)  # Qt's own is too low for two lines of Chinese
            item.setToolTip(as_tooltip(f"{place}\n{text}"))
        self.pictures.setCurrentRow(0)

    @property
    def index(self) -> int | None:
        view = self.table if self.pictures.isHidden() else self.pictures
        at = view.currentIndex().row()
        return self.listed.indices[at] if self.listed and at >= 0 else None

    def _moved(self, current: QModelIndex) -> None:
        if self.listed and current.isValid():
            self.chosen.emit(self.listed.indices[current.row()])

    def _explain(self) -> None:
        if self.index is not None:
            self.explain_wanted.emit(self.index)

    def _inside(self) -> None:
        if self.index is not None:
            self.inside_wanted.emit(self.index)
