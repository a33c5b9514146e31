"""Finding where a run's numbers stopped being finite."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.design.graph import OUTPUT, Design, Node
from engine.layers.operation import Tensor
from engine.messages import Message
from engine.network.weights import Weights


@dataclass(frozen=True)
class Divergence:
    step: int
    node: str
    message: Message

    @classmethod
    def of(cls, node: Node, step: int, safe_step: int) -> Divergence:
        message = Message(
            "The numbers stopped being finite at step {step:,}, first in {node}. The weights are "
            "back at step {safe:,}. Try a lower learning rate, smaller first weights or clipping.",
            step=step,
            node=node.title,
            safe=safe_step,
        )
        return cls(step, node.id, message)


def locate_divergence(design: Design, weights: Weights, outputs: Mapping[str, Tensor]) -> Node:
    """Blame the first node with a bad weight or value. If there is none, the loss overflowed."""
    arrays = [(key.partition(".")[0], array) for key, array in weights.named().items()]
    arrays += [(node_id, output.value) for node_id, output in outputs.items()]
    broken = {node_id for node_id, array in arrays if not np.isfinite(array).all()}
    return next((node for node in design.order if node.id in broken), design[OUTPUT])
