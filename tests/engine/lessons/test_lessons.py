import re
from contextlib import suppress
from math import nan

import numpy as np
import pytest

import engine
from engine import InputError, new_project
from engine.data.bundled import Bundled
from engine.data.dataset import load_dataset
from engine.files.project_file import save_project
from engine.lessons.check import Check, check_lesson
from engine.lessons.claims import PLACEHOLDER, Claim, fill, measure
from engine.lessons.files import open_lesson, read_lessons
from engine.lessons.lesson import START, YOURS
from engine.lessons.measures import MEASURES
from engine.lessons.outcome import Outcome
from engine.messages import no_progress
from engine.runs.run import Run
from playground.locations import LESSONS

BUILT_IN = read_lessons(LESSONS)
each_lesson = pytest.mark.parametrize("file", BUILT_IN, ids=lambda file: file.id)
HEAD = 'format = 1\ntitle = "T"\n[[steps]]\ntitle = "S"\n'
RUN = '[steps.experiment]\ndata = "xor"\nruns.a.label = "A"\n'
TABLE = "x,y\n" + "".join(f"{n},{'ab'[n % 2]}\n" for n in range(40))


def write(folder, text):
    (folder / "mine.toml").write_text(text, "utf-8")
    return folder / "mine.toml"


@each_lesson
def test_claims_and_challenges_hold_on_the_lessons_own_seed(file, monkeypatch, tmp_path):
    monkeypatch.setenv("MLP_PLAYGROUND_CACHE", str(tmp_path))
    checks = [c for report in check_lesson(file, 0, objections=False) for c in report.checks]
    assert checks
    assert not [check for check in checks if not check.passed]


RACE = """format = 2
title = "T"
[[steps]]
title = "S"
[steps.experiment]
data = "circles"
runs.slow = { label = "S", hidden = [8], settings = { lr = 0.003, epochs = 5 } }
runs.fast = { label = "F", hidden = [8], settings = { lr = 0.03, epochs = 20 } }
claims = [{ of = "fast.accuracy", at_least = "slow.accuracy", margin = 0.2 }]
losers = ["slow"]
result = "R"
"""


def failures(folder, text):
    reports = check_lesson(open_lesson(write(folder, text)), other_seeds=0)
    return [check.claim for report in reports for check in report.checks if not check.passed]


def test_an_objection_that_wins_must_be_conceded_and_one_that_loses_must_not(tmp_path):
    found = failures(tmp_path, RACE)
    assert "the claims stand when slow gets 10 times the epochs" in found
    assert "the claims stand when slow gets a rate of 0.03" in found
    conceded = RACE + 'concedes = ["epochs", "rate"]'
    assert not failures(tmp_path, conceded)
    unable = conceded.replace('"S", hidden = [8]', '"S", hidden = []')
    assert [claim[:11] for claim in failures(tmp_path, unable)] == ["as conceded"] * 2


def test_a_challenge_must_need_more_than_time_and_every_hint_must_work(tmp_path):
    challenge = """[steps.challenge]
data = "circles"
hidden = [8]
settings = { lr = 0.003, epochs = 5 }
goals = [{ of = "yours.accuracy", at_least = 0.95 }, { of = "yours.epochs", at_most = 9 }]
hints = [{ settings.lr = 0.1 }, { hidden = [] }]
"""
    assert failures(tmp_path, HEAD.replace("1", "2") + challenge) == [
        "its start still misses a goal after 10 times the epochs",
        "hint 2 leads to every goal, on the same data",
    ]


