"""docs/commands.md must keep up with the commands."""

import re
from pathlib import Path

import pandas as pd
import pytest

import engine
from playground.cli.main import COMMANDS
from tests.playground.cli.commands import run
from tests.playground.tables import write_customers

PAGE = (Path(__file__).parents[3] / "docs/commands.md").read_text("utf-8")
PYTHON = (Path(__file__).parents[3] / "docs/python.md").read_text("utf-8")


def options(text):
    return {name for name in re.findall(r"--[a-z][\w-]*\w", text) if not name.startswith("--no-")}


def keys(value):
    """Leave out the keys that are names of the user's choosing."""
    if isinstance(value, dict):
        named = (part for key, part in value.items() if key not in ("read", "values", "settings"))
        return {*value, *keys([*named])}
    return {key for part in value for key in keys(part)} if isinstance(value, list) else set()


def test_it_names_every_command_and_option_and_no_other():
    declared = set()
    for command in ("", *COMMANDS):
        assert f"| `{command}" in PAGE
        declared |= options(" ".join(re.findall(r"^  --\S+", run(f"{command} --help").out, re.M)))
    assert options(PAGE) == declared


def test_it_names_the_python_api():
    assert [name for name in engine.__all__ if f"`{name}" not in PYTHON] == []


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.read_csv(write_customers(tmp_path / "rows.csv"), sep=";").to_csv("churn.csv", index=False)
    exec("".join(re.findall(r"```python(.*?)```", PYTHON, re.S)), {})
    assert set(engine.load_model("best.npz").labels) == {"yes", "no"}


@pytest.mark.parametrize(
    "line",
    [
        "summary",
        "data iris",
        "train --data sine --epochs 1",
        "diagnose --init zeros --epochs 0",
        "lessons",
        "lessons --check parameters --seeds 0",
    ],
)
def test_it_names_the_json_keys(line):
    assert keys(run(f"{line} --json").json) <= set(re.findall(r"`(\w+)`", PAGE.split("## JSON")[1]))


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_customers(tmp_path / "churn.csv")
    for line in re.findall(r"^mlp-playground (.*)", PAGE, re.M):
        assert run(line).status == 0, line
    exec(re.findall(r"```python(.*?)```", PAGE, re.S)[0], names := {})
    assert set(names["labels"]) == {"yes", "no"}
