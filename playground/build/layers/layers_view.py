"""The Layers view: what every layer does, now or at any earlier moment of the run."""

from time import perf_counter, thread_time

from engine.probes.instrument import Snapshot
from engine.probes.statistics import LayerStatistics
from engine.probes.timeline import Timeline
from playground.build.layers.distributions import Drift, LayerHistograms
from playground.build.layers.layer_map import LayerMap
from playground.build.layers.moment import Moment, figure_names, quantity_names
from playground.build.layers.vitals import Vitals
from playground.card_view import CardView
from playground.state.replay import ReplayPosition
from playground.state.training import Training
from playground.widgets.controls import Combo
from playground.widgets.layouts import row
from playground.widgets.text import describe, label, say, tr


class LayersView(CardView):
    instruments = (LayerStatistics,)

    def __init__(self, training: Training, replay: ReplayPosition) -> None:
        super().__init__(training)
        self.map, self.histograms = LayerMap(), LayerHistograms()
        self.drift, self.vitals = Drift(), Vitals()
        self.moment: Moment | None = None
        self._track = self.document.run.track
        self._shown: object = None
        self._watched = Timeline()
        """What this view has been shown, which is more often than the run is recorded."""

        self.figure, self.quantity = Combo(), Combo()
        for combo, names in ((self.figure, figure_names()), (self.quantity, quantity_names())):
            for key, name in names.items():
                combo.addItem(name, key)
            combo.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
            combo.currentIndexChanged.connect(self.redraw)
        describe(self.figure, tr("Map"), tr("What the map of layers over time shows."))
        describe(self.quantity, tr("Histograms"), tr("What the histograms count."))
        self.map.epoch_chosen.connect(replay.seek)
        self.drift.epoch_chosen.connect(replay.seek)
        controls = row(
            label(tr("Map"), "muted"),
            self.figure,
            label(tr("Histograms"), "muted"),
            self.quantity,
            None,
        )
        self.arrange(
            controls, (self.map, 12), (self.histograms, 10), (self.drift, 10), (self.vitals, 11)
        )

    def invalidate(self) -> None:
        self._shown = None
        if self._track is not self.document.run.track:
            self._track, self._watched = self.document.run.track, Timeline()

    def refresh(self, snapshot: Snapshot | None) -> None:
        super().refresh(snapshot)
        now = snapshot.reading(LayerStatistics) if snapshot else None
        if not (snapshot and now) or now is self._shown or self.document.obstacle:
            return
        if self._shown and not self.is_due:
            return
        began, clock = perf_counter(), thread_time()
        self._shown, present = now, self.document.run.snapshot or snapshot
        last = present.reading(LayerStatistics) or now
        if not present.holds_best:
            self._watched = self._watched.with_frame(last)
        recorded = self._watched.merged(self.document.run.track.timeline).until(last.step - 1)
        timeline = Timeline((*recorded.frames, last)).merged(Timeline((now,)))
        index = len(timeline.until(now.step).frames) - 1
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
        self.share.charge(began, thread_time() - clock)
