"""A project, described in the few words that a lesson file needs."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, Field

from engine.data.arrays import ArrayFile
from engine.data.bundled import BUNDLED
from engine.data.dataset import DataSettings
from engine.data.downloads import DOWNLOADS, Download
from engine.data.generated import PATTERNS
from engine.data.source import FileSource, Source
from engine.data.sources import find_source
from engine.data.tables.corrections import corrected
from engine.data.tables.source import TableFile
from engine.design import edits
from engine.design.stack import stack
from engine.files.project_file import load_project
from engine.messages import InputError, Message
from engine.project import Project
from engine.settings import Settings
from engine.shapes import Array
from engine.templates import template

Widths = Annotated[tuple[int, ...], Field(max_length=100)]
Weight = Annotated[float, Field(ge=-1e6, le=1e6)]


def _is_rectangle(rows: list[list[float]]) -> list[list[float]]:
    if len(set(map(len, rows))) > 1:
        raise ValueError(Message("give rows of one length"))
    return rows


Numbers = list[Weight] | Annotated[list[list[Weight]], AfterValidator(_is_rectangle)]


@dataclass(frozen=True, eq=False)
class Start:
    """What a run begins with."""

    project: Project
    weights: dict[str, Array]
    """Empty if the seed gives them."""

    def with_settings(self, **settings: Any) -> Start:
        return replace(self, project=self.project.with_settings(**settings))


class Setup(Settings):
    template: str | None = None
    project: str | None = None
    """A project file in the lesson's folder, for a graph that is not a plain stack."""
    data: str | None = None
    """A built-in set, or a table or .npz file in the lesson's folder."""
    target: str | None = None
    hidden: Widths | None = None
    repeat: Annotated[int, Field(ge=1, le=100)] = 1
    """How often `hidden` is repeated."""
    conv: Widths | None = None
    settings: dict[str, Any] = Field(default_factory=dict)
    nodes: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """Settings for single nodes, by id."""
    weights: dict[str, dict[str, Numbers]] = Field(default_factory=dict)
    """Every first weight, by node and name, in place of random ones."""

    def over(self, base: Setup) -> Self:
        """Take from `base` whatever this does not say itself."""
        unsaid = base.model_fields_set & Setup.model_fields.keys() - self.model_fields_set
        return self.changed(
            **{name: getattr(base, name) for name in unsaid}
            | {"settings": base.settings | self.settings, "nodes": base.nodes | self.nodes}
            | {"weights": base.weights | self.weights}
        )

    def start(self, folder: Path) -> Start:
        weights = {
            f"{node_id}.{name}": np.array(numbers, np.float32)
            for node_id, arrays in self.weights.items()
            for name, numbers in arrays.items()
        }
        return Start(self._project(folder), weights)

    def _project(self, folder: Path) -> Project:
        """The project reads no file outside `folder`, and neither does this."""
        if self.project:
            project = load_project(_inside(folder, self.project))
        else:
            project = template(self.template) if self.template else Project()
        if self.data:
            project = project.changed(data=DataSettings(source=self._source(self.data, folder)))
        if self.hidden is not None or self.conv is not None:
            design = stack((self.hidden or ()) * self.repeat, self.conv or ())
            project = project.changed(design=design)
        project = project.with_settings(**self.settings)
        for node_id, settings in self.nodes.items():
            project = _with_node(project, node_id, settings)
        if isinstance(source := project.data.source, FileSource):
            # A folder of images or a set of IDX files would lead on to files not named here.
            if not isinstance(source, TableFile | ArrayFile):
                raise InputError("A lesson's own data must be one table or one .npz file.")
            source = source.changed(path=str(_inside(folder, source.path)))
            project = project.changed(data=project.data.changed(source=source))
        return project

    def _source(self, name: str, folder: Path) -> Source:
        if name in PATTERNS | BUNDLED | DOWNLOADS:
            return find_source(name)
        source = find_source(_inside(folder, name))
        return corrected(source, target=self.target) if self.target else source


def _with_node(project: Project, node_id: str, settings: dict[str, Any]) -> Project:
    if node_id not in project.design:
        raise InputError("There is no node called {name}.", name=node_id)
    if unknown := settings.keys() - type(project.design[node_id].layer).model_fields:
        raise InputError("There is no setting called {name} here.", name=min(unknown))
    return project.changed(design=edits.configure(project.design, [node_id], **settings))


def _inside(folder: Path, name: str) -> Path:
    # The name is judged before the disk is asked, since on Windows it could name another machine.
    path = Path(os.path.normpath(folder / name))
    named_inside = "\0" not in name and path.is_relative_to(folder)
    with suppress(OSError):  # such as a name that is too long
        if named_inside and path.is_file() and path.resolve().is_relative_to(folder):
            return path
    raise InputError(
        "{name} is neither a built-in set nor a file in the lesson's own folder.", name=name
    )


def missing_download(project: Project) -> Download | None:
    """A lesson never fetches anything, so it can only offer what has been downloaded."""
    source = project.data.source
    return source if isinstance(source, Download) and not source.is_cached else None
