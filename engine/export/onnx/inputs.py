"""The encoder as ONNX operators. As in the app, it works in float64 until the values are scaled."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.data.array_inputs import ArrayInputs
from engine.data.encoder import Encoder
from engine.data.table_inputs import CALENDAR, CategoryInput, Fence, NumberInput
from engine.export.onnx.builder import Builder
from engine.export.onnx.ports import Port
from engine.export.onnx.spellings import listed, patterns
from engine.shapes import is_image

DTYPES = {"float": np.float32, "double": np.float64, "string": object}


def _column(g: Builder, x: str, index: int) -> str:
    return g.op("Gather", x, g.integers(index), axis=1)


EXTRAS: dict[str, Callable[[Builder, str], str]] = {
    "squares": lambda g, x: g.op("Mul", x, x),
    "product": lambda g, x: g.op("Mul", _column(g, x, 0), _column(g, x, 1)),
    "sines": lambda g, x: g.op("Sin", g.op("Mul", x, g.double(6))),
}


def _fenced(g: Builder, v: str, fence: Fence) -> str:
    """Runtimes lack Asinh for doubles, so it is written as sign(u) log(|u| + √(u² + 1))."""
    clipped = g.op("Clip", v, g.double(fence.low), g.double(fence.high))
    u = g.op("Div", g.op("Sub", v, clipped), g.double(fence.spread))
    root = g.op("Sqrt", g.op("Add", g.op("Mul", u, u), g.double(1)))
    asinh = g.op("Mul", g.op("Sign", u), g.op("Log", g.op("Add", g.op("Abs", u), root)))
    return g.op("Add", clipped, g.op("Mul", asinh, g.double(fence.spread)))


def _number(g: Builder, recipe: NumberInput, raw: str, port: Port) -> list[str]:
    v = g.cast(raw, np.float64)
    missing = g.op("Not", g.op("Less", g.op("Abs", v), g.double(1e100)))  # NaN or infinite
    if recipe.missing_code is not None:
        code = g.constant(recipe.missing_code, DTYPES[port.type])  # rounded as the input is
        missing = g.op("Or", missing, g.op("Equal", raw, code))
    v = g.op("Where", missing, g.double(recipe.fill), v)
    parts = [_fenced(g, v, recipe.fence) if recipe.fence else v]
    if len(knots := recipe.knots) > 1:
        ramps = g.op("Div", g.op("Sub", v, g.double(knots[:-1])), g.double(np.diff(knots)))
        parts.append(g.op("Clip", ramps, g.double(0), g.double(1)))
    if recipe.periods:  # a cosine is a sine a quarter of a turn on
        angles = g.op("Mul", v, g.double(2 * np.pi / np.repeat(recipe.periods, 2)))
        phases = g.double([0, np.pi / 2] * len(recipe.periods))
        parts.append(g.op("Sin", g.op("Add", angles, phases)))
    for each in (CALENDAR[name] for name in recipe.calendar):
        # Cast rounds towards 0, so whole rounds are added until every date is positive.
        shift = g.double(each.shift + each.slots * 10**7)
        count = g.cast(g.op("Add", g.op("Mul", v, g.double(each.per_day)), shift), np.int64)
        slot = g.op("Mod", count, g.integers(each.slots))
        parts.append(g.cast(g.op("Equal", slot, g.integers(*range(each.slots))), np.float64))
    return [*parts, g.cast(missing, np.float64)] if recipe.flag else parts


def _category(g: Builder, recipe: CategoryInput, raw: str, port: Port) -> list[str]:
    if found := patterns(recipe):
        tests = (g.op("RegexFullMatch", raw, pattern=p) for p, _ in [*found, ("(?s).*", 0)])
        matched = g.cast(g.op("Concat", *tests, axis=1), np.float32)
        rows = g.integers(*(row for _, row in found), len(recipe.levels))
        row = g.op("Gather", rows, g.op("ArgMax", matched, axis=1, keepdims=0))
    else:
        row = _looked_up(g, recipe, g.op("Reshape", raw, g.integers(-1)))
    return [g.op("Gather", g.double(recipe.table), row)]


def _looked_up(g: Builder, recipe: CategoryInput, text: str) -> str:
    """Split the text at its spaces and join a fixed number of words, filled up with \\x01."""
    exact, loose = listed(recipe)
    count = max(len(key.split()) for key in exact) + 1
    padded = g.op("StringConcat", text, g.constant(" \x01" * count, object))
    words = g.op("StringSplit", padded, outputs=2)
    text = g.constant("", object)
    for index in range(count):
        word = g.op("Gather", words, g.constant(index, np.int64), axis=1)
        text = g.op("StringConcat", text, g.op("StringConcat", word, g.constant(" ", object)))

    def row(text: str, rows: dict[str, int], otherwise: int) -> str:
        keys = {
            " ".join([*key.split(), *"\x01" * count][:count]) + " ": r for key, r in rows.items()
        }
        found: dict[str, Any] = {"keys_strings": [*keys], "values_int64s": [*keys.values()]}
        return g.op("LabelEncoder", text, domain="ai.onnx.ml", default_int64=otherwise, **found)

    lower = g.op("StringNormalizer", text, case_change_action="LOWER", locale="C")
    known = row(text, exact, -1)
    return g.op(
        "Where", g.op("Less", known, g.integers(0)), row(lower, loose, len(recipe.levels)), known
    )


RECIPES: dict[str, Callable[[Builder, Any, str, Port], list[str]]] = {
    "number": _number,
    "date": _number,
    "category": _category,
}


def add_encoder(g: Builder, encoder: Encoder, ports: list[Port]) -> str:
    """Return what the network reads."""
    inputs, scaling = encoder.inputs, encoder.input_scaling
    raws = [port.name for port in ports]
    if isinstance(inputs, ArrayInputs):
        x = g.cast(raws[0], np.float64)
        parts = [x, *(EXTRAS[name](g, x) for name in inputs.extras)]
    else:
        columns = zip(inputs.recipes, raws, ports, strict=True)
        parts = [part for r, raw, port in columns for part in RECIPES[r.type](g, r, raw, port)]
    x = g.op("Concat", *parts, axis=1) if len(parts) > 1 else parts[0]
    x = g.cast(g.op("Div", g.op("Sub", x, g.double(scaling.mean)), g.double(scaling.scale)), "f4")
    if not is_image(inputs.encoded_shape):
        return x
    if len(ports[0].shape) == 2:
        return g.op("Unsqueeze", x, g.integers(1))
    return g.op("Transpose", x, perm=[0, 3, 1, 2])
