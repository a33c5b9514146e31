"""Giving data to a network that was trained elsewhere, and has none.

Its weights are fixed, so the data has to suit it: one column for each input, with nothing scaled,
filled in or expanded. All that is learned from the data is what the inputs and classes are called.
"""

from dataclasses import replace

import numpy as np

from engine.data.array_features import ArrayFeatures
from engine.data.array_inputs import ArrayInputs
from engine.data.background import fit_background
from engine.data.dataset import DataSettings, prepare
from engine.data.encoder import Encoder
from engine.data.features import Inputs
from engine.data.scaling import Scaling
from engine.data.source import RawData, Source
from engine.data.tables.questions import listed
from engine.data.tables.source import TableSource
from engine.data.tables.spelling import matches
from engine.data.targets import Targets
from engine.design import edits
from engine.design.graph import OUTPUT
from engine.design.survey import Survey
from engine.member import Member
from engine.messages import InputError, Message, Progress, no_progress, sentences
from engine.model import Model
from engine.shapes import Array, Task, is_image, shape_text, size

FEWEST_ROWS = 10
MAY_HAVE_SEEN = Message(
    "The network was trained elsewhere. If that was on these rows, their scores are too good."
)


def attach(model: Model, data: DataSettings, progress: Progress = no_progress) -> Model:
    """Return the model with that data as its own. Its answers for the same numbers do not change,
    except that bare sums become probabilities where the data has classes."""
    member = model.single
    source = _with_its_columns(member.encoder, data.source, progress)
    raw = source.load(progress)
    task = _task(member, raw, data.task)
    data = data.changed(source=source, task=task, scale="none", ramps=0, folds=1)
    dataset = prepare(raw, data, progress=progress)
    fitted, rows = dataset.encoder, dataset.train.index
    inputs, scaling = _inputs(member, fitted.inputs)
    features = raw.features.read_for(inputs, progress)
    encoder = replace(
        fitted,
        inputs=inputs,
        input_scaling=scaling,
        targets=_targets(member, fitted.targets),
        target_scaling=(member.encoder if task == "regression" else fitted).target_scaling,
        background=fit_background(features, inputs, rows, np.zeros((len(rows), 1))),
    )
    design = member.project.design
    if encoder.targets.labels and member.survey.outputs == 2 and design.output.head == "auto":
        design = edits.configure(design, [OUTPUT], head="softmax")  # else it would have one unit
    project = member.project.changed(data=data, design=design)
    return Model((replace(member, project=project, encoder=encoder),))


def assumptions(model: Model) -> Message:
    """Return what `attach` had to take for granted, since the file does not say."""
    encoder, said = model.encoder, []
    if columns := encoder.inputs.columns:
        said.append(
            Message(
                "The network's inputs are taken to be, in order: {names}.", names=listed(columns, 8)
            )
        )
    if labels := encoder.targets.labels:
        names = listed([str(label) for label in labels], 10)
        said.append(
            Message("The network's classes are taken to be, in order: {names}.", names=names)
        )
    if isinstance(encoder.inputs, ArrayInputs) and (span := encoder.inputs.range):
        message = Message("It gets the pixels as they are, from {low:.4g} to {high:.4g}.")
        said.append(message.with_values(low=span[0], high=span[1]))
    else:
        said.append(Message("It gets the values as they are, with no scaling but the file's own."))
    return sentences(said)


def with_background(model: Model, rows: Array) -> Model:
    """An explanation compares a row with average ones, which only the given rows can supply."""
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            "The network was trained elsewhere, so it does not know an average row. Give it at "
            "least {count} rows to compare with.",
            count=FEWEST_ROWS,
        )
    encoder, y = model.encoder, np.zeros((len(rows), 1))
    background = fit_background(ArrayFeatures(rows), encoder.inputs, np.arange(len(rows)), y)
    return Model((replace(model.single, encoder=replace(encoder, background=background)),))


def _with_its_columns(encoder: Encoder, source: Source, progress: Progress) -> Source:
    """A column that never changes is usually left out, but the network may expect it."""
    if not isinstance(source, TableSource):
        return source
    found = source.interpret(progress)
    suggested = [column.name for column in found.having("feature")]
    unasked = [c.name for c in found.having("ignored") if not _role_of(source, c.name)]
    free = [n for n in found.columns if n in {*suggested, *unasked} - {found.split_column}]
    count, named = size(encoder.inputs.encoded_shape), encoder.inputs.columns
    if named:
        taken = [free[place] for place in matches(named, free) if place >= 0]
    else:
        taken = free if len(free) == count else suggested
    if len(taken) != count:
        raise _other_inputs(encoder, listed(free, 12), len(free))
    for column in (found.columns[name] for name in taken):
        if column.type != "number":
            raise InputError(
                "The network takes numbers, and {name} holds something else. Encode it as it was "
                "for training, or leave it out.",
                name=column.name,
            )
        if (gaps := column.missing & found.labelled).any():
            raise InputError(
                "{name} has no number at line {line}, and this model cannot do without it.",
                name=column.name,
                line=found.table.lines[gaps.argmax()],
            )
    targets = [column.name for column in found.having("target")]
    source = source.with_columns({*taken} - {*suggested}, role="feature").with_targets(targets)
    return source.without_columns({*suggested} - {*taken})


