"""The window. It owns the workbenches, and shows one of them in the chosen language."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from engine.messages import Message
from playground import saving
from playground.plots.chart import gather_redraws
from playground.shell.files import Files
from playground.shell.language import ENGLISH, SYSTEM, lacks_font, locale_for, use_language
from playground.shell.views import Views
from playground.state.preferences import Preferences
from playground.state.workbench import Workbench
from playground.widgets.enlarging import stage
from playground.widgets.text import tr
from playground.widgets.theme import icon, theme

TITLE_BAR = QSize(0, 32)
LAYOUT_ROUNDS = 6


class MainWindow(QMainWindow):
    views: Views
    views_built = Signal()

    def __init__(self, home: Path) -> None:
        """`home` is the folder for preferences and autosaved work."""
        super().__init__()
        self.preferences = Preferences(home, self)
        self._language, self._presenting = "", False
        self._state_before, self._place_before = self.windowState(), self.geometry()
        self._closed = False
        self._use_preferences()
        self.setStyleSheet(theme().sheet)
        theme().restyled.connect(self.setStyleSheet)
        self.own = self.workbench = self._adopt(Workbench(self.preferences))
        """The user's own workbench, and the one on show, which may be a lesson's."""
        self.own.autosave.find_abandoned()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("app"))
        self._build_views()
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - TITLE_BAR))
        if geometry := self.preferences.state("geometry"):
            self.restoreGeometry(geometry)
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
        self.preferences.changed.connect(self._follow_preferences)
        self._tell_of_missing_font()

    def open(self, path: Path) -> None:
        self.views.feature(Files).open(path)

    def _adopt(self, workbench: Workbench) -> Workbench:
        workbench.setParent(self)
        workbench.switch_wanted.connect(self._switch)
        for source in (workbench.document, workbench.files, workbench.experiments):
            source.changed.connect(self._show_title)
        for played in (workbench.training, workbench.rivals):
            played.playing_changed.connect(self._show_title)
        return workbench

    def _build_views(self) -> None:
        if old := self.takeCentralWidget():
            old.hide()
            old.setParent(self)
            old.deleteLater()  # one of its own menus or buttons may be the caller
        self.views = Views(self.workbench, self)
        self.setCentralWidget(self.views)
        if self._presenting:
            self.views.present(True)
        self.views.show()
        self.views.focus_screen()
        self._show_title()
        self.views_built.emit()

    def _switch(self, workbench: Workbench | None) -> bool:
        """Show a lesson's workbench, or close it and show the user's own. Return whether done."""
        if (leaving := self.workbench) is not self.own:
            if not saving.may_discard(leaving.files, self):
                return False
            leaving.close()
            self.views.destroyed.connect(leaving.deleteLater)
        else:
            leaving.player.pause()
            leaving.autosave.save_now()
        self.workbench = self._adopt(workbench) if workbench else self.own
        self._build_views()
        return True

    def _use_preferences(self) -> bool:
        """Return whether the language has changed."""
        preferences = self.preferences
        wanted = locale_for(preferences.text("language", SYSTEM))
        language, before = ENGLISH if lacks_font(wanted) else wanted, self._language
        if language != before:
            use_language(language)
        audience = self.screen().size() if preferences.presenting else None
        theme().apply(
            preferences.text("scheme", "system"), preferences.flag("large_text"), audience
        )
        self._language = language
        return language != before

    def _follow_preferences(self) -> None:
        """The run bar is never on show with Present's large text: it would widen the window."""
        if self.preferences.presenting:
            self._present(True)
        if self._use_preferences():
            self._build_views()
        self._present(self.preferences.presenting)
        self._tell_of_missing_font()

    def _present(self, on: bool) -> None:
        if on == self._presenting:
            return
        self._presenting = on
        if on:
            self._state_before, self._place_before = self.windowState(), self.geometry()
        else:
            self.setWindowState(self._state_before)
            if not self.isMaximized():
                self.setGeometry(self._place_before)  # before the run bar asks for room
        stage().set_bare(on)
        self.menuBar().setHidden(on)
        self.views.present(on)
        if on and (layout := self.layout()):
            layout.activate()  # a small screen may be narrower than the run bar was
            self.setWindowState(Qt.WindowState.WindowFullScreen)

    def _tell_of_missing_font(self) -> None:
        if lacks_font(locale_for(self.preferences.text("language", SYSTEM))):
            message = Message(
                "No font on this computer can show Chinese, so the window is in English. "
                "Install one, such as Noto Sans CJK (fonts-noto-cjk), and start again."
            )
            self.workbench.document.failed.emit(message)

    def _show_title(self) -> None:
        # Qt takes [*] for the place of the modified marker, and a doubled one for the text itself.
        name = (self.workbench.files.name or tr("Untitled")).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – MLP Playground")
        self.setWindowModified(self.workbench.files.is_modified)

    def event(self, event: QEvent) -> bool:
        """A new size climbs one layout in each turn of Qt's loop, and each turn would repaint."""
        if event.type() == QEvent.Type.UpdateRequest:
            for _ in range(LAYOUT_ROUNDS):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            gather_redraws()
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            event.acceptProposedAction()
            self.open(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        event.ignore()  # so that a fault while asking leaves the work open
        # From a lesson, the user's own work comes back first, to be seen while it is asked about.
        if self.workbench is not self.own and not self._switch(None):
            return
        if saving.may_discard(self.own.files, self):
            event.accept()
            self._closed = True
            if self._presenting:
                self.preferences.toggle_presenting()
            self.preferences.set("geometry", self.saveGeometry())
            self.hide()
            self.own.close()
