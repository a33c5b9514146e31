"""The language of the window. English is in the code; each other has a Qt catalogue."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase

from playground.locations import FONTS, TRANSLATIONS
from playground.widgets.text import CONTEXT

SYSTEM, ENGLISH = "system", "en_US"


def languages() -> dict[str, str]:
    """Return each locale that can be shown, with the language's own name for itself."""
    others = [path.stem.removeprefix(f"{CONTEXT}_") for path in sorted(TRANSLATIONS.glob("*.qm"))]
    return {ENGLISH: "English"} | {name: QLocale(name).nativeLanguageName() for name in others}


def locale_for(choice: str) -> str:
    """Return the chosen locale, or else the one that the system's user likes best."""
    known = languages()
    if choice in known:
        return choice
    by_language = {QLocale(name).language(): name for name in known}
    liked = (QLocale(name).language() for name in QLocale.system().uiLanguages())
    return next((by_language[language] for language in liked if language in by_language), ENGLISH)


def add_bundled_fonts() -> None:
    for file in FONTS.glob("*.otf"):
        QFontDatabase.addApplicationFont(str(file))


def lacks_font(locale: str) -> bool:
    chinese = QFontDatabase.WritingSystem.SimplifiedChinese
    is_chinese = QLocale(locale).language() == QLocale.Language.Chinese
    return is_chinese and not QFontDatabase.families(chinese)


@cache
def _translators() -> dict[str, QTranslator]:
    return {name: QTranslator(QCoreApplication.instance()) for name in (CONTEXT, "qtbase")}


def use_language(locale: str) -> None:
    """Text made from now on is in this language. Numbers are Python's, and so do not change."""
    QLocale.setDefault(QLocale(locale))
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, translator in _translators().items():
        QCoreApplication.removeTranslator(translator)
        folder = str(TRANSLATIONS) if name == CONTEXT else qt_folder
        if locale != ENGLISH and translator.load(f"{name}_{locale}", folder):
            QCoreApplication.installTranslator(translator)
