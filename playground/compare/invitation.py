"""What Compare shows before it has rivals: comparisons that one click starts."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from engine.messages import InputError
from engine.project import Project
from engine.runs import rivals as edits
from playground.compare.variations import from_template
from playground.state.lineup import COLOURS
from playground.state.rivals import Rivals
from playground.widgets.layouts import column, row
from playground.widgets.text import describe, label, tr
from playground.widgets.theme import em, tokens

Sides = Mapping[str, Project]
Sketch = list[list[float]]
"""For each side, the heights of its layers, from 0 to 1."""


class Offer(QPushButton):
    """A question, under a sketch of the networks that will answer it."""

    def __init__(self, title: str, summary: str, sketch: Sketch) -> None:
        super().__init__()
        self.sketch = sketch
        describe(self, title, summary)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        texts = label(title, "heading", wrap=True), label(summary, "muted", wrap=True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._texts = column(*texts, None, spacing=4)
        self.setLayout(self._texts)
        self.set_zoom(1)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._texts.setContentsMargins(16, em(11.6 * zoom - 6), 14, 8)
        self.setFixedHeight(em(11.6 * zoom))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(em(21 * self._zoom), em(11.6 * self._zoom))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        room, pitch = (self.width() - 32) / len(self.sketch), em(0.9 * self._zoom)
        tall = self._texts.contentsMargins().top()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for side, heights in enumerate(self.sketch):
                painter.setBrush(QColor(tokens().colour(COLOURS[side])))
                step = min(pitch, 0.85 * room / len(heights))
                left = 16 + (side + 0.5) * room - step * len(heights) / 2
                for place, share in enumerate(heights):
                    height = 0.66 * tall * share
                    bar = QRectF(left + place * step, (tall - height) / 2, 0.62 * step, height)
                    painter.drawRoundedRect(bar, 2, 2)


class Invitation(QWidget):
    def __init__(self, rivals: Rivals) -> None:
        super().__init__()
        self.rivals, self._grid = rivals, QGridLayout()
        self._grid.setSpacing(12)
        self.offers: list[Offer] = []
        three, fading = [0.55] * 3, [0.06 + 0.6 * (n / 19) ** 3 for n in range(20)]
        self._offer(
            tr("Wide against deep"),
            tr("One hidden layer or several, with equal parameters."),
            [[1], [0.4] * 3],
            self._wide_and_deep,
            equal=True,
        )
        self._offer(
            tr("20 sigmoid layers against their repair"),
            tr("The gradient vanishes, until BatchNorm and skips bring it back."),
            [fading, [0.66] * 20],
            lambda project: {
                tr("20 sigmoid layers"): from_template("sigmoid-20", project),
                tr("Repaired"): from_template("sigmoid-20-residual", project),
            },
        )
        self._offer(
            tr("ReLU, tanh or sigmoid"),
            tr("Your network, with each of three activations."),
            [three] * 3,
            lambda project: {
                name: edits.restyled(project, activation=key)
                for key, name in {
                    "relu": tr("ReLU"),
                    "tanh": tr("Tanh"),
                    "sigmoid": tr("Sigmoid"),
                }.items()
            },
        )
        self._offer(
            tr("With dropout or without"),
            tr("Does switching units off at random help on new rows?"),
            [[0.7] * 3, [0.45, 0.6, 0.35]],
            lambda project: {
                tr("No dropout"): edits.restyled(project, dropout=0),
                tr("Dropout"): edits.with_dropout(project),
            },
        )
        self._offer(
            tr("Is a hidden layer needed?"),
            tr("Your network against a linear model."),
            [three, [0.15]],
            lambda project: {tr("Original"): project, tr("Linear"): edits.linear(project)},
        )
        self._offer(
            tr("How much is luck?"),
            tr("Your network alone, from several seeds. Add rivals to it at any time."),
            [three],
            lambda project: {tr("Original"): project},
        )
        texts = (
            label(tr("Which is better, and am I sure?"), "figure"),
            label(
                tr("Rivals train side by side, on your data and the same seeds. Pick a question."),
                "muted",
            ),
        )
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(None, column(*texts), row(None, self._grid, None), None, spacing=20))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for offer in self.offers:
            offer.set_zoom(max(1, min(self.width() / em(78), self.height() / em(35))))

    def _offer(
        self,
        title: str,
        summary: str,
        sketch: Sketch,
        make: Callable[[Project], Sides],
        equal: bool = False,
    ) -> None:
        offer, begin = Offer(title, summary, sketch), partial(self.rivals.begin, title, make, equal)
        offer.clicked.connect(lambda: begin())
        self._grid.addWidget(offer, *divmod(len(self.offers), 3))
        self.offers.append(offer)

    def _wide_and_deep(self, project: Project) -> Sides:
        if not (signature := self.rivals.document.survey.signature):
            raise InputError("Choose some data to train on.")
        return dict(
            zip((tr("Wide"), tr("Deep")), edits.wide_and_deep(project, signature), strict=True)
        )
