"""What the app remembers between starts, apart from the work itself."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

MOST_RECENT = 8


class Preferences:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._store = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        return str(self._store.value(key, default, str))

    def flag(self, key: str) -> bool:
        return bool(self._store.value(key, False, bool))

    def state(self, key: str) -> QByteArray | None:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else None

    def set(self, key: str, value: object) -> None:
        self._store.setValue(key, value)
        self._store.sync()

    @property
    def recent(self) -> list[Path]:
        self._store.sync()  # another window may have added to the list
        return [Path(line) for line in self.text("recent").splitlines()]

    def remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MOST_RECENT]
        self.set("recent", "\n".join(map(str, paths)))
