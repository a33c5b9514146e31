"""The Import view. Nothing in the project changes until Import is pressed and the rows load."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar, QStackedWidget, QWidget

from engine.data.cautions import Caution
from engine.data.dataset import DataSettings
from engine.data.tables.corrections import answered
from engine.data.tables.description import TableDescription, describe_table
from engine.data.tables.questions import Answer, guessed
from engine.data.tables.source import TableFile
from engine.messages import InputError, Message, Progress
from playground.importing.choices import Choices
from playground.importing.columns import ColumnList, ColumnSettings, details
from playground.state.data_changes import change_data
from playground.state.document import Document
from playground.state.jobs import Job
from playground.widgets.controls import Switch, button
from playground.widgets.form import Form, titled_fields
from playground.widgets.layouts import column, frame, row, rule, scrolling
from playground.widgets.notes import NoteList
from playground.widgets.table import Table
from playground.widgets.text import FittedLabel, describe, label, say, tr
from playground.widgets.theme import em

Reading = tuple[DataSettings, TableDescription]


def _read(data: DataSettings, progress: Progress) -> Reading:
    assert isinstance(data.source, TableFile)
    source = data.source.fitted(progress)
    task: Any = None if data.task == "auto" else data.task
    return data.changed(source=source), describe_table(source, progress, task)


def _demotion(before: TableDescription, after: TableDescription) -> list[Caution]:
    """A target that has just become an input may give the new one away."""
    demoted = [c for c in after.columns if c.name in before.targets and c.role == "feature"]
    if not demoted or not after.targets:
        return []
    names = [column.name for column in demoted]
    answers = [Answer(Message("Leave it out"), "role", "ignored")]
    if all(c.type == "number" for c in after.columns if c.name in (*names, *after.targets)):
        answers.append(Answer(Message("Predict both"), "role", "target"))
    message = Message("{names} is no longer the target, and is now an input.")
    return [guessed(names, message.with_values(names=", ".join(names)), *answers)]


class ImportView(QDialog):
    def __init__(self, document: Document, data: DataSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self.document, self.name = document, say(data.source.title)
        self.setWindowTitle(tr("Import {name}", name=self.name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.found: TableDescription | None = None
        self._ready: DataSettings | None = None
        """What Import would load. None while the file is being read, or cannot be used."""
        self._reading: Job | None = None
        self._importing = False

        self.choices = Choices(data)
        self.choices.changed.connect(self._read_again)
        left = scrolling(column(self.choices, margins=14))
        left.setFixedWidth(em(17))
        body = row(left, self._tables(), self._side(), spacing=0)
        body.setStretch(1, 1)
        self.setLayout(column(body, rule(), self._footer(), spacing=0))
        self.resize(QSize(em(82), em(48)).boundedTo(parent.size() - QSize(30, 40)))
        document.jobs.changed.connect(self._show_progress)
        self._read_again()

    def _tables(self) -> QWidget:
        self.summary = FittedLabel(self.name, "heading")
        self.search = QLineEdit(placeholderText=tr("Find a column"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find a column"))
        self.search.setFixedWidth(em(10))
        self.search.textChanged.connect(self._list_columns)
        self.columns, self.preview = ColumnList(), Table(tr("First rows"), left=10**9)
        self.columns.edited.connect(self._correct)
        self.columns.selectionModel().selectionChanged.connect(self._show_selection)
        tables = column(self.columns, label(tr("First rows"), "strong"), self.preview)
        tables.setStretch(0, 5)
        tables.setStretch(2, 3)
        self.waiting = label(tr("Reading {name}", name=self.name), "muted")
        self.error = label(role="error", wrap=True)
        self.pages = QStackedWidget()
        for text in (self.waiting, self.error):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            text.setMargin(em(2))
            self.pages.addWidget(text)
        self._table_page = frame(tables)
        self.pages.addWidget(self._table_page)
        heading = row(self.summary, self.search)
        heading.setStretch(0, 1)
        return frame(column(heading, self.pages, margins=(0, 12)))

    def _side(self) -> QWidget:
        self.column_name, self.details = (
            FittedLabel(role="heading"),
            label(role="caption", wrap=True),
        )
        self.form = Form(titled_fields(ColumnSettings), self._commit)
        self.notes, self.notes_heading = NoteList(), label(tr("Notes"), "heading")
        self.notes.answered.connect(self._answer)
        layout = column(
            self.column_name,
            self.form,
            self.details,
            rule(),
            self.notes_heading,
            self.notes,
            margins=14,
        )
        layout.setStretchFactor(self.notes, 1)
        side = frame(layout)
        side.setFixedWidth(em(19))
        return side

    def _footer(self) -> QWidget:
        self.suggested, title = Switch(), tr("Use the suggested network")
        describe(
            self.suggested,
            title,
            tr("Replace the network and the training settings by ones that suit this data."),
        )
        self.suggested.setChecked(self.document.follows_data)
        self.status, self.bar = FittedLabel(role="muted"), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(em(10))
        self.cancel_button = button(tr("Cancel"), self.reject)
        self.import_button = button(
            tr("Import"), self._import, tr("Load the rows as shown."), "accent"
        )
        layout = row(
            self.suggested, label(title), self.bar, self.status, self.cancel_button,
            self.import_button, spacing=10, margins=(14, 10),
        )  # fmt: skip
        layout.setStretchFactor(self.status, 1)
        return frame(layout)

    def _read_again(self) -> None:
        self._stop()
        self._ready = None
        self._reading = self.document.jobs.start(
            Message("Reading {name}", name=self.name),
            partial(_read, self.choices.data),
            self._show,
            self._show_unreadable,
        )
        self._show_progress()

    def _show(self, reading: Reading) -> None:
        data, found = reading
        cautions = [*(_demotion(self.found, found) if self.found else ()), *found.cautions]
        self.found, self._ready = found, None if found.problem else data
        self.summary.setText(
            tr(
                "{name} · {rows:,} rows · {columns:,} columns",
                name=self.name,
                rows=found.rows,
                columns=len(found.columns),
            )
        )
        self.choices.show_found(found)
        self.choices.show_problem(say(found.problem) if found.problem else "")
        self.pages.setCurrentWidget(self._table_page)
        self._list_columns()
        lines = zip(found.preview_lines, found.preview, strict=True)
        self.preview.show_rows(
            [tr("Line"), *(column.name for column in found.columns)],
            [(str(line), *cells) for line, cells in lines],
        )
        nothing = [] if cautions else [Message("Nothing was left out or looks odd.")]
        self.notes.show_notes(found.notes or nothing, cautions)

    def _answer(self, question: Caution, answer: Answer) -> None:
        data = answered(self.choices.data, question, answer)
        self.choices.choose(source=data.source, task=data.task)

    def _show_unreadable(self, message: Message) -> None:
        self.found = None
        self.summary.setText(self.name)
        self.error.setText(say(message))
        self.pages.setCurrentWidget(self.error)
        self.choices.show_problem("")
        self.notes.clear()
        self._list_columns()

    def _list_columns(self) -> None:
        wanted = self.search.text().strip().casefold()
        columns = self.found.columns if self.found else ()
        cautions = self.found.cautions if self.found else ()
        self.columns.leaking = {name for c in cautions if c.kind == "leak" for name in c.columns}
        self.columns.show_columns([c for c in columns if wanted in c.name.casefold()])
        self._show_selection()

    def _show_selection(self) -> None:
        selected, chosen = self.columns.selected, self.choices.source.columns
        self.form.show_values([ColumnSettings.of(c, chosen.get(c.name)) for c in selected])
        one = selected[0] if len(selected) == 1 else None
        several = (
            tr("{count:,} columns", count=len(selected)) if selected else tr("No column selected")
        )
        self.column_name.setText(one.name if one else several)
        self.details.setText(details(one) if one else "")

    def _commit(self, field: str, change: Callable[[Any], Any]) -> None:
        try:
            self._correct(field, change(None))
        except InputError:
            raise InputError("Give a number, or choose none.") from None

    def _correct(self, field: str, value: object) -> None:
        names, source = [column.name for column in self.columns.selected], self.choices.source
        if (field, value) == ("role", "target"):
            self.choices.choose(source=source.with_targets(names), task="auto")
        else:
            self.choices.choose(source=source.with_columns(names, **{field: value}))
        self._show_selection()

    def _show_progress(self) -> None:
        job = self.document.loading if self._importing else self._reading
        busy = job is not None and job.is_active
        self.bar.setVisible(busy)
        self.import_button.setEnabled(self._ready is not None and not busy)
        self.status.setText(say(job.message) if busy and job and job.message else "")
        share = job.share if job else 0
        self.bar.setMaximum(100 if share else 0)  # it sweeps until there is a share to show
        self.bar.setValue(round(100 * share))

    def _import(self) -> None:
        if self._ready:
            self._importing = True
            change_data(
                self.document,
                self._ready,
                suggested=self.suggested.isChecked(),
                read_again=True,
                text=tr("Import {name}", name=self.name),
                done=self.accept,
                failed=self._show_unfit,
            )
            self._show_progress()

    def _show_unfit(self, message: Message) -> None:
        self._importing = False
        self.choices.show_problem(say(message))

    def _stop(self) -> None:
        if self._reading:
            self._reading.cancel()
        if self._importing:
            self._importing = False
            self.document.cancel_loading()

    def reject(self) -> None:
        """While the rows load, Cancel stops only that, so that the choices are not lost."""
        if self._importing:
            self._stop()
            self._show_progress()
        else:
            super().reject()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)
