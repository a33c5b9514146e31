"""The explain command."""

from pathlib import Path
from typing import Annotated

import typer

import engine
from engine.data.new_rows import NewRows, read_new_rows
from engine.evaluation.explanation import NOT_CAUSES, Explanation, amount_text
from playground.cli.options import reading_command
from playground.cli.output import AsJson, note, print_json, print_table
from playground.cli.request import Request

SHOWN = 20


@reading_command
def explain(
    request: Request,
    model_file: Annotated[Path, typer.Argument(metavar="MODEL", help="A model: *.npz or *.onnx.")],
    data: Annotated[
        str, typer.Argument(metavar="DATA", help="A data file, pictures or a built-in set.")
    ],
    row: Annotated[int, typer.Option(min=1, metavar="N", help="The row, counted from 1.")] = 1,
    output: Annotated[
        str | None, typer.Option("--of", metavar="NAME", help="The class or target to explain.")
    ] = None,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Go on with rows that contradict the training data.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show how much each column adds to one row's answer."""
    model = engine.load_model(model_file)
    new = read_new_rows(request.source(data), model.encoders[0], anyway=anyway)
    found = engine.explain(model, NewRows(new.inputs), row - 1, output, anyway)
    for caution in new.report.cautions:
        note(f"Caution: {caution.message}")
    if not as_json:
        _print(found, row)
        return
    keys = ("output", "base", "prediction", "contributions", "error")
    print_json({"row": row} | {key: getattr(found, key) for key in keys})


def _print(found: Explanation, row: int) -> None:
    amounts, names = found.contributions, found.ranked
    reach = 0.5 if found.is_probability else abs(amounts[names[0]]) or abs(found.base)
    lines = [
        [n, found.values.get(n, ""), amount_text(amounts[n], reach, "+")] for n in names[:SHOWN]
    ]
    if rest := [amounts[name] for name in names[SHOWN:]]:
        lines.append([f"{len(rest):,} others", "", amount_text(sum(rest), reach, "+")])
    start = ["An average row", "", amount_text(found.base, reach)]
    end = [
        f"Row {row:,}",
        f"predicted: {found.predicted}" * found.is_probability,
        amount_text(found.prediction, reach),
    ]
    heading = f"Probability of {found.output}" if found.is_probability else found.output
    print_table(["", "Value", heading], [start, *lines, end], left=2)
    sampled = f"Sampled, with a standard error of at most {found.error:.2g}."
    print(f"\n{sampled if found.error else 'Exact.'} {NOT_CAUSES}")
