"""A lesson file gives a lesson or one InputError, and reaches no network, program or far file.

For a long run, set FUZZ_CASES to a few thousand.
"""

import json
import shutil
import tomllib
import tracemalloc
from pathlib import Path

import pytest

from engine import InputError
from engine.data.source import FileSource
from engine.design.edits import width_of
from engine.design.survey import Survey
from engine.lessons.check import check_lesson
from engine.lessons.files import MAX_BYTES, open_lesson
from engine.lessons.measures import MEASURES
from playground.locations import LESSONS
from tests.engine.files.damage import damaged_bytes, damaged_tree
from tests.engine.files.test_damaged_files import folder, fuzz  # noqa: F401

pytestmark = pytest.mark.usefixtures("folder")

HEAD = 'format = 1\ntitle = "T"\n[[steps]]\ntitle = "S"\n'
EVERY_MEASURE = " ".join(f"{{a.{name}}}" for name in MEASURES)
OWN = f"""{HEAD}select = "dense1"
[steps.experiment]
data = "table.csv"
hidden = [3]
repeat = 1
settings = {{ epochs = 1, lr = 0.1, dropout = 0.1, norm = "batch", validation = 0.2 }}
runs.a = {{ label = "A", nodes.dense1.units = 2 }}
runs.b = {{ label = "B", data = "arrays-data.npz" }}
claims = [{{ of = "a.train_loss", at_most = "b.first_loss", times = 2.0, margin = 0.1 }}]
result = "{EVERY_MEASURE}"
[[steps]]
title = "C"
[steps.challenge]
project = "table.mlp.json"
settings.epochs = 1
goals = [{{ of = "yours.first_layer_parameters", at_most = 9 }}]
solution = {{ template = "perceptron", data = "xor", conv = [], hidden = [1] }}
"""


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {as_toml(part)}' for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    if value is None:  # TOML has no such value, but it has dates
        return "2000-01-01"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def damaged_toml(content, rng):
    if rng.random() < 0.3:
        return damaged_bytes(content, rng)
    tree = damaged_tree(tomllib.loads(content.decode()), rng)
    text = "".join(f"{key} = {as_toml(value)}\n" for key, value in tree.items())
    return text.encode(errors="backslashreplace")


def projects_of(path):
    file = open_lesson(path)
    starts = (file.starts(step).values() for step in range(len(file.lesson.steps)))
    projects = [start.project for each in starts for start in each]
    for source in (project.data.source for project in projects):
        assert not isinstance(source, FileSource) or Path(source.path).parent == Path.cwd()
    return projects


def test_built_in_lessons():
    def use(path):
        for project in projects_of(path):
            Survey(project.design, project.signature(None))

    assert fuzz(sorted(shutil.copytree(LESSONS, Path("lessons")).iterdir()), damaged_toml, use)


def is_brief(project):
    widths = (width_of(node) or 0 for node in project.design.nodes)
    return project.training.horizon < 5 and max(widths) < 2000


def test_a_lesson_with_its_own_files():
    def use(path):
        brief = all(map(is_brief, projects_of(path)))
        return list(check_lesson(open_lesson(path), 0, objections=False)) if brief else []

    (path := Path("own.toml")).write_text(OWN, "utf-8")
    assert len(use(path)) == 2
    assert fuzz([path], damaged_toml, use)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("#" * (MAX_BYTES + 1), "too large"),
        ("a" + ".a" * 5000 + " = 1", "Line 5 .* dots"),
        ("a = " + "[" * 50_000, "not a lesson"),
        ("show = { hidden = [" + "1," * 100 + "], repeat = 100 }", "1,000"),
        ("show = { data = 'moons', settings.points = 1_000_000_000 }", "points"),
        ("experiment = { data = 'xor', hidden = [999999], repeat = 9, result = 'R', "
         "runs.a.label = 'A' }", "needs about"),
        ("show.data = '" + "n" * 5000 + "'", "own folder"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_greedy_lesson_is_refused_cheaply(text, reason):
    (path := Path("greedy.toml")).write_text(HEAD + text, "utf-8")
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=reason):
            list(check_lesson(open_lesson(path), other_seeds=0))
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()
