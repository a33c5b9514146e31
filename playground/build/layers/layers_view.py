"""The Layers view: what every layer does, now or at any earlier moment of the run."""

from engine.probes.instrument import Snapshot
from engine.probes.statistics import LayerStatistics
from engine.probes.timeline import Timeline, TimelineRecorder
from playground.build.layers.distributions import Drift, LayerHistograms
from playground.build.layers.layer_map import LayerMap
from playground.build.layers.moment import Moment, figure_names, quantity_names
from playground.build.layers.vitals import Vitals
from playground.card_view import InsideView
from playground.state.training import Training
from playground.widgets.controls import Combo, Slider, button
from playground.widgets.layouts import row
from playground.widgets.text import describe, label, number_text, say, tr
from playground.widgets.theme import em


class LayersView(InsideView):
    instruments = (LayerStatistics,)

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.map, self.histograms = LayerMap(), LayerHistograms()
        self.drift, self.vitals = Drift(), Vitals()
        self.moment: Moment | None = None
        self.epoch: float | None = None
        """The moment that was gone back to. None follows the run."""
        self._run = self.document.run
        self._shown: object = None
        self._watched = Timeline()
        """What this view has been shown, which is more often than the run is recorded."""

        self.figure, self.quantity, self.slider = Combo(), Combo(), Slider()
        for combo, names in ((self.figure, figure_names()), (self.quantity, quantity_names())):
            for key, name in names.items():
                combo.addItem(name, key)
            combo.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
            combo.currentIndexChanged.connect(self.redraw)
        describe(self.figure, tr("Map"), tr("What the map of layers over time shows."))
        describe(self.quantity, tr("Histograms"), tr("What the histograms count."))
        describe(self.slider, tr("Time"), tr("Go back through the run."))
        self.slider.valueChanged.connect(self._slid)
        self.when = label()
        self.when.setMinimumWidth(em(6.2))
        self.now = button(tr("Now"), self.follow, tr("Follow the run again."), "flat")
        self.map.epoch_chosen.connect(self.go_to)
        self.drift.epoch_chosen.connect(self.go_to)
        controls = row(
            label(tr("Map"), "muted"),
            self.figure,
            label(tr("Histograms"), "muted"),
            self.quantity,
            label(tr("Time"), "muted"),
            self.slider,
            self.when,
            self.now,
        )
        controls.setStretchFactor(self.slider, 1)
        self.arrange(
            controls, (self.map, 12), (self.histograms, 10), (self.drift, 10), (self.vitals, 11)
        )

    def go_to(self, epoch: float | None) -> None:
        is_past = epoch is not None and self.moment and epoch < self.moment.timeline.epochs[-1]
        self.epoch = epoch if is_past else None
        self.redraw()

    def follow(self) -> None:
        self.go_to(None)

    def _slid(self, index: int) -> None:
        if self.moment:
            self.go_to(self.moment.timeline.frames[index].epoch)

    def invalidate(self) -> None:
        self._shown = None
        if self._run is not self.document.run:
            self._run, self.epoch, self._watched = self.document.run, None, Timeline()

    def refresh(self, snapshot: Snapshot | None) -> None:
        super().refresh(snapshot)
        now = snapshot.reading(LayerStatistics) if snapshot else None
        if not (snapshot and now) or now is self._shown or self.document.obstacle:
            return
        if self._shown and (self.slider.isSliderDown() or not self.is_due):
            return
        self.share.begin()
        self._shown = now
        if not snapshot.holds_best:
            self._watched = self._watched.with_frame(now)
        recorded = self._watched.merged(snapshot.reading(TimelineRecorder) or Timeline())
        recorded = recorded.until(now.step - 1)
        timeline = Timeline((*recorded.frames, now))
        last = len(recorded.frames)
        index = last if self.epoch is None else int(abs(timeline.epochs - self.epoch).argmin())
        titles = {node.id: say(node.title) for node in self.document.design.order}
        self.moment = Moment(
            timeline,
            index,
            titles,
            self.figure.currentData(),
            self.quantity.currentData(),
            self.document.selection,
        )
        for plot in self.plots:
            plot.show_value(self.moment)

        self.slider.blockSignals(True)
        self.slider.setRange(0, last)
        self.slider.setValue(index)
        self.slider.blockSignals(False)
        self.slider.setEnabled(last > 0)
        self.now.setEnabled(self.epoch is not None)
        if index == last and snapshot.holds_best:
            self.when.setText(tr("best weights"))
        elif self.moment.frame.step:
            self.when.setText(tr("epoch {epoch}", epoch=number_text(self.moment.frame.epoch)))
        else:
            self.when.setText(tr("before training"))
