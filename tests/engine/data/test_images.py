"""Folders of pictures, IDX files and downloads. The only server is one on this machine."""

import gzip
import hashlib
import io
import tarfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import engine
from engine import InputError
from engine.data.dataset import DataSettings, load_dataset
from engine.data.downloads import CACHE_VARIABLE, DOWNLOADS, MIRRORS, Download, download
from engine.data.sources import find_source
from engine.data.split import TEST, TRAIN
from engine.messages import Cancelled, no_progress


def paint(folder, count, size=(8, 6), suffix="png"):
    for label, colour in {"red": (200, 0, 0), "蓝": (0, 0, 200)}.items():
        (folder / label).mkdir(parents=True, exist_ok=True)
        for n in range(count):
            Image.new("RGB", size, colour).save(folder / label / f"{n}.{suffix}")


def idx(array):
    return bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes() + array.tobytes()


def idx_set():
    x = np.random.default_rng(0).integers(0, 256, (30, 4, 5), np.uint8)
    y = (np.arange(30) % 3).astype(np.uint8)
    parts = {"train": slice(24), "t10k": slice(24, None)}
    return x, {
        f"{start}-{kind}-ubyte.gz": gzip.compress(idx(array[rows]))
        for start, rows in parts.items()
        for kind, array in (("images-idx3", x), ("labels-idx1", y))
    }


def test_a_folder_for_each_class_trains_and_predicts(tmp_path):
    paint(tmp_path / "set", 10)
    paint(tmp_path / "set", 1, (40, 30), "JPEG")
    (tmp_path / "set/red/broken.png").write_bytes(b"not a picture")
    (tmp_path / "set/red/._0.png").write_bytes(b"left by macOS")
    project = engine.new_project(tmp_path / "set", [4], epochs=20, lr=0.01)
    dataset = load_dataset(project.data)
    assert (dataset.signature.input_shape, len(dataset.raw.y)) == ((3, 6, 8), 22)
    assert "1 (red/broken.png)" in str(dataset.raw.cautions[0].message)
    paint(tmp_path / "new", 1, (100, 100))
    model = engine.train(project)
    assert model.predict(tmp_path / "new").tolist() == ["red", "蓝"]
    assert model.predict(tmp_path / "new/蓝/0.png").tolist() == ["蓝"]


def test_a_folder_with_no_classes_says_how_to_arrange_it(tmp_path):
    with pytest.raises(InputError, match="each class in a folder of its own"):
        find_source(tmp_path).load(no_progress)


def test_a_sets_own_test_rows_are_used_and_never_trained_on(tmp_path):
    paint(tmp_path / "pictures/train", 12)
    paint(tmp_path / "pictures/test", 3)
    x, files = idx_set()
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    y = np.arange(30) % 3
    np.savez(tmp_path / "set.npz", x_train=x[:24], y_train=y[:24], x_test=x[24:], y_test=y[24:])
    for name in ("pictures", ".", "train-labels-idx1-ubyte.gz", "set.npz"):
        settings = DataSettings(source=find_source(tmp_path / name))
        dataset = load_dataset(settings)
        assert np.array_equal(dataset.test.index, np.flatnonzero(dataset.raw.division.own == TEST))
        assert (len(dataset.test), len(dataset.train) + len(dataset.validation)) == (6, 24)
        assert len(load_dataset(settings.changed(test=0, validation=0)).train) == 24
        assert name == "pictures" or np.array_equal(dataset.raw.x, x)


