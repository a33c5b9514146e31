import pytest

from playground.widgets.theme import theme


@pytest.fixture
def styled(qtbot):
    """Gives a widget that stands alone the window's style sheet, which starts dark."""
    theme().apply("dark", large_text=False)

    def style(widget):
        qtbot.addWidget(widget)
        widget.setStyleSheet(theme().sheet)
        theme().restyled.connect(widget.setStyleSheet)
        return widget

    return style
