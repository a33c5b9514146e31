"""Curves over the epochs, as SVG."""

from collections.abc import Mapping
from math import ceil, floor, log10

import numpy as np

from engine.export.report.markup import Markup, svg, tag
from engine.messages import Message
from engine.shapes import Array

WIDTH, HEIGHT = 380, 260
LEFT, RIGHT, TOP, BOTTOM = 52, 364, 12, 220
LOG_RANGE = 300
"""Positive values that span more than this factor are drawn on a logarithmic axis."""


def round_ticks(low: float, high: float, least_step: float) -> list[float]:
    """Return round numbers that enclose the range."""
    if high - low <= 1e-4 * abs(high):
        high = low + (abs(low) / 10 or 1)
    rough = max((high - low) / 5, least_step)
    power = 10.0 ** floor(log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


def chart(title: Message, curves: Mapping[str, Array], kept_epoch: float) -> Markup:
    """`curves` holds (epoch, value) points by split. A dashed line marks `kept_epoch`."""
    finite = {split: points[np.isfinite(points).all(axis=1)] for split, points in curves.items()}
    finite = {split: points for split, points in finite.items() if len(points)}
    if not finite:
        return Markup()
    epochs, values = np.concatenate([*finite.values()]).T
    logarithmic = values.min() > 0 and values.max() > LOG_RANGE * values.min()

    def heights(values: Array) -> Array:
        return np.log10(values) if logarithmic else values

    across = round_ticks(0, max(epochs.max(), kept_epoch), 1)
    up = round_ticks(heights(values).min(), heights(values).max(), 1 if logarithmic else 1e-300)

    def x(epoch: float) -> float:
        return float(np.interp(epoch, [0, across[-1]], [LEFT, RIGHT]))

    def y(height: float) -> float:
        return float(np.interp(height, [up[0], up[-1]], [BOTTOM, TOP]))

    middle = {"text_anchor": "middle"}
    parts = [tag("text", Message("Epoch"), x=(LEFT + RIGHT) // 2, y=HEIGHT - 4, **middle)]
    parts += [tag("text", f"{tick:,.0f}", x=x(tick), y=BOTTOM + 17, **middle) for tick in across]
    for tick in up:
        text = f"1e{tick:.0f}" if logarithmic else f"{tick:.5g}"
        parts.append(tag("path", d=f"M{LEFT} {y(tick):.1f}H{RIGHT}", class_="grid"))
        parts.append(tag("text", text, x=LEFT - 6, y=y(tick) + 4, text_anchor="end"))
    parts.append(tag("path", d=f"M{x(kept_epoch):.1f} {TOP}V{BOTTOM}", class_="kept"))
    for split, points in finite.items():
        pairs = zip(points[:, 0], heights(points[:, 1]), strict=True)
        path = "L".join(f"{x(epoch):.1f} {y(height):.1f}" for epoch, height in pairs)
        parts.append(tag("path", d=f"M{path}h0", class_=f"curve {split}"))
    legend = (tag("span", Message(split), class_=f"key {split}") for split in finite)
    caption = tag("figcaption", tag("b", title), *legend)
    return tag("figure", caption, svg(title, WIDTH, HEIGHT, *parts))
