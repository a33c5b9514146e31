import json
import re
from pathlib import Path

import typer
from typer.testing import CliRunner

from playground.cli.lessons import lessons

MANUAL = Path(__file__).parents[3] / "docs" / "lesson-files.md"


def run(*arguments):
    (app := typer.Typer()).command()(lessons)
    return CliRunner().invoke(app, [*map(str, arguments)])


def test_lists_the_lessons():
    listed = json.loads(run("--json").stdout)["lessons"]
    assert (len(listed), listed[0]["id"]) == (13, "perceptron")
    assert "Dropout" in run().stdout


def test_checks_the_manuals_example_and_fails_a_false_claim(tmp_path):
    example = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    (file := tmp_path / "mine.toml").write_text(example, "utf-8")
    result = run(file, "--check", "--json")
    (report,) = json.loads(result.stdout)["lessons"]
    assert (result.exit_code, report["id"], report["passed"]) == (0, "mine", True)
    assert len(report["claims"][0]["other_seeds"]) == 5

    file.write_text(example.replace("margin = 0.2", "margin = 0.9"), "utf-8")
    result = run(file, "--check", "--seeds", 0)
    assert result.exit_code == 1
    assert "step 1 FAILED" in result.stdout
