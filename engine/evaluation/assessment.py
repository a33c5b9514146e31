"""Scoring a model on new rows whose truth is known."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.attaching import MAY_HAVE_SEEN, assumptions, attach
from engine.data.cautions import Caution, ranked, warn
from engine.data.dataset import DataSettings
from engine.data.in_memory import InMemory, as_frame, is_frame, targets_in
from engine.data.keys import column_keys, table_keys
from engine.data.new_rows import NewRows, read_new_rows
from engine.data.source import Source
from engine.data.sources import source_of
from engine.data.tables.cells import Table
from engine.data.tables.columns import Column, read_column
from engine.data.tables.frame import Frame
from engine.data.tables.options import ColumnChoice
from engine.data.tables.questions import listed
from engine.data.tables.source import TableSource
from engine.data.tables.spelling import matches, truth
from engine.data.targets import Targets
from engine.decisions.conformal import USUAL_LEVEL
from engine.evaluation.conclusion import outcome_text, share_text
from engine.evaluation.drift import Drift, drift_of
from engine.evaluation.outcomes import Outcome, Share, coverage_of, outcome_of
from engine.messages import InputError, Message, Progress, no_progress
from engine.model import Model
from engine.shapes import Array
from engine.training.answered import Answered
from engine.training.intervals import units_of
from engine.training.scoring import Scores


@dataclass(frozen=True)
class Assessment:
    rows: int
    """Those that were scored."""
    scores: Scores
    drift: list[Drift] | None
    """None if the model does not remember its columns or has none, or if the rows are few."""
    cautions: list[Caution]
    outcome: Outcome | None = None
    """Of the threshold, for two classes or where one was chosen."""
    coverage: dict[str, Share] | None = None
    """For each quantity, the share of the rows that lie within their 90% interval."""

    @property
    def remarks(self) -> list[Message]:
        """What there is to say beyond the scores."""
        remarks = [outcome_text(self.outcome)] if self.outcome else []
        held = Message("The 90% intervals of {name} hold {share} of the true values.")
        for name, share in (self.coverage or {}).items():
            remarks.append(held.with_values(name=name, share=share_text(share)))
        if self.drift == []:
            remarks.append(Message("No column has clearly drifted since training."))
        drifted = Message("Drifted: {change}")
        return remarks + [drifted.with_values(change=drift.change) for drift in self.drift or ()]


def evaluate(model: Model, rows: Any, anyway: bool = False) -> Assessment:
    """Score a model on a path, a DataFrame with the target, or (x, y).

    `anyway` is as for `predict`.
    """
    warn((found := assess(model, rows, anyway=anyway)).cautions)
    return found


def assess(
    model: Model, rows: Any, progress: Progress = no_progress, anyway: bool = False
) -> Assessment:
    if not anyway:
        model.require_sound()
    if isinstance(rows, tuple):
        rows = _labelled(model, rows)
    rows = source_of(rows) if isinstance(rows, str | Path) or model.awaits_data else rows
    if model.awaits_data:
        model = attach(model, DataSettings(source=rows), progress)
        found = assess(model, rows, progress, anyway)
        return replace(
            found, cautions=[*found.cautions, Caution("guessed", (), assumptions(model))]
        )
    encoder = model.members[0].encoder
    if isinstance(rows, Source) and not isinstance(rows, TableSource):
        raw = rows.load(progress)
        features = raw.features.read_for(encoder.inputs, progress)
        outputs = model.outputs(features.values, progress=progress)
        encoder.encode_targets(raw.y)  # which refuses another kind of target
        known = (
            encoder.targets.indices(raw.y) if len(model.labels) else raw.y.reshape(outputs.shape)
        )
        answered = Answered(np.arange(len(known)), known, outputs.astype(float))
        cautions = [*_seen_before(model, str(rows.title)), *raw.cautions]
        return _assessment(model, answered, features.columns, None, cautions)
    new = read_new_rows(rows, encoder, progress, anyway)
    return assess_table(model, new, model.outputs(new.inputs, progress=progress))


def _labelled(model: Model, pair: tuple[Any, ...]) -> Any:
    """Put y where the model looks for its targets."""
    inputs, names = model.encoders[0].inputs, model.encoders[0].targets.names
    if len(pair) != 2 or model.awaits_data or not (inputs.kind == "table" or is_frame(pair[0])):
        return source_of(pair)
    frame = as_frame(pair[0])
    if not is_frame(pair[0]) and frame.shape[1] == len(inputs.columns):
        frame = frame.set_axis(inputs.columns, axis=1)
    y = targets_in(pair[1], len(frame)).reshape(len(frame), -1)
    return frame.assign(**dict(zip(names, y.T, strict=False)))


def _seen_before(model: Model, name: str) -> list[Caution]:
    if model.run.from_elsewhere:
        return [Caution("copies", (), MAY_HAVE_SEEN)]
    if not name or isinstance(model.project.data.source, InMemory):  # its title tells nothing
        return []
    if name != str(model.project.data.source.title):
        return []
    message = Message(
        "The model was trained on data called {name}. If these are the same rows, their scores "
        "are too good."
    )
    return [Caution("copies", (), message.with_values(name=name))]


def assess_table(model: Model, new: NewRows, outputs: Array) -> Assessment:
    """`outputs` are the model's for the rows. Those with no usable target are left out."""
    targets = model.members[0].encoder.targets
    if not new.table or -1 in matches(targets.names, new.table.columns):
        raise InputError(
            "To be scored, the rows need their true values, in: {names}.",
            names=", ".join(targets.names),
        )
    known, cautions = _truth(model, new.table, targets)
    cautions += _seen_before(model, new.path.name if new.path else "")
    usable = np.asarray(known >= 0 if targets.labels else np.isfinite(known).all(axis=1))
    if not usable.any():
        message = Message("No row has a value for {name} that the model knows.")
        raise InputError(message.with_values(name=", ".join(targets.names)))
    if not usable.all():
        message = Message("Rows with no target left out: {count:,} (line {lines}).")
        lines = listed(new.table.lines[~usable][:6].tolist())
        message = message.with_values(count=int((~usable).sum()), lines=lines)
        cautions.append(Caution("left-out", targets.names, message))
    columns = new.inputs.columns if isinstance(new.inputs, Frame) else _numbers(new.inputs)
    places, in_time = _places(model, new.table, columns)
    index = np.flatnonzero(usable)
    outputs = outputs.reshape(len(usable), -1)[index].astype(float)
    answered = Answered(index, known[index], outputs, units_of(places[index], in_time))
    units = None if in_time else units_of(places)
    return _assessment(model, answered, columns, units, [*cautions, *new.report.cautions])


