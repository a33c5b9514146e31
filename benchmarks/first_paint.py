"""Seconds from starting a program until its window is painted, as seen on an empty X screen.

    xvfb-run -s "-screen 0 1440x900x24" python -m benchmarks.first_paint [PROGRAM]

The target is 0.5 s. The program is `python -m playground` unless another is given. A first start,
which is not counted, compiles the bytecode that an installed copy has.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from PIL import Image, ImageGrab

STARTS = 7
FEWEST_COLOURS = 100
"""An empty screen or a blank window has one or two."""
STILL_SECONDS = 0.5


def screen() -> Image.Image:
    sleep(0.015)
    return ImageGrab.grab(xdisplay=os.environ["DISPLAY"])


def is_painted(picture: Image.Image) -> bool:
    return picture.resize((360, 225), Image.Resampling.NEAREST).getcolors(FEWEST_COLOURS) is None


def start(command: list[str], bytecode: Path) -> tuple[float, float]:
    """Return when the window was first painted, and when it last changed."""
    while is_painted(screen()):  # the last window is still going
        sleep(0.1)
    with TemporaryDirectory() as home:
        settings = {"MLP_PLAYGROUND_HOME": home, "QT_QPA_PLATFORM": "xcb"}
        settings |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
        started = perf_counter()
        with subprocess.Popen(command, env=os.environ | settings) as program:
            while not is_painted(shown := screen()):
                if program.poll() is not None:
                    sys.exit("The program ended before it painted.")
            painted = changed = perf_counter()
            while perf_counter() < changed + STILL_SECONDS:
                if (now := screen()) != shown:
                    shown, changed = now, perf_counter()
            program.kill()
    return painted - started, changed - started


def main() -> None:
    command = sys.argv[1:] or [sys.executable, "-m", "playground"]
    with TemporaryDirectory() as bytecode:
        _, *starts = (start(command, Path(bytecode)) for _ in range(1 + STARTS))
    for name, times in zip(("First paint", "Plots filled"), zip(*starts, strict=True), strict=True):
        print(f"{name}: median {median(times):.2f} s of", ", ".join(f"{t:.2f}" for t in times))


if __name__ == "__main__":
    main()
