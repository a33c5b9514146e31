"""Many runs of one project, with some settings varied, on local cores or a Dask cluster.

sweep = Sweep(plan(project, {"lr": [0.1, 0.01], "width": [8, 32]}, seeds=5))
for summary in summarise(sweep.run()):
    print(summary.settings, summary.score)
"""

from engine.runs.experiment import Experiment as Sweep
from engine.runs.results import Result, Spread, Summary, summarise
from engine.runs.trials import Trial, plan, varied

__all__ = ["Result", "Spread", "Summary", "Sweep", "Trial", "plan", "summarise", "varied"]
