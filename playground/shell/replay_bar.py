"""The bar along the foot, whose slider rewinds every view."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.state.replay import ReplayPosition
from playground.widgets.controls import Slider, button, icon_button
from playground.widgets.enlarging import as_tools
from playground.widgets.layouts import row
from playground.widgets.scores import epoch_text
from playground.widgets.text import FittedLabel, describe, label, tr
from playground.widgets.theme import icon, when_styled

NOTCHES = 1000


class ReplayBar(QWidget):
    def __init__(self, replay: ReplayPosition, record: Callable[[], object]) -> None:
        super().__init__()
        self.replay = replay
        self.play = icon_button("play", tr("Play the replay"), replay.toggle)
        self.play.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._shows_pause = False
        self.slider = Slider()
        self.slider.setRange(0, NOTCHES)
        self.slider.setSingleStep(NOTCHES // 100)
        self.slider.setPageStep(NOTCHES // 10)
        hint = tr("Rewind every view to an earlier epoch. The run itself stays as it is.")
        describe(self.slider, tr("Replay"), hint)
        self.slider.valueChanged.connect(self._slid)
        self.when = FittedLabel(role="muted")
        self.when.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        hint = tr("Save the whole run as an animated GIF or WebP.")
        self.record = button(tr("Record…"), record, hint, "small")
        """For the window to place, at the far end of its foot."""
        as_tools(self.record)
        layout = row(self.play, label(tr("Replay"), "muted"), self.slider, self.when)
        self.setLayout(layout)
        layout.setStretchFactor(self.slider, 1)
        replay.changed.connect(self._refresh)
        when_styled(self, self._measure)
        self._refresh()

    def _measure(self) -> None:
        """A width that ignores the text keeps the slider still under the pointer."""
        self.when.ensurePolished()
        widest = tr("epoch {epoch} of {last}", epoch="888", last="8,888")
        self.when.setFixedWidth(self.when.fontMetrics().horizontalAdvance(widest) + 4)

    def _slid(self, notch: int) -> None:
        self.replay.seek(None if notch == NOTCHES else self.replay.last_epoch * notch / NOTCHES)

    def _refresh(self) -> None:
        replay, last = self.replay, self.replay.last_epoch
        self.play.setEnabled(last > 0)
        self.slider.setEnabled(last > 0)
        self.record.setEnabled(last > 0)
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setValue(round(NOTCHES * replay.position / last) if last else 0)
            self.slider.blockSignals(False)
        if replay.is_live:
            self.when.setText(tr("now"))
        elif replay.epoch is None:
            self.when.setText(tr("epoch {epoch}", epoch=epoch_text(last)) if last else "")
        else:
            epochs = {"epoch": epoch_text(replay.epoch), "last": epoch_text(last)}
            self.when.setText(tr("epoch {epoch} of {last}", **epochs))
        if replay.playing != self._shows_pause:
            self._shows_pause = replay.playing
            name = tr("Pause the replay") if replay.playing else tr("Play the replay")
            self.play.setIcon(icon("pause" if replay.playing else "play"))
            describe(self.play, name, name)
