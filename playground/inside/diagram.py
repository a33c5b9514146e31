"""The classic picture of a network: circles for units, and lines coloured by the live weights."""

from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen

from engine.design.graph import INPUT
from engine.design.survey import Survey
from engine.layers.block import Block, Weighted
from engine.probes.instrument import Instrument, Snapshot
from engine.shapes import Array, shape_text
from playground.live_view import LiveView
from playground.state.training import Training
from playground.widgets.painting import LEFT, draw_text
from playground.widgets.pictures import save_picture
from playground.widgets.text import describe, say, tr
from playground.widgets.theme import em, faded, tokens

MOST_UNITS, MOST_COLUMNS, SHADES = 10, 13, 4


def shown_units(count: int) -> list[int]:
    """A wide layer is drawn as its first and last few units."""
    half = MOST_UNITS // 2 - 1
    return (
        list(range(count)) if count <= MOST_UNITS else [*range(half), *range(count - half, count)]
    )


def shown_nodes(survey: Survey) -> list[str]:
    """Nodes that only pass their units on, such as Dropout, are not drawn."""

    def is_drawn(node_id: str) -> bool:
        node, facts = survey.design[node_id], survey.facts[node_id]
        active = (
            isinstance(node.layer, Weighted) or node.layer.joins or facts.shape != facts.site.input
        )
        return node_id == INPUT or (active and not node.bypassed)

    return list(filter(is_drawn, survey.facts))


class ShownWeights(Instrument[dict[str, Array]]):
    """Each layer's weights between the drawn units, as (out, in). A kernel counts as its mean."""

    def read(self) -> dict[str, Array]:
        survey, arrays = self.trainer.survey, self.trainer.weights.named()
        shown = {}
        for node in survey.layers:
            weight, channels = arrays[f"{node.id}.weight"], survey.facts[node.id].site.input[0]
            grouped = weight.reshape(len(weight), channels, -1)
            shown[node.id] = grouped[np.ix_(shown_units(len(weight)), shown_units(channels))].mean(
                axis=2
            )
        return shown


@dataclass(frozen=True)
class Column:
    node_id: str
    x: float
    units: list[QPointF]
    gap: QPointF | None
    """Where the dots for the units left out go."""


