import pytest

import engine
from engine.data.dataset import load_dataset
from engine.training.trainer import Trainer


@pytest.fixture
def trainer_for():
    """Make a trainer from a project, or from the arguments of `new_project`."""

    def make(project, *widths, **settings):
        if isinstance(project, str):
            project = engine.new_project(project, *widths, **settings)
        return Trainer(project.design, load_dataset(project.data), project.training)

    return make
