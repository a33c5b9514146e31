"""From what was typed to a project and its data."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine import InputError, Model, Project, load_model, load_project, template
from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.data.downloads import DOWNLOADS, Download, download
from engine.data.source import ShapeOnly, Source, parse_shape
from engine.data.sources import find_source
from engine.data.tables.corrections import corrected
from engine.design.graph import MAX_NODES
from engine.design.stack import stack
from engine.files.model_file import is_model
from engine.runs.trials import varied
from engine.suggestion import suggest, suggest_data
from playground.cli.output import note


@dataclass(frozen=True)
class Request:
    settings: dict[str, Any]
    table: dict[str, Any] = field(default_factory=dict)
    """The arguments of `corrected`."""
    project: Path | None = None
    template: str | None = None
    data: str | None = None
    input: str | None = None
    outputs: int | None = None
    hidden: str | None = None
    conv: str | None = None
    set: list[str] | None = None

    def resolve(
        self, start: Model | None = None, cautions: bool = True
    ) -> tuple[Project, Dataset | None]:
        """Return the project with every option applied, and its data, if it has rows.

        `start` is the model that was named, if training is to go on from it.
        """
        saved, encoder = (start.project, start.encoders) if start else (self._saved_project(), None)
        project = saved or Project()
        project = project.changed(data=self._data(project.data)).with_settings(**self.settings)
        if not (saved or self.data or self.input):
            note(f"No --data was given, so the built-in set {project.data.source.title} is used.")
        dataset = (
            None
            if isinstance(project.data.source, ShapeOnly)
            else load_dataset(project.data, encoder)
        )
        for message in (dataset.notes if cautions else dataset.raw.notes) if dataset else ():
            note(message)
        if self.hidden is not None or self.conv is not None:
            project = project.changed(design=stack(widths(self.hidden), widths(self.conv)))
        elif not saved and dataset:
            data, dataset = suggest_data(project.data, dataset, chosen=self.settings)
            project = suggest(data, dataset)
        project = project.with_settings(**self.settings)
        for assignment in self.set or ():
            project = varied(project, _assignment(assignment))
        if project.data.folds > 1 and float(self.settings.get("validation", 0)):
            note("With folds every row is validated on in turn. For --validation, add --folds 1.")
        if saved and project.design.structure != saved.design.structure:
            if saved.blend:
                note("The design has been changed, so the others of its blend are left out.")
            project = project.changed(blend=(), choosing=None)
        return project, dataset

    def source(self, name: str | None, saved: Source | None = None) -> Source:
        """Return the source that was named, or else the saved one, with the table options."""
        source = named_source(name) if name is not None else saved
        assert source
        if saved and name is not None:
            source = saved.moved_to(source)
        return corrected(source, **self.table)

    def _saved_project(self) -> Project | None:
        if self.project and self.template:
            raise InputError("Give a project or --template, not both.")
        if self.template:
            return template(self.template)
        if not self.project:
            return None
        if is_model(self.project):
            return load_model(self.project).project
        if self.project.suffix.lower() != ".json":
            raise InputError(
                "{file} is not a project or a model. If it is data, write --data {file}.",
                file=str(self.project),
            )
        return load_project(self.project)

    def _data(self, saved: DataSettings) -> DataSettings:
        if self.input is None and self.outputs is None:
            return saved.changed(source=self.source(self.data, saved.source))
        if self.input is None or self.outputs is None or self.data:
            raise InputError("--input and --outputs go together, in place of --data.")
        return DataSettings(
            source=ShapeOnly.checked(input=parse_shape(self.input), outputs=self.outputs)
        )


def named_source(name: str) -> Source:
    """Typing a download's name is asking for it. A project that only mentions one is not."""
    source = find_source(name)
    if isinstance(source, Download):
        if not source.is_cached:
            remote = DOWNLOADS[source.name]
            note(f"Downloading {remote.label} ({remote.megabytes} MB) to {source.folder}")
        download(source)
    return source


def widths(text: str | None) -> list[int]:
    """Read '256,128', '64x19' or 'none'."""
    if text is None or text.strip().lower() == "none":
        return []
    found: list[int] = []
    for part in text.split(","):
        if not (match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", part)):
            raise InputError("'{text}' is not a list of widths. Write 256,128 or 64x19.", text=text)
        found += [int(match[1])] * min(int(match[2] or 1), MAX_NODES)
    return found


def _assignment(text: str) -> dict[str, str]:
    if not (match := re.fullmatch(r"(\w+\.[\w-]+)=(.*)", text)):
        raise InputError("--set takes NODE.SETTING=VALUE, as in dense1.units=32.")
    return {match[1].replace("-", "_"): match[2]}
