"""The system itself refuses or kills the save here. The old file must stay whole."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import engine
from engine.export.writing import export_report, export_torch
from engine.runs.store import RunStore

resource = pytest.importorskip("resource")

MODEL = Path(__file__).parents[2] / "fixtures/format-1/bundled.npz"
NOBODY = 65534
SAVES = {
    "project": lambda model, path: engine.save_project(model.project, path),
    "model": engine.Model.save,
    "code": export_torch,
    "report": export_report,
}


@pytest.fixture(scope="module")
def model():
    return engine.load_model(MODEL)


@contextmanager
def room_for(size):
    """Like a full disk, this cuts a write off part of the way through."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def not_root():
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", SAVES)
def test_a_full_disk(kind, model, tmp_path):
    SAVES[kind](model, tmp_path / "work")
    before = contents(tmp_path)
    with pytest.raises(engine.InputError, match="could not be saved"), room_for(500):
        SAVES[kind](model, tmp_path / "work")
    assert contents(tmp_path) == before


def test_a_full_disk_keeps_the_earlier_state_of_a_stored_run(model, tmp_path):
    store = RunStore(tmp_path)
    earlier, before = store.add(model, "first"), contents(tmp_path)
    with pytest.raises(engine.InputError, match="could not be saved"), room_for(500):
        store.add(model, "second", replaces=earlier.id)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("kind", ["project", "model"])
def test_a_read_only_folder(kind, model):
    with not_root(), TemporaryDirectory() as name:  # only its owner can reach tmp_path
        SAVES[kind](model, (folder := Path(name)) / "work")
        before = contents(folder)
        folder.chmod(0o500)
        with pytest.raises(engine.InputError, match="Permission denied"):
            SAVES[kind](model, folder / "work")
        assert contents(folder) == before


KILLED = """
import resource, signal, sys
import engine

model = engine.load_model(sys.argv[1])
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # a write past the limit now kills the process
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
model.save(sys.argv[1])
"""


def test_a_kill_in_mid_write(tmp_path):
    (file := tmp_path / "work.npz").write_bytes(MODEL.read_bytes())
    assert subprocess.run([sys.executable, "-Bc", KILLED, file]).returncode == -signal.SIGXFSZ
    assert [partial.stat().st_size for partial in tmp_path.glob(".*.partial")] == [5000]
    assert file.read_bytes() == MODEL.read_bytes()
