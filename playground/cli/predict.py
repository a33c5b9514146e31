"""The predict command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine import load_model
from engine.export.predictions import write_predictions
from playground.cli.options import reading_command
from playground.cli.output import note
from playground.cli.request import Request


@reading_command
def predict(
    request: Request,
    model_file: Annotated[Path, typer.Argument(metavar="MODEL", help="A model's .npz file.")],
    data: Annotated[
        str, typer.Argument(metavar="DATA", help="A data file, pictures or a built-in set.")
    ],
    out: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write here.")] = None,
    reasons: Annotated[
        int, typer.Option(min=0, metavar="N", help="Add each row's N largest contributions.")
    ] = 0,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Go on with rows that contradict the training data.")
    ] = False,
    dropout_on: Annotated[
        bool, typer.Option("--dropout-on", help="To teach: leave dropout on.")
    ] = False,
    batch_statistics: Annotated[
        bool, typer.Option("--batch-statistics", help="To teach: normalise by these rows.")
    ] = False,
) -> None:
    """Write one prediction for each row, as CSV."""
    written = write_predictions(
        load_model(model_file),
        request.source(data),
        out or sys.stdout.buffer,
        protected=[model_file],
        anyway=anyway,
        reasons=reasons,
        dropout=dropout_on,
        batch_statistics=batch_statistics,
    )
    for caution in written.cautions:
        note(f"Caution: {caution.message}")
    for message in written.notes:
        note(message)
    if out:
        note(f"Wrote {written.rows:,} predictions to {out}")
