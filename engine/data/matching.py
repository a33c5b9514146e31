"""Reading a trained model's columns from a table that it has not seen, as they were read then."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from engine.data.cautions import Caution
from engine.data.ranges import TIME_NAME, Range
from engine.data.table_inputs import CategoryInput, ColumnInput, NumberInput
from engine.data.tables.cells import Cells, Habits, Table
from engine.data.tables.columns import (
    Column,
    lost_cells,
    read_column,
    sample_of,
)
from engine.data.tables.dates import LAST_YEAR, year_of
from engine.data.tables.frame import Frame
from engine.data.tables.numbers import OTHER_MARK, Decimal, is_ambiguous
from engine.data.tables.options import ColumnChoice
from engine.data.tables.questions import (
    ORDER_NAMES,
    Answer,
    Question,
    answers_to,
    asks_for,
    decimal_doubt,
    listed,
)
from engine.data.tables.spelling import Typed, matches, tidy, truth
from engine.data.tables.units import conversion
from engine.messages import InputError, Message, Progress
from engine.shapes import Array

CERTAIN_DATES = 5
"""So many dates that only another order reads, and none against, show that the file has it."""
FEW_LEVELS = 12


@dataclass
class Report:
    """What is new or odd in the rows."""

    notes: list[Message] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)
    contradictions: list[Caution] = field(default_factory=list)
    """What shows that the whole file differs from the training data."""
    doubts: list[tuple[Message, Array]] = field(default_factory=list)
    """Each with a mask of the rows whose predictions it casts doubt on."""


def find_columns(table: Table, wanted: Sequence[str]) -> list[str]:
    """Return the table's name for each wanted column."""
    names = list(table.columns)
    places = matches(wanted, names)
    if absent := [name for name, place in zip(wanted, places, strict=True) if place < 0]:
        raise InputError(
            "The model needs columns that are missing from {file}: {absent}. It has: {names}.",
            file=table.name,
            absent=listed(absent, 20),
            names=listed(names, 20) if table.found.header else Message("no header"),
        )
    return [names[place] for place in places]


def named_by_position(table: Table, layouts: Sequence[Sequence[str]]) -> Table:
    """Name the columns of a table with no header after the first layout that has as many."""
    for names in layouts:
        if len(names) == len(table.columns):
            return replace(
                table, columns=dict(zip(names, table.columns.values(), strict=True)), typed={}
            )
    raise InputError(
        "{file} has no header and {count} columns, so the model's {wanted} cannot be found in "
        "it. Add a header that names them.",
        file=table.name,
        count=len(table.columns),
        wanted=len(layouts[-1]),
    )


def match_columns(
    table: Table, recipes: Sequence[ColumnInput], progress: Progress
) -> tuple[Frame, Report]:
    columns: list[Column] = []
    report = Report()
    for recipe, name in zip(recipes, find_columns(table, [r.name for r in recipes]), strict=True):
        share = 0.6 + 0.2 * len(columns) / len(recipes)
        tick = partial(progress, share, Message("Looking at {name}", name=name))
        match = _Match(table, name, report, tick)
        if isinstance(recipe, CategoryInput):
            columns.append(match.labels(recipe))
        else:
            columns.append(match.values(recipe))
    return Frame(tuple(columns)), report


def _shares_no_letters(column: Column, unseen: Array, recipe: CategoryInput) -> bool:
    """Whether both have text beyond ASCII, and none of it is the same: the mark of garbling."""
    is_ascii = np.array([*map(str.isascii, column.levels), True])[column.values]
    expected = not all(map(str.isascii, recipe.levels))
    return expected and not is_ascii.all() and bool(unseen[~is_ascii].all())


