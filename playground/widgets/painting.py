"""Text on the canvas, where sizes are in scene units and scale with the zoom."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from playground.widgets.theme import font

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
UNCLIPPED = Qt.TextFlag.TextDontClip.value


def canvas_font(size: float, bold: bool = False) -> QFont:
    result = font(bold=bold)
    result.setPixelSize(max(1, round(size)))
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


@lru_cache(maxsize=2048)
def _fitted(
    text: str, width: float, size: float, smallest: float, bold: bool, is_name: bool
) -> tuple[str, QFont]:
    needed = QFontMetricsF(canvas_font(size, bold)).horizontalAdvance(text)
    chosen = canvas_font(
        max(smallest, int(size * width / needed)) if needed > width else size, bold
    )
    # Names that begin alike differ at their ends.
    cut = Qt.TextElideMode.ElideMiddle if is_name else Qt.TextElideMode.ElideRight
    return QFontMetricsF(chosen).elidedText(text, cut, width + 1), chosen


def draw_text(
    painter: QPainter,
    area: QRectF,
    text: str,
    colour: str,
    size: float,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
    shrink: float = 0.8,
    is_name: bool = False,
) -> None:
    """Draw one line. It shrinks to fit, down to `shrink` times its size, and is then cut short."""
    text, chosen = _fitted(text, max(area.width(), 0), size, size * shrink, bold, is_name)
    painter.setFont(chosen)
    painter.setPen(QColor(colour))
    painter.drawText(area, align.value | UNCLIPPED, text)
