"""Joins the exporters to the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from engine.export.onnx import require_onnx
from engine.export.writing import export_onnx, export_report, write_export
from engine.findings import Diagnosis, FindingsMonitor
from engine.messages import InputError, Message
from engine.model import Model
from playground.build.code_view import CodeView, code_of
from playground.shell.parts import Parts
from playground.widgets import dialogs
from playground.widgets.page import Page
from playground.widgets.text import tr


class Exporting(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self.parts, self.document = parts, parts.document
        self.code = Page(partial(CodeView, parts.document, self.to_torch))
        parts.workspace.add_tab("code", self.code, tr("Code"))
        add = parts.menus.add_to_file_menu
        add("export-onnx", tr("Export to ONNX…"), self.to_onnx)
        add("export-torch", tr("Export PyTorch code…"), self.to_torch)
        add("export-report", tr("Export a report…"), self.to_report)

    def to_onnx(self) -> None:
        try:
            require_onnx()
        except InputError as error:
            self.document.failed.emit(error.message)
            return
        if self._has_weights() and (path := self._ask(tr("Export to ONNX"), ".onnx", "ONNX")):
            copied = self.parts.training.model()
            self._write(path, lambda: export_onnx(copied.result(), path))

    def to_torch(self) -> None:
        try:
            code, project = code_of(self.document).encode(), self.document.project
        except InputError as error:
            self.document.failed.emit(error.message)
            return
        if path := self._ask(tr("Export PyTorch code"), ".py", "Python"):
            done = Message("Saved {file}. Its load() takes the file from File › Export weights.")
            self._write(path, lambda: write_export(project, path, code), done)

    def to_report(self) -> None:
        if not (
            self._has_weights() and (path := self._ask(tr("Export a report"), ".html", "HTML"))
        ):
            return
        run, project = self.document.run, self.document.project
        dataset = None if self.document.obstacle else run.dataset

        def take() -> tuple[Model, Diagnosis | None]:
            """Both at once, on the training thread, so that they describe the same step."""
            found = run.watcher(project).read(FindingsMonitor) if dataset else None
            return run.model(project, best=False), found

        taken = self.parts.training.worker.submit(take)

        def write() -> None:
            model, diagnosis = taken.result()
            export_report(model, path, dataset, diagnosis)

        self._write(path, write)

    def _has_weights(self) -> bool:
        obstacle = None if self.document.run.is_trained else self.document.obstacle
        if obstacle:
            message = Message("There is no model to export. {reason}", reason=obstacle)
            self.document.failed.emit(message)
        return not obstacle

    def _ask(self, title: str, suffix: str, kind: str) -> Path | None:
        suggestion = self.parts.files.suggested(suffix)
        return dialogs.ask_file_to_save(self.parts.window, title, suggestion, {suffix: kind})

    def _write(self, path: Path, write: Callable[[], None], done: Message | None = None) -> None:
        if not done:
            trained = self.document.run.is_trained
            done = (
                Message("Saved {file}.")
                if trained
                else Message("Saved {file}, with weights that have not been trained yet.")
            )
        self.document.tasks.start(
            Message("Exporting {file}", file=path.name),
            lambda progress: write(),
            lambda _: self.document.informed.emit(done.with_values(file=path.name)),
            cancellable=False,
        )
