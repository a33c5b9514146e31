"""Where an experiment's runs happen: in this process, in others, or on a Dask cluster."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Protocol, cast

from engine.data.dataset import Dataset
from engine.messages import InputError, how_to_install
from engine.runs.results import Result
from engine.runs.row_losses import RowLosses
from engine.runs.run import Run
from engine.runs.trials import Trial

CONNECT_SECONDS = 10
RESTART_SECONDS = 60
"""How long a run waits for a cluster to replace its last worker."""
SECONDS_BETWEEN_CHECKS = 0.2


class Flag(Protocol):
    """An event that the workers can see."""

    def set(self) -> None: ...

    def is_set(self) -> bool: ...


class Task(NamedTuple):
    trial: Trial
    dataset: Dataset
    keep_model: bool


def train(
    trial: Trial, dataset: Dataset, keep_model: bool, stopped: Callable[[], bool]
) -> Result | None:
    """Return None if it was stopped. The experiment fills the cores, so a run takes one thread."""
    due, end = 0.0, time.perf_counter() + trial.seconds

    def keep_going() -> bool:
        nonlocal due
        if (now := time.perf_counter()) < due:
            return True
        due = min(now + SECONDS_BETWEEN_CHECKS, end)
        return now < end and not stopped()

    try:
        run = Run(trial.project.with_settings(threads=trial.project.training.threads or 1), dataset)
        run.finish(keep_going)
        if not run.stopped and time.perf_counter() < end:
            return None
        model = run.model(best=not run.stopped, resumable=False).with_project(trial.project)
        if trial.fold is not None:
            return Result.of(trial, model, run.divergence, keep_model)
        scored = model.scored(dataset, ("train", "validation"))
        by_row = RowLosses.of_model(model, dataset)
        return Result.of(trial, scored, run.divergence, keep_model, by_row)
    except Exception as error:
        return Result.failure(trial, error)


class Workers(Protocol):
    @property
    def stop(self) -> Flag: ...

    @property
    def count(self) -> int: ...

    def train(self, tasks: Sequence[Task]) -> Iterator[Result | None]: ...


def workers_for(
    runs: int, jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler:
        return _cluster(scheduler, jobs)
    return _processes(jobs, runs) if jobs != 0 and runs else nullcontext(ThisProcess())


@dataclass(frozen=True)
class ThisProcess:
    stop: Flag = field(default_factory=threading.Event)
    count: int = 1

    def train(self, tasks: Sequence[Task]) -> Iterator[Result | None]:
        return (train(*task, self.stop.is_set) for task in tasks if not self.stop.is_set())


def _parallel(count: int, **options: Any) -> Any:
    from joblib import Parallel

    # With n_jobs=1 joblib would train in this process, and starve a window of Python's lock.
    return Parallel(
        max(count, 2), pre_dispatch=count, batch_size=1, return_as="generator_unordered", **options
    )


@dataclass(frozen=True)
class FileFlag:
    path: Path

    def set(self) -> None:
        self.path.touch()

    def is_set(self) -> bool:
        return self.path.exists() or not self.path.parent.exists()


@dataclass(frozen=True)
class Processes:
    count: int
    stop: Flag

    def train(self, tasks: Sequence[Task]) -> Iterator[Result | None]:
        """When a worker dies, joblib drops all runs in hand. Each then gets another go, alone."""
        from joblib import delayed

        pending, suspects = {task.trial.number: task for task in tasks}, 0
        while pending and not self.stop.is_set():
            group = [*pending.values()][: 1 if suspects else None]
            suspects = max(suspects - 1, 0)
            calls = (
                delayed(train)(*task, self.stop.is_set) for task in group if not self.stop.is_set()
            )
            parallel = _parallel(self.count, initializer=_serve, initargs=(os.getpid(),))
            try:
                for result in filter(None, parallel(calls)):
                    del pending[result.trial.number]
                    yield result
            except Exception as error:
                if len(group) > 1:
                    suspects = self.count
                elif not self.stop.is_set():
                    yield Result.failure(pending.pop(group[0].trial.number).trial, error)


@contextmanager
def _processes(jobs: int | None, runs: int) -> Iterator[Workers]:
    from joblib import cpu_count

    with TemporaryDirectory(prefix="mlp-sweep-") as folder:
        yield Processes(min(jobs or cpu_count(), runs), FileFlag(Path(folder) / "stop"))


def _serve(parent: int) -> None:
    """Start a worker that leaves Ctrl+C to its parent, and ends if that is killed."""
    import psutil

    def end_with_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(SECONDS_BETWEEN_CHECKS)
        os._exit(1)

    # joblib fails without this stream, which on Windows a program with no console lacks.
    sys.stderr = sys.stderr or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


class Cluster:
    """One thread here waits for each run there. joblib's own Dask backend hangs on a failure."""

    def __init__(self, client: Any, address: str, count: int) -> None:
        self.client, self.address, self.count = client, address, count
        self.stop, self._lock = threading.Event(), threading.Lock()
        self._sent: dict[Dataset, Any] = {}

    def train(self, tasks: Sequence[Task]) -> Iterator[Result | None]:
        from joblib import delayed

        yield from _parallel(self.count, backend="threading")(map(delayed(self._train), tasks))

    def _on_workers(self, dataset: Dataset) -> Any:
        """The rows are sent once, and again if they are lost with a worker."""
        with self._lock:
            if dataset not in self._sent or self._sent[dataset].status != "finished":
                self._sent[dataset] = self.client.scatter(dataset, hash=False, broadcast=True)
            return self._sent[dataset]

    def _await_worker(self) -> bool:
        """Return False if told to stop. Once the time is up, the run itself reports the lack."""
        deadline = time.monotonic() + RESTART_SECONDS
        while self.client.status == "running" and time.monotonic() < deadline:
            if self.client.nthreads() or self.stop.wait(SECONDS_BETWEEN_CHECKS):
                break
        return not self.stop.is_set()

    def _train(self, task: Task) -> Result | None:
        try:
            if not self._await_worker():
                return None
            arguments = (task.trial, self._on_workers(task.dataset), task.keep_model, _is_abandoned)
            running = self.client.submit(train, *arguments, pure=False)
            while not running.done():  # a timeout in `result` can lose one that comes just then
                if self.stop.wait(SECONDS_BETWEEN_CHECKS / 10):
                    return None
            return cast(Result, running.result())
        except Exception as error:
            gone = InputError("The scheduler at {address} has gone.", address=self.address)
            return Result.failure(task.trial, error if self.client.status == "running" else gone)


def _is_abandoned() -> bool:
    """On a Dask worker: whether the run's client has stopped waiting for it, or was killed."""
    from distributed import get_worker

    worker = get_worker()
    return bool(worker.state.tasks[worker.get_current_task()].state == "cancelled")


@contextmanager
def _cluster(address: str, jobs: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. {remedy}", remedy=how_to_install("cluster")
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            "The scheduler at {address} could not be reached: {reason}",
            address=address,
            reason=error,
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            client.run(_prove_installed)
        except OSError, ImportError:
            raise InputError(
                "The scheduler at {address} needs workers, each with MLP Playground installed.",
                address=address,
            ) from None
        yield Cluster(client, address, jobs or sum(client.nthreads().values()))


def _prove_installed() -> None:
    """A worker can only call this if it can import it."""
