"""What the plots of Errors and Explain draw alike."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.data.tables.dates import date_text
from engine.messages import Message
from engine.shapes import Array
from playground.plots.chart import Chart
from playground.plots.scales import Scale, exact_scale, linear_scale
from playground.widgets.text import say
from playground.widgets.theme import em


def words(name: Message | str) -> str:
    return say(name) if isinstance(name, Message) else name


def amount_scale(low: float, high: float, percent: bool) -> Scale:
    if not percent:
        return linear_scale(low, high, count=4)
    scale = linear_scale(100 * max(low, 0), min(100 * max(high, low + 0.01), 100), count=4)
    ticks = tuple((at / 100, f"{text}%") for at, text in scale.ticks)
    return Scale(scale.low / 100, scale.high / 100, ticks)


def value_scale(values: Array, are_dates: bool) -> Scale:
    """Return an axis that ends where the values do."""
    low, high = float(values.min()), float(values.max())
    if high - low <= 1e-9 * abs(high):
        low, high = low - (abs(low) * 1e-6 + 1), high + (abs(high) * 1e-6 + 1)
    if are_dates:
        days = np.linspace(low, high, 4)
        days = np.clip(days.round(), np.ceil(low), np.floor(high)) if high - low > 4 else days
        return Scale(low, high, tuple((day, date_text(day)[:16]) for day in days.tolist()))
    scale = exact_scale(low, high, 5)
    are_years = low >= 1500 and high <= 2200
    return Scale(
        low, high, tuple((a, t.replace(",", "") if are_years else t) for a, t in scale.ticks)
    )


def list_scale(names: Sequence[str], chart: Chart) -> Scale:
    """Return a line for each name, from the top down. A few do not spread over all the height."""
    spare = max((chart.extent.height() - em(2.5)) / em(3.2) - len(names), 0) / 2
    ticks = tuple((len(names) - n - 0.5, name) for n, name in enumerate(names))
    return Scale(-spare, max(len(names), 1) + spare, ticks)


def line_at[T](point: QPointF, lines: Sequence[T]) -> T | None:
    return lines[len(lines) - 1 - int(point.y())] if 0 <= point.y() < len(lines) else None


def fill_bar(painter: QPainter, bar: QRectF, colour: str | QColor) -> None:
    """Even the smallest bar can be seen."""
    bar = bar.normalized()
    bar.setWidth(max(bar.width(), 1.5))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(bar, 3, 3)


def colours_of(image: Array) -> Array:
    """Return a raw picture as (height, width, 3), from 0 to 255."""
    values = np.atleast_3d(image).astype(float)
    if values.shape[2] != 3:
        values = values.mean(axis=2, keepdims=True).repeat(3, axis=2)
    return np.asarray((values - values.min()) * (255 / (np.ptp(values) or 1)))
