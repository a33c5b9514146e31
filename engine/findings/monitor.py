"""Asks the rules in order, once or all through a run."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Self

from engine.findings import setup_rules, signal_rules, training_rules
from engine.findings.case import Case, Examiner
from engine.findings.finding import Diagnosis, Finding
from engine.probes.instrument import Instrument, Watcher
from engine.probes.statistics import LayerStatistics
from engine.training.trainer import Trainer

Rule = Callable[[Case], Finding | None]

RULES: tuple[tuple[str, Rule], ...] = (
    ("unscaled-inputs", setup_rules.unscaled_inputs),
    ("symmetric-weights", setup_rules.symmetric_weights),
    ("no-nonlinearity", setup_rules.no_nonlinearity),
    ("saturation", signal_rules.saturated_at_start),
    ("exploding-gradients", signal_rules.exploding_gradients),
    ("vanishing-gradients", signal_rules.vanishing_gradients),
    ("learning-rate-too-high", training_rules.learning_rate_too_high),
    ("diverged", training_rules.diverged),
    ("dead-units", signal_rules.dead_units),
    ("saturation", signal_rules.saturated_by_training),
    ("learning-rate-too-low", training_rules.learning_rate_too_low),
    ("class-imbalance", setup_rules.class_imbalance),
    ("dense-on-images", setup_rules.dense_on_images),
    ("overfitting", training_rules.overfitting),
    ("underfitting", training_rules.underfitting),
)
"""Each may cause those below it. Saturation is a cause at the start, and a symptom later."""

LAST_RESORTS = ("learning-rate-too-low", "underfitting")
"""Almost any fault makes progress slow and the fit poor, so these wait until none is found."""

READINGS_TO_APPEAR, READINGS_TO_CLEAR = 3, 6


def examine(case: Case, on_show: Collection[str] = ()) -> dict[str, Finding]:
    """Return what the rules find now, by kind and in order."""
    lenient = replace(case, strictness=0.5)
    found: dict[str, Finding] = {}
    for kind, rule in RULES:
        explained = kind in LAST_RESORTS and any(f.severity != "note" for f in found.values())
        if kind in found or explained:
            continue
        if finding := rule(lenient if kind in on_show else case):
            found[kind] = finding
    return found


class Steadier:
    """A finding comes or goes only when several readings in a row agree.

    One that has gone needs twice as many each time to come back.
    """

    def __init__(self, shown: Collection[Finding] = ()) -> None:
        self.shown = {finding.kind: finding for finding in shown}
        self._disagreements: Counter[str] = Counter()
        self._times_cleared: Counter[str] = Counter()

    def update(self, found: dict[str, Finding], seconds: float = 0) -> None:
        """A large network is read rarely, so a reading counts once a second since the last."""
        weight = max(1, int(seconds))
        disputed = found.keys() ^ self.shown.keys()
        self._disagreements = Counter({k: self._disagreements[k] + weight for k in disputed})
        shown = self.shown | found
        for kind, readings in list(self._disagreements.items()):
            coming = kind in found
            needed = READINGS_TO_APPEAR * 2 ** self._times_cleared[kind]
            changes = readings >= (needed if coming else READINGS_TO_CLEAR)
            if changes != coming:
                del shown[kind]
            if changes:
                del self._disagreements[kind]
                self._times_cleared[kind] += not coming
        if shown.keys() != self.shown.keys():
            order = [*found] if found.keys() >= shown.keys() else [kind for kind, _ in RULES]
            shown = {kind: shown[kind] for kind in order if kind in shown}
        self.shown = shown


class FindingsMonitor(Instrument[Diagnosis]):
    time_share = 0.01

    def __init__(
        self, statistics: LayerStatistics, earlier: Diagnosis | None = None, is_past: bool = False
    ) -> None:
        super().__init__(statistics.trainer)
        self.examiner, self.is_past = Examiner(statistics), is_past
        self.steadier = Steadier(earlier.findings) if earlier else None
        self._steps, self._seconds = self.trainer.steps, self.trainer.seconds

    @classmethod
    def create(cls, watcher: Watcher) -> Self:
        return cls(watcher.instrument(LayerStatistics), watcher.last_reading(cls), watcher.is_past)

    def read(self) -> Diagnosis:
        case = self.examiner.case()
        running = self.trainer.steps != self._steps and not (self.trainer.stopped or self.is_past)
        elapsed = self.trainer.seconds - self._seconds
        self._steps, self._seconds = self.trainer.steps, self.trainer.seconds
        if self.steadier and running:
            self.steadier.update(examine(case, self.steadier.shown), elapsed)
        else:  # no further readings may come, so this one decides
            self.steadier = Steadier(examine(case).values())
        notes_last = sorted(self.steadier.shown.values(), key=lambda f: f.severity == "note")
        return Diagnosis(tuple(notes_last))


def diagnose(trainer: Trainer) -> Diagnosis:
    """Return the findings for a trainer as it stands, trained or not."""
    return Watcher(trainer).read(FindingsMonitor)
