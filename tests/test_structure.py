"""Each mechanism has one home. Import-linter checks the order of the packages."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for package in ("engine", "playground")
    for path in (ROOT / package).rglob("*.py")
}


@pytest.mark.parametrize(
    ("pattern", "homes"),
    [
        (r"(?<!\w)Trainer\(", ["engine/runs/run.py"]),
        (
            r"\bThread\(",
            ["engine/runs/workers.py", "engine/speed/threads.py", "playground/state/threads.py"],
        ),
        (r"state\.threads import", ["playground/state/jobs.py"]),
        (r"concurrent\.futures|\.findChild\(|\.findChildren\(|take_over", []),
    ],
)
def test_a_mechanism_stays_at_home(pattern, homes):
    assert sorted(name for name, text in SOURCE.items() if re.search(pattern, text)) == homes


def test_the_state_holds_no_widget():
    state = {name: text for name, text in SOURCE.items() if name.startswith("playground/state/")}
    assert state and [name for name, text in state.items() if "QtWidgets" in text] == []


def test_no_text_for_the_window_spells_out_ctrl():
    """On macOS that key is ⌘, as `with_keys` knows."""
    catalogue = (ROOT / "resources/translations/playground_zh_CN.ts").read_text("utf-8")
    assert not re.findall(r"<source>.*Ctrl.*", catalogue)
