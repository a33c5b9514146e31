"""One rival: its name, what sets it apart, a picture of it, its score and its layers."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLineEdit,
    QMenu,
    QSizePolicy,
)

from engine.probes.instrument import Snapshot
from engine.runs.results import Summary, common_metric
from engine.runs.store import MAX_NAME
from playground.compare.layer_steppers import LayerSteppers
from playground.compare.pictures import NAMES, Pictures
from playground.compare.variations import Edit, add_variations, refill
from playground.plots.network.labels import paint_legend
from playground.plots.plot import Plot
from playground.state.lineup import COLOURS, Lineup, Rival
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, button, dot, icon_button
from playground.widgets.figure import Figure, figure_button, paint_title
from playground.widgets.layouts import column, frame, row
from playground.widgets.painting import LEFT, draw_text
from playground.widgets.scores import ends_text, score_text, scored_title
from playground.widgets.terms import link_terms
from playground.widgets.text import FittedLabel, as_tooltip, describe, label, say, tr
from playground.widgets.theme import em, font, theme, tokens


class RivalColumn(QFrame, Figure):
    def __init__(self, workbench: Workbench, slot: int) -> None:
        super().__init__()
        self.rivals, self.navigation, self.slot = workbench.rivals, workbench.navigation, slot
        self.scoreboard = workbench.scoreboard
        self.setProperty("role", "plot")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.pictures = Pictures(workbench.document)
        self._shown: tuple[Summary, str] | None = None

        self.swatch, self.name = QLabel(), QLineEdit(maxLength=MAX_NAME)
        self.name.setProperty("role", "title")
        describe(self.name, tr("Name of the rival"), tr("Type here to rename it."))
        self.name.editingFinished.connect(self._rename)
        self.count, self.differs = label(role="caption"), FittedLabel(role="caption")
        self.changes = QMenu(self, toolTipsVisible=True)
        self.changes.aboutToShow.connect(self._list_changes)
        self.change = button(tr("Change") + " ⌄", None, tr("Change this rival in place."), "flat")
        self.change.setMenu(self.changes)
        self.save_button = figure_button(self)
        self.remove = icon_button("close", tr("Remove this rival"), self._remove)

        self.score_name, self.range = FittedLabel(role="caption"), FittedLabel(role="caption")
        self.score, self.loss = FittedLabel("–"), FittedLabel(role="caption")
        self.interval = FittedLabel(role="caption")
        link_terms(self.count, self.score_name, self.loss)
        self.layers = LayerSteppers(self._edit)
        self.view = Combo()
        describe(self.view, tr("View"), tr("What to show of this rival's first seed."))
        self.view.addItems([view.title for view in self.pictures.views])
        self.view.setCurrentIndex(self.navigation.choices.get(self._choice, 0))
        self.open = button(tr("Open in Build"), self._open)
        self.open.setProperty("role", "compact")
        self.open.setCheckable(True)
        lines = self.score_name, self.score, self.interval, self.range, self.loss
        figures = frame(column(*lines, None, spacing=0))
        buttons = frame(column(self.view, self.open, None, spacing=4))
        self._controls = column(figures, self.layers, buttons)
        self._side = frame(self._controls)
        header = row(self.swatch, self.name, self.count, self.save_button, self.remove, spacing=4)
        self._body = body = row(self.pictures, self._side)
        body.setStretch(0, 1)
        (second := row(self.differs, self.change)).setStretch(0, 1)
        self._second, self.brief = frame(second), FittedLabel(role="strong")
        self.brief.hide()
        self._whole = column(header, self._second, self.brief, body, spacing=0, margins=(10, 8))
        self._whole.setStretchFactor(body, 1)
        self.setLayout(self._whole)
        self.view.currentIndexChanged.connect(self._choose_view)
        theme().changed.connect(self._restyle)
        self._choose_view()

    @property
    def _choice(self) -> str:
        return f"view of rival {self.slot}"

    @property
    def rival(self) -> Rival:
        return self.rivals.lineup[self.slot]

    def _choose_view(self) -> None:
        self.navigation.choices[self._choice] = self.view.currentIndex()
        self.pictures.choose(self.view.currentIndex())

    def strip(self, is_bare: bool, picture: str | None, has_score: bool) -> None:
        """A bare column has only its name, its picture and perhaps its score."""
        for control in (self._second, self._side, self.remove, self.count):
            control.setHidden(is_bare)
        self.brief.setVisible(is_bare and has_score)
        self._whole.setContentsMargins(*((3, 6, 3, 3) if is_bare else (10, 8, 10, 8)))
        self.pictures.choose(NAMES.index(picture) if picture else self.view.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def _restyle(self) -> None:
        """The controls go beside the picture or under it, whichever leaves it larger."""
        width, height = self.width(), self.height() - em(4.5)
        roomy = width > em(27) and height > em(22)
        beside, under = max(em(8.5 if roomy else 6.8), self.open.sizeHint().width()), em(6.3)
        is_under = width > em(19) and min(width, height - under) > min(width - beside, height)
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._body.setDirection(down if is_under else across)
        self._controls.setDirection(across if is_under else down)
        for place in range(self._controls.count()):
            self._controls.setStretch(place, 1 if is_under or place == 1 else 0)
        self._side.setMinimumSize(*((0, under) if is_under else (beside, 0)))
        self._side.setMaximumSize(*((width, under) if is_under else (beside, self.height())))
        self.score.setFont(font(2.6 if roomy and not is_under else 1.9, bold=True))
        self.swatch.setPixmap(dot(tokens().colour(COLOURS[self.slot])).pixmap(em(1.3)))

    def show_rival(self, differences: str) -> None:
        rival, is_linked = self.rival, self.rivals.lineup.linked == self.slot
        self.pictures.show_rival(rival)
        self._shown = None
        self.name.setText(rival.name)
        self.name.setCursorPosition(0)
        self.count.setText(tr("{count:,} parameters", count=rival.parameters))
        self.differs.setText(differences)
        self.differs.setToolTip(as_tooltip(differences))
        self.layers.show_project(rival.project)
        self.open.setChecked(is_linked)
        self.open.setText(tr("Follows Build") if is_linked else tr("Open in Build"))
        describe(
            self.open,
            self.open.text(),
            tr("Edits in Build change this rival. Click to end that.")
            if is_linked
            else tr("Edit it in Build, which also gets the weights of its first seed."),
        )

    def show_standing(self, summary: Summary, snapshot: Snapshot | None) -> None:
        if snapshot:
            self.pictures.show_snapshot(snapshot)
        elif error := summary.results[0].error:
            self.pictures.picture.show_empty(say(error))
        if (shown := (summary, common_metric(self.scoreboard.metric, [summary]))) != self._shown:
            self._shown = shown
            self._show_score(*shown)

    def _show_score(self, summary: Summary, metric: str) -> None:
        first, spread = summary.results[0], summary.spread(metric)
        self.score_name.setText(scored_title("train" if first.train else "validation", metric))
        self.score.setText(score_text(metric, spread and spread.median))
        self.brief.setText(f"  {self.score_name.text()} {self.score.text()}")
        likely = first.validation and ends_text(metric, summary.interval(metric))
        self.interval.setText(tr("likely {range}", range=likely) if likely else "")
        loss = score_text("loss", own.median if (own := summary.spread("loss")) else None)
        self.loss.setText(tr("Loss {loss}", loss=loss))
        errors = [result.error for result in summary.results if result.error]
        if errors and first.stopped != "failed":
            self.range.setText(tr("{count} diverged", count=len(errors)))
        else:
            ends = spread and len(summary.results) > 1 and ends_text(metric, spread[1:])
            self.range.setText(tr("seeds {range}", range=ends) if ends else "")
        hint = tr(
            "The median over the seeds, its 95% interval on new rows, and the range of the seeds. "
            "Test rows are never used here."
        )
        self.score.setToolTip(as_tooltip(say(errors[0]) if errors else hint))

    def figure_title(self) -> str:
        return self.name.text() if self.pictures.picture.figure_title() else ""

    def figure_table(self) -> bytes | None:
        return self.pictures.picture.figure_table()

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        colours, picture, width = tokens(), self.pictures.picture, size.width()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.colour(COLOURS[self.slot])))
        painter.drawEllipse(QRectF(0, em(0.2), em(0.7), em(0.7)))
        painter.translate(em(), 0)
        top = paint_title(
            painter, size - QSizeF(em(), 0), self.name.text(), self.count.text()
        ).top()
        painter.translate(-em(), 0)
        score = f"{self.score_name.text()} {self.score.text()}"
        if notes := ", ".join(filter(None, (self.interval.text(), self.range.text()))):
            score += f" ({notes})"
        shown = tr("{view}, seed {seed}", view=self.pictures.title, seed=self.pictures.seed)
        for text, colour, height in (
            (score, colours.text, em(0.84)),
            (f"{shown} · {self.differs.text()}".strip(" ·"), colours.muted, em(0.7)),
        ):
            place = QRectF(0, top, width, 1.4 * height)
            draw_text(painter, place, text, colour, height, align=LEFT, shrink=0.7)
            top = place.bottom()
        if not isinstance(picture, Plot):
            paint_legend(painter, QRectF(0, top, width, em()), em(), changes=False)
            top += em()
        picture.paint_under_title(painter, QRectF(0, top, width, max(size.height() - top, 1)))

    def _edit(self, text: str, edit: Edit, sets_budget: bool = False) -> None:
        def edited(lineup: Lineup) -> Lineup:
            return lineup.edited(self.slot, edit(self.rival.project), sets_budget)

        self.rivals.edit(text, edited)
        self.layers.show_project(self.rival.project)  # a refused number must not stay

    def _list_changes(self) -> None:
        refill(self.changes)
        add_variations(self.changes, self._edit, self.rivals.lineup.budget is not None)

    def _rename(self) -> None:
        if self.name.isModified() and any(r.slot == self.slot for r in self.rivals.lineup.rivals):
            self.name.setModified(False)
            if (name := " ".join(self.name.text().split())) not in ("", self.rival.name):
                renamed = replace(self.rival, name=self.rivals.lineup.unused_name(name))
                self.rivals.edit(tr("Rename"), partial(Lineup.with_rival, rival=renamed))
            self.name.setText(self.rival.name)
        self.name.clearFocus()

    def _remove(self) -> None:
        self.rivals.edit(tr("Remove this rival"), partial(Lineup.without, slot=self.slot))

    def _open(self) -> None:
        if self.rivals.lineup.linked == self.slot:
            self.rivals.edit(tr("Stop following Build"), lambda old: replace(old, linked=None))
        else:
            self.open.setChecked(False)
            self.rivals.open_in_build(self.slot, partial(self.navigation.show, "build"))
