"""What a person can say about how a table is read. None always means "detect it"."""

import io
from typing import Annotated, Literal

from pydantic import Field, field_validator

from engine.settings import Hints, Settings

ColumnType = Literal["number", "category", "date", "text"]
Role = Literal["feature", "target", "ignored"]

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "spaces": " ", "gaps": "  "}
"""Gaps are two spaces or more, so that a cell such as New York stays whole."""
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030")


class ReadOptions(Settings):
    separator: Annotated[
        str | None,
        Field(title="Separator"),
        Field(
            description="Between cells: comma, semicolon, tab, bar, spaces, gaps (two spaces or "
            "more) or any one character."
        ),
        Hints(presets=(None, *SEPARATORS), none_label="detect"),
    ] = None
    header: Annotated[
        bool | None, Field(title="Header", description="Whether the first row names the columns.")
    ] = None
    skip_lines: Annotated[
        int | None,
        Field(ge=0, le=10**6, title="Lines above", description="Lines to skip above the table."),
        Hints(presets=(None, 0, 1, 2, 3), none_label="detect"),
    ] = None
    decimal: Annotated[
        Literal["point", "comma"] | None,
        Field(title="Decimal mark", description="point for 1,234.5 or comma for 1.234,5."),
        Hints(presets=(None, "point", "comma"), none_label="detect"),
    ] = None
    dates: Annotated[
        Literal["day-first", "month-first", "year-first"] | None,
        Field(title="Date order"),
        Field(description="How to read 01/02/03: day-first, month-first or year-first."),
        Hints(presets=(None, "day-first", "month-first", "year-first"), none_label="detect"),
    ] = None
    last_year: Annotated[
        int | None,
        Field(ge=1000, le=9999, title="Last year"),
        Field(description="The latest year that two digits can mean: with 2030, 45 is 1945."),
        Hints(presets=(None, 1999, 2030, 2099), none_label="detect"),
    ] = None
    encoding: Annotated[
        str | None,
        Field(title="Encoding", description="How the text is stored, such as utf-8 or cp1251."),
        Hints(presets=(None, *ENCODINGS, "cp1250", "cp1251", "cp932", "big5"), none_label="detect"),
    ] = None
    sheet: Annotated[
        str | None, Field(title="Sheet", description="The name of a workbook's sheet.")
    ] = None

    @field_validator("separator")
    @classmethod
    def _is_a_separator(cls, separator: str | None) -> str | None:
        if separator is None or separator in SEPARATORS:
            return separator
        names = {character: name for name, character in SEPARATORS.items()} | {"\\t": "tab"}
        if separator in names:
            return names[separator]
        if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
            raise ValueError(f"give one ASCII character, or one of {', '.join(SEPARATORS)}")
        return separator

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, encoding: str | None) -> str | None:
        try:
            io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
        except LookupError:
            raise ValueError(f"there is no encoding called {encoding}") from None
        return encoding


class ColumnChoice(Settings):
    """A person's corrections to one column."""

    type: ColumnType | None = None
    role: Role | None = None
    missing_code: float | Literal["none"] | None = None
    """The number that stands for a missing value, or "none" if every number is meant."""
    exact: bool | None = None
    """Whether labels that differ only in letter case or a final full stop are kept apart.
    With None they are, unless one spelling is much the rarer."""
