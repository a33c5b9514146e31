"""One small project for every registered kind, made from the registries themselves."""

import pytest

from engine.design import edits
from engine.design.graph import OUTPUT, Wire
from engine.design.stack import chain
from engine.design.survey import Survey
from engine.layers import HIDDEN_LAYERS, Conv, Dense, Gain, Output
from engine.layers.ends import HEADS
from engine.layers.initialisers import INITIALISERS
from engine.project import Project
from engine.training.checks import training_problems
from engine.training.losses import LOSSES
from engine.training.optimisers import OPTIMISERS
from engine.training.schedules import SCHEDULES
from engine.training.settings import TrainingSettings
from tests.engine.graphs import options_of
from tests.engine.toys import FLAT, IMAGE, Toy, dataset_of

FEEDERS = {FLAT: Dense(units=3, activation="tanh"), IMAGE: Conv(filters=2, activation="tanh")}
TASKS = {"classes": Toy(), "binary": Toy(classes=2), "numbers": Toy(targets=2)}
SMALL = {"units": 3, "filters": 2, "dropout": 0.3}


def project(design=None, toy=TASKS["classes"], **training):
    settings = TrainingSettings(**{"lr": 0.01, "batch_size": 8, "epochs": 10} | training)
    return Project(data=toy.settings, design=design or chain([FEEDERS[FLAT]]), training=settings)


def around(layer, shape):
    """Put the layer behind one that learns, so that the gradient it passes back is checked."""
    if not layer.joins:
        return chain([FEEDERS[shape], layer])
    design = chain([FEEDERS[shape], FEEDERS[shape], layer])
    return edits.connect(design, Wire(design.order[1].id, design.sources[OUTPUT][0]))


def _layer_cases():
    """Each kind of layer, then each value of each of its settings: activations, norms, pools."""
    for name, kind in HIDDEN_LAYERS.items():
        base = kind(**{key: SMALL[key] for key in SMALL.keys() & kind.model_fields})
        variants = {name: base} | {
            f"{name}-{setting}={value}": base.changed(**{setting: value})
            for setting, values in options_of(kind).items()
            for value in values
            # Dense and Activation try all the activations, which need not be repeated.
            if value != getattr(base, setting) and (kind, setting) != (Conv, "activation")
        }
        for label, layer in variants.items():
            fits = ((form, project(around(layer, shape), Toy(shape))) for form, shape in FORMS)
            fitting = [(f"{label}-{form}", case) for form, case in fits if _is_trainable(case)]
            assert fitting, f"{label} fits neither flat data nor images"
            # Settings are tried on one form, except that norms treat images differently.
            yield from fitting if layer is base or "norm" in label else fitting[:1]


FORMS = (("flat", FLAT), ("image", IMAGE))


def _objective_cases():
    for loss in LOSSES:
        for head in sorted(HEADS.keys() - {"step"}):  # the perceptron rule follows no loss
            design = chain([FEEDERS[FLAT]], Output(head=head))
            for task, toy in TASKS.items():
                if head != "auto":
                    yield f"{loss}-{head}-{task}", project(design, toy, loss=loss)
                elif not toy.targets:
                    weighted = project(design, toy, loss=loss, class_weights="balanced")
                    yield f"{loss}-balanced-{task}", weighted
    yield "given-weights", project(class_weights=(1, 5, 0.5))
    yield "focal-gamma=0", project(toy=TASKS["binary"], loss="focal", focal_gamma=0)
    yield "focal-gamma=0.5", project(loss="focal", focal_gamma=0.5)


def _training_cases():
    normalised = chain([Dense(units=4, norm="batch", bias=False)])
    for name in OPTIMISERS:
        yield name, project(optimizer=name)
        yield f"{name}-decay", project(normalised, optimizer=name, weight_decay=0.1)
    for name in SCHEDULES:  # whole batches, since PyTorch's schedules count steps
        yield f"schedule-{name}", project(toy=Toy(rows=40), schedule=name, step_epochs=3)
    for name in INITIALISERS:
        yield f"init-{name}", project(chain([Dense(units=3, init=name)]), optimizer="momentum")
    yield "l1", project(normalised, l1=0.01)
    yield "l2", project(normalised, l2=0.01)
    yield "clip", project(normalised, optimizer="sgd", clip=0.8)
    yield "all-at-once", project(normalised, l1=0.01, l2=0.02, clip=0.5, weight_decay=0.03)
    sparse = chain([Gain(sparsity=0.02), Dense(units=4, norm="batch", bias=False)])
    yield (
        "sparse-gains",
        project(sparse, optimizer="adamw", weight_decay=0.1, schedule="cosine", toy=Toy(rows=40)),
    )
    yield "averaging", project(normalised, averaging=True)
    yield "last-row-joins", project(normalised, Toy(rows=41))


def _is_trainable(case):
    dataset = dataset_of(case.data)
    problems = training_problems(Survey(case.design, dataset.signature), case.training, dataset)
    return not any(problem.blocking for problem in problems)


NETWORKS = dict(_layer_cases()) | {
    name: case for name, case in _objective_cases() if _is_trainable(case)
}
TRAININGS = dict(_training_cases())


def each(cases):
    return pytest.mark.parametrize("case", cases.values(), ids=cases)
