"""One attempt at training a project."""

from engine.data.dataset import Dataset
from engine.model import Model
from engine.probes.instrument import Snapshot, Watcher
from engine.probes.layers import LayerProbe, LayerReading
from engine.probes.timeline import TimelineRecorder
from engine.project import Project
from engine.runs import run as runs
from engine.training.history import History


class Run:
    """Lives on in the undo history, which is how undoing an edit brings back weights and curves."""

    def __init__(
        self, dataset: Dataset | None, start: Model | None = None, earlier: History | None = None
    ) -> None:
        self.dataset = dataset
        self.start = start
        """The opened model that it goes on from."""
        self.earlier = earlier
        """The curves of the run before it, for comparison."""
        self.snapshot: Snapshot | None = None
        self.first_reading: LayerReading | None = None
        self.version = 0
        """Goes up each time that training is started."""
        self.exported_version: int | None = 0
        self._watcher: Watcher | None = None

    @property
    def is_trained(self) -> bool:
        return self.version > 0 or self.start is not None

    @property
    def is_compiled(self) -> bool:
        return self._watcher is not None

    @property
    def history(self) -> History | None:
        if self.snapshot:
            return self.snapshot.history
        return self.start.history if self.start else None

    def successor(self, dataset: Dataset | None) -> "Run":
        comparable = dataset is self.dataset
        earlier = self.history if self.is_trained else self.earlier
        return Run(dataset, earlier=earlier if comparable else None)

    # The methods below run on the training thread only.

    def watcher(self, project: Project) -> Watcher:
        """Return the watcher, compiling the run or applying changed settings as needed."""
        if self._watcher is None:
            assert self.dataset
            self._run = runs.Run(project, self.dataset, self.start, spare_cores=1)
            watcher = Watcher(self._run.trainer)
            first = watcher.snapshot([LayerProbe, TimelineRecorder])  # before any step
            self.first_reading = first.reading(LayerProbe)
            self._watcher = watcher
        self._run.apply(project)
        return self._watcher

    def model(self, project: Project, best: bool) -> Model:
        if self.start and not self._watcher:
            return self.start.with_project(project)
        if not self._watcher:
            self.watcher(project)
        self._run.project = project
        return self._run.model(best)

    def reading(self) -> LayerReading | None:
        """Read the layers as they are now, even if the run is parked."""
        if not self._watcher:
            return None
        return Watcher(self._watcher.trainer).read(LayerProbe)

    def park(self) -> None:
        """Free all that can be made again: everything, if it never took a step."""
        if self._watcher and self.is_trained:
            self._watcher.release_buffers()
        else:
            self._watcher = None
