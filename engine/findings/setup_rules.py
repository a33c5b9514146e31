"""Faults in the data or the design, which are there before the first step."""

import numpy as np

from engine.design.graph import INPUT, OUTPUT
from engine.findings import fixes
from engine.findings.case import GOOD_SKILL, Case
from engine.findings.finding import Finding
from engine.layers import Conv
from engine.layers.activations import Identity, ReLU
from engine.messages import Message
from engine.shapes import is_image, shape_text, size
from engine.training.losses import Focal

USABLE_INPUTS = (0.03, 25)
LARGE_IMAGE = 28
IMBALANCE = 5
"""How many times commoner than the rarest class the commonest has to be."""
MISSED = 0.3
"""The share of a rare class that may go unrecognised."""


def unscaled_inputs(case: Case) -> Finding | None:
    largest = case.yardstick.largest_input
    if largest == 0 or USABLE_INPUTS[0] <= largest <= USABLE_INPUTS[1]:
        return None
    return Finding(
        "unscaled-inputs",
        Message("The inputs are not scaled"),
        Message("The largest input has a typical size of {size:.3g}, not about 1.", size=largest),
        Message("First weights and learning rates are made for inputs of about size 1."),
        fixes.setting(Message("Standardise the inputs"), scale="standard"),
        (INPUT,),
        case.flaw_severity,
    )


def symmetric_weights(case: Case) -> Finding | None:
    layers = tuple(i for i in case.hidden if case.now.layers[i].identical_units)
    # Units that a penalty has since crushed to 0 are identical too, but for another reason.
    if not any(case.start.layers[node_id].identical_units for node_id in layers):
        return None
    return Finding(
        "symmetric-weights",
        Message("The units of a layer are identical"),
        Message(
            "In {count} of {total} hidden layers, every unit has the same weights.",
            count=len(layers),
            total=len(case.hidden),
        ),
        Message("Units that start alike get the same gradient, so they never come to differ."),
        fixes.automatic_weights(),
        layers,
        case.flaw_severity,
    )


def no_nonlinearity(case: Case) -> Finding | None:
    if not case.hidden or case.activations - {Identity}:
        return None
    return Finding(
        "no-nonlinearity",
        Message("The network has no activation"),
        Message("None of the hidden layers has one: 0 of {count}.", count=len(case.hidden)),
        Message("Linear layers in a row multiply out to a single one, which draws straight lines."),
        fixes.swap_activation([Identity.name], ReLU.name),
        case.hidden,
        case.flaw_severity,
    )


def dense_on_images(case: Case) -> Finding | None:
    survey, shape = case.trainer.survey, case.trainer.dataset.signature.input_shape
    first = survey.layers[0]
    if not is_image(shape) or min(shape[1:]) < LARGE_IMAGE or isinstance(first.layer, Conv):
        return None
    if survey.facts[first.id].site.input != shape:
        return None
    poor = case.skill - case.gap < GOOD_SKILL and (case.settled or case.gap > 0.2)
    return Finding(
        "dense-on-images",
        Message("A dense layer reads the pixels"),
        Message(
            "{node} spends {count:,} weights on images of {shape}.",
            node=first.title,
            count=size(shape) * size(survey.facts[first.id].shape),
            shape=shape_text(shape),
        ),
        Message("It must learn a pattern anew at every place, where a filter learns it once."),
        fixes.convolutions(),
        (first.id,),
        "warning" if poor and case.tried else "note",
    )


def class_imbalance(case: Case) -> Finding | None:
    counts, settings = case.yardstick.class_counts, case.trainer.settings
    if not counts.size or settings.class_weights != "none" or settings.loss == Focal.name:
        return None
    # The rare class's rows, trained on or not, show whether it is being passed over.
    parts = [part for part in (case.train, case.held_out) if part]
    truth = np.concatenate([part.truth for part in parts])
    predicted = np.concatenate([part.predicted for part in parts])
    rare = [c for c in np.flatnonzero(counts * IMBALANCE <= counts.max()) if (truth == c).any()]
    if not rare or not case.settled:
        return None
    found, worst = min((float(np.mean(predicted[truth == c] == c)), c) for c in rare)
    if 1 - found <= MISSED * case.strictness:
        return None
    return Finding(
        "class-imbalance",
        Message("A rare class is being missed"),
        Message(
            "'{label}' is {share:.1%} of the training rows, and only {found:.0%} of it is found.",
            label=case.trainer.dataset.encoder.targets.labels[worst],
            share=counts[worst] / counts.sum(),
            found=found,
        ),
        Message("When every row counts alike, ignoring a rare class costs very little."),
        fixes.setting(Message("Balance the class weights"), class_weights="balanced"),
        (OUTPUT,),
    )