@dataclass
class _Match:
    table: Table
    name: str
    report: Report
    tick: Callable[[], None]

    def caution(self, kind: str, message: Message, *answers: Answer) -> None:
        message = message.with_values(name=self.name)
        self.report.cautions.append(Question(kind, (self.name,), message, answers))

    def contradiction(self, message: Message, *answers: Answer) -> None:
        if not any(self.name in earlier.columns for earlier in self.report.contradictions):
            message = message.with_values(name=self.name)
            self.report.contradictions.append(
                Question("contradiction", (self.name,), message, answers)
            )

    def doubt(self, message: Message, rows: Array) -> None:
        self.report.doubts.append((message.with_values(name=self.name), rows))

    def labels(self, recipe: CategoryInput) -> Column:
        choice = ColumnChoice(type="category", exact=True)
        column = read_column(self.table, self.name, choice, tick=self.tick)
        unseen = recipe.rows_of(column) == len(recipe.levels)
        if not unseen.any():
            return column
        texts = [(*column.levels, "")[code] for code in np.unique(column.values[unseen])]
        examples = listed([f"'{text}'" for text in texts[:6]])
        message = Message(
            "{name}: rows with a category that was unseen or rare in training: {count:,} "
            "(such as {examples}).",
            count=int(unseen.sum()),
            examples=examples,
        )
        if (recipe.other or recipe.statistics) and not unseen.all():  # as some were in training
            self.report.notes.append(message.with_values(name=self.name))
        else:
            self.caution("unseen", message)
        self.doubt(Message("{name} is unseen or rare"), unseen)
        # A few fixed categories, none of which is here: they are spelt in another way.
        is_fixed = (
            recipe.yes_no is not None and not recipe.other and len(recipe.levels) <= FEW_LEVELS
        )
        is_time = TIME_NAME.search(recipe.name) or re.search(r"(19|20)\d\d", " ".join(texts))
        is_foreign = unseen[~column.missing].all() and len({*texts} - {""}) > 1
        if is_fixed and is_foreign and not is_time:
            message = Message(
                "{name} holds {examples}, and none of the categories of training: {levels}.",
                examples=examples,
                levels=listed([f"'{level}'" for level in recipe.levels if level]),
            )
            self.contradiction(message)
        garbled = [c for c in self.table.cautions if asks_for(c, "encoding")]
        if garbled and recipe.yes_no is not None and _shares_no_letters(column, unseen, recipe):
            message = Message(
                "{name} holds {examples}, which training did not. The file may have another "
                "encoding than {encoding}.",
                examples=examples,
                encoding=self.table.found.encoding,
            )
            self.contradiction(message, *answers_to(garbled[0]))
        return column

    def values(self, recipe: NumberInput) -> Column:
        if recipe.yes_no and (cells := self.table.columns[self.name]).texts:
            means = ((text, truth(tidy(text))) for text in cells.texts)
            texts = [text if yes is None else Typed(int(yes)) for text, yes in means]
            columns = {self.name: Cells(cells.values, texts)}
            self.table = replace(self.table, columns=columns, typed={})
        if not recipe.range:
            column = self._without_memory(recipe)
        elif recipe.type == "date":
            column = self._dates(recipe)
        else:
            column = self._numbers(recipe, recipe.range)
        # Unreadable cells are reported here, however few they are.
        lost = lost_cells(self.table, self.name, column.unreadable)
        self.report.notes += [note for note in column.notes if note != lost]
        self.report.cautions += [caution for caution in column.cautions if caution.message != lost]
        missing = column.missing
        if len(column.unreadable):
            most = len(column.unreadable) > max((~missing).sum(), 1)
            if missing.all() or (most and recipe.range):
                message = Message(
                    "The model needs numbers or dates in {name}, as it had in training. {detail}"
                )
                self.contradiction(message.with_values(detail=lost))
            self.caution("left-out", lost)
            unreadable = np.isin(np.arange(len(missing)), column.unreadable)
            self.doubt(Message("{name} is unreadable"), unreadable)
            missing = missing & ~unreadable
        if missing.any():
            message = Message(
                "{name}: rows with no value, which get the training rows' median: {count:,}.",
                name=self.name,
                count=int(missing.sum()),
            )
            if recipe.flag:  # the network has learned what a missing value means
                self.report.notes.append(message)
            else:
                self.caution("guessed", message)
                self.doubt(Message("{name} is missing"), missing)
        return column

    def _read(self, recipe: NumberInput, habits: Habits) -> Column:
        code = "none" if recipe.missing_code is None else recipe.missing_code
        choice = ColumnChoice.checked(type=recipe.type, missing_code=code)
        largest = recipe.range.largest if recipe.range else None
        return read_column(self.table, self.name, choice, habits, self.tick, largest)

    def _without_memory(self, recipe: NumberInput) -> Column:
        """The file decides how it is read, and training only settles what the file leaves open."""
        column = self._read(recipe, Habits(last_year=LAST_YEAR))
        if any(map(answers_to, column.cautions)):
            return self._read(recipe, replace(recipe.habits, last_year=LAST_YEAR))
        return column

    def _dates(self, recipe: NumberInput) -> Column:
        last_year = recipe.habits.last_year or year_of(np.clip(recipe.fill, -6e5, 2e6)) + 50
        habits = replace(recipe.habits, last_year=last_year)
        column = self._read(recipe, habits)
        for caution in column.cautions:
            if asks_for(caution, "dates"):  # and training, with its plainer dates, cannot tell
                self.contradiction(caution.message, *answers_to(caution))
        if not (len(column.unreadable) and habits.dates in ORDER_NAMES) or self.table.asked.dates:
            return column
        other = max(
            (self._read(recipe, replace(habits, dates=order)) for order in ORDER_NAMES),
            key=lambda reading: np.count_nonzero(~reading.missing & column.missing),
        )
        gained = len(np.unique(other.values[column.missing & ~other.missing]))
        if not gained or other.habits.dates not in ORDER_NAMES:
            return column
        against = len(np.unique(column.values[other.missing & ~column.missing]))
        is_common = np.mean(column.missing & ~other.missing) > 0.1 and gained > max(against, 1)
        orders = {"found": ORDER_NAMES[other.habits.dates], "trained": ORDER_NAMES[habits.dates]}
        if is_common and gained >= CERTAIN_DATES and not against:
            message = Message("{name} is read {found} here, though training had it {trained}.")
            self.report.notes.append(message.with_values(name=self.name, **orders))
            return other
        if is_common:
            message = Message(
                "{name} has dates such as '{text}' that can only be {found}, but training had it "
                "{trained}. Choose the date order.",
                text=self.table.columns[self.name].text(column.unreadable[0]),
                **orders,
            )
            both = (other.habits.dates, habits.dates)
            self.contradiction(message, *(Answer(ORDER_NAMES[o], "dates", o) for o in both))
        return column

    def _numbers(self, recipe: NumberInput, seen: Range) -> Column:
        unit = recipe.habits.unit or ""
        habits = Habits(self._decimal(recipe, seen), unit=unit)
        column = self._read(recipe, habits)
        if len(column.unreadable) > np.count_nonzero(~column.missing):
            own = self._read(recipe, replace(habits, unit=None))
            if (found := own.habits.unit) and not conversion(found, unit):
                column = replace(own, notes=())
                if unit:
                    message = Message("{name} is in '{found}', but training had it in '{unit}'.")
                    self.contradiction(message.with_values(found=found, unit=unit))
                else:
                    message = Message("{name} is in '{found}', and training named no unit.")
                    self.caution("guessed", message.with_values(found=found))
        far, present = seen.far(column.values), column.values[~column.missing]
        known = {"low": seen.low, "high": seen.high}
        if seen.is_contradicted_by(present):
            message = Message(
                "Most of {name} is far from its values in training: typically {found:.6g} here, "
                "and {usual:.6g} then (from {low:.6g} to {high:.6g}). Is it in another unit?",
                found=np.median(present),
                usual=recipe.fill,
                **known,
            )
            self.contradiction(message)
            far = ~column.missing
        elif far.any():
            message = Message(
                "{name}: rows far outside the training range of {low:.6g} to {high:.6g}: "
                "{count:,} (line {lines}).",
                count=int(far.sum()),
                lines=listed(self.table.lines[far][:6].tolist()),
                **known,
            )
            self.caution("out-of-range", message)
        if far.any():
            self.doubt(Message("{name} is far out of range"), far)
        return column

    def _decimal(self, recipe: NumberInput, seen: Range) -> Decimal:
        """Keep training's mark, unless the other makes more sense. One cell changes no other."""
        sample = sample_of(self.table.columns[self.name].texts or [])
        trained, shown = recipe.habits.decimal or "point", self.table.found.decimal
        other = OTHER_MARK[trained]
        cells = Cells(np.arange(len(sample)), sample)
        trial = replace(self, table=Table("", {self.name: cells}, cells.values))
        kept, switched = (
            trial._read(recipe, replace(recipe.habits, decimal=mark)).values
            for mark in (trained, other)
        )
        fits, would_fit = (~np.isnan(values) & ~seen.far(values) for values in (kept, switched))
        gain, changes = would_fit.sum() - fits.sum(), (fits & (kept != switched)).any()
        reads_more = np.isnan(kept).sum() > np.isnan(switched).sum()
        is_harmless = not changes and (reads_more or (gain > 0 and shown != trained))
        if (
            is_harmless
            or (gain >= 2 and (reads_more or shown != trained))
            or (gain >= 0 and shown == other)
        ):
            return other
        groups = "," if trained == "point" else "."
        doubtful = [text for text in sample if is_ambiguous(text) and groups in text]
        if doubtful and gain == 0 and not (shown or self.table.asked.decimal):
            message, *answers = decimal_doubt(doubtful[0], trained)
            self.caution("guessed", message, *answers)
        return trained
