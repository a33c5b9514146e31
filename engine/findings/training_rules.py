"""Faults that show in how training goes."""

from dataclasses import replace
from math import ceil, isfinite

import numpy as np

from engine.findings import fixes
from engine.findings.case import Case, stretch
from engine.findings.finding import Cause, Finding, Fix, Plateau
from engine.messages import Message
from engine.training.history import Curve
from engine.training.optimisers import Momentum

RECKLESS_STEP, LARGE_STEP, SMALL_STEP = 2, 0.2, 5e-4
"""The first update's size, as a share of the weights'."""
JUMPY = 0.15
RATE_STEP = 5
SLIGHT_CLIMB, STEEP_CLIMB, EASY = 0.1, 0.25, 0.25
"""Two rises of a loss, and the loss that easy data allows, as shares of the loss of a guess."""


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
    if not isfinite(case.first_step) or trainer.survey.head == "step":
        return None  # the perceptron rule makes the same mistakes at any rate
    has_relapsed = case.tried and len(curve.points) >= 10 and _has_climbed(case, curve, STEEP_CLIMB)
    if case.learned and not has_relapsed:
        return None
    first, latest = stretch(curve, 0, 0), stretch(curve, 0.9, 1)
    # Momentum's steps build up to ten times the first.
    large = LARGE_STEP / 5 if isinstance(trainer.optimiser, Momentum) else LARGE_STEP
    # A loss that never jumps up shows that the steps were not too long after all.
    is_suspect = case.failing and bool((curve.points[1:, 1] > 1.02 * curve.points[:-1, 1]).any())
    if case.first_step > (large if is_suspect else RECKLESS_STEP) or trainer.divergence:
        evidence = _step_evidence(case)
    elif has_relapsed or (case.failing and latest > (1 + case.strictness) * first):
        evidence = Message(
            "At a rate of {rate:g}, the training loss rose from {first:.3g} to {latest:.3g}.",
            rate=fixes.highest_rate(case),
            first=_climb(curve)[0] if has_relapsed else first,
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


def _climb(curve: Curve) -> tuple[float, float]:
    """Return a curve's lowest stretch and its latest. Neither is moved by a spike."""
    tenths = [stretch(curve, tenth / 10, (tenth + 1) / 10) for tenth in range(10)]
    return min(tenths), tenths[-1]


def _has_climbed(case: Case, curve: Curve, share: float) -> bool:
    """Whether a loss has risen by half, and by that share of the loss of a guess."""
    lowest, latest = _climb(curve)
    least = max(0.5 * lowest, share * case.guessing_loss)
    return not case.trainer.holds_best and latest - lowest > least * case.strictness


def overfitting(case: Case) -> Finding | None:
    trainer, curve = case.trainer, case.trainer.history.validation_loss
    if not (case.held_out and case.tried) or len(curve.points) < 5:
        return None
    if trainer.settings.patience and not trainer.holds_best:
        return None  # early stopping is about to go back to the best weights
    margin = case.held_out.margin * case.strictness
    best_epoch, best = curve.points[curve.points[:, 1].argmin()]
    latest = best if trainer.holds_best else stretch(curve, 0.9, 1)
    scores = Message(
        "The {score} is {train} on training rows and {validation} on validation rows.",
        score=case.score_name,
        train=case.score_text(case.train.score),
        validation=case.score_text(case.held_out.score),
    )
    climb = Message(
        "{scores} The validation loss rose from {best:.3g} at epoch {epoch:,.0f} to {now:.3g}.",
        scores=scores,
        best=float(best),
        epoch=float(best_epoch),
        now=latest,
    )
    finding = Finding(
        "overfitting",
        Message("The network is overfitting"),
        climb,
        Message("It is learning the noise of its training rows, which new rows do not share."),
        fixes.setting(Message("Stop early, on the best weights"), patience=20),
    )
    if case.learned and case.gap > margin and latest > (1 + 0.2 * case.strictness) * best:
        return finding
    train_loss = trainer.history.train_loss
    then = stretch(train_loss, *[best_epoch / trainer.epoch] * 2)
    if stretch(train_loss, 0.9, 1) < then and _has_climbed(case, curve, SLIGHT_CLIMB):
        if _has_climbed(case, curve, STEEP_CLIMB) and best > EASY * case.guessing_loss:
            return finding
        # On easy data the loss also rises as a network grows sure of its one or two mistakes.
        why = Message("It is growing sure of its few mistakes, so its probabilities get worse.")
        return replace(
            finding, title=Message("The validation loss is rising"), why=why, severity="note"
        )
    if case.learned and case.gap > 2 * margin and case.hidden and not fixes.drop_rate(case):
        return replace(
            finding, evidence=scores, fix=fixes.setting(Message("Add dropout"), dropout=0.3)
        )
    return None


def underfitting(case: Case) -> Finding | None:
    """A plateau looks the same whatever its cause, so this names none."""
    if not (case.settled and case.behind):
        return None
    rate = case.trainer.settings.lr
    to_try: dict[Cause, Fix | None] = {
        "low-rate": fixes.rate(RATE_STEP * rate),
        "high-rate": fixes.rate(rate / RATE_STEP),
        "penalties": fixes.lighter_penalties(case),
        "depth": fixes.norm_and_skips(case) if len(case.hidden) >= fixes.DEEP else None,
        "size": fixes.more_capacity(),
    }
    return Finding(
        "underfitting",
        Message("The network is underfitting"),
        Message(
            "Its {score} is {train} even on training rows, where {reachable} is possible.",
            score=case.score_name,
            train=case.score_text(case.train.score),
            reachable=case.score_text(case.yardstick.reachable),
        ),
        Message("It may need more training, another rate or more units. Only trying can tell."),
        None,
        plateau=Plateau(
            ceil(case.trainer.epoch),
            case.enough,
            {cause: fix for cause, fix in to_try.items() if fix},
        ),
    )