@pytest.mark.parametrize(
    ("tab", "runs", "place"),
    [
        ("live", 1, ("build", (), None)),
        ("live", 2, ("compare", ("prediction", "loss", "gradients"), None)),
        ("layers", 1, ("build", ("layers",), None)),
        ("neurons", 2, ("compare", ("network",), None)),
        ("diagram", 1, ("inside", (), None)),
        ("steps", 2, ("inside", (), "forward")),
        ("budget", 2, ("build", ("budget",), None)),
        ("code", 1, ("build", ("code",), None)),
        ("results", 1, ("results", (), None)),
        ("runs", 1, ("compare", (), None)),
    ],
)
def test_the_tabs_of_format_1_lead_to_screens(tmp_path, tab, runs, place):
    text = f'{HEAD}tab = "{tab}"\n{RUN}result = "R"\n' + 'runs.b.label = "B"' * (runs - 1)
    (step,) = open_lesson(write(tmp_path, text)).lesson.steps
    assert (step.screen, step.views, step.play, step.experiment.seeds) == (*place, 1)


@each_lesson
def test_chinese_keeps_to_the_terms(file):
    assert not re.findall("死亡|斜率|跳跃连接|拐点|稀有|次运行", file.path.read_text("utf-8"))


def texts(value):
    if isinstance(value, dict) and "en" in value:
        yield value
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts(part)


@each_lesson
def test_all_prose_is_in_chinese_too_and_quotes_the_same_numbers(file):
    names = "step|tanh|Tanh|Sigmoid|ReLU|Xavier|BatchNorm|Huber|MSE|MAE|exp|log|max"
    for text in texts(file.lesson.model_dump(warnings=False)):
        if re.search("[A-Za-z]{3}", re.sub(names, "", text["en"])):
            quoted = [set(PLACEHOLDER.findall(text[language])) for language in ("en", "zh")]
            assert quoted[0] == quoted[1]


def test_the_course_is_complete():
    steps = [step for file in BUILT_IN for step in file.lesson.steps]
    assert len(BUILT_IN) == 13
    assert sum(bool(step.belief and step.experiment.claims) for step in steps) == 5
    assert sum(bool(step.challenge) for step in steps) >= 5
    for file in BUILT_IN:
        assert len(file.lesson.quiz) in (2, 3)
        assert all(question.why for question in file.lesson.quiz)


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ({"at_least": 0.9}, True),
        ({"at_least": "b.accuracy", "margin": 0.5}, False),
        ({"at_most": "b.accuracy", "times": 2}, True),
        ({"at_most": 1, "margin": 0.2}, False),
        ({"about": 1, "margin": 0.11}, True),
        ({"about": 1, "margin": 0.09}, False),
        ({"at_most": "b.r2"}, False),
    ],
)
def test_comparisons(claim, holds):
    values = {"a.accuracy": 0.9, "b.accuracy": 0.5, "b.r2": nan}
    assert Claim(of="a.accuracy", **claim).holds(values) is holds


def test_a_claim_needs_its_own_seed_and_four_of_five_others():
    def passes(pattern):
        return Check("", [mark == "+" for mark in pattern], {}).passed

    assert [passes(p) for p in ("++++++", "+-++++", "+--+++", "-+++++")] == [1, 1, 0, 0]


def test_numbers_are_filled_in_and_formulas_left_alone():
    values = {"a.accuracy": 0.5, "a.signal": 2.5e-12, "a.r2": nan}
    text = fill("{a.accuracy} {a.signal} {a.r2} w_{1} {0.__class__}", values)
    assert text == "50.0% 2.5×10^{−12} – w_{1} {0.__class__}"


@pytest.mark.parametrize(("data", "hidden"), [("sine", []), ("iris", [4]), ("xor", [2] * 6)])
def test_every_measure_copes_with_any_run(data, hidden):
    project = new_project(data, hidden, epochs=1, validation=0)
    outcome = outcome_of(project)
    shown = {name: measure.text(measure.of(outcome)) for name, measure in MEASURES.items()}
    assert (shown["layers"], shown["shifted_accuracy"]) == (str(len(hidden) + 1), "–")


