"""What the app remembers between starts, apart from the work itself."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

MOST_RECENT = 8


class Preferences(QObject):
    changed = Signal()
    """The user has chosen something, such as the language."""

    def __init__(self, home: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.home = home
        self.store = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat)
        self.presenting = False
        """Is not remembered, so that the app never opens without its menus."""

    def text(self, key: str, default: str = "") -> str:
        return str(self.store.value(key, default, str))

    def flag(self, key: str) -> bool:
        return bool(self.store.value(key, False, bool))

    def state(self, key: str) -> QByteArray | None:
        value = self.store.value(key)
        return value if isinstance(value, QByteArray) else None

    def set(self, key: str, value: object) -> None:
        self.store.setValue(key, value)
        self.store.sync()

    def choose(self, key: str, value: object) -> None:
        self.set(key, value)
        self.changed.emit()

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting
        self.changed.emit()

    @property
    def recent(self) -> list[Path]:
        self.store.sync()  # another window may have added to the list
        return [Path(line) for line in self.text("recent").splitlines()]

    def remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MOST_RECENT]
        self.set("recent", "\n".join(map(str, paths)))
