"""Giving cells a type: number, date, category or text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from engine.data.tables.cells import Habits, Table
from engine.data.tables.dates import DateOrder, dates_of_numbers, is_date, parse_date
from engine.data.tables.numbers import (
    Decimal,
    evident_mark,
    find_missing_code,
    is_ambiguous,
    is_number,
    looks_grouped,
    parse_numbers,
)
from engine.data.tables.options import ColumnChoice, ColumnType
from engine.data.tables.spelling import MISSING, folded, is_no_value, number_text, tidy
from engine.messages import Message
from engine.shapes import Array

READABLE_SHARE = 0.8
"""A column holds numbers, or dates, if this share of its cells can be read as such."""
STAND_INS, MANY_VALUES = 3, 20
"""Or if a few words, such as "unknown" or #DIV/0!, stand among many different values."""
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key|index|zip|zipcode|postcode)$)|[a-z]I[dD]$|[编序]号$"
)
_DATE_NAME = re.compile(
    r"(?i:(^|[\W_])(date|datetime|timestamp|dob|datum|fecha)($|[\W_])|ed_at$)|[a-z]Date$|日期"
)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    type: ColumnType
    values: Array
    """Numbers or days since 1970, with NaN for none; or indices into `levels`, with -1."""
    levels: tuple[str, ...] = ()
    missing_code: float | None = None
    habits: Habits = field(default_factory=Habits)
    unreadable: int = 0
    notes: tuple[Message, ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "date")

    @property
    def missing(self) -> Array:
        return np.isnan(self.values) if self.is_numeric else self.values < 0

    def take(self, rows: Array | slice) -> "Column":
        return replace(self, values=self.values[rows])

    def noting(self, message: Message) -> "Column":
        return replace(self, notes=(*self.notes, message.with_values(name=self.name)))


def read_column(
    table: Table,
    name: str,
    choice: ColumnChoice,
    habits: Habits | None = None,
    tick: Callable[[], None] = lambda: None,
) -> Column:
    """Return the typed column. `tick` is called now and then during long work."""
    key = (name, choice.type, choice.missing_code, choice.exact, habits)
    if key not in table.typed:
        tick()
        table.typed[key] = _Reading(table, name, habits or Habits(), tick).column(choice)
    column: Column = table.typed[key]
    return column