def test_damaged_or_lonely_idx_files_are_refused(tmp_path):
    images = tmp_path / "train-images-idx3-ubyte"
    images.write_bytes(idx(np.zeros((4, 2, 2), np.uint8))[:-1])
    with pytest.raises(InputError, match="come in pairs"):
        find_source(images).load(no_progress)
    (tmp_path / "train-labels-idx1-ubyte").write_bytes(idx(np.zeros(4, np.uint8)))
    with pytest.raises(InputError, match="is damaged"):
        find_source(images).load(no_progress)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Points every download at a local server, whose `offer` sets a set's files."""
    served, asked, starts, faults = {}, [], [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            starts.append(start := int(self.headers.get("Range", "bytes=0-")[6:-1]))
            content, fault = served[self.path.split("/")[-1]][start:], faults and faults.pop(0)
            self.send_response(fault if isinstance(fault, int) else 206 if start else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

        def log_message(self, *arguments):
            pass

    def offer(name, files):
        served.update(files)
        sums = {file: f"sha256:{hashlib.sha256(data).hexdigest()}" for file, data in files.items()}
        DOWNLOADS[name] = replace(DOWNLOADS[name], files=sums)
        return Download(name=name)

    def stop():
        http.shutdown()
        http.server_close()

    http = HTTPServer(("127.0.0.1", 0), Handler)
    Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setattr("engine.data.fetch.PAUSES", (0, 0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, remote in DOWNLOADS.items():
        local = replace(remote, address=f"http://127.0.0.1:{http.server_port}/")
        monkeypatch.setitem(DOWNLOADS, name, local)
    yield SimpleNamespace(
        offer=offer, served=served, asked=asked, starts=starts, faults=faults, stop=stop
    )
    stop()


def test_only_download_fetches_and_only_once(server):
    source = server.offer("fashion-mnist", idx_set()[1])
    with pytest.raises(InputError, match="has not been downloaded"):
        source.load(no_progress)
    assert not server.asked
    download(source)
    download(source)
    assert len(server.asked) == 4
    dataset = load_dataset(DataSettings(source=source))
    assert dataset.encoder.targets.labels == ("T-shirt", "pullover", "trouser")
    assert len(dataset.test) == 6


def test_cifar_records_become_images(server):
    records = np.random.default_rng(0).integers(0, 10, (5, 3073), np.uint8)
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, part in {"test_batch.bin": records[3:], "data_batch_1.bin": records[:3]}.items():
            member = tarfile.TarInfo(f"cifar-10-batches-bin/{name}")
            member.size = part.size
            archive.addfile(member, io.BytesIO(part.tobytes()))
    download(source := server.offer("cifar10", {"cifar-10-binary.tar.gz": packed.getvalue()}))
    raw = source.load(no_progress)
    assert raw.division.own.tolist() == [TRAIN] * 3 + [TEST] * 2
    assert np.array_equal(raw.x[4, 1, :, 2], records[4, 1 + 2048 + 32 :][:32])


def test_an_altered_cancelled_or_offline_download_leaves_nothing(server):
    def cancel(share, message):
        raise Cancelled

    source = server.offer("mnist", {"mnist.npz": b"the real thing"})
    server.served["mnist.npz"] = b"something else"
    with pytest.raises(InputError, match="damaged or altered"):
        download(source)
    with pytest.raises(Cancelled):
        download(source, cancel)
    server.stop()
    with pytest.raises(InputError, match="Check that this computer is online"):
        download(source)
    assert not list(source.folder.iterdir())


def test_a_download_that_is_cut_goes_on_from_there(server):
    content = np.random.default_rng(0).bytes(200_000)
    source = server.offer("mnist", {"mnist.npz": content})
    server.faults += ["cut", 503, "cut"]
    download(source)
    assert [file.read_bytes() for file in source.folder.iterdir()] == [content]
    assert server.starts[0] == 0 < server.starts[1] == server.starts[2] < server.starts[3]


def test_a_stale_part_is_discarded(server):
    source = server.offer("mnist", {"mnist.npz": b"the real thing"})
    source.folder.mkdir(parents=True)
    (source.folder / "mnist.npz.part").write_bytes(b"old")
    download(source)
    assert source.is_intact and server.starts == [3, 0]


def test_a_servers_refusal_is_named_and_a_mirror_is_tried(server, monkeypatch):
    source = server.offer("mnist", {"mnist.npz": b"the real thing"})
    server.faults += [503] * 4 + [404] * 2
    with pytest.raises(InputError, match=r"busy or down \(HTTP 503\)"):
        download(source)
    with pytest.raises(InputError, match="HTTP 404"):
        download(source)
    address = DOWNLOADS["mnist"].address
    monkeypatch.setitem(MIRRORS, address, (f"{address}mirror/",))
    download(source)
    assert server.asked[-2:] == ["/mnist.npz", "/mirror/mnist.npz"] and source.is_intact
