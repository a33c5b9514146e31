"""A table as a source of data."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field

from engine.data.cautions import Caution
from engine.data.source import MAX_CLASSES, FileSource, RawData, Source, too_many_classes
from engine.data.split import Division, SplitKind
from engine.data.table_features import TableFeatures
from engine.data.tables.cautions import cautions
from engine.data.tables.cells import Table
from engine.data.tables.columns import GRAVE_SHARE, Column, read_column
from engine.data.tables.frame import Frame
from engine.data.tables.options import ColumnChoice, ReadOptions, Role
from engine.data.tables.questions import (
    Answer,
    asks_for,
    folded_cautions,
    folded_notes,
    guessed,
    listed,
)
from engine.data.tables.reader import cached_table
from engine.data.tables.roles import (
    MAX_CODES,
    MAX_NUMBERED_CLASSES,
    Casting,
    cast,
    likely_task,
    task_doubt,
)
from engine.data.tables.spelling import find_name, matches, number_text
from engine.data.tables.stray_rows import lines_text
from engine.data.time_order import holds_times, in_time_order
from engine.messages import InputError, Message, Progress, no_progress
from engine.shapes import Array, Task

MAX_LABEL = 500
"""Every row takes as much memory as the longest name of a class."""


class TableSource(Source):
    """A table, with the choices about its columns."""

    read: ReadOptions = Field(default_factory=ReadOptions)
    columns: dict[str, ColumnChoice] = Field(default_factory=dict)
    """Corrections, by the column's name."""
    split: SplitKind = "auto"
    split_column: str | None = None
    """The column whose groups stay together, or whose latest rows are held back."""
    legacy: bool = False

    def table(self, progress: Progress) -> Table:
        raise NotImplementedError

    def moved_to(self, other: Source) -> Source:
        """A newer export keeps the choices. A table with other columns does not."""
        if isinstance(other, TableSource) and (self.columns or self.split != "auto"):
            with suppress(InputError):
                (moved := self._choices_on(other)).interpret(no_progress)
                return moved
        return other

    def _choices_on(self, other: TableSource) -> TableSource:
        return other.changed(
            columns=self.columns | other.columns, split=self.split, split_column=self.split_column
        )

    def with_column(self, name: str, **changes: Any) -> Self:
        """Correct one column, as in with_column("zip", type="category"). None undoes it."""
        return self.with_columns([name], **changes)

    def with_columns(self, names: Iterable[str], **changes: Any) -> Self:
        blank = ColumnChoice()
        columns = self.columns | {n: self.columns.get(n, blank).changed(**changes) for n in names}
        return self.changed(columns={n: c for n, c in columns.items() if c != blank})

    def with_split(self, split: str, column: str | None = None) -> Self:
        return self.changed(split=split, split_column=column, legacy=False)

    def without_columns(self, names: Iterable[str]) -> Self:
        return self.with_columns(names, role="ignored")

    def with_targets(self, names: Iterable[str]) -> Self:
        """Make these columns the targets, in place of any others."""
        earlier = [name for name, choice in self.columns.items() if choice.role == "target"]
        return self.with_columns(earlier, role=None).with_columns(names, role="target")

    def fitted(self, progress: Progress) -> Self:
        """Drop the choices about columns that the file, as it is now read, does not have."""
        names = list(self.table(progress).columns)
        found = zip(self.columns.items(), matches(self.columns, names), strict=True)
        by = self.split_column
        return self.changed(
            columns={name: choice for (name, choice), at in found if at >= 0},
            split_column=by if by and matches([by], names)[0] >= 0 else None,
        )

    def interpret(self, progress: Progress) -> Interpretation:
        table = self.table(progress)
        names = list(table.columns)
        has_target = any(choice.role == "target" for choice in self.columns.values())
        choices = {
            name: choice.changed(role=None) if has_target and choice.role == "target" else choice
            for name, choice in table.declared.items()
        }
        for given, choice in self.columns.items():
            name = given if given in table.columns else find_name(given, names)
            earlier = choices.get(name, ColumnChoice())
            choices[name] = earlier.changed(**choice.model_dump(exclude_none=True))
        columns = {}
        for index, name in enumerate(names):
            message = Message("Looking at {name}", name=name)
            tick = partial(progress, 0.6 + 0.2 * index / len(names), message)
            columns[name] = read_column(table, name, choices.get(name, ColumnChoice()), tick=tick)
        by = self.split_column if self.split in ("group", "time") else None
        by = find_name(by, names) if by else None
        if self.split == "time" and not by:
            times = [column for column in columns.values() if holds_times(column)]
            likely = times[0] if len(times) == 1 else in_time_order(times)
            by = likely.name if likely else None
        roles = {name: choice.role for name, choice in choices.items() if choice.role}
        castings = cast(
            columns, roles, by if self.split == "group" else None, bool(table.found.header)
        )
        targets = [name for name, casting in castings.items() if casting.role == "target"]
        if len(targets) == 1 and not (choice := choices.get(targets[0], ColumnChoice())).type:
            columns[targets[0]] = _as_written(table, columns[targets[0]], choice)
        return Interpretation(table, columns, castings, self.split, by, self.legacy, choices)

    def load(self, progress: Progress) -> RawData:
        return self.interpret(progress).raw_data()


