"""Which spellings in a column of categories are slips of the hand, and which are labels."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from engine.data.tables.spelling import MISSING, folded, truth
from engine.shapes import Array

SLIP_RATIO = 3
"""A spelling is a slip if another is this many times as common."""


@dataclass(frozen=True)
class Labels:
    codes: Array
    levels: tuple[str, ...]
    alike: list[tuple[str, str]]
    """Spellings that differ only in case or the like, each with its more common fellow."""
    merged: bool


def find_labels(codes: Array, texts: list[str], exact: bool | None) -> Labels:
    counts: dict[str, int] = defaultdict(int)
    for text, count in zip(texts, np.bincount(codes + 1, minlength=1)[1:].tolist(), strict=False):
        counts[text] += count
    # The most frequent spelling comes first, and so names the level.
    spellings = sorted((text for text in counts if text not in MISSING), key=lambda t: -counts[t])
    first: dict[str, str] = {}
    usual = {text: first.setdefault(text if exact else folded(text), text) for text in spellings}
    alike = [(text, fellow) for text, fellow in usual.items() if text != fellow]
    # Where some spellings differ on purpose, they all may. Yes and yes never do.
    are_slips = all(
        counts[fellow] >= SLIP_RATIO * counts[text] or (len(text) > 1 and truth(text) is not None)
        for text, fellow in alike
    )
    merged = exact is False or are_slips
    levels = list(first.values()) if merged else spellings
    index_of = {level: index for index, level in enumerate(levels)}
    renumbered = [index_of.get(usual.get(text, "") if merged else text, -1) for text in texts]
    return Labels(np.array([*renumbered, -1], np.int32)[codes], tuple(levels), alike, merged)
