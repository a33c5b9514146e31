"""A step's runs, trained with nobody watching."""

from collections.abc import Mapping
from dataclasses import replace

from engine.data.dataset import Dataset, DataSettings
from engine.lessons.outcome import Outcome
from engine.lessons.setups import Start
from engine.messages import Cancelled
from engine.model import Model
from engine.runs.experiment import Experiment
from engine.runs.run import fit
from engine.runs.trials import Trial, rivals

Outcomes = Mapping[str, list[Outcome]]
"""By the run's name, with one for each seed."""


class Contest(Experiment):
    """An experiment whose runs may be shapes alone, or start from weights that were given."""

    def __init__(
        self, starts: Mapping[str, Start], seeds: int, rows: Mapping[DataSettings, Dataset]
    ) -> None:
        trials = rivals({name: start.project for name, start in starts.items()}, seeds)
        super().__init__(trials, jobs=0, loaded=rows.items(), keep_models=True)
        self.starts, self.rows = starts, rows

    def outcomes(self) -> Outcomes:
        """Train the trials that have no result yet."""
        seeded = (t for t in self.pending if not self.starts[t.name].weights)
        list(self.run([trial for trial in seeded if trial.project.data in self.rows]))
        if self.cancelled:
            raise Cancelled
        models = {result.trial.number: result.trained_model() for result in self.results}
        found: dict[str, list[Outcome]] = {name: [] for name in self.starts}
        for trial in self.trials:
            dataset, model = self.rows.get(trial.project.data), models.get(trial.number)
            if dataset and not model:
                model = self._from_its_weights(trial, dataset)
            found[trial.name].append(Outcome(trial.project, dataset, model))
        return found

    def reuse(self, earlier: Contest) -> None:
        """Take the results that another has for the very same projects."""
        for trial in self.pending:
            same = (r for r in earlier.results if r.trial.project == trial.project)
            if not self.starts[trial.name].weights and (result := next(same, None)):
                self.record(replace(result, trial=trial))

    def _from_its_weights(self, trial: Trial, dataset: Dataset) -> Model:
        return fit(trial.project, dataset, self.starts[trial.name].weights, self._heed_cancel)
