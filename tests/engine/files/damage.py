"""Seeded ways to spoil a file: its bytes, its JSON or TOML values, or its arrays."""

import copy
import io
import json
import re
import zipfile
from contextlib import suppress

import numpy as np

ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2, 3, 0.5, 999, 10**6, 10**9, 10**30, 10**400),
    *(1e-320, 1e308, -1e308, float("nan"), float("inf")),
    *("", " ", "x", "1", "{0}", "{name.__class__}", "a\0b", "é\n'\"\\", "n" * 5000, "..", "\ud800"),
    *([], [[]], [0], [1, 1], ["x"], {}, {"kind": "dense"}),
]
ODD_BYTES = [b"\0", b"\xff\xff\xff\x7f", b'"', b"\n", b"\r", b",", b";", b"\t", b"1e999", b"-"]


def damaged_bytes(content, rng):
    for _ in range(rng.choice([1, 1, 2, 8])):
        # Headers are at the start, and an archive's directory is at the end.
        near = min(rng.randrange(100), len(content))
        at = rng.choice([near, len(content) - near, rng.randint(0, len(content))])
        odd = rng.choice([*ODD_BYTES, *(rng.randbytes(1) for _ in ODD_BYTES)])
        head, length = content[:at], rng.randrange(1, 60)
        content = rng.choice(
            [
                head,
                head + content[at + length :],
                head + content[max(at - length, 0) :],
                head + odd + content[at:],
                *[head + odd + content[at + len(odd) :]] * 4,
            ]
        )
    return content


def _places(tree):
    for key in tree if isinstance(tree, dict) else range(min(len(tree), 12)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from _places(tree[key])


def damaged_tree(tree, rng):
    """Drop, repeat or replace a value, at any depth."""
    tree = copy.deepcopy(tree)
    places = list(_places(tree))
    (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
    way = rng.randrange(6)
    if way == 0:
        del parent[key]
    elif way == 1 and isinstance(parent, list):
        parent.append(parent[key])
    else:
        alike = [odd for odd in ODD_VALUES if type(odd) is type(parent[key])]
        choices = [other[other_key]] if way == 2 else alike if way == 3 else ODD_VALUES
        parent[key] = copy.deepcopy(rng.choice(choices))
    return tree


def damaged_json(content, rng):
    if rng.random() < 0.2:
        return damaged_bytes(content, rng)
    return json.dumps(damaged_tree(json.loads(content), rng)).encode()


def damaged_workbook(content, rng):
    """Spoil one of the XML files inside, which a checksum would otherwise give away."""
    if rng.random() < 0.2:
        return damaged_bytes(content, rng)
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    name = rng.choice([max(parts, key=lambda name: len(parts[name])), rng.choice(list(parts))])
    number = rng.choice(list(re.finditer(rb"\d+|$", parts[name])))
    odd = rng.choice([b"0", b"-1", b"99999", b"4294967296", b"1e999", b"nan", b""])
    renumbered = parts[name][: number.start()] + odd + parts[name][number.end() :]
    parts[name] = rng.choice([renumbered, renumbered, damaged_bytes(parts[name], rng)])
    return zipped(parts)


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return out.getvalue()


def _fields(message):
    for field, value in message.ListFields():
        yield message, field
        for part in (value if field.is_repeated else [value]) if field.message_type else ():
            yield from _fields(part)


def damaged_graph(content, rng):
    """Drop, repeat or replace one field of an ONNX file, at any depth."""
    import onnx

    if rng.random() < 0.3:
        return damaged_bytes(content, rng)
    fields = list(_fields(model := onnx.load_model_from_string(content)))
    parent, field = rng.choice(fields)
    other = getattr(rng.choice([each for each, kind in fields if kind == field]), field.name)
    odd = rng.choice([0, 1, -1, 2, 3, 7, 999, 10**9, 2**62, float("nan"), "", "..", "Relu", "Add"])
    with suppress(TypeError, ValueError, AttributeError):  # it is not of that field's type
        if rng.random() < 0.15:
            parent.ClearField(field.name)
        elif not field.is_repeated:
            setattr(parent, field.name, rng.choice([other, odd]))
        elif (values := getattr(parent, field.name)) and rng.random() < 0.4:
            values.append(rng.choice(other)) if rng.random() < 0.5 else values.pop()
        else:
            values[rng.randrange(len(values))] = rng.choice([rng.choice(other), odd])
    return model.SerializeToString()


def _odd_array(array, rng):
    kind = rng.choice(["f2", "f8", ">f4", "g", "i1", "u8", "?", "c8", "U3", "S3", "M8[D]", "f4,f4"])
    fill = rng.choice([0, -1, np.nan, np.inf, 3e38, 1e300, 1e-320])
    return rng.choice(
        [
            *(array.T, array[None], array.ravel(), array.ravel()[:1].reshape(-1)[:0], np.array(1)),
            *(np.atleast_1d(array)[1:], np.atleast_1d(array)[:1], np.atleast_1d(array)[::-1]),
            *[np.ones(array.shape, kind), np.full(array.shape, fill)] * 4,
        ]
    )


def damaged_archive(content, rng):
    if rng.random() < 0.2:
        return damaged_bytes(content, rng)
    with np.load(io.BytesIO(content)) as archive:
        arrays = dict(archive)
    name, way = rng.choice(list(arrays)), rng.random()
    if (work := "history.work.meta") in arrays and way < 0.3:
        arrays[work] = np.array(json.dumps(damaged_tree(json.loads(str(arrays[work])), rng)))
    elif "meta" in arrays and way < 0.7:
        meta = json.loads(str(arrays["meta"]))
        parts = ["encoder", "encoder", "run", "project", *["resume", "members", "model"] * 4]
        part = rng.choice([None, *(part for part in parts if meta.get(part))])
        meta = meta | {part: damaged_tree(meta[part], rng)} if part else damaged_tree(meta, rng)
        arrays["meta"] = np.array(json.dumps(meta))
    elif way > 0.96:
        del arrays[name]
    else:
        to = rng.choice([name] * 6 + [f"{name}_test", "classes"])
        arrays[to] = _odd_array(arrays[name], rng)
    np.savez(out := io.BytesIO(), **arrays)
    return out.getvalue()
