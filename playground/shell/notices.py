"""Messages and progress. Nothing here blocks the window."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpacerItem,
    QWidget,
)

from engine.messages import Message
from playground import saving
from playground.state.jobs import Jobs
from playground.state.workbench import Workbench
from playground.widgets.controls import button, dot, icon_button
from playground.widgets.layouts import column, discard, row
from playground.widgets.text import FittedLabel, as_tooltip, label, say, tr
from playground.widgets.theme import em, tokens, when_styled

USUAL_LINES, MOST_LINES = 2, 4
SHOWN_MS = 7000
QUICK_MS = 250
"""Work that ends sooner than this shows no progress."""


class Passage(QScrollArea):
    """Wrapped text with room for the usual lines. More make it taller, and at last it scrolls."""

    def __init__(self, text: QLabel) -> None:
        super().__init__(widgetResizable=True)
        self.text = text
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(text)
        for widget in (text, self.viewport()):
            widget.setAutoFillBackground(False)

    def fit(self) -> None:
        line, needed = self.text.fontMetrics().lineSpacing(), self.text.heightForWidth(self.width())
        self.setFixedHeight(min(max(needed, USUAL_LINES * line), MOST_LINES * line))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.mark, self.text = label(), label(wrap=True)
        self.passage = Passage(self.text)
        self.choices: list[QPushButton] = []
        self._choices = row()
        self.is_error = False
        dismiss = icon_button("close", tr("Dismiss"), self.hide)
        layout = row(self.mark, self.passage, self._choices, dismiss, spacing=6, margins=(6, 0))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def fail(self, message: Message) -> None:
        self._show(message, tokens().error)
        self.is_error = True

    def inform(self, message: Message) -> None:
        self._show(message, tokens().good)
        self._timer.start()

    def warn(self, message: Message) -> None:
        self._show(message, tokens().warning)
        self._timer.start()

    def offer(self, message: Message, choices: Sequence[tuple[str, Callable[[], object]]]) -> None:
        self._show(message, tokens().warning)
        for text, action in choices:
            self.choices.append(choice := button(text, self.hide))
            choice.clicked.connect(lambda *, run=action: run())
            self._choices.addWidget(choice)

    def clear_error(self) -> None:
        if self.is_error:
            self.hide()

    def _show(self, message: Message, colour: str) -> None:
        self._timer.stop()
        self.is_error = False
        while self.choices:
            discard(self.choices.pop())
        self.mark.setPixmap(dot(colour).pixmap(em()))
        self.text.setText(say(message))
        self.setAccessibleName(say(message))
        self.passage.fit()
        self.show()


class ProgressStrip(QFrame):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.jobs = jobs
        self.setProperty("role", "notice")
        self.text, self.bar = FittedLabel(), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(em(5))
        self.cancel = button(tr("Cancel"), self._cancel, role="flat")
        self.setLayout(layout := row(self.text, self.bar, self.cancel, margins=(10, 0)))
        layout.setStretch(0, 1)
        self._delay = QTimer(self, singleShot=True, interval=QUICK_MS)
        self._delay.timeout.connect(self.show)
        jobs.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        job = next((job for job in reversed(self.jobs.active) if job.message), None)
        if job is None or job.message is None:
            self._delay.stop()
            self.hide()
            return
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()
        self.text.setText(say(job.message))
        self.setToolTip(as_tooltip(say(job.message)))
        self.bar.setRange(0, 100 if job.share else 0)
        self.bar.setValue(round(100 * job.share))
        self.cancel.setVisible(not job.essential)

    def _cancel(self) -> None:
        for job in self.jobs.active:
            if job.message:
                job.cancel()
        self._refresh()


class Notices(QWidget):
    """Has a place of its own beside the replay, so it covers nothing and seldom moves anything."""

    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__()
        self.workbench, self._window, document = workbench, window, workbench.document
        self.progress, self.offers, self.latest = ProgressStrip(workbench.jobs), Notice(), Notice()
        now = row(self.latest, self.progress, spacing=4)
        self._layout = layout = row(column(self.offers, now, spacing=2), spacing=0)
        self.setLayout(layout)
        self._room, self._keeps_room = QSpacerItem(0, 0), True
        layout.addSpacerItem(self._room)
        layout.setStretch(0, 1)
        now.setStretch(0, 2)
        now.setStretch(1, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        when_styled(self, self._measure)
        document.failed.connect(self.latest.fail)
        document.informed.connect(self.latest.inform)
        document.warned.connect(self.latest.warn)
        document.changed.connect(self.latest.clear_error)
        workbench.autosave.offer_changed.connect(self._offer_recovery)
        self._offer_recovery()

    def _offer_recovery(self) -> None:
        if (autosave := self.workbench.autosave).offered:
            message = Message("MLP Playground did not close properly. Your unsaved work was kept.")
            may_discard = partial(saving.may_discard, self.workbench.files, self._window)
            restore = partial(autosave.restore_offered, may_discard)
            self.offers.offer(
                message, [(tr("Restore"), restore), (tr("Discard"), autosave.discard_offered)]
            )

    def keep_room(self, keeps: bool) -> None:
        self._keeps_room = keeps
        self._measure()

    def _measure(self) -> None:
        self.latest.text.ensurePolished()
        for notice in (self.offers, self.latest):
            notice.passage.fit()
        height = USUAL_LINES * self.latest.text.fontMetrics().lineSpacing() + 2
        self._room.changeSize(0, height if self._keeps_room else 0)
        self._layout.invalidate()
        self.updateGeometry()
