"""How often the first finding is right, its fix helps, and a healthy run is left in peace."""

from dataclasses import dataclass
from math import inf, isfinite
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.findings.setups import HEALTHY, Setup
from engine import Project
from engine.data.dataset import load_dataset
from engine.findings import Finding, FindingsMonitor
from engine.probes.instrument import Watcher
from engine.runs.remedies import Remedies
from engine.runs.run import Run

STEPS_BETWEEN_READINGS = 100


@dataclass(frozen=True)
class Outcome:
    warnings: tuple[Finding, ...]
    """At the end of the run."""
    ever_shown: set[str]
    """The kinds of warning that the live monitor showed at any time."""
    loss: float
    fixed_loss: float | None


def _run(project: Project) -> Run:
    return Run(project.changed(training=project.training.unattended()), load_dataset(project.data))


def _comparable_loss(run: Run, fixed: Project) -> float:
    """Return the validation loss on one scale for a project and its fixed version.

    A fix may change the class weights, or the scaling of a regression's target.
    """
    weighed = run.project.with_settings(class_weights=fixed.training.class_weights)
    scores = run.model().with_project(weighed).scored(run.dataset).run.scores["validation"]
    loss = scores["rmse"] ** 2 if scores.get("rmse") else scores["loss"]
    return loss if loss is not None and isfinite(loss) else inf


def measure(setup: Setup, folder: Path) -> Outcome:
    project = setup.project(folder)
    trainer = (run := _run(project)).trainer
    watcher, shown = Watcher(trainer), set()
    while True:
        warnings = watcher.read(FindingsMonitor).warnings
        shown |= {finding.kind for finding in warnings}
        if trainer.stopped:
            break
        trainer.run(lambda: trainer.steps % STEPS_BETWEEN_READINGS != 0)
    if warnings and (plateau := warnings[0].plateau):
        list((remedies := Remedies(plateau, project, run.dataset, jobs=0)).run())
        warnings = (remedies.explain(warnings[0]), *warnings[1:])
    if setup.expected == HEALTHY or not (warnings and warnings[0].fix):
        return Outcome(warnings, shown, _comparable_loss(run, project), None)
    fixed = warnings[0].fix.apply(project)
    (again := _run(fixed)).train()
    before, after = _comparable_loss(run, fixed), _comparable_loss(again, fixed)
    return Outcome(warnings, shown, before, after)


def report(setups: list[Setup]) -> None:
    right = helped = quiet = always_quiet = 0
    for setup in setups:
        with TemporaryDirectory() as folder:
            outcome = measure(setup, Path(folder))
        kinds = [finding.kind for finding in outcome.warnings]
        if setup.expected == HEALTHY:
            quiet += not kinds
            always_quiet += (passed := not outcome.ever_shown)
            detail = f"shown at some time: {sorted(outcome.ever_shown)}"
        else:
            right += (passed := bool(kinds) and setup.accepts(outcome.warnings[0]))
            helped += (
                passed and outcome.fixed_loss is not None and outcome.fixed_loss < outcome.loss
            )
            detail = f"loss {outcome.loss:.3g}"
            if kinds and (fix := outcome.warnings[0].fix):
                detail += f" -> {outcome.fixed_loss:.3g} ({fix.label})"
            detail += f" {outcome.warnings[0].why}" if kinds[:1] == ["underfitting"] else ""
        print("ok  " if passed else "MISS", setup.expected, setup, kinds, detail, flush=True)
    healthy = sum(setup.expected == HEALTHY for setup in setups)
    print(f"\nRight first finding: {right} of {len(setups) - healthy}")
    print(f"Its fix lowered the validation loss: {helped} of {right}")
    print(f"Healthy with no warning at the end: {quiet} of {healthy}")
    print(f"Healthy with no warning at any time: {always_quiet} of {healthy}")
