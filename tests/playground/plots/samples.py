"""For every kind of plot: a value, another one, and where the first one's marks must be."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.analysis.sweeps import Spread
from engine.data.tables.columns import Column
from engine.data.targets import Targets
from engine.decisions.decision import Decision
from engine.decisions.thresholds import Curves
from engine.evaluation.comparison import Standing
from engine.evaluation.effects import Effect
from engine.evaluation.explanation import Explanation, Importance
from engine.evaluation.mistakes import Classified, Part
from engine.evaluation.outcomes import Band as Margin
from engine.evaluation.outcomes import Flagging, Promises, Share, outcome_of
from engine.messages import Message
from engine.probes.histograms import Histograms
from engine.probes.layers import LayerReading
from engine.probes.neurons import UnitShares
from engine.probes.prediction import Agreement, Confusion, Field, Points
from engine.probes.statistics import LayerFigures, Statistics
from engine.probes.timeline import Timeline
from engine.project import Project
from engine.runs.comparison import Band
from engine.runs.overlay import Overlay
from engine.runs.search import Board, Entry
from engine.training.answered import Answered
from engine.training.history import Curve, History
from playground.build.layers.distributions import Drift, LayerHistograms
from playground.build.layers.layer_map import LayerMap
from playground.build.layers.moment import Moment
from playground.build.layers.vitals import Vitals
from playground.inside.answers import Answer, AnswerBars, SharesPlot
from playground.inside.pad import Pad, Photo
from playground.lessons.board import DataPlot
from playground.lessons.slopes import SlopesPlot
from playground.plots.activations import ActivationPlot
from playground.plots.gradients import GradientPlot
from playground.plots.heat_map import Grid, HeatMap
from playground.plots.layers import Layers
from playground.plots.loss import Losses, LossPlot
from playground.plots.prediction import PredictionPlot
from playground.plots.race import RacePlot
from playground.plots.rivals import (
    Bands,
    Gradients,
    RivalCurves,
    RivalGradients,
    RivalSpreads,
    Series,
)
from playground.plots.scores import Point, ScorePlot, SweepScores
from playground.results.decision_cards import CoveragePlot
from playground.results.decision_plots import GainsPlot, PrecisionPlot, RocPlot
from playground.results.error_plots import (
    ConfusionPlot,
    Parts,
    PartsPlot,
    ResidualPlot,
    Residuals,
    SegmentsPlot,
    TimePlot,
)
from playground.results.explain_plots import Curve as EffectCurve
from playground.results.explain_plots import EffectPlot, Matters, MattersPlot, PixelPlot, Seen
from playground.results.interval_plots import BandPlot, Compared, PromisePlot, StandingsPlot
from playground.results.why_plot import Why, WhyPlot

BLUE, ORANGE, GREEN, PURPLE, YELLOW = range(5)
TITLES = {"dense1": "First", "output": "Output"}
IDS = tuple(TITLES)


@dataclass
class Sample:
    make: Callable
    value: object
    other: object
    """It has none of the marks."""
    marks: list[tuple[float, float, int | str]]
    """Places in the data's units, each with a series' number or the name of a theme's colour."""
    legend: list[str]
    axes: tuple[str, str]
    has_ticks: bool = True
    guides: tuple = ()
    """Marks that any value has, such as the line of chance."""


def line(start, end):
    return np.column_stack([np.arange(11.0), np.geomspace(start, end, 11)])


def losses():
    def run(scale, best):
        history = History(Curve(line(scale, scale / 100)), Curve(line(3 * scale, 3 * scale / 100)))
        return Losses(history, best, earlier=History(Curve(line(9 * scale, 9 * scale))))

    marks = [(5, 0.1, BLUE), (5, 0.3, ORANGE), (2, 9, "faint"), (10, 0.03, "text")]
    names = ["train", "validation", "last run", "○ best epoch 10"]
    yield Sample(LossPlot, run(1, 10), run(0.55, 0), marks, names, ("epoch", ""))

    def overlaid(level):
        one = Overlay("one", History(Curve(line(level / 5, level / 5))))
        return Losses(History(Curve(line(9, 0.002))), overlays=((one, YELLOW),))

    marks = [(2, 0.02, YELLOW)]
    yield Sample(LossPlot, overlaid(0.1), overlaid(1.5), marks, ["train"], ("epoch", ""))
    one, two = (Losses(History(Curve(np.array([[0, loss]])))) for loss in (0.7, 0.2))
    yield Sample(LossPlot, one, two, [(0, 0.7, BLUE)], ["train"], ("epoch", ""))


