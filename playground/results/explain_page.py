"""Explain: what the model's answers depend on."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QLineEdit

from engine.evaluation.evaluation import Evaluation
from engine.evaluation.explanation import NOT_CAUSES, output_names
from engine.evaluation.lookup import find_row, id_column
from engine.evaluation.values import reads_pictures
from engine.messages import Message
from playground.results.explain_cards import ExplainCards
from playground.results.feature import REASONS
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, button
from playground.widgets.layouts import column, row
from playground.widgets.text import FittedLabel, describe, say, tr
from playground.widgets.theme import em


class ExplainPage(ExplainCards):
    def __init__(self, workbench: Workbench, predict: Callable[[int], None]) -> None:
        self._predict = predict
        super().__init__(workbench)

    def _arranged(self) -> QLayout:
        self.finder, self.output = QLineEdit(), Combo()
        describe(self.finder, tr("Find a row"), tr("Type a row's id or its line, and press Enter."))
        self.finder.setFixedWidth(em(15))
        self.finder.returnPressed.connect(self._find)
        hint = tr("Put back the values that the row has in the data.")
        self.restore = button(tr("Undo my edits"), self._restore, hint)
        describe(self.output, tr("Explained"), tr("The class or the target that is explained."))
        self.output.setMinimumWidth(em(12))
        self.output.activated.connect(self._choose_output)
        hint = tr(
            "Write a CSV with a prediction and its three main reasons for each row of a file."
        )
        self.reasons = button(tr("Predict with reasons…"), self._ask_for_reasons, hint)
        self.fault = FittedLabel(role="error")
        caveat = FittedLabel(say(NOT_CAUSES), "muted")
        bar = row(self.finder, self.output, self.restore, self.fault, caveat, self.reasons)
        bar.setStretch(3, 1)
        bar.setStretch(4, 1)
        self._side, cards = column(), row()
        for card in (self.matters, self.effect):
            self._side.addWidget(card, 1)
        for part, share in ((self.why, 10), (self.gallery, 5), (self.picture, 6), (self.pixels, 6)):
            cards.addWidget(part, share)
        cards.addLayout(self._side, 10)
        self._cards, layout = cards, column(bar, cards)
        layout.setStretch(1, 1)
        return layout

    def refresh(self, evaluation: Evaluation) -> None:
        raw, classes = evaluation.dataset.raw, len(evaluation.targets.labels)
        self._cards.setStretchFactor(self._side, 0 if reads_pictures(evaluation.model) else 10)
        places = {
            "line": tr("Find by line"),
            "file": tr("Find by file"),
            "index": tr("Find by number"),
        }
        by = id_column(raw)
        hint = tr("Find by {name}", name=by) if by else places[raw.features.place_name]
        self.finder.setPlaceholderText(hint)
        self.fault.hide()
        self.reasons.setVisible(bool(raw.columns))
        self.output.clear()
        if classes > 2:
            self.output.addItem(tr("The predicted class"), None)
        for index, name in enumerate(output_names(evaluation.model)):
            self.output.addItem(tr("Probability of {name}", name=name) if classes else name, index)
        self.output.setVisible(self.output.count() > 1)
        super().refresh(evaluation)

    def follow(self) -> None:
        super().follow()
        if self.evaluation:
            output = self._output(self.evaluation)
            self.output.setCurrentIndex(0 if output is None else self.output.findData(output))
            self.restore.setVisible(self.focus.typed is not None)

    def _find(self) -> None:
        if not (self.evaluation and self.finder.text().strip()):
            return
        raw, text = self.evaluation.dataset.raw, self.finder.text()
        self.fault.hide()
        self.start("find", None, lambda _: find_row(raw, text), self.choose_row, self._not_found)

    def _not_found(self, message: Message) -> None:
        self.fault.setText(say(message))
        self.fault.show()

    def _ask_for_reasons(self) -> None:
        self._predict(REASONS)

    def _restore(self) -> None:
        self.focus.choose_row(self.focus.index)
        self.follow()

    def _choose_output(self) -> None:
        self.focus.output = self.output.currentData()
        self.follow()