class _Reading:
    def __init__(self, table: Table, name: str, habits: Habits, tick: Callable[[], None]) -> None:
        self.table, self.name, self.habits, self.tick = table, name, habits, tick
        self.cells = cells = table.columns[name]
        self.texts = [tidy(text) for text in cells.texts or ()]
        self.sample = self.texts[:: len(self.texts) // 300 + 1]

    def column(self, choice: ColumnChoice) -> Column:
        kind = choice.type or self._likely_type()
        if kind == "date":
            return self._dates()
        if kind == "number":
            numbers = self._numbers()
            present = np.count_nonzero(~numbers.missing)
            mostly = present >= READABLE_SHARE * (present + numbers.unreadable)
            if choice.type or mostly or self._has_stand_ins(numbers):
                return _without_code(numbers, choice.missing_code)
        labels = self._labels(choice.exact)
        if choice.type:
            return replace(labels, type=choice.type)
        distinct, present = len(labels.levels), np.count_nonzero(~labels.missing)
        wordy = distinct > 50 and np.mean([len(text) for text in labels.levels[:1000]]) > 60
        scattered = distinct > max(present / 2, 20) or distinct == present >= 8
        return replace(labels, type="text") if wordy or scattered else labels

    def _has_stand_ins(self, numbers: Column) -> bool:
        codes = np.unique(self.cells.values[numbers.missing & ~self.cells.empty]).tolist()
        words = sum(not is_no_value(self.texts[code]) for code in codes) if self.texts else 0
        return words <= STAND_INS and len(self.texts) - len(codes) > MANY_VALUES

    def _likely_type(self) -> ColumnType:
        values = self.cells.values
        if self.cells.texts is None:
            present = values[~self.cells.empty][:1000]
            if _DATE_NAME.search(self.name) and len(present):
                return "number" if np.isnan(dates_of_numbers(present)).any() else "date"
            is_code = (
                ID_NAME.search(self.name) and len(present) and (present == present.round()).all()
            )
            repeats = is_code and len(np.unique(values)) <= len(values) / 2
            return "category" if repeats else "number"
        spread = values[values >= 0]
        cells = [self.texts[code] for code in spread[:: len(spread) // 300 + 1].tolist()]
        cells = [text for text in cells if not is_no_value(text)]
        if not cells:
            return "category" if self.texts else "number"
        odd = {text for text in set(cells) if not (is_number(text) or is_date(text))}
        if len(odd) <= STAND_INS and len(set(cells) - odd) > MANY_VALUES:
            cells = [text for text in cells if text not in odd]
        words = [text for text in cells if not is_number(text)]
        if len(words) > (1 - READABLE_SHARE) * len(cells):
            is_dates = sum(map(is_date, cells)) >= READABLE_SHARE * len(cells)
            return "date" if is_dates else "category"
        padded = any(re.fullmatch(r"0\d{2,}", text) for text in cells)  # 01234 is a code
        words += [text for text in cells if text[-1].isalpha() and is_number(text)]
        graded = len(self.texts) <= 12 and len(words) > len(set(words))  # 1, 2, 3+ or 1A, 2A
        return "category" if padded or graded else "number"

    def _numbers(self) -> Column:
        if self.cells.texts is None:
            values = self.cells.values.astype(float, copy=False)
            column = self._checked(Column(self.name, "number", values), ~self.cells.empty)
            return replace(column, habits=Habits(self.table.found.decimal))
        evident = self.table.asked.decimal or evident_mark(self.sample) or self.table.found.decimal
        decimal: Decimal = evident or self.habits.decimal or "point"
        parts, units = [np.empty(0)], []
        for start in range(0, len(self.texts), 5000):
            self.tick()
            numbers, their_units = parse_numbers(self.texts[start : start + 5000], decimal)
            parts.append(numbers)
            units += their_units
        numbers = np.concatenate(parts)
        # 12 kg among other kilograms is 12, but 12 k among plain numbers is not.
        written = list(compress(units, (~np.isnan(numbers)).tolist()))
        unit = written[len(written) // 2] if written else ""
        unit = unit if written.count(unit) >= READABLE_SHARE * len(written) else ""
        if any(units):
            numbers[[found not in (unit, "") for found in units]] = np.nan
        column = self._spread(Column(self.name, "number", numbers, habits=Habits(decimal)))
        if unit:
            column = column.noting(Message("{name} is read as numbers of '{unit}'.", unit=unit))
        doubtful = next(filter(is_ambiguous, self.sample), None)
        as_decimal = doubtful and ("," in doubtful) == (decimal == "comma")
        against = as_decimal and looks_grouped(self.sample) and not self.table.asked.decimal
        if doubtful and (against or not evident):
            message = Message(
                "{name}: '{text}' could have a decimal or a thousands mark. It was read as "
                "{number}; choose the decimal mark if that is wrong.",
                text=doubtful,
                number=number_text(parse_numbers([doubtful], decimal)[0][0]),
            )
            column = column.noting(message)
        return column

    @property
    def _mostly_numbers(self) -> bool:
        return sum(map(is_number, self.sample)) > len(self.sample) / 2

    def _dates(self) -> Column:
        if self.cells.texts is None or self._mostly_numbers:
            numbers = self._numbers()
            column = Column(self.name, "date", dates_of_numbers(numbers.values))
            column = self._checked(column, ~numbers.missing)
            return column.noting(Message("{name} holds numbers that are read as dates."))
        orders: list[DateOrder] = ["day-first", "month-first", "clock"]
        if self.table.asked.dates:
            orders = [self.table.asked.dates, "clock"]
        elif self.habits.dates:
            orders.sort(key=lambda order: order != self.habits.dates)
        samples = {order: self._days(self.sample, order).tobytes() for order in orders}
        distinct = [o for o in orders if o == next(f for f in orders if samples[f] == samples[o])]
        days = {order: self._days(self.texts, order) for order in distinct}
        unread = {order: np.isnan(days[order]).sum() for order in distinct}
        order = min(distinct, key=lambda order: unread[order])
        habits = Habits(dates=order if len(distinct) > 1 else None)
        column = self._spread(Column(self.name, "date", days[order], habits=habits))
        if unread.get("day-first", -1) == unread.get("month-first") == unread[order]:
            message = Message(
                "{name}: dates such as '{text}' could have the day or the month first. They were "
                "read {order}; choose the date order if that is wrong.",
                text=self.sample[0],
                order=order,
            )
            column = column.noting(message)
        return column

    def _days(self, texts: list[str], order: DateOrder) -> Array:
        days = np.empty(len(texts))
        for start in range(0, len(texts), 5000):
            self.tick()
            days[start : start + 5000] = [parse_date(t, order) for t in texts[start : start + 5000]]
        return days

    def _spread(self, column: Column) -> Column:
        """Go from a value for each distinct text to a value for each row."""
        written = np.append(~np.isnan(column.values), False)
        for index in np.flatnonzero(~written[:-1]).tolist():
            written[index] = not is_no_value(self.texts[index])
        values = np.append(column.values, np.nan)[self.cells.values]
        return self._checked(replace(column, values=values), written[self.cells.values])

    def _checked(self, column: Column, written: Array) -> Column:
        rows = np.flatnonzero(written & ~(np.abs(column.values) < 1e100))
        if not len(rows):
            return column
        values = column.values.copy()
        values[rows] = np.nan
        examples = ", ".join(f"{self.table.lines[r]} '{self.cells.text(r)[:30]}'" for r in rows[:5])
        message = Message(
            "{name}: cells that could not be read count as missing: {count:,} (line {examples}).",
            count=len(rows),
            examples=examples + (", …" if len(rows) > 5 else ""),
        )
        return replace(column, values=values, unreadable=len(rows)).noting(message)

    def _labels(self, exact: bool | None) -> Column:
        codes, texts = self.cells.coded()
        texts = self.texts or texts
        keys = texts if exact else [folded(text) for text in texts]
        letters = {text for text in texts if len(text) == 1}
        if exact is None and len(letters) - len({text.lower() for text in letters}) > 3:
            keys = texts  # an alphabet in both cases is no slip of the hand
        self.tick()
        index_of: dict[str, int] = {}
        levels: list[str] = []
        merged: dict[str, str] = {}
        renumbered = np.full(len(texts) + 1, -1, np.int32)
        # The most frequent spelling comes first, and so names the level.
        counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
        for code in np.argsort(-counts, kind="stable").tolist():
            if (text := texts[code]) not in MISSING:
                renumbered[code] = index = index_of.setdefault(keys[code], len(levels))
                if index == len(levels):
                    levels.append(text)
                elif levels[index] != text:
                    merged[text] = levels[index]
        column = Column(self.name, "category", renumbered[codes], tuple(levels))
        if not merged:
            return column
        pairs = ", ".join(f"'{text}' as '{level}'" for text, level in list(merged.items())[:3])
        return column.noting(
            Message("{name}: spellings were merged, such as {pairs}.", pairs=pairs)
        )


def _without_code(column: Column, choice: float | str | None) -> Column:
    code = find_missing_code(column.values) if choice is None else choice
    if code is None or isinstance(code, str):
        return column
    coded = column.values == code
    return replace(column, values=np.where(coded, np.nan, column.values), missing_code=code)