def reading(first, second, norms=(1.0, 1.0)):
    """Each layer's values are spread evenly from its number to the next."""
    values = np.linspace([first, second], [first + 1, second + 1], 640).T
    return LayerReading(IDS, Histograms.of(values), (0.5, None), dict(zip(IDS, norms, strict=True)))


def layers():
    def value(now, start, other):
        return Layers(now, TITLES, start, overlays=((Overlay("rival", layers=other), PURPLE),))

    one = value(reading(0, 2, (0.01, 1)), reading(0, 0, (0.1, 0.1)), reading(1, 1, (3, 3)))
    two = value(reading(2, 0, (0.5, 0.02)), reading(0, 0, (2, 2)), reading(0, 2, (0.004, 0.004)))
    marks = [(0.5, 1.3, BLUE), (2.5, 0.3, BLUE), (1.5, 1.85, PURPLE)]
    yield Sample(ActivationPlot, one, two, marks, ["now", "rival"], ("value", ""))
    marks = [(0, 0.01, GREEN), (1, 1, GREEN), (0.25, 0.1**1.5, GREEN), (0.2, 0.1, "faint")]
    marks += [(0.5, 3, PURPLE)]
    yield Sample(GradientPlot, one, two, marks, ["now", "start", "rival"], ("layer", ""))

    # One layer has a dot and no line, and many have strips in place of outlines.
    one, two = (
        Layers(replace(reading(0, 0), gradient_norms={"output": n}), TITLES) for n in (0.7, 0.2)
    )
    yield Sample(GradientPlot, one, two, [(0, 0.7, GREEN)], ["now"], ("layer", ""))

    def deep(starts):
        ids, values = tuple(map(str, range(40))), np.linspace(starts, starts + 1, 640).T
        layers = LayerReading(ids, Histograms.of(values), (None,) * 40, {})
        return Layers(layers, dict(zip(ids, ids, strict=True)))

    starts = np.repeat([0, 2], 20)
    marks, names = [(0.5, 30, BLUE), (2.5, 10, BLUE)], ["bluer is more common"]
    yield Sample(ActivationPlot, deep(starts), deep(2 - starts), marks, names, ("value", ""))


def predictions():
    def plane(side):
        second = np.tile(np.arange(8) >= 4, (8, 1)) == (side > 0)
        values = np.stack([~second, second], axis=-1).astype(float)
        # Each point is on the wrong side, so that it can be told from the shade behind it.
        train = Points(np.array([[0.6, 0.5], [-0.6, 0.5]]) * side, np.array([0, 1]))
        held_out = Points(np.array([[0.6, -0.2]]) * side, np.array([0]))
        ends = np.ones(2)
        return Field(-ends, ends, values, train, held_out, ("u", "v"), "y", ("no", "yes"))

    marks = [(-0.8, -0.8, BLUE), (0.8, -0.8, ORANGE)]
    yield Sample(PredictionPlot, plane(1), plane(-1), marks, ["no", "yes"], ("u", "v"))

    def unsure(side):
        return replace(plane(side), values=np.full((8, 8, 2), 0.5))

    marks = [(0.6, 0.5, BLUE), (-0.6, 0.5, ORANGE), (0.6, -0.2, BLUE)]
    for kind in (PredictionPlot, DataPlot):
        yield Sample(kind, unsure(1), unsure(-1), marks, ["no", "yes"], ("u", "v"))

    def curve(side):
        train = Points(np.array([[-0.5], [0.5]]) * side, np.array([-1.0, 1.0]))
        held_out = Points(np.array([[0.7]]) * side, np.array([0.0]))
        values, ends = np.full((50, 1), 0.5 * side), np.ones(1)
        return Field(-ends, ends, values, train, held_out, ("u",), "height", ())

    marks = [(-0.5, -1, BLUE), (0.7, 0, ORANGE), (0, 0.5, "text")]
    names = ["network", "train", "validation"]
    yield Sample(PredictionPlot, curve(1), curve(-1), marks, names, ("u", "height"))

    true, source = np.array([0.0, 2, 8, 10]), "validation rows, epoch 7"
    one, two = (Agreement(true, said, "validation", 7) for said in (true[::-1], true))
    marks = [(2, 8, BLUE), (8, 2, BLUE)]
    yield Sample(
        PredictionPlot,
        one,
        two,
        marks,
        [source, "perfect"],
        ("true", "predicted"),
        guides=[(4, 4, "faint")],
    )

    counts, labels = np.array([[9, 0], [9, 0]]), ("cat", "dog")
    marks, axes = [(0.2, 1.2, BLUE), (0.2, 0.2, ORANGE), (0.5, 1.5, "text")], ("predicted", "true")
    one, two = (Confusion(each, labels, "validation", 7) for each in (counts, 9 - counts))
    yield Sample(PredictionPlot, one, two, marks, ["right", "wrong", source], axes)
    one, two = (Classified(labels, each) for each in (counts, 9 - counts))
    yield Sample(ConfusionPlot, one, two, marks, ["right", "wrong"], axes)


