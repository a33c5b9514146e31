"""The cards that the Summary and the Decision page share, each with its controls."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy

from engine.decisions.conformal import USUAL_LEVEL
from engine.decisions.thresholds import RULES, Rule
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.outcomes import Band, Flagging, band_of, flagging_of
from engine.messages import InputError, Message
from playground.results.decision_plots import GainsPlot
from playground.results.focus import focus_of
from playground.results.interval_plots import BandPlot, PromisePlot
from playground.results.page import ResultsPage
from playground.state.document import Document
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, Stepper
from playground.widgets.layouts import row
from playground.widgets.text import FittedLabel, describe, say, tr
from playground.widgets.theme import em

LEVEL = "results/level"
"""A key of the choices."""
LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99)
SHARES = ("recall", "precision", "top")


class Chooser(Combo):
    def __init__(self, name: str, hint: str, then: Callable[[Any], object]) -> None:
        super().__init__()
        describe(self, name, hint)
        self.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(em(13))
        self.setMinimumWidth(em(4))
        self._then = then
        self.activated.connect(self._chosen)

    def show_options(self, options: Mapping[Any, str], current: object) -> None:
        shown = [(self.itemData(n), self.itemText(n)) for n in range(self.count())]
        if shown != list(options.items()):
            self.clear()
            for value, text in options.items():
                self.addItem(text, value)
        self.setCurrentIndex(list(options).index(current) if current in options else 0)

    def _chosen(self) -> None:
        self._then(self.currentData())


def ask(document: Document, text: str, **asked: object) -> None:
    """Change how the answers are used, as one undo step that keeps the run."""
    try:
        document.edit(text, document.project.changed(**asked))
    except InputError as error:
        document.failed.emit(error.message)


class FlagCard(ResultsPage):
    flagged = Signal(object)
    """The Flagging on show, or None."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.plot, self.amount = GainsPlot(), Stepper()
        self.plot.share_chosen.connect(self._dragged)
        hint = tr("How the threshold is chosen. It is saved with the model, and Predict uses it.")
        self.rule = Chooser(tr("Threshold"), hint, self._change_kind)
        describe(self.amount, tr("Amount"), tr("Type a number, or drag the line in the plot."))
        self.amount.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.amount.setFixedWidth(em(6))
        self.amount.typed.connect(self._typed)
        self.amount.stepped.connect(self._stepped)
        self.reading = FittedLabel(role="muted")
        (controls := row(self.rule, self.amount, self.reading)).setStretch(2, 1)
        self.plot.body.addLayout(controls)
        self.setLayout(row(self.plot))

    @property
    def _rule(self) -> Rule | None:
        return Rule.parse(text) if (text := self.document.project.threshold) else None

    def refresh(self, evaluation: Evaluation) -> None:
        self.plot.show_empty("")
        self.redecide(evaluation)

    def redecide(self, evaluation: Evaluation) -> None:
        if not evaluation.answered.classifies:
            return
        rule, classes = self._rule, len(evaluation.targets.labels)
        kinds = {kind: say(Message(option.label)) for kind, option in RULES.items()}
        self.rule.show_options({"": tr("The likeliest class"), **kinds}, rule and rule.kind)
        self.amount.setVisible(rule is not None)
        if rule:
            is_share = rule.kind in SHARES
            self.amount.show_text(f"{100 * rule.value:.4g}%" if is_share else f"{rule.value:.4g}")
        threshold = evaluation.model.decision.threshold_among(classes)
        reading = "" if threshold is None else tr("threshold {value:.3f}", value=threshold)
        if rule and rule.kind in ("probability", "cost"):
            reading = tr("false alarms") + " · " + reading if rule.kind == "cost" else ""
        self.reading.setText(reading)
        self.start("curves", None, lambda _: flagging_of(evaluation), self._show)

    def _show(self, flagging: Flagging | None) -> None:
        if flagging:
            self.plot.show_value(flagging)
        else:
            self.plot.show_empty(tr("A curve needs rows of this class and of another."))
        self.flagged.emit(flagging)

    def _choose(self, rule: Rule | None) -> None:
        if not (evaluation := self.evaluation):
            return
        before, positive = self.document.project, self.document.project.positive
        if rule and not positive:  # the usual class could change with the data
            positive = str(evaluation.targets.labels[evaluation.positive])
        ask(self.document, tr("Choose the threshold"), threshold=rule, positive=positive)
        if self.document.project is before:  # put back what was typed or dragged in vain
            self.redecide(evaluation)

    def _change_kind(self, kind: str) -> None:
        """The new rule starts from about the rows that are flagged now."""
        flagging, value = self.plot.value, 0.5
        if flagging and kind:
            outcome, threshold = flagging.outcome, min(max(flagging.threshold or 0.5, 0.01), 0.99)
            value = {
                "probability": threshold,
                "recall": outcome.recall.value,
                "precision": outcome.precision.value,
                "top": outcome.flagged.value,
                "cost": (1 - threshold) / threshold,
            }[kind]
        self._choose(Rule(kind, float(f"{value:.2g}") if value > 0 else 0.5) if kind else None)

    def _dragged(self, share: float) -> None:
        """The rule keeps its kind where the place says what it would be."""
        if not (flagging := self.plot.value):
            return
        curves, kind = flagging.curves, self._rule and self._rule.kind
        at = abs(curves.flagged - share).argmin()
        if kind == "recall":
            self._choose(Rule(kind, round(curves.recall.item(at), 3)))
        elif kind == "probability":
            self._choose(Rule(kind, float(f"{min(curves.thresholds[at], 1):.3g}")))
        else:
            self._choose(Rule("top", round(share, 3)))

    def _typed(self, text: str) -> None:
        if not (rule := self._rule):
            return
        try:
            value = float(text.rstrip("%％ ").replace(",", "."))
            is_percent = text.endswith(("%", "％")) or (rule.kind in SHARES and value >= 1)
            rule = Rule.parse(str(Rule(rule.kind, value / 100 if is_percent else value)))
        except ValueError:
            self.document.failed.emit(
                Message("Give a number above 0, such as 5.")
                if rule.kind == "cost"
                else Message("Give a share, such as 0.3 or 30%.")
            )
        self._choose(rule)

    def _stepped(self, steps: int) -> None:
        if (rule := self._rule) and rule.kind == "cost":
            self._choose(Rule(rule.kind, float(f"{(rule.value or 1) * 1.25**steps:.2g}")))
        elif rule:
            self._choose(Rule(rule.kind, min(max(round(rule.value + steps / 100, 4), 0), 1)))


