"""Notices when the file that the rows were imported from changes."""

from PySide6.QtCore import QObject, QTimer, Signal

from playground.state.data_changes import change_data
from playground.state.document import Document
from playground.state.jobs import Job
from playground.state.loading import Imported
from playground.widgets.text import tr

INTERVAL_MS = 2000


class DataWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self._outdated: Imported | None = None
        self._job: Job | None = None
        self._timer = QTimer(self, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.check)
        self._timer.start()

    @property
    def is_outdated(self) -> bool:
        return self._outdated is not None and self._outdated is self.document.run.data.imported

    def check(self) -> None:
        """A folder of pictures takes a while to list, so even this is a job."""
        imported, busy = self.document.run.data.imported, self._job and self._job.is_active

        def checked(is_outdated: bool) -> None:
            if is_outdated:
                self._outdated = imported
                self.changed.emit()

        if imported and imported.stamp and not (busy or self.is_outdated):
            self._job = self.document.jobs.start(None, lambda _: imported.is_outdated, checked)

    def import_again(self) -> None:
        change_data(
            self.document, self.document.project.data, read_again=True, text=tr("Import again")
        )

    def close(self) -> None:
        self._timer.stop()
