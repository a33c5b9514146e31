"""The choices about a table as a whole: what to learn, how to split it and how to read it."""

from collections.abc import Callable
from typing import Any

from pydantic.fields import FieldInfo
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.data.dataset import TASKS, DataSettings
from engine.data.tables.description import TableDescription
from engine.data.tables.options import ReadOptions
from engine.data.tables.source import TableFile
from playground.widgets.form import Form, titled_fields
from playground.widgets.layouts import column
from playground.widgets.picker import Picker
from playground.widgets.text import label, tr


class Choices(QWidget):
    """Holds the settings as they have been chosen so far. The project is not touched."""

    changed = Signal()

    def __init__(self, data: DataSettings) -> None:
        super().__init__()
        self.data = data
        self._found: TableDescription | None = None
        self.target = Picker(tr("Target"), tr("The column that the network learns to predict."))
        self.task = Picker(tr("Task"), tr("Whether the target is a class or a quantity."))
        self.split = Picker(
            tr("Split"),
            tr(
                "Auto splits by time if the rows are in date order, and else at random. "
                "By group keeps a customer's rows together. By time tests on the latest rows."
            ),
        )
        self.split_column = Picker(tr("Split by"), tr("The column of groups, or of times."))
        self.sheet = Picker(tr("Sheet"), tr("The sheet of the workbook that is read."))
        self.target.picked.connect(self._pick_target)
        self.task.picked.connect(self._pick_task)
        self.split.picked.connect(self._pick_split)
        self.split_column.picked.connect(self._pick_split_column)
        self.sheet.picked.connect(self._pick_sheet)

        fields = titled_fields(ReadOptions)
        header = fields["header"]  # it shows what was detected, so it is always on or off
        fields["header"] = FieldInfo(
            annotation=bool, title=header.title, description=header.description
        )
        shares = {name: DataSettings.model_fields[name] for name in ("validation", "test")}
        self.shares = Form(
            shares,
            self._commit_share,
            always=list(shares),
            titles={"validation": tr("Validation"), "test": tr("Test")},
        )
        self.text_form = Form({n: fields.pop(n) for n in ("separator", "encoding")}, self._commit)
        self.form = Form(fields, self._commit)
        self.problem = label(role="error", wrap=True)
        learning = column(
            label(tr("What to learn"), "heading"), self.target, self.task, self.split,
            self.split_column, self.shares, self.problem, spacing=6,
        )  # fmt: skip
        reading = column(
            label(tr("How to read it"), "heading"), self.sheet, self.text_form, self.form, spacing=6
        )
        self.setLayout(column(learning, reading, None, spacing=18))
        self.show_problem("")
        self.show_found(None)

    @property
    def source(self) -> TableFile:
        assert isinstance(self.data.source, TableFile)
        return self.data.source

    def choose(self, **changes: Any) -> None:
        if (data := self.data.changed(**changes)) != self.data:
            self.data = data
            self._refresh()
            self.changed.emit()

    def _pick_target(self, name: str) -> None:
        self.choose(source=self.source.with_targets([name]), task="auto")

    def _pick_task(self, task: str) -> None:
        self.choose(task=task)

    def _pick_split(self, split: str) -> None:
        columns = self._found.columns if self._found and split == "time" else ()
        date = next((column.name for column in columns if column.type == "date"), None)
        if split != self.source.split:
            self.choose(source=self.source.with_split(split, date))

    def _pick_split_column(self, name: str) -> None:
        self.choose(source=self.source.with_split(self.source.split, name))

    def _pick_sheet(self, name: str) -> None:
        self._commit("sheet", lambda _: name)

    def _commit(self, name: str, change: Callable[[Any], Any]) -> None:
        read = self.source.read
        self.choose(
            source=self.source.changed(read=read.changed(**{name: change(getattr(read, name))}))
        )

    def _commit_share(self, name: str, change: Callable[[Any], Any]) -> None:
        self.choose(**{name: change(getattr(self.data, name))})

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def show_found(self, found: TableDescription | None) -> None:
        self._found = found
        names = {column.name: column.name for column in found.columns} if found else {}
        targets = found.targets if found else ()
        several = tr("{count} columns", count=len(targets)) if targets else tr("choose")
        self.target.show_options(names, targets[0] if len(targets) == 1 else None, several)
        self.split_column.show_options(names, self.source.split_column, tr("choose"))
        self._refresh()

    def _refresh(self) -> None:
        found, source = self._found, self.source
        tasks = {name: tr(task.label) for name, task in TASKS.items() if name != "auto"}
        task = found.task if found and self.data.task == "auto" else self.data.task
        self.task.show_options(tasks, task)
        splits = {
            "auto": tr("Auto: time") if found and found.ordered_by else tr("Auto: random"),
            "random": tr("At random"),
            "group": tr("By group"),
            "time": tr("By time"),
        }
        self.split.show_options(splits, source.split)
        self.split_column.setVisible(source.split in ("group", "time"))
        self.shares.show_values([self.data])
        detected = found.read if found else ReadOptions(header=True)
        read = detected.changed(**source.read.model_dump(exclude_none=True))
        sheets = found.sheets if found else ()
        self.sheet.show_options({name: name for name in sheets}, read.sheet)
        self.sheet.setVisible(bool(sheets))
        self.text_form.setVisible(not sheets)
        for form in (self.text_form, self.form):
            form.show_values([read])
