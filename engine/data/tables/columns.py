"""Giving cells a type: number, date, category or text."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from engine.data.cautions import Caution
from engine.data.tables.cells import Habits, Table
from engine.data.tables.dates import (
    LAST_YEAR,
    ORDERS,
    DateOrder,
    date_text,
    dates_of_numbers,
    is_date,
    likely_last_year,
    likely_orders,
    parse_date,
    short_years,
)
from engine.data.tables.labels import find_labels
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
from engine.data.tables.questions import Answer, decimal_doubt, guessed, listed, order_doubt
from engine.data.tables.spelling import is_no_value, tidy
from engine.data.tables.units import conversion, is_measure, is_money
from engine.messages import Message
from engine.shapes import Array

READABLE_SHARE = 0.8
"""A column holds numbers, or dates, if this share of its cells can be read as such."""
STAND_INS, MANY_VALUES = 3, 20
"""Or if a few words, such as "unknown" or #DIV/0!, stand among many different values."""
GRAVE_SHARE = 0.05
"""Losing this share of a column's cells, or of the rows, could change the answer."""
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
    rises: bool = False
    """Whether its numbers never fall from one row of the file to the next, like a counter's."""
    unreadable: Array = field(default_factory=lambda: np.empty(0, int))
    """The rows of the file whose cells could not be read."""
    notes: tuple[Message, ...] = ()
    cautions: tuple[Caution, ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "date")

    @property
    def missing(self) -> Array:
        return np.isnan(self.values) if self.is_numeric else self.values < 0

    def in_percent(self) -> Column:
        """Return a target as it is learned and shown: 14% as 14. Among inputs it is 0.14."""
        if self.habits.unit != "%":
            return self
        return replace(self, values=(100 * self.values).round(10))

    def take(self, rows: Array | slice) -> Column:
        return replace(self, values=self.values[rows])

    def noting(self, message: Message) -> Column:
        return replace(self, notes=(*self.notes, message.with_values(name=self.name)))

    def asking(self, message: Message, *answers: Answer) -> Column:
        question = guessed([self.name], message.with_values(name=self.name), *answers)
        return replace(self, cautions=(*self.cautions, question))


def read_column(
    table: Table,
    name: str,
    choice: ColumnChoice,
    habits: Habits | None = None,
    tick: Callable[[], None] = lambda: None,
    largest: float | None = None,
) -> Column:
    """Return the typed column. `tick` is called now and then during long work.

    What `habits` leaves open is detected. `largest` is the size of the largest value in training.
    """
    key = (name, choice.type, choice.missing_code, choice.exact, habits, largest)
    if key not in table.typed:
        tick()
        table.typed[key] = _Reading(table, name, habits or Habits(), tick, largest).column(choice)
    column: Column = table.typed[key]
    return column


