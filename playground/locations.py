"""Where the files that come with the app are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
RESOURCES = (
    _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
)
"""Inside the package in a wheel, and beside it in a checkout."""

FONTS = RESOURCES / "fonts"
"""Only a bundle has any."""
GLOSSARY = RESOURCES / "glossary.toml"
ICONS = RESOURCES / "icons"
LESSONS = RESOURCES / "lessons"
STYLE_SHEET = RESOURCES / "style.qss"
TRANSLATIONS = RESOURCES / "translations"
