"""One run of an experiment, and the raw facts that its measures are made from."""

from dataclasses import dataclass
from functools import cached_property

from engine.data.dataset import Dataset, Rows
from engine.design.survey import Survey
from engine.layers.operation import INFERENCE, Mode
from engine.member import Member
from engine.messages import InputError
from engine.model import Model
from engine.probes.instrument import Watcher
from engine.probes.statistics import LayerFigures, LayerStatistics
from engine.project import Project
from engine.runs.run import Run
from engine.shapes import Array
from engine.training.scoring import Scorer
from engine.training.trainer import Trainer


@dataclass(frozen=True)
class Outcome:
    project: Project
    dataset: Dataset | None = None
    """None for a shape alone, which can only be counted."""
    trained: Model | None = None

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.project.design, self.project.signature(self.dataset))

    @property
    def data(self) -> Dataset:
        if self.dataset is None:
            raise InputError("A shape alone can be counted but not trained. Choose some data.")
        return self.dataset

    @property
    def model(self) -> Member:
        assert self.data and self.trained
        return self.trained.single

    @property
    def held_out(self) -> Rows:
        """The rows whose score the window shows."""
        return self.data.selection_rows

    def scorer(self, rows: Rows, mode: Mode = INFERENCE, seed: int = 0) -> Scorer:
        """Return a scorer that has run the network on the rows."""
        scorer = self.model.scorer(self.data, rows, mode, seed)
        scorer.loss()
        return scorer

    @cached_property
    def logits(self) -> Array:
        """(held-out rows, outputs)."""
        return self.model.logits(self.held_out.x).astype(float)

    @cached_property
    def untrained(self) -> Trainer:
        """The seed gives the same first weights again."""
        return Run(self.project, self.data).trainer

    @cached_property
    def layers_before(self) -> list[LayerFigures]:
        return self._layers(self.untrained)

    @cached_property
    def layers_after(self) -> list[LayerFigures]:
        return self._layers(Run(self.project, self.data, self.trained).trainer)

    def _layers(self, trainer: Trainer) -> list[LayerFigures]:
        figures = Watcher(trainer).read(LayerStatistics).layers
        return [figures[node.id] for node in self.survey.layers]
