"""When some columns give the target away, the same network is trained without them too."""

from PySide6.QtCore import QObject

from engine.data.dataset import without_columns
from engine.data.tables.source import TableFile
from engine.runs.leaks import leaking_columns, without_leaks
from playground.state.data_changes import change_data
from playground.state.experiments import LEAK, Experiments
from playground.state.jobs import Job
from playground.state.live_run import LiveRun
from playground.state.training import Training
from playground.widgets.text import tr


class LeakCheck(QObject):
    def __init__(self, training: Training, experiments: Experiments) -> None:
        super().__init__(training)
        self.training, self.document, self.experiments = training, training.document, experiments
        self._checked: tuple[LiveRun, int] | None = None
        self._job: Job | None = None
        training.snapshot_changed.connect(self._follow)
        self.document.changed.connect(self._follow)

    @property
    def columns(self) -> tuple[str, ...]:
        return leaking_columns(dataset) if (dataset := self.document.dataset) else ()

    @property
    def can_leave_out(self) -> bool:
        dataset = self.document.dataset
        is_table = isinstance(self.document.project.data.source, TableFile)
        return bool(dataset and is_table and 0 < len(self.columns) < len(dataset.raw.columns))

    def leave_out(self) -> None:
        settings = without_columns(self.document.project.data, self.columns)
        change_data(self.document, settings, text=tr("Leave columns out"))

    def _follow(self) -> None:
        run, dataset = self.document.run, self.document.dataset
        if self._checked and self._checked != (run, run.edition):
            self._checked = None
            if self._job:
                self._job.cancel()
            self.experiments.forget(LEAK)
        at_rest = run.is_trained and run.snapshot and not self.training.playing
        if at_rest and dataset and not (self._checked or self.document.obstacle) and self.columns:
            self._checked, project = (run, run.edition), self.experiments.bounded_project()
            self._job = self.document.jobs.start(
                None,
                lambda progress: without_leaks(project, dataset, progress),
                lambda experiment: self.experiments.start(LEAK, experiment) if experiment else None,
            )
