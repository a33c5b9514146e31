"""The stored runs: what differs between them, and what can be done with each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QStackedWidget, QWidget

from engine.runs.comparison import Difference, differences
from engine.runs.store import MAX_NAME, StoredRun
from engine.shapes import bytes_text
from playground.compare.batches import BatchBar
from playground.plots.live import live_gradients, live_loss
from playground.state.experiments import SEEDS
from playground.state.overlays import COLOURS, Stored
from playground.state.workbench import Workbench
from playground.widgets import dialogs
from playground.widgets.controls import button
from playground.widgets.layouts import column, frame, row
from playground.widgets.scores import epoch_text, main_score, score_text, score_title
from playground.widgets.table import Table
from playground.widgets.text import label, say, tr
from playground.widgets.theme import em

REPEATS = 5


class StoredView(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.archive = archive = workbench.archive
        self.overlays, self.experiments = workbench.training.overlays, workbench.experiments
        self.runs: list[StoredRun] = []
        self._differences: list[Difference] = []
        self.status = label(role="caption")
        self.table, self.loss = Table(tr("Stored runs"), left=2), live_loss(archive.training)
        self.empty = label(
            tr("Press Train. A run is stored here when it ends or an edit replaces it."),
            "muted",
            wrap=True,
        )
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.table)
        self.gradients = live_gradients(archive.training)
        self.repeats = BatchBar(self.experiments, SEEDS)
        self.repeat = button(
            tr("Repeat with {count} seeds", count=REPEATS),
            partial(self.repeats.start, {}, REPEATS),
            tr("Train the open project from other first weights, to see how much is luck."),
        )
        hint = tr("Store this run as it is now, and never clear it away (Ctrl+K).")
        self.keep_run = button(tr("Keep run"), archive.keep_current, hint)
        self.clear = button(
            tr("Clear overlays"), self._clear, tr("Show the current run alone."), "link"
        )
        self.overlay = button(
            tr("Overlay"), self._overlay, tr("Draw it in the loss, gradient and histogram plots.")
        )
        self.restore = button(
            tr("Restore"), self._restore, tr("Go back to its project and weights. Undo returns.")
        )
        self.keep = button(tr("Keep"), self._keep, tr("A kept run is never cleared away."))
        self.rename = button(tr("Rename"), self._rename, tr("Give it a name of your own."))
        self.export = button(tr("Export…"), self._export, tr("Save it as a model file."))
        self.delete = button(tr("Delete"), self._delete, tr("Remove it from the disk."))
        tools = (self.overlay, self.restore, self.keep, self.rename, self.export, self.delete)
        layout = column(
            row(self.keep_run, self.repeat, self.repeats, self.clear),
            row(self.loss, self.gradients),
            row(*tools, None, self.status, spacing=6),
            frame(row(self._pages, margins=6), "plot"),
            margins=10,
        )
        self.repeats.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        layout.setStretch(1, 3)
        layout.setStretch(3, 2)
        self.setLayout(layout)
        self.overlay.setCheckable(True)
        self.keep.setCheckable(True)

        self.name_box = QLineEdit(self.table.viewport(), maxLength=MAX_NAME)
        self.name_box.setAccessibleName(tr("Name of the run"))
        self.name_box.hide()
        self.name_box.editingFinished.connect(self._finish_renaming)
        escape = QShortcut(QKeySequence.StandardKey.Cancel, self.name_box, self._stop_renaming)
        escape.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._renamed: StoredRun | None = None

        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.table.doubleClicked.connect(self._overlay)
        archive.changed.connect(self._outdated)
        self.overlays.changed.connect(self._show)
        for signal in (
            self.experiments.changed,
            workbench.document.changed,
            workbench.training.playing_changed,
        ):
            signal.connect(self._enable)
        self._enable()

    @property
    def selected(self) -> list[StoredRun]:
        return [self.runs[index.row()] for index in self.table.selectionModel().selectedRows()]

    def showEvent(self, event: QShowEvent) -> None:
        self._list()  # another window may have changed the store

    def _outdated(self) -> None:
        if self.isVisible() or any(Stored(run.id) in self.overlays for run in self.runs):
            self._list()

    def _list(self) -> None:
        store = self.archive.store

        def read() -> tuple[list[StoredRun], list[Difference]]:
            runs = store.runs()
            return runs, differences([run.project for run in runs])

        self.archive.submit(read, self._listed, owner=self)

    def _listed(self, listing: tuple[list[StoredRun], list[Difference]]) -> None:
        selected, before = self.selected, self.runs
        self.table.clearSelection()
        self.runs, self._differences = listing
        names = {run.id: run.name for run in self.runs}
        for run in before:
            if run.id not in names:
                self.overlays.hide(Stored(run.id))
            elif (overlay := self.overlays.get(Stored(run.id))) and overlay.name != names[run.id]:
                self.overlays.show(Stored(run.id), replace(overlay, name=names[run.id]))
        self._show([run for run in selected if run.id in names] or self.runs[:1])

    def _show(self, selected: Sequence[StoredRun] = ()) -> None:
        ids = {run.id for run in selected or self.selected}
        scored = dict.fromkeys(main_score(run.run.selection_scores) for run in self.runs)
        names = [*scored, "loss"]
        headings = [
            tr("Run"),
            "",
            *map(score_title, names),
            tr("Weights of epoch"),
            tr("Epochs run"),
            tr("Parameters"),
            *(say(difference.title) for difference in self._differences),
        ]
        rows = [
            [
                run.name,
                self._marks(run),
                *(score_text(name, run.run.selection_scores.get(name)) for name in names),
                epoch_text(run.run.weights_epoch),
                epoch_text(run.run.epochs),
                f"{run.parameters:,}",
                *(difference.values[index] for difference in self._differences),
            ]
            for index, run in enumerate(self.runs)
        ]
        self.table.show_rows(headings, rows)
        self._pages.setCurrentWidget(self.table if rows else self.empty)
        self.table.select_rows([n for n, run in enumerate(self.runs) if run.id in ids])
        store = self.archive.store
        self.status.setText(
            tr(
                "Kept runs stay; of the rest, the newest {count} within {limit}.",
                count=store.max_runs,
                limit=bytes_text(store.max_bytes),
            )
        )
        self._enable()

    def _marks(self, run: StoredRun) -> str:
        marks = {
            tr("kept"): run.kept,
            tr("overlaid"): Stored(run.id) in self.overlays,
            tr("diverged"): run.run.stopped == "diverged",
            tr("not validated"): run.run.selection_split == "train",
        }
        return ", ".join(mark for mark, applies in marks.items() if applies)

    def _enable(self) -> None:
        selected = self.selected
        self.keep_run.setEnabled(self.archive.document.run.is_trained)
        self.repeat.setEnabled(not self.experiments.is_running(SEEDS))
        self.clear.setVisible(bool(self.overlays))
        for tool in (self.overlay, self.keep, self.delete):
            tool.setEnabled(bool(selected))
        for tool in (self.restore, self.rename, self.export):
            tool.setEnabled(len(selected) == 1)
        self.overlay.setChecked(
            bool(selected) and all(Stored(r.id) in self.overlays for r in selected)
        )
        self.keep.setChecked(bool(selected) and all(run.kept for run in selected))

    def _clear(self) -> None:
        self.experiments.forget(SEEDS)
        self.overlays.clear()

    def _overlay(self) -> None:
        selected = self.selected
        if missing := [run for run in selected if Stored(run.id) not in self.overlays]:
            for run in missing[: len(COLOURS)]:
                self.archive.overlay(run)
        else:
            for run in selected:
                self.overlays.hide(Stored(run.id))

    def _restore(self) -> None:
        self.archive.restore(self.selected[0])

    def _keep(self) -> None:
        for run in self.selected:
            self.archive.keep(run, self.keep.isChecked())

    def _rename(self) -> None:
        self._renamed = run = self.selected[0]
        index = self.table.cells.index(self.runs.index(run), 0)
        self.table.scrollTo(index)
        place = self.table.visualRect(index)
        place.setWidth(max(place.width(), em(14)))
        self.name_box.setGeometry(place)
        self.name_box.setText(run.name)
        self.name_box.selectAll()
        self.name_box.show()
        self.name_box.setFocus()

    def _finish_renaming(self) -> None:
        if self._renamed and (name := self.name_box.text().strip()):
            self.archive.rename(self._renamed, name)
        self._stop_renaming()

    def _stop_renaming(self) -> None:
        self._renamed = None
        self.name_box.hide()

    def _export(self) -> None:
        run = self.selected[0]
        stem = "".join(c if c.isalnum() else "-" for c in run.name)[:60]
        suggestion, kinds = self.archive.files.folder / f"{stem}.npz", {".npz": tr("Model")}
        if path := dialogs.ask_file_to_save(self, tr("Export the run"), suggestion, kinds):
            self.archive.export(run, path)

    def _delete(self) -> None:
        selected = self.selected
        question = (
            tr("Delete {name}? This cannot be undone.", name=selected[0].name)
            if len(selected) == 1
            else tr("Delete {count} runs? This cannot be undone.", count=len(selected))
        )
        if dialogs.ask_choice(self, question, [tr("Delete")]) == 0:
            for run in selected:
                self.archive.delete(run)
