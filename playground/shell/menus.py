"""The menu bar, and with it every shortcut."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from playground.shell.file_actions import FileActions
from playground.shell.help import show_about, show_shortcuts
from playground.shell.language import SYSTEM, languages
from playground.shell.workspace import Workspace
from playground.widgets.text import no_mnemonic, tr, verb
from playground.widgets.theme import theme


class Menus(QObject):
    language_chosen = Signal()

    def __init__(self, window: QMainWindow, workspace: Workspace, files: FileActions) -> None:
        super().__init__(window)
        self.window, self.workspace, self.files = window, workspace, files
        self.document, self.preferences = files.document, files.preferences
        self.actions: dict[str, QAction] = {}
        self._file_menu()
        self._edit_menu()
        self._view_menu()
        self._network_menu()
        self._training_menu()
        menu = self.help = window.menuBar().addMenu(tr("&Help"))
        self.add(menu, "shortcuts", tr("Shortcuts"), self._show_shortcuts, "F1")
        self.add(menu, "about", tr("About"), partial(show_about, window))
        workspace.editor.canvas.menu_wanted.connect(self._show_context_menu)
        self.document.selection_changed.connect(self._enable)
        self._enable()

    def add(
        self, menu: QMenu, name: str, text: str, slot: Callable[[], object], *keys: str
    ) -> QAction:
        action = self.actions[name] = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: slot())
        return action

    def add_to_file_menu(
        self, name: str, text: str, slot: Callable[[], object], *keys: str, before: str = ""
    ) -> QAction:
        """Add an action before the one of that name, or else after the exports."""
        action = self.add(self.file, name, text, slot, *keys)
        self.file.insertAction(self.actions.get(before, self._end_of_file_menu), action)
        return action

    def _file_menu(self) -> None:
        menu = self.file = self.window.menuBar().addMenu(tr("&File"))
        files = self.files
        self.add(menu, "new", tr("New"), files.new, "Ctrl+N")
        self.add(menu, "templates", tr("New from template…"), files.new_from_template, "Ctrl+T")
        self.add(menu, "open", tr("Open…"), files.ask_to_open, "Ctrl+O")
        self.recent = menu.addMenu(tr("Open recent"))
        self.recent.aboutToShow.connect(self._list_recent)
        self.recent.triggered.connect(self._open_recent)
        self.add(menu, "open-data", tr("Open data…"), files.ask_for_data, "Ctrl+Shift+O")
        menu.addSeparator()
        self.add(menu, "save", tr("Save"), files.save, "Ctrl+S")
        self.add(menu, "save-as", tr("Save as…"), files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self.add(menu, "export", tr("Export weights…"), files.export, "Ctrl+E")
        self.add(
            menu, "export-best", tr("Export the best weights…"), files.export_best, "Ctrl+Shift+E"
        )
        for name, text, view in (
            ("export-graph", tr("Export the graph as a picture…"), self.workspace.editor),
            ("export-diagram", tr("Export the neuron diagram…"), self.workspace.diagram),
        ):
            self.add(menu, name, text, partial(files.export_picture, text, view.save_picture))
        self._end_of_file_menu = menu.addSeparator()
        self.add(menu, "quit", tr("Quit"), self.window.close, "Ctrl+Q")

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self.preferences.recent:
            self.recent.addAction(no_mnemonic(str(path))).setData(str(path))
        if self.recent.isEmpty():
            self.recent.addAction(tr("Nothing yet")).setEnabled(False)

    def _open_recent(self, action: QAction) -> None:
        self.files.open(Path(action.data()))

    def _edit_menu(self) -> None:
        menu, stack = self.window.menuBar().addMenu(tr("&Edit")), self.document.undo_stack
        undo, redo = (
            stack.createUndoAction(self, tr("Undo")),
            stack.createRedoAction(self, tr("Redo")),
        )
        for name, action, text, keys in (
            ("undo", undo, tr("Undo"), ["Ctrl+Z"]),
            ("redo", redo, tr("Redo"), ["Ctrl+Shift+Z", "Ctrl+Y"]),
        ):
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.setIconText(text)
            menu.addAction(action)
            self.actions[name] = action
        commands = self.workspace.editor.canvas.commands
        menu.addSeparator()
        self.add(menu, "cut", tr("Cut"), commands.cut, "Ctrl+X")
        self.add(menu, "copy", tr("Copy"), commands.copy, "Ctrl+C")
        self.add(menu, "paste", tr("Paste"), commands.paste, "Ctrl+V")
        self.add(menu, "duplicate", tr("Duplicate"), commands.duplicate, "Ctrl+D")
        self.add(menu, "delete", tr("Delete"), commands.delete, "Del")
        self.add(menu, "select-all", tr("Select all"), commands.select_all, "Ctrl+A")

    def _view_menu(self) -> None:
        menu = self.view = self.window.menuBar().addMenu(tr("&View"))
        canvas = self.workspace.editor.canvas
        self.add(menu, "fit", tr("Fit the graph"), canvas.fit, "Ctrl+0")
        self.add(menu, "zoom-in", tr("Zoom in"), canvas.zoom_in, "Ctrl++", "Ctrl+=")
        self.add(menu, "zoom-out", tr("Zoom out"), canvas.zoom_out, "Ctrl+-")
        menu.addSeparator()
        schemes = {"system": tr("Colours of the system"), "light": tr("Light"), "dark": tr("Dark")}
        current = self.preferences.text("scheme", "system")
        self._add_choices(menu, "", schemes, current, partial(self._prefer, "scheme"))
        menu.addSeparator()
        large = self.add(menu, "large-text", tr("Larger text"), self._toggle_large_text)
        large.setCheckable(True)
        large.setChecked(self.preferences.flag("large_text"))
        self._add_choices(
            menu.addMenu(tr("Language")),
            "language-",
            {SYSTEM: tr("Language of the system")} | languages(),
            self.preferences.text("language", SYSTEM),
            self._choose_language,
        )

    def _add_choices(
        self,
        menu: QMenu,
        prefix: str,
        texts: Mapping[str, str],
        current: str,
        choose: Callable[[str], None],
    ) -> None:
        group = QActionGroup(self)
        for value, text in texts.items():
            action = group.addAction(self.add(menu, prefix + value, text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == current)

    def _choose_language(self, choice: str) -> None:
        self.preferences.set("language", choice)
        self.language_chosen.emit()

    def _toggle_large_text(self) -> None:
        self._prefer("large_text", self.actions["large-text"].isChecked())

    def _prefer(self, key: str, value: object) -> None:
        self.preferences.set(key, value)
        theme().apply(
            self.preferences.text("scheme", "system"), self.preferences.flag("large_text")
        )

    def _network_menu(self) -> None:
        menu, editor = self.window.menuBar().addMenu(tr("&Network")), self.workspace.editor
        commands = editor.canvas.commands
        self.add(menu, "add", tr("Add a node…") + "\tTab", editor.canvas.open_search)
        self.add(menu, "repeat", tr("Repeat…"), commands.repeat, "Ctrl+R")
        self.add(menu, "bypass", tr("Bypass"), commands.toggle_bypass, "Ctrl+B")
        self.add(menu, "rename", tr("Rename"), editor.canvas.rename, "F2")
        menu.addSeparator()
        self.add(menu, "arrange", tr("Arrange"), editor.arrange, "Ctrl+L")
        self.add(
            menu,
            "budget",
            tr("Budget and memory"),
            partial(self.workspace.show_tab, "budget"),
        )

    def _training_menu(self) -> None:
        menu = self.training = self.window.menuBar().addMenu(tr("&Training"))
        training = self.files.filing.training
        self.add(menu, "train", tr("Train or pause"), training.toggle, "F5")
        self.add(menu, "step", verb("Step"), training.step, "F6")
        self.add(menu, "reset", tr("Reset"), training.reset, "Shift+F5")

    def _enable(self) -> None:
        movable = any(not self.document.design[i].is_end for i in self.document.selection)
        for name in ("cut", "copy", "duplicate", "repeat", "bypass"):
            self.actions[name].setEnabled(movable)
        self.actions["rename"].setEnabled(bool(self.document.selection))

    def _show_context_menu(self, place: QPoint) -> None:
        on_nodes = (
            "add",
            "rename",
            "duplicate",
            "repeat",
            "bypass",
            "cut",
            "copy",
            "paste",
            "delete",
        )
        elsewhere = (
            ("add", "delete")
            if self.workspace.editor.canvas.graph.selected_wire
            else ("add", "paste", "select-all", "arrange", "fit")
        )
        menu = QMenu(self.window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(
            [self.actions[name] for name in (on_nodes if self.document.selection else elsewhere)]
        )
        menu.popup(place)

    def _show_shortcuts(self) -> None:
        show_shortcuts(self.window, self.actions.values())