def _assessment(
    model: Model,
    answered: Answered,
    columns: tuple[Column, ...],
    units: Array | None,
    cautions: list[Caution],
) -> Assessment:
    encoder, record = model.members[0].encoder, model.record
    named = [replace(c, name=n) for c, n in zip(columns, encoder.inputs.columns, strict=False)]
    drift = drift_of(record.profiles, named, units) if record.profiles else None
    found = Assessment(len(answered.index), model.scores_of(answered), drift, ranked(cautions))
    if len(model.labels) == 2 or model.decision.threshold is not None:
        return replace(found, outcome=outcome_of(answered, model.decision))
    coverage = {
        encoder.targets.names[target]: coverage_of(answered, margins, target, USUAL_LEVEL)
        for target, margins in enumerate(record.margins)
        if USUAL_LEVEL in margins.levels
    }
    return replace(found, coverage=coverage or None)


def _numbers(x: Array) -> tuple[Column, ...]:
    return tuple(Column(str(number), "number", values) for number, values in enumerate(x.T))


def _column(table: Table, name: str, choice: ColumnChoice) -> Column | None:
    at = matches([name], table.columns)[0]
    return read_column(table, list(table.columns)[at], choice) if at >= 0 else None


def _truth(model: Model, table: Table, targets: Targets) -> tuple[Array, list[Caution]]:
    """Return class indices with -1, or (rows, targets) with NaN, for what is not known."""
    source = model.project.data.source
    chosen = source.columns if isinstance(source, TableSource) else {}
    is_text = any(isinstance(label, str | bool) for label in targets.labels)
    kind = {"type": "category", "exact": True} if is_text else {"type": "number"}
    choices = {name: chosen.get(name, ColumnChoice()).changed(**kind) for name in targets.names}
    columns = [found for name in choices if (found := _column(table, name, choices[name]))]
    columns = [column.in_percent() if targets.in_percent else column for column in columns]
    cautions = [caution for column in columns for caution in column.cautions]
    if not targets.labels:
        return np.stack([column.values for column in columns], axis=1), cautions
    column, labels = columns[0], [str(label) for label in targets.labels]
    codes, inverse = np.unique(column.values[~column.missing], return_inverse=True)
    texts = [column.levels[code] if is_text else f"{code:.15g}" for code in codes.tolist()]
    places, meanings = matches(texts, labels), [truth(label) for label in labels]
    if set(meanings) == {False, True} and len(labels) == 2:  # yes may be written Y or 1
        meant = (meanings.index(m) if (m := truth(text)) is not None else -1 for text in texts)
        places = list(map(max, places, meant, strict=True))
    known = np.full(len(column.values), -1)
    known[~column.missing] = np.array(places, int)[inverse]
    if unknown := [f"'{text}'" for text, place in zip(texts, places, strict=True) if place < 0]:
        message = Message(
            "The model knows no class called {labels}, so it is wrong on all those rows. The "
            "scores leave them out, and are too good by that much.",
            labels=listed(unknown[:6]),
        )
        cautions.append(Caution("unseen", targets.names, message))
    return known, cautions


def _places(model: Model, table: Table, columns: tuple[Column, ...]) -> tuple[Array, bool]:
    """Return which rows belong together, as in the model's own split, and whether by time."""
    cuts, alone = model.members[0].encoder.cuts, np.arange(len(table), dtype=np.uint64)
    if cuts and cuts.column and (by := _column(table, cuts.column, ColumnChoice())):
        in_time = cuts.by == "time" and by.is_numeric
        return by.values if in_time else column_keys(by), in_time
    if cuts and cuts.by == "inputs":
        keys, common = table_keys(columns), [int(key, 16) for key in cuts.commonplace]
        return np.where(np.isin(keys, np.array(common, np.uint64)), alone, keys), False
    return alone, bool(cuts and cuts.by == "time")
