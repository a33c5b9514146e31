"""The manual must keep up with the commands, and with itself."""

import re
from pathlib import Path

import pandas as pd
import pytest

import engine
from playground.cli.main import COMMANDS
from tests.playground.cli.commands import run
from tests.playground.tables import write_customers

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/commands.md").read_text("utf-8")
PYTHON = (ROOT / "docs/python.md").read_text("utf-8")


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
    assert set(engine.load_model("churn.npz").labels) == {"yes", "no"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_and_picture_is_reached():
    pages, reached, broken = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], set(), []
    for page in pages:
        prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", prose):
            reached.add(target := (page.parent / name).resolve() if name else page)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
    assert {path.resolve() for path in ROOT.glob("docs/**/*.*")} <= reached
