"""The actions that are common to all screens: undo, training, appearance and help."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from playground.feature import Action, Feature
from playground.shell.help import show_about, show_shortcuts
from playground.shell.language import SYSTEM, languages
from playground.widgets.text import no_mnemonic, tr, verb


class Commands(Feature):
    def actions(self) -> Sequence[Action]:
        document, player, preferences = (
            self.document,
            self.workbench.player,
            self.workbench.preferences,
        )
        schemes = {"system": tr("Colours of the system"), "light": tr("Light"), "dark": tr("Dark")}

        def named(command: str, edit: str | None) -> str:
            return no_mnemonic(f"{command} {edit or ''}".strip())

        def toggle_large_text() -> None:
            preferences.choose("large_text", not preferences.flag("large_text"))

        return [
            Action(
                "edit/history",
                "undo",
                lambda: named(tr("Undo"), document.history.undo_text),
                document.undo,
                ["Ctrl+Z"],
                lambda: document.history.undo_text is not None or document.loading,
            ),
            Action(
                "edit/history",
                "redo",
                lambda: named(tr("Redo"), document.history.redo_text),
                document.redo,
                ["Ctrl+Shift+Z", "Ctrl+Y"],
                lambda: document.history.redo_text is not None,
            ),
            *(self._choice("view/colours", "scheme", "system", *each) for each in schemes.items()),
            Action(
                "view/text",
                "large-text",
                tr("Larger text"),
                toggle_large_text,
                checked=partial(preferences.flag, "large_text"),
            ),
            Action("view/text", "language", tr("Language"), items=self._languages),
            Action("training/run", "train", tr("Train or pause"), player.toggle, ["F5"]),
            Action("training/run", "step", verb("Step"), player.step, ["F6"]),
            Action("training/run", "reset", tr("Reset"), player.reset, ["Shift+F5"]),
            Action("help/help", "shortcuts", tr("Shortcuts"), self._show_shortcuts, ["Shift+F1"]),
            Action("help/help", "about", tr("About"), partial(show_about, self.window)),
        ]

    def _languages(self) -> Sequence[Action]:
        names = {SYSTEM: tr("Language of the system")} | languages()
        return [self._choice("", "language", SYSTEM, *each) for each in names.items()]

    def _choice(self, group: str, key: str, default: str, value: str, text: str) -> Action:
        preferences = self.workbench.preferences
        choose = partial(preferences.choose, key, value)
        return Action(
            group, value, text, choose, checked=lambda: preferences.text(key, default) == value
        )

    def connect_actions(self, actions: dict[str, Any]) -> None:
        self._actions = actions

    def _show_shortcuts(self) -> None:
        show_shortcuts(self.window, self._actions.values())
