"""Messages and progress. Nothing here blocks the window."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QWidget

from engine.messages import Message
from playground import saving
from playground.state.jobs import Jobs
from playground.state.workbench import Workbench
from playground.widgets.controls import button, dot, icon_button
from playground.widgets.layouts import column, discard, row
from playground.widgets.text import label, say, tr
from playground.widgets.theme import em, tokens

SHOWN_MS = 7000
QUICK_MS = 250
"""Work that ends sooner than this shows no progress."""


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.mark, self.text = label(), label(wrap=True)
        self.choices: list[QPushButton] = []
        self._choices = row()
        self.is_error = False
        layout = row(
            self.mark,
            self.text,
            self._choices,
            icon_button("close", tr("Dismiss"), self.hide),
            margins=(10, 6),
        )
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
        self.show()


class ProgressStrip(QFrame):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.jobs = jobs
        self.setProperty("role", "notice")
        self.text, self.bar = label(), QProgressBar(textVisible=False)
        self.cancel = button(tr("Cancel"), self._cancel, role="flat")
        self.setLayout(row(self.text, self.bar, self.cancel, spacing=12, margins=(12, 5)))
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
        self.bar.setRange(0, 100 if job.share else 0)
        self.bar.setValue(round(100 * job.share))
        self.cancel.setVisible(not job.essential)

    def _cancel(self) -> None:
        for job in self.jobs.active:
            if job.message:
                job.cancel()
        self._refresh()


class Notices(QWidget):
    """Floats at the foot of its parent, so that a message never moves anything."""

    def __init__(self, workbench: Workbench, window: QWidget, parent: QWidget) -> None:
        super().__init__(parent)
        self.workbench, self._window, document = workbench, window, workbench.document
        self.progress, self.offers, self.latest = ProgressStrip(workbench.jobs), Notice(), Notice()
        self.setLayout(column(self.offers, self.latest, self.progress, spacing=4))
        parent.installEventFilter(self)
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

    def _place(self) -> None:
        parent = self.parentWidget()
        assert parent
        width = min(parent.width() - 24, em(46))
        height = (
            max(self.heightForWidth(width), 0)
            if self.hasHeightForWidth()
            else self.sizeHint().height()
        )
        self.setGeometry(
            (parent.width() - width) // 2, parent.height() - height - 10, width, height
        )
        self.raise_()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
