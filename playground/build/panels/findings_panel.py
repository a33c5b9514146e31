"""Why the network does not learn, each finding with its evidence and its fix."""

import re
from collections.abc import Callable
from functools import partial
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from engine.findings import Finding, FindingsMonitor, Plateau
from engine.runs.remedies import Remedies
from playground.build.panels.cards import AdviceCard
from playground.state.experiments import REMEDIES
from playground.state.workbench import Workbench
from playground.widgets.controls import button, dot
from playground.widgets.layouts import column, frame, rule
from playground.widgets.text import label, no_mnemonic, say, tr
from playground.widgets.theme import em, theme, tokens

READABLE_SECONDS = 1.5
"""In training the evidence is reworded this rarely, so that it can be read."""
CHINESE = "\u3001-\u303f\u4e00-\u9fff\uff01-\uff5e“”"
PUNCTUATION = "，。：；、（）"
STRAY_SPACE = re.compile(
    f"(?<=[{CHINESE}]) (?=[{CHINESE}])|(?<=[{PUNCTUATION}]) | (?=[{PUNCTUATION}])"
)
POWER = re.compile(r"(?<=\d)e\+?(-?)0*(\d+)")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def typeset(text: str) -> str:
    """Write powers of ten as the lessons do, and drop the spaces that joining leaves in Chinese."""
    text = POWER.sub(lambda found: "×10" + (found[1] + found[2]).translate(RAISED), text)
    return STRAY_SPACE.sub("", text)


def _colour(finding: Finding) -> str:
    return tokens().accent if finding.severity == "note" else getattr(tokens(), finding.severity)


