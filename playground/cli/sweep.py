"""The sweep command."""

from collections import Counter
from math import isfinite
from typing import Annotated, Any

import typer

from engine import InputError
from engine.files.model_file import is_model
from engine.runs.experiment import Experiment
from engine.runs.results import Result, Spread, Summary, common_metric, summarise
from engine.runs.trials import plan
from engine.settings import hints_of
from engine.settling import lead_metric
from playground.cli.failures import on_interrupt
from playground.cli.options import SETTING_FIELDS, project_command
from playground.cli.output import AsJson, note, print_json, print_table
from playground.cli.request import Request, widths

VARY_HELP = (
    "A setting and its values, as in lr=0.1,0.01. Also width, depth, hidden and NODE.SETTING. "
    "Part values that hold commas with semicolons: 'hidden=64,32;128'. Repeat it for a grid."
)
Jobs = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Runs at a time; else one for each core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]


@project_command
def sweep(
    request: Request,
    vary: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUES", help=VARY_HELP)] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each, from --seed upwards.")] = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Train every combination of some settings. Ctrl+C stops and keeps the finished runs."""
    project, dataset = request.resolve()
    if request.project and is_model(request.project):
        note("Each run takes the model's design and settings, and starts from new weights.")
    if project.blend and vary:
        note("The project is a blend. The sweep varies its first design, without the others.")
    loaded = [(project.data, dataset)] if dataset else []
    work = Experiment(plan(project, _grid(vary or []), seeds), jobs, scheduler, loaded=loaded)
    run_all(work)
    summaries = summarise(work.results)
    if as_json:
        runs = [run_as_json(result) for summary in summaries for result in summary.results]
        print_json({"runs": runs, "cancelled": work.cancelled})
    elif summaries:
        print_summaries(summaries, lead_metric(project, dataset) if dataset else "")
    if work.results and all(result.error for result in work.results):
        raise typer.Exit(1)


def run_all(work: Experiment) -> None:
    with on_interrupt(work.cancel):
        for result in work.run():
            trial = result.trial
            words = [f"{name}={_text(value)}" for name, value in trial.settings.items()]
            name = " ".join([trial.name, *words, f"seed {trial.seed}"]).strip()
            note(f"[{len(work.results)}/{len(work.trials)}] {name}: {result.error or 'done'}")


def _grid(options: list[str]) -> dict[str, list[Any]]:
    grid = {}
    for option in options:
        name, _, listed = option.partition("=")
        name = name.strip().replace("-", "_")
        texts = [text.strip() for text in listed.split(";" if ";" in listed else ",")]
        if not name or not any(texts):
            raise InputError("--vary takes NAME=VALUES, as in lr=0.1,0.01.")
        if name in grid:
            raise InputError("{name} is varied twice. List all its values at once.", name=name)
        grid[name] = [_value(name, text) for text in texts if text]
    return grid


def _value(name: str, text: str) -> Any:
    if name == "hidden":
        return widths(text)
    field = SETTING_FIELDS.get(name)
    if field and text == hints_of(field).none_label:
        return None
    try:
        number = float(text)
    except ValueError:
        return {"true": True, "false": False}.get(text.lower(), text)
    return text if not isfinite(number) else int(text) if text.isdecimal() else number


def _text(value: Any) -> str:
    return ",".join(map(str, value)) or "none" if isinstance(value, list) else str(value)


def run_as_json(result: Result) -> object:
    return {
        "settings": result.trial.settings,
        "seed": result.trial.seed,
        "stopped": result.stopped,
        "parameters": result.parameters,
        "train": result.train,
        "validation": result.validation,
        "train_seconds": result.seconds,
        "error": str(result.error) if result.error else None,
    }


def _spread(spread: Spread | None) -> str:
    if spread is None:
        return "–"
    band = f" ({spread.low:.3g}…{spread.high:.3g})" if spread.low < spread.high else ""
    return f"{spread.median:.3g}{band}"


def _runs(summary: Summary) -> str:
    faults = Counter(result.stopped for result in summary.results if result.error)
    return ", ".join([str(len(summary.results)), *(f"{n} {how}" for how, n in faults.items())])


def print_summaries(summaries: list[Summary], lead: str) -> None:
    score = common_metric(lead, summaries)
    rows = [
        (
            *([summary.name] if summary.name else map(_text, summary.settings.values())),
            "–" if summary.parameters is None else f"{summary.parameters:,}",
            _spread(summary.spread("loss")),
            _spread(summary.spread(score)),
            "[{:.3g}, {:.3g}]".format(*ends) if (ends := summary.interval(score)) else "–",
            _runs(summary),
        )
        for summary in summaries
    ]
    names = ["rival"] if summaries[0].name else [*summaries[0].settings]
    headings = "parameters", "loss", score.replace("_", " "), "95% interval", "runs"
    print_table((*names, *headings), rows, left=len(names))
    held_out = any(result.validation for summary in summaries for result in summary.results)
    print(f"\nOn the {'validation' if held_out else 'training'} rows: median and range over seeds.")