def decisions():
    def flagging(*positive):
        chances = np.array([0.9, 0.8, 0.6, 0.4, 0.3, 0.1])
        answered = Answered(None, np.array(positive), np.column_stack([1 - chances, chances]))
        curves = Curves.of(answered.truth == 1, chances)
        return Flagging("y = 1", curves, outcome_of(answered, Decision()), 0.5)

    one, two, names = flagging(1, 1, 0, 1, 0, 0), flagging(0, 0, 1, 0, 1, 1), ["y = 1", "chance"]
    marks, axes = [(0.15, 2 / 3, BLUE), (1 / 3, 2 / 3, "text")], ("false positive rate", "recall")
    yield Sample(RocPlot, one, two, marks, names, axes, guides=[(0.8, 0.8, "faint")])
    yield Sample(PrecisionPlot, one, two, [(0.5, 1, BLUE)], names, ("recall", "precision"))
    yield Sample(
        GainsPlot, one, two, [(0.25, 0.5, BLUE)], names, ("rows flagged, likeliest first", "found")
    )

    def compared(*values):
        kinds = zip(("network", "linear"), values, strict=True)
        return Compared("f1", [Standing(k, Message(k), v, (v - 0.1, v + 0.1)) for k, v in kinds])

    marks = [(0.75, 1.4, BLUE), (0.35, 0.4, "muted")]
    yield Sample(StandingsPlot, compared(0.7, 0.4), compared(0.4, 0.7), marks, [], ("F1", ""))

    def promises(*kept):
        return Promises(np.array([0.1, 0.9]), [Share(k, (k - 0.1, k + 0.1)) for k in kept])

    make, marks = partial(PromisePlot, "Kept", "", ("said", "was")), [(0.1, 0.55, BLUE)]
    yield Sample(make, promises(0.5, 0.8), promises(0.2, 0.3), marks, ["perfect"], ("said", "was"))
    yield Sample(CoveragePlot, promises(0.5, 0.8), promises(0.2, 0.3), marks, [], ("interval", ""))

    def band(*truth):
        x = np.array([1.0, 5, 9])
        return Margin("price", 0.9, x, x - 1, x + 1, np.array(truth), None, None)

    marks, axes = [(5, 5, BLUE), (9, 2, ORANGE)], ("predicted price", "true")
    yield Sample(BandPlot, band(1, 5, 2), band(1, 8, 9), marks, ["90% interval"], axes)


def results():
    def sweep(*scores):
        points = [Point(str(x), x, Spread(*each)) for x, each in enumerate(scores, start=1)]
        return SweepScores(points, "Width", "Accuracy")

    one, two = sweep((0.2, 0.2, 0.2), (0.6, 0.4, 0.9)), sweep((0.9, 0.9, 0.9), (0.1, 0.1, 0.1))
    marks, rest = [(1, 0.2, BLUE), (2, 0.8, BLUE)], (["median and range"], ("Width", "Accuracy"))
    yield Sample(partial(ScorePlot, "Sweep", False), one, two, marks, *rest)
    yield Sample(partial(ScorePlot, "Sweep", True), one, two, [(1.25, 0.3, BLUE)], *rest)


