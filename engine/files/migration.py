"""Bringing the JSON of older files up to the present format."""

from typing import Any

Json = dict[str, Any]


def migrated(content: Json, version: float) -> Json:
    """Take a project file, a model's `meta` or a stored run's entry.

    Nothing has been validated yet. What is malformed is passed on for validation to refuse.
    """
    return content