def _role_of(source: TableSource, name: str) -> str | None:
    place = matches([name], source.columns)[0]
    return list(source.columns.values())[place].role if place >= 0 else None


def _other_inputs(encoder: Encoder, names: object, count: int) -> InputError:
    if named := encoder.inputs.columns:
        return InputError(
            "The network takes {wanted}, and the data has {names}.",
            wanted=listed(named, 12),
            names=names,
        )
    return InputError(
        "The network takes {wanted} values, and the data has {count:,} columns besides the target: "
        "{names}. Leave out any that it was not trained on.",
        wanted=shape_text(encoder.inputs.encoded_shape),
        count=count,
        names=names,
    )


def _inputs(member: Member, found: Inputs) -> tuple[Inputs, Scaling]:
    own, scaling = member.encoder.inputs, member.encoder.input_scaling
    wanted, shape = own.encoded_shape, found.encoded_shape
    if own.columns:
        order = matches(own.columns, found.columns)
        if found.kind == "table":
            return found.changed(recipes=[found.recipes[place] for place in order]), scaling
        if order != list(range(len(found.columns))) and found.columns[:1] != ("column_1",):
            raise _other_inputs(member.encoder, listed(found.columns, 12), size(shape))
    if shape == wanted:
        return found, scaling
    is_grey = all(not is_image(each) or each[0] == 1 for each in (shape, wanted))
    is_even = not (np.ptp(scaling.mean) or np.ptp(scaling.scale))
    if size(shape) == size(wanted) and is_grey and is_even and _only_flattens(member, found):
        mean, scale = (np.full(shape[0], each[0]) for each in (scaling.mean, scaling.scale))
        return found, Scaling(mean, scale)
    is_channels_first = is_image(shape) and (*shape[1:], shape[0]) == wanted
    if isinstance(found, ArrayInputs) and not found.extras:
        if found.pixels and is_image(wanted):  # picture files are read at the network's size
            return found.changed(shape=wanted), scaling
        if is_channels_first or (size(shape) == size(wanted) and is_grey and not found.pixels):
            return found.changed(shape=wanted, columns=()), scaling
    if is_image(wanted) and found.kind == "table":
        raise InputError(
            "The network takes images of {wanted}. Give them as pictures, or as x in an .npz file.",
            wanted=shape_text(wanted),
        )
    raise InputError(
        "The network takes {wanted} values for a row, and the data has {found}.",
        wanted=shape_text(wanted),
        found=shape_text(shape),
    )


def _only_flattens(member: Member, inputs: Inputs) -> bool:
    """Whether the network has the same weights for an image as for the list of its pixels."""
    signature = member.encoder.signature._replace(input_shape=inputs.encoded_shape)
    other = Survey(member.project.design, signature)
    return other.parameter_shapes == member.survey.parameter_shapes


def _task(member: Member, raw: RawData, asked: str) -> Task:
    encoder, units = member.encoder, member.survey.outputs
    gives_quantities = encoder.target_scaling.changes_values or any(encoder.targets.never_negative)
    task: Task
    if member.survey.head == "softmax" or gives_quantities:
        task = encoder.targets.task
    elif asked != "auto":
        return "regression" if asked == "regression" else "classification"
    elif raw.y.dtype.kind in "iuf" and len(raw.targets) == units:
        is_yes_or_no = units == 1 and len(np.unique(raw.y)) <= 2
        task = "classification" if is_yes_or_no and raw.task == "classification" else "regression"
    else:
        task = raw.task
    if asked not in ("auto", task):
        raise InputError("This network's last layer rules out the task {task}.", task=asked)
    return task


def _targets(member: Member, found: Targets) -> Targets:
    own, units = member.encoder.targets, member.survey.outputs
    if found.task == "regression":
        if len(found.names) != units:
            raise InputError(
                "The network has {count:,} outputs, and the data's target is {names}, which is "
                "read as a quantity. Choose the targets that it was trained for.",
                count=units,
                names=listed(found.names, 8),
            )
        return found.changed(never_negative=own.never_negative)
    numbered = tuple(range(max(units, 2)))
    labels = own.labels or numbered
    if -1 not in matches(map(str, found.labels), map(str, labels)):
        return found.changed(labels=labels)
    if labels == numbered and len(found.labels) == len(labels):
        return found
    raise InputError(
        "The network tells apart {count:,} classes ({labels}), and {name} has {found:,} "
        "({others}).",
        count=len(labels),
        labels=listed([str(label) for label in labels], 6),
        name=found.names[0],
        found=len(found.labels),
        others=listed([str(label) for label in found.labels], 6),
    )
