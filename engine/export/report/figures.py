"""The pictures of scores, of the threshold and of promises kept, as SVG."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.evaluation.comparison import NETWORK, Standing, shown_range
from engine.evaluation.conclusion import with_range
from engine.evaluation.outcomes import Flagging, Promises
from engine.export.report.markup import Markup, svg, tag
from engine.messages import Message
from engine.training.intervals import Interval
from engine.training.metrics import METRICS

WIDTH, HEIGHT = 340, 250
LEFT, RIGHT, TOP, BOTTOM = 60, 322, 10, 206
LINE = 30
MIDDLE = {"text_anchor": "middle"}


def beside(metric: str, compared: Sequence[Standing], rows: Message) -> Markup:
    (low, high), parts = shown_range(metric, compared), []
    for number, each in enumerate(compared):
        y, kind = LINE * (number + 0.6), "mine" if each.kind == NETWORK else "other"
        parts.append(tag("text", each.label, x=0, y=y + 4, class_="name"))
        score = with_range(metric, each.value, each.interval)
        parts.append(tag("text", score, x=720, y=y + 4, text_anchor="end", class_="name"))
        parts.append(tag("path", d=f"M130 {y}H490", class_="grid"))
        if low <= each.value <= high:
            ends = each.interval or (each.value, each.value)
            left, right, at = np.interp([*ends, each.value], [low, high], [130, 490]).tolist()
            parts.append(tag("path", d=f"M{left:.1f} {y}H{right:.1f}", class_=f"curve {kind}"))
            parts.append(tag("circle", cx=at, cy=y, r=4.5, class_=f"dot {kind}"))
        else:
            is_low = each.value < low
            parts.append(tag("text", "←" if is_low else "→", x=130 if is_low else 478, y=y + 4))
    title = Message("Beside other models")
    about = Message("{place}: {reason}", place=rows, reason=Message(METRICS[metric].label))
    caption = tag("figcaption", tag("b", title), tag("span", about, class_="note"))
    return tag("figure", caption, svg(title, 720, LINE * len(compared) + 6, *parts))


class _Square:
    """Two axes of shares over the same range, with the diagonal."""

    def __init__(self, ends: Interval, across: Message, up: Message) -> None:
        self.ends, self.parts = ends, []
        tenths = round(10 * (ends[1] - ends[0]))
        for share in np.arange(ends[1], ends[0] - 1e-9, -0.2 if tenths > 5 else -0.1):
            (x, y), text = self.at(share, share), f"{share:z.0%}"
            self.parts += [
                tag("path", d=f"M{LEFT} {y:.1f}H{RIGHT}", class_="grid"),
                tag("text", text, x=LEFT - 6, y=y + 4, text_anchor="end"),
                tag("text", text, x=x, y=BOTTOM + 17, **MIDDLE),
            ]
        turned = f"translate(13 {(TOP + BOTTOM) // 2}) rotate(-90)"
        self.parts.append(tag("text", across, x=(LEFT + RIGHT) // 2, y=HEIGHT - 6, **MIDDLE))
        self.parts.append(tag("text", up, transform=turned, **MIDDLE))
        self.line(ends, ends, "kept")

    def at(self, x: float, y: float) -> tuple[float, float]:
        across, up = np.interp(x, self.ends, [LEFT, RIGHT]), np.interp(y, self.ends, [BOTTOM, TOP])
        return float(across), float(up)

    def line(self, x: Iterable[float], y: Iterable[float], kind: str) -> None:
        path = "L".join("{:.1f} {:.1f}".format(*place) for place in map(self.at, x, y, strict=True))
        self.parts.append(tag("path", d=f"M{path}", class_=kind))

    def dot(self, x: float, y: float) -> None:
        across, up = self.at(x, y)
        self.parts.append(tag("circle", cx=across, cy=up, r=3.5, class_="dot mine"))

    def figure(self, title: Message) -> Markup:
        picture = svg(title, WIDTH, HEIGHT, *self.parts)
        return tag("figure", tag("figcaption", tag("b", title)), picture)


def gains(flagging: Flagging) -> Markup:
    chart = _Square((0, 1), Message("rows flagged, likeliest first"), Message("found"))
    curves, flagged = flagging.curves.thinned(120), flagging.outcome.flagged.value
    chart.line(curves.flagged, curves.recall, "curve mine")
    chart.line([flagged, flagged], [0, 1], "")
    chart.dot(flagged, flagging.outcome.recall.value)
    return chart.figure(Message("Which rows to flag"))


def _promises(promises: Promises, across: Message, up: Message) -> _Square:
    chart = _Square(promises.shown_range, across, up)
    chart.line(promises.promised, [share.value for share in promises.kept], "curve mine")
    for promised, share in zip(promises.promised, promises.kept, strict=True):
        chart.line([promised, promised], share.interval or [share.value] * 2, "")
        chart.dot(promised, share.value)
    return chart


def reliability(promises: Promises) -> Markup:
    chart = _promises(promises, Message("probability given"), Message("how often it happened"))
    return chart.figure(Message("Can the probabilities be trusted?"))


def coverage(name: str, promises: Promises) -> Markup:
    chart = _promises(promises, Message("interval"), Message("true values inside"))
    question = Message("Do the intervals hold?")
    return chart.figure(Message("{place}: {reason}", place=name, reason=question))
