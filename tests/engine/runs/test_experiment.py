import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import psutil
import pytest

import engine
from engine.analysis.sweeps import Sweep, plan, summarise, varied
from engine.data.dataset import load_dataset
from engine.design.stack import dense_layers

PROJECT = engine.new_project("moons", [4], activation="tanh", epochs=3, threads=1)


def local_cluster():
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        # Even with no dashboard it serves a few pages, by default on every interface.
        scheduler_kwargs={"allowed_failures": 0, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.fixture(scope="module")
def cluster():
    # A cluster gives up on a worker that takes 15 seconds to start again, as it can under Wine.
    patient = {"distributed.deploy.lost-worker-timeout": "120s"}
    with pytest.importorskip("dask.config").set(patient), local_cluster() as cluster:
        yield cluster.scheduler_address


@pytest.fixture(params=["local", "dask"])
def scheduler(request):
    return request.getfixturevalue("cluster") if request.param == "dask" else None


def layers(project):
    return [(node.layer.units, node.layer.activation) for node in dense_layers(project.design)]


def test_what_can_be_varied():
    assert layers(varied(PROJECT, {"width": 9, "depth": 2})) == [(9, "tanh")] * 2
    changed = varied(PROJECT, {"dense2.activation": "elu", "hidden": [5, 6], "noise": 0.2})
    assert layers(changed) == [(5, "tanh"), (6, "elu")]
    assert changed.data.source.noise == 0.2


@pytest.mark.parametrize(
    "vary",
    [
        {"speed": [1]},
        {"lr": [0.1, -1]},
        {"lr": []},
        {"depth": [1.5]},
        {"width": ["wide"]},
        {"dense9.units": [1]},
        {"dense1.kind": ["conv"]},
        {"hidden": [[2]], "depth": [1]},
        {"lr": [0.1] * 200, "width": [1] * 200},
    ],
)
def test_a_bad_plan_is_refused_before_any_run(vary):
    with pytest.raises(engine.InputError):
        plan(PROJECT, vary)


def test_results_equal_those_of_training_alone(scheduler):
    sweep = Sweep(plan(PROJECT, {"width": [2, 8]}, seeds=3), 2, scheduler)
    with ThreadPoolExecutor(1) as background:
        narrow, wide = summarise(background.submit(list, sweep.run()).result())
    assert (narrow.parameters, wide.parameters, wide.settings) == (9, 33, {"width": 8})
    alone = [engine.train(result.trial.project).run.scores for result in wide.results]
    assert [r.validation for r in wide.results] == [scores["validation"] for scores in alone]
    low, middle, high = sorted(scores["validation"]["loss"] for scores in alone)
    assert low < middle < high
    assert wide.spread("loss") == (middle, low, high)
    assert wide.band().median[-1] == pytest.approx(middle)


def test_workers_need_no_data_file(scheduler, tmp_path):
    np.savez(file := tmp_path / "data.npz", x=np.eye(40), y=np.arange(40) % 2)
    sweep = Sweep(plan(engine.new_project(file, [4], epochs=1), {}, seeds=4), 1, scheduler)
    for _ in sweep.run():
        file.unlink(missing_ok=True)
    assert [result.stopped for result in sweep.results] == ["epochs"] * 4


def test_failed_and_diverged_runs_do_not_end_it():
    project = engine.new_project("sine", [8, 8], optimizer="sgd", epochs=2)
    grid = {"loss": ["cross-entropy", "mse"], "lr": [1e6, 0.01]}
    summaries = summarise(Sweep(plan(project, grid), jobs=2).run())
    results = [summary.results[0] for summary in summaries]
    assert [result.stopped for result in results] == ["failed", "failed", "diverged", "epochs"]
    assert "probabilities" in str(results[0].error)
    assert summaries[0].score is summaries[0].band() is None


def test_cancelling_keeps_the_finished_runs(scheduler):
    sweep = Sweep(plan(PROJECT, {"epochs": [1, 10**9, 10**9, 10**9]}), 1, scheduler)
    for _ in sweep.run():
        sweep.cancel()
    assert [result.trial.settings for result in sweep.results] == [{"epochs": 1}]


def test_a_run_that_kills_its_worker_fails_alone(scheduler):
    class Fatal:
        """Stands for running out of memory: asking for its settings ends the worker."""

        data = PROJECT.data

        @property
        def with_settings(self):
            os._exit(1)

    trials = plan(PROJECT, {}, seeds=3)
    trials[1] = replace(trials[1], project=Fatal())
    (summary,) = summarise(Sweep(trials, 1, scheduler).run())
    assert [result.stopped for result in summary.results] == ["epochs", "failed", "epochs"]


def test_rows_that_are_loaded_are_not_read_again(tmp_path):
    np.savez(file := tmp_path / "data.npz", x=np.eye(40), y=np.arange(40) % 2)
    project = engine.new_project(file, [4], epochs=1)
    loaded = [(project.data, load_dataset(project.data))]
    file.unlink()
    sweep = Sweep(plan(project, {"split_seed": [0, 1]}), 0, loaded=loaded)
    assert [result.stopped for result in sweep.run()] == ["epochs"] * 2


def test_a_cluster_with_one_thread_is_used(cluster):
    class Elsewhere:
        """A project that fails unless a Dask worker trains it."""

        data = PROJECT.data

        @property
        def with_settings(self):
            import distributed

            raise engine.InputError("{where}", where=distributed.get_worker().address)

    (result,) = Sweep([replace(plan(PROJECT, {})[0], project=Elsewhere())], None, cluster).run()
    assert str(result.error).startswith("tcp://127.0.0.1")


def test_a_scheduler_that_goes_is_named(monkeypatch):
    monkeypatch.setattr("engine.runs.workers.CONNECT_SECONDS", 2)
    # The cluster itself would look for its scheduler for 30 seconds as it closes.
    impatient = {"distributed.comm.timeouts.connect": "3s"}
    with pytest.importorskip("dask.config").set(impatient), local_cluster() as cluster:
        sweep = Sweep(plan(PROJECT, {"epochs": [1, 10**9, 10**9]}), 1, cluster.scheduler_address)
        for _ in sweep.run():
            cluster.sync(cluster.scheduler.close)
    assert [result.stopped for result in sweep.results] == ["epochs", "failed", "failed"]
    assert "has gone" in str(sweep.results[-1].error)


def test_workers_end_with_a_parent_that_is_killed():
    command = "sweep --data moons --hidden 2 --vary epochs=1,1000000000 --jobs 1"
    arguments = [sys.executable, "-m", "playground", *command.split()]
    with psutil.Popen(arguments, stderr=subprocess.PIPE, text=True) as parent:
        assert "[1/2]" in parent.stderr.readline()
        workers = parent.children(recursive=True)
        parent.kill()
        parent.stderr.read()  # ends when the last of them has let go of the pipe
    assert workers
    psutil.wait_procs(workers, timeout=0.5)
    assert all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers)


def test_a_search_finds_the_same_blend_wherever_it_runs(scheduler, short_search):
    here, there = (engine.search(PROJECT, 600, *where) for where in [(0,), (1, scheduler)])
    assert here.project == there.project
    assert here.run.scores == there.run.scores