def sample_of(texts: list[str]) -> list[str]:
    return [tidy(text) for text in texts[:: len(texts) // 300 + 1]]


def lost_cells(table: Table, name: str, rows: Array) -> Message:
    cells = table.columns[name]
    return Message(
        "{name}: cells that could not be read count as missing: {count:,} (line {examples}).",
        name=name,
        count=len(rows),
        examples=listed([f"{table.lines[row]} '{cells.text(row)[:30]}'" for row in rows[:6]]),
    )


class _Reading:
    def __init__(
        self,
        table: Table,
        name: str,
        habits: Habits,
        tick: Callable[[], None],
        largest: float | None,
    ) -> None:
        self.table, self.name, self.habits, self.tick = table, name, habits, tick
        self.cells, self.largest = table.columns[name], largest
        self.texts = [tidy(text) for text in self.cells.texts or ()]
        self.sample = sample_of(self.texts)

    def column(self, choice: ColumnChoice) -> Column:
        kind = choice.type or self._likely_type()
        if kind == "date":
            return self._dates()
        if kind == "number":
            numbers = self._numbers()
            lost = len(numbers.unreadable)
            mostly = not lost or lost <= (1 - READABLE_SHARE) * (lost + (~numbers.missing).sum())
            if choice.type or mostly or self._has_stand_ins(numbers):
                return _without_code(numbers, choice.missing_code)
        labels = self._labels(choice.exact)
        if choice.type:
            return replace(labels, type=choice.type)
        distinct, present = len(labels.levels), np.count_nonzero(~labels.missing)
        wordy = distinct > 50 and np.mean([len(text) for text in labels.levels[:1000]]) > 60
        if not (wordy or distinct > max(present / 2, 20) or distinct == present >= 8):
            return labels
        text = replace(labels, type="text", notes=(), cautions=())
        if kind != "number":
            return text
        message = Message(
            "{name} looks like numbers, but too many cells, such as '{text}', cannot be read as "
            "the others are. It counts as text.",
            text=self.cells.text(numbers.unreadable[0])[:30],
        )
        return text.asking(message, Answer(Message("Read as numbers"), "type", "number"))

    def _has_stand_ins(self, numbers: Column) -> bool:
        codes = np.unique(self.cells.values[numbers.missing & ~self.cells.empty]).tolist()
        words = sum(not is_no_value(self.texts[code]) for code in codes) if self.texts else 0
        return words <= STAND_INS and len(self.texts) - len(codes) > MANY_VALUES

    def _likely_type(self) -> ColumnType:
        values = self.cells.values
        if self.cells.texts is None:
            if not (_DATE_NAME.search(self.name) or ID_NAME.search(self.name)):
                return "number"
            present = values[~self.cells.empty][:1000]
            if _DATE_NAME.search(self.name) and len(present):
                return "number" if np.isnan(dates_of_numbers(present)).any() else "date"
            is_code = len(present) and (present == present.round()).all()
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
        words = [text for text in cells if not _is_amount(text)]
        if len(words) > (1 - READABLE_SHARE) * len(cells):
            is_dates = sum(map(is_date, cells)) >= READABLE_SHARE * len(cells)
            return "date" if is_dates else "category"
        padded = any(re.fullmatch(r"0\d{2,}", text) for text in cells)  # 01234 is a code
        endings = ((text, re.sub(r".*[\d ]", "", text)) for text in cells if is_number(text))
        words += [text for text, ending in endings if ending.isalpha() and not is_measure(ending)]
        graded = len(self.texts) <= 12 and len(words) > len(set(words))  # 1, 2, 3+ or 1A, 2A
        return "category" if padded or graded else "number"

    def _numbers(self) -> Column:
        if self.cells.texts is None:
            habits = Habits(self.table.found.decimal, unit=self.habits.unit or "")
            values = self.cells.values.astype(float, copy=False)
            column = Column(self.name, "number", values, habits=habits)
            column = self._checked(column, np.abs(values) >= 1e100)
            return self._percentages(column, np.zeros(len(values), bool)) if habits.unit else column
        given = self.table.asked.decimal or self.habits.decimal
        evident = given or evident_mark(self.sample) or self.table.found.decimal
        decimal: Decimal = evident or "point"
        parts, units = [np.empty(0)], []
        for start in range(0, len(self.texts), 5000):
            self.tick()
            numbers, their_units = parse_numbers(self.texts[start : start + 5000], decimal)
            parts.append(numbers)
            units += their_units
        numbers = np.concatenate(parts)
        written = Counter(compress(units, (~np.isnan(numbers)).tolist()))
        unit = _usual_unit(written) if self.habits.unit is None else self.habits.unit
        factors = {found: conversion(found, unit) or np.nan for found in written}
        if any(factor != 1 for factor in factors.values()):
            numbers *= [factors.get(found, np.nan) for found in units]
        column = self._spread(
            Column(self.name, "number", numbers, habits=Habits(decimal, unit=unit))
        )
        if converted := [found for found, factor in factors.items() if 0 < factor != 1]:
            message = Message("{name}: '{found}' was converted to '{unit}'.")
            column = column.noting(message.with_values(found=converted[0], unit=unit))
        elif self.habits.unit is None and unit not in ("", "%") and not is_money(unit):
            column = column.noting(Message("{name} is read as numbers of '{unit}'.", unit=unit))
        if "%" in (unit, *written):
            signed = np.array([found == "%" for found in (*units, "")])
            column = self._percentages(column, signed[self.cells.values])
        doubtful = next(filter(is_ambiguous, self.sample), None)
        as_decimal = doubtful and ("," in doubtful) == (decimal == "comma")
        if doubtful and not given and (not evident or (as_decimal and looks_grouped(self.sample))):
            column = column.asking(*decimal_doubt(doubtful, decimal))
        return column

    def _percentages(self, column: Column, signed: Array) -> Column:
        """50 among percentages is 50%, and 0.5 is too. Their size tells which is meant."""
        in_percent, sizes = column.habits.unit == "%", np.abs(column.values)
        odd, usual = ~column.missing & (signed != in_percent), signed == in_percent
        if not odd.any() or not (in_percent or signed.any()):
            return column
        limit = 1.5 * (self.largest or np.fmax.reduce(sizes[usual], initial=0))
        if in_percent:
            factor = 0.01 if np.mean(sizes[odd] > limit) > 0.5 else 1
            if factor == 1 and signed.any() and (sizes[odd] > limit).any():
                factor, odd = 0.01, odd & (sizes > limit)
        else:
            factor = 100 if limit > 2 and np.mean(100 * sizes[odd] <= limit) > 0.5 else 1
        if factor == 1 and self.cells.texts is None:  # as a spreadsheet stores percentages
            return column
        values, row = np.where(odd, column.values * factor, column.values), int(odd.argmax())
        message = Message(
            "{name} is written both with and without a % sign. '{text}' (line {line}) was read as "
            "{value}; cells like it: {count:,}.",
            text=self.cells.text(row),
            line=self.table.lines[row],
            value=f"{100 * values[row]:g}%" if in_percent else f"{values[row]:g}",
            count=int(odd.sum()),
        )
        return replace(column, values=values).asking(message)

    def _dates(self) -> Column:
        if self.cells.texts is None or sum(map(_is_amount, self.sample)) > len(self.sample) / 2:
            numbers = self._numbers()
            column = Column(self.name, "date", dates_of_numbers(numbers.values))
            lost = column.missing & ~numbers.missing
            lost[numbers.unreadable] = True
            message = Message("{name} holds numbers that are read as dates.")
            return self._checked(column, lost).noting(message)
        given = self.table.asked.dates or self.habits.dates
        orders: tuple[DateOrder, ...] = (given,) if given else ORDERS
        if self.table.asked.dates:  # which says nothing of a column of times, such as 18.00.00
            orders = ("clock",) if self.habits.dates == "clock" else (*orders, "clock")
        samples = {order: self._days(self.sample, order).tobytes() for order in orders}
        distinct = [o for o in orders if o == next(f for f in orders if samples[f] == samples[o])]
        days = {order: self._days(self.texts, order) for order in distinct}
        order, *rivals = likely_orders(days)
        years = short_years(self.sample, order)
        chosen = self.table.asked.last_year or self.habits.last_year
        last_year = (chosen or likely_last_year(years)) if years else None
        values = self._days(self.texts, order, last_year) if last_year else days[order]
        matters = samples[order] != self._days(self.sample, _another(order)).tobytes()
        habits = Habits(dates=order if matters else None, last_year=last_year)
        column = self._spread(Column(self.name, "date", values, habits=habits))
        if rivals:
            apart = np.nan_to_num(np.abs(days[order] - days[rivals[0]]), nan=-1)
            text = self.texts[apart.argmax()]
            column = column.asking(*order_doubt(text, [order, *rivals], last_year))
        if not chosen and any(30 <= year < 70 for year in years):
            message = Message(
                "{name} has years of two digits. Its dates were read as {first} to {last}; choose "
                "the last year that two digits can mean if that is wrong.",
                first=date_text(np.nanmin(values)),
                last=date_text(np.nanmax(values)),
            )
            answers = (
                Answer(Message("{first} to {last}", first=year - 99, last=year), "last_year", year)
                for year in dict.fromkeys([last_year or LAST_YEAR, 1999, 2099])
            )
            column = column.asking(message, *answers)
        return column

    def _days(self, texts: list[str], order: DateOrder, last_year: int = LAST_YEAR) -> Array:
        days = np.empty(len(texts))
        for start in range(0, len(texts), 5000):
            self.tick()
            part = slice(start, start + 5000)
            days[part] = [parse_date(text, order, last_year) for text in texts[part]]
        return days

    def _spread(self, column: Column) -> Column:
        """Go from a value for each distinct text to a value for each row."""
        lost = np.append(~(np.abs(column.values) < 1e100), False)
        for index in np.flatnonzero(lost).tolist():
            lost[index] = not is_no_value(self.texts[index])
        values = np.append(column.values, np.nan)[self.cells.values]
        return self._checked(replace(column, values=values), lost[self.cells.values])

    def _checked(self, column: Column, lost: Array) -> Column:
        if not len(rows := np.flatnonzero(lost)):
            return column
        column = replace(column, values=np.where(lost, np.nan, column.values), unreadable=rows)
        message = lost_cells(self.table, self.name, rows)
        if len(rows) < GRAVE_SHARE * len(lost):
            return column.noting(message)
        return replace(column, cautions=(Caution("left-out", (self.name,), message),))

    def _labels(self, exact: bool | None) -> Column:
        codes, texts = self.cells.coded()
        self.tick()
        labels = find_labels(codes, self.texts or texts, exact)
        column = Column(self.name, "category", labels.codes, labels.levels)
        if not labels.alike:
            return column
        pairs = listed([f"'{text}' / '{fellow}'" for text, fellow in labels.alike], 3)
        if labels.merged:
            message = Message("{name}: spellings were merged, such as {pairs}.", pairs=pairs)
        else:
            message = Message("{name}: spellings were kept apart, such as {pairs}.", pairs=pairs)
        if exact is not None:
            return column.noting(message)
        answers = (
            Answer(Message("Keep apart"), "exact", True),
            Answer(Message("Merge"), "exact", False),
        )
        return column.asking(message, *answers)


def _is_amount(text: str) -> bool:
    """1960 Jan is a month, and no number of Jans."""
    return is_number(text) and not (text[-1].isalpha() and is_date(text))


def _another(order: DateOrder) -> DateOrder:
    return "month-first" if order == "day-first" else "day-first"


def _usual_unit(written: Counter[str]) -> str:
    """12 kg among other weights is a weight, but 12 k among plain numbers is a slip."""
    unit = next((unit for unit, _ in written.most_common(2) if unit), "")
    alike = sum(count for found, count in written.items() if found and conversion(found, unit))
    share = 0.5 if unit == "%" or is_money(unit) else READABLE_SHARE
    return unit if alike >= share * written.total() else ""


def _without_code(column: Column, choice: float | str | None) -> Column:
    values = column.values
    rises = len(values) > 2 and all((np.diff(part) >= 0).all() for part in (values[:100], values))
    column = replace(column, rises=rises)
    code = find_missing_code(values) if choice is None else choice
    if code is None or isinstance(code, str):
        return column
    return replace(column, values=np.where(values == code, np.nan, values), missing_code=code)
