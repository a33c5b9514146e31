"""Finds the window's text, and keeps Qt's .ts and .qm files in step with it.

Qt's lupdate cannot do the finding: the engine does not import Qt, and much of its text is data.
"""

import ast
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from string import Formatter
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from pydantic import BaseModel

from engine.settings import Choice, Hints
from playground.locations import TRANSLATIONS
from playground.widgets.text import CONTEXT

ROOT = Path(__file__).parents[1]
ENGLISH_ONLY = ("playground/cli/", "playground/__main__", "engine/api.py")
NEEDS_AN_EXTRA = "engine/export/onnx/"
"""It is read but not imported, so it may declare no text."""
CALLS = ("tr", "Message", "InputError")
DECLARED = ("label", "summary", "group", "none_label")
"""Attributes whose text is translated when it is shown."""
STORED_WORDS = ("latest", "best", "train", "validation", "test")
"""Names of weights and of splits. Files hold them, and messages quote them."""


class Text(NamedTuple):
    source: str
    sense: str = ""
    """What Qt calls the disambiguation."""


def _literals(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.IfExp(body=first, orelse=second) | ast.BoolOp(values=[first, second]):
            yield from _literals(first)
            yield from _literals(second)


def _first_arguments(tree: ast.AST, calls: tuple[str, ...]) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[first, *_]) if name in calls:
                yield from _literals(first)


def written_in(code: str) -> Iterator[Text]:
    tree = ast.parse(code)
    yield from map(Text, _first_arguments(tree, CALLS))
    yield from (Text(word, "verb") for word in _first_arguments(tree, ("verb",)))
    for node in ast.walk(tree):
        # What a pydantic validator raises is shown, through engine.settings.explain.
        if isinstance(node, ast.FunctionDef) and any(
            "validator" in ast.unparse(decorator) for decorator in node.decorator_list
        ):
            yield from map(Text, _first_arguments(node, ("ValueError",)))


def declared_in(value: object) -> Iterator[object]:
    """Yield the text of a registry, a settings class or an entry, and of all that it holds."""
    parts: list[object] = []
    if isinstance(value, type):
        yield from (getattr(value, name, None) for name in DECLARED)
        if issubclass(value, BaseModel):
            for field in value.model_fields.values():
                yield from (field.title, field.description)
                parts += [item for item in field.metadata if isinstance(item, Choice | Hints)]
    elif is_dataclass(value):
        yield from (getattr(value, name, None) for name in DECLARED)
        yield from value.presets if isinstance(value, Hints) else ()
        parts += [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, Mapping):
        parts += value.values()
    elif isinstance(value, list | tuple):
        parts += value
    for part in parts:
        yield from declared_in(part)


def templates() -> dict[Text, str]:
    """Return each text that the window can show, with a file that it comes from."""
    found = dict.fromkeys(map(Text, STORED_WORDS), "engine/model.py")
    for path in sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("playground/**/*.py")]):
        file = path.relative_to(ROOT).as_posix()
        if file.startswith(ENGLISH_ONLY):
            continue
        module_name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        values = {} if file.startswith(NEEDS_AN_EXTRA) else vars(import_module(module_name))
        own = [
            value
            for name, value in values.items()
            if not name.startswith("__")
            and (not isinstance(value, type) or value.__module__ == module_name)
        ]
        declared = (Text(text) for text in declared_in(own) if isinstance(text, str))
        for text in (*written_in(path.read_text("utf-8")), *declared):
            if text.source:
                found.setdefault(text, file)
    return found


def placeholders(template: str) -> set[tuple[str | None, ...]]:
    return {part[1:] for part in Formatter().parse(template) if part[1] is not None}


def read(catalogue: Path) -> dict[Text, str]:
    """Return the translations of a .ts file. Those that are missing are empty."""
    messages = ElementTree.parse(catalogue).iter("message")
    return {
        Text(m.findtext("source", ""), m.findtext("comment", "")): m.findtext("translation", "")
        for m in messages
    }


def write(catalogue: Path, texts: Iterable[Text], translations: Mapping[Text, str]) -> None:
    language = catalogue.stem.removeprefix(f"{CONTEXT}_")
    root = Element("TS", version="2.1", language=language, sourcelanguage="en")
    context = SubElement(root, "context")
    SubElement(context, "name").text = CONTEXT
    for text in sorted(texts):  # so that moving code changes nothing here
        message, done = SubElement(context, "message"), translations.get(text)
        SubElement(message, "source").text = text.source
        if text.sense:
            SubElement(message, "comment").text = text.sense
        SubElement(message, "translation", {} if done else {"type": "unfinished"}).text = done
    ElementTree.indent(root)
    header = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    catalogue.write_text(header + ElementTree.tostring(root, "unicode") + "\n", "utf-8")


def main(new_locales: list[str]) -> int:
    """Return 1 while anything is left to translate."""
    texts, unfinished = templates(), False
    added = (TRANSLATIONS / f"{CONTEXT}_{locale}.ts" for locale in new_locales)
    for catalogue in sorted({*TRANSLATIONS.glob("*.ts"), *added}):
        known = read(catalogue) if catalogue.exists() else {}
        write(catalogue, texts, known)
        lrelease = Path(sys.executable).with_name("pyside6-lrelease")
        subprocess.run([lrelease, "-silent", catalogue], check=True)
        missing = [text for text in texts if not known.get(text)]
        print(f"{catalogue.name}: {len(missing)} of {len(texts)} to translate")
        unfinished |= bool(missing)
    return int(unfinished)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
