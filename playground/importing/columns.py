"""The list of a table's columns, and the settings of the selected ones."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field
from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem

from engine.data.tables.description import BARS, ColumnDescription
from engine.data.tables.options import ColumnChoice
from engine.settings import Choice, Hints, Option, Settings
from playground.widgets.table import Index, Table
from playground.widgets.text import say, tr
from playground.widgets.theme import em, icon, tokens

TYPES = {
    "number": Option("Number", "A quantity. Cells that are not numbers count as missing."),
    "category": Option("Category", "One of some labels, in no order."),
    "date": Option("Date", "A day or a moment."),
    "text": Option("Text", "Free text or an identifier."),
}
ROLES = {
    "feature": Option("Feature", "The network reads it."),
    "target": Option("Target", "The network predicts it."),
    "ignored": Option("Left out", "The network never sees it."),
}
NAME, TYPE, ROLE, MISSING, SHAPE, VALUES = range(6)
MENUS = {TYPE: ("type", TYPES), ROLE: ("role", ROLES)}


class ColumnSettings(Settings):
    """A column as it is now read, whether by choice or by suggestion."""

    type: Annotated[str, Choice(TYPES), Field(title="Type", description="What the cells hold.")]
    role: Annotated[str, Choice(ROLES), Field(title="Role", description="What it is used for.")]
    missing_code: Annotated[
        float | Literal["none"],
        Field(title="Missing code", description="A number, such as -999, that means no value."),
        Hints(
            presets=(None, "none", -1, 0, -999, 9999),
            none_label="detect",
            when=lambda column: column.type == "number",
        ),
    ]
    exact: Annotated[
        bool,
        Field(title="Exact labels", description="Keep apart labels such as Yes and yes."),
        Hints(when=lambda column: column.type == "category"),
    ]

    @classmethod
    def of(cls, column: ColumnDescription, choice: ColumnChoice | None) -> ColumnSettings:
        code = "none" if column.missing_code is None else column.missing_code
        found = {"type": column.type, "role": column.role, "missing_code": code, "exact": False}
        return cls.checked(**found | (choice.model_dump(exclude_none=True) if choice else {}))


def values_text(column: ColumnDescription) -> str:
    labels = column.distribution.labels
    if column.type in ("number", "date"):
        return " … ".join(labels)
    examples = ", ".join(label[:40] for label in labels[:6])
    if column.categories <= 3:
        return examples
    return tr("{count:,} different: {examples}", count=column.categories, examples=examples)


def details(column: ColumnDescription) -> str:
    """Return what the list has no room for."""
    lines = [values_text(column), tr("Missing cells: {count:,}.", count=column.missing)]
    if len(column.name) > 24:
        lines.insert(0, column.name)
    if column.reason:
        lines.append(f"{tr(ROLES[column.role].label)}: {say(column.reason)}.")
    lines += map(say, column.notes[:2])
    return "\n".join(line[:160] for line in lines if line)


def _missing_text(share: float) -> str:
    return "" if not share else "<0.1%" if share < 0.001 else f"{share:.1%}"


def _ink(column: ColumnDescription, usual: str) -> QColor:
    return QColor({"target": tokens().warning, "ignored": tokens().faint}.get(column.role, usual))


class _Painter(QStyledItemDelegate):
    def __init__(self, table: ColumnList) -> None:
        super().__init__(table)
        self._column_at: Callable[[int], ColumnDescription] = table.column_at
        self._chevron = icon("chevron")

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, cell = self._column_at(index.row()), option.rect
        option = QStyleOptionViewItem(option)
        option.palette.setColor(QPalette.ColorRole.Text, _ink(column, tokens().text))
        super().paint(painter, option, index)
        if index.column() in MENUS:
            side = em(0.8)
            self._chevron.paint(
                painter, cell.right() - side - 8, cell.center().y() - side // 2, side, side
            )
        elif index.column() == SHAPE and (counts := column.distribution.counts):
            area = QRectF(cell).adjusted(6, 4, -8, -4)
            pitch, ink = area.width() / BARS, _ink(column, tokens().accent)
            for place, count in enumerate(counts):
                height = max(area.height() * count / max(counts), count > 0)
                left = area.left() + place * pitch
                painter.fillRect(QRectF(left, area.bottom() - height, pitch - 1, height), ink)


class ColumnList(Table):
    """A click on a type or a role offers the others."""

    edited = Signal(str, object)
    """A field of ColumnChoice, and its new value."""

    def __init__(self) -> None:
        super().__init__(tr("Columns"), left=VALUES + 1)
        self.shown: Sequence[ColumnDescription] = ()
        self.leaking: Collection[str] = ()
        self.setItemDelegate(_Painter(self))
        self.horizontalHeader().setStretchLastSection(True)
        self.clicked.connect(self._offer)

    def column_at(self, row: int) -> ColumnDescription:
        return self.shown[row]

    @property
    def selected(self) -> list[ColumnDescription]:
        rows = {index.row() for index in self.selectedIndexes()}
        return [self.shown[row] for row in sorted(rows)]

    def show_columns(self, columns: Sequence[ColumnDescription]) -> None:
        names = {column.name for column in self.selected}
        self.clearSelection()
        self.shown = columns
        headings = (
            tr("Column"),
            tr("Type"),
            tr("Role"),
            tr("Missing"),
            tr("Distribution"),
            tr("Values"),
        )
        types, roles = ({n: tr(o.label) for n, o in kind.items()} for kind in (TYPES, ROLES))
        rows = [
            (
                c.name,
                types[c.type],
                roles[c.role],
                _missing_text(c.missing_share),
                "",
                "▲ " + tr("gives the target away") if c.name in self.leaking else values_text(c),
            )
            for c in columns
        ]
        self.show_rows(headings, rows)
        self.setColumnWidth(NAME, min(max(self.columnWidth(NAME), em(7)), em(12)))
        for place in (TYPE, ROLE, SHAPE):
            self.setColumnWidth(place, em(6))
        self.horizontalHeader().setStretchLastSection(False)
        self.setColumnWidth(VALUES, em(5))
        self.horizontalHeader().setStretchLastSection(True)
        scrolled = self.verticalScrollBar().value()
        kept = [row for row, column in enumerate(columns) if column.name in names]
        targets = [row for row, column in enumerate(columns) if column.role == "target"]
        self.select_rows(kept or targets[:1] or [0][: len(columns)])
        if kept:
            self.verticalScrollBar().setValue(scrolled)

    def _offer(self, index: QModelIndex) -> None:
        if index.column() not in MENUS:
            return
        field, options = MENUS[index.column()]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries: dict[Any, str] = {name: tr(option.label) for name, option in options.items()}
        for value, text in (entries | {None: tr("As suggested")}).items():
            menu.addAction(text, partial(self.edited.emit, field, value))
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
