"""The cards that explain a model. The Summary and the Explain page each have a set."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout

from engine.evaluation.effects import Effect, effect_of
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.explanation import (
    Explanation,
    Importance,
    explanation_of,
    output_names,
    sampled_rows,
    what_matters,
)
from engine.evaluation.lookup import row_name
from engine.evaluation.mistakes import Mistakes
from engine.evaluation.shapley import Shapley
from engine.evaluation.values import (
    choices_of,
    columns_of,
    reads_pictures,
    recipes_of,
    value_text,
    with_typed,
)
from engine.messages import InputError, Message, Progress
from playground.plots.live import connected
from playground.plots.plot import Plot
from playground.results.explain_plots import (
    Curve,
    EffectPlot,
    Matters,
    MattersPlot,
    PixelPlot,
    Seen,
)
from playground.results.focus import Focus, focus_of, open_inside
from playground.results.marks import words
from playground.results.page import ResultsPage
from playground.results.row_form import RowForm
from playground.results.row_list import Listed, RowList
from playground.results.why_plot import Why, WhyPlot
from playground.state.workbench import Workbench
from playground.widgets.layouts import row
from playground.widgets.scores import percent_text
from playground.widgets.text import number_text, say, tr


class ExplainCards(ResultsPage):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.matters = connected(MattersPlot(), self.document)
        self.effect = connected(EffectPlot(), self.document)
        self.why = connected(WhyPlot(), self.document)
        self.picture = connected(PixelPlot(), self.document)
        self.pixels = connected(PixelPlot(), self.document)
        self.gallery = RowList()
        self.gallery.explain.hide()
        self.matters.picked.connect(self._choose_column)
        self.why.typed.connect(self._edit)
        self.why.others_clicked.connect(self.try_row)
        self.gallery.chosen.connect(self.choose_row)
        self.gallery.inside_wanted.connect(self._look_inside)
        self._asked: dict[Plot[Any], object] = {}
        """What each card shows, or is waiting for."""
        self.setLayout(self._arranged())

    def _arranged(self) -> QLayout:
        layout = row()
        for card in (self.matters, self.effect, self.why, self.gallery, self.picture, self.pixels):
            layout.addWidget(card, 1)
        return layout

    @property
    def focus(self) -> Focus:
        assert self.evaluation
        return focus_of(self.workbench.navigation, self.evaluation.dataset)

    def refresh(self, evaluation: Evaluation) -> None:
        pictured, self._asked = reads_pictures(evaluation.model), {}
        for card in (self.matters, self.effect, self.why):
            card.setVisible(not pictured)
            card.show_empty(tr("Explaining…"))
        for part in (self.gallery, self.picture, self.pixels):
            part.setVisible(pictured)
        self.pixels.show_empty(tr("Explaining…"))
        self.follow()
        if pictured:
            title = tr("Choose one, the worst first")
            self.start(
                "gallery", None, partial(_gallery, evaluation), partial(self._show_gallery, title)
            )

    def redecide(self, evaluation: Evaluation) -> None:
        """A threshold changes no probability, but it may change a row's class."""
        self.follow()

    def showEvent(self, event: QShowEvent) -> None:
        """The other set of these cards may have changed the focus, or a job was cancelled."""
        self._asked = {card: key for card, key in self._asked.items() if card.value is not None}
        super().showEvent(event)
        self.follow()

    def follow(self) -> None:
        """Bring every card into line with the focus."""
        if not ((evaluation := self.evaluation) and self.isVisible()):
            return
        model, focus, output = evaluation.model, self.focus, self._output(evaluation)
        question = (focus.edits, output, model.decision)
        if reads_pictures(model):
            if focus.index is not None and self._is_new(self.pixels, question):
                self._explain(evaluation, self.pixels)
            return
        if focus.index is None:
            focus.index = _telling_row(evaluation)
        if self._is_new(self.why, question):
            self._explain(evaluation, self.why)
        if importance := focus.weighed.get(evaluation.answered):
            self._show_matters(evaluation, importance)
        elif self._is_new(self.matters, "weighing"):
            self.start(
                "matters",
                Message("Explaining"),
                lambda progress: what_matters(model, sampled_rows(evaluation), progress),
                partial(self._keep_importance, evaluation),
                partial(self._show_failure, [self.matters, self.effect]),
            )

    def _is_new(self, card: Plot[Any], wanted: object) -> bool:
        is_new, self._asked[card] = self._asked.get(card) != wanted, wanted
        return is_new

    def _output(self, evaluation: Evaluation) -> int | None:
        """None stands for each row's predicted class."""
        classes, chosen = len(evaluation.targets.labels), self.focus.output
        if chosen is not None or classes > 2:
            return chosen
        return evaluation.positive if classes else 0

    def _show_failure(self, cards: list[Plot[Any]], message: Message) -> None:
        for card in cards:
            card.show_empty(say(message))

    # Many rows.

    def _keep_importance(self, evaluation: Evaluation, importance: Importance) -> None:
        self.focus.weighed[evaluation.answered] = importance
        self.follow()

    def _show_matters(self, evaluation: Evaluation, importance: Importance) -> None:
        model, output, chosen = evaluation.model, self._output(evaluation), self.focus.column
        chosen = int(importance.of(output).argmax()) if chosen is None else chosen
        if self._is_new(self.matters, (chosen, output)):
            unit = "" if importance.is_probability else evaluation.targets.names[output or 0]
            self.matters.show_value(Matters(importance, output, unit, chosen))

        def show(effect: Effect) -> None:
            shown = effect.liveliest if output is None else output
            name, percent = output_names(model)[shown], importance.is_probability
            name = tr("probability of {name}", name=name) if percent else name
            self.effect.show_value(Curve(effect.ordered_by(shown), shown, name, percent))

        if self._is_new(self.effect, (chosen, output)):
            self.start(
                "effect",
                None,
                lambda progress: effect_of(model, sampled_rows(evaluation), chosen, progress),
                show,
                partial(self._show_failure, [self.effect]),
            )

    def _choose_column(self, index: int) -> None:
        self.focus.column = index
        self.follow()

    # One row.

    def _row(self, evaluation: Evaluation) -> Any:
        focus = self.focus
        index = _telling_row(evaluation) if focus.index is None else focus.index
        return evaluation.dataset.raw.x[index : index + 1] if focus.typed is None else focus.typed

    def choose_row(self, index: int) -> None:
        self.focus.choose_row(index)
        self.follow()

    def _explain(self, evaluation: Evaluation, card: Plot[Any]) -> None:
        model, values, output = evaluation.model, self._row(evaluation), self._output(evaluation)
        pictured = card is self.pixels

        def work(progress: Progress) -> Explanation:
            shares = Shapley(model, progress=progress).of(values, progress)
            return explanation_of(model, values, shares, output)

        show = partial(self._show_pixels if pictured else self._show_why, evaluation)
        message = Message("Explaining") if pictured else None
        self.start("row", message, work, show, partial(self._show_failure, [card]))

    def _show_why(self, evaluation: Evaluation, found: Explanation) -> None:
        focus = self.focus
        if focus.typed is None or not focus.order:
            focus.order = found.ranked
        assert focus.index is not None
        if focus.typed is None:
            name = words(row_name(evaluation.dataset.raw, focus.index))
            title, remarks = tr("Why {row}?", row=name), _facts(evaluation, focus.index, found)
        else:
            title = tr("Why the row as you typed it?")
            remarks = [*_predicted(found), *focus.doubts.values()]
        remarks = remarks or [tr("edit a value to see what changes")]
        self.why.show_value(Why(title, found, focus.order, _levels(evaluation), remarks))

    def _show_pixels(self, evaluation: Evaluation, found: Explanation) -> None:
        raw, index = evaluation.dataset.raw, self.focus.index
        assert index is not None
        name, facts = words(row_name(raw, index)), " · ".join(_facts(evaluation, index, found))
        self.picture.show_value(Seen(tr("Picture: {name}", name=name), facts, raw.x[index]))
        spell = percent_text if found.is_probability else number_text
        step = tr("from {base} to {answer}", base=spell(found.base), answer=spell(found.prediction))
        title = tr("Which pixels say {name}", name=found.output)
        self.pixels.show_value(Seen(title, step, raw.x[index], found.pixels))

    def _show_gallery(self, title: str, listed: Listed) -> None:
        self.gallery.show_rows(title, listed)
        if (index := self.focus.index) is None:
            self.choose_row(listed.indices[0])
        else:
            self.gallery.pictures.setCurrentRow(
                listed.indices.index(index) if index in listed.indices else -1
            )

    def _type(self, texts: dict[str, str]) -> None:
        assert self.evaluation
        model, values, doubts = self.evaluation.model, self._row(self.evaluation), {}
        places = {recipe.name: at for at, recipe in enumerate(recipes_of(model))}
        for name, text in texts.items():
            values, found = with_typed(model, values, places[name], text)
            doubts[places[name]] = " · ".join(map(say, found))
        if texts:
            self.focus.typed, self.focus.edits = values, self.focus.edits + 1
            self.focus.doubts = {
                at: text for at, text in (self.focus.doubts | doubts).items() if text
            }

    def _edit(self, name: str, text: str) -> None:
        if not self.evaluation:
            return
        try:
            self._type({name: text})
        except InputError as error:
            self.document.failed.emit(error.message)
            self.why.redraw()
        self.follow()

    def try_row(self) -> None:
        if not (evaluation := self.evaluation) or reads_pictures(evaluation.model):
            return

        def use(texts: dict[str, str]) -> None:
            if self.evaluation and self.evaluation.dataset is evaluation.dataset:
                self._type(texts)
                self.focus.order = None
                self.follow()

        cells = columns_of(evaluation.model, self._row(evaluation))
        values = {each.name: value_text(each, each.values[0]) for each in cells}
        RowForm(self, values, _levels(evaluation), use).open()

    def _look_inside(self, index: int) -> None:
        assert self.evaluation
        open_inside(self.workbench.navigation, self.evaluation.dataset, index)


