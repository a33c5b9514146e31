"""What scripts/setup, run, test and bundle do, on every system. It needs only Python itself.

It keeps to old syntax, so that a Python that is too old gets as far as being told so.
"""

import os
import platform
import shutil
import signal
import subprocess
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
OLDEST_PYTHON = (3, 14)
QT_LIBRARIES = (
    *("libegl1", "libgl1", "libglib2.0-0", "libdbus-1-3", "libfontconfig1", "libxkbcommon0"),
    *("libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-image0", "libxcb-keysyms1"),
    *("libxcb-randr0", "libxcb-render-util0", "libxcb-shape0", "libxcb-xfixes0", "libxcb-xkb1"),
)


def setup(extras: str = "") -> None:
    """Make .venv and install the project with the given extras, unless that is already done."""
    _install_debian_packages()
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{extras}-{zlib.crc32(recipe)}"
    if not stamp.exists():
        print("Installing into .venv; this happens once.", file=sys.stderr)
        _install(VENV, "-e", f".[{extras}]" if extras else ".")
        stamp.touch()


def run(*arguments: str) -> None:
    setup()
    _become(_program(VENV, "mlp-playground"), *arguments)


def test(*arguments: str) -> None:
    setup("dev")
    os.chdir(ROOT)
    workers = min((os.cpu_count() or 1) + 1, 4)  # one to spare, since the window's tests often wait
    on_all_cores = ("-n", str(workers), "--dist", "worksteal")
    _become(_program(VENV, "python"), "-m", "pytest", *on_all_cores, *arguments)


def bundle() -> None:
    """It has an environment of its own, since PyInstaller takes along whatever it finds."""
    _install_debian_packages()
    venv = ROOT / "build" / "venv"
    _install(venv, ".[bundle,onnx]")
    _install(venv, "--no-deps", "mplfonts")  # for one font, which needs none of its dependencies
    _call(_program(venv, "pyinstaller"), "--noconfirm", "--clean", "scripts/bundling/bundle.spec")


def _program(venv: Path, name: str) -> str:
    return str(venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name)


def _install(venv: Path, *what: str) -> None:
    if not Path(_program(venv, "pip")).exists():
        _call(sys.executable, "-m", "venv", str(venv))
    pip = (_program(venv, "python"), "-m", "pip")
    _call(*pip, "install", "--quiet", "-c", "constraints.txt", *what)


def _call(*command: str) -> None:
    """Standard output is kept clear for the app, whose own may be piped."""
    status = subprocess.call(command, cwd=ROOT, stdout=sys.stderr)
    if status:
        sys.exit(status)


def _become(*command: str) -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # On Windows execv would return to the prompt at once. Ctrl+C is for the command to handle.
    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_: None)
    sys.exit(subprocess.call(command))


def _output(*command: str) -> str:
    is_there = shutil.which(command[0])
    return subprocess.run(command, capture_output=True, text=True).stdout if is_there else ""


def _missing_debian_packages():
    listing = _output("dpkg-query", "-W", "-f", "${db:Status-Abbrev} ${Package}\n").splitlines()
    installed = {line.split()[-1] for line in listing if line.startswith("ii")}
    # Newer releases add "t64" to some names.
    missing = [name for name in QT_LIBRARIES if not {name, f"{name}t64"} & installed]
    if not find_spec("ensurepip"):
        missing.append("python3-venv")
    # A font for Chinese is large, so it comes only where that is the language and none is present.
    languages = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    if next(languages, "").startswith("zh") and not _output("fc-list", ":lang=zh-cn"):
        missing += ["fonts-noto-cjk", "fontconfig"]
    return missing and [*missing, "fonts-inter"]


def _install_debian_packages() -> None:
    missing = shutil.which("apt-get") and _missing_debian_packages()
    if not missing:
        return
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        print("The window needs these system packages:", *missing, file=sys.stderr)
        if not (sys.stdin.isatty() and _agrees("Install them with sudo?")):
            return
        apt.insert(0, "sudo")
    _call(*apt, "update")
    _call(*apt, "install", "-y", *missing)


def _agrees(question: str) -> bool:
    print(question, "[y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().lower().startswith("y")


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        found = platform.python_version()
        sys.exit(f"Python 3.14 or later is needed, and this is {found}. Set PYTHON to choose one.")
    {"setup": setup, "run": run, "test": test, "bundle": bundle}[sys.argv[1]](*sys.argv[2:])
