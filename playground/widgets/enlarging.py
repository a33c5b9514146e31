"""Letting one widget fill the window for a while."""

from PySide6.QtWidgets import QSplitterHandle, QWidget

STAGE = "stage"
"""The object name of the area that an enlarged widget fills."""


def hide_all_but(widget: QWidget) -> list[QWidget]:
    """Hide what shares the stage with `widget`, and return it for showing again."""
    hidden = []
    while widget.objectName() != STAGE and (parent := widget.parentWidget()):
        for other in parent.children():
            rival = other is not widget and not isinstance(other, QSplitterHandle)
            if rival and isinstance(other, QWidget) and other.isVisible():
                other.hide()
                hidden.append(other)
        widget = parent
    return hidden
