"""Corrections to a table's reading, as they are typed on the command line or in Python."""

from collections.abc import Sequence
from typing import Any

from engine.data.cautions import Caution
from engine.data.dataset import DataSettings
from engine.data.source import Source
from engine.data.tables.options import ReadOptions
from engine.data.tables.questions import Answer
from engine.data.tables.source import TableSource
from engine.messages import InputError, no_progress

Names = str | Sequence[str]


def answered(data: DataSettings, question: Caution, answer: Answer) -> DataSettings:
    """Return the settings with a question about their table settled."""
    source, change = data.source, {answer.setting: answer.value}
    if answer.setting == "task":
        return data.changed(**change)
    assert isinstance(source, TableSource)
    if answer.setting in ReadOptions.model_fields:
        return data.changed(source=source.changed(read=source.read.changed(**change)))
    columns = [answer.column] if answer.column else question.columns
    return data.changed(source=source.with_columns(columns, **change))


def corrected(source: Source, **corrections: Any) -> Source:
    """Return the source with the corrections that `_corrected` takes."""
    if isinstance(source, TableSource):
        return _corrected(source, **corrections)
    if corrections and corrections != {"split": "random"}:
        raise InputError(
            "The option '{option}' is for tables, and {name} is not a table file.",
            option=min(corrections).replace("_", "-"),
            name=source.title,
        )
    return source


def _corrected(
    source: TableSource,
    target: Names = (),
    ignore: Names = (),
    feature: Names = (),
    type: Names = (),
    missing_code: Names = (),
    exact_labels: Names = (),
    split: str | None = None,
    merge_labels: Names = (),
    group_by: str | None = None,
    order_by: str | None = None,
    **read: Any,
) -> TableSource:
    source = source.changed(read=source.read.changed(**read))
    if both := {*_listed(target)} & {*_listed(ignore), *_listed(feature)}:
        raise InputError("{name} is the target, so it can have no other role.", name=min(both))
    for role, names in (("feature", feature), ("ignored", ignore)):
        for name in _listed(names):
            source = source.with_column(name, role=role)
    if target:
        source = source.with_targets(_listed(target))
    source = source.with_columns(_listed(exact_labels), exact=True)
    source = source.with_columns(_listed(merge_labels), exact=False)
    for assignment in _listed(type):
        name, _, kind = assignment.rpartition("=")
        if not name:
            raise InputError("Write a type as COLUMN=TYPE, as in zip=category.")
        source = source.with_column(name, type=kind)
    for assignment in _listed(missing_code):
        name, _, code = assignment.rpartition("=")
        for column in [name] if name else source.interpret(no_progress).columns:
            source = source.with_column(column, missing_code=code)
    if group_by and order_by:
        raise InputError("Split by group or by time, not both.")
    named = "group" if group_by else "time" if order_by else None
    if named and split not in (None, named):
        raise InputError("A split by {named} cannot also be '{split}'.", named=named, split=split)
    if named:
        source = source.with_split(named, group_by or order_by)
    elif split:
        source = source.with_split(split, source.split_column if split == source.split else None)
    return source


def _listed(names: Names) -> Sequence[str]:
    return [names] if isinstance(names, str) else names
