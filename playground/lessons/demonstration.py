"""A step's runs as the window holds them: how they start, and what became of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.data.dataset import Dataset, DataSettings
from engine.lessons.claims import Values
from engine.lessons.lesson import Step
from engine.lessons.setups import Start
from engine.model import Model
from engine.probes.replay import Replay
from engine.runs.results import Result
from engine.runs.run import Run
from engine.runs.stored_experiments import MOST_RIVALS
from engine.runs.trials import rivals
from playground.lessons.markup import local, to_plain
from playground.state.lineup import Lineup
from playground.state.live_run import LiveRun
from playground.state.loading import LoadedData
from playground.state.rival_runs import RivalRuns
from playground.state.undo import State


@dataclass(eq=False)
class Demonstration:
    step: Step
    starts: Mapping[str, Start]
    data: dict[DataSettings, LoadedData] = field(default_factory=dict)
    has_begun: bool = False
    models: Mapping[str, list[Model]] = field(default_factory=dict)
    """Of the finished runs, with one for each seed."""
    replays: Mapping[str, Replay] = field(default_factory=dict)
    values: Values | None = None

    @property
    def rows(self) -> dict[DataSettings, Dataset]:
        return {settings: each.dataset for settings, each in self.data.items() if each.dataset}

    @property
    def rivals(self) -> list[str]:
        """The runs that train side by side. Any others are trained out of sight."""
        if not (self.step.experiment and self.step.screen == "compare"):
            return []
        rows = self.rows
        return [name for name, s in self.starts.items() if s.project.data in rows][:MOST_RIVALS]

    @property
    def seeds(self) -> int:
        return self.step.experiment.seeds if self.step.experiment and self.rivals else 1

    def state(self, name: str, lineup: Lineup | None = None) -> State:
        """Return the state in which that run is the open one, and its rival follows the edits."""
        project, names = self.starts[name].project, self.rivals
        model = next(iter(self._models(name)), None)
        run = LiveRun(self.data[project.data], model, replays=[self.replays.get(name, Replay())])
        linked = names.index(name) if name in names else None
        return State(project, run, replace(lineup or self._lineup(), linked=linked))

    def _lineup(self) -> Lineup:
        lineup, experiment = Lineup(seeds=self.seeds), self.step.experiment
        for name in self.rivals:
            assert experiment
            project, title = self.starts[name].project, to_plain(local(experiment.runs[name].label))
            pairs = zip(rivals({name: project}, self.seeds), self._models(name), strict=False)
            kept = [Result.of(trial, model, keep_model=True) for trial, model in pairs]
            runs = RivalRuns(self.data[project.data], kept, self.replays.get(name))
            lineup = lineup.added(title, project, runs.data)
            lineup = lineup.with_rival(replace(lineup.rivals[-1], runs=runs))
        return lineup

    def _models(self, name: str) -> list[Model]:
        """Return the trained ones, or else those with the weights that the lesson gives."""
        start = self.starts[name]
        dataset = self.rows.get(start.project.data)
        if name in self.models or not (dataset and start.weights):
            return self.models.get(name, [])
        projects = map(start.project.with_next_seed, range(self.seeds))
        return [Run(project, dataset, start.weights).model() for project in projects]
