"""Running a lesson with nobody watching, to test what it says."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from time import perf_counter

from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.data.source import ShapeOnly
from engine.lessons.claims import Values, measure
from engine.lessons.files import LessonFile
from engine.lessons.lesson import YOURS, Challenge, Experiment
from engine.lessons.outcome import Outcome
from engine.lessons.setups import missing_download
from engine.project import Project

OTHER_SEEDS = 5
Train = Callable[[Project, int], Outcome]


@dataclass(frozen=True)
class Verdict:
    claim: str
    holds: list[bool]
    """On the lesson's own seed, and then on each of the others."""
    values: Values
    """On its own seed."""

    @property
    def passed(self) -> bool:
        """It must hold on its own seed, and may fail on one in five of the others."""
        own, *others = self.holds
        return own and others.count(False) <= len(others) // 5


@dataclass(frozen=True)
class StepReport:
    step: int
    """Counted from 1."""
    verdicts: list[Verdict]
    seconds: float
    """For one seed, on average."""
    skipped: bool = False
    """Its data has not been downloaded."""


def check_lesson(file: LessonFile, other_seeds: int = OTHER_SEEDS) -> Iterator[StepReport]:
    @cache
    def dataset(data: DataSettings) -> Dataset | None:
        return None if isinstance(data.source, ShapeOnly) else load_dataset(data)

    def train(project: Project, offset: int) -> Outcome:
        seed = (project.training.seed + offset) % 2**31
        return Outcome.of(project.with_settings(seed=seed), dataset(project.data))

    seeds = range(other_seeds + 1)
    for index, step in enumerate(file.lesson.steps):
        projects, started = file.projects(index), perf_counter()
        if any(map(missing_download, projects.values())):
            yield StepReport(index + 1, [], 0, skipped=True)
            continue
        if step.experiment:
            verdicts = _check_experiment(step.experiment, projects, train, seeds)
        elif step.challenge:
            verdicts = _check_challenge(step.challenge, projects, train, seeds)
        else:
            continue
        yield StepReport(index + 1, verdicts, (perf_counter() - started) / len(seeds))


def _check_experiment(
    experiment: Experiment, projects: Mapping[str, Project], train: Train, seeds: range
) -> list[Verdict]:
    by_seed: list[dict[str, float]] = [{} for _ in seeds]
    for seed, values in enumerate(by_seed):
        for name, project in projects.items():
            values |= measure(name, train(project, seed), experiment.quantities)
    return [
        Verdict(
            str(claim),
            [claim.holds(values) for values in by_seed],
            {quantity: by_seed[0][quantity] for quantity in claim.quantities},
        )
        for claim in experiment.claims
    ]


def _check_challenge(
    challenge: Challenge, projects: Mapping[str, Project], train: Train, seeds: range
) -> list[Verdict]:
    def verdict(name: str, claim: str, should_solve: bool) -> Verdict:
        project = projects[name]
        fair = project.data == projects["start"].data
        by_seed = [measure(YOURS, train(project, seed), challenge.quantities) for seed in seeds]
        solved = [fair and all(goal.holds(v) for goal in challenge.goals) for v in by_seed]
        return Verdict(claim, [each == should_solve for each in solved], by_seed[0])

    return [
        verdict("start", "the challenge's start misses a goal", False),
        verdict("solution", "the challenge's solution meets every goal, on the same data", True),
    ]
