"""Where a sweep's runs happen. Either place gives a joblib Parallel and a flag to stop by."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, cast

from engine.data.dataset import Dataset
from engine.messages import InputError, install_command

CONNECT_SECONDS = 10


class Flag(Protocol):
    """An event that other processes can see."""

    def set(self) -> None: ...
    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class FileFlag:
    path: Path

    def set(self) -> None:
        self.path.touch()

    def is_set(self) -> bool:
        return self.path.exists() or not self.path.parent.exists()


@dataclass(frozen=True)
class Workers:
    backend: Any
    count: int
    stop: Flag

    def parallel(self) -> Any:
        from joblib import Parallel

        # With n_jobs=1 joblib would train in this process, and starve a window of Python's lock.
        return Parallel(
            n_jobs=max(self.count, 2),
            pre_dispatch=self.count,
            backend=self.backend,
            batch_size=1,
            return_as="generator_unordered",
            # Ctrl+C reaches a terminal's every process, and is for the parent to act on.
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
        )


@contextmanager
def local_workers(jobs: int | None, runs: int) -> Iterator[Workers]:
    from joblib import cpu_count

    with TemporaryDirectory(prefix="mlp-sweep-") as folder:
        yield Workers("loky", min(jobs or cpu_count(), runs), FileFlag(Path(folder) / "stop"))


@contextmanager
def cluster_workers(address: str, jobs: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client, Event
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. Install it with: {command}", command=install_command("cluster")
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
        except (TimeoutError, ImportError):
            raise InputError(
                "The scheduler at {address} needs workers, each with MLP Playground installed.",
                address=address,
            ) from None
        count = jobs or sum(client.nthreads().values())
        yield Workers(_dask_backend(client), count, Event(client=client))


def _prove_installed() -> None:
    """A worker can only call this if it can import it."""


def _dask_backend(client: Any) -> Any:
    from dask.sizeof import sizeof
    from joblib import parallel_config
    from joblib.parallel import get_active_backend

    # joblib sends what it knows to be large once, instead of with every run.
    cast(Any, sizeof).register(Dataset, lambda dataset: dataset.train.x.nbytes)
    with parallel_config(backend="dask", client=client):
        backend, _ = get_active_backend()
    submit = backend.submit

    def submit_and_report_death(calls: Any, callback: Any) -> Any:
        """joblib never calls back about a run that killed its workers, and waits for ever."""
        future = submit(calls, callback)
        future.add_done_callback(lambda _: future.exception() and callback(future.exception()))
        return future

    backend.submit = submit_and_report_death
    return backend
