"""Immutable settings that describe themselves.

The inspector, the panels, the command line and the file schema are all derived from these
declarations, so a new setting or kind needs no code in the window.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Any, ClassVar, Self, Union

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from engine.messages import InputError, Message


class Settings(BaseModel):
    """A validated value that never changes."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def changed(self, **changes: Any) -> Self:
        """Return a copy with some fields replaced. Unlike `model_copy`, this validates."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.checked(**(fields | changes))

    def rebased(self, base: Self, onto: Self) -> Self:
        """Return `onto` with the changes that lead from `base` to this value."""
        if onto == base or not type(self) is type(base) is type(onto):
            return self
        changes = {
            name: new.rebased(old, getattr(onto, name)) if isinstance(new, Settings) else new
            for name, new in self
            if new != (old := getattr(base, name))
        }
        try:
            return onto.changed(**changes)
        except InputError:  # the two changes do not go together
            return self

    @classmethod
    def checked(cls, **fields: Any) -> Self:
        """Construct from values that a user gave, with an InputError if they are unfit."""
        try:
            return cls(**fields)
        except ValidationError as error:
            raise InputError(explain(error)) from None


_NOT_A_NUMBER, _NOT_WHOLE = Message("give a number"), Message("give a whole number")
_REASONS = {
    "greater_than": Message("give a number above {gt:,.12g}"),
    "greater_than_equal": Message("give {ge:,.12g} or more"),
    "less_than": Message("give a number below {lt:,.12g}"),
    "less_than_equal": Message("give {le:,.12g} or less"),
    "literal_error": Message("choose from {expected}"),
    "union_tag_invalid": Message("choose from {expected_tags}"),
    "missing": Message("this is required"),
    "extra_forbidden": Message("there is no such setting"),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), _NOT_A_NUMBER),
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), _NOT_WHOLE),
}
"""Plain words for pydantic's common faults. The others keep its wording."""


def _reason(fault: ErrorDetails) -> Message | str:
    values = fault.get("ctx", {})
    if reason := _REASONS.get(fault["type"]):
        return reason.with_values(**values)
    if fault["type"] == "value_error":
        given = values["error"].args[0]
        return given if isinstance(given, Message) else Message(str(values["error"]).rstrip("."))
    return fault["msg"].rstrip(".")


def placed(place: str, reason: Message | str) -> Message:
    return Message("{place}: {reason}", place=place, reason=reason)


def explain(error: ValidationError) -> Message:
    """Word the first few faults of a validation error, each with its place."""
    faults = [
        placed(".".join(map(str, fault["loc"])), _reason(fault)) if fault["loc"] else _reason(fault)
        for fault in error.errors()[:3]
    ]
    joined = reduce(lambda a, b: Message("{first}; {second}", first=a, second=b), faults)
    return Message("{reason}.", reason=joined)


class Kind:
    """One entry of a registry: an activation, a loss, an optimiser and so on."""

    name: ClassVar[str]
    """As written in files and on the command line."""
    label: ClassVar[str]
    summary: ClassVar[str]
    """One sentence for the tooltip, with the formula if there is one."""


def registry[K: type[Kind]](*kinds: K) -> dict[str, K]:
    return {kind.name: kind for kind in kinds}


@dataclass(frozen=True)
class Option:
    """A choice that needs no code of its own."""

    label: str
    summary: str


@dataclass(frozen=True, eq=False)
class Choice:
    """Marks a text field whose value is a key of `options`."""

    options: Mapping[str, type[Kind] | Option]

    def __get_pydantic_core_schema__(self, _: type, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.literal_schema(list(self.options))


@dataclass(frozen=True, eq=False)
class Hints:
    """How a field is best offered to a person."""

    presets: tuple[float | str | None, ...] = ()
    """Values to pick from; others can still be typed."""
    step: float = 1
    none_label: str = ""
    """What None means for this field."""
    advanced: bool = False
    """Folded away until asked for."""
    when: Callable[[Any], bool] | None = None
    """Given the settings, whether the field has any effect."""


def one_of(kinds: Mapping[str, type[Settings]]) -> Any:
    """Return the type of a field that holds any of `kinds`, told apart by their `kind` field."""
    return Annotated[Union[tuple(kinds.values())], Field(discriminator="kind")]  # noqa: UP007


def registry_by_kind[S: Settings](*kinds: type[S]) -> dict[str, type[S]]:
    return {kind.model_fields["kind"].default: kind for kind in kinds}


def marker[M](field: FieldInfo, kind: type[M]) -> M | None:
    """Return the field's annotation of that kind, such as its Choice."""
    return next((item for item in field.metadata if isinstance(item, kind)), None)


def hints_of(field: FieldInfo) -> Hints:
    return marker(field, Hints) or Hints()
