"""The predict command."""

import csv
import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine import load_model
from engine.storage import atomic_write


def predict(
    model_file: Annotated[Path, typer.Argument(metavar="MODEL", help="A model's .npz file.")],
    data: Annotated[str, typer.Argument(help="A data file or a built-in set.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write here.")] = None,
    dropout_on: Annotated[
        bool, typer.Option("--dropout-on", help="To teach: leave dropout on.")
    ] = False,
    batch_statistics: Annotated[
        bool, typer.Option("--batch-statistics", help="To teach: normalise by these rows.")
    ] = False,
) -> None:
    """Write one prediction for each row, as CSV."""
    model = load_model(model_file)
    logits = model.logits(data, dropout=dropout_on, batch_statistics=batch_statistics)
    targets, predictions = model.encoder.targets, model.decode(logits)
    if predictions.ndim == 1:
        columns = {"prediction": predictions}
    else:
        columns = {f"prediction_{n}": c for n, c in zip(targets.names, predictions.T, strict=True)}
    if targets.labels:
        probabilities = model.probabilities(logits).T
        columns |= {
            f"probability_{n}": c for n, c in zip(targets.labels, probabilities, strict=True)
        }
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [list(columns), *zip(*columns.values(), strict=True)]
    )
    if out:
        with atomic_write(out) as file:
            file.write(text.getvalue().encode())
    else:
        sys.stdout.write(text.getvalue())
