"""The base of the Layers view: a row of plots under some controls."""

from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from engine.probes.instrument import Snapshot
from playground.live_view import LiveView, TimeShare
from playground.plots.live import connected, waiting_text
from playground.plots.plot import Plot
from playground.state.training import Training
from playground.widgets.enlarging import Enlarger
from playground.widgets.layouts import column, row

TIME_SHARE = 0.04


class CardView(LiveView):
    """A bar of controls over a row of cards."""

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.share = TimeShare(TIME_SHARE, self)
        self.plots: list[Plot[Any]] = []
        self.enlarge_button = Enlarger(self).button

    def arrange(self, controls: QLayout, *cards: tuple[QWidget, int]) -> None:
        """Each card comes with its share of the width."""
        bar, self.cards = row(controls, self.enlarge_button), row()
        bar.setStretch(0, 1)
        for card, stretch in cards:
            self.cards.addWidget(card, stretch)
            if isinstance(card, Plot):
                self.adopt(card)
        layout = column(bar, self.cards, spacing=6, margins=(10, 7))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def adopt(self, plot: Plot[Any]) -> None:
        self.plots.append(connected(plot, self.document))

    def refresh(self, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            for plot in self.plots:
                plot.show_empty(waiting_text(self.document))

    @property
    def is_due(self) -> bool:
        return not self.training.playing or self.share.is_due
