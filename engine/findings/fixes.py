"""The edits that findings propose. Each works on any project, since it may have changed since."""

from collections.abc import Collection
from typing import Any

from engine.design import edits
from engine.design.graph import INPUT, OUTPUT
from engine.design.stack import dense_layers
from engine.findings.case import Case
from engine.findings.finding import Fix
from engine.layers import Add, Conv, Dense, Pool
from engine.layers.activations import ACTIVATIONS
from engine.layers.block import MAX_WIDTH, Block
from engine.layers.initialisers import INITIALISERS
from engine.messages import Message
from engine.probes.layers import activation_of
from engine.project import Project
from engine.training.optimisers import Adam, Momentum, RMSprop

ROOMY_WIDTH = 32
DEEP = 5
"""From this many hidden layers on, a plain stack may need help."""


def setting(label: Message, **settings: Any) -> Fix:
    return Fix(label, lambda project: project.with_settings(**settings))


def automatic_weights() -> Fix:
    return setting(Message("Use automatic first weights"), init="auto")


def has_chosen_scale(case: Case) -> bool:
    """Whether some layer's first weights have a size that takes no account of its width."""
    names = {getattr(node.layer, "init", "auto") for node in case.trainer.survey.layers}
    return any(name == "zeros" or INITIALISERS[name].uses_scale for name in names - {"auto"})


def norm_and_skips(case: Case) -> Fix | None:
    """Return a fix that adds whichever of the two most layers lack, as settings or as nodes."""
    layers = [node.layer for node in case.trainer.survey.design.nodes if not node.bypassed]
    blocks = [layer for layer in layers if isinstance(layer, Block)]
    norms = sum(getattr(layer, "norm", "none") != "none" for layer in layers)
    # A skip that is wired by hand usually passes two layers.
    skips = sum(block.skip for block in blocks) + 2 * sum(isinstance(x, Add) for x in layers)
    has_norms, has_skips = 2 * norms >= len(blocks), 2 * skips >= len(blocks)
    if has_norms:
        return None if has_skips else setting(Message("Add skips"), skip=True)
    if case.trainer.settings.batch_size < 8:  # too few rows for a batch's statistics
        norm, alone, both = "layer", Message("Add LayerNorm"), Message("Add LayerNorm and skips")
    else:
        norm, alone, both = "batch", Message("Add BatchNorm"), Message("Add BatchNorm and skips")
    return setting(alone, norm=norm) if has_skips else setting(both, norm=norm, skip=True)


def steady_signal(case: Case) -> Fix | None:
    """Return the first remedy not yet in use for a signal that fades or grows with depth."""
    return automatic_weights() if has_chosen_scale(case) else norm_and_skips(case)


def swap_activation(old: Collection[str], new: str) -> Fix:
    def apply(project: Project) -> Project:
        ids = [node.id for node in project.design.nodes if activation_of(node).name in old]
        return project.changed(design=edits.configure(project.design, ids, activation=new))

    return Fix(Message("Use {activation}", activation=Message(ACTIVATIONS[new].label)), apply)


def usual_rate(case: Case) -> float:
    """Return a rate at which this optimiser trains most networks."""
    if isinstance(case.trainer.optimiser, Adam | RMSprop):
        return 0.003
    return 0.01 if isinstance(case.trainer.optimiser, Momentum) else 0.1


def rate(value: float) -> Fix:
    value = float(f"{min(value, 1e6):.1g}")
    return setting(Message("Set the learning rate to {rate:g}", rate=value), lr=value)


def highest_rate(case: Case) -> float:
    """The rate that did the harm may have been lowered since."""
    changes = case.trainer.history.changes
    earlier = [c.before for c in changes if c.setting == "lr" and isinstance(c.before, float)]
    return max([case.trainer.settings.lr, *earlier])


def more_epochs(epochs: int, patience: int) -> Fix:
    if patience:
        label = Message("Train for {epochs:,} epochs, without stopping early", epochs=epochs)
        return setting(label, epochs=epochs, patience=0)
    return setting(Message("Train for {epochs:,} epochs", epochs=epochs), epochs=epochs)


def both(first: Fix, second: Fix) -> Fix:
    label = Message("{first} + {second}", first=first.label, second=second.label)
    return Fix(label, lambda project: second.apply(first.apply(project)))


def lower_rate(case: Case) -> Fix:
    return rate(min(highest_rate(case) / 10, case.trainer.settings.lr, usual_rate(case)))


def drop_rate(case: Case) -> float:
    nodes = case.trainer.survey.design.nodes
    return max(getattr(node.layer, "dropout", 0.0) for node in nodes if not node.bypassed)


def lighter_penalties(case: Case) -> Fix | None:
    """Return a fix if dropout or a penalty is strong enough to hold the network back."""
    settings = case.trainer.settings
    decay = settings.weight_decay * (settings.lr if settings.optimizer == "adamw" else 1)
    if max(decay, 2 * settings.l2, 10 * settings.l1) >= 0.01:
        return setting(Message("Turn off weight decay and penalties"), weight_decay=0, l1=0, l2=0)

    def lighten(project: Project) -> Project:
        ids = [node.id for node in project.design.nodes if getattr(node.layer, "dropout", 0) > 0.1]
        return project.changed(design=edits.configure(project.design, ids, dropout=0.1))

    return Fix(Message("Lower the drop rate to 0.1"), lighten) if drop_rate(case) >= 0.5 else None


def more_capacity() -> Fix:
    def apply(project: Project) -> Project:
        design = project.design
        # One width for all, so that branches which meet in an Add still agree.
        widths = [edits.width_of(node) or 0 for node in dense_layers(design)]
        width = min(max(ROOMY_WIDTH, 2 * min(widths, default=0)), MAX_WIDTH)
        narrow = [n.id for n in dense_layers(design) if (edits.width_of(n) or 0) < width]
        design = edits.resize(design, dict.fromkeys(narrow, width))
        for _ in range(3 - max(len(widths), 1)):
            design = edits.insert_before_output(design, design.new_node(Dense(units=ROOMY_WIDTH)))
        if design.output.head == "step":  # which would let no gradient reach the new layers
            design = edits.configure(design, [OUTPUT], head="auto")
        return project.changed(design=design)

    return Fix(Message("Make the network larger"), apply)


def convolutions() -> Fix:
    def apply(project: Project) -> Project:
        design, last = project.design, INPUT
        for layer in (Conv(filters=16), Pool(), Conv(filters=32), Pool()):
            node = design.new_node(layer)
            design, last = edits.insert_after(design, last, node), node.id
        return project.changed(design=design)

    return Fix(Message("Put two convolutions first"), apply)
