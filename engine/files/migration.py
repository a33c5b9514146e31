"""Bringing the JSON of older files up to the present format."""

from contextlib import suppress
from typing import Any

Json = dict[str, Any]


def migrated(content: Json, version: float) -> Json:
    """Take a project file, a model's `meta` or a stored run's entry.

    Nothing has been validated yet. What is malformed is passed on for validation to refuse.
    """
    if version < 2:
        _keep_the_split(content.get("project", content))
        _keep_the_probabilities(content.get("project", content))
        _keep_the_target(content)
        _keep_the_pixels(content)
    return content


def _keep_the_target(meta: Json) -> None:
    """A model's target may have been a suggestion, and another might be suggested today."""
    with suppress(KeyError, TypeError, AttributeError):
        source = meta["project"]["data"]["source"]
        columns = source.setdefault("columns", {}) if source["kind"] == "table" else None
        if columns is not None and all(c.get("role") != "target" for c in columns.values()):
            for name in meta["encoder"]["targets"]["names"]:
                columns.setdefault(name, {})["role"] = "target"


def _keep_the_split(project: object) -> None:
    """Format 1 dealt a file's rows by their position, and its scores rest on that split."""
    source = _inside(project, "data", "source")
    if source.get("kind") in ("table", "arrays", "images", "idx"):
        source["legacy"] = True
        if source["kind"] == "table":
            source.setdefault("split", "random")


def _keep_the_probabilities(project: object) -> None:
    """Format 1 left them as class weights or the focal loss had bent them."""
    training = _inside(project, "training")
    if training.get("class_weights", "none") != "none" or training.get("loss") == "focal":
        _inside(project)["calibrate"] = "off"


def _keep_the_pixels(meta: Json) -> None:
    """A model goes on reading pictures as it was trained to."""
    if _inside(meta, "project", "data", "source").get("kind") == "images":
        _inside(meta, "encoder", "inputs")["pixels"] = {"legacy": True}


def _inside(content: object, *keys: str) -> Json:
    """Return the object at those keys, or a spare one if there is none."""
    for key in keys:
        content = content.get(key) if isinstance(content, dict) else None
    return content if isinstance(content, dict) else {}
