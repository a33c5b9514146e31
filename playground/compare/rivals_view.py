"""The rivals side by side, the verdict, and their curves and gradients on shared axes."""

from collections.abc import Sequence
from statistics import median
from time import perf_counter

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.probes.instrument import InstrumentType
from engine.probes.layers import LayerProbe
from engine.probes.statistics import LayerStatistics
from engine.runs.comparison import differences
from engine.runs.verdict import common_loss
from playground.compare.banner import Banner
from playground.compare.column import RivalColumn
from playground.plots.live import connected
from playground.plots.rivals import (
    Bands,
    Gradients,
    RivalCurves,
    RivalGradients,
    RivalSpreads,
    Series,
)
from playground.state.standings import Scored, Standings
from playground.state.workbench import Workbench
from playground.widgets.enlarging import stage
from playground.widgets.layouts import column, discard, frame, row
from playground.widgets.scores import epoch_text
from playground.widgets.text import say, tr

READABLE_SECONDS = 1.0
"""In training the verdict is reworded this rarely, so that it can be read."""
EVERYTHING = ("score", "verdict", "loss", "gradients")
"""With these, each column has the picture that was chosen in it."""
PICTURES = ("prediction", "activations", "network")


class RivalsView(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.workbench, self.rivals = workbench, workbench.rivals
        self.columns: dict[int, RivalColumn] = {}
        """By slot."""
        self.banner = Banner()
        self.curves = connected(RivalCurves(), workbench.document)
        self.gradients = connected(RivalGradients(), workbench.document)
        self.spreads = connected(RivalSpreads(), workbench.document)
        self._row, self._plots = row(spacing=6), row(self.curves, self.gradients, self.spreads)
        self._columns, self._shared = frame(self._row), frame(self._plots)
        (rivals := column(self._columns, self.banner)).setStretch(0, 1)
        self._rivals = frame(rivals)
        self._whole = column(self._rivals, self._shared)
        self._arranged: object = None
        self.setLayout(self._whole)
        self._curves_of: Scored | None = None
        self._gradients_of: Scored | None = None
        self._verdict_due = 0.0
        self.rivals.changed.connect(self._show_lineup)
        self.rivals.snapshot_changed.connect(self._show_standings)
        for signal in (workbench.navigation.changed, stage().changed):
            signal.connect(self._arrange)

    @property
    def views(self) -> Sequence[str]:
        return self.workbench.navigation.views.get("compare") or EVERYTHING

    def showEvent(self, event: QShowEvent) -> None:
        self._show_lineup()
        self._show_standings()

    def hideEvent(self, event: QHideEvent) -> None:
        self.rivals.want({})

    def _want(self) -> None:
        if self.isVisible():
            shared: set[InstrumentType] = {LayerProbe}
            shared |= {LayerStatistics} if "spread" in self.views else set()
            self.rivals.want({s: {*shared, c.pictures.instrument} for s, c in self.columns.items()})

    def _arrange(self) -> None:
        views, is_whole = self.views, self.views is EVERYTHING
        is_bare = stage().is_bare or not is_whole
        if not self.isVisible() or (views, is_bare) == self._arranged:
            return
        self._arranged, self._curves_of = (views, is_bare), None
        picture = next((name for name in views if name in PICTURES), None)
        for each in self.columns.values():
            each.strip(is_bare, picture, "score" in views)
        shown = {
            self._columns: is_whole or picture is not None,
            self.banner: "verdict" in views,
            self.curves: "loss" in views or "training-loss" in views,
            self.gradients: "gradients" in views,
            self.spreads: "spread" in views,
        }
        shown[self._rivals] = shown[self._columns] or shown[self.banner]
        shown[self._shared] = shown[self.curves] or shown[self.gradients] or shown[self.spreads]
        for part, is_shown in shown.items():
            part.setVisible(is_shown)
        # One or two rivals leave room for the plots at their side, unless a lesson takes it.
        is_beside = is_whole and len(self.columns) <= 2
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._whole.setDirection(across if is_beside else down)
        self._plots.setDirection(down if is_beside else across)
        self._whole.setStretch(0, (13 if is_beside else 17) * shown[self._columns])
        self._whole.setStretch(1, 7)
        self._want()

    def _show_lineup(self) -> None:
        if not self.isVisible():
            return
        lineup = self.rivals.lineup
        for slot in self.columns.keys() - {rival.slot for rival in lineup.rivals}:
            discard(self.columns.pop(slot))
        differing = differences([rival.project for rival in lineup.rivals])
        for place, rival in enumerate(lineup.rivals):
            if rival.slot not in self.columns:
                self.columns[rival.slot] = RivalColumn(self.workbench, rival.slot)
                self.columns[rival.slot].pictures.instrument_changed.connect(self._want)
            self._row.insertWidget(place, self.columns[rival.slot], 1)
            words = [
                tr("{place}: {reason}", place=each.title, reason=each.values[place])
                # What is most its own comes first, since the line may be cut short.
                for each in sorted(differing, key=lambda d: d.values.count(d.values[place]))
            ]
            same = tr("The same as the others") if len(lineup.rivals) > 1 else ""
            self.columns[rival.slot].show_rival("  ·  ".join(words) or same)
        self._verdict_due, self._arranged = 0, None
        self.banner.say(tr("Preparing the network…"))
        self._arrange()
        self._want()

    def _show_standings(self) -> None:
        if not (self.isVisible() and (standings := self.rivals.standings)):
            return
        scored, at_rest = standings.scored, not self.rivals.playing
        for slot, each in self.columns.items():
            each.show_standing(scored.summaries[slot], standings.snapshots.get(slot))
        # The two plots take turns, so that no one frame has to paint everything.
        is_busy = scored is not self._curves_of and not at_rest
        if scored is not self._curves_of:
            self._curves_of = scored
            self._show_curves(standings)
        if at_rest or (scored is not self._gradients_of and not is_busy):
            self._gradients_of = scored
            self._show_gradients(standings)
            self._show_spreads(standings)
        if at_rest or perf_counter() > self._verdict_due:
            self._verdict_due = perf_counter() + READABLE_SECONDS * bool(scored.verdict)
            self._show_verdict(scored)

    def _show_verdict(self, scored: Scored) -> None:
        if not (verdict := scored.verdict):
            self.banner.say(tr("Press Train. Every rival gets the same rows and the same seeds."))
            return
        words = {"epoch": epoch_text(scored.epoch), "verdict": say(verdict.sentence)}
        on_best = [result.holds_best for result in scored.experiment.results if result.scores]
        if not any(on_best):
            text = tr("At epoch {epoch}: {verdict}", **words)
        elif all(on_best):
            text = tr("Each run at its best epoch: {verdict}", **words)
        else:
            text = tr("At epoch {epoch}, or a run's best if it ended on that: {verdict}", **words)
        self.banner.say(text, bool(verdict.behind) or verdict.winner is not None)

    def _show_curves(self, standings: Standings) -> None:
        """Losses of different kinds cannot share an axis, so then the scores are drawn."""
        results = [result for result in standings.scored.experiment.results if result.row_losses]
        held_out = any(result.validation for result in results)
        alike = common_loss([r.row_losses for r in results if r.row_losses]) == "own"
        if not held_out or "training-loss" in self.views:
            curve, title = "train_loss", tr("Training loss")
        elif alike:
            curve, title = "validation_loss", tr("Validation loss")
        else:
            title = tr("Validation R²") if "r2" in results[0].scores else tr("Validation accuracy")
            curve = "validation_score"
        series = []
        for rival in standings.lineup.rivals:
            summary = standings.scored.summaries[rival.slot]
            if band := summary.band(curve):
                pace = median(r.seconds / r.epochs if r.epochs else 0 for r in summary.results)
                series.append(Series(rival.name, rival.colour, band, pace))
        seeds = standings.lineup.seeds
        remark = tr("{count} seeds: median, range", count=seeds) if seeds > 1 else tr("one seed")
        if series and (alike or curve == "validation_score"):
            self.curves.show_value(Bands(title, series, remark, curve != "validation_score"))
        elif series:
            self.curves.show_empty(tr("These losses differ in kind, so they cannot share an axis."))
        else:
            self.curves.show_empty(tr("No rival can be trained as it is."))

    def _show_gradients(self, standings: Standings) -> None:
        series = [
            Series(rival.name, rival.colour, np.array([*reading.gradient_norms.values()]))
            for rival in standings.lineup.rivals
            if (snapshot := standings.snapshots.get(rival.slot))
            and (reading := snapshot.reading(LayerProbe))
        ]
        if series:
            self.gradients.show_value(Gradients(series, tr("first seed, one axis for all")))
        elif not standings.snapshots:
            self.gradients.show_empty(tr("No rival can be trained as it is."))

    def _show_spreads(self, standings: Standings) -> None:
        series = [
            Series(rival.name, rival.colour, np.array(spreads))
            for rival in standings.lineup.rivals
            if (snapshot := standings.snapshots.get(rival.slot))
            and (reading := snapshot.reading(LayerStatistics))
            and (spreads := [each.activation_std for each in reading.layers.values()][:-1])
        ]
        if series and self.spreads.isVisible():
            self.spreads.show_value(Gradients(series, tr("first seed, one axis for all")))
