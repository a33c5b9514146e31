"""Axis ranges and ticks. Ranges are round and change rarely, since redrawing an axis is costly."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10

import numpy as np

from engine.shapes import Array
from playground.widgets.text import number_text

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
Ticks = tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Scale:
    """On a log scale, `low`, `high` and the ticks' places are powers of ten."""

    low: float
    high: float
    ticks: Ticks = ()
    log: bool = False

    def place(self, values: Array) -> Array:
        """Return where values go. Those off the scale, such as 0 on a log one, sit on its edge."""
        if self.log:
            values = np.log10(np.maximum(values, 1e-300))
        return np.asarray(np.clip(values, self.low, self.high))


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


def _tick_text(value: float, step: float) -> str:
    if abs(value) < step * 1e-6:
        return "0"
    if step >= 1e6 or step < 1e-4:
        return number_text(value)
    if step >= 1000:
        return f"{value / 1000:,.0f}k"
    return f"{value:,.{max(0, -floor(log10(step)))}f}"


def exact_scale(low: float, high: float, count: int = 4) -> Scale:
    """Return just that range, with round ticks inside it."""
    step = _round_step((high - low) / count)
    places = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    return Scale(low, high, tuple((n * step, _tick_text(n * step, step)) for n in places))


def percent_scale(high: float, low: float = 0) -> Scale:
    """Return that range of shares, with its ticks in percent."""
    ticks = exact_scale(100 * low, 100 * high, 5 if high - low < 1 else 2).ticks
    return Scale(low, high, tuple((at / 100, f"{text}%") for at, text in ticks))


def linear_scale(low: float, high: float, current: Scale | None = None, count: int = 5) -> Scale:
    """Return a round range that holds the values, or `current` while that still suits them."""
    if not (isfinite(low) and isfinite(high)):
        low, high = 0, 1
    if high - low <= max(1e-6 * max(abs(low), abs(high)), 1e-300):
        pad = abs(low) * 0.1 or 1
        low, high = low - pad * (low != 0), high + pad
    if current and current.ticks and not current.log:
        holds = current.low <= low and high <= current.high
        if holds and high - low > 0.4 * (current.high - current.low):
            return current
    step = _round_step((high - low) / (2 * count))
    return exact_scale(
        min(floor(low / step) * step, low), max(ceil(high / step) * step, high), count
    )


def _power_text(power: float) -> str:
    return (
        f"{10**power:.1g}".replace("e+0", "e")
        if -3.1 < power < 1
        else (
            f"{10**power:.0f}"
            if 1 <= power < 3.1
            else "10" + str(round(power)).translate(SUPERSCRIPTS)
        )
    )


def log_scale(values: Array, current: Scale | None = None) -> Scale:
    positive = values[np.isfinite(values) & (values > 0)]
    low, high = (log10(positive.min()), log10(positive.max())) if positive.size else (-3, 0)
    low -= bool(positive.size < np.isfinite(values).sum())  # room for the zeros, below the rest
    if current and current.log and 0 <= low - current.low < 2 and 0 <= current.high - high < 1.5:
        return current
    bottom, top = floor(low), ceil(high)
    top += top == bottom
    step = ceil((top - bottom) / 6)
    powers: list[float] = list(range(top, bottom - 1, -step))
    if top - bottom <= 2 and bottom >= -3 and top <= 3:
        powers += [power + log10(3) for power in range(bottom, top)]
    return Scale(
        bottom, top, tuple((power, _power_text(power)) for power in sorted(powers)), log=True
    )


def named_scale(names: Sequence[str], room: int, first: float = 0) -> Scale:
    """Return a place for each name, with ticks for the last and as many others as fit."""
    last = len(names) - 1
    step = ceil(len(names) / max(room, 1))
    shown = [n for n in range(0, last, step) if last - n >= step] + [last]
    return Scale(first - 0.5, first + last + 0.5, tuple((first + n, names[n]) for n in shown))
