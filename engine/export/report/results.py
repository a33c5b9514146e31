"""The report's first sections: the conclusion, the scores and the decision."""

from collections.abc import Sequence

from engine.attaching import MAY_HAVE_SEEN
from engine.decisions.conformal import USUAL_LEVEL
from engine.evaluation.baselines import baselines
from engine.evaluation.comparison import Standing, standings
from engine.evaluation.conclusion import (
    band_text,
    conclusion,
    correction_text,
    outcome_text,
    score_text,
    threshold_text,
    trust_text,
)
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.outcomes import band_of, flagging_of, reliability_of
from engine.evaluation.tables import Cells, outcome_table, score_table
from engine.export.report import figures
from engine.export.report.markup import Markup, table, tag
from engine.export.report.sections import discreet
from engine.export.report.subject import Subject
from engine.messages import Message, sentences
from engine.model import Model

MOST_TARGETS = 6


def _table(cells: Cells) -> Markup:
    return table(cells[0], cells[1:], "figures")


def _rows_name(model: Model, split: str) -> Message:
    if split == "validation":
        return Message(
            "Cross-validated rows" if model.project.data.folds > 1 else "Validation rows"
        )
    return Message("Test rows" if split == "test" else "Training rows")


def _compared(subject: Subject, evaluation: Evaluation) -> Sequence[Standing]:
    return standings(evaluation, baselines(evaluation.dataset, subject.progress))


def summary(subject: Subject) -> list[Markup]:
    model, evaluation, parts = subject.model, subject.evaluation, []
    later = [threshold_text(model)]
    if evaluation:
        answered = evaluation.answered
        trust = reliability_of(answered, evaluation.positive) if answered.classifies else None
        said = conclusion(evaluation, _compared(subject, evaluation), trust)
        kind = "card good" if said.is_good else "card"
        parts.append(tag("div", tag("b", said.headline), tag("p", said.paragraph), class_=kind))
        if later[0] and (flagging := flagging_of(evaluation)):
            later.append(outcome_text(flagging.outcome))
    else:
        later.append(correction_text(model))
    if model.is_sound and (tested := model.run.scores.get("test")):
        message = Message("A last look, at the test rows: {score}.")
        later.append(message.with_values(score=score_text(model.metric, tested)))
    if not model.is_sound:
        diverged = Message("Training diverged, so these weights predict nothing.")
        parts.append(tag("p", diverged, class_="card error"))
    if any(later):
        parts.append(tag("p", sentences([each for each in later if each])))
    if model.run.from_elsewhere:
        parts.append(tag("p", MAY_HAVE_SEEN, class_="card warning"))
    elif not model.run.test_held_out:
        warning = Message(
            "The data or its split changed after training began, so the test rows may have "
            "been trained on, and their scores may be too good."
        )
        parts.append(tag("p", warning, class_="card warning"))
    cautions = subject.dataset.cautions if subject.dataset else ()
    return parts + [tag("p", discreet(c.message), class_="card warning") for c in cautions]


def scores(subject: Subject) -> list[Markup]:
    model, evaluation = subject.model, subject.evaluation
    scored = {
        _rows_name(model, split): found if split != "train" else _without_intervals(found)
        for split in ("validation", "test", "train")
        if (found := model.run.scores.get(split))
    }
    if not scored:
        return [tag("p", Message("These weights have not been scored, as there is no data."))]
    parts = [_table(score_table(scored))]
    note = Message(
        "In brackets are 95% intervals: where the score on many new rows is likely to lie."
    )
    parts.append(tag("p", note, class_="note"))
    if evaluation:
        rows = _rows_name(model, evaluation.split)
        parts.append(figures.beside(model.metric, _compared(subject, evaluation), rows))
    return parts


def _without_intervals(found: dict[str, object]) -> dict[str, object]:
    """Those of training rows say nothing of new rows."""
    plain = {name: score for name, score in found.items() if name != "intervals"}
    if isinstance(targets := plain.get("targets"), dict):
        plain["targets"] = {name: _without_intervals(own) for name, own in targets.items()}
    return plain


def decision(subject: Subject) -> list[Markup]:
    model, evaluation = subject.model, subject.evaluation
    if not evaluation:
        return []
    if not evaluation.answered.classifies:
        return _intervals(evaluation)
    reliability = reliability_of(evaluation.answered, evaluation.positive)
    pictures, parts = [figures.reliability(reliability)], []
    has_one_class = len(model.labels) == 2 or threshold_text(model)
    if has_one_class and (flagging := flagging_of(evaluation)):
        likeliest = Message("No threshold is chosen, so each row gets its likeliest class.")
        words = sentences([threshold_text(model) or likeliest, outcome_text(flagging.outcome)])
        headings, *lines = outcome_table(flagging)
        parts = [
            tag("p", words),
            _table([[_rows_name(model, evaluation.split), *headings[1:]], *lines]),
        ]
        pictures.insert(0, figures.gains(flagging))
    return [*parts, tag("div", *pictures, class_="pair"), tag("p", trust_text(model, reliability))]


def _intervals(evaluation: Evaluation) -> list[Markup]:
    bands = [
        band_of(evaluation, target, USUAL_LEVEL)
        for target, margins in enumerate(evaluation.model.record.margins[:MOST_TARGETS])
        if USUAL_LEVEL in margins.levels
    ]
    pictures = [figures.coverage(band.name, band.coverages) for band in bands if band.coverages]
    words = [tag("p", sentences(band_text(band))) for band in bands]
    return words and [*words, tag("div", *pictures, class_="pair")]
