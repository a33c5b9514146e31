"""What stands in place of the screens: a figure, or the data alone until a prediction is tested."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.data.dataset import Dataset
from engine.probes.prediction import Field, Prediction, empty_field
from engine.shapes import is_image, shape_text, size
from playground.lessons.classroom import Classroom
from playground.lessons.slopes import SlopesFigure
from playground.plots.live import connected
from playground.plots.prediction import BlankSheet, PredictionPlot
from playground.state.document import Document
from playground.widgets.layouts import column
from playground.widgets.page import Page
from playground.widgets.painting import draw_text
from playground.widgets.text import label, say, tr
from playground.widgets.theme import em, tokens

COLUMNS, ROWS = 8, 6


class DataPlot(PredictionPlot):
    def show_field(self, field: Field) -> None:
        shape = (*[2] * len(field.low), max(len(field.labels), 1))
        self.show_value(replace(field, values=np.zeros(shape)))
        self.retitle(tr("Data"))

    def draw(self, value: Prediction | BlankSheet) -> None:
        super().draw(value)
        self.picture.hide()
        self.line.hide()
        self.legend.show_entries([e for e in self.legend.entries if e[1] != tr("network")])

    def reading_at(self, point: QPointF, prediction: Prediction | BlankSheet) -> str:
        return ""


class Samples(QWidget):
    """Some of the training pictures."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Data"))
        self.images: list[QImage] = []

    def show_rows(self, dataset: Dataset) -> None:
        rows = dataset.raw.x[dataset.train.sample(COLUMNS * ROWS).index].astype(float)
        pixels = rows.reshape(len(rows), *dataset.signature.input_shape).transpose(0, 2, 3, 1)
        pixels = pixels if pixels.shape[-1] == 3 else pixels[..., [0, 0, 0]]
        shades = (255 * (pixels - pixels.min()) / (np.ptp(pixels) or 1)).astype(np.uint8)
        height, width = shades.shape[1:3]
        self.images = [
            QImage(each.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()
            for each in shades
        ]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width() / COLUMNS, self.height() / ROWS)
        with QPainter(self) as painter:
            painter.translate((self.width() - COLUMNS * side) / 2, 0)
            for place, image in enumerate(self.images):
                down, across = divmod(place, COLUMNS)
                painter.drawImage(QRectF(across * side, down * side, side - 6, side - 6), image)


class Shapes(QWidget):
    """For a network without data to show: its layers' sizes, but none of its counts."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.setAccessibleName(tr("Shape"))

    def paintEvent(self, event: QPaintEvent) -> None:
        survey, colours = self.document.survey, tokens()
        shapes = {node_id: facts.shape for node_id, facts in survey.facts.items()}
        pitch, room = self.width() / max(len(shapes), 1), self.height() - em(5)
        largest = max(map(size, shapes.values()), default=1)
        with QPainter(self) as painter:
            for place, (node_id, shape) in enumerate(shapes.items()):
                tall, left = room * (size(shape) / largest) ** 0.5, place * pitch
                bar = QRectF(left + 0.35 * pitch, (self.height() - tall) / 2, 0.3 * pitch, tall)
                painter.fillRect(bar, QColor(colours.faint))
                above, below = (QRectF(left, y, pitch, em(2)) for y in (bar.top(), bar.bottom()))
                title = say(survey.design[node_id].title)
                draw_text(painter, above.translated(0, -em(2)), title, colours.muted, em())
                draw_text(painter, below, shape_text(shape), colours.text, em(1.2), bold=True)


class Board(QWidget):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self.classroom = classroom
        self.note = label(tr("Make your prediction, then run the experiment."), "muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.plot, self.samples = connected(DataPlot(), classroom.document), Samples()
        self.slopes = Page(partial(SlopesFigure, classroom.document))
        self.shapes, self._pictures = Shapes(classroom.document), QStackedWidget()
        for picture in (self.plot, self.samples, self.shapes, self.slopes):
            self._pictures.addWidget(picture)
        self.setLayout(layout := column(self._pictures, self.note, margins=8))
        layout.setStretch(0, 1)
        for signal in (classroom.document.changed, classroom.navigation.changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        dataset, is_asking = self.classroom.document.dataset, self.classroom.awaits_prediction
        picture: QWidget = self.shapes
        if not is_asking:
            picture = self.slopes
        elif dataset and (field := empty_field(dataset)):
            (picture := self.plot).show_field(field)
        elif dataset and is_image(dataset.signature.input_shape):
            (picture := self.samples).show_rows(dataset)
        self.note.setVisible(is_asking)
        self._pictures.setCurrentWidget(picture)
        picture.update()