@pytest.mark.parametrize(("units", "shown"), [(1024, "1"), (1025, "–")])
def test_units_are_not_compared_in_a_huge_layer(units, shown):
    project = new_project("xor", [units], epochs=0, init="zeros")
    measure = MEASURES["distinct_units"]
    assert measure.text(measure.of(outcome_of(project))) == shown


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("= [", "not a lesson"),
        (HEAD + 'tab = "nowhere"', "steps.0.tab"),
        (HEAD.replace("1", "2") + 'views = ["unit"]', "build has no view called unit"),
        (HEAD + "show.weights.output.weight = [[1], [1, 2]]", "weights.output.weight"),
        (HEAD + RUN + 'result = "R"\nlosers = ["a"]', "no claim is about the loser a"),
        (HEAD + "colour = 1", "steps.0.colour: there is no such setting.$"),
        ('format = 1\ntitle = "T"\nsteps = []', "steps: give at least 1"),
        (HEAD + 'text.zh = "文"', "in English"),
        (HEAD + RUN + 'result = "{a.luck}"', "no measure called luck"),
        (HEAD + RUN + 'result = "{b.accuracy}"', "names no run"),
        (HEAD + RUN + 'result = "R"\nclaims = [{ of = "a.r2" }]', "exactly one"),
        (HEAD + "show.settings.speed = 1", "Step 1 of mine.toml.*speed"),
        (HEAD + "show.settings.self = 1", "self"),
        (HEAD + "show.settings.design = 1", "Step 1 of mine.toml.*design"),
        (HEAD + "show.nodes.dense9.units = 1", "no node called dense9"),
        (HEAD + '[[quiz]]\nask = "?"\noptions = ["a", "b"]\ncorrect = 3', "from 1 to 2"),
    ],
)
def test_a_faulty_lesson_gets_one_clear_error(tmp_path, text, reason):
    with pytest.raises(InputError, match=reason):
        open_lesson(write(tmp_path, text))


def test_a_lesson_reads_its_own_folder_and_no_other(tmp_path):
    (folder := tmp_path / "class").mkdir()
    for table in (outside := tmp_path / "other.csv", folder / "own.csv"):
        table.write_text(TABLE)
    with suppress(OSError):  # where Windows refuses, the name is just a missing file's
        (folder / "link.csv").symlink_to(outside)
    save_project(new_project(outside, [2]), folder / "far.mlp.json")
    save_project(new_project(folder / "own.csv", [2]), folder / "near.mlp.json")
    for line in ('data = "own.csv", target = "y"', 'project = "near.mlp.json"'):
        project = open_lesson(write(folder, f"{HEAD}show = {{ {line} }}")).starts(0)["show"].project
        assert len(load_dataset(project.data).raw.y) == 40
    for line in (
        'data = "../other.csv"',
        f"data = '{outside}'",
        'data = "link.csv"',
        'project = "far.mlp.json"',
        f"data = 'own.csv', settings.path = '{outside}'",
        f"settings.source = {{ kind = 'arrays', path = '{outside}' }}",
    ):
        with pytest.raises(InputError, match="own folder"):
            open_lesson(write(folder, f"{HEAD}show = {{ {line} }}"))


def test_digits_lie_whole_at_random_places_on_a_canvas():
    plain = Bundled(name="digits").load(no_progress).x
    placed = Bundled(name="digits", canvas=16, scatter=9).load(no_progress).x
    assert (plain.shape[1:], placed.shape[1:]) == ((8, 8), (16, 16))
    assert np.array_equal(placed.sum(axis=(1, 2)), plain.sum(axis=(1, 2)))
    assert set(placed.any(axis=2).argmax(axis=1)) >= set(range(9))


def outcome_of(project):
    return Outcome(project, load_dataset(project.data), engine.train(project))


def test_a_timely_pause_does_not_win_the_dropout_challenge():
    (file,) = [file for file in BUILT_IN if file.id == "dropout"]
    challenge, project = file.lesson.steps[-1].challenge, file.starts(-1)[START].project
    run = Run(project, dataset := load_dataset(project.data))
    run.train(lambda: run.trainer.epoch >= 40)
    values = measure(YOURS, Outcome(project, dataset, run.model()), challenge.quantities)
    assert [goal.holds(values) for goal in challenge.goals] == [True, True, False]
