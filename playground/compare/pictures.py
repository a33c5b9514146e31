"""The picture in a rival's column: one of several views of its first seed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from engine.probes.instrument import InstrumentType, Snapshot
from engine.probes.layers import LayerProbe
from engine.probes.look_probe import look_probe
from engine.probes.prediction import PredictionProbe
from playground.plots.activations import ActivationPlot
from playground.plots.gradients import GradientPlot
from playground.plots.layers import Layers
from playground.plots.network.picture import NetworkPicture
from playground.plots.plot import Plot
from playground.plots.prediction import PredictionPlot
from playground.state.document import Document
from playground.state.lineup import Rival
from playground.state.standings import RivalPrediction
from playground.widgets.enlarging import hide_for
from playground.widgets.text import say, tr

Picture = Plot[Any] | NetworkPicture
NAMES = ("prediction", "activations", "gradients", "network")
"""Of the views, in order."""
FEWEST_COLUMNS = 3


@dataclass(frozen=True)
class View:
    title: str
    make: Callable[[], Picture]
    instrument: Callable[[Any], InstrumentType]
    """Given the picture, since what fits in it may depend on its size."""
    value_of: Callable[[Any, Mapping[str, str]], Any] = lambda reading, titles: reading
    """From the instrument's reading and the nodes' titles."""


def _bare_prediction() -> PredictionPlot:
    (plot := PredictionPlot()).has_axes = False
    return plot


def _network_probe(picture: NetworkPicture) -> InstrumentType:
    framing = picture.framing
    return look_probe(replace(framing, columns=max(framing.columns, FEWEST_COLUMNS)))


class Pictures(QStackedWidget):
    instrument_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.views = [
            View(tr("Prediction"), _bare_prediction, self._prediction_probe),
            View(tr("Activations"), ActivationPlot, lambda _: LayerProbe, Layers),
            View(tr("Gradients"), GradientPlot, lambda _: LayerProbe, Layers),
            View(tr("Network"), NetworkPicture, _network_probe),
        ]
        self._made: dict[int, Picture] = {}
        self._index = self.seed = 0
        self._titles: dict[str, str] = {}
        self._reading: object = None
        self.instrument: InstrumentType = RivalPrediction

    def _prediction_probe(self, picture: Picture) -> InstrumentType:
        """A toy's boundary should move smoothly. Real data needs the time for training."""
        return RivalPrediction if self.document.project.data.source.is_toy else PredictionProbe

    @property
    def picture(self) -> Picture:
        return self._made[self._index]

    @property
    def title(self) -> str:
        return self.views[self._index].title

    def choose(self, index: int) -> None:
        if index not in self._made:
            picture = self._made[index] = self.views[index].make()
            if isinstance(picture, Plot):
                hide_for("column", picture.save_button)  # which has its own
                picture.embed()
            self.addWidget(picture)
            picture.resize(self.size())
        self._index, self._reading = index, None
        self.setCurrentWidget(self.picture)
        self.instrument = self.views[index].instrument(self.picture)
        self.instrument_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._suit_instrument()

    def _suit_instrument(self) -> None:
        if self.views[self._index].instrument(self.picture) is not self.instrument:
            self.choose(self._index)

    def show_rival(self, rival: Rival) -> None:
        self._titles = {node.id: say(node.title) for node in rival.project.design.order}
        self.seed, self._reading = rival.project.training.seed, None
        self._suit_instrument()

    def show_snapshot(self, snapshot: Snapshot) -> None:
        view, reading = self.views[self._index], snapshot.reading(self.instrument)
        if reading is None or reading is self._reading:
            return
        self._reading, picture = reading, self.picture
        picture.show_value(view.value_of(reading, self._titles))
