"""The rivals as a value, which undo keeps beside the project. Every edit returns the next one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count

from engine.messages import InputError, no_progress
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.results import summarise
from engine.runs.rivals import adopted, parameters_of, with_parameters
from engine.runs.stored_experiments import MOST_RIVALS, Arrangement, SavedRivals
from engine.runs.trials import Trial, rivals
from playground.state.loading import LoadedData, load_data
from playground.state.rival_runs import RivalRuns

COLOURS = (3, 4, 2, 5)
"""The theme's series for each slot. Blue and orange are taken by the classes."""


@dataclass(frozen=True)
class Rival:
    slot: int
    """Stays the same for as long as the rival does, and gives it its colour."""
    name: str
    project: Project
    runs: RivalRuns

    @property
    def colour(self) -> int:
        return COLOURS[self.slot]

    @cached_property
    def parameters(self) -> int:
        return parameters_of(self.project, self.runs.data.signature)

    def becoming(self, project: Project) -> Rival:
        """Only the epochs may change in mid-run, or it would not be that project's run."""
        project = project.edited_from(self.project)
        before = self.project.with_settings(epochs=project.training.epochs)
        goes_on = project.continues(before) and project.training == before.training
        runs = self.runs if goes_on else RivalRuns(self.runs.data)
        return replace(self, project=project, runs=runs)

    def fitted(self, budget: int | None) -> Rival:
        if budget is None or not (signature := self.runs.data.signature):
            return self
        return self.becoming(with_parameters(self.project, signature, budget))


@dataclass(frozen=True)
class Lineup:
    rivals: tuple[Rival, ...] = ()
    seeds: int = 1
    budget: int | None = None
    """While parameters are kept equal, the number that each rival is scaled to."""
    linked: int | None = None
    """The slot of the rival that follows the edits in Build."""

    def __getitem__(self, slot: int) -> Rival:
        return {rival.slot: rival for rival in self.rivals}[slot]

    @cached_property
    def trials(self) -> list[Trial]:
        return rivals({rival.name: rival.project for rival in self.rivals}, self.seeds)

    def with_trials(self) -> Iterator[tuple[Rival, list[Trial]]]:
        for group, rival in enumerate(self.rivals):
            yield rival, self.trials[group * self.seeds : (group + 1) * self.seeds]

    @property
    def edition(self) -> object:
        each = [(r.slot, r.name, r.project, r.runs.edition) for r in self.rivals]
        return each and (each, self.seeds, self.budget, self.linked)

    @property
    def is_trained(self) -> bool:
        return any(rival.runs.edition for rival in self.rivals)

    def unused_name(self, name: str) -> str:
        names = chain([name], (f"{name} {number}" for number in count(2)))
        return next(n for n in names if all(n != rival.name for rival in self.rivals))

    def added(self, name: str, project: Project, data: LoadedData) -> Lineup:
        if not (free := set(range(MOST_RIVALS)) - {rival.slot for rival in self.rivals}):
            raise InputError("Four rivals fit side by side. Remove one, or vary a setting.")
        rival = Rival(min(free), self.unused_name(name), project, RivalRuns(data))
        return replace(self, rivals=(*self.rivals, rival.fitted(self.budget)))

    def without(self, slot: int) -> Lineup:
        rest = tuple(rival for rival in self.rivals if rival.slot != slot)
        linked = None if self.linked == slot else self.linked
        return replace(self, rivals=rest, linked=linked) if rest else Lineup()

    def with_rival(self, rival: Rival) -> Lineup:
        return replace(
            self, rivals=tuple(rival if r.slot == rival.slot else r for r in self.rivals)
        )

    def with_budget(self, budget: int | None) -> Lineup:
        budget = budget or None  # an unfinished design may have no parameters to match
        fitted = tuple(rival.fitted(budget) for rival in self.rivals)
        is_same = self.linked is not None and self[self.linked] in fitted
        return replace(self, rivals=fitted, budget=budget, linked=self.linked if is_same else None)

    def edited(self, slot: int, project: Project, sets_budget: bool = False) -> Lineup:
        """With equal parameters, either the others follow its new size or it is scaled back."""
        rival = self[slot].becoming(project)
        lineup = replace(
            self.with_rival(rival), linked=None if self.linked == slot else self.linked
        )
        return lineup.with_budget(rival.parameters if self.budget and sets_budget else self.budget)

    def untrained(self) -> Lineup:
        fresh = (replace(rival, runs=RivalRuns(rival.runs.data)) for rival in self.rivals)
        return replace(self, rivals=tuple(fresh))

    def on_other_rows(self, data: LoadedData) -> Lineup:
        def moved(rival: Rival) -> Rival:
            project, old = rival.project.changed(data=data.settings), rival.runs
            if old.data.imported:
                return replace(rival, project=project, runs=RivalRuns(data))
            # Its data had gone missing. If these are the same rows, the weights still hold.
            kept = [
                replace(result, model=result.model and result.model.with_project(trial.project))
                for result, trial in zip(
                    old.kept.values(), rivals({"": project}, self.seeds), strict=False
                )
            ]
            return replace(rival, project=project, runs=RivalRuns(data, kept, old.replay))

        lineup = Lineup(tuple(map(moved, self.rivals)), self.seeds)
        with suppress(InputError):
            if self.budget:
                return lineup.with_budget(min(rival.parameters for rival in lineup.rivals))
        return lineup

    def following_build(self, before: Project, after: Project) -> Lineup:
        if self.linked is None or before == after:
            return self
        old = self[self.linked]
        new = old.becoming(adopted(after.rebased(before, old.project), old.project))
        budget = self.budget if new.parameters == old.parameters else None
        return replace(self.with_rival(new), budget=budget)

    def saved(self, replay_bytes: int) -> SavedRivals | None:
        """On the training thread."""
        if not self.rivals:
            return None
        experiment = Experiment(self.trials)
        for rival, trials in self.with_trials():
            for result in (
                rival.runs.results(trials, with_models=True) if rival.runs.edition else ()
            ):
                experiment.record(result)
        slots = tuple(rival.slot for rival in self.rivals)
        arrangement = Arrangement(slots=slots, budget=self.budget, linked=self.linked)
        replays = [r.runs.replay.thinned(replay_bytes // len(slots)) for r in self.rivals]
        return SavedRivals(experiment, arrangement, replays)

    @classmethod
    def opened(cls, saved: SavedRivals, data: LoadedData) -> Lineup:
        trials, arrangement = saved.experiment.trials, saved.arrangement
        seeds = len(trials) // len(arrangement.slots)
        results = {
            summary.group: summary.results for summary in summarise(saved.experiment.results)
        }
        found = []
        for group, slot in enumerate(arrangement.slots):
            trial, own = trials[group * seeds], data
            if (settings := trial.project.data) != data.settings:  # a fix has changed the scaling
                own = load_data(settings, no_progress, data.imported) if data.imported else data
            runs = RivalRuns(own, results.get(group, ()), saved.replays[group])
            found.append(Rival(slot, trial.name, trial.project, runs))
        return cls(tuple(found), seeds, arrangement.budget, arrangement.linked)
