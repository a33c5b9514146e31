"""Putting a file of new rows to the model, and asking what to do if it contradicts training."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.data.new_rows import Contradiction
from engine.data.source import Source
from engine.data.sources import find_source
from engine.data.tables.corrections import corrected
from engine.messages import Message, Progress
from engine.model import Model
from playground.state.own_process import in_own_process
from playground.state.training import Training
from playground.widgets import dialogs
from playground.widgets.text import say, tr

LARGE_BYTES = 16 * 2**20
"""A smaller file stalls nothing, and is done before another process would have started."""


def on_new_file[T](
    training: Training,
    window: QWidget,
    path: Path,
    work_for: Callable[[Model, Source, bool], Callable[[Progress], T]],
    done: Callable[[Model, T], object],
) -> None:
    """`work_for` is told whether to go on anyway, and its answer must survive pickling.

    The model comes with its validation scores.
    """

    def start(source: Source | None, anyway: bool = False) -> None:
        dataset = training.document.dataset

        def attempt(model: Model, progress: Progress) -> tuple[Model, Source, T | Contradiction]:
            model.require_sound()
            found = source or find_source(path)
            if dataset:
                tick = partial(progress, 0, Message("Predicting"))
                model = model.scored(dataset, ["validation"], tick)
            work = work_for(model, found, anyway)
            if path.is_file() and path.stat().st_size > LARGE_BYTES:
                work = partial(in_own_process, work)
            try:
                return model, found, work(progress)
            except Contradiction as contradiction:
                return model, found, contradiction

        message = Message("Reading {name}", name=path.name)
        training.with_model(message, attempt, lambda result: finish(*result), settled=False)

    def finish(model: Model, source: Source, result: T | Contradiction) -> None:
        if not isinstance(result, Contradiction):
            done(model, result)
            return
        answers = result.answers
        labels = [*(say(answer.label) for answer in answers), tr("Predict anyway")]
        picked = dialogs.ask_choice(window, say(result.reason), labels)
        if picked == len(answers):
            start(source, anyway=True)
        elif picked is not None:
            start(corrected(source, **{answers[picked].setting: answers[picked].value}))

    start(None)
