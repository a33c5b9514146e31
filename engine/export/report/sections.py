"""The parts of the report, each as a list of elements."""

from engine.data.table_inputs import TableInputs
from engine.export.report.curves import chart
from engine.export.report.diagram import diagram
from engine.export.report.markup import Markup, table, tag
from engine.export.report.subject import Subject
from engine.messages import Message
from engine.settings import Choice, Settings, hints_of, marker
from engine.shapes import shape_text
from engine.training.losses import loss_for

SPLITS = {"train": Message("Train"), "validation": Message("Validation"), "test": Message("Test")}
SCORES = {
    "loss": Message("Loss"),
    "accuracy": Message("Accuracy"),
    "balanced_accuracy": Message("Balanced accuracy"),
    "r2": Message("R²"),
    "rmse": Message("RMSE"),
    "mae": Message("MAE"),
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


def scores(subject: Subject) -> list[Markup]:
    model, dataset = subject.model, subject.dataset

    def text(name: str, score: float | None) -> str:
        if score is None:
            return "–"
        plain = ",.0f" if 1000 <= abs(score) < 1e12 else ".4g"
        return format(score, ".1%" if "accuracy" in name else plain)

    run = model.run
    scored = {split: found for split in SPLITS if (found := run.scores.get(split))}
    if not scored:
        return [tag("p", Message("These weights have not been scored, as there is no data."))]
    names = [name for name in SCORES if any(name in found for found in scored.values())]
    rows = (
        [SPLITS[split], *(text(name, found.get(name)) for name in names)]
        for split, found in scored.items()
    )
    parts = [table(["", *(SCORES[name] for name in names)], rows, "figures")]
    if len(targets := model.members[0].encoder.targets.names) > 1:
        pooled = Message("These scores are pooled over all the targets: {names}.")
        parts.append(tag("p", pooled.with_values(names=_listed(targets))))
    if not run.test_held_out:
        warning = Message(
            "The data or its split changed after training began, so the test rows may have "
            "been trained on, and their scores may be too good."
        )
        parts.append(tag("p", warning, class_="card warning"))
    cautions = dataset.cautions if dataset else ()
    return parts + [tag("p", _discreet(c.message), class_="card warning") for c in cautions]


def curves(subject: Subject) -> list[Markup]:
    model = subject.model.members[0]
    history, run = model.history, model.run
    losses = {"train": history.train_loss.points, "validation": history.validation_loss.points}
    score = SCORES["accuracy" if model.encoder.targets.labels else "r2"]
    if len(model.encoder.targets.names) > 1:
        score = Message("{score}, all targets", score=score)
    charts = (
        chart(SCORES["loss"], losses, run.weights_epoch),
        chart(score, {"validation": history.validation_score.points}, run.weights_epoch),
    )
    words = Message(
        "{ending} The dashed line marks the {which} weights, from step {step:,}, which this "
        "report describes.",
        ending=ENDINGS[run.stopped],
        which=Message(run.weights),
        step=run.weights_step,
    )
    return [tag("div", *charts, class_="pair"), tag("p", words)]


def network(subject: Subject) -> list[Markup]:
    return [diagram(subject.model.members[0].survey)]


def findings(subject: Subject) -> list[Markup]:
    model, diagnosis = subject.model, subject.diagnosis
    found = diagnosis.findings if diagnosis else ()
    cards = [
        tag(
            "div",
            tag("b", finding.title),
            tag("p", finding.evidence, " ", finding.why),
            tag("p", Message("To try: {fix}", fix=finding.fix.label)),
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


def _discreet(note: Message) -> Message:
    values = {
        key: _discreet(value) if isinstance(value, Message) else "…"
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
    for split, part in dataset.splits.items() if dataset else ():
        rows.append((Message("{split} rows", split=SPLITS[split]), f"{len(part or ()):,}"))
    parts = [table((), (row for row in rows if row[1]), "facts")]
    if dataset and dataset.raw.notes:
        parts.append(tag("ul", *(tag("li", _discreet(note)) for note in dataset.raw.notes)))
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
    starts = {str(_setting_rows(node.layer)["init"][1]): None for node in model.survey.layers}
    rows.append((Message("Initialisation"), ", ".join(starts)))
    halves = rows[: (len(rows) + 1) // 2], rows[(len(rows) + 1) // 2 :]
    parts = [tag("div", *(table((), half, "facts") for half in halves), class_="pair")]
    words = Message("At epoch {epoch:.4g}, {setting} went from {before} to {after}.")
    if changes := [words.with_values(**dict(change)) for change in model.history.changes]:
        parts.append(tag("ul", *(tag("li", change) for change in changes)))
    return parts
