"""The predict command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine import load_model
from engine.evaluation.conclusion import correction_text, score_text, threshold_text
from engine.export.predictions import write_predictions
from playground.cli.options import reading_command
from playground.cli.output import note
from playground.cli.request import Request


@reading_command
def predict(
    request: Request,
    model_file: Annotated[Path, typer.Argument(metavar="MODEL", help="A model: *.npz or *.onnx.")],
    data: Annotated[
        str, typer.Argument(metavar="DATA", help="A data file, pictures or a built-in set.")
    ],
    out: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write here.")] = None,
    threshold: Annotated[
        float | None,
        typer.Option(metavar="0.3", help="Flag rows from this probability, not the model's own."),
    ] = None,
    interval: Annotated[
        float | None,
        typer.Option(metavar="0.9", help="Add lower and upper, to hold this share of true values."),
    ] = None,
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
    model = load_model(model_file)
    model = model if threshold is None else model.with_threshold(threshold)
    written = write_predictions(
        model,
        request.source(data),
        out or sys.stdout.buffer,
        protected=[model_file],
        anyway=anyway,
        interval=interval,
        reasons=reasons,
        dropout=dropout_on,
        batch_statistics=batch_statistics,
    )
    found = written.assessment
    for caution in found.cautions if found else written.cautions:
        note(f"Caution: {caution.message}")
    for message in written.notes:
        note(message)
    for message in filter(None, (correction_text(model), threshold_text(model))):
        note(message)
    if found:
        score = score_text(model.metric, found.scores)
        note(f"{found.rows:,} rows have their true value. On them: {score}.")
        for drift in found.drift or ():
            note(f"Drifted: {drift.change}")
    if out:
        note(f"Wrote {written.rows:,} predictions to {out}")
