"""Many runs that are to be compared: rivals, a sweep or a lesson's."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import RLock

from engine.data.dataset import Dataset, DataSettings, prepare
from engine.messages import Cancelled, InputError, Message
from engine.runs.results import Result
from engine.runs.trials import Trial
from engine.runs.workers import Flag, Task, workers_for


class Experiment:
    """Trials and their results. `run` trains those that have none; `record` takes one from outside.

    Iterate over `run` on any one thread. `cancel` and `results` may be used from any other.
    """

    def __init__(
        self,
        trials: Sequence[Trial],
        jobs: int | None = None,
        scheduler: str | None = None,
        *,
        loaded: Iterable[tuple[DataSettings, Dataset]] = (),
        keep_models: bool = False,
    ) -> None:
        """`jobs` runs go at a time, in other processes: by default one a core, and with 0 here.

        The rows of `loaded` serve every trial that has their source, which is then not read again.
        """
        self.trials, self.jobs, self.scheduler = tuple(trials), jobs, scheduler
        self.keep_models = keep_models
        self.results: tuple[Result, ...] = ()
        """Those that have finished or failed so far."""
        self.cancelled = False
        self.at_a_time = 1
        """How many runs went at a time, once some have."""
        self._datasets = dict(loaded)
        self._stop: Flag | None = None
        self._lock = RLock()

    @property
    def pending(self) -> list[Trial]:
        done = {result.trial.number for result in self.results}
        return [trial for trial in self.trials if trial.number not in done]

    def provide(self, settings: DataSettings, dataset: Dataset) -> None:
        """Add to the rows that are `loaded`."""
        self._datasets[settings] = dataset

    def record(self, result: Result) -> None:
        """Take the result of a trial, such as one that was trained where it could be watched."""
        with self._lock:
            self.results = (*self.results, result)

    def cancel(self) -> None:
        """Abandon the runs in hand and start no more. `run` then ends within moments."""
        with self._lock:
            self.cancelled = True
            if self._stop:
                self._stop.set()

    def run(self, trials: Iterable[Trial] | None = None) -> Iterator[Result]:
        """Train the given trials, or all that are pending, and yield each result as it comes."""
        try:
            with suppress(Cancelled):
                for result in self._outcomes(self.pending if trials is None else trials):
                    self.record(result)
                    yield result
        finally:
            self._datasets = {}  # an experiment is kept for much longer than its rows are needed

    def _outcomes(self, trials: Iterable[Trial]) -> Iterator[Result]:
        tasks = []
        for trial in trials:
            try:
                dataset = self._dataset(trial.project.data)
                if trial.fold is not None:
                    dataset = dataset.folds[trial.fold]
                    trial = replace(trial, project=trial.project.member(trial.fold))
                tasks.append(Task(trial, dataset, self.keep_models))
            except InputError as error:
                yield Result.failure(trial, error)
        with workers_for(len(tasks), self.jobs, self.scheduler) as workers:
            self._stop, self.at_a_time = workers.stop, workers.count
            try:
                self._heed_cancel()
                yield from filter(None, workers.train(tasks))
            finally:
                with self._lock:
                    self._stop = None
                workers.stop.set()  # in case the caller has stopped listening

    def _dataset(self, data: DataSettings) -> Dataset:
        self._heed_cancel()
        if data not in self._datasets:
            known = (d.raw for other, d in self._datasets.items() if other.source == data.source)
            raw = next(known, None) or data.source.load(self._heed_cancel)
            self._datasets[data] = prepare(raw, data, progress=self._heed_cancel)
        return self._datasets[data]

    def _heed_cancel(self, *progress: float | Message) -> None:
        if self.cancelled:
            raise Cancelled
