"""The train command."""

import sys
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from threading import Event
from time import perf_counter
from typing import Annotated

import typer

from engine import InputError, Model, Project
from engine.data.dataset import Dataset, load_dataset
from engine.evaluation.conclusion import choosing_text, outcome_text
from engine.evaluation.outcomes import outcome_of
from engine.files.model_file import refuse_to_overwrite_data
from engine.runs.leaks import leaking_columns, without_leaks
from engine.runs.results import Result
from engine.runs.run import Run
from engine.runs.search import Search
from engine.settling import require_fitting
from engine.training.checks import training_problems
from playground.cli import console
from playground.cli.failures import BAD_INPUT, INTERRUPTED, on_interrupt
from playground.cli.options import project_command
from playground.cli.output import AsJson, note, print_json, quoted, require_destination
from playground.cli.request import Request
from playground.cli.rescue import save_somewhere
from playground.cli.resume import Fresh, model_to_resume, resumed
from playground.cli.scores import print_scores
from playground.cli.search import print_leaderboard, run_search, search_as_json
from playground.cli.sweep import Jobs, Scheduler

SEARCH_HELP = "Try other designs beside this one for that long, and keep the best or a blend."


@project_command
def train(
    request: Request,
    out: Annotated[Path | None, typer.Option(metavar="MODEL.npz", help="Save the model.")] = None,
    fresh: Fresh = False,
    search: Annotated[float | None, typer.Option(metavar="SECONDS", help=SEARCH_HELP)] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Train a network and print its scores. Ctrl+C stops early and keeps what was learned.

    A model goes on from its weights, and --epochs then means that many more.
    """
    start = model_to_resume(request, fresh or search is not None)
    project, dataset = request.resolve(start, cautions=False)
    if out:
        # Checked now, since finding out after an hour of training would lose the result.
        refuse_to_overwrite_data(project, out)
        require_destination(out, ".npz")
    dataset = dataset or load_dataset(project.data)
    require_fitting(project, dataset.encoder.targets)
    work: Run | Search
    if search is not None:
        if request.settings.get("folds") and project.data.folds == 1:
            raise InputError("A search needs at least 2 folds: one to choose on, one to check.")
        work = Search(project, dataset, search, jobs, scheduler)
    elif jobs or scheduler:
        raise InputError("--jobs and --scheduler go with --search. For one run, use --threads.")
    else:
        more_epochs = "epochs" in request.settings
        work = resumed(start, project, dataset, more_epochs) if start else Run(project, dataset)
        trainer = work.trainer
        for problem in training_problems(trainer.survey, trainer.settings, trainer.dataset):
            note(problem.message)
    with on_interrupt(lambda: None):  # a second Ctrl+C must not cut the saving short
        if isinstance(work, Search):
            run_search(work)
        else:
            run_with_progress(work)
        model, dataset = work.model(), work.dataset
        try:
            if console.closing.is_set():  # there is time only to save
                raise typer.Exit(INTERRUPTED)
            model = model.scored(dataset)
        finally:  # scoring may run out of memory
            saved = not out or save_somewhere(model, out)
    searched = {"search": search_as_json(work)} if isinstance(work, Search) else {}
    if isinstance(work, Search) and not as_json:
        print_leaderboard(work.board)
    is_cut_short = searched or model.run.stopped == "interrupted"
    without = None if is_cut_short else _without_leaks(project, dataset)
    _report(model, dataset, without, searched if as_json else None)
    _tell_cautions(dataset)
    if not saved:
        raise typer.Exit(BAD_INPUT)
    if isinstance(work, Run) and (divergence := work.divergence):
        note(divergence.message)
        raise typer.Exit(1)


def run_with_progress(run: Run) -> None:
    """Train until the end or Ctrl+C, which takes effect between two steps."""
    from rich.console import Console
    from rich.progress import Progress

    interrupted = Event()
    display = Progress(
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    members, due = run.members, 0.0
    task = display.add_task("", total=sum(member.settings.horizon for member in members))

    def keep_going() -> bool:
        nonlocal due
        if (now := perf_counter()) > due:
            due, histories = now + 0.1, [member.history for member in members]
            loss = fmean(h.validation_loss.last or h.train_loss.last or 0 for h in histories)
            status = f"Epoch {run.epoch:.0f}, loss {loss:.4g}"
            if len(members) > 1:
                status += f", {sum(bool(m.stopped) for m in members)} of {len(members)} finished"
            done = sum(m.settings.horizon if m.stopped else m.epoch for m in members)
            display.update(task, completed=done, description=status, refresh=True)
        return not interrupted.is_set()

    with on_interrupt(interrupted.set), display:
        run.finish(keep_going)


def _without_leaks(project: Project, dataset: Dataset) -> Result | None:
    if not (experiment := without_leaks(project, dataset, jobs=0)):
        return None
    note(f"Training once more, without {experiment.trials[0].name}.")
    with on_interrupt(experiment.cancel):
        return next(experiment.run(), None)


def _report(
    model: Model, dataset: Dataset, without: Result | None, json: Mapping[str, object] | None
) -> None:
    """Print it in words, or with `json` as those keys and the model's own."""
    run, decision = model.run, model.decision
    if json is not None:
        leaks = without and {
            "columns": leaking_columns(dataset),
            "train": without.train,
            "validation": without.validation,
        }
        facts = run.model_dump(
            include={"steps", "train_seconds", "stopped", "weights", "threads", "test_held_out"}
        )
        print_json(
            {
                "parameters": model.members[0].survey.parameters,
                "folds": model.project.data.folds,
                "metric": model.metric,
                "positive": model.labels.item(decision.positive) if len(model.labels) else None,
                "threshold": decision.threshold,
                "calibrated": decision.calibration is not None,
                "epochs": int(run.epochs),
                **facts,
                **run.scores,
                "cautions": [caution.json() for caution in dataset.cautions],
                "without_leaks": leaks,
                **json,
            }
        )
        return
    scored = {split: scores for split, scores in run.scores.items() if scores}
    if without and without.scores:
        scored[f"{dataset.selection_split}, without the leak"] = without.scores
    print_scores(model, scored)
    if decision.threshold is not None:
        answered = model.answered(dataset, split := dataset.selection_split)
        print(f"{split.capitalize()}: {outcome_text(outcome_of(answered, decision))}")
    ending = {"epochs": "", "early": ", stopped early"}.get(run.stopped, f", {run.stopped}")
    size = f"{model.parameters:,} parameters"
    if (count := len(model.members)) > 1:
        size = f"{count} networks, {size} in all"
    print(
        f"{size}, {int(run.epochs):,} epochs, "
        f"{run.steps:,} steps in {run.train_seconds:.2f} s{ending}"
    )
    if model.project.data.folds > 1:
        print("Each validation row is answered by a network that never trained on it.")
        if chosen := choosing_text(model):
            print(chosen)
    elif run.weights == "best":
        print(f"The scores are those of the best weights, from epoch {run.weights_epoch:,.0f}.")


def _tell_cautions(dataset: Dataset) -> None:
    """They come last, so that they stay in sight beside the scores."""
    sys.stdout.flush()
    for caution in dataset.cautions:
        note(f"Caution: {caution.message}")
    if 0 < len(columns := leaking_columns(dataset)) < len(dataset.raw.columns):
        options = " ".join(f"--ignore {quoted(name)}" for name in columns)
        note(f"To leave those columns out, add: {options}")
