"""Results: can I trust it, and what do I do with it?"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from engine.messages import Message
from engine.shapes import is_image
from playground.feature import Action, Feature, Screen, Tab
from playground.state.workbench import Workbench
from playground.widgets import dialogs
from playground.widgets.data_dialogs import ask_for_data, ask_for_folder
from playground.widgets.page import Page
from playground.widgets.text import tr

if TYPE_CHECKING:
    from playground.results.results_view import ResultsView

REASONS = 3


class Results(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.page = Page(self._screen)
        self._actions: dict[str, Any] = {}

    def _screen(self) -> ResultsView:
        from playground.results.results_view import ResultsView

        return ResultsView(self.workbench, self.predict, self.evaluate, self.report)

    def prepare(self) -> Iterator[None]:
        yield from self.page.prepare()
        view = self.page.view
        for page in view.pages.values():
            yield from page.prepare()
        yield from view.summary.explained.prepare()

    def screens(self) -> Sequence[Screen]:
        question = tr("Can I trust it, and what do I do with it?")
        return [Screen("results", tr("Results"), question, [Tab("results", "", self.page)])]

    def actions(self) -> Sequence[Action]:
        explained = partial(self.predict, REASONS)
        return [
            Action("file/weights", "predict", tr("Predict a file…"), self.predict, ["Ctrl+P"]),
            Action("file/weights", "predict-reasons", tr("Predict with reasons…"), explained),
            Action("file/weights", "evaluate", tr("Evaluate on a file…"), self.evaluate),
        ]

    def connect_actions(self, actions: dict[str, Any]) -> None:
        self._actions = actions

    def report(self) -> None:
        self._actions["export-report"].trigger()

    def predict(self, reasons: int = 0) -> None:
        from playground.results.predicting import predict_file

        then = partial(predict_file, self.workbench, self.window, reasons=reasons)
        self._ask_for_rows(tr("Choose the rows to predict"), then)

    def evaluate(self) -> None:
        from playground.results.assessing import evaluate_file

        then = partial(evaluate_file, self.training, self.window)
        self._ask_for_rows(tr("Choose rows that have the target"), then)

    def _ask_for_rows(self, title: str, then: Callable[[Path], None]) -> None:
        if not self.document.run.is_trained:
            self.document.failed.emit(Message("Train the network, or open a model, to predict."))
            return
        window, signature, files = self.window, self.document.survey.signature, self.workbench.files
        kind: int | None = 0
        if signature and is_image(signature.input_shape):
            answers = [tr("A file…"), tr("A folder…")]
            kind = dialogs.ask_choice(window, tr("Where are the pictures to predict?"), answers)
        if kind is not None:
            (ask_for_folder if kind else ask_for_data)(window, title, files.folder, then)
