"""Recording: the replay is stepped through, and a figure is drawn at each moment."""

import zlib
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, QTimer
from PySide6.QtGui import QColor, QImage, QPainter

from engine.messages import InputError, Message
from playground.state.workbench import Workbench
from playground.widgets.figure import Figure
from playground.widgets.painting import LEFT, draw_text
from playground.widgets.scores import epoch_text
from playground.widgets.text import tr
from playground.widgets.theme import Tokens, em, tokens

FRAMES = 48
POLL_MS = 20


class Frame(Figure):
    """A figure over a line that says how far the run has come."""

    figure_margin = 0

    def __init__(self, figure: Figure, words: str, share: float) -> None:
        self._figure, self._words, self._share = figure, words, share
        self.figure_room = figure.figure_room

    def figure_title(self) -> str:
        return self._figure.figure_title()

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        margin, width, top = em(0.8), size.width(), size.height() - em(1.7)
        self._figure.paint_in(painter, QRectF(0, 0, width, top + em(0.3)))
        words = QRectF(margin, top, em(8), em(1.3))
        draw_text(painter, words, self._words, tokens().text, em(0.88), True, LEFT)
        track = QRectF(words.right(), words.center().y() - 2, width - words.right() - margin, 4)
        painter.fillRect(track, QColor(tokens().border))
        track.setWidth(track.width() * self._share)
        painter.fillRect(track, QColor(tokens().accent))


class Recording(QObject):
    """Draws one frame at a time, with the window at work in between. `parent` ends it by going."""

    def __init__(
        self,
        workbench: Workbench,
        figure: Figure,
        path: Path,
        size: QSize,
        colours: Tokens,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.workbench, self.replay, self.jobs = workbench, workbench.replay, workbench.jobs
        self._figure, self._path, self._size, self._colours = figure, path, size, colours
        self._packed: dict[int, bytes] = {}
        self._drawn: list[float | None] = []
        """The moment of each frame so far."""
        self._next, self._quiet = 0, False
        self._began_at, self._asked = self.replay.epoch, self.replay.epoch
        workbench.player.pause()
        self._subject = self._on_show()
        self._job = self.jobs.open(Message("Recording {file}", file=path.name), owner=self)
        self._others = self.jobs.active
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def _on_show(self) -> object:
        navigation, document = self.workbench.navigation, self.workbench.document
        return document.state, navigation.screen, dict(navigation.tabs)

    def _poll(self) -> None:
        played = self.workbench.player.current
        if not self._job.is_active:
            self._end()
        elif played.playing or self.replay.epoch != self._asked or self._on_show() != self._subject:
            self._fail(Message("The recording was stopped, since what it showed has changed."))
        else:
            # A view may follow the snapshot with a job of its own, and that with a timer.
            was_quiet, own = self._quiet, [j for j in self.jobs.active if j not in self._others]
            self._quiet = played.is_settled and not own
            if was_quiet and self._quiet:
                try:
                    self._advance()
                except InputError as error:
                    self._fail(error.message)

    def _advance(self) -> None:
        if self._next > FRAMES:
            self._write()
            return
        if self._next and self._asked not in self._drawn:
            self._draw()
        if self._next < FRAMES:
            share = (self._next / (FRAMES - 1)) ** 1.6  # most happens early
            self.replay.seek(share * self.replay.last_epoch)
        self._asked, self._quiet, self._next = self.replay.epoch, False, self._next + 1
        self._job.share = min(self._next / FRAMES, 1)

    def _draw(self) -> None:
        last, snapshot = self.replay.last_epoch, self.workbench.training.snapshot
        epoch, name = last if self._asked is None else self._asked, tr("Epoch")
        is_run = self.workbench.player.current is self.workbench.training
        if is_run and snapshot and snapshot.weights.which == "best":
            epoch, name = snapshot.weights.epoch, tr("Best epoch")
        frame = Frame(self._figure, f"{name} {epoch_text(epoch)}", epoch / last if last else 1)
        image = frame.image(self._size, self._colours)
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        pixels, keep = bytes(image.constBits()), partial(self._packed.__setitem__, len(self._drawn))
        self._drawn.append(self._asked)
        self.jobs.start(None, lambda _: zlib.compress(pixels, 1), keep, owner=self)

    def _write(self) -> None:
        from playground.shell.animation import write_animation

        frames = [self._packed[index] for index in range(len(self._drawn))]
        size = self._size.width(), self._size.height()
        saved = Message("Saved {file}.", file=self._path.name)
        document, message = self.workbench.document, self._job.message
        self._end()
        write = partial(write_animation, self._path, frames, size)
        self.jobs.start(message, write, lambda _: document.informed.emit(saved))

    def _fail(self, message: Message) -> None:
        self._end()
        self.workbench.document.failed.emit(message)

    def _end(self) -> None:
        self._timer.stop()
        self._job.cancel()
        if self.replay.epoch == self._asked and not self.workbench.player.current.playing:
            self.replay.seek(self._began_at)
        self.deleteLater()