class FindingsPanel(QWidget):
    """Lies in a scrolling column. While it is out of sight there, a button names what it holds."""

    def __init__(self, workbench: Workbench, area: QScrollArea) -> None:
        super().__init__()
        self.rivals, self.navigation, self.area = workbench.rivals, workbench.navigation, area
        self.training, self.document = workbench.training, workbench.document
        self.experiments = workbench.experiments
        self.findings: tuple[Finding, ...] = ()
        self.cards: list[AdviceCard] = []
        self.all_clear = label(role="caption", wrap=True)
        self._column = column(label(tr("Findings"), "heading"), self.all_clear, margins=(15, 13))
        self.setLayout(column(rule(), self._column, spacing=0))
        self._shown: object = None
        self._due = 0.0
        self._headline: tuple[str, str, AdviceCard] | None = None
        self._wanted: QWidget = self

        self.pointer = button("", self._reveal_headline, tr("Show the findings."))
        self._foot = frame(column(self.pointer, margins=(8, 5)))
        self._foot.setAutoFillBackground(True)
        self._foot.setParent(area)
        self._foot.hide()
        self._settled = QTimer(self, singleShot=True, interval=30)
        self._settled.timeout.connect(self._scroll)
        for watched in (self, area.viewport()):
            watched.installEventFilter(self)
        area.verticalScrollBar().valueChanged.connect(self._place_pointer)
        self.training.snapshot_changed.connect(self._follow)
        self.document.changed.connect(self._follow)
        for signal in (theme().changed, self.experiments.changed, self.navigation.changed):
            signal.connect(self._repaint)
        self._repaint()

    def _repaint(self) -> None:
        self._shown = None
        self._follow()

    def _follow(self) -> None:
        if self.experiments.is_running(REMEDIES) and not self._trials:
            self.experiments.forget(REMEDIES)  # they were of the project before an edit
        snapshot, blocked = self.training.snapshot, self.document.obstacle is not None
        diagnosis = snapshot.reading(FindingsMonitor) if snapshot and not blocked else None
        if self.training.is_imminent:  # clearing would flicker
            return
        findings, pending = diagnosis.findings if diagnosis else (), diagnosis is None
        kinds = [(finding.kind, finding.severity) for finding in findings]
        outline = (kinds, blocked, pending, self.document.run.is_trained)
        waits = self.training.playing and perf_counter() < self._due
        if outline == self._shown and (waits or findings is self.findings or not findings):
            return
        self._shown, self._due = outline, perf_counter() + READABLE_SECONDS
        self.findings = findings
        self._fill(blocked, pending)

    def _fill(self, blocked: bool, pending: bool) -> None:
        while len(self.cards) < len(self.findings):
            self.cards.append(card := AdviceCard())
            self._column.addWidget(card)
        for card, finding in zip(self.cards, self.findings, strict=False):
            self._fill_card(card, finding)
        for card in self.cards[len(self.findings) :]:
            card.hide()
        self.all_clear.setVisible(not self.findings)
        if blocked:
            self.all_clear.setText(tr("The network is checked as soon as it can be trained."))
        elif pending:
            self.all_clear.setText(tr("Preparing the network…"))
        elif self.document.run.is_trained:
            self.all_clear.setText(
                tr("No fault found. A poor fit is named only once the loss levels off.")
            )
        else:
            self.all_clear.setText(tr("Nothing wrong so far. More is checked as it trains."))
        self._choose_headline()

    def _fill_card(self, card: AdviceCard, finding: Finding) -> None:
        trials = self._trials if finding.plateau else None
        if trials and not trials.pending:
            finding = trials.explain(finding)
        lines = [f"{say(finding.evidence)} {say(finding.why)}"]
        action: tuple[str, Callable[[], None]] | None = None
        if not self.navigation.offers_fixes:
            lines.append(tr("In a challenge, the fix is yours to find."))
        elif trials and self.experiments.is_running(REMEDIES) and finding.plateau:
            counts = {"done": len(trials.results), "count": len(trials.trials)}
            lines.append(tr("Trying the fixes: {done} of {count} runs.", **counts))
            action = (tr("Cancel"), partial(self.experiments.forget, REMEDIES))
        elif finding.plateau:
            action = (tr("Try the fixes"), partial(self._try_fixes, finding.plateau))
        elif finding.fix:
            lines.append(tr("Fix: {fix}.", fix=finding.fix.label))
            action = (tr("Fix and compare"), partial(self.rivals.fix, finding.fix))
        lines += ["", *map(say, finding.trials)] if finding.trials else []
        text, select = typeset("\n".join(lines)), partial(self._select, finding, card)
        card.fill(_colour(finding), say(finding.title), text, select, action)

    @property
    def _trials(self) -> Remedies | None:
        found = self.experiments.by_kind.get(REMEDIES)
        if isinstance(found, Remedies) and found.project == self.document.project:
            return found
        return None

    def _try_fixes(self, plateau: Plateau) -> None:
        if dataset := self.document.dataset:
            self.training.pause()
            self.experiments.start(REMEDIES, Remedies(plateau, self.document.project, dataset))

    def _choose_headline(self) -> None:
        if self.findings:
            first, more = self.findings[0], len(self.findings) - 1
            title = f"{say(first.title)} (+{more})" if more else say(first.title)
            self._headline = (_colour(first), title, self.cards[0])
        else:
            self._headline = None
        self._place_pointer()

    def _select(self, finding: Finding, card: AdviceCard) -> None:
        self.document.select(finding.layers)
        self._reveal(card)  # the inspector above has just changed its height

    def _reveal_headline(self) -> None:
        if self._headline:
            self._reveal(self._headline[2])

    def _reveal(self, card: QWidget) -> None:
        self._wanted = card
        self._settled.start()

    def _scroll(self) -> None:
        self.area.ensureWidgetVisible(self._wanted, 0, em(0.6))

    def _place_pointer(self) -> None:
        view = self.area.viewport()
        if not self._headline or not view.isAncestorOf(self):
            self._foot.hide()
            return
        colour, title, card = self._headline
        out_of_sight = card.mapTo(view, QPoint()).y() > view.height() - em(3)
        if out_of_sight:
            width, height = view.width(), self._foot.sizeHint().height()
            self._foot.setGeometry(0, view.height() - height, width, height)
            self.pointer.setIcon(dot(colour))
            text = self.fontMetrics().elidedText(
                title, Qt.TextElideMode.ElideMiddle, width - em(4.5)
            )
            self.pointer.setText(no_mnemonic(f"{text} ↓"))
            self.pointer.setAccessibleName(title)
        self._foot.setVisible(out_of_sight)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place_pointer()
        return False
