"""The compare command."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Annotated, Any

import typer

from engine import InputError, Project
from engine.data.dataset import Dataset, DataSettings
from engine.messages import Message
from engine.runs.comparison import differences
from engine.runs.experiment import Experiment
from engine.runs.results import Summary, summarise
from engine.runs.row_losses import rows_key
from engine.runs.trials import rivals
from engine.runs.verdict import Verdict, verdict
from engine.settling import lead_metric
from playground.cli.options import rivals_command
from playground.cli.output import AsJson, note, print_json
from playground.cli.request import Request
from playground.cli.sweep import Jobs, Scheduler, print_summaries, run_all, run_as_json


@rivals_command
def compare(
    request: Request,
    projects: Annotated[list[Path], typer.Argument(help="Two or more project files or models.")],
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, help="Runs of each, from one seed on.")
    ] = 5,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Train rivals on the same rows and seeds, and say which is better, if any is."""
    names = _names(projects)
    resolved = [
        replace(request, project=path).resolve(cautions=path is projects[0]) for path in projects
    ]
    loaded = _on_the_same_rows(names, resolved)
    seed = resolved[0][0].training.seed
    sides = {n: p.with_settings(seed=seed) for n, (p, _) in zip(names, resolved, strict=True)}
    for difference in differences(list(sides.values())):
        note(f"{difference.title}: {' | '.join(map(str, difference.values))}")
    work = Experiment(rivals(sides, seeds), jobs, scheduler, loaded=loaded)
    run_all(work)
    summaries, found = summarise(work.results), verdict(work.results)
    if len(summaries) < len(sides):
        found = Verdict(Message("It was stopped before every rival had a run, so none is ranked."))
    if as_json:
        print_json(
            {
                "rivals": [_as_json(summary) for summary in summaries],
                "winner": None if found.winner is None else names[found.winner],
                "verdict": str(found.sentence),
                "cancelled": work.cancelled,
            }
        )
    elif summaries:
        print_summaries(summaries, lead_metric(resolved[0][0], loaded[0][1]))
        print(found.sentence)
    if work.results and all(result.error for result in work.results):
        raise typer.Exit(1)


def _names(paths: list[Path]) -> list[str]:
    """Each file's name, with its folder where two have the same."""
    if len(paths) < 2:
        raise InputError("Give two or more projects to compare.")
    if len(set(paths)) < len(paths):
        raise InputError("A project is named twice. Give each once.")
    names = [path.name for path in paths]
    return [str(path) if names.count(path.name) > 1 else path.name for path in paths]


def _on_the_same_rows(
    names: list[str], resolved: list[tuple[Project, Dataset | None]]
) -> list[tuple[DataSettings, Dataset]]:
    loaded, keys = [], set()
    for name, (project, dataset) in zip(names, resolved, strict=True):
        if not dataset:
            raise InputError("{file} has a shape but no rows. Add --data.", file=name)
        keys.add(rows_key(project, dataset))
        if len(keys) > 1:
            raise InputError(
                "{first} and {second} differ in their rows, target or split, so their scores "
                "cannot be compared. Give both the same with --data, --folds, --split-seed, "
                "--validation and --test.",
                first=names[0],
                second=name,
            )
        loaded.append((project.data, dataset))
    return loaded


def _medians(values: Sequence[Any]) -> Any:
    """Take the median over the seeds of each score, and of each end of each interval."""
    if not (known := [value for value in values if value is not None]):
        return None
    if isinstance(known[0], dict):
        return {name: _medians([each.get(name) for each in known]) for name in known[0]}
    if isinstance(known[0], list):
        return [median(ends) for ends in zip(*known, strict=True)]
    return median(known)


def _as_json(summary: Summary) -> object:
    scored = [result.validation for result in summary.results if result.validation]
    return {
        "name": summary.name,
        "parameters": summary.parameters,
        "validation": _medians(scored) if scored else None,
        "runs": [run_as_json(result) for result in summary.results],
    }
