"""The total count, and a bar that splits it by layer and sets it against the budget."""

from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.shapes import bytes_text
from playground.state.document import Document
from playground.widgets.layouts import row
from playground.widgets.terms import link_terms
from playground.widgets.text import as_tooltip, describe, label, say, tr
from playground.widgets.theme import em, faded, font, set_in_em, tokens

SLIVER = 8


class Segments(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        describe(self, tr("Parameters by layer"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        set_in_em(self.setMinimumWidth, 6)
        set_in_em(self.setMinimumHeight, 1.9)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        document.changed.connect(self.update)
        document.selection_changed.connect(self.update)

    @property
    def _scale(self) -> float:
        """Pixels for one parameter."""
        return (self.width() - 2) / max(
            self.document.survey.parameters, self.document.project.budget or 1
        )

    def areas(self) -> dict[str, QRectF]:
        areas, left, scale, height = {}, 0.0, self._scale, self.height() - 8
        for node_id, facts in self.document.survey.facts.items():
            if facts.count:
                width = facts.count * scale
                areas[node_id] = QRectF(left, 4, max(width - 2, 0.7 * width, 1), height)
                left += width
        return areas

    def _node_at(self, x: float) -> str | None:
        return next((i for i, area in self.areas().items() if x <= area.right() + 2), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, document = tokens(), self.document
        selection, budget = set(document.selection), document.project.budget
        usual, chosen = faded(colours.accent, 0.5), QColor(colours.accent)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(0.85, bold=True))
            if budget:
                painter.setPen(QColor(colours.border))
                painter.drawRoundedRect(
                    QRectF(0.5, 4, budget * self._scale, self.height() - 8), 3, 3
                )
            areas = self.areas()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for colour, ids in (
                (usual, areas.keys() - selection),
                (chosen, areas.keys() & selection),
            ):
                painter.setBrush(colour)  # a deep network's slivers are drawn in one call
                painter.drawRects([areas[i] for i in ids if areas[i].width() < SLIVER])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for node_id, area in areas.items():
                if (width := area.width()) < SLIVER:
                    continue
                colour = chosen if node_id in selection else usual
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour)
                painter.drawRoundedRect(area, 3, 3)
                if width > em(2):
                    painter.setPen(
                        QColor(colours.on_accent if node_id in selection else colours.text)
                    )
                    self._name(painter, node_id, area.adjusted(7, 0, -7, 0))
            if budget and document.survey.parameters > budget:
                painter.setPen(QPen(QColor(colours.error), 2))
                painter.drawLine(
                    QLineF(budget * self._scale + 1, 0, budget * self._scale + 1, self.height())
                )

    def _name(self, painter: QPainter, node_id: str, area: QRectF) -> None:
        count = f"{self.document.survey.facts[node_id].count:,}"
        texts = (f"{say(self.document.design[node_id].title)} · {count}", count)
        fitting = (
            t for t in texts if QFontMetrics(painter.font()).horizontalAdvance(t) <= area.width()
        )
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, next(fitting, ""))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if node_id := self._node_at(event.position().x()):
            self.document.select([node_id])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (node_id := self._node_at(event.pos().x())):
            survey = self.document.survey
            text = tr(
                "{node}: {count:,} parameters, {share:.0%} of all",
                node=survey.design[node_id].title,
                count=survey.facts[node_id].count,
                share=survey.facts[node_id].count / survey.parameters,
            )
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)


class ParameterBar(QWidget):
    def __init__(self, document: Document, member: QWidget) -> None:
        super().__init__()
        self.document = document
        self.total, self.details = label(role="figure"), label(role="caption")
        describe(self.total, tr("Parameters"), tr("The numbers that training adjusts."))
        link_terms(self.details)
        self.segments = Segments(document)
        self.setLayout(
            row(member, self.total, self.details, self.segments, spacing=12, margins=(14, 8))
        )
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        survey, budget = self.document.survey, self.document.project.budget
        self.total.setText(f"{survey.parameters:,}")
        if len(survey.facts) < len(survey.design.nodes):
            count = tr("parameters so far")
        elif budget and survey.parameters > budget:
            count = tr("parameters, {excess:,} over budget", excess=survey.parameters - budget)
        else:
            count = tr("of {budget:,} parameters", budget=budget) if budget else tr("parameters")
        products = tr("{count:,} multiply-adds", count=survey.multiply_adds)
        self.details.setText(f"{count} · {bytes_text(survey.weight_bytes)} · {products}")
