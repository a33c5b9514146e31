"""Light and dark from one set of colour tokens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache
from string import Template

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from playground.locations import ICONS, STYLE_SHEET

LARGE_TEXT = 1.25
PROJECTOR, PRESENTED_PIXELS, PRESENTED_LINES = QSize(1280, 720), 16.25, 1.7
"""In Present, on a screen of that size: the height of the font, and how much thicker lines are."""


@dataclass(frozen=True)
class Tokens:
    canvas: str
    panel: str
    card: str
    hover: str
    border: str
    grid: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    selection: str
    warning: str
    good: str
    error: str
    series: tuple[str, ...]
    """For classes and curves. The first ones stay apart in the common forms of colour blindness."""
    thickness: float = 1
    """How many times their usual width the lines and dots of a picture are."""

    def colour(self, index: int) -> str:
        return self.series[index % len(self.series)]

    def family(self, name: str) -> str:
        """Return the colour of a family of nodes."""
        places = {"weights": 0, "dropout": 1, "activation": 2, "output": 2, "norm": 3}
        return self.series[places[name]] if name in places else self.muted


# fmt: off
DARK = Tokens(
    canvas="#14171c", panel="#1c2027", card="#272c35", hover="#313743", border="#363c48",
    grid="#262b33", text="#e8eaee", muted="#a3abb8", faint="#69727f", accent="#5b9bff",
    on_accent="#0d1420", selection="#2b4468", warning="#ffa24c", good="#47c99e", error="#ff7a85",
    series=("#5b9bff", "#ffa24c", "#47c99e", "#b892ff", "#f2dd5c",
            "#ff7aa8", "#6fd6ee", "#c9ced6", "#b98b62", "#a5d65c"),
)
LIGHT = Tokens(
    canvas="#fbfcfd", panel="#eff2f6", card="#ffffff", hover="#e4e9f0", border="#ccd3dd",
    grid="#e6eaf0", text="#1b212b", muted="#535d6d", faint="#939cab", accent="#2368d9",
    on_accent="#ffffff", selection="#cfe0fb", warning="#b85c00", good="#0b8a63", error="#c92a3c",
    series=("#2f74e0", "#e8831a", "#109a72", "#8a5ad6", "#b59a00",
            "#d6457f", "#1aa3c2", "#667080", "#8f5f36", "#679c1c"),
)
# fmt: on


def _line_of(font: QFont) -> int:
    metrics = QFontMetrics(font)
    return max(metrics.height(), metrics.horizontalAdvance("no"))  # some fonts are wide


class Theme(QObject):
    restyled = Signal(str)
    """The new style sheet, which comes before `changed`.

    It is for the window, not the application. Under an application's sheet Qt styles a widget's
    whole tree anew each time that it gets another parent, which is most of the cost of a view.
    """
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tokens, self.sheet = DARK, ""
        self._choice: tuple[str, bool, QSize | None] = ("system", False, None)
        self._applied: tuple[Tokens, float] | None = None
        system = QApplication.font()
        self._family = "Inter" if QFontDatabase.hasFamily("Inter") else system.family()
        self._points = max(system.pointSizeF(), 9.75)
        self.line = _line_of(system)
        QApplication.setStyle("Fusion")
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def _follow_system(self) -> None:
        self.apply(*self._choice)

    def apply(self, scheme: str, large_text: bool, audience: QSize | None = None) -> None:
        """`scheme` is system, light or dark. `audience` is the size of a screen to present on."""
        self._choice = (scheme, large_text, audience)
        system_is_light = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        self.tokens = (
            LIGHT if scheme == "light" or (scheme == "system" and system_is_light) else DARK
        )
        points = self._points * (LARGE_TEXT if large_text else 1)
        if audience:  # everything takes the same share of any screen
            across = audience.width() / PROJECTOR.width()
            growth = max(1, min(across, audience.height() / PROJECTOR.height()))
            dots_per_inch = QApplication.primaryScreen().logicalDotsPerInchY()
            points = max(points, growth * PRESENTED_PIXELS * 72 / dots_per_inch)
            self.tokens = replace(self.tokens, thickness=growth * PRESENTED_LINES)
        if self._applied == (self.tokens, points):
            return
        self._applied = (self.tokens, points)
        base = QFont(self._family)
        base.setPointSizeF(points)
        QApplication.setFont(base)
        self.line = _line_of(base)
        QApplication.setPalette(self._palette())
        self.sheet = Template(STYLE_SHEET.read_text("utf-8")).substitute(
            asdict(self.tokens),
            icons=ICONS.as_posix(),
            small=0.88 * points,
            heading=1.08 * points,
            figure=1.38 * points,
            icon=round(16 * points / self._points),
            line=QFontMetrics(base).height() + 6,
        )
        self.restyled.emit(self.sheet)
        self.changed.emit()

    @property
    def text_scale(self) -> float:
        return QApplication.font().pointSizeF() / self._points

    @contextmanager
    def painting_in(self, colours: Tokens | None) -> Iterator[None]:
        """Change `tokens()` for a moment, and tell no widget. None is the window's own."""
        before = self.tokens
        self.tokens = colours or (self._applied[0] if self._applied else DARK)
        try:
            yield
        finally:
            self.tokens = before

    def _palette(self) -> QPalette:
        tokens, role = self.tokens, QPalette.ColorRole
        palette = QPalette(QColor(tokens.card), QColor(tokens.panel))
        for roles, colour in (
            ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), tokens.text),
            ((role.Base, role.ToolTipBase), tokens.card),
            ((role.AlternateBase,), tokens.panel),
            ((role.Highlight, role.Link, role.Accent), tokens.accent),
            ((role.HighlightedText,), tokens.on_accent),
            ((role.PlaceholderText,), tokens.faint),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(tokens.faint))
        return palette


@cache
def theme() -> Theme:
    return Theme()


def tokens() -> Tokens:
    return theme().tokens


def em(count: float = 1) -> int:
    """Return a length in lines of text, so that sizes follow the font."""
    return round(count * theme().line)


class _Length(QObject):
    def __init__(self, setter: Callable[[int], None], count: float) -> None:
        super().__init__(setter.__self__)  # type: ignore[attr-defined]
        self._setter, self._count = setter, count
        theme().changed.connect(self._set)
        self._set()

    def _set(self) -> None:
        self._setter(em(self._count))


def set_in_em(setter: Callable[[int], None], count: float) -> None:
    """Call a widget's method, such as `setFixedWidth`, now and whenever the font changes."""
    _Length(setter, count)


class _Styled(QObject):
    def __init__(self, widget: QWidget, measure: Callable[[], None]) -> None:
        super().__init__(widget)
        self._measure = measure
        widget.installEventFilter(self)
        theme().changed.connect(self._follow)

    def _follow(self) -> None:
        self._measure()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Polish:
            self._measure()
        return False


def when_styled(widget: QWidget, measure: Callable[[], None]) -> None:
    """Call `measure` once the widget has the window's style sheet, and whenever that changes."""
    _Styled(widget, measure)


def thick(width: float) -> float:
    """Return the width for a line or a dot of a picture, which is greater in Present."""
    return width * tokens().thickness


def font(scale: float = 1, bold: bool = False) -> QFont:
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(ICONS / f"{name}.svg"))
