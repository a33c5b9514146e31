"""Past a limit of docs/limits.md, a command refuses before it allocates: the memory is capped."""

import gzip
import json
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

CAPPED = """
import json, resource, sys
import psutil
from tests.playground.cli.commands import run

run("train --data iris --epochs 1")  # libraries and their threads come first
cap = psutil.Process().memory_info().vms + 400 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
print(json.dumps({line: run(line.replace("@", sys.argv[1])) for line in sys.argv[2:]}))
"""
REFUSALS = {
    "data '@/huge.csv'": "more than the limit of 4.0 GiB",
    "data '@/large.csv'": "needs 3.0 GiB of memory",
    "data '@/packed.csv.gz'": "of memory, and this computer has",
    "data '@/wide.csv'": "can have 50,000 columns",
    "data '@/cells.csv'": "limit for a table of its width is 500,000",
    "data '@/many.csv'": "needs 6.0 GiB of memory",
    "data '@/huge.npz'": "unpacks to 9.0 GiB, and the limit is 8.0 GiB",
    "data '@/large.npz'": "needs 2.0 GiB of memory",
    "data '@/row.npz'": "1,001,000 values, and the limit is 1,000,000",
    "data '@/idx'": "is damaged",
    "data '@/large'": "needs 2.1 GiB of memory",
    "data '@/huge' --image-size 513": "give 512 or less",
    "summary '@/huge.mlp.json'": "too large to be a project",
    "summary '@/values.mlp.json'": "too large to be a project",
    "summary '@/nodes.mlp.json'": "1,000 nodes at most",
    "summary '@/nested.mlp.json'": "while decoding a JSON array",
    "summary '@/huge.onnx'": "takes 3.0 GiB, and the limit is 2.0 GiB",
    "summary '@/large.onnx'": "needs 5.0 GiB of memory",
    "summary '@/parts.onnx'": "far more parts than a design can have",
    "summary '@/claims.onnx'": "of memory, and this computer has",
    "summary '@/repeats.onnx'": "of memory, and this computer has",
    "summary --hidden 1000001": "give 1,000,000 or less",
    "train --data iris --hidden 20000x2": "Training this needs about",
    "train --data spiral --points 1000000000": "give 100,000 or less",
}
ALLOWED = {
    "data '@/huge'": "could not be read were left out: 1",
    "summary --input 784 --outputs 10 --hidden 1000000x2": "1,000,796,000,010 parameters",
}


def write_sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def write_onnx_files(folder):
    onnx = pytest.importorskip("onnx")
    write_sparse(folder / "huge.onnx", 3 * 2**30)
    write_sparse(folder / "large.onnx", 2**30)
    (folder / "parts.onnx").write_bytes(b"\x3a\x80\x80\x80\x08" + b"\x0a\0" * 2**23)
    layers = " ".join(f"x{n + 1} = MatMul(x{n}, w)" for n in range(900))
    model = onnx.parser.parse_model(f"<ir_version: 8> g (float[N, 500] x0) => (x900) {{{layers}}}")
    weights = model.graph.initializer.add(name="w", dims=[500, 500], data_type=1)
    weights.raw_data = bytes(10**6)
    onnx.save(model, folder / "repeats.onnx")
    weights.dims[0] = 500_000
    onnx.save(model, folder / "claims.onnx")


def write_claiming_archive(path, size):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("x.npy", b"")
        archive.getinfo("x.npy").file_size = size


def write_claiming_pictures(folder, side):
    for label in "ab":
        (folder / label).mkdir(parents=True)
        for name in "12":
            Image.new("L", (8, 8)).save(folder / label / f"{name}.png")
    content = (file := folder / "a/1.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    file.write_bytes(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


def write_files(folder):
    write_onnx_files(folder)
    for name, gibibytes in {"huge.csv": 5, "large.csv": 3, "huge.mlp.json": 5}.items():
        write_sparse(folder / name, gibibytes * 2**30)
    (folder / "packed.csv.gz").write_bytes(gzip.compress(b"1,2\n" * 2**20) * 1000)
    start = ("1," * 1999 + "1\n") * 400
    texts = {
        "wide.csv": ("1," * 50_000 + "1\n") * 3,
        "cells.csv": start + "\n" * 500_000,
        "many.csv": start + "\n" * 400_000,
        "values.mlp.json": json.dumps({"format": 1, "training": {"class_weights": [""] * 10**6}}),
        "nodes.mlp.json": json.dumps({"format": 1, "design": {"nodes": [{}] * 300_000}}),
        "nested.mlp.json": "[" * 100_000,
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    write_claiming_archive(folder / "huge.npz", 9 * 2**30)
    write_claiming_archive(folder / "large.npz", 2 * 2**30)
    np.savez(folder / "row.npz", x=np.zeros((2, 1001, 1000), np.uint8), y=[0, 1])
    write_claiming_pictures(folder / "huge", 14_000)
    write_claiming_pictures(folder / "large", 12_000)
    (folder / "idx").mkdir()
    for name in ("images-idx3", "labels-idx1"):
        (folder / f"idx/train-{name}-ubyte").write_bytes(b"\0\0\x08\x03" + b"\x7f" * 12)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("limits"))
    command = [sys.executable, "-c", CAPPED, folder, *REFUSALS, *ALLOWED]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))


@pytest.mark.parametrize("line", REFUSALS)
def test_past_a_limit(results, line):
    status, _, errors = results[line]
    assert status == 2 and REFUSALS[line] in errors


@pytest.mark.parametrize("line", ALLOWED)
def test_what_needs_no_memory_is_allowed(results, line):
    status, output, _ = results[line]
    assert status == 0 and ALLOWED[line] in output
