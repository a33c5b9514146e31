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
        _keep_the_target(content)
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
    data = project.get("data") if isinstance(project, dict) else None
    source = data.get("source") if isinstance(data, dict) else None
    if isinstance(source, dict) and source.get("kind") in ("table", "arrays", "images", "idx"):
        source["legacy"] = True
        if source["kind"] == "table":
            source.setdefault("split", "random")
