"""The window: it owns the document, and joins it to the views, the menus and the files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.messages import Message, no_progress
from engine.templates import template
from playground.shell.comparing import Comparing
from playground.shell.exporting import Exporting
from playground.shell.file_actions import OPENING_TEMPLATE, FileActions
from playground.shell.inspecting import Inspecting
from playground.shell.language import ENGLISH, SYSTEM, lacks_font, locale_for, use_language
from playground.shell.menus import Menus
from playground.shell.notices import Notices
from playground.shell.own_data import OwnData
from playground.shell.parts import Parts
from playground.shell.preferences import Preferences
from playground.shell.run_bar import RunBar
from playground.shell.teaching import Teaching
from playground.shell.workspace import Workspace
from playground.state.autosave import Autosave
from playground.state.document import Document
from playground.state.filing import Filing, state_for
from playground.state.training import Training
from playground.widgets.layouts import column, frame, rule
from playground.widgets.text import tr
from playground.widgets.theme import icon, theme

TITLE_BAR = QSize(0, 32)


class MainWindow(QMainWindow):
    def __init__(self, home: Path) -> None:
        """`home` is the folder for preferences and autosaved work."""
        super().__init__()
        self.preferences = Preferences(home)
        self._language = self._usable_language()
        use_language(self._language)
        theme().apply(
            self.preferences.text("scheme", "system"), self.preferences.flag("large_text")
        )
        self.document = Document(state_for(template(OPENING_TEMPLATE), None, no_progress), self)
        self.training = Training(self.document)
        self.filing = Filing(self.document, self.training)
        self.autosave = Autosave(self.filing, home / "autosave")
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("app"))
        self._ending_told: object = None
        self._closed = False
        self._retired: list[QObject] = []
        self._build_views()

        self.training.snapshot_changed.connect(self._tell_how_it_ended)
        self.document.tasks.changed.connect(self._delete_retired)
        for signal in (self.document.changed, self.filing.changed, self.training.playing_changed):
            signal.connect(self._show_title)
        self._restore_layout()
        self._abandoned = self.autosave.find_abandoned()
        self._offer_recovery()
        self._tell_of_missing_font()

    def _build_views(self) -> None:
        """Build all that holds text. The work is in the document, which outlives the views."""
        self.files = FileActions(self.filing, self.preferences, self)
        self.workspace = Workspace(self.training)
        self.run_bar = RunBar(self.training, self.files.export)
        self.menus = Menus(self, self.workspace, self.files)
        layout = column(self.run_bar, rule(), self.workspace, spacing=0)
        layout.setStretchFactor(self.workspace, 1)
        self.setCentralWidget(central := frame(layout))
        self.notices = Notices(self.document.tasks, central)
        parts = Parts(
            self,
            self.document,
            self.training,
            self.filing,
            self.files,
            self.preferences,
            self.workspace,
            self.run_bar,
            self.menus,
            self.notices,
        )
        self.own_data, self.inspecting = OwnData(parts), Inspecting(parts)
        self.comparing, self.exporting = Comparing(parts), Exporting(parts)
        self.teaching = Teaching(parts)
        self.menus.language_chosen.connect(self._switch_language)
        self.workspace.data.file_wanted.connect(self.files.ask_for_data)
        self.document.failed.connect(self.notices.latest.fail)
        self.document.informed.connect(self.notices.latest.inform)
        self.document.warned.connect(self.notices.latest.warn)
        self.document.changed.connect(self.notices.latest.clear_error)
        self._show_title()
        self.workspace.editor.canvas.setFocus()

    def _usable_language(self) -> str:
        wanted = locale_for(self.preferences.text("language", SYSTEM))
        return ENGLISH if lacks_font(wanted) else wanted

    def _tell_of_missing_font(self) -> None:
        if lacks_font(locale_for(self.preferences.text("language", SYSTEM))):
            message = Message(
                "No font on this computer can show Chinese, so the window is in English. "
                "Install one, such as Noto Sans CJK (fonts-noto-cjk), and start again."
            )
            self.notices.latest.fail(message)

    def _switch_language(self) -> None:
        if (language := self._usable_language()) != self._language:
            self._language = language
            use_language(language)
            self._rebuild_views()
        self._tell_of_missing_font()

    def _rebuild_views(self) -> None:
        workspace, comparing, teaching = self.workspace, self.comparing, self.teaching
        sizes = {name: splitter.sizes() for name, splitter in workspace.splitters.items()}
        was_offering = self.notices.offers.isVisible()
        central = self.takeCentralWidget()
        assert central
        central.hide()
        self._retired += [central, self.files, self.menus, comparing, teaching]
        self._retired += [self.own_data, self.inspecting, self.exporting]
        for owner in (self, self.menuBar()):
            self._retired += owner.findChildren(
                QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly
            )
        central.setParent(self)
        self.menuBar().clear()

        self._build_views()
        self.comparing.take_over(comparing)
        self.teaching.take_over(teaching)
        self.workspace.tabs.setCurrentIndex(workspace.tabs.currentIndex())
        for name, splitter in self.workspace.splitters.items():
            if all(sizes[name]):
                splitter.setSizes(sizes[name])
        if was_offering:
            self._offer_recovery()
        self._delete_retired()

    def _delete_retired(self) -> None:
        """The old views stay, hidden, while a task may still report to one of them."""
        if not self.document.tasks.active:
            while self._retired:
                self._retired.pop().deleteLater()

    def _restore_layout(self) -> None:
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - TITLE_BAR))
        if geometry := self.preferences.state("geometry"):
            self.restoreGeometry(geometry)
        for name, splitter in self.workspace.splitters.items():
            if state := self.preferences.state(f"splitters/{name}"):
                splitter.restoreState(state)

    def _show_title(self) -> None:
        # Qt takes [*] for the place of the modified marker, and a doubled one for the text itself.
        name = (self.filing.name or tr("Untitled")).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – MLP Playground")
        self.setWindowModified(self.filing.is_modified)

    def _tell_how_it_ended(self) -> None:
        snapshot, run = self.training.snapshot, self.document.run
        if not (snapshot and snapshot.stopped and run.version) or self._ending_told == (
            run,
            run.version,
        ):
            return
        self._ending_told = (run, run.version)
        if snapshot.divergence:
            self.document.select([snapshot.divergence.node])
            self.notices.latest.fail(snapshot.divergence.message)
        elif snapshot.holds_best:
            message = Message(
                "Finished after {epochs:,.0f} epochs. The best weights are of epoch {best:,.0f}.",
                epochs=snapshot.epoch,
                best=snapshot.best_epoch,
            )
            self.notices.latest.inform(message)

    def _offer_recovery(self) -> None:
        if copy := self._abandoned:
            message = Message("MLP Playground did not close properly. Your unsaved work was kept.")
            restore = partial(self.autosave.restore, copy, self.files.may_discard)
            self.notices.offers.offer(
                message, [(tr("Restore"), restore), (tr("Discard"), copy.discard)]
            )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            event.acceptProposedAction()
            self.files.open(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        event.ignore()  # so that a fault while asking leaves the work open
        if not self.files.may_discard():
            return
        event.accept()
        self._closed = True
        self.preferences.set("geometry", self.saveGeometry())
        for name, splitter in self.workspace.splitters.items():
            if all(splitter.sizes()):  # an enlarged plot hides some parts
                self.preferences.set(f"splitters/{name}", splitter.saveState())
        self.training.pause()
        self.document.closing.emit()
        self.autosave.close()
        self.document.close()
        self.training.close()
