"""The data command."""

from typing import Annotated, Any

import numpy as np
import typer

from engine import InputError, Project
from engine.data.array_inputs import require_finite
from engine.data.cautions import Caution
from engine.data.dataset import DataSettings, prepare
from engine.data.source import RawData
from engine.data.tables.description import ColumnDescription, TableDescription, describe_table
from engine.data.tables.questions import listed
from engine.data.tables.source import TableFile
from engine.data.tables.spelling import number_text
from engine.messages import no_progress
from engine.shapes import shape_text
from playground.cli.options import data_command
from playground.cli.output import AsJson, print_json, print_table
from playground.cli.request import Request


@data_command
def data(
    request: Request,
    name: Annotated[str, typer.Argument(metavar="DATA", help="A file, a folder or a set.")],
    as_json: AsJson = False,
) -> None:
    """Show how data is read: each column's type and role, and what was left out.

    With an option that splits or scales, it also counts each split's rows and the inputs.
    """
    project = Project(data=DataSettings(source=request.source(name)))
    settings = project.with_settings(**request.settings).data
    source = settings.source
    is_split = bool(request.settings.keys() & (DataSettings.model_fields.keys() - {"task"}))
    is_split |= bool(request.table.keys() & {"split", "group_by", "order_by"})
    raw, cautions, labels = None, [], None
    if isinstance(source, TableFile):
        task: Any = None if settings.task == "auto" else settings.task
        table = describe_table(source, task=task)
        facts, cautions = _table(table), list(table.cautions)
    else:
        facts = _arrays(raw := source.load(no_progress))
        cautions = raw.cautions
    if settings.task != "auto":
        facts["task"] = settings.task
    try:
        dataset = prepare(raw or source.load(no_progress), settings)
    except InputError as error:  # the reading is shown all the same, so that it can be corrected
        if is_split:
            raise
        facts["notes"].append(str(error))
    else:
        cautions, labels = dataset.cautions, list(dataset.encoder.targets.labels) or None
        if is_split:
            facts["splits"] = {name: len(rows or ()) for name, rows in dataset.splits.items()}
            facts["input"] = dataset.signature.input_shape
        if dataset.others:
            facts["notes"].append(f"The splits are those of the first of {settings.folds} folds.")
    if as_json:
        notes = [*(str(caution.message) for caution in cautions), *facts["notes"]]
        extra = {"cautions": [caution.json() for caution in cautions], "labels": labels}
        print_json(facts | extra | {"notes": notes})
    else:
        _print(facts, cautions, labels)


def _print(facts: dict[str, Any], cautions: list[Caution], labels: list[Any] | None) -> None:
    rows = [
        (c["name"], c["type"], c["role"], c["values"], f"{c['missing']:,}")
        for c in facts["columns"]
    ]
    print_table(("Column", "Type", "Role", "Values", "Missing"), rows, left=4)
    print(f"\n{facts['rows']:,} rows; task: {facts['task'] or 'none'}")
    if labels:
        print(f"{len(labels):,} classes: {listed(labels, 100)}")
    if splits := facts.get("splits"):
        counts = ", ".join(f"{name}: {rows:,}" for name, rows in splits.items())
        print(f"{counts}; inputs: {shape_text(facts['input'])}")
    if read := facts.get("read"):
        print(", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in read.items()))
    for caution in cautions:
        print(f"Caution: {caution.message}")
    for message in facts["notes"]:
        print(message)


def _table(table: TableDescription) -> dict[str, Any]:
    return {
        "rows": table.rows,
        "columns": [
            {
                "name": column.name,
                "type": column.type,
                "role": column.role,
                "missing": column.missing,
                "missing_code": column.missing_code,
                "values": _values(column),
            }
            for column in table.columns
        ],
        "task": table.task,
        "read": table.read.model_dump(exclude_none=True),
        "sheets": table.sheets,
        "notes": [str(message) for message in table.notes[len(table.cautions) :]],
    }


def _values(column: ColumnDescription) -> str:
    labels = column.distribution.labels
    if not column.categories:
        code = "" if column.missing_code is None else f", and {number_text(column.missing_code)}"
        return " to ".join(labels) + code
    shown = ", ".join(label[:20] for label in labels[:3])
    return shown if column.categories <= 3 else f"{shown}, … ({column.categories:,})"


def _arrays(raw: RawData) -> dict[str, Any]:
    def column(name: str, kind: str, role: str, values: Any, text: str = "") -> dict[str, Any]:
        missing = int(np.count_nonzero(values != values))
        text = text or f"{np.fmin.reduce(values):.6g} to {np.fmax.reduce(values):.6g}"
        return {"name": name, "type": kind, "role": role, "missing": missing, "values": text}

    require_finite(raw.x, "x")
    columns = [column(n, "number", "feature", raw.x[:, i]) for i, n in enumerate(raw.columns)]
    columns = columns or [column("x", "number", "feature", raw.x, shape_text(raw.x.shape[1:]))]
    for name, y in zip(raw.targets, raw.y.reshape(len(raw.y), -1).T, strict=True):
        if raw.task == "classification":
            columns.append(column(name, "category", "target", y, f"{len(np.unique(y))} classes"))
        else:
            columns.append(column(name, "number", "target", y))
    notes = [str(message) for message in (*(c.message for c in raw.cautions), *raw.notes)]
    return {"rows": len(raw.y), "columns": columns, "task": raw.task, "notes": notes}
