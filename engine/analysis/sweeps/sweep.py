"""Training the trials, and handing back each result as it comes."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from threading import RLock
from time import perf_counter

from engine.analysis.sweeps.results import Result
from engine.analysis.sweeps.trials import Trial
from engine.analysis.sweeps.workers import Flag, Workers, cluster_workers, local_workers
from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.messages import Cancelled, InputError, Message
from engine.model import Model
from engine.training.trainer import Trainer

SECONDS_BETWEEN_CHECKS = 0.2


def _failed(trial: Trial, error: Exception) -> Result:
    if isinstance(error, InputError):
        return Result(trial, "failed", error=error.message)
    reason = f"{type(error).__name__}: {error}".splitlines()[0]
    return Result(trial, "failed", error=Message("The run failed. {reason}", reason=reason))


def run_trial(trial: Trial, dataset: Dataset, stop: Flag) -> Result:
    """Train one trial in a worker. The sweep fills the cores, so one run takes one thread."""
    settings = trial.project.training
    settings = settings.changed(epochs=settings.horizon, threads=settings.threads or 1)
    try:
        trainer = Trainer(trial.project.design, dataset, settings)
        while not trainer.stopped:
            if stop.is_set():
                return Result(trial, "interrupted")
            until = perf_counter() + SECONDS_BETWEEN_CHECKS
            trainer.run(lambda: perf_counter() < until)  # noqa: B023 (called at once)
        scores = Model.of(trial.project, trainer).scored(dataset).run.scores
    except Exception as error:
        return _failed(trial, error)
    return Result(
        trial,
        trainer.stopped,
        trainer.survey.parameters,
        scores["train"],
        scores["validation"],
        trainer.history,
        trainer.seconds,
        trainer.divergence.message if trainer.divergence else None,
    )


class Sweep:
    """Iterate over `run` on any one thread. `cancel` and `results` may be used from any other.

    `jobs` is how many runs go at a time, and by default one for each core. Training always happens
    in other processes.
    """

    def __init__(
        self, trials: Sequence[Trial], jobs: int | None = None, scheduler: str | None = None
    ) -> None:
        self.trials, self.jobs, self.scheduler = tuple(trials), jobs, scheduler
        self.results: tuple[Result, ...] = ()
        """Those that have finished or failed so far."""
        self.cancelled = False
        self._stop: Flag | None = None
        self._lock = RLock()

    def cancel(self) -> None:
        """Abandon the runs in hand and start no more. `run` then ends within moments."""
        with self._lock:
            self.cancelled = True
            if self._stop:
                self._stop.set()

    def run(self) -> Iterator[Result]:
        for result in self._outcomes():
            if result.stopped != "interrupted":
                self.results = (*self.results, result)
                yield result

    def _outcomes(self) -> Iterator[Result]:
        datasets: dict[DataSettings, Dataset] = {}
        pending: dict[int, Trial] = {}
        for trial in self.trials:
            if self.cancelled:
                return
            try:
                if trial.project.data not in datasets:
                    datasets[trial.project.data] = load_dataset(
                        trial.project.data, progress=self._heed_cancel
                    )
                pending[trial.number] = trial
            except Cancelled:
                return
            except InputError as error:
                yield _failed(trial, error)
        with self._workers() as workers:
            self._stop = workers.stop
            try:
                yield from self._train(workers, pending, datasets)
            finally:
                with self._lock:
                    self._stop = None
                if pending:  # the caller has stopped listening
                    workers.stop.set()

    def _heed_cancel(self, share: float, message: Message) -> None:
        if self.cancelled:
            raise Cancelled

    def _workers(self) -> AbstractContextManager[Workers]:
        if self.scheduler:
            return cluster_workers(self.scheduler, self.jobs)
        return local_workers(self.jobs, len(self.trials))

    def _train(
        self, workers: Workers, pending: dict[int, Trial], datasets: dict[DataSettings, Dataset]
    ) -> Iterator[Result]:
        """When a worker dies, joblib drops all runs in hand. Each then gets another go, alone."""
        from joblib import delayed

        suspects = 0
        while pending and not self.cancelled:
            group = [*pending.values()][: 1 if suspects else None]
            suspects = max(suspects - 1, 0)
            calls = (
                delayed(run_trial)(trial, datasets[trial.project.data], workers.stop)
                for trial in group
                if not self.cancelled
            )
            try:
                for result in workers.parallel()(calls):
                    del pending[result.trial.number]
                    yield result
            except Exception as error:
                if len(group) > 1:
                    suspects = workers.count
                elif not self.cancelled:
                    yield _failed(pending.pop(group[0].number), error)
