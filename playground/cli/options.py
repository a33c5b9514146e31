"""The options that describe a project, declared once and shared by the commands.

Most are derived from the settings classes, so a new setting is an option without further work.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

from engine.data.dataset import DataSettings
from engine.data.generated import Generated
from engine.data.images import ImageFolder
from engine.data.tables.options import ReadOptions
from engine.layers import Dense, Output
from engine.project import Project
from engine.settings import Choice, Settings, hints_of, marker
from engine.training.settings import TrainingSettings
from playground.cli.request import Request

TABLE_OPTIONS: dict[str, tuple[Any, str, str]] = {
    "target": (list[str] | None, "COLUMN", "What to predict. Repeat it for several numbers."),
    "ignore": (list[str] | None, "COLUMN", "A column to leave out. Repeatable."),
    "feature": (list[str] | None, "COLUMN", "Use a column that would be left out. Repeatable."),
    "type": (list[str] | None, "COLUMN=TYPE", "number, category, date or text. Repeatable."),
    "missing_code": (list[str] | None, "[COLUMN=]CODE", "The number that means missing, or none."),
    "exact_labels": (list[str] | None, "COLUMN", "Keep labels such as a and A apart. Repeatable."),
    "split": (str | None, "NAME", "random, time or group, in place of the automatic choice."),
    "merge_labels": (list[str] | None, "COLUMN", "Merge labels such as a and A. Repeatable."),
    "group_by": (str | None, "COLUMN", "Keep rows with the same value in the same split."),
    "order_by": (str | None, "COLUMN", "Validate and test on the latest rows by this column."),
}
OWN_OPTIONS: dict[str, tuple[Any, str, str]] = {
    "template": (str | None, "NAME", "Start from a template; the templates command lists them."),
    "data": (str | None, "NAME|PATH", "A built-in set or a data file."),
    **TABLE_OPTIONS,
    "input": (str | None, "SHAPE", "Count without data: 784, or 3x32x32. Needs --outputs."),
    "outputs": (int | None, "N", "The number of outputs that goes with --input."),
    "hidden": (str | None, "WIDTHS", "Hidden layers: 256,128 or 64x19 (width x count) or none."),
    "conv": (str | None, "FILTERS", "3x3 convolutions, each with 2x2 max pooling: 16,32."),
    "set": (list[str] | None, "NODE.SETTING=VALUE", "Set one node, as in conv1.kernel=5."),
}


def _fields(model: type[Settings], *left_out: str) -> dict[str, FieldInfo]:
    return {name: f for name, f in model.model_fields.items() if f.title and name not in left_out}


DATA_FIELDS = {
    **_fields(DataSettings),
    **_fields(Generated, "seed"),
    **_fields(ReadOptions),
    **_fields(ImageFolder),
}
SETTING_FIELDS = {
    **DATA_FIELDS,
    **_fields(Dense, "units"),
    **_fields(Output),
    **_fields(Project),
    **_fields(TrainingSettings),
}


def _option(name: str, kind: Any, metavar: str | None, description: str) -> inspect.Parameter:
    flag = "--" + name.replace("_", "-")
    flag += f"/--no-{name}" if kind == bool | None else ""
    annotation = Annotated[kind, typer.Option(flag, metavar=metavar, help=description)]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _setting_option(name: str, field: FieldInfo) -> inspect.Parameter:
    description = field.description or ""
    if field.annotation in (bool, bool | None):
        return _option(name, bool | None, None, description)
    if choice := marker(field, Choice):
        return _option(
            name, str | None, "NAME", f"{description} One of: {', '.join(choice.options)}."
        )
    return _option(name, str | None, "VALUE", description)


def project_command(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's first parameter, a Request, by PROJECT and the shared options."""
    project = inspect.Parameter(
        "project",
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[Path | None, typer.Argument(help="A project file or a model.")],
    )
    return _with_options(command, [project], OWN_OPTIONS, SETTING_FIELDS)


def rivals_command(command: Callable[..., None]) -> Callable[..., None]:
    """Like `project_command`, for a command that takes its own list of projects."""
    options = {name: option for name, option in OWN_OPTIONS.items() if name != "template"}
    return _with_options(command, [], options, SETTING_FIELDS)


def data_command(command: Callable[..., None]) -> Callable[..., None]:
    """Like `project_command`, with only the options that say how data is read."""
    return _with_options(command, [], TABLE_OPTIONS, DATA_FIELDS)


def reading_command(command: Callable[..., None]) -> Callable[..., None]:
    """Like `project_command`, with only the options that say how a table's text is read."""
    return _with_options(command, [], {}, _fields(ReadOptions))


def _with_options(
    command: Callable[..., None],
    arguments: list[inspect.Parameter],
    options: dict[str, tuple[Any, str, str]],
    fields: dict[str, FieldInfo],
) -> Callable[..., None]:
    own = list(inspect.signature(command).parameters.values())[1:]
    parameters = [
        *arguments,
        *(parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own),
        *(_option(name, *declaration) for name, declaration in options.items()),
        *(_setting_option(name, field) for name, field in fields.items()),
    ]

    @wraps(command)
    def run(**values: Any) -> None:
        given = {name: value for name in fields if (value := values.pop(name)) is not None}
        settings = {
            name: None if value and value == hints_of(fields[name]).none_label else value
            for name, value in given.items()
        }
        shared = {name: values.pop(name) for name in (*(a.name for a in arguments), *options)}
        table = {n: v for n in TABLE_OPTIONS if (v := shared.pop(n, None))}
        table |= {n: settings.pop(n) for n in ReadOptions.model_fields if n in settings}
        command(Request(settings=settings, table=table, **shared), **values)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
