"""Well-known sets of images. Only `download` uses the network, and only when someone asks."""

import os
import tarfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

import numpy as np

from engine.data.array_features import ArrayFeatures
from engine.data.arrays import ArrayFile
from engine.data.fetch import fetch, has_checksum
from engine.data.idx import IdxFiles
from engine.data.source import RawData, Source
from engine.data.split import TEST, Division
from engine.messages import InputError, Message, Progress, no_progress
from engine.settings import Choice, Option
from engine.shapes import Array

CACHE_VARIABLE = "MLP_PLAYGROUND_CACHE"


@dataclass(frozen=True)
class Remote(Option):
    megabytes: int
    address: str
    files: Mapping[str, str]
    """The checksum of each."""
    read: Callable[[Path, Progress], RawData]
    """Given the first file."""
    classes: str = ""


def _read_cifar(path: Path, progress: Progress) -> RawData:
    """Each record is a label, then 3 × 32 × 32 bytes. Nothing is unpacked to disk."""
    batches: dict[str, Array] = {}
    with tarfile.open(path) as archive:
        for member in archive:
            progress(min(len(batches) / 7, 0.9), Message("Reading {file}", file=path.name))
            if member.name.endswith(".bin") and (file := archive.extractfile(member)):
                batches[member.name] = np.frombuffer(file.read(), np.uint8).reshape(-1, 3073)
    names = sorted(batches)
    records = np.concatenate([batches[name] for name in names])
    own_test = np.concatenate([np.full(len(batches[n]), "test_batch" in n) for n in names])
    x = records[:, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
    division = Division(own=TEST * own_test)
    return RawData(ArrayFeatures(x), records[:, 0], "classification", division=division)


DOWNLOADS = {
    "mnist": Remote(
        "MNIST",
        "70,000 handwritten digits of 28×28 pixels (LeCun, Cortes and Burges).",
        11,
        "https://storage.googleapis.com/tensorflow/tf-keras-datasets/",
        {"mnist.npz": "sha256:731c5ac602752760c8e48fbffcf8c3b850d9dc2a2aedcf2cc48468fc17b673d1"},
        lambda path, progress: ArrayFile(path=str(path)).load(progress),
    ),
    "fashion-mnist": Remote(
        "Fashion-MNIST",
        "70,000 pictures of clothes of 28×28 pixels (Xiao, Rasul and Vollgraf).",
        31,
        "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/",
        {
            "train-images-idx3-ubyte.gz": "md5:8d4fb7e6c68d591d4c3dfef9ec88bf0d",
            "train-labels-idx1-ubyte.gz": "md5:25c81989df183df01b3e8a0aad5dffbe",
            "t10k-images-idx3-ubyte.gz": "md5:bef4ecab320f06d8554ea6380940ec79",
            "t10k-labels-idx1-ubyte.gz": "md5:bb300cfdad3c16e7a12a480ee83cd310",
        },
        lambda path, progress: IdxFiles(path=str(path)).load(progress),
        "T-shirt trouser pullover dress coat sandal shirt sneaker bag boot",
    ),
    "cifar10": Remote(
        "CIFAR-10",
        "60,000 colour photographs of 32×32 pixels (Krizhevsky, Nair and Hinton).",
        170,
        "https://www.cs.toronto.edu/~kriz/",
        {
            "cifar-10-binary.tar.gz": (
                "sha256:c4a38c50a1bc5f3a1c5537f2155ab9d68f9f25eb1ed8d9ddda3db29a59bca1dd"
            )
        },
        _read_cifar,
        "airplane automobile bird cat deer dog frog horse ship truck",
    ),
}
MIRRORS = {
    DOWNLOADS["fashion-mnist"].address: (
        "https://github.com/zalandoresearch/fashion-mnist/raw/master/data/fashion/",
    )
}
"""Where else the makers publish the same files."""


class Download(Source):
    kind: Literal["download"] = "download"
    name: Annotated[str, Choice(DOWNLOADS)]

    @property
    def title(self) -> Message:
        return Message(DOWNLOADS[self.name].label)

    @property
    def folder(self) -> Path:
        from platformdirs import user_cache_path

        return Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("mlp-playground")) / self.name

    @property
    def is_cached(self) -> bool:
        return all((self.folder / file).is_file() for file in DOWNLOADS[self.name].files)

    @property
    def is_intact(self) -> bool:
        files = DOWNLOADS[self.name].files.items()
        return all(has_checksum(self.folder / f, h) for f, h in files)

    def load(self, progress: Progress) -> RawData:
        remote = DOWNLOADS[self.name]
        if not self.is_intact:
            raise InputError(
                "{label} has not been downloaded, or its files are damaged. Download it in the "
                "Data panel, or with: mlp-playground data {name}",
                label=remote.label,
                name=self.name,
            )
        raw = remote.read(self.folder / next(iter(remote.files)), progress)
        y = np.array(remote.classes.split())[raw.y] if remote.classes else raw.y
        division = replace(raw.division, by_position=True)
        return replace(raw, y=y, targets=("class",), division=division)


def download(source: Download, progress: Progress = no_progress) -> None:
    """Fetch the files that are not in the cache, or that fail their checksum there."""
    remote = DOWNLOADS[source.name]
    for file, checksum in remote.files.items():
        addresses = [host + file for host in (remote.address, *MIRRORS.get(remote.address, ()))]
        fetch(addresses, source.folder / file, checksum, progress)
