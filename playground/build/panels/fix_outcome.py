"""The words for what came of a fix."""

from math import inf

from engine.runs.experiment import Experiment
from engine.runs.results import Result
from playground.state.fixing import AFTER, BEFORE
from playground.widgets.scores import main_score, score_text, score_title
from playground.widgets.text import number_text, tr
from playground.widgets.theme import tokens


def outcome_of(fix: Experiment) -> tuple[str, str, str]:
    """Return a colour, a title and the figures."""
    before, after = fix.result_of(BEFORE), fix.result_of(AFTER)
    if not (before and after):
        text = tr(
            "{fix}. Both figures appear here once it has trained, with the same seed and split.",
            fix=fix.title,
        )
        return tokens().accent, tr("Comparing"), text
    # With other class weights the losses measure different things.
    alike = before.trial.project.training.identity == after.trial.project.training.identity
    names = ["loss" if alike else "balanced_accuracy", main_score(after.scores)]
    lines = [
        tr("{fix}. On the validation rows:", fix=fix.title)
        if after.validation
        else tr("{fix}. On the training rows:", fix=fix.title)
    ]
    for name in names:
        old, new = (score_text(name, side.scores.get(name)) for side in (before, after))
        lines.append(f"{score_title(name)}: {old} → {new}")
    old, new = (
        tr("diverged") if side.stopped == "diverged" else number_text(side.epochs)
        for side in (before, after)
    )
    lines.append(tr("Epochs: {before} → {after}", before=old, after=new))

    def merit(side: Result) -> float:
        value = side.scores.get(names[0])
        return -inf if value is None or side.stopped == "diverged" else -value if alike else value

    if merit(after) > merit(before):
        return tokens().good, tr("Better after the fix"), "\n".join(lines)
    return tokens().warning, tr("No better after the fix"), "\n".join(lines)
