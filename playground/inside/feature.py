"""Inside: how does it compute, and what has it learned?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QWidget

from engine.design.graph import INPUT
from engine.probes.instrument import WeightsCopy
from engine.probes.observer import Look, Observer, Query
from engine.shapes import Array
from playground.feature import Action, Feature, Screen, Tab
from playground.inside.choices import choices_of
from playground.inside.view import InsideScreen
from playground.plots.network.drawing import Drawing, figure_zoom
from playground.plots.network.layout import framing_for
from playground.plots.network.marks import Stop
from playground.plots.network.picture import NetworkPicture
from playground.plots.network.spaces import SpacesStrip
from playground.plots.plot import WIDE_FIGURE
from playground.state.workbench import Workbench
from playground.widgets.page import Page
from playground.widgets.text import tr


class Inside(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.page = Page(partial(InsideScreen, workbench))

    def screens(self) -> Sequence[Screen]:
        stops = {"neurons": Stop(), "diagram": Stop(), "steps": Stop("forward", INPUT)}
        states = {name: partial(self._start_at, stop) for name, stop in stops.items()}
        question = tr("How does it compute, and what has it learned?")
        return [
            Screen(
                "inside", tr("Inside"), question, [Tab("inside", tr("Inside"), self.page, states)]
            )
        ]

    def _start_at(self, stop: Stop) -> None:
        self.page.view.walk.go_to(stop)

    def actions(self) -> Sequence[Action]:
        pictures: dict[str, tuple[str, type[Drawing]]] = {
            "export-diagram": (tr("Export the neuron diagram…"), NetworkPicture),
            "export-spaces": (tr("Export the data as each layer sees it…"), SpacesStrip),
        }
        return [
            Action(
                "file/pictures",
                name,
                text,
                partial(self._export, text, kind),
                enabled=self._can_look,
            )
            for name, (text, kind) in pictures.items()
        ]

    def _can_look(self) -> bool:
        return not self.document.obstacle

    def _export(self, title: str, kind: type[Drawing]) -> None:
        self.export_picture(title, partial(self._save, kind))

    def _save(self, kind: type[Drawing], path: Path) -> None:
        """A figure has a look of its own, since it has more room and the screen may be hidden."""
        document, choices = self.document, choices_of(self.workbench.navigation)
        survey, dataset, settings = document.survey, document.fold, document.project.training
        room = framing_for(QSizeF(WIDE_FIGURE) / figure_zoom(WIDE_FIGURE))
        framing = replace(room, focus=choices.focus, firsts=tuple(choices.firsts.items()))
        query = Query(framing, choices.mode, choices.seed, choices.filters, choices.pick)

        def write(look: Look) -> None:
            drawing = kind()
            drawing.show_value(look)
            drawing.deleteLater()
            drawing.save(path)

        def look(weights: dict[str, Array] | None) -> None:
            if weights and dataset:
                observer = partial(Observer, survey, dataset, settings)
                document.jobs.start(
                    None, lambda _: observer().look(weights, query), write, owner=self
                )

        self.training.read(WeightsCopy, look)
