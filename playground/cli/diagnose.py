"""The diagnose command."""

from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, Project, save_project
from engine.data.dataset import Dataset, load_dataset
from engine.files.project_file import SUFFIX
from engine.findings import Diagnosis, Finding, FindingsMonitor
from engine.probes.instrument import Watcher
from engine.probes.statistics import LayerStatistics, Statistics
from engine.runs.remedies import Remedies
from engine.runs.run import Run
from engine.training.trainer import Trainer
from playground.cli.options import project_command
from playground.cli.output import AsJson, note, print_json, print_table, require_destination
from playground.cli.request import Request
from playground.cli.resume import Fresh, model_to_resume, resumed
from playground.cli.train import run_with_progress

COLUMNS = {
    "gradient_norm": ("gradient", ".2e"),
    "update_ratio": ("update/weight", ".1e"),
    "activation_mean": ("mean", ".3g"),
    "activation_std": ("std", ".3g"),
    "dead": ("dead", ".0%"),
    "saturated": ("saturated", ".0%"),
}


@project_command
def diagnose(
    request: Request,
    save_fixed: Annotated[
        Path | None,
        typer.Option(metavar=f"FILE{SUFFIX}", help="Save the project with the top fix applied."),
    ] = None,
    member: Annotated[
        int | None,
        typer.Option(
            min=1, help="Which member of an ensemble; else one that diverged, or the first."
        ),
    ] = None,
    try_fixes: Annotated[
        bool | None,
        typer.Option(help="Try the fixes for a poor fit. By default, where that is quick."),
    ] = None,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Train as asked, then show each layer's statistics and what is wrong, causes first.

    With --epochs 0 it judges the first weights. A model is judged by its own weights, and is
    trained further only if --epochs says so.
    """
    start = model_to_resume(request, fresh)
    project, dataset = request.resolve(start)
    if save_fixed:
        require_destination(save_fixed, ".json")
    if member and member > project.members:
        raise InputError(
            "There is no member {number}: there are {count}.", number=member, count=project.members
        )
    dataset = dataset or load_dataset(project.data)
    judged = start and not ("epochs" in request.settings and project.training.horizon)
    if start and judged:
        project = project.with_settings(epochs=start.project.training.epochs)
        run = Run(project, dataset, start)
        note(f"Judging the model's own weights, from epoch {start.run.weights_epoch:,.0f}.")
        if start.run.stopped == "diverged" and not run.divergence:
            note("Its training diverged after these weights. Add --fresh to see why.")
    else:
        run = resumed(start, project, dataset, True) if start else Run(project, dataset)
        run_with_progress(run)
    diverged = (n for n, trainer in enumerate(run.members) if trainer.divergence)
    number = member - 1 if member else next(diverged, 0)
    trainer = run.members[number]
    if len(run.members) > 1:
        note(f"This is member {number + 1} of {len(run.members)}. --member chooses another.")
    watcher = Watcher(trainer)
    statistics, diagnosis = watcher.read(LayerStatistics), watcher.read(FindingsMonitor)
    project = run.project.recipes[number // project.data.folds]
    if try_fixes is not False and trainer.stopped:
        tried = (_tried(finding, project, dataset, try_fixes) for finding in diagnosis.findings)
        diagnosis = Diagnosis(tuple(tried))
    if as_json:
        print_json(_as_json(trainer, statistics, diagnosis))
    else:
        _print(statistics, diagnosis)
    if save_fixed:
        _save(project, diagnosis, save_fixed)
    if run.divergence and not judged:
        raise typer.Exit(1)


def _tried(finding: Finding, project: Project, dataset: Dataset, insists: bool | None) -> Finding:
    if not finding.plateau:
        return finding
    remedies = Remedies(finding.plateau, project, dataset, jobs=0)
    if not (remedies.is_brief or insists):
        note("Trying the fixes would take long. --try-fixes tries them all the same.")
        return finding
    note(f"Trying {len(remedies.fixes)} fixes for the poor fit.")
    with suppress(KeyboardInterrupt):
        list(remedies.run())
    return finding if remedies.pending else remedies.explain(finding)


def _save(project: Project, diagnosis: Diagnosis, file: Path) -> None:
    if not (fix := next((finding.fix for finding in diagnosis.findings if finding.fix), None)):
        save_project(project, file)
        note(f"There was no fix to apply, so {file} holds the project as it is.")
        return
    save_project(fix.apply(project), file)
    note(f"Saved {file} with this fix: {fix.label}")


def _as_json(trainer: Trainer, statistics: Statistics, diagnosis: Diagnosis) -> object:
    layers = [
        {"id": node_id}
        | {name: x if x is None or isfinite(x) else None for name, x in vars(figures).items()}
        | {"health": diagnosis.health(node_id)}
        for node_id, figures in statistics.layers.items()
    ]
    findings = [
        {
            "kind": finding.kind,
            "severity": finding.severity,
            "layers": finding.layers,
            "message": f"{finding.title}. {finding.evidence} {finding.why}",
            "fix": str(finding.fix.label) if finding.fix else "",
            "cause": finding.cause,
            "trials": [str(line) for line in finding.trials],
        }
        for finding in diagnosis.findings
    ]
    stopped = trainer.stopped or "interrupted"
    return {"steps": trainer.steps, "stopped": stopped, "layers": layers, "findings": findings}


def _print(statistics: Statistics, diagnosis: Diagnosis) -> None:
    def cell(value: float | None, style: str) -> str:
        return "–" if value is None else format(value, style)

    rows = [
        (node_id, *(cell(getattr(figures, name), style) for name, (_, style) in COLUMNS.items()))
        for node_id, figures in statistics.layers.items()
    ]
    print_table(("layer", *(heading for heading, _ in COLUMNS.values())), rows)
    for finding in diagnosis.findings:
        print(f"\n{finding.severity.capitalize()}: {finding.title} ({finding.kind})")
        print(f"  {finding.evidence}\n  {finding.why}")
        if finding.fix:
            print(f"  Fix: {finding.fix.label}")
        for line in finding.trials:
            print(f"    {line}")
    if not diagnosis.findings:
        print("\nNothing wrong was found.")
