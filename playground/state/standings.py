"""How the rivals stand at one moment. It is measured on the training thread."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from time import perf_counter, thread_time

from engine.messages import Message, Tick
from engine.probes.instrument import InstrumentType, Snapshot
from engine.probes.prediction import PredictionProbe
from engine.runs.experiment import Experiment
from engine.runs.results import Result, Summary, summarise
from engine.runs.verdict import Verdict, verdict
from playground.state.lineup import Lineup

LEAST_SECONDS, MOST_SECONDS, TIME_SHARE = 0.2, 10.0, 0.05
"""While they train, scores are measured no more often than these allow."""
Wanted = Mapping[int, Collection[InstrumentType]]
"""By slot."""


class RivalPrediction(PredictionProbe):
    time_share = 0.08  # these pictures are the whole point of the screen


@dataclass(frozen=True, eq=False)
class Scored:
    experiment: Experiment
    summaries: Mapping[int, Summary]
    """By slot."""
    verdict: Verdict | None
    """None before any training."""
    epoch: float
    due: float = 0.0


@dataclass(frozen=True, eq=False)
class Standings:
    lineup: Lineup
    epoch: float
    """Of the runs that are furthest behind, unless all have ended."""
    steps: int
    stopped: bool
    scored: Scored
    snapshots: Mapping[int, Snapshot]
    """Of each rival's first seed, by slot."""
    past_epoch: float | None = None

    @classmethod
    def measure(
        cls,
        lineup: Lineup,
        wanted: Wanted,
        recent: Scored | None,
        past_epoch: float | None,
        tick: Tick,
    ) -> Standings:
        """`recent` scores are given while the rivals are training, and serve until they are due."""
        live = [each for r, trials in lineup.with_trials() for each in r.runs.compiled(trials)]
        going = [each.run.epoch for each in live if not each.stopped]
        furthest = max((each.run.epoch for each in live), default=0)
        epoch, hurried = min(going, default=furthest), bool(recent and going)
        scored = recent
        if not (scored and hurried and perf_counter() < scored.due):
            scored = _score(lineup, epoch, furthest, tick)
        snapshots = {}
        for rival in lineup.rivals:
            if found := rival.runs.snapshot(wanted.get(rival.slot, ()), hurried, past_epoch):
                snapshots[rival.slot] = found
            tick()
        if past_epoch is not None:
            then = {
                slot: _until(each, snapshots[slot].epoch) if slot in snapshots else each
                for slot, each in scored.summaries.items()
            }
            scored = replace(scored, summaries=then, due=0)
        steps = max((each.trainer.steps for each in live if each.run.epoch == epoch), default=0)
        return cls(lineup, epoch, steps, not going, scored, snapshots, past_epoch)


def _score(lineup: Lineup, epoch: float, furthest: float, tick: Tick) -> Scored:
    worked, experiment = thread_time(), Experiment(lineup.trials)
    for rival, trials in lineup.with_trials():
        for result in rival.runs.results(trials):
            experiment.record(result)
        tick()
    pause = min(max((thread_time() - worked) / TIME_SHARE, LEAST_SECONDS), MOST_SECONDS)
    if furthest - epoch > 1:
        waiting = Message("There is no verdict until every run has caught up with the others.")
        found: Verdict | None = Verdict(waiting)
    else:
        found = verdict(experiment.results) if furthest else None
    summaries = {lineup.rivals[each.group].slot: each for each in summarise(experiment.results)}
    return Scored(experiment, summaries, found, epoch, perf_counter() + pause)


def _until(summary: Summary, epoch: float) -> Summary:
    """Return the results as their curves recorded them then."""

    def rewound(result: Result) -> Result:
        if result.epochs <= epoch:
            return result
        history, metric = result.history.until(epoch), "r2" if "r2" in result.scores else "accuracy"
        scores = {"loss": history.validation_loss.last, metric: history.validation_score.last}
        return replace(
            result,
            stopped="interrupted",
            history=history,
            train=None,
            validation=result.validation and scores,
            epochs=epoch,
            seconds=result.seconds * epoch / result.epochs,
        )

    return Summary(tuple(map(rewound, summary.results)))
