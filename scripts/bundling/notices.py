"""The licences of all that a bundle holds, as one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions, version
from pathlib import Path

TEXTS = Path(__file__).parent / "licences"
"""For Qt and the font, whose packages come without theirs."""
NOTICE = re.compile(r"licen[sc]e|copying|notice", re.IGNORECASE)

Notice = tuple[str, str]


def notices(sources: Iterable[str]) -> str:
    """`sources` are the files that went into the bundle."""
    left = {Path(source).resolve() for source in sources}
    found = [_python(), _qt(), ("Noto Sans CJK SC", _read(TEXTS / "OFL-1.1.txt"))]
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        files = {Path(file.locate()).resolve() for file in package.files or ()}
        if files & left and package.name not in ("mlp-playground", "mplfonts"):
            found.append(_package(package))
        left -= files
    found += _debian_packages(left)
    contents = "\n".join(f"  {name}" for name, _ in found)
    sections = (f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{text}" for name, text in found)
    return "\n\n".join([f"MLP Playground comes with the following.\n\n{contents}", *sections])


def _read(*files: Path) -> str:
    return "\n\n".join(file.read_text("utf-8", errors="replace") for file in files)


def _python() -> Notice:
    folders = (sys.base_prefix, sysconfig.get_path("stdlib"))
    file = next(file for folder in folders for file in Path(folder).glob("LICENSE*.txt"))
    return f"Python {sysconfig.get_python_version()}", _read(file)


def _qt() -> Notice:
    preface = (
        "Used unchanged under the GNU LGPL 3, as libraries in _internal that you may replace.\n"
        "Their source is at https://download.qt.io/official_releases/ and the notices of the\n"
        "code inside them are at https://doc.qt.io/qt-6/licenses-used-in-qt.html\n\n"
    )
    texts = _read(TEXTS / "LGPL-3.0.txt", TEXTS / "GPL-3.0.txt")
    return f"Qt and Qt for Python {version('PySide6-Essentials')}", preface + texts


def _package(package: Distribution) -> Notice:
    files = [
        Path(file.locate())
        for file in package.files or ()
        if NOTICE.search(file.name if ".dist-info" not in file.parts[0] else str(file))
        and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    facts = package.metadata
    declared = facts.get("License-Expression") or facts.get("License") or ""
    return f"{package.name} {package.version}", _read(*files) or declared


def _debian_packages(files: set[Path]) -> Iterator[Notice]:
    """For the system's own libraries. /lib and /usr/lib are one folder, so the end is matched."""
    libraries = [f for f in files if ".so" in f.suffixes and f.parts[1] in ("lib", "usr")]
    patterns = [f"*/{file.parent.name}/{file.name}" for file in libraries]
    if patterns and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True)
        for name in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
            yield name, _read(Path("/usr/share/doc", name, "copyright"))
