"""Running a lesson with nobody watching, to test what it says."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from time import perf_counter

from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.data.source import ShapeOnly
from engine.lessons.claims import Values, measure
from engine.lessons.files import LessonFile
from engine.lessons.lesson import YOURS, Challenge, ExperimentStep
from engine.lessons.outcome import Outcome
from engine.lessons.setups import missing_download
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.trials import rivals

OTHER_SEEDS = 5
Outcomes = Mapping[str, list[Outcome]]
"""By the run's name, with one for each seed."""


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

    def outcomes(projects: Mapping[str, Project]) -> Outcomes:
        trials = rivals(projects, other_seeds + 1)
        rows = {p.data: found for p in projects.values() if (found := dataset(p.data))}
        trainable = [trial for trial in trials if trial.project.data in rows]
        experiment = Experiment(trainable, jobs=0, loaded=rows.items(), keep_models=True)
        models = {result.trial.number: result.trained_model() for result in experiment.run()}
        return {
            name: [Outcome(t.project, rows.get(t.project.data), models.get(t.number)) for t in same]
            for name, same in groupby(trials, lambda trial: trial.name)
        }

    for index, step in enumerate(file.lesson.steps):
        projects, started = file.projects(index), perf_counter()
        if any(map(missing_download, projects.values())):
            yield StepReport(index + 1, [], 0, skipped=True)
            continue
        if step.experiment:
            verdicts = _check_experiment(step.experiment, outcomes(projects))
        elif step.challenge:
            verdicts = _check_challenge(step.challenge, outcomes(projects))
        else:
            continue
        yield StepReport(index + 1, verdicts, (perf_counter() - started) / (other_seeds + 1))


def _check_experiment(experiment: ExperimentStep, outcomes: Outcomes) -> list[Verdict]:
    by_seed = [
        {
            quantity: value
            for name, outcome in zip(outcomes, sides, strict=True)
            for quantity, value in measure(name, outcome, experiment.quantities).items()
        }
        for sides in zip(*outcomes.values(), strict=True)
    ]
    return [
        Verdict(
            str(claim),
            [claim.holds(values) for values in by_seed],
            {quantity: by_seed[0][quantity] for quantity in claim.quantities},
        )
        for claim in experiment.claims
    ]


def _check_challenge(challenge: Challenge, outcomes: Outcomes) -> list[Verdict]:
    def verdict(name: str, claim: str, should_solve: bool) -> Verdict:
        fair = outcomes[name][0].project.data == outcomes["start"][0].project.data
        by_seed = [measure(YOURS, outcome, challenge.quantities) for outcome in outcomes[name]]
        solved = [fair and all(goal.holds(v) for goal in challenge.goals) for v in by_seed]
        return Verdict(claim, [each == should_solve for each in solved], by_seed[0])

    return [
        verdict("start", "the challenge's start misses a goal", False),
        verdict("solution", "the challenge's solution meets every goal, on the same data", True),
    ]