def errors():
    predicted, residuals = np.arange(100.0), np.r_[np.tile([-3, 1, 3], 33), 500.0]
    one, two = (Residuals("price", predicted, each) for each in (residuals, -residuals))
    marks, names = [(49, 1, BLUE), (99, 3, ORANGE)], ["beyond the edge: 1"]
    yield Sample(ResidualPlot, one, two, marks, names, ("predicted price", "true − predicted"))

    def parts(*errors):
        found = [Part(n, None, 9, e, e - 1, e + 1) for n, e in zip("ab", errors, strict=True)]
        return Parts("By town", found, 1, "error", False, np.array([0, 10.0]), "week")

    one, two, names = parts(8, 2), parts(2, 8), ["95% interval"]
    yield Sample(PartsPlot, one, two, [(5, 1.5, BLUE), (8.6, 1.5, "text")], names, ("error", ""))
    yield Sample(SegmentsPlot, one, two, [(5, 1.26, BLUE)], names, ("error", ""))
    yield Sample(TimePlot, one, two, [(0, 8, BLUE), (2, 6.8, BLUE)], names, ("week", "error"))


def explanations():
    one, two = (
        Matters(Importance(("age", "income"), np.array([[4], [size]]), False), 0, "rent", 0)
        for size in (3, 1)
    )
    marks, axes = [(2.5, 0.5, BLUE)], ("mean change in rent", "")
    yield Sample(MattersPlot, one, two, marks, ["click a column for its effect"], axes)

    age, answers = Column("age", "number", np.arange(3.0)), np.array([[0, 2, 4.0], [0, 4, 8]])
    one, two = (
        EffectCurve(Effect(age, each[..., None]), 0, "rent", False)
        for each in (answers, answers[:, ::-1])
    )
    marks = [(1.6, 4.8, BLUE), (1.8, 7.2, BLUE)]
    yield Sample(EffectPlot, one, two, marks, ["average"], ("age", "rent"))

    def why(age, town):
        steps, values = {"age": age, "town": town}, {"age": "31", "town": "Ely"}
        found = Explanation("rent", False, 10, 10 + age + town, steps, 0, values)
        return Why("Why row 3?", found, [*steps], {"age": (), "town": ("Ely", "Rye")})

    marks, names = [(12, 2.5, ORANGE), (13.5, 1.5, BLUE)], ["raises", "lowers"]
    yield Sample(WhyPlot, why(4, -1), why(-1, 5), marks, names, ("", ""), has_ticks=False)

    pixels = np.array([[1.0, 0], [0, -1]])
    one, two = (Seen("Which pixels", "", np.zeros((2, 2)), each) for each in (pixels, -pixels))
    marks = [(0.5, 1.5, ORANGE), (1.5, 0.5, BLUE)]
    yield Sample(PixelPlot, one, two, marks, names, ("", ""), has_ticks=False)


def moments():
    def moment(first, second, dead):
        def frame(epoch, layers):
            figures = {
                node_id: LayerFigures(0, 1, share, None)
                for node_id, share in zip(IDS, dead, strict=True)
            }
            return Statistics(epoch, epoch, layers, figures, {"activations": layers.activations})

        frames = (frame(0, reading(second, first)), frame(10, reading(first, second)))
        return Moment(Timeline(frames), 1, TITLES, "dead", "activations")

    one, two = moment(0, 2, (0.9, 0.3)), moment(2, 0, (0, 0))
    marks, names = [(0.5, 1.3, BLUE), (2.5, 0.3, BLUE)], ["share of each layer's values"]
    yield Sample(LayerHistograms, one, two, marks, names, ("value", ""))
    broken = moment(0, np.nan, (0, 0))
    yield Sample(
        LayerHistograms,
        broken,
        moment(0.8, 0, (0, 0)),
        [(0.5, 1.3, BLUE)],
        ["some not finite"],
        ("value", ""),
    )
    marks = [(2, 2.5, BLUE), (8, 0.5, BLUE)]
    yield Sample(Drift, one, two, marks, ["Activations"], ("epoch", ""))
    marks, axes = [(0.8, 1.5, "warning"), (0.15, 0.5, "good")], ("update = step ÷ weights", "")
    yield Sample(Vitals, one, two, marks, ["usual", "unusual"], axes)
    one, two = moment(0, 2, (0.55, 1)), moment(0, 2, (1, 0))
    marks = [(5, 1.5, "accent"), (5, 0.5, "text")]
    yield Sample(LayerMap, one, two, marks, ["by layer, over time"], ("epoch", ""))


