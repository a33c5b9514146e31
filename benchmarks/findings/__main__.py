"""python -m benchmarks.findings [held-out|tuning]"""

import sys

from benchmarks.findings.held_out import HELD_OUT
from benchmarks.findings.measuring import report
from benchmarks.findings.tuning import TUNING

report({"held-out": HELD_OUT, "tuning": TUNING}[sys.argv[1] if sys.argv[1:] else "held-out"])