class Diagram(LiveView):
    instruments = (ShownWeights,)

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        describe(self, tr("Neuron diagram"))
        self._weights: dict[str, Array] = {}
        self._due = 0.0

    def refresh(self, snapshot: Snapshot | None) -> None:
        if self.training.playing and snapshot and perf_counter() < self._due:
            return
        self._weights = (snapshot and snapshot.reading(ShownWeights)) or {}
        self.update()

    def _columns(self, area: QRectF) -> list[Column]:
        survey = self.document.survey
        ids: list[str | None] = list(shown_nodes(survey))
        if len(ids) > MOST_COLUMNS:
            ids[MOST_COLUMNS // 2 : -(MOST_COLUMNS // 2)] = [None]
        pitch = min((area.height() - em(5.5)) / MOST_UNITS, em(2.6))
        spacing = min(area.width() / max(len(ids), 1), em(14))
        middle = area.center().y() + em(0.5)
        columns = []
        for place, node_id in enumerate(ids):
            x = area.center().x() + (place - (len(ids) - 1) / 2) * spacing
            count = survey.facts[node_id].shape[0] if node_id else 0
            slots = min(count, MOST_UNITS - 1) if count > MOST_UNITS else count
            units = [QPointF(x, middle + (n - (slots - 1) / 2) * pitch) for n in range(slots)]
            gap = (
                units.pop(slots // 2)
                if count > MOST_UNITS
                else None
                if node_id
                else QPointF(x, middle)
            )
            columns.append(Column(node_id or "", x, units, gap))
        return columns

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours, design = tokens(), self.document.design
        columns = {column.node_id: column for column in self._columns(area)}
        drawn = set(shown_nodes(self.document.survey))
        room = min(area.width() / max(len(columns), 1), em(14)) - 4
        radius = min((area.height() - em(5.5)) / MOST_UNITS * 0.36, em(0.8))
        for column in columns.values():
            sources = design.sources[column.node_id] if column.node_id else []
            for source in sources[:1] if sources and design[column.node_id].bypassed else sources:
                while source not in drawn and design.sources[source]:
                    source = design.sources[source][0]
                if source in columns:
                    self._draw_links(painter, columns[source], column)
        for column in columns.values():
            self._draw_units(
                painter, column, radius, QRectF(column.x - room / 2, area.top() + 8, room, em())
            )
        key = QRectF(area.left() + 14, area.bottom() - em(1.6), em(7), em())
        for index, text in enumerate((tr("— positive weight"), tr("- - negative weight"))):
            draw_text(
                painter,
                key.translated(index * em(7.5), 0),
                text,
                colours.series[index],
                em(0.72),
                align=LEFT,
            )

    def _draw_links(self, painter: QPainter, before: Column, column: Column) -> None:
        colours, survey = tokens(), self.document.survey
        layer = survey.design[column.node_id].layer
        weights = self._weights.get(column.node_id)
        if not isinstance(layer, Weighted) or (
            isinstance(layer, Block) and layer.skips(survey.facts[column.node_id].site)
        ):
            self._draw_arch(painter, before, column)
        if not isinstance(layer, Weighted):
            return
        lines = [QLineF(start, end) for end in column.units for start in before.units]
        if weights is None or weights.size != len(lines) or not np.isfinite(weights).all():
            painter.setPen(QPen(QColor(colours.border), 1))
            painter.drawLines(lines)
            return
        # Lines are drawn in a few shades, so that each shade is one call.
        shades = np.ceil(np.abs(weights) / (np.abs(weights).max() or 1) * SHADES) * np.sign(weights)
        for shade in sorted(set(shades.flat), key=abs):
            colour = (
                faded(colours.series[int(shade < 0)], (abs(shade) / SHADES) ** 1.5)
                if shade
                else QColor(colours.grid)
            )
            painter.setPen(
                QPen(colour, 1, Qt.PenStyle.DashLine if shade < 0 else Qt.PenStyle.SolidLine)
            )
            painter.drawLines([lines[index] for index in np.flatnonzero(shades == shade)])

    def _draw_arch(self, painter: QPainter, before: Column, column: Column) -> None:
        """A link without weights: a skip, a join or a pooling."""
        start, end = (c.units[-1] + QPointF(0, em(0.6)) for c in (before, column))
        arch = QPainterPath(start)
        arch.quadTo(QPointF((start.x() + end.x()) / 2, max(start.y(), end.y()) + em(1.6)), end)
        painter.strokePath(arch, QPen(QColor(tokens().muted), 1.2))

    def _draw_units(
        self, painter: QPainter, column: Column, radius: float, heading: QRectF
    ) -> None:
        colours, survey = tokens(), self.document.survey
        if column.gap:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.muted))
            for step in (-5, 0, 5):
                painter.drawEllipse(
                    column.gap + (QPointF(0, step) if column.units else QPointF(2 * step, 0)),
                    1.3,
                    1.3,
                )
        if not column.node_id:
            hidden = tr("{count} more", count=len(shown_nodes(survey)) - MOST_COLUMNS + 1)
            draw_text(painter, heading, hidden, colours.muted, em(0.75))
            return
        selected = column.node_id in self.document.selection
        painter.setPen(
            QPen(QColor(colours.accent if selected else colours.muted), 2 if selected else 1.2)
        )
        painter.setBrush(QColor(colours.card))
        for unit in column.units:
            painter.drawEllipse(unit, radius, radius)
        title = say(survey.design[column.node_id].title)
        draw_text(
            painter,
            heading,
            title,
            colours.accent if selected else colours.text,
            em(0.8),
            bold=True,
        )
        shape = shape_text(survey.facts[column.node_id].shape)
        draw_text(painter, heading.translated(0, em()), shape, colours.muted, em(0.72))

    def paintEvent(self, event: QPaintEvent) -> None:
        started = perf_counter()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(tokens().canvas))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, QRectF(self.rect()))
        self._due = started + 12 * (perf_counter() - started)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if columns := self._columns(QRectF(self.rect())):
            self.document.select(
                [min(columns, key=lambda c: abs(c.x - event.position().x())).node_id]
            )

    def save_picture(self, path: Path) -> None:
        """The weights are fetched first, since a hidden diagram has none."""

        def save(weights: dict[str, Array] | None) -> None:
            self._weights = weights or {}
            columns = min(max(len(shown_nodes(self.document.survey)), 3), MOST_COLUMNS)
            area = QRectF(0, 0, em(9) * columns, em(28))
            save_picture(path, area.size().toSize(), lambda painter: self.draw(painter, area))

        self.training.read(ShownWeights, save)
