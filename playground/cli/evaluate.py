"""The evaluate command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine import Model, load_model
from engine.attaching import assumptions, attach
from engine.data.dataset import DataSettings
from engine.evaluation.assessment import Assessment, assess
from engine.evaluation.outcomes import Share
from playground.cli.options import reading_command
from playground.cli.output import AsJson, note, print_json
from playground.cli.request import Request
from playground.cli.scores import print_scores


@reading_command
def evaluate(
    request: Request,
    model_file: Annotated[Path, typer.Argument(metavar="MODEL", help="A model: *.npz or *.onnx.")],
    data: Annotated[str, typer.Argument(metavar="DATA", help="Rows that have the target.")],
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Go on with rows that contradict the training data.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Score a model on labelled rows, and say which columns have drifted since training."""
    model = load_model(model_file)
    if model.awaits_data:
        note(assumptions(model := attach(model, DataSettings(source=request.source(data)))))
    found = assess(model, request.source(data), anyway=anyway)
    if as_json:
        print_json(_as_json(model, found))
    else:
        print_scores(model, {f"{found.rows:,} rows": found.scores})
        for message in found.remarks:
            print(message)
    sys.stdout.flush()
    for caution in found.cautions:
        note(f"Caution: {caution.message}")


def _as_json(model: Model, found: Assessment) -> object:
    def share(each: Share) -> object:
        return {"value": each.value, "interval": each.interval} if each.value >= 0 else None

    outcome, coverage = found.outcome, found.coverage
    shares = ("flagged", "recall", "precision")
    return {
        "rows": found.rows,
        "metric": model.metric,
        "scores": found.scores,
        "outcome": outcome and {name: share(getattr(outcome, name)) for name in shares},
        "coverage": coverage and {name: share(each) for name, each in coverage.items()},
        "drift": found.drift and [drift.json() for drift in found.drift],
        "cautions": [caution.json() for caution in found.cautions],
    }
