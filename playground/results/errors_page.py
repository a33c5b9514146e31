"""Errors: where the model goes wrong."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.evaluation.evaluation import Evaluation
from engine.evaluation.mistakes import (
    Classified,
    Mistakes,
    Part,
    by_class,
    by_column,
    classified,
    over_time,
)
from engine.evaluation.segments import Segments, errors_in_words, worst_segments
from engine.messages import Message, Progress
from engine.shapes import Array
from playground.plots.live import connected
from playground.results.error_plots import (
    ConfusionPlot,
    Parts,
    PartsPlot,
    ResidualPlot,
    Residuals,
    SegmentsPlot,
    TimePlot,
)
from playground.results.focus import Focus, focus_of, open_inside
from playground.results.marks import words
from playground.results.page import ResultsPage, open_page
from playground.results.row_list import Listed, RowList
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo
from playground.widgets.layouts import column, row
from playground.widgets.text import as_tooltip, describe, label, say, tr
from playground.widgets.theme import em

FEW_CLASSES = 5


class ErrorsPage(ResultsPage):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.mistakes: Mistakes | None = None
        self.conclusion, self.target, self.by = label(role="strong", wrap=True), Combo(), Combo()
        describe(self.target, tr("Target"), tr("Each target has errors of its own."))
        self.target.setMinimumWidth(em(9))
        self.target.activated.connect(self._choose_target)
        describe(
            self.by, tr("Column"), tr("The errors are shown for each of this column's values.")
        )
        self.by.setMinimumWidth(em(9))
        self.by.activated.connect(self._choose_column)

        self.confusion = connected(ConfusionPlot(), self.document)
        self.residuals = connected(ResidualPlot(), self.document)
        self.parts = connected(PartsPlot(), self.document)
        self.time = connected(TimePlot(), self.document)
        self.segments = connected(SegmentsPlot(), self.document)
        self.parts.header.insertWidget(1, self.by)
        self.confusion.picked.connect(self._list_cell)
        self.residuals.picked.connect(self._list_point)
        self.parts.picked.connect(self._list_value)
        for plot in (self.time, self.segments):
            plot.picked.connect(self._list_part)
        self.rows = RowList()
        self.rows.explain_wanted.connect(self._explain)
        self.rows.inside_wanted.connect(self._look_inside)

        self._top, bottom = row(), row()
        for card in (self.confusion, self.residuals, self.parts, self.time):
            self._top.addWidget(card, 1)
        bottom.addWidget(self.segments, 1)
        bottom.addWidget(self.rows, 2)
        self._rest, self._cards = column(), row()
        self._rest.addLayout(self._top, 10)
        self._rest.addLayout(bottom, 9)
        self._cards.addLayout(self._rest, 3)
        heading = row(self.conclusion, self.target, margins=(4, 0))
        heading.setStretch(0, 1)
        self.setLayout(layout := column(heading, self._cards))
        layout.setStretch(1, 1)

    @property
    def focus(self) -> Focus:
        assert self.evaluation
        return focus_of(self.workbench.navigation, self.evaluation.dataset)

    def refresh(self, evaluation: Evaluation) -> None:
        targets, self.mistakes = evaluation.targets, None
        target = 0 if targets.labels else self.focus.output or 0
        self.target.clear()
        self.target.addItems(targets.names)
        self.target.setCurrentIndex(target)
        self.target.setVisible(len(targets.names) > 1)
        self._arrange(evaluation)

        def work(progress: Progress) -> tuple[Mistakes, Classified | Residuals]:
            if targets.labels:
                return Mistakes.of(evaluation), classified(evaluation)
            true, said = evaluation.answered.truth[:, target], evaluation.predicted[:, target]
            residuals = Residuals(targets.names[target], said, true - said)
            _ = residuals.layout  # worked out here, off the window's thread
            return Mistakes.of(evaluation, target), residuals

        self.start("mistakes", None, work, self._show)

    def _arrange(self, evaluation: Evaluation) -> None:
        """Many classes need the whole height, and pictures more of it than bars do."""
        classes, has_columns = len(evaluation.targets.labels), bool(evaluation.dataset.raw.columns)
        is_tall = classes > FEW_CLASSES or not has_columns
        for plot in (self.confusion, self.residuals):
            for layout in (self._top, self._cards):
                layout.removeWidget(plot)
            (self._cards if is_tall else self._top).insertWidget(0, plot, 2 if is_tall else 1)
        self.confusion.setVisible(classes > 0)
        self.residuals.setVisible(not classes)
        self.parts.setVisible(classes > 0 or has_columns)
        self._rest.setStretch(0, 10 if classes or has_columns else 0)
        self.by.setVisible(has_columns)

    def _show(self, found: tuple[Mistakes, Classified | Residuals]) -> None:
        self.mistakes, overview = mistakes, _ = found
        if isinstance(overview, Classified):
            self.confusion.show_value(overview)
        else:
            self.residuals.show_value(overview)
        self.conclusion.setText(say(errors_in_words(mistakes, Segments([], 0))))
        wrong = mistakes.errors > 0
        if wrong.any():
            self._list(tr("The worst mistakes first"), partial(mistakes.worst_first, wrong))
        else:
            self._list(
                tr("No mistakes: the least sure first"), partial(mistakes.worst_first, ~wrong)
            )
        self.segments.hide()
        self.time.setVisible(bool(clock := mistakes.clock))
        if clock:
            self.start(
                "time",
                None,
                lambda _: over_time(mistakes, clock),
                partial(self._show_time, mistakes),
            )
        names = mistakes.column_names
        self.by.clear()
        if mistakes.classifies:
            self.by.addItem(tr("True class"), "")
        for name in names:
            self.by.addItem(name, name)
        self._show_column()
        if names:
            message, show = (
                Message("Looking for weak segments"),
                partial(self._show_segments, mistakes),
            )
            self.start("segments", message, partial(worst_segments, mistakes), show)

    def _value(self, mistakes: Mistakes, title: str, parts: list[Part]) -> partial[Parts]:
        overall = float(mistakes.errors.mean())
        return partial(Parts, title, parts, overall, say(mistakes.measure), mistakes.classifies)

    def _show_segments(self, mistakes: Mistakes, segments: Segments) -> None:
        self.conclusion.setText(say(errors_in_words(mistakes, segments)))
        hint = tr(
            "Segments of one or two columns that were tried: {count:,}.", count=segments.tried
        )
        self.conclusion.setToolTip(as_tooltip(hint))
        self.segments.setVisible(bool(segments.worst))
        self.segments.show_value(self._value(mistakes, tr("Worst segments"), segments.compared)())
        if segments.columns and self.focus.errors_by is None:
            self._show_column(segments.columns[0])

    def _show_time(self, mistakes: Mistakes, periods: list[tuple[float, Part]]) -> None:
        self.time.setVisible(len(periods) > 1)
        if len(periods) > 1 and (clock := mistakes.clock):
            times, parts = zip(*periods, strict=True)
            value = self._value(mistakes, tr("Over time"), list(parts))
            self.time.show_value(
                value(np.array(times), clock, mistakes.column(clock).type == "date")
            )

    def _show_column(self, suggested: str | None = None) -> None:
        if not ((mistakes := self.mistakes) and self.by.count()):
            return
        chosen = suggested if self.focus.errors_by is None else self.focus.errors_by
        is_binary = len(mistakes.evaluation.targets.labels) == 2
        elsewhere = (mistakes.clock, "" if is_binary else None)  # in Over time, and in Confusion
        usual = next((n for n in range(self.by.count()) if self.by.itemData(n) not in elsewhere), 0)
        self.by.setCurrentIndex(usual if chosen is None else max(self.by.findData(chosen), 0))
        name = self.by.currentData()
        title = tr("By {name}", name=name) if name else tr("By true class")
        self.start(
            "parts",
            None,
            lambda _: by_column(mistakes, name) if name else by_class(mistakes),
            lambda parts: self.parts.show_value(self._value(mistakes, title, parts)()),
        )

    def _choose_column(self) -> None:
        self.focus.errors_by = self.by.currentData()
        self._show_column()

    def _choose_target(self, target: int) -> None:
        if self.evaluation:
            self.focus.output = target
            self.refresh(self.evaluation)

    def _list(self, title: str, places: Callable[[], Array]) -> None:
        if mistakes := self.mistakes:
            show = partial(self.rows.show_rows, title)
            self.start("rows", None, lambda _: Listed.of(mistakes, places()), show)

    def _list_cell(self, true: int, said: int) -> None:
        if mistakes := self.mistakes:
            evaluation = mistakes.evaluation
            rows = (evaluation.answered.truth == true) & (evaluation.predicted == said)
            labels = evaluation.targets.labels
            title = tr("True {true}, predicted {said}", true=labels[true], said=labels[said])
            self._list(title, partial(mistakes.worst_first, rows))

    def _list_point(self, places: Array) -> None:
        self._list(tr("The rows at that point"), lambda: places)

    def _list_value(self, part: Part) -> None:
        self._list_part(part, f"{self.by.currentText()}: ")

    def _list_part(self, part: Part, prefix: str = "") -> None:
        if mistakes := self.mistakes:
            self._list(prefix + words(part.name), partial(mistakes.worst_first, part.rows))

    def _explain(self, index: int) -> None:
        self.focus.choose_row(index)
        open_page(self.workbench.navigation, "explain")

    def _look_inside(self, index: int) -> None:
        assert self.evaluation
        open_inside(self.workbench.navigation, self.evaluation.dataset, index)
