import json
import os
import shutil

import pytest
from hypothesis import given

import engine
from engine import InputError, load_project, save_project
from engine.design import edits
from tests.engine.graphs import projects, seeded
from tests.engine.toys import Toy

SPIRAL = engine.template("spiral")


@pytest.fixture
def file(tmp_path):
    save_project(SPIRAL, tmp_path / "spiral.mlp.json")
    return tmp_path / "spiral.mlp.json"


@seeded(15)
@given(projects())
def test_saving_and_loading_changes_nothing(tmp_path, project):
    design = edits.rename(edits.move(project.design, {"input": (0.1, -3)}), "output", '{出} "<b>')
    save_project(project := project.changed(design=design), tmp_path / "a.mlp.json")
    assert load_project(tmp_path / "a.mlp.json") == project


def test_a_project_moves_with_its_data(tmp_path):
    (tmp_path / "old" / "data").mkdir(parents=True)
    data = shutil.copy(Toy().settings.source.path, tmp_path / "old" / "data" / "rows.npz")
    save_project(engine.new_project(data, [4], epochs=1), tmp_path / "old" / "p.mlp.json")
    assert str(tmp_path) not in (tmp_path / "old" / "p.mlp.json").read_text()
    (tmp_path / "old").rename(tmp_path / "new")
    assert engine.train(load_project(tmp_path / "new" / "p.mlp.json")).run.stopped == "epochs"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_opens(file, encoding):
    file.write_text(file.read_text(), encoding, newline="\r\n")
    assert load_project(file) == SPIRAL


def test_whole_numbers_may_have_a_point(file):
    file.write_text(json.dumps(json.loads(file.read_text(), parse_int=float)))
    assert load_project(file) == SPIRAL


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"", "is damaged"),
        (b'{"format": 1, "design": {', "is damaged"),
        (b"\x93NUMPY\xff\xfe", "is damaged"),
        (b"[" * 100_000, "is damaged"),
        (b"[1]", "not saved by"),
        (b'{"format": true}', "gives its format as true"),
        (b'{"format": 99, "novelty": 1}', "newer MLP Playground"),
        (b'{"format": 1, "training": {"lr": NaN}}', r"training\.lr"),
        (b'{"format": 1, "training": {"rate": 1}}', r"training\.rate"),
        (b'{"format": 1, "design": {"wires": [["input", "ghost"]]}}', "input to ghost"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_gets_one_message(file, content, text):
    file.write_bytes(content)
    with pytest.raises(InputError, match=rf"^spiral\.mlp\.json .*{text}"):
        load_project(file)


def damaged(value):
    """Yield copies of some JSON, each with one part missing or of the wrong kind."""
    yield from (None, -1, 1e300, "?", "\ud800", [], {})
    if isinstance(value, dict):
        for key in value:
            yield {name: part for name, part in value.items() if name != key}
            yield from (value | {key: part} for part in damaged(value[key]))
    elif isinstance(value, list):
        for at, old in enumerate(value):
            yield from ([*value[:at], part, *value[at + 1 :]] for part in damaged(old))


@pytest.mark.parametrize("data", ["spiral", Toy().settings.source.path], ids=["made", "file"])
def test_any_single_damage_gives_a_usable_project_or_a_message(file, data):
    save_project(engine.new_project(data, []), file)
    messages = []
    for content in damaged(json.loads(file.read_text())):
        file.write_text(json.dumps(content))
        try:
            load_project(file).model_dump_json()
        except InputError as error:
            messages.append(str(error))
    assert len(messages) > 300
    assert all(message.startswith(file.name) for message in messages)


@pytest.mark.parametrize("name", ["absent.mlp.json", "."])
def test_what_is_not_a_file_cannot_be_read(tmp_path, name):
    with pytest.raises(InputError, match="could not be read"):
        load_project(tmp_path / name)


def test_a_failed_save_leaves_the_old_file(file, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        save_project(engine.template("xor"), file)
    assert load_project(file) == SPIRAL
    assert list(file.parent.iterdir()) == [file]
