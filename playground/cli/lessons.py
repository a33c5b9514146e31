"""The `lessons` command."""

from math import isfinite
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

import typer

from engine import InputError
from engine.lessons.check import OTHER_SEEDS, StepReport, check_lesson
from engine.lessons.files import LessonFile, open_lesson, read_lessons
from engine.lessons.lesson import in_language
from playground.cli.output import AsJson, note, print_json, print_table
from playground.locations import LESSONS


def lessons(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LESSON]...", help="Ids or lesson files. By default, all built in."
        ),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Run each and test its claims.")] = False,
    seeds: Annotated[
        int, typer.Option(min=0, max=100, help="How many seeds to try besides the lesson's own.")
    ] = OTHER_SEEDS,
    objections: Annotated[
        bool, typer.Option(help="Also give the losers more epochs and other rates, which is slow.")
    ] = True,
    as_json: AsJson = False,
) -> None:
    """List the lessons, or run them and test their claims."""
    built_in = {file.id: file for file in read_lessons(LESSONS)}
    files = [_find(name, built_in) for name in names or built_in]
    results = [_checked(file, seeds, objections) if check else _listed(file) for file in files]
    if as_json:
        print_json({"lessons": results})
    elif check:
        _print_claims(results)
    else:
        print_table(["Id", "Title", "Shows"], ([*row.values()] for row in results), left=3)
    if check and not all(result["passed"] for result in results):
        raise typer.Exit(1)


def _find(name: str, built_in: dict[str, LessonFile]) -> LessonFile:
    if name in built_in:
        return built_in[name]
    if not Path(name).exists():
        raise InputError(
            "{name} is neither a file nor a lesson. The lessons are: {lessons}.",
            name=name,
            lessons=", ".join(built_in),
        )
    return open_lesson(Path(name))


def _listed(file: LessonFile) -> dict[str, Any]:
    title, summary = in_language(file.lesson.title), in_language(file.lesson.summary)
    return {"id": file.id, "title": title, "summary": summary}


def _checked(file: LessonFile, seeds: int, objections: bool) -> dict[str, Any]:
    note(f"Checking {file.id}")
    started = perf_counter()
    reports = list(check_lesson(file, seeds, objections))
    claims = [claim for report in reports for claim in _claims(report)]
    return {
        "id": file.id,
        "passed": all(claim["passed"] for claim in claims),
        "seconds": perf_counter() - started,
        "claims": claims,
        "skipped_steps": [report.step for report in reports if report.skipped],
    }


def _claims(report: StepReport) -> list[dict[str, Any]]:
    return [
        {
            "step": report.step,
            "claim": check.claim,
            "passed": check.passed,
            "own_seed": check.holds[0],
            "other_seeds": check.holds[1:],
            "values": {q: v if isfinite(v) else None for q, v in sorted(check.values.items())},
            "step_seconds": report.seconds,
        }
        for check in report.checks
    ]


def _print_claims(results: list[dict[str, Any]]) -> None:
    for result in results:
        print(f"{result['id']}: {_word(result['passed'])} in {result['seconds']:.1f} s")
        for claim in result["claims"]:
            others = claim["other_seeds"]
            values = ", ".join(
                f"{name} = {'none' if value is None else format(value, '.4g')}"
                for name, value in claim["values"].items()
            )
            seeds = f"own seed {_word(claim['own_seed'])}, others {sum(others)}/{len(others)}"
            details = f" ({values}); {seeds}" if values else ""
            print(f"  step {claim['step']} {_word(claim['passed'])}: {claim['claim']}{details}")
        for step in result["skipped_steps"]:
            print(f"  step {step} skipped: its data has not been downloaded")


def _word(passed: bool) -> str:
    return "passed" if passed else "FAILED"
