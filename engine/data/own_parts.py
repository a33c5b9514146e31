"""The names that a set's makers give to its parts, and the ways they arrange folders."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from engine.data.split import TEST, TRAIN, VALIDATION

_WORDS = {
    TRAIN: r"train(ing|val)?|trn|entra[iî]nement|entrenamiento|treino|训练集?",
    VALIDATION: r"val|valid(at\w+|a[cç]\w+|ierung)?|dev|验证集?",
    TEST: r"test(ing|s|e)?|tst|eval(uation)?|holdout|prueba|测试集?",
}
_ENDINGS = r"(set|data(set)?|daten|images?|imgs?|dir|数据|图片)?"
DEEPEST_PARTS = 3


def part_named(name: str) -> int | None:
    """Return the part meant by a name such as val, training_set, seg_test or TrainImages."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    parts = {
        part
        for part, pattern in _WORDS.items()
        if any(re.fullmatch(f"({pattern}){_ENDINGS}", word) for word in words)
    }
    return parts.pop() if len(parts) == 1 else None


class Shelf(NamedTuple):
    """What a folder's pictures are."""

    label: str
    part: int
    inside: tuple[str, ...] = ()
    """Any folders between the class's and the pictures."""


def shelves(folders: Sequence[Path]) -> dict[Path, Shelf]:
    """Return the class and the part of each folder that has them.

    The parts may lie outside the classes or inside them, and all within further folders.
    """
    # Unpacking an archive often leaves a folder within another of the same name.
    names = {folder: tuple(name for name, _ in groupby(folder.parts)) for folder in folders}
    for depth in range(DEEPEST_PARTS):
        deep = {folder: path for folder, path in names.items() if len(path) > depth}
        parts = {folder: part_named(path[depth]) for folder, path in deep.items()}
        rest = {folder: path[:depth] + path[depth + 1 :] for folder, path in deep.items()}
        found = _classes({f: rest[f] for f in deep if parts[f] is not None}, parts)
        classes = {shelf.label for shelf in found.values() if shelf.part == TRAIN}
        # A lone folder called train may be a class, beside car and ship.
        strangers = [rest[f] for f in deep if parts[f] is None and len(rest[f]) > depth]
        held_back = {*parts.values()} & {VALIDATION, TEST}
        if len(classes) > 1 and (held_back or all(classes & {*path} for path in strangers)):
            return found
    return _classes(names, {})


def _classes(
    names: dict[Path, tuple[str, ...]], parts: dict[Path, int | None]
) -> dict[Path, Shelf]:
    """The class is the first name in which the training folders differ."""
    trained = [path for folder, path in names.items() if path and not parts.get(folder)]
    depth = 0
    while len({path[depth] for path in trained if len(path) > depth}) == 1 and any(
        len(path) > depth + 1 for path in trained
    ):
        depth += 1
    classes = {path[depth] for path in trained if len(path) > depth}
    found = {}
    for folder, path in names.items():
        at = next((at for at, name in enumerate(path[:depth]) if name in classes), depth)
        at = at if parts.get(folder) else depth  # a held-back part may lack a wrapping folder
        if len(path) > at:
            found[folder] = Shelf(path[at], parts.get(folder) or TRAIN, path[at + 1 :])
    return found
