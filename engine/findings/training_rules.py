"""Faults that show in how training goes."""

from math import inf, isfinite

import numpy as np

from engine.design.edits import width_of
from engine.design.stack import dense_layers
from engine.findings import fixes
from engine.findings.case import Case, stretch
from engine.findings.finding import Finding, Fix
from engine.messages import Message
from engine.training.history import Curve
from engine.training.optimisers import Momentum

RECKLESS_STEP, LARGE_STEP, SMALL_STEP = 2, 0.2, 5e-4
"""The first update's size, as a share of the weights'."""
JUMPY = 0.15
BOTTLENECK = 4


def _jumpiness(curve: Curve) -> float:
    """Return the share by which a curve typically rises, when it does, in its second half."""
    values = curve.points[len(curve.points) // 2 :, 1]
    rises = (np.diff(values) / values[:-1])[np.diff(values) > 0]
    return float(np.median(rises)) if len(rises) >= max(3, len(values) / 4) else 0.0


def _step_evidence(case: Case) -> Message:
    return Message(
        "At a rate of {rate:g}, the first step changes the weights by {percent:,.12g}%.",
        rate=case.trainer.settings.lr,
        percent=float(f"{100 * case.first_step:.3g}"),
    )


def learning_rate_too_high(case: Case) -> Finding | None:
    trainer, curve = case.trainer, case.trainer.history.train_loss
    if case.learned or not isfinite(case.first_step) or trainer.survey.head == "step":
        return None  # the perceptron rule makes the same mistakes at any rate
    first, latest = stretch(curve, 0, 0), stretch(curve, 0.9, 1)
    # Momentum's steps build up to ten times the first.
    large = LARGE_STEP / 5 if isinstance(trainer.optimiser, Momentum) else LARGE_STEP
    if case.first_step > (large if case.failing else RECKLESS_STEP) or trainer.divergence:
        evidence = _step_evidence(case)
    elif case.failing and latest > (1 + case.strictness) * first:
        evidence = Message(
            "At a rate of {rate:g}, the training loss rose from {first:.3g} to {latest:.3g}.",
            rate=fixes.highest_rate(case),
            first=first,
            latest=latest,
        )
    elif case.settled and case.behind and not case.improving and _jumpiness(curve) > JUMPY:
        evidence = Message(
            "At a rate of {rate:g}, the training loss keeps jumping up by {jump:.0%}.",
            rate=trainer.settings.lr,
            jump=_jumpiness(curve),
        )
    else:
        return None
    return Finding(
        "learning-rate-too-high",
        Message("The learning rate is too high"),
        evidence,
        Message("Steps this long jump over the valley of the loss instead of going down into it."),
        fixes.lower_rate(case),
    )


def learning_rate_too_low(case: Case) -> Finding | None:
    rate, usual = case.trainer.settings.lr, fixes.usual_rate(case)
    if not (case.failing and case.first_step < SMALL_STEP and rate < usual):
        return None
    return Finding(
        "learning-rate-too-low",
        Message("The learning rate is too low"),
        _step_evidence(case),
        Message("The steps go the right way, but are too short to arrive in any reasonable time."),
        fixes.rate(usual),
    )


def diverged(case: Case) -> Finding | None:
    if not (divergence := case.trainer.divergence):
        return None
    return Finding(
        "diverged",
        Message("Training diverged"),
        Message(
            "The numbers stopped being finite at step {step:,}, first in {node}.",
            step=divergence.step,
            node=case.title(divergence.node),
        ),
        Message("Each overshoot gave a larger gradient, and so a still larger overshoot."),
        fixes.lower_rate(case) if isfinite(case.first_step) else fixes.steady_signal(case),
        (divergence.node,),
        "error",
    )


def overfitting(case: Case) -> Finding | None:
    trainer, curve = case.trainer, case.trainer.history.validation_loss
    if not (case.held_out and case.tried and case.learned) or len(curve.points) < 5:
        return None
    if trainer.settings.patience and not trainer.holds_best:
        return None  # early stopping is about to go back to the best weights
    # On easy data the loss also rises as a network grows sure of its one or two mistakes, so the
    # score must have suffered too.
    margin = case.held_out.margin * case.strictness
    best_epoch, best = curve.points[curve.points[:, 1].argmin()]
    latest = best if trainer.holds_best else stretch(curve, 0.9, 1)
    evidence = Message(
        "The {score} is {train:.2f} on training rows but {validation:.2f} on validation rows.",
        score=case.score_name,
        train=case.train.score,
        validation=case.held_out.score,
    )
    if case.gap > margin and latest > (1 + 0.2 * case.strictness) * best:
        evidence = Message(
            "{scores} The validation loss rose from {best:.3g} at epoch {epoch:.0f} to {now:.3g}.",
            scores=evidence,
            best=float(best),
            epoch=float(best_epoch),
            now=latest,
        )
        fix = fixes.setting(Message("Stop early, on the best weights"), patience=20)
    elif case.gap > 2 * margin and case.hidden and not fixes.drop_rate(case):
        fix = fixes.setting(Message("Add dropout"), dropout=0.3)
    else:
        return None
    return Finding(
        "overfitting",
        Message("The network is overfitting"),
        evidence,
        Message("It is learning the noise of its training rows, which new rows do not share."),
        fix,
    )


def underfitting(case: Case) -> Finding | None:
    if not (case.settled and case.behind):
        return None
    why, fix = _cause_of_underfitting(case)
    return Finding(
        "underfitting",
        Message("The network is underfitting"),
        Message(
            "Its {score} is {train:.2f} even on training rows, where {reachable:.2f} is possible.",
            score=case.score_name,
            train=case.train.score,
            reachable=case.yardstick.reachable,
        ),
        why,
        fix,
    )


def _cause_of_underfitting(case: Case) -> tuple[Message, Fix]:
    trainer = case.trainer
    if fix := fixes.lighter_penalties(case):
        return Message("What is meant to curb overfitting is strong enough to stop learning."), fix
    if len(case.hidden) >= fixes.DEEP and not trainer.survey.batch_normalised:
        why = Message("A deep plain stack scrambles the gradient on its way to the first layers.")
        return why, fixes.steady_signal(case)
    narrowest = min((width_of(n) or 0 for n in dense_layers(trainer.survey.design)), default=inf)
    if case.improving and case.hidden and narrowest > BOTTLENECK and trainer.stopped == "epochs":
        epochs = min(5 * trainer.settings.horizon, 10**9)
        fix = fixes.setting(Message("Train for {epochs:,} epochs", epochs=epochs), epochs=epochs)
        return Message("The loss was still falling when training ended."), fix
    why = Message("It has too few units or layers to follow the shape of the data.")
    return why, fixes.more_capacity()