class BandCard(ResultsPage):
    banded = Signal(object)
    """The Band on show, or None."""
    target_chosen = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.plot, self.reading = BandPlot(), FittedLabel(role="muted")
        hint = tr("The share of true values that an interval should hold. Predict adds it too.")
        self.level = Chooser(tr("Interval"), hint, self._choose_level)
        self.target = Chooser(tr("Target"), tr("The target that is plotted."), self._choose_target)
        (controls := row(self.target, self.level, self.reading)).setStretch(2, 1)
        self.plot.body.addLayout(controls)
        self.setLayout(row(self.plot))

    def showEvent(self, event: QShowEvent) -> None:
        self._drawn = None  # its twin on the other page may have changed the choices
        super().showEvent(event)

    def refresh(self, evaluation: Evaluation) -> None:
        if evaluation.answered.classifies:
            return
        names, margins = evaluation.targets.names, evaluation.model.record.margins
        focus = focus_of(self.workbench.navigation, evaluation.dataset)
        self.target.show_options(dict(enumerate(names)), focus.output)
        self.target.setVisible(len(names) > 1)
        levels = [level for level in LEVELS if margins and level in margins[0].levels]
        self.level.setVisible(bool(levels))
        if not levels:
            self._show(None)
            return
        texts = {level: tr("{level:.0%} interval", level=level) for level in levels}
        self.level.show_options(texts, min(self.choices.get(LEVEL, USUAL_LEVEL), levels[-1]))
        target, level = self.target.currentData(), self.level.currentData()
        self.start("band", None, lambda _: band_of(evaluation, target, level), self._show)

    def _show(self, band: Band | None) -> None:
        if band:
            self.plot.show_value(band)
        else:
            self.plot.show_empty(tr("Intervals are measured on validation rows. There are none."))
        held = band and band.coverage
        self.reading.setText(tr("holds {share:.1%} of the rows", share=held.value) if held else "")
        self.banded.emit(band)

    def _choose_level(self, level: float) -> None:
        self.choices[LEVEL] = level
        if self.evaluation:
            self.refresh(self.evaluation)

    def _choose_target(self, target: int) -> None:
        if self.evaluation:
            focus_of(self.workbench.navigation, self.evaluation.dataset).output = target
            self.refresh(self.evaluation)
            self.target_chosen.emit()


def reliability_plot() -> PromisePlot:
    summary = tr("Of the rows that were given 30%, about 30% should turn out so.")
    names = tr("probability given"), tr("how often it happened")
    return PromisePlot(tr("Can the probabilities be trusted?"), summary, names)


class CoveragePlot(PromisePlot):
    def __init__(self) -> None:
        summary = tr("Of the true values, 90% should lie within their 90% intervals.")
        names = tr("interval"), tr("true values inside")
        super().__init__(tr("Do the intervals hold?"), summary, names)

    def show_band(self, band: Band | None) -> None:
        if band and band.coverages:
            self.show_value(band.coverages)
        else:
            self.show_empty(tr("There are too few validation rows to tell."))
