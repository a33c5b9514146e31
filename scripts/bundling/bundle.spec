# PyInstaller's recipe for dist/mlp-playground. scripts/bundle runs it.
import re
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from playground.locations import ICONS, RESOURCES

sys.path.append(SPECPATH)
from notices import notices

FONT = distribution("mplfonts").locate_file("mplfonts/fonts/NotoSansCJKsc-Regular.otf")
UNUSED_MODULES = [
    *("readline", "tkinter", "sqlite3", "setuptools", "pip", "pytest", "mypy", "onnx.reference"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "pyqtgraph.examples"),
    *("pygments", "pydoc_data"),
]
UNUSED_FILES = re.compile(
    r"""opengl32sw | platformthemes/libqgtk | egl(fs|deviceintegrations) | plugins/generic/
    | platforms/(lib)?q(vnc|linuxfb|minimal|vkkhr|direct2d) | virtualkeyboard | qpdf
    | translations/(?!qtbase|playground) | /tests/ | onnx/backend/ | datasets/images/.*jpg
    | \.(pyx|pxd|pxi|tp|pyi|c|cpp|h|build)$ | _fast_matrix_market | ^lib(stdc\+\+|gcc_s)\.so
    | imageformats/(?!(lib)?qsvg) | icons/peegee | PIL/_(avif|imagingft)""",
    re.VERBOSE,
)


def icon_file():
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "app.svg")).render(painter)
    image.save(file := str(Path(workpath, "mlp-playground.png")))
    return file


def font_file():
    """Of Chinese it keeps the 6,763 characters of GB 2312, and any others that the app uses."""
    file = str(Path(workpath, FONT.name))
    common = "".join(map(chr, range(0x4E00, 0xA000))).encode("gb2312", "ignore").decode("gb2312")
    texts = [*RESOURCES.rglob("*.toml"), *RESOURCES.rglob("*.ts")]
    own = "".join(set("".join(text.read_text("utf-8") for text in texts)))
    kept = ["--unicodes=0-30FF,FF00-FFEF", f"--text={common}{own}", "--layout-features="]
    kept.append("--no-prune-codepage-ranges")  # by which Windows knows it for a Chinese font
    subset.main([str(FONT), *kept, f"--output-file={file}"])
    return file


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def linked(entries):
    """On Linux, the names of all the libraries that these need, directly or not."""
    binaries = [source for _, source, kind in entries if kind in ("BINARY", "EXTENSION")]
    return {name for binary in binaries for name, _ in get_imports(binary)}


def without_orphans(kept, dropped):
    """Leave out the libraries that only the dropped files needed, such as GTK."""
    doubtful = linked(dropped)
    orphans = doubtful - linked(entry for entry in kept if Path(entry[0]).name not in doubtful)
    return [entry for entry in kept if Path(entry[0]).name not in orphans]


def strip_python(folder, files):
    """Python's own libraries may hold debugging symbols. Stripping those of wheels can break them."""
    own = [name for name, _, _ in files if re.match(r"libpython|python3", name)]
    subprocess.run(["strip", *own], cwd=folder / "_internal", check=True)


found = Analysis(
    ["start.py"],
    datas=[
        *collect_data_files("playground"),
        *copy_metadata("mlp-playground"),
        (font_file(), "playground/resources/fonts"),
    ],
    # The commands, and joblib's workers, are imported by name.
    hiddenimports=[
        *collect_submodules("playground"),
        *collect_submodules("engine"),
        *collect_submodules("joblib.externals.loky"),
    ],
    excludes=UNUSED_MODULES,
)
everything = [*found.binaries, *found.datas]
files, icon = used(everything), icon_file()
if sys.platform == "linux":
    files = without_orphans(files, set(everything) - set(files))
modules = PYZ(found.pure)
consoles = {"mlp-playground": True}
if sys.platform == "win32":
    consoles["mlp-playground-window"] = False
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
folder = Path(COLLECT(*programs, files, name="mlp-playground").name)
if sys.platform == "linux":
    strip_python(folder, files)

sources = [source for _, source, _ in (*found.pure, *found.scripts, *files) if source]
(folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(sources), "utf-8")
(folder / "mlp-playground.png").write_bytes(Path(icon).read_bytes())
