"""Exporting the weights. Each export says which ones it took."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale

from engine.messages import InputError, Message, Progress, require_onnx, sentences
from engine.model import Model
from playground.feature import Action, Feature
from playground.widgets.text import tr, translate, with_keys


class Exports(Feature):
    def actions(self) -> Sequence[Action]:
        hint = with_keys(tr("Save the weights as they are now."), "Ctrl+E")
        best = partial(self.to_model, best=True)
        return [
            Action(
                "file/weights",
                "export",
                tr("Export weights…"),
                self.to_model,
                ["Ctrl+E"],
                button=hint,
            ),
            Action(
                "file/weights",
                "export-best",
                tr("Export the best weights…"),
                best,
                ["Ctrl+Shift+E"],
            ),
            Action("file/other-forms", "export-onnx", tr("Export to ONNX…"), self.to_onnx),
            Action("file/other-forms", "export-report", tr("Export a report…"), self.to_report),
        ]

    def to_model(self, best: bool = False) -> None:
        dataset, preferences = self.document.dataset, self.workbench.preferences

        def write(model: Model, path: Path, progress: Progress) -> None:
            model.require_sound()
            (model.scored(dataset) if dataset else model).save(path)

        title = tr("Export the best weights") if best else tr("Export weights")
        self._export(title, ".npz", tr("Model"), write, best, preferences.remember)

    def to_onnx(self) -> None:
        from engine.export.writing import export_onnx

        try:
            require_onnx()
        except InputError as error:
            self.document.failed.emit(error.message)
        else:
            self._export(tr("Export to ONNX"), ".onnx", "ONNX", lambda m, p, _: export_onnx(m, p))

    def to_report(self) -> None:
        from engine.export.writing import export_report

        dataset = None if self.document.obstacle else self.document.dataset
        language = QLocale().bcp47Name()

        def write(model: Model, path: Path, progress: Progress) -> None:
            export_report(model, path, dataset, progress, translate, language)

        # It fits other models and explains rows, which takes long enough to need Cancel.
        self._export(tr("Export a report"), ".html", "HTML", write, essential=False)

    def _export(
        self,
        title: str,
        suffix: str,
        kind: str,
        write: Callable[[Model, Path, Progress], None],
        best: bool = False,
        then: Callable[[Path], object] = str,
        essential: bool = True,
    ) -> None:
        from engine.evaluation.conclusion import threshold_text

        document = self.document
        if self.workbench.player.current is not self.training:  # Build's weights are not on show
            document.warned.emit(Message("To export a rival, choose its Open in Build first."))
            return
        if (obstacle := document.obstacle) and not document.run.is_trained:
            document.failed.emit(
                Message("There are no weights to export. {reason}", reason=obstacle)
            )
            return
        if not (path := self.ask_to_save(title, suffix, kind)):
            return

        def work(model: Model, progress: Progress) -> Message:
            write(model, path, progress)
            return sentences([told(model), *filter(None, [threshold_text(model)])])

        def told(model: Model) -> Message:
            if not model.run.steps:
                untrained = Message("Saved {file}, with weights that have not been trained yet.")
                return untrained.with_values(file=path.name)
            if (count := len(model.members)) > 1:
                whole = Message("Exported all {count} members to {file}.")
                return whole.with_values(count=count, file=path.name)
            return Message(
                "Exported the {which} weights, from epoch {epoch:,.0f} (step {step:,}), to {file}.",
                which=Message(model.run.weights),
                epoch=int(model.run.weights_epoch),
                step=model.run.weights_step,
                file=path.name,
            )

        def written(message: Message) -> None:
            document.informed.emit(message)
            then(path)

        message = Message("Exporting {file}", file=path.name)
        self.training.with_model(message, work, written, best=best, essential=essential)
