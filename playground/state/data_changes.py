"""Giving the open project other data, and deciding what becomes of its network and weights."""

from collections.abc import Callable

from engine.attaching import assumptions, attach
from engine.data.dataset import DataSettings
from engine.data.drawn import Drawn
from engine.data.source import FileSource, ShapeOnly, Source
from engine.messages import Message, Progress
from engine.model import Model
from engine.project import Project
from engine.suggestion import suggest
from playground.state.document import Document, not_held_out
from playground.state.jobs import Failed
from playground.state.live_run import LiveRun
from playground.state.loading import LoadedData, load_data, load_suggested
from playground.state.undo import State
from playground.widgets.text import tr


def use_suggestion(document: Document) -> None:
    change_data(
        document, document.wanted_data, suggested=True, text=tr("Use the suggested network")
    )


def change_data(
    document: Document,
    settings: DataSettings,
    *,
    suggested: bool | None = None,
    read_again: bool = False,
    text: str = "",
    done: Callable[[], object] = int,
    failed: Failed | None = None,
) -> None:
    """Load other data. Unless `suggested` decides, a suggested network follows the data.

    Rows that were imported stay as they were, unless they are to be `read_again`.
    """
    if document.awaits_data and not (suggested or isinstance(settings.source, ShapeOnly | Drawn)):
        _attach(document, settings, text or tr("Change data"), done, failed)
        return
    base, current = document.project, document.run.data
    if suggested is None:
        suggested = document.wanted_suggestion(settings.source)
    # An edit to the split or the ramps of the same rows is taken as it is meant.
    follows = suggested is None and document.follows_data and settings.source != base.data.source
    load = load_suggested if suggested or follows else load_data

    def read(progress: Progress) -> LoadedData:
        return load(settings, progress, None if read_again else current.imported)

    def adopt(found: LoadedData) -> None:
        if found.has_the_rows_of(document.run.data):  # so the run goes on
            document.run.data.imported, found = found.imported, document.run.data
        untouched = (document.design, document.project.training) == (base.design, base.training)
        wants = document.follows_data if suggested is None else suggested and untouched
        project = (
            _suited(document, found) if wants else document.project.changed(data=found.settings)
        )
        if found is document.run.data:
            document.edit(text or tr("Change data"), project)
        else:
            document.start_anew(text or tr("Change data"), project, found)
        done()

    read_again &= isinstance(settings.source, FileSource)
    if settings == base.data and not (suggested or read_again or current.error):
        document.cancel_loading()
        done()
    else:
        document.read_data(settings, read, adopt, failed, suggested)


def _attach(
    document: Document,
    settings: DataSettings,
    text: str,
    done: Callable[[], object],
    failed: Failed | None,
) -> None:
    base, start = document.project, document.run.start
    assert start

    def read(progress: Progress) -> tuple[Model, LoadedData]:
        model = attach(start.with_project(base), settings, progress)
        return model, load_data(model.project.data, progress, None, model.encoders)

    def adopt(found: tuple[Model, LoadedData]) -> None:
        model, data = found
        if document.run.start is not start:  # an edit has given up the weights meanwhile
            change_data(document, settings, text=text, done=done, failed=failed)
            return
        document.push(
            text, State(model.project.rebased(base, document.project), LiveRun(data, model))
        )
        document.warned.emit(assumptions(model))
        done()

    document.load(Message("Reading {name}", name=settings.source.title), read, adopt, failed)


def _suited(document: Document, found: LoadedData) -> Project:
    # An unfinished drawing has no rows yet, but what is suggested for a toy needs none.
    if not (dataset := found.dataset or (document.dataset if found.error else None)):
        return document.project.changed(data=found.settings)
    project = suggest(found.settings, dataset).changed(
        budget=document.project.budget, **document.project.asked
    )
    if project.design.structure == document.design.structure:
        return project.changed(design=document.design)  # keeps names and positions
    return project


def relink(document: Document, source: Source) -> None:
    """Take the same data from another place, keeping the design and any opened weights."""
    settings, start = document.project.data.changed(source=source), document.run.start
    encoders = start.encoders if start else ()

    def adopt(data: LoadedData) -> None:
        run = LiveRun(data, start if document.run.start is start else None)
        document.push(tr("Find the data"), State(document.project.changed(data=settings), run))
        if run.start and run.dataset and not run.start.holds_out(run.dataset):
            document.informed.emit(not_held_out(run.start))

    document.read_data(
        settings, lambda progress: load_data(settings, progress, None, encoders), adopt
    )
