"""Fix and compare: one edit, a rerun with the same seed and split, and what came of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from PySide6.QtCore import QObject

from engine.analysis.sweeps import plan
from engine.findings import Finding
from engine.findings.case import FAIR_TRIAL_STEPS
from engine.messages import InputError
from engine.model import Model
from engine.probes.layers import LayerProbe, LayerReading
from engine.project import Project
from engine.runs.overlay import Overlay
from engine.training.scoring import Scores
from playground.build.panels.findings_panel import FindingsPanel
from playground.compare.scores import main_score, score_text, score_title, scores_of, validated
from playground.compare.sweeping import UNTRIED_EPOCHS, Sweeping
from playground.state.run import Run
from playground.state.training import Training
from playground.widgets.text import number_text, say, tr
from playground.widgets.theme import theme, tokens

OVERLAY = "before the fix"


@dataclass(frozen=True)
class Outcome:
    scores: Scores
    epochs: float
    diverged: bool


@dataclass
class Comparison:
    fix: str
    original: Project
    fixed: Project
    original_run: Run
    layers: LayerReading | None
    goal: float = inf
    """The epoch at which the rerun is measured, unless it ends sooner."""
    run: Run | None = None
    measuring: bool = False
    before: Outcome | None = None
    after: Outcome | None = None


class Fixing(QObject):
    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.training, self.document = training, training.document
        self.comparison: Comparison | None = None
        self._baseline = Sweeping(self.document, self)
        self._baseline.changed.connect(self._take_baseline)
        self.document.changed.connect(self._follow_document)
        training.snapshot_changed.connect(self._follow_run)
        theme().changed.connect(self._tell)

    def report_to(self, panel: FindingsPanel) -> None:
        self.panel = panel
        panel.fix_wanted.connect(self.fix)
        self._tell()

    def fix(self, finding: Finding) -> None:
        document, snapshot = self.document, self.training.snapshot
        if snapshot is None:  # the finding is of the run before this one
            return
        try:
            fixed = finding.fix.apply(document.project)
        except InputError as error:
            document.failed.emit(error.message)
            return
        self.training.pause()
        self._end()
        text, layers = say(finding.fix.label), snapshot.reading(LayerProbe)
        self.comparison = Comparison(text, document.project, fixed, document.run, layers)
        if fixed.data != document.project.data:
            document.load(text, fixed.data, lambda _: fixed)
        else:  # a new run, even for a setting that this one could take on
            rerun = document.run.successor(document.dataset)
            document.push(text, replace(document.state, project=fixed, run=rerun))

    def _follow_document(self) -> None:
        document, comparison = self.document, self.comparison
        if not comparison or document.run is (comparison.run or comparison.original_run):
            return
        if comparison.run is None and document.project is comparison.fixed:
            comparison.run = document.run
            self._begin(comparison)
        else:
            self._end()

    def _begin(self, comparison: Comparison) -> None:
        snapshot, original = comparison.original_run.snapshot, comparison.original
        assert snapshot
        epochs = original.training.epochs or UNTRIED_EPOCHS
        tried = snapshot.steps >= FAIR_TRIAL_STEPS
        if snapshot.divergence or (snapshot.steps and snapshot.stopped) or tried:
            overlay = Overlay(tr("before"), snapshot.history, comparison.layers)
            self._measure(comparison.original_run, original, self._setter(comparison, "before"))
            if not snapshot.stopped:
                comparison.goal = snapshot.epoch
        else:  # it has hardly trained, so it gets its chance beside the rerun
            overlay = Overlay(tr("before"), layers=comparison.layers)
            self._baseline.start(plan(original.with_settings(epochs=epochs), {}))
        if comparison.goal == inf and comparison.fixed.training.epochs is None:
            comparison.goal = max(snapshot.epoch, epochs)
        self.training.overlays.show(OVERLAY, overlay)
        self.training.play()
        self._tell()

    def _setter(self, comparison: Comparison, side: str) -> Callable[[Model], None]:
        def take(model: Model) -> None:
            run = model.run
            setattr(
                comparison, side, Outcome(scores_of(run), run.epochs, run.stopped == "diverged")
            )
            self._tell()

        return take

    def _measure(self, run: Run, project: Project, done: Callable[[Model], None]) -> None:
        copied = self.training.worker.submit(lambda: run.model(project, best=False))
        if dataset := run.dataset:
            self.document.tasks.start(None, lambda _: validated(copied.result(), dataset), done)

    def _take_baseline(self) -> None:
        if (comparison := self.comparison) and self._baseline.results:
            (result,) = self._baseline.results
            epochs = max(result.history.train_loss.points[:, 0], default=0)
            scores = result.validation or result.train or {}
            comparison.before = Outcome(scores, epochs, result.stopped == "diverged")
            overlay = Overlay(tr("before"), result.history, comparison.layers)
            self.training.overlays.show(OVERLAY, overlay)
            self._tell()

    def _follow_run(self) -> None:
        comparison, snapshot = self.comparison, self.training.snapshot
        if not (comparison and snapshot and comparison.run is self.document.run):
            return
        if not comparison.measuring and (snapshot.stopped or snapshot.epoch >= comparison.goal):
            comparison.measuring = True
            self.training.pause()
            after = self._setter(comparison, "after")
            self._measure(self.document.run, self.document.project, after)

    def _end(self) -> None:
        self.comparison = None
        self._baseline.forget()
        self.training.overlays.hide(OVERLAY)
        self.panel.hide_outcome()

    def _tell(self) -> None:
        if not (comparison := self.comparison) or not comparison.run:
            return
        if comparison.before and comparison.after:
            self.panel.show_outcome(*_verdict(comparison, comparison.before, comparison.after))
            return
        text = tr(
            "{fix}. Both figures appear here once it has trained, with the same seed and split.",
            fix=comparison.fix,
        )
        self.panel.show_outcome(tokens().accent, tr("Comparing"), text)


def _verdict(comparison: Comparison, before: Outcome, after: Outcome) -> tuple[str, str, str]:
    """Return a colour, a title and the figures."""
    # With other class weights the losses measure different things.
    alike = comparison.original.training.identity == comparison.fixed.training.identity
    names = ["loss" if alike else "balanced_accuracy", main_score(after.scores)]
    held_out = comparison.original_run.dataset and comparison.original_run.dataset.validation
    lines = [
        tr("{fix}. On the validation rows:", fix=comparison.fix)
        if held_out
        else tr("{fix}. On the training rows:", fix=comparison.fix)
    ]
    for name in names:
        old, new = (score_text(name, side.scores.get(name)) for side in (before, after))
        lines.append(f"{score_title(name)}: {old} → {new}")
    old, new = (
        tr("diverged") if side.diverged else number_text(side.epochs) for side in (before, after)
    )
    lines.append(tr("Epochs: {before} → {after}", before=old, after=new))

    def merit(side: Outcome) -> float:
        value = side.scores.get(names[0])
        return -inf if value is None or side.diverged else -value if alike else value

    if merit(after) > merit(before):
        return tokens().good, tr("Better after the fix"), "\n".join(lines)
    return tokens().warning, tr("No better after the fix"), "\n".join(lines)
