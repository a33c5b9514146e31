"""Small random data sets of any shape, read as a user's .npz file would be."""

import atexit
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from engine.data.dataset import DataSettings, load_dataset
from engine.data.new_rows import read_new_rows
from engine.data.sources import find_source
from engine.layers.operation import Mode
from engine.runs.run import Run
from engine.training.trainer import Trainer

FLAT, IMAGE = (5,), (2, 6, 5)


@cache
def _folder():
    folder = Path(tempfile.mkdtemp(prefix="toys-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@dataclass(frozen=True)
class Toy:
    """`shape` is (features,) or (channels, height, width). `targets` makes it a regression."""

    shape: tuple[int, ...] = FLAT
    classes: int = 3
    targets: int = 0
    rows: int = 37
    validation: float = 0

    @property
    def settings(self):
        return _made(self)[0]

    @property
    def dataset(self):
        return _made(self)[1]


@cache
def _made(toy):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(toy.rows, *toy.shape[1:], toy.shape[0]))
    if toy.targets:
        y = rng.normal(size=(toy.rows, toy.targets))
    else:  # class 0 is the commonest, so that class weights matter
        y = np.arange(toy.rows) % (toy.classes + 1) % toy.classes
    path = _folder() / f"{len(list(_folder().iterdir()))}.npz"
    np.savez(path, x=x, y=y)
    settings = DataSettings(source=find_source(path), validation=toy.validation, test=0)
    return settings, load_dataset(settings)


@cache
def dataset_of(settings):
    return load_dataset(settings)


def trainer_of(project, weights=None, **options):
    return Trainer(project.design, dataset_of(project.data), project.training, weights, **options)


def take_steps(trainer, count):
    goal = trainer.steps + count
    trainer.run(lambda: trainer.steps < goal)
    return trainer


def model_of(project, trainer):
    run = Run(project, trainer.dataset)
    run.members = [trainer]
    return run.model()


def trainer_from(model, dataset):
    return Run(model.project, dataset, model).trainer


def logits_of(model, rows, seed=None, **mode):
    encoded = model.encoder.encode(read_new_rows(rows, model.encoder).inputs)
    return model.single.logits(encoded, mode=Mode(**mode), seed=seed)
