"""Bringing the JSON of older files up to the present format."""

from typing import Any

Json = dict[str, Any]


def migrated(content: Json, version: float) -> Json:
    """Take a project file, a model's `meta` or a stored run's entry.

    Nothing has been validated yet. What is malformed is passed on for validation to refuse.
    """
    if version < 2:
        _keep_the_split(content.get("project", content))
    return content


def _keep_the_split(project: object) -> None:
    """Format 1 dealt a file's rows by their position, and its scores rest on that split."""
    data = project.get("data") if isinstance(project, dict) else None
    source = data.get("source") if isinstance(data, dict) else None
    if isinstance(source, dict) and source.get("kind") in ("table", "arrays", "images", "idx"):
        source["legacy"] = True
        if source["kind"] == "table":
            source.setdefault("split", "random")
