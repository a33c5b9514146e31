# PyInstaller's recipe for dist/mlp-playground. scripts/bundle runs it.
import re
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from playground.locations import ICONS

sys.path.append(SPECPATH)
from notices import notices

FONT = distribution("mplfonts").locate_file("mplfonts/fonts/NotoSansCJKsc-Regular.otf")
UNUSED_MODULES = [
    *("readline", "tkinter", "sqlite3", "setuptools", "pip", "pytest", "mypy", "onnx.reference"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
]
UNUSED_FILES = re.compile(
    r"""opengl32sw | platformthemes/libqgtk | egl(fs|deviceintegrations) | plugins/generic/
    | platforms/(lib)?q(vnc|linuxfb|minimal|vkkhr|direct2d) | virtualkeyboard | qpdf
    | translations/(?!qtbase|playground) | /tests/ | onnx/backend/ | datasets/images/.*jpg""",
    re.VERBOSE,
)


def icon_file():
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "app.svg")).render(painter)
    image.save(file := str(Path(workpath, "mlp-playground.png")))
    return file


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


found = Analysis(
    ["start.py"],
    datas=[
        *collect_data_files("playground"),
        *copy_metadata("mlp-playground"),
        (str(FONT), "playground/resources/fonts"),
    ],
    # The commands, and joblib's workers, are imported by name.
    hiddenimports=[
        *collect_submodules("playground"),
        *collect_submodules("engine"),
        *collect_submodules("joblib.externals.loky"),
    ],
    excludes=UNUSED_MODULES,
)
binaries, datas, icon = used(found.binaries), used(found.datas), icon_file()
modules = PYZ(found.pure)
consoles = {"mlp-playground": True}
if sys.platform == "win32":
    consoles["mlp-playground-window"] = False
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
folder = Path(COLLECT(*programs, binaries, datas, name="mlp-playground").name)

sources = [source for _, source, _ in (*found.pure, *found.scripts, *binaries, *datas) if source]
(folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(sources), "utf-8")
(folder / "mlp-playground.png").write_bytes(Path(icon).read_bytes())
