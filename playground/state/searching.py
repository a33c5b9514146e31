"""The search for a good network. Its members train in other processes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.messages import InputError, Message, Progress
from playground.state.experiments import Experiments
from playground.state.jobs import Job
from playground.state.live_run import LiveRun
from playground.state.loading import LoadedData
from playground.state.training import Training
from playground.state.undo import State
from playground.widgets.text import tr

if TYPE_CHECKING:
    from engine.runs.search import Search


class Searching(QObject):
    changed = Signal()

    def __init__(self, training: Training, experiments: Experiments) -> None:
        super().__init__(training.document)
        self.training, self.document, self.experiments = training, training.document, experiments
        self.search: Search | None = None
        self._data: LoadedData | None = None
        self._job: Job | None = None
        self.document.replaced.connect(self.forget)

    @property
    def is_running(self) -> bool:
        return self._job is not None and self._job.is_active

    @property
    def is_open(self) -> bool:
        """Whether the open project is one that this search has found."""
        project, search = self.document.project, self.search
        return bool(search and project.choosing and self.document.run.data is self._data)

    def start(self, seconds: float) -> None:
        from engine.runs.search import Search

        document, announce = self.document, self.changed.emit
        if obstacle := document.obstacle:
            raise InputError(obstacle)
        assert document.dataset
        self.forget()
        self.training.pause()
        search = Search(self.experiments.bounded_project(), document.dataset, seconds)
        run, jobs = document.run, document.jobs

        def work(progress: Progress) -> None:
            for _ in search.run():
                jobs.post(announce)

        def finished(_: None) -> None:
            if search.dataset is not run.dataset:
                self._data = replace(run.data, settings=search.start.data, dataset=search.dataset)
            # Whoever has gone on to other work meanwhile is not interrupted.
            if search.board.blend and document.run is run and not self.training.playing:
                self.open()
            announce()

        def failed(message: Message) -> None:
            document.failed.emit(message)
            announce()

        self.search, self._data = search, run.data
        self._job = jobs.start(None, work, finished, failed)
        self._job.on_cancel = search.cancel
        announce()

    def stop(self) -> None:
        """What has finished is kept."""
        if self.search:
            self.search.cancel()

    def forget(self) -> None:
        if self._job:
            self._job.cancel()
        self.search = self._data = self._job = None
        self.changed.emit()

    def open(self, numbers: Sequence[int] | None = None) -> None:
        """Make the blend, or some finalists, the open project, as one undo step."""
        search, data = self.search, self._data
        assert search
        assert data

        def load(progress: Progress) -> State:
            model = search.model(numbers)
            data.dataset = search.dataset  # undo may have dropped it
            return State(model.project, LiveRun(data, model))

        self.training.pause()
        text = tr("Keep what the search found")
        self.document.load(Message("Blending"), load, lambda state: self.document.push(text, state))
