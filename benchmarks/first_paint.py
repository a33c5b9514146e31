"""Seconds from starting a program until its window is painted, as seen on an empty X screen.

xvfb-run -s "-screen 0 1440x900x24" python -m benchmarks.first_paint PROGRAM
"""

import os
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from PIL import ImageGrab

STARTS = 7
FEWEST_COLOURS = 100
"""An empty screen or a blank window has one or two."""


def is_painted() -> bool:
    screen = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
    return screen.getcolors(FEWEST_COLOURS) is None


def first_paint(command: list[str]) -> float:
    while is_painted():  # the last window is still going
        sleep(0.1)
    with TemporaryDirectory() as home:
        settings = {"MLP_PLAYGROUND_HOME": home, "QT_QPA_PLATFORM": "xcb"}
        started = perf_counter()
        with subprocess.Popen(command, env=os.environ | settings) as program:
            while not is_painted():
                if program.poll() is not None:
                    sys.exit("The program ended before it painted.")
                sleep(0.03)
            seconds = perf_counter() - started
            program.kill()
    return seconds


if __name__ == "__main__":
    times = [first_paint(sys.argv[1:]) for _ in range(STARTS)]
    print(f"First paint: median {median(times):.2f} s of", ", ".join(f"{t:.2f}" for t in times))
