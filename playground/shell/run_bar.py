"""The bar along the top: Train, Step, Reset, the speed, the scores and Export."""

from collections.abc import Callable
from math import log10
from time import perf_counter

from PySide6.QtWidgets import QLabel, QSizePolicy, QSpacerItem, QWidget

from engine.training.history import Curve, History
from playground.state.training import Training
from playground.widgets.controls import Slider, button
from playground.widgets.layouts import column, row
from playground.widgets.text import describe, label, number_text, tr, verb
from playground.widgets.theme import em, theme

NOTCHES, FASTEST_PACED = 40, 5000
READABLE_SECONDS = 0.12
"""Numbers that change faster than this cannot be read."""


class Readout(QWidget):
    def __init__(self, tooltip: str) -> None:
        super().__init__()
        self.name, self.value = label(role="caption"), label("–", "figure")
        self._tooltip = tooltip
        # A size that ignores the text spares the window a new layout with every change.
        self.value.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.name, self.value, spacing=0))

    def show_value(self, name: str, value: str) -> None:
        if name != self.name.text():
            self.name.setText(name)
            describe(self, name, self._tooltip)
        self.value.setText(value)


class RunBar(QWidget):
    def __init__(self, training: Training, export: Callable[[], object]) -> None:
        super().__init__()
        self.training, self.document = training, training.document
        self.train = button(
            tr("Train"), training.toggle, tr("Start or pause training (F5)."), "accent"
        )
        self.step = button(verb("Step"), training.step, tr("Learn from one batch (F6)."))
        self.reset = button(
            tr("Reset"), training.reset, tr("Go back to the first weights (Shift+F5).")
        )
        self.export = button(
            tr("Export weights…"), export, tr("Save the weights as they are now (Ctrl+E).")
        )
        self.speed = Slider()
        self.speed.setRange(0, NOTCHES)
        describe(self.speed, tr("Speed"), tr("Steps a second. Slow it down to watch."))
        self.speed.valueChanged.connect(self._speed_moved)
        self.pace: QLabel = label(role="muted")
        self.epoch = Readout(tr("How many times the network has seen every training row."))
        self.loss = Readout(tr("How wrong it is. Validation rows are never trained on."))
        self.score = Readout(
            tr("Accuracy is the share of right answers. R² is the share of variance explained.")
        )
        self.rate = Readout(tr("Weight updates a second."))
        self.readouts = (self.epoch, self.loss, self.score, self.rate)
        self._due = 0.0

        self.controls = row(self.train, self.step, self.reset)
        speed = row(label(tr("Speed"), "muted"), self.speed, self.pace)
        self.actions_row = row(self.export)
        readouts = row(*self.readouts, spacing=12)
        for index in range(len(self.readouts) - 1, 0, -1):  # more room, which gives way first
            readouts.insertSpacerItem(index, QSpacerItem(14, 0, QSizePolicy.Policy.Maximum))
        layout = row(
            self.controls,
            speed,
            None,
            readouts,
            None,
            self.actions_row,
            spacing=8,
        )
        layout.setContentsMargins(14, 4, 14, 8)
        self.setLayout(layout)
        training.snapshot_changed.connect(self._refresh)
        training.playing_changed.connect(self._refresh)
        training.pace_changed.connect(self._show_pace)
        self.document.changed.connect(self._refresh)
        theme().changed.connect(self._measure)
        self._measure()
        self._show_pace()
        self._refresh()

    def _measure(self) -> None:
        self.train.setMinimumWidth(em(6.1))
        self.speed.setMinimumWidth(em(3))
        self.speed.setMaximumWidth(em(7))
        self.pace.setMinimumWidth(em(3))
        for readout in self.readouts:
            readout.setMinimumWidth(em(4.2))
        self.loss.setMinimumWidth(em(5.5))  # in Chinese, its figure is wider than its name

    def _speed_moved(self, notch: int) -> None:
        pace = float(f"{FASTEST_PACED ** (notch / (NOTCHES - 1)):.2g}")
        self.training.set_pace(None if notch == NOTCHES else pace)

    def _show_pace(self) -> None:
        pace = self.training.pace
        self.pace.setText(tr("Full") if pace is None else tr("{pace:,.0f}/s", pace=pace))
        self.speed.blockSignals(True)
        self.speed.setValue(
            NOTCHES if pace is None else round(log10(pace) / log10(FASTEST_PACED) * (NOTCHES - 1))
        )
        self.speed.blockSignals(False)

    def _refresh(self) -> None:
        training, snapshot, dataset = self.training, self.training.snapshot, self.document.dataset
        finished = snapshot is not None and snapshot.stopped in ("epochs", "early")
        self.train.setText(
            tr("Pause") if training.playing else tr("Train more") if finished else tr("Train")
        )
        self.reset.setEnabled(self.document.run.is_trained)
        if training.playing and perf_counter() < self._due:
            return
        self._due = perf_counter() + READABLE_SECONDS
        history, start = self.document.run.history or History(), self.document.run.start
        validated = dataset is None or dataset.validation is not None
        at = snapshot.best_epoch if snapshot and snapshot.holds_best else None
        loss = _value_at(history.validation_loss if validated else history.train_loss, at)
        score = _value_at(history.validation_score, at)
        epoch = snapshot.epoch if snapshot else start.run.weights_epoch if start else 0
        self.epoch.show_value(
            tr("Epoch"), f"{epoch:.2f}" if 0 < epoch < 10 and epoch % 1 else f"{int(epoch):,}"
        )
        self.loss.show_value(
            tr("Validation loss") if validated else tr("Training loss"),
            "–" if loss is None else number_text(loss),
        )
        if dataset and dataset.signature.task == "regression":
            self.score.show_value(
                tr("Validation R²"),
                "–" if score is None else f"{score:.3f}" if score > -10 else number_text(score),
            )
        else:
            self.score.show_value(
                tr("Validation accuracy"), "–" if score is None else f"{score:.1%}"
            )
        rate = training.steps_per_second
        self.rate.show_value(tr("Steps per second"), "–" if rate is None else f"{rate:,.0f}")


def _value_at(curve: Curve, epoch: float | None) -> float | None:
    """The last value, or that of the epoch which early stopping went back to."""
    if epoch is None or not len(curve.points):
        return curve.last
    return float(curve.points[abs(curve.points[:, 0] - epoch).argmin(), 1])
