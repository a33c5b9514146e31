"""The parts of the report, each as a list of elements."""

import numpy as np

from engine.data.table_inputs import TableInputs
from engine.export.report.curves import chart
from engine.export.report.diagram import diagram
from engine.export.report.markup import Markup, table, tag, words
from engine.export.report.subject import Subject
from engine.messages import Message, sentences
from engine.settings import Choice, Settings, hints_of, marker
from engine.shapes import shape_text
from engine.training.losses import loss_for

SPLITS = {
    "train": Message("Training rows"),
    "validation": Message("Validation rows"),
    "test": Message("Test rows"),
}
ENDINGS = {
    "epochs": Message("Training ran to its end."),
    "early": Message("Training stopped early, when the validation loss no longer fell."),
    "diverged": Message("Training diverged, and went back to the last sound weights."),
    "interrupted": Message("Training was stopped before its end."),
}
NOT_CELLS = frozenset(
    {"name", "names", "target", "count", "line", "lines", "rows", "share", "order", "unit"}
    | {"sheet", "sheets", "encoding", "separator", "limit", "size", "shape", "code", "label"}
)
"""The values in a note about data that may be shown. Any other could quote a cell or a path."""
MOST_NAMES = 60


def curves(subject: Subject) -> list[Markup]:
    model, count = subject.model.members[0], len(subject.model.members)
    history, run = subject.model.history, subject.model.run
    losses = {"train": history.train_loss.points, "validation": history.validation_loss.points}
    score = Message("Accuracy" if model.encoder.targets.labels else "R²")
    if len(model.encoder.targets.names) > 1:
        score = Message("{score}, all targets", score=score)
    kept = float(np.mean([member.run.weights_epoch for member in subject.model.members]))
    charts = (
        chart(Message("Loss"), losses, kept),
        chart(score, {"validation": history.validation_score.points}, kept),
    )
    said = Message(
        "{ending} The dashed line marks the {which} weights, from step {step:,}, which this "
        "report describes.",
        ending=ENDINGS[run.stopped],
        which=Message(run.weights),
        step=run.weights_step,
    )
    if count > 1:
        said = Message(
            "{ending} The curves are the mean of {count} members'. The dashed line marks the "
            "mean epoch of the weights that they kept.",
            ending=ENDINGS[run.stopped],
            count=count,
        )
    if subject.model.record.decision.threshold is not None:
        said = sentences([said, Message("The curves are drawn without the threshold.")])
    return [tag("div", *charts, class_="pair"), tag("p", said)]


def network(subject: Subject) -> list[Markup]:
    model, folds = subject.model, subject.model.project.data.folds
    averages = Message(
        "The model averages {count} networks. Each was validated on one of {folds} folds of the "
        "rows, and never trained on it.",
        count=len(model.members),
        folds=folds,
    )
    diagrams = [diagram(member.survey) for member in model.members[::folds]]
    return [tag("p", averages), *diagrams] if folds > 1 else diagrams


def findings(subject: Subject) -> list[Markup]:
    model, diagnosis = subject.model, subject.diagnosis
    found = diagnosis.findings if diagnosis else ()
    cards = [
        tag(
            "div",
            tag("b", finding.title),
            tag("p", finding.evidence, " ", finding.why),
            *(tag("p", Message("To try: {fix}", fix=fix.label)) for fix in [finding.fix] if fix),
            class_=f"card {finding.severity}",
        )
        for finding in found
    ]
    # A saved model holds the last sound weights, in which the rules may see no fault.
    if model.run.stopped == "diverged" and all(f.severity != "error" for f in found):
        cards.insert(0, tag("p", ENDINGS["diverged"], class_="card error"))
    if diagnosis is None:
        cards.append(tag("p", Message("Findings need the training data, which was not at hand.")))
    return cards or [tag("p", Message("Nothing wrong was found."))]


def discreet(note: Message) -> Message:
    values = {
        key: discreet(value) if isinstance(value, Message) else "…"
        for key, value in note.values.items()
        if isinstance(value, Message) or (key not in NOT_CELLS and isinstance(value, str))
    }
    return note.with_values(**values)


def _listed(names: tuple[object, ...]) -> str:
    return ", ".join(map(str, names[:MOST_NAMES])) + ", …" * (len(names) > MOST_NAMES)


def data(subject: Subject) -> list[Markup]:
    model, dataset = subject.model.members[0], subject.dataset
    inputs, targets = model.encoder.inputs, model.encoder.targets
    rows: list[tuple[object, object]] = [
        (Message("Source"), model.project.data.source.title),
        (Message("Target"), _listed(targets.names)),
        (Message("Classes"), _listed(targets.labels)),
        (Message("Columns used"), _listed(inputs.columns)),
        (Message("Inputs to the network"), shape_text(inputs.encoded_shape)),
    ]
    if isinstance(inputs, TableInputs):
        categories = tuple(r.name for r in inputs.recipes if r.type == "category")
        rows.insert(-1, (Message("Read as categories"), _listed(categories)))
    if dataset and dataset.others:
        validated = sum(len(fold.validation or ()) for fold in dataset.folds)
        rows.append((Message("Cross-validated rows"), f"{validated:,}"))
    for split, part in dataset.splits.items() if dataset else ():
        if split == "test" or not (dataset and dataset.others):
            rows.append((SPLITS[split], f"{len(part or ()):,}"))
    parts = [table((), (row for row in rows if row[1]), "facts")]
    if dataset and dataset.raw.notes:
        parts.append(tag("ul", *(tag("li", discreet(note)) for note in dataset.raw.notes)))
    return parts


def _setting_rows(settings: Settings) -> dict[str, tuple[object, object]]:
    """Return a title and a value for each setting that has an effect."""
    rows: dict[str, tuple[object, object]] = {}
    for name, field in type(settings).model_fields.items():
        value, hints = getattr(settings, name), hints_of(field)
        if choice := marker(field, Choice):
            value = Message(choice.options[value].label)
        elif value is None:
            value = Message(hints.none_label)
        elif value in ("none", "balanced"):
            value = Message(value)
        elif isinstance(value, bool):
            value = Message("on" if value else "off")
        elif isinstance(value, float):
            value = f"{value:g}"
        if field.title and (hints.when is None or hints.when(settings)):
            rows[name] = (Message(field.title), value)
    return rows


def settings(subject: Subject) -> list[Markup]:
    model = subject.model.members[0]
    project = model.project
    training = _setting_rows(project.training)
    loss = loss_for(project.training.loss, model.survey.head, model.encoder.targets.task)
    training["loss"] = (training["loss"][0], Message(loss.label))
    rows = [*training.values(), *_setting_rows(project.data).values()]
    starts = {words(_setting_rows(node.layer)["init"][1]): None for node in model.survey.layers}
    rows.append((Message("Initialisation"), ", ".join(starts)))
    halves = rows[: (len(rows) + 1) // 2], rows[(len(rows) + 1) // 2 :]
    parts = [tag("div", *(table((), half, "facts") for half in halves), class_="pair")]
    said = Message("At epoch {epoch:.4g}, {setting} went from {before} to {after}.")
    if changes := [said.with_values(**dict(change)) for change in model.history.changes]:
        parts.append(tag("ul", *(tag("li", change) for change in changes)))
    return parts
