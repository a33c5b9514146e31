"""Rivals of a project. Each is a pure edit, which leaves the data and the seed alone."""

from engine.design import edits
from engine.design.budget import fit_to_budget
from engine.design.graph import Node
from engine.design.stack import blocks, chain, dense_layers, restyle, set_depth
from engine.design.survey import Survey
from engine.layers.block import MAX_WIDTH
from engine.messages import InputError
from engine.project import Project
from engine.runs.trials import varied
from engine.shapes import Signature

DROPOUT = 0.3
LEAST_DEEP = 3


def depth_of(project: Project) -> int:
    return len(dense_layers(project.design))


def deeper(project: Project) -> Project:
    """Twice the hidden layers."""
    return varied(project, {"depth": max(2 * depth_of(project), 1)})


def shallower(project: Project) -> Project:
    """Half the hidden layers, which is the only way to be wider with the same parameters."""
    if depth_of(project) < 2:
        raise InputError("With one hidden layer it cannot be wider and have equal parameters.")
    return varied(project, {"depth": depth_of(project) // 2})


def linear(project: Project) -> Project:
    """No hidden layer at all."""
    return project.changed(design=chain([]))


def wider(project: Project) -> Project:
    """Twice the width in every layer."""
    widths = {node.id: min(2 * (edits.width_of(node) or 1), MAX_WIDTH) for node in _hidden(project)}
    return project.changed(design=edits.resize(project.design, widths))


def restyled(project: Project, **settings: object) -> Project:
    """Other settings, such as the activation, in every hidden layer."""
    ids = [node.id for node in _hidden(project)]
    return project.changed(design=edits.configure(project.design, ids, **settings))


def with_norm_and_skips(project: Project) -> Project:
    return restyled(project, norm="batch", skip=True)


def with_dropout(project: Project) -> Project:
    return restyled(project, dropout=DROPOUT)


def with_initialiser(project: Project, name: str) -> Project:
    return project.changed(design=restyle(project.design, init=name))


def adopted(other: Project, like: Project) -> Project:
    """Another project's design and training, on this one's data and from this one's seed."""
    return other.changed(data=like.data).with_next_seed(like.training.seed - other.training.seed)


def from_template(template: Project, like: Project) -> Project:
    """A template, which trains for as long as `like` does."""
    return adopted(template, like).with_settings(epochs=like.training.epochs)


def parameters_of(project: Project, signature: Signature | None) -> int:
    return Survey(project.design, signature).parameters


def with_parameters(project: Project, signature: Signature, count: int) -> Project:
    """The widest version with no more than `count` parameters."""
    if parameters_of(project, signature) == count:
        return project
    return project.changed(design=fit_to_budget(project.design, signature, count))


def wide_and_deep(project: Project, signature: Signature) -> tuple[Project, Project]:
    """One hidden layer, and three or more of equal width, with the same number of parameters."""
    widths = [edits.width_of(node) or 1 for node in dense_layers(project.design)] or [16]
    depth = max(len(widths), LEAST_DEEP)
    deep = varied(project, {"depth": depth, "width": widths[0]})
    wide = deep.changed(design=set_depth(deep.design, 1))
    return with_parameters(wide, signature, parameters_of(deep, signature)), deep


def _hidden(project: Project) -> list[Node]:
    if not (found := blocks(project.design)):
        raise InputError("This network has no hidden layer to change. Make it deeper first.")
    return found
