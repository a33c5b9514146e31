"""Binds plots to the document and the run. No other plot module knows of either."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QEvent, QObject

from engine.data.drawn import Drawn
from engine.design.graph import Design
from engine.probes.instrument import InstrumentType, Snapshot
from engine.probes.layers import LayerProbe
from engine.probes.prediction import Prediction, PredictionProbe
from engine.settling import lead_metric
from playground.plots.activations import ActivationPlot
from playground.plots.gradients import GradientPlot
from playground.plots.layers import Layers
from playground.plots.loss import Losses, LossPlot
from playground.plots.plot import Plot
from playground.plots.prediction import BlankSheet, PredictionPlot
from playground.state.document import Document
from playground.state.training import Training
from playground.widgets.text import say, tr


def connected[P: Plot[Any]](plot: P, document: Document) -> P:
    """Return the plot, now selecting the layers that are clicked."""
    plot.layer_clicked.connect(lambda node_id: document.select([node_id]))
    return plot


def waiting_text(document: Document) -> str:
    """Say why there is no snapshot."""
    if document.dataset is None:
        return tr("Choose some data to train on.")
    if document.obstacle:
        return tr("Repair the network to see this.")
    return tr("Preparing the network…")


class Live[T](QObject):
    """Keeps a plot up to date, and asks for its instruments, only while it can be seen."""

    def __init__(
        self,
        plot: Plot[T],
        training: Training,
        instruments: Collection[InstrumentType],
        value_of: Callable[[Snapshot], T | None],
        placeholder: Callable[[], T | None] = lambda: None,
    ) -> None:
        """`value_of` may give None while a reading is awaited. `placeholder` gives what to draw
        when there is no run, in place of the reason."""
        super().__init__(plot)
        self.plot, self.training, self.instruments = plot, training, instruments
        self._value_of, self._placeholder = value_of, placeholder
        self._shown: Snapshot | None = None
        connected(plot, document := training.document)
        training.snapshot_changed.connect(self._refresh)
        training.overlays.changed.connect(self._redraw)
        document.changed.connect(self._outdated)
        document.selection_changed.connect(self._outdated)
        plot.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (kind := event.type()) == QEvent.Type.Show:
            self.training.want(self, self.instruments)
            self._redraw()
        elif kind == QEvent.Type.Hide:
            self.training.want(self, ())
        return False

    def _redraw(self) -> None:
        self._shown = None
        self._refresh()

    def _outdated(self) -> None:
        """The redraw waits for the next frame, so that an edit reaches the canvas first."""
        self._shown = None
        if self.training.document.obstacle:
            self._refresh()

    def _is_new(self, snapshot: Snapshot) -> bool:
        """A costly instrument repeats its reading, and a long epoch adds no point to a curve."""
        if (shown := self._shown) is None:
            return True
        if self.instruments:
            return any(snapshot.reading(i) is not shown.reading(i) for i in self.instruments)
        return _curve_state(snapshot) != _curve_state(shown)

    def _refresh(self) -> None:
        if not self.plot.isVisible() or self.training.is_imminent:
            return
        if (snapshot := self.training.snapshot) is None:
            self._shown = None
            if (value := self._placeholder()) is None:
                self.plot.show_empty(waiting_text(self.training.document))
            else:
                self.plot.show_value(value)
        elif self._is_new(snapshot) and (value := self._value_of(snapshot)) is not None:
            self._shown = snapshot
            self.plot.show_value(value)


def _curve_state(snapshot: Snapshot) -> object:
    if snapshot.is_past:
        return snapshot.weights
    train, changes = snapshot.history.train_loss, snapshot.history.changes
    members = [_curve_state(member) for member in snapshot.members]
    own = len(train.points), train.last, len(changes), snapshot.best_epoch, snapshot.holds_best
    return own, snapshot.member, members


def live_loss(training: Training) -> LossPlot:
    def losses(snapshot: Snapshot) -> Losses:
        document = training.document
        present, dataset = document.run.snapshot or snapshot, document.dataset
        return Losses(
            present.history,
            present.best_epoch,
            present.holds_best and not snapshot.is_past,
            document.project.training.epochs,
            document.run.earlier,
            tuple(training.overlays),
            snapshot.epoch if snapshot.is_past else None,
            tuple(member.history for member in present.members),
            tuple(member.validated.scores for member in snapshot.members if member.validated),
            lead_metric(document.project, dataset) if dataset and present.members else "loss",
        )

    Live(plot := LossPlot(), training, (), losses)
    return plot


def _bind_layers(plot: Plot[Layers], training: Training) -> None:
    titled: Design | None = None
    titles: dict[str, str] = {}

    def layers(snapshot: Snapshot) -> Layers | None:
        nonlocal titled, titles
        document, reading = training.document, snapshot.reading(LayerProbe)
        if document.design is not titled:  # too slow to translate for every frame
            titled = document.design
            titles = {node.id: say(node.title) for node in titled.order}
        start, overlays = document.run.track.first_reading, tuple(training.overlays)
        return Layers(reading, titles, start, document.selection, overlays) if reading else None

    Live(plot, training, (LayerProbe,), layers)


def live_activations(training: Training) -> ActivationPlot:
    _bind_layers(plot := ActivationPlot(), training)
    return plot


def live_gradients(training: Training) -> GradientPlot:
    _bind_layers(plot := GradientPlot(), training)
    return plot


def live_prediction(training: Training) -> PredictionPlot:
    def prediction(snapshot: Snapshot) -> Prediction | BlankSheet | None:
        return snapshot.reading(PredictionProbe)

    def sheet() -> Prediction | BlankSheet | None:
        source = training.document.project.data.source
        return BlankSheet(source.reach) if isinstance(source, Drawn) else None

    Live(plot := PredictionPlot(), training, (PredictionProbe,), prediction, sheet)
    return plot
