"""The stored runs: what differs between them, and what can be done with each."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from engine.runs.comparison import Difference, differences
from engine.runs.store import MAX_NAME, StoredRun
from engine.shapes import bytes_text
from engine.training.scoring import Scores
from playground.compare.ranking import Cell, Line, Ranking, cell_of
from playground.compare.stored_plots import StoredPlots, is_of_data
from playground.state.overlays import COLOURS, Stored
from playground.state.workbench import Workbench
from playground.widgets import dialogs
from playground.widgets.controls import button
from playground.widgets.layouts import column, frame, row
from playground.widgets.scores import ends_text, epoch_text, score_text, score_title
from playground.widgets.text import FittedLabel, label, say, tr, with_keys
from playground.widgets.theme import em

Listing = tuple[list[StoredRun], list[StoredRun], list[Difference]]
"""All the runs, those that are shown, and what differs between those."""


def _score_cell(name: str, scores: Scores) -> Cell:
    text = score_text(name, score := scores.get(name))
    ends = name != "loss" and ends_text(name, scores.get("intervals", {}).get(name))
    return Cell(f"{text} ({ends})" if ends else text, score)


class StoredView(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.archive = archive = workbench.archive
        self.overlays, self.document = workbench.training.overlays, workbench.document
        self.rivals, self.navigation = workbench.rivals, workbench.navigation
        self.runs: list[StoredRun] = []
        """Those that are listed, newest first."""
        self._every_run: list[StoredRun] = []
        self._differences: list[Difference] = []
        self.status = FittedLabel(role="caption")
        self.table, self.plots = Ranking(tr("Stored runs"), left=3), StoredPlots(workbench)
        self.empty = label(
            tr("Press Train. A run is stored here when it ends or an edit replaces it."),
            "muted",
            wrap=True,
        )
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.table)
        self.all_data = button(
            tr("All data"), self._list, tr("List the runs on other data too."), "toggle"
        )
        self.compare = button(tr("Add as a rival"), self._compare, tr("Watch it side by side."))
        hint = with_keys(tr("Store this run as it is now, and never clear it away."), "Ctrl+K")
        self.keep_run = button(tr("Keep run"), archive.keep_current, hint)
        self.clear = button(
            tr("Clear overlays"), self.overlays.clear, tr("Show the current run alone."), "link"
        )
        self.overlay = button(
            tr("Overlay"), self._overlay, tr("Draw it behind the live plots in Build.")
        )
        self.restore = button(
            tr("Open in Build"),
            self._restore,
            tr("Go back to its project and weights. Undo returns."),
        )
        self.keep = button(tr("Keep"), self._keep, tr("A kept run is never cleared away."))
        self.rename = button(tr("Rename"), self._rename, tr("Give it a name of your own."))
        self.export = button(tr("Export…"), self._export, tr("Save it as a model file."))
        self.delete = button(tr("Delete"), self._delete, tr("Remove it from the disk."))
        tools = (self.compare, self.restore, self.overlay, self.keep, self.rename, self.export)
        (above := row(self.keep_run, self.all_data, self.status, self.clear)).setStretch(2, 1)
        table = column(self._pages, row(*tools, self.delete, None, spacing=6), margins=8)
        self.setLayout(layout := column(frame(above), self.plots, frame(table, "plot")))
        layout.setStretch(1, 4)
        layout.setStretch(2, 5)
        self.all_data.setCheckable(True)
        self.overlay.setCheckable(True)
        self.keep.setCheckable(True)

        self.name_box = QLineEdit(self.table.viewport(), maxLength=MAX_NAME)
        self.name_box.setAccessibleName(tr("Name of the run"))
        self.name_box.hide()
        self.name_box.editingFinished.connect(self._finish_renaming)
        escape = QShortcut(QKeySequence.StandardKey.Cancel, self.name_box, self._stop_renaming)
        escape.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._renamed: StoredRun | None = None

        self.table.chosen_changed.connect(self._enable)
        self.table.doubleClicked.connect(self._overlay)
        archive.changed.connect(self._outdated)
        self.document.changed.connect(self._follow_document)
        self.overlays.changed.connect(self._show)
        workbench.training.playing_changed.connect(self._enable)
        self._enable()

    @property
    def selected(self) -> list[StoredRun]:
        by_id = {run.id: run for run in self.runs}
        return [by_id[key] for key in self.table.chosen if key in by_id]

    def showEvent(self, event: QShowEvent) -> None:
        self._list()  # another window may have changed the store

    def _follow_document(self) -> None:
        if self.isVisible():
            self._list()

    def _outdated(self) -> None:
        if self.isVisible() or any(Stored(run.id) in self.overlays for run in self._every_run):
            self._list()

    def _list(self) -> None:
        store, project, is_all = (
            self.archive.store,
            self.document.project,
            self.all_data.isChecked(),
        )

        def read() -> Listing:
            every = store.runs()
            shown = [run for run in every if is_all or is_of_data(run, project)]
            return every, shown, differences([run.project for run in shown])

        self.archive.submit(read, self._listed, owner=self)

    def _listed(self, listing: Listing) -> None:
        before = self._every_run
        self._every_run, self.runs, self._differences = listing
        names = {run.id: run.name for run in self._every_run}
        for run in before:
            if run.id not in names:
                self.overlays.hide(Stored(run.id))
            elif (overlay := self.overlays.get(Stored(run.id))) and overlay.name != names[run.id]:
                self.overlays.show(Stored(run.id), replace(overlay, name=names[run.id]))
        self._show()

    def _show(self) -> None:
        """Runs are grouped by their rows, so that no sorting ranks unlike ones together."""
        ours = dataset.fingerprint if (dataset := self.document.dataset) else ""
        groups = list(dict.fromkeys([ours, *(run.run.data_fingerprint for run in self.runs)]))
        names = [*dict.fromkeys(map(self.plots.metric_of, self.runs)), "loss"]
        headings = [
            tr("Run"),
            tr("Rows"),
            tr("Notes"),
            *map(score_title, names),
            tr("Weights of epoch"),
            tr("Epochs run"),
            tr("Parameters"),
            *(say(difference.title) for difference in self._differences),
        ]
        lines = []
        for index, run in enumerate(self.runs):
            group, record = groups.index(run.run.data_fingerprint), run.run
            scores = record.selection_scores
            cells = [
                Cell(run.name, run.created),
                Cell(tr("other rows {number}", number=group) if group else tr("the open rows")),
                Cell(self._marks(run)),
                *(_score_cell(name, scores) for name in names),
                *(Cell(epoch_text(each), each) for each in (record.weights_epoch, record.epochs)),
                Cell(f"{run.parameters:,}", run.parameters),
                *(cell_of(tr("{name}", name=each.values[index])) for each in self._differences),
            ]
            lines.append(Line(run.id, cells, group))
        self.table.show_lines(headings, lines)
        self._pages.setCurrentWidget(self.table if lines else self.empty)
        if lines and not self.table.chosen:
            self.table.select_rows([0])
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
        self.clear.setVisible(bool(self.overlays))
        for tool in (self.compare, self.overlay, self.keep, self.delete):
            tool.setEnabled(bool(selected))
        for tool in (self.restore, self.rename, self.export):
            tool.setEnabled(len(selected) == 1)
        self.overlay.setChecked(
            bool(selected) and all(Stored(r.id) in self.overlays for r in selected)
        )
        self.keep.setChecked(bool(selected) and all(run.kept for run in selected))
        self.plots.show_runs(self.runs, selected)

    def _compare(self) -> None:
        names = [run.name for run in self.selected]
        self.rivals.add_as_they_are(
            {
                f"{run.name} ({place})" if names.count(run.name) > 1 else run.name: run.project
                for place, run in enumerate(self.selected, start=1)
            }
        )

    def _overlay(self) -> None:
        selected = self.selected
        if missing := [run for run in selected if Stored(run.id) not in self.overlays]:
            for run in missing[: len(COLOURS)]:
                self.archive.overlay(run)
        else:
            for run in selected:
                self.overlays.hide(Stored(run.id))

    def _restore(self) -> None:
        self.archive.restore(self.selected[0], partial(self.navigation.show, "build"))

    def _keep(self) -> None:
        for run in self.selected:
            self.archive.keep(run, self.keep.isChecked())

    def _rename(self) -> None:
        self._renamed = run = self.selected[0]
        index = self.table.cells.index([line.key for line in self.table.lines].index(run.id), 0)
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