class TableFile(TableSource, FileSource):
    kind: Literal["table"] = "table"

    def __hash__(self) -> int:
        return hash((self.path, self.read))

    def table(self, progress: Progress) -> Table:
        return cached_table(self.file, self.read, progress)

    def _choices_on(self, other: TableSource) -> TableSource:
        """Another file is also read in the same way."""
        if not isinstance(other, TableFile):
            return super()._choices_on(other)
        if self.legacy and Path(other.path).name != Path(self.path).name:
            split = "auto" if self.split == "random" else self.split
            return self.changed(path=other.path, legacy=False, split=split)
        return self.changed(path=other.path)


@dataclass(frozen=True, eq=False)
class Interpretation:
    """A table whose columns have types and roles."""

    table: Table
    columns: dict[str, Column]
    castings: dict[str, Casting]
    split: SplitKind
    split_column: str | None
    legacy: bool
    choices: dict[str, ColumnChoice]

    def having(self, role: Role) -> list[Column]:
        return [self.columns[name] for name, found in self.castings.items() if found.role == role]

    @property
    def times(self) -> list[Column]:
        targets = self.having("target")
        return [c for c in self.columns.values() if holds_times(c) and c not in targets]

    @property
    def labelled(self) -> Array:
        """A mask of the rows that have every target."""
        return np.asarray(~np.any([column.missing for column in self.having("target")], axis=0))

    @property
    def task(self) -> Task | None:
        targets = self.having("target")
        return likely_task(targets) if targets else None

    def cautions(self, task: Task | None = None) -> list[Caution]:
        """Return the leaks and any imbalance, for the given task or else the likely one."""
        targets, features = self.having("target"), self.having("feature")
        return [
            note
            for target in targets
            for note in cautions(features, target, task or likely_task(targets))
        ]

    def remarks(self) -> list[Message]:
        """Return the routine notes: what was left out, converted or read as missing."""
        notes = [*self.table.notes, *self.table.left_out]
        for name, column in self.columns.items():
            casting = self.castings[name]
            if casting.reason and casting.role == "ignored":
                notes.append(Message("{name} is left out: {why}.", name=name, why=casting.reason))
            elif casting.reason:
                notes.append(Message("{name} is the target: {why}.", name=name, why=casting.reason))
            if casting.role != "ignored":
                notes += [*column.notes, *(c.message for c in column.cautions if self._is_mild(c))]
        notes += [c.message for c in self._unlabelled() if self._is_mild(c)]
        return folded_notes(notes)

    def guesses(self) -> list[Caution]:
        """Return what was guessed or left out, where that could change the answer."""
        found: list[Caution] = [*self.table.cautions]
        found += [casting.question for casting in self.castings.values() if casting.question]
        found += task_doubt(self.having("target")) if self.task else []
        coded: dict[float, list[str]] = {}
        for name, column in self.columns.items():
            role, choice = self.castings[name].role, self.choices.get(name, ColumnChoice())
            if role != "ignored" or (not choice.role and (choice.type or column.type == "text")):
                found += column.cautions
            if (
                role != "ignored"
                and column.missing_code is not None
                and choice.missing_code is None
            ):
                coded.setdefault(column.missing_code, []).append(name)
        for code, names in coded.items():
            message = Message(
                "{code} is read as a missing value in {names}. Set the missing code to none if "
                "it is a real value.",
                code=number_text(code),
                names=listed(names, 8),
            )
            answers = (
                Answer(Message("Missing"), "missing_code", code),
                Answer(Message("A real value"), "missing_code", "none"),
            )
            found.append(guessed(names, message, *answers))
        return folded_cautions([c for c in (*found, *self._unlabelled()) if not self._is_mild(c)])

    def _unlabelled(self) -> list[Caution]:
        if self.task is None or not len(lines := self.table.lines[~self.labelled]):
            return []
        message = Message("Rows with no target left out: {count:,} (line {lines}).")
        message = message.with_values(count=len(lines), lines=lines_text(lines))
        kind = "left-out" if len(lines) >= GRAVE_SHARE * len(self.table) else "routine"
        return [Caution(kind, tuple(column.name for column in self.having("target")), message)]

    def _is_mild(self, caution: Caution) -> bool:
        """How an input's categories are spelt matters little. The classes are the answer."""
        is_spelling = asks_for(caution, "exact")
        return caution.kind == "routine" or (
            is_spelling and self.castings[caution.columns[0]].role != "target"
        )

    def check(self) -> None:
        """Raise the reason, if there is one, why nothing can be learned with these roles."""
        targets = self.having("target")
        if not targets:
            raise InputError(
                "No column of {file} looks like a target. Choose one.", file=self.table.name
            )
        for target in targets:
            if target.type == "date" or (len(targets) > 1 and not target.is_numeric):
                raise InputError(
                    "{name} cannot be a target. Choose one column of classes, or any number of "
                    "columns of numbers.",
                    name=target.name,
                )
            if len(target.levels) > MAX_CLASSES:
                raise too_many_classes(target.name, len(target.levels))
            if len(longest := max(target.levels, key=len, default="")) > MAX_LABEL:
                raise InputError(
                    "{name} has a class whose name is over {limit} characters long: '{start}…'. "
                    "Look for a stray quotation mark there, or choose another target.",
                    name=target.name,
                    limit=MAX_LABEL,
                    start=" ".join(longest[:40].split()),
                )
        if not self.labelled.any():
            raise InputError("No row has a value for {name}.", name=targets[0].name)
        if not self.having("feature"):
            raise InputError(
                "No column of {file} is left to predict {name} from. Make one a feature, or "
                "check the separator.",
                file=self.table.name,
                name=targets[0].name,
            )
        if self.split in ("group", "time") and not self.split_column:
            raise InputError("Choose the column to split by (--group-by or --order-by).")
        if self.split == "time" and not self.columns[self.split_column or ""].is_numeric:
            raise InputError(
                "{name} holds neither dates nor numbers, so it cannot put the rows in order.",
                name=self.split_column,
            )

    def raw_data(self) -> RawData:
        self.check()
        targets, labelled = self.having("target"), self.labelled
        rows = slice(None) if labelled.all() else np.flatnonzero(labelled)
        features = Frame(tuple(self.having("feature")))[rows]
        by = self.columns[self.split_column].take(rows) if self.split_column else None
        times = [column.take(rows) for column in self.times]
        return RawData(
            TableFeatures(features, self.table, np.flatnonzero(labelled)),
            _target_values([target.take(rows).in_percent() for target in targets]),
            likely_task(targets),
            tuple(column.name for column in targets),
            Division(self.split, by, tuple(times), by_position=self.legacy),
            notes=self.remarks(),
            cautions=self.guesses(),
            in_percent=tuple(target.habits.unit == "%" for target in targets),
        )


def _as_written(table: Table, target: Column, choice: ColumnChoice) -> Column:
    """Classes that only look like numbers keep their spelling: 01 and 02, or 1.1 and 1.10."""
    texts = table.columns[target.name].texts
    if target.type != "number" or not texts or len(texts) > min(MAX_CODES, len(table) / 2):
        return target
    labels = read_column(table, target.name, choice.changed(type="category"))
    numbers = np.unique(target.values[~target.missing])
    is_padded = any(re.fullmatch(r"0\d+", level) for level in labels.levels)
    is_finer = len(labels.levels) > len(numbers) and (numbers != numbers.round()).any()
    is_alike = np.array_equal(labels.missing, target.missing)
    is_few = len(numbers) <= MAX_NUMBERED_CLASSES or (
        is_padded and likely_task([target]) == "classification"
    )
    return labels if (is_padded or is_finer) and is_few and is_alike else target


def _target_values(targets: list[Column]) -> Array:
    if len(targets) > 1:
        return np.stack([target.values for target in targets], axis=1)
    values = targets[0].values
    if not targets[0].is_numeric:
        return np.asarray(np.array(targets[0].levels)[values])
    whole = (values == values.round()).all() and np.abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values
