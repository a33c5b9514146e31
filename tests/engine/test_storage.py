import os
import zipfile

import numpy as np
import pytest

from engine import InputError
from engine.storage import atomic_write, read_arrays

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and file modes")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "work").write_bytes(b"old")
    return tmp_path / "work"


def write(path):
    with atomic_write(path) as out:
        out.write(b"new")


def test_an_interrupted_write_leaves_only_the_old_file(file):
    with pytest.raises(KeyboardInterrupt), atomic_write(file) as out:
        out.write(b"half")
        raise KeyboardInterrupt
    assert file.read_bytes() == b"old"
    assert list(file.parent.iterdir()) == [file]


@posix
def test_a_save_follows_a_link_and_keeps_the_mode(file):
    file.chmod(0o600)
    (link := file.with_name("link")).symlink_to(file)
    write(link)
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="folder or a device"):
        write(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


def test_a_read_only_file_is_not_replaced(file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # a real mode would not stop root
    with pytest.raises(InputError, match="Permission denied"):
        write(file)
    assert file.read_bytes() == b"old"


@pytest.mark.parametrize("name", [".", "absent/file", "work/file", "n" * 300], ids=lambda n: n[:12])
def test_an_impossible_name_gets_a_message(file, name):
    with pytest.raises(InputError):
        write(file.parent / name)
    assert list(file.parent.iterdir()) == [file]


def test_a_header_is_not_trusted(file):
    with zipfile.ZipFile(file, "w") as archive, archive.open("x.npy", "w") as entry:
        header = {"descr": "<f8", "fortran_order": False, "shape": (2**47,)}
        np.lib.format.write_array_header_1_0(entry, header)
    with pytest.raises(InputError, match="shorter than its header"):
        read_arrays(file)


def test_pickles_are_refused(tmp_path):
    np.savez(tmp_path / "objects.npz", x=np.array([{}, []], object))
    with pytest.raises(InputError, match="Python objects"):
        read_arrays(tmp_path / "objects.npz")


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_any_damaged_byte_gives_a_message_or_the_right_values(tmp_path, save):
    save(file := tmp_path / "a.npz", x=np.arange(4))
    sound, refused = file.read_bytes(), 0
    for at in range(len(sound)):
        file.write_bytes(sound[:at] + bytes([sound[at] ^ 0x0C]) + sound[at + 1 :])
        try:
            assert all(x.tolist() == [0, 1, 2, 3] for x in read_arrays(file).values())
        except InputError:
            refused += 1
    assert refused > len(sound) / 2
