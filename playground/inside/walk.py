"""The pass of one example: its stops, their words, and the buttons that play them."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.design.graph import INPUT, OUTPUT
from engine.design.survey import Survey
from engine.probes.observer import Look
from engine.shapes import shape_text
from playground.inside.choices import Choices
from playground.plots.network.labels import tile_key
from playground.plots.network.marks import Phase, Stop
from playground.state.document import Document
from playground.widgets.controls import button, icon_button
from playground.widgets.layouts import frame, row
from playground.widgets.text import describe, say, tr
from playground.widgets.theme import icon

STOP_SECONDS, LONGEST_PHASE = 0.7, 7.0
FRAME_MS = 16


def stops_of(survey: Survey) -> list[Stop]:
    nodes = list(survey.facts)
    forward = [Stop("forward", node_id) for node_id in nodes]
    backward = [Stop("backward", node_id) for node_id in reversed(nodes) if node_id != INPUT]
    return [Stop(), *forward, Stop("loss"), *backward, Stop("update")]


def _scaling_words(look: Look) -> list[str]:
    """Why the tiles' numbers differ from those on the prediction's axes."""
    if look.encoder.target_scaling.changes_values:
        return [tr("Input and Output are in scaled units")]
    return [tr("Input is in scaled units")] * look.encoder.input_scaling.changes_values


def words_for(look: Look, stop: Stop) -> str:
    trace, node = look.trace, look.trace.nodes.get(stop.node)
    if stop.phase == "predict" or node is None:
        return "  ·  ".join([tile_key(look.portrait), *_scaling_words(look)])
    if stop.phase == "loss":
        return tr("The loss L: {formula}", formula=trace.loss_formula)
    if stop.phase == "update":
        return tr(
            "W ← W − η ∂L/∂W, tried for this example alone and not kept. Wires show the changes."
        )
    if stop.phase == "forward":
        parts = [say(stage.words.forward) for stage in node.stages]
        parts += [say(trace.head_formula)] * (stop.node == OUTPUT)
        if (weights := node.parameters.get("weight")) is not None and weights.ndim > 1:
            parts[0] += f" (W: {shape_text(weights.shape)})"
    elif node.stages[-1].error is None:
        parts = [tr("Nothing learns here or earlier, so the error goes no further.")]
    else:
        parts = [say(stage.words.backward) for stage in reversed(node.stages)]
    if trace.companions or any(each.dropped is not None for each in trace.nodes.values()):
        parts.append(tr("as in training"))
    return f"{say(look.survey.design[stop.node].title)}:  {'  ·  '.join(parts)}"


class Walk(QObject):
    moved = Signal()
    """To another stop."""
    advanced = Signal()
    """Within one."""

    def __init__(self, document: Document, choices: Callable[[], Choices], parent: QObject) -> None:
        super().__init__(parent)
        self.document, self._choices = document, choices
        self.progress, self._began = 1.0, 0.0
        self._goal: Stop | None = None
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        phases: dict[Phase, tuple[str, str]] = {
            "predict": (tr("Predict"), tr("Every value, as the finished network computes it.")),
            "forward": (tr("Forward"), tr("The values go from layer to layer, as in training.")),
            "loss": (tr("Loss"), tr("How far the answer is from the target.")),
            "backward": (tr("Backward"), tr("The error δ goes back from layer to layer.")),
            "update": (tr("Update"), tr("How each weight would change, and the loss with it.")),
        }
        self.phases = {
            phase: button(text, partial(self.play_phase, phase), hint, "phase")
            for phase, (text, hint) in phases.items()
        }
        for each in self.phases.values():
            each.setCheckable(True)
        self.previous, self.next = (
            button(sign, partial(self.step, by), role="small") for sign, by in (("‹", -1), ("›", 1))
        )
        describe(self.previous, tr("Previous stop"), tr("One stop earlier (Left arrow)."))
        describe(self.next, tr("Next stop"), tr("One stop further (Right arrow)."))
        self.play = icon_button("play", tr("Play the whole pass, or pause it"), self.toggle)
        self.play.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        group = frame(row(*self.phases.values(), spacing=0, margins=2), "screens")
        self.bar = frame(row(self.play, self.previous, group, self.next, spacing=4))

    @property
    def stop(self) -> Stop:
        return self._choices().stop

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def show_state(self) -> None:
        for phase, each in self.phases.items():
            each.setChecked(phase == self.stop.phase)
        self.previous.setEnabled(self.stop.phase != "predict")
        self.next.setEnabled(self.stop.phase != "update")
        self.play.setIcon(icon("pause" if self._goal else "play"))

    def _beside(self, by: int) -> Stop:
        stops = stops_of(self.document.survey)
        index = stops.index(self.stop) if self.stop in stops else 0
        return stops[min(max(index + by, 0), len(stops) - 1)]

    def step(self, by: int, _checked: bool = False) -> None:
        self.go_to(self._beside(by), animated=by == 1)

    def play_phase(self, phase: Phase, _checked: bool = False) -> None:
        if stops := [stop for stop in stops_of(self.document.survey) if stop.phase == phase]:
            self.go_to(stops[0], animated=len(stops) > 1, goal=stops[-1])
        self.show_state()

    def toggle(self) -> None:
        if self._goal:
            self.halt()
        else:
            start = Stop("forward", INPUT) if self.stop.phase == "update" else self._beside(1)
            self.go_to(start, animated=True, goal=Stop("update"))

    def halt(self) -> None:
        self._timer.stop()
        self.progress, self._goal = 1, None
        self.show_state()
        self.advanced.emit()

    def go_to(self, stop: Stop, animated: bool = False, goal: Stop | None = None) -> None:
        self._choices().stop, self._goal = stop, None if goal == stop else goal
        self.progress, self._began = 0 if animated else 1, perf_counter()
        self._timer.start() if animated else self._timer.stop()
        self.show_state()
        self.moved.emit()

    def _tick(self) -> None:
        seconds = min(STOP_SECONDS, LONGEST_PHASE / max(len(self.document.survey.facts), 1))
        seconds = {"loss": 2 * STOP_SECONDS}.get(self.stop.phase, seconds)
        self.progress = min((perf_counter() - self._began) / seconds, 1)
        if self.progress < 1:
            self.advanced.emit()
        elif self._goal and self._beside(1) != self.stop:
            self.go_to(self._beside(1), animated=True, goal=self._goal)
        else:
            self.halt()
