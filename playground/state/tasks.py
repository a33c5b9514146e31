"""Long work, off the window's thread, with progress and Cancel."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from engine.messages import Cancelled, InputError, Message, Progress

T = TypeVar("T")


@dataclass(eq=False)
class Task:
    """Holds no Qt object that its thread could touch."""

    message: Message | None
    """What it is doing. None for work that is not worth showing."""
    cancellable: bool
    share: float = 0.0
    cancelled: bool = False
    future: Future[Any] = field(init=False)

    def progress(self, share: float, message: Message) -> None:
        if self.cancelled:
            raise Cancelled
        self.share, self.message = share, self.message and message

    def cancel(self) -> None:
        self.cancelled = self.cancellable


class Tasks(QObject):
    changed = Signal()
    failed = Signal(object)
    """The Message of an InputError that had no handler of its own."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(4, "task")
        self._handlers: dict[Task, tuple[Callable[[Any], object], Callable[[Message], object]]] = {}
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._deliver)

    @property
    def active(self) -> list[Task]:
        return [task for task in self._handlers if not task.cancelled]

    def start(
        self,
        message: Message | None,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Message], object] | None = None,
        cancellable: bool = True,
    ) -> Task:
        """Run `work` in the background, then `done` or `failed` on the window's thread."""
        task = Task(message, cancellable)
        task.future = self._pool.submit(work, task.progress)
        self._handlers[task] = (done, failed or self.failed.emit)
        self._timer.start()
        self.changed.emit()
        return task

    def _deliver(self) -> None:
        try:
            while task := next((task for task in self._handlers if task.future.done()), None):
                done, failed = self._handlers.pop(task)
                try:
                    if not task.cancelled:
                        done(task.future.result())
                except InputError as error:
                    failed(error.message)
                except MemoryError:
                    failed(Message("There is not enough memory for that."))
                except Exception as error:  # a view may be waiting, and the fault is logged too
                    failed(Message("Something went wrong: {error}.", error=repr(error)))
                    raise
        finally:
            if not self._handlers:
                self._timer.stop()
            self.changed.emit()

    def finish_essential(self) -> None:
        """Wait for the work that cannot be cancelled, such as saving."""
        wait([task.future for task in self._handlers if not task.cancellable])
        self._deliver()

    def close(self) -> None:
        for task in self._handlers:
            task.cancel()
        self.finish_essential()
        self._timer.stop()
        self._handlers.clear()
        self._pool.shutdown()
