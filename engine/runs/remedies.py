"""Trying the fixes for a plateau briefly, since its curves cannot show what causes it."""

from dataclasses import replace
from math import ceil, inf
from statistics import median

from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.findings import Cause, Finding, Fix, Plateau
from engine.findings.fixes import both, more_epochs
from engine.findings.yardstick import score_text
from engine.messages import InputError, Message
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.results import Summary, summarise
from engine.runs.trials import rivals
from engine.runs.verdict import verdict

SEEDS, LONGER = 3, 10
SECONDS, LONGER_SECONDS = 1.0, 4.0
"""For one trial, by an estimate that is the same on every machine."""
SECONDS_A_LAYER, MULTIPLY_ADDS_A_SECOND = 8e-6, 1.3e10
"""Of a training step."""
LUCKY = 0.1
"""Another seed that fits shows luck only if its score is higher by this much."""
AS_IT_IS = "as it is"

SHOWN: dict[Cause, Message] = {
    "low-rate": Message("It is large enough, and only slow: at a higher rate it fits."),
    "high-rate": Message(
        "It is large enough, but its steps are too long: at a lower rate it fits."
    ),
    "epochs": Message("It is large enough, and only slow: with more epochs it fits."),
    "penalties": Message("What is meant to curb overfitting holds it back: with less, it fits."),
    "epochs-and-rate": Message("It is large enough, and only slow: with both changes it fits."),
    "epochs-and-penalties": Message(
        "What is meant to curb overfitting holds it back: with less, and more epochs, it fits."
    ),
    "depth": Message("It is hard to train at this depth: with normalisation and skips it fits."),
    "size": Message("A larger network fits, where more epochs and other rates do not."),
}
"""What it shows if a fix works. The first that does is chosen, so the network changes last."""


def _epoch_seconds(project: Project, dataset: Dataset) -> float:
    survey, rows = Survey(project.design, dataset.signature), len(dataset.train)
    calls = ceil(rows / project.training.batch_size) * len(survey.layers) * SECONDS_A_LAYER
    return project.members * (calls + rows * survey.multiply_adds / MULTIPLY_ADDS_A_SECOND)


def _scores(summary: Summary) -> list[float]:
    """On the training rows, by seed. A run that broke has fitted nothing."""
    found = [{} if result.error else result.train or {} for result in summary.results]
    scores = (each.get("balanced_accuracy", each.get("r2")) for each in found)
    return [-inf if score is None else score for score in scores]


class Remedies(Experiment):
    """The project as it is and with each fix, on the same seeds."""

    def __init__(
        self, plateau: Plateau, project: Project, dataset: Dataset, jobs: int | None = None
    ) -> None:
        self.plateau, self.project = plateau, project
        self._classifies = dataset.signature.task == "classification"
        seconds = _epoch_seconds(project, dataset)
        self.is_brief = seconds <= LONGER_SECONDS
        self.epochs = max(min(plateau.epochs, int(SECONDS / seconds)), 1)
        longer = min(LONGER * plateau.epochs, int(LONGER_SECONDS / seconds))
        fixes = dict(plateau.fixes)
        if longer >= 2 * plateau.epochs:
            fixes["epochs"] = more_epochs(longer, project.training.patience)
            fixes["epochs-and-rate"] = both(fixes["epochs"], fixes["low-rate"])
            if "penalties" in fixes:
                fixes["epochs-and-penalties"] = both(fixes["epochs"], fixes["penalties"])
        projects = {AS_IT_IS: project.with_settings(epochs=self.epochs)}
        self.fixes: dict[Cause, Fix] = {}
        for cause in (cause for cause in SHOWN if cause in fixes):
            try:
                projects[cause] = fixes[cause].apply(projects[AS_IT_IS])
                self.fixes[cause] = fixes[cause]
            except InputError:  # it does not suit this design
                continue
        super().__init__(rivals(projects, SEEDS), jobs, loaded=[(project.data, dataset)])

    def explain(self, finding: Finding) -> Finding:
        """Return the finding with what the finished trials show."""
        before, *others = summarise(self.results)
        tried = dict(zip(self.fixes, others, strict=True))
        labels = [Message("As it is"), *(fix.label for fix in self.fixes.values())]
        scores = [
            Message("{place}: {reason}", place=label, reason=self._text(summary))
            for label, summary in zip(labels, (before, *others), strict=True)
        ]
        heading = Message(
            "Trials of {epochs:,} epochs, median of {seeds} seeds:", epochs=self.epochs, seeds=SEEDS
        )
        finding = replace(finding, trials=(heading, *scores), plateau=None)
        return self._conclude(finding, before, tried)

    def _text(self, summary: Summary) -> object:
        score = median(_scores(summary))
        return Message("diverged") if score == -inf else score_text(score, self._classifies)

    def _fits(self, summary: Summary) -> bool:
        """It must on the project's own seed, and on most."""
        scores = _scores(summary)
        return min(scores[0], median(scores)) >= self.plateau.enough

    def _conclude(self, finding: Finding, before: Summary, tried: dict[Cause, Summary]) -> Finding:
        cure = next((cause for cause, summary in tried.items() if self._fits(summary)), None)
        helpful = [c for c, s in tried.items() if verdict([*before.results, *s.results]).winner]
        best = cure or max(helpful, key=lambda c: median(_scores(tried[c])), default=None)
        finding = replace(finding, fix=self.fixes[best] if best else None)
        own, *others = _scores(before)
        if own >= self.plateau.enough:
            why = Message("Trained afresh with these settings it fits, so press Reset first.")
            return replace(finding, why=why, fix=None)
        if max(others) >= max(self.plateau.enough, own + LUCKY):
            why = Message("From another seed it fits as it is, so this start was unlucky.")
            return replace(finding, why=why, cause="luck")
        if cure == "size" and self._may_be_slow(before, tried):
            why = Message("A larger network fits. This one may be too small, or only slow.")
            return replace(finding, why=why)
        if cure:
            return replace(finding, why=SHOWN[cure], cause=cure)
        if best:
            return replace(
                finding, why=Message("No fix was reliably enough. This one helped most.")
            )
        return replace(finding, why=Message("No fix clearly helped, so the cause is not known."))

    def _may_be_slow(self, before: Summary, tried: dict[Cause, Summary]) -> bool:
        """Whether longer training was too costly to try, or training closed half of the gap."""
        halfway = (median(_scores(before)) + self.plateau.enough) / 2
        causes: tuple[Cause, ...] = ("epochs", "low-rate", "epochs-and-rate")
        return any(c not in tried or median(_scores(tried[c])) > halfway for c in causes)