def _levels(evaluation: Evaluation) -> dict[str, tuple[str, ...]]:
    return {recipe.name: choices_of(recipe) for recipe in recipes_of(evaluation.model)}


def _gallery(evaluation: Evaluation, progress: Progress) -> Listed:
    mistakes = Mistakes.of(evaluation)
    return Listed.of(mistakes, mistakes.worst_first(np.ones(len(mistakes.errors), bool)))


def _telling_row(evaluation: Evaluation) -> int:
    """Return a row with a high answer, which has more to show than an ordinary one."""
    answered = evaluation.answered
    answers, share = answered.outputs[:, evaluation.positive if answered.classifies else 0], 0.95
    if len(evaluation.targets.labels) > 2:
        answers, share = answered.outputs.max(axis=1), 0.6
    place = int(share * (len(answers) - 1))
    return int(answered.index[np.argpartition(answers, place)[place]])


def _predicted(found: Explanation) -> list[str]:
    return [] if found.predicted is None else [tr("predicted: {value}", value=found.predicted)]


def _facts(evaluation: Evaluation, index: int, found: Explanation) -> list[str]:
    """An ensemble's own answer comes partly from members that were trained on the row."""
    answered, y = evaluation.answered, evaluation.dataset.raw.y[index]
    output = output_names(evaluation.model).index(found.output)
    spell = percent_text if found.is_probability else "{:,.7g}".format
    facts = [tr("true: {value}", value=y if found.is_probability else spell(np.ravel(y)[output]))]
    facts += _predicted(found)
    at = np.flatnonzero(answered.index == index)
    if len(at) and evaluation.split == "validation" and evaluation.dataset.others:
        answer = answered.outputs[at[0], output]
        text = percent_text(answer) if found.is_probability else number_text(answer)
        facts.append(tr("out of fold: {value}", value=text))
    return facts
