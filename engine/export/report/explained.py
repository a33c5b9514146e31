"""What matters, the columns' effects, and where the model errs. No single row is drawn."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.data.tables.dates import date_text
from engine.evaluation.effects import Effect, effect_of
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.explanation import (
    NOT_CAUSES,
    Importance,
    amount_text,
    output_names,
    sampled_rows,
    what_matters,
)
from engine.evaluation.mistakes import Mistakes, Part, by_class, by_column, over_time
from engine.evaluation.segments import FEWEST_ROWS, errors_in_words, worst_segments
from engine.evaluation.shapley import MAX_COLUMNS
from engine.export.report.curves import BOTTOM, HEIGHT, LEFT, RIGHT, TOP, WIDTH, round_ticks
from engine.export.report.markup import Markup, svg, table, tag
from engine.export.report.subject import Subject
from engine.messages import Message
from engine.shapes import Array

LISTED_COLUMNS, MOST_TARGETS, PERIODS = 10, 6, 8
DRAWN_EFFECTS, DRAWN_LEVELS = 4, 6
BAR_WIDTH, BLUE = 140, "#2f74e0"


def _bar(share: float) -> Markup:
    """A drawing, since a background colour would not be printed."""
    bar = tag(
        "rect", width=max(BAR_WIDTH * share, 1.0), height=12, rx=2, style=f"fill:{BLUE};stroke:none"
    )
    return tag("svg", bar, width=BAR_WIDTH, height=12, style="margin:.4em 0 0", aria_hidden="true")


def _targets(evaluation: Evaluation) -> list[tuple[int, list[Markup]]]:
    """Return each target with its heading. A single one needs none."""
    names = evaluation.targets.names
    return [
        (at, [tag("h3", name)] * (len(names) > 1)) for at, name in enumerate(names[:MOST_TARGETS])
    ]


def what_it_depends_on(subject: Subject) -> list[Markup]:
    evaluation = subject.evaluation
    if not (evaluation and 0 < len(evaluation.dataset.raw.columns) <= MAX_COLUMNS):
        return []
    model, rows, classes = (
        evaluation.model,
        sampled_rows(evaluation),
        len(evaluation.targets.labels),
    )
    importance, parts = what_matters(model, rows, subject.progress), [tag("p", NOT_CAUSES)]
    for target, heading in _targets(evaluation):
        output = None if classes > 2 else evaluation.positive if classes else target
        ranked = np.argsort(-importance.of(output), kind="stable").tolist()
        effects = (
            effect_of(model, rows, at, subject.progress, FEWEST_ROWS, DRAWN_LEVELS)
            for at in ranked[:DRAWN_EFFECTS]
        )
        figures = _figures(evaluation, [e for e in effects if len(e.places) > 1], output)
        parts += [
            *heading,
            _sizes(importance, output, ranked),
            tag("div", *figures, class_="pair", style="margin-top:1.5em;row-gap:1.2em"),
        ]
    how = Message("Each curve is the mean answer when that one column is changed in every row.")
    return [*parts, tag("p", how)]


def _sizes(importance: Importance, output: int | None, ranked: Sequence[int]) -> Markup:
    sizes = importance.of(output) * (100 if importance.is_probability else 1)
    unit = (
        Message("mean change in probability, in points")
        if importance.is_probability
        else Message("mean change")
    )
    lines = (
        (
            importance.columns[at],
            _bar(sizes[at] / (sizes.max() or 1)),
            amount_text(sizes[at], sizes.max()),
        )
        for at in ranked[:LISTED_COLUMNS]
    )
    return table([Message("Column"), "", unit], lines, "figures")


def _figures(evaluation: Evaluation, effects: Sequence[Effect], output: int | None) -> list[Markup]:
    """They share one scale, so that a small effect looks small."""
    if not effects:
        return []
    percent, names = evaluation.answered.classifies, output_names(evaluation.model)
    shown = [effect.liveliest if output is None else output for effect in effects]
    effects = list(map(Effect.ordered_by, effects, shown, strict=True))
    means = [
        effect.answers[:, :, at].mean(axis=0) * (100 if percent else 1)
        for effect, at in zip(effects, shown, strict=True)
    ]
    every = np.concatenate(means).tolist()
    up = round_ticks(0 if percent else min(every), max(every), 1e-300)
    return [
        _figure(effect, mean, names[at], up, percent)
        for effect, mean, at in zip(effects, means, shown, strict=True)
    ]


def _figure(effect: Effect, mean: Array, name: str, up: Sequence[float], percent: bool) -> Markup:
    places = effect.places
    ends = places[[0, -1]] + (0 if effect.is_curve else np.array([-0.5, 0.5]))
    x, y = (
        partial(np.interp, xp=ends, fp=[LEFT, RIGHT]),
        partial(np.interp, xp=[up[0], up[-1]], fp=[BOTTOM, TOP]),
    )

    parts = [
        tag("text", effect.axis_name, x=(LEFT + RIGHT) // 2, y=HEIGHT - 4, text_anchor="middle")
    ]
    for tick in up:
        text = f"{tick:.5g}%" if percent else f"{tick:.6g}"
        parts.append(tag("path", d=f"M{LEFT} {y(tick):.1f}H{RIGHT}", class_="grid"))
        parts.append(tag("text", text, x=LEFT - 6, y=float(y(tick)) + 4, text_anchor="end"))
    for at, text in _labels(effect):
        parts.append(tag("text", text, x=float(x(at)), y=BOTTOM + 17, text_anchor="middle"))
    points = np.column_stack([x(places), y(mean)]).tolist()
    if effect.is_curve:
        path = "M" + "L".join(f"{across:.1f} {height:.1f}" for across, height in points)
        parts.append(tag("path", d=path, style=f"stroke:{BLUE};stroke-width:2"))
    else:
        parts += [tag("circle", cx=across, cy=height, r=4, fill=BLUE) for across, height in points]
    title = Message("Effect of {name}", name=effect.column.name)
    about = Message("probability of {name}", name=name) if percent else name
    return tag(
        "figure",
        tag("figcaption", tag("b", title), " · ", about),
        svg(title, WIDTH, HEIGHT, *parts),
    )


def _labels(effect: Effect) -> list[tuple[float, str]]:
    places = effect.places
    if not effect.is_curve:
        room = (RIGHT - LEFT) // len(places) // 6
        return [(at, _cut(name, room)) for at, name in zip(places, effect.names, strict=True)]
    low, high = places[[0, -1]]
    if effect.column.type == "date":
        return [
            (day, date_text(day)[:10]) for day in low + (high - low) * np.array([0.12, 0.5, 0.88])
        ]
    return [(tick, f"{tick:.6g}") for tick in round_ticks(low, high, 1e-300) if low <= tick <= high]


def _cut(text: str, room: int) -> str:
    """A Chinese character is as wide as two letters."""
    widths = np.cumsum([1 + (ord(letter) > 0x2E80) for letter in text])
    return text if widths[-1] <= room else text[: max(int(np.sum(widths < room - 1)), 1)] + "…"


def where_it_errs(subject: Subject) -> list[Markup]:
    if not (evaluation := subject.evaluation):
        return []
    parts = []
    for target, heading in _targets(evaluation):
        mistakes = Mistakes.of(evaluation, target)
        segments = worst_segments(mistakes, subject.progress)
        lists: dict[Message | str, list[Part]] = {Message("Worst segments"): segments.compared}
        if mistakes.classifies:
            lists[Message("True class")] = by_class(mistakes)
        for name in [name for name in segments.columns if name != mistakes.clock][:1]:
            lists[name] = by_column(mistakes, name, FEWEST_ROWS)
        if clock := mistakes.clock:
            periods = [
                part for _, part in over_time(mistakes, clock, PERIODS) if part.count >= FEWEST_ROWS
            ]
            lists[Message("Over time")] = periods if len(periods) > 1 else []
        tables = (_errors(mistakes, title, found) for title, found in lists.items() if found)
        parts += [
            *heading,
            tag("p", errors_in_words(mistakes, segments)),
            *(tag("div", t, style="margin:1em 0") for t in tables),
        ]
    return parts


def _errors(mistakes: Mistakes, title: Message | str, parts: Sequence[Part]) -> Markup:
    largest, text = max(part.error for part in parts) or 1, mistakes.text
    lines = (
        (
            part.name,
            f"{part.count:,}",
            _bar(part.error / largest),
            text(part.error),
            f"{text(part.low)}–{text(part.high)}" if np.isfinite(part.high) else "",
        )
        for part in parts
    )
    return table(
        [title, Message("Rows"), "", mistakes.measure, Message("95% interval")], lines, "figures"
    )