def neurons():
    targets = Targets(task="classification", names=("y",), labels=("cat", "dog", "fox"))
    one = Answer(targets, np.array([[0.6, 0.4, 0]]), np.array(1))
    two = Answer(targets, np.array([[0, 0, 1.0]]), np.array(1))
    marks = [(0.5, 2.5, BLUE), (0.3, 1.5, "good")]
    yield Sample(AnswerBars, one, two, marks, ["true"], ("", ""))

    x, parts = np.linspace(0, 1, 31), np.array([[1.0], [2.0]]).repeat(31, axis=1)
    one, two = (
        UnitShares(x, "", np.arange(2), each, 0 * x, 0) for each in (parts, 5 * parts - 4.6)
    )
    marks = [(0.5, 1, BLUE), (0.5, 2, ORANGE), (0.5, 3, "text")]
    yield Sample(SharesPlot, one, two, marks, ["their sum, with the bias"], ("input", ""))

    marks = [(2, 0.964, BLUE), (3, 0.995, BLUE)]
    yield Sample(SlopesPlot, "tanh", "relu", marks, ["slope g′(z), dashed"], ("z", ""))

    colours = ([0.28, 0.79, 0.62], [0, 0, 0])
    one, two = (Photo(np.full((2, 2, 3), c)) for c in colours)
    yield Sample(Pad, one, two, [(0.5, 0.5, GREEN)], ["draw over it"], ("", ""), has_ticks=False)


def rivals():
    def curves(*levels):
        epochs, flat = line(1, 1).T
        bands = (Band(epochs, level * flat, level * flat / 2, level * flat * 2) for level in levels)
        series = [*map(Series, ("wide", "deep"), (PURPLE, YELLOW), bands, strict=False)]
        return Bands("Validation loss", series, "5 seeds")

    marks = [(2, 0.1, PURPLE), (1, 0.15, PURPLE), (8, 0.01, YELLOW)]
    yield Sample(RivalCurves, curves(0.1, 0.01), curves(0.01, 0.1), marks, ["5 seeds"], ("", ""))

    def gradients(*norms):
        series = [
            *map(Series, ("wide", "deep"), (PURPLE, YELLOW), map(np.array, norms), strict=False)
        ]
        return Gradients(series, "first seed")

    one, two = gradients([1, 1], [1e-4, 1e-3, 0.1]), gradients([1e-4, 1e-4], [1, 1, 1])
    marks = [(0, 1, PURPLE), (0.25, 1, PURPLE), (0.5, 1e-3, YELLOW)]
    for kind in (RivalGradients, RivalSpreads):
        yield Sample(kind, one, two, marks, ["first seed"], ("", ""))

    def race(loss, seconds):
        first = Entry(Project(), 5, 1, 1.0, 1, None)
        entries = (first, replace(first, loss=loss, seconds=seconds))
        return Board(entries, (0,), ((1, 1.0), (seconds, 0.9))), 10

    marks, axes = [(5, 110, BLUE), (5, 95, "good")], ("Seconds", "Loss, % of the first design's")
    yield Sample(RacePlot, race(1.1, 5), race(1.12, 9), marks, ["blend", "all folds"], axes)

    def grid(*scores):
        return Grid(np.reshape(scores, (2, 2)), "r2", "Width", ["2", "4"], "Rate", ["0.1", "1"])

    one, two = grid(0.9, 0.1, 0.1, 0.7), grid(np.nan, 0.9, 0.5, np.nan)
    marks, names = [(-0.3, 0.3, "good"), (1.3, 1.3, "good")], ["R²: stronger is better"]
    yield Sample(HeatMap, one, two, marks, names, ("Width", "Rate"))


SAMPLES = [
    *losses(),
    *rivals(),
    *layers(),
    *predictions(),
    *results(),
    *errors(),
    *explanations(),
    *decisions(),
    *moments(),
    *neurons(),
]
