"""Every reader gives a result or one InputError, and touches neither network nor programs.

For a long run, set FUZZ_CASES to a few thousand.
"""

import ast
import gzip
import io
import os
import shutil
import socket
import subprocess
import warnings
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import engine
from engine import InputError
from engine.data.dataset import DataSettings, load_dataset
from engine.data.downloads import CACHE_VARIABLE
from engine.data.sources import find_source
from engine.data.tables.description import describe_table
from engine.design.survey import Survey
from engine.export.predictions import write_predictions
from engine.export.writing import export_onnx, export_report, export_torch
from engine.probes.instrument import Watcher
from engine.probes.layers import LayerProbe
from engine.probes.replay import Replay, ReplayRecorder
from engine.probes.timeline import TimelineRecorder
from engine.runs.experiment import Experiment
from engine.runs.results import summarise
from engine.runs.run import Run
from engine.runs.store import RunStore
from engine.runs.stored_experiments import Arrangement, SavedRivals
from engine.runs.trials import plan, rivals
from engine.runs.verdict import verdict
from engine.runs.work_file import Work, load_work, save_work
from engine.training.trainer import Trainer
from tests.engine.files.damage import (
    damaged_archive,
    damaged_bytes,
    damaged_graph,
    damaged_json,
    damaged_workbook,
    zipped,
)
from tests.engine.files.elsewhere import picture_network, scaled_classifier
from tests.engine.files.exported import answers_of
from tests.engine.toys import trainer_from

SAMPLES = Path(__file__).parents[2] / "fixtures/format-1"
CASES = int(os.environ.get("FUZZ_CASES", "24"))
ROWS = {
    "table": "table.csv",
    "quantity": "table.csv",
    "arrays": "arrays-data.npz",
    "idx": "idx",
    "images": "pictures",
    "generated": "moons",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    def forbidden(*arguments, **_):
        pytest.fail(f"A file led to {arguments}")

    monkeypatch.setattr(socket.socket, "connect", forbidden)
    monkeypatch.setattr(socket, "getaddrinfo", forbidden)
    monkeypatch.setattr(subprocess.Popen, "__init__", forbidden)
    monkeypatch.setattr(os, "system", forbidden)
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))
    return Path.cwd()


def fuzz(files, damage, use):
    """Spoil one of the files at a time, and report the first case of each kind of fault."""
    faults, refused = {}, 0
    for seed in range(CASES):
        file = files[seed % len(files)]
        sound = file.read_bytes()
        file.write_bytes(damage(sound, Random(seed)))
        try:
            use(file)
        except InputError as error:
            refused += bool(str(error))
        except Exception as error:
            place = pytest.ExceptionInfo.from_exception(error).traceback[-1]
            error.add_note(f"seed {seed}, {file.name}")
            faults.setdefault((type(error), place.path, place.lineno), error)
        file.write_bytes(sound)
    if faults:
        raise ExceptionGroup("faults", list(faults.values()))
    return refused


def learn_from(data):
    dataset = load_dataset(DataSettings(source=find_source(data)))
    assert np.isfinite(dataset.train.x).all() and np.isfinite(dataset.train.y).all()


def predict(model, rows):
    with suppress(InputError):
        write_predictions(model, rows, io.BytesIO())
        assert np.isfinite(answers_of(model, rows)).all()


def test_projects(folder):
    def use(file):
        project = engine.load_project(file)
        engine.save_project(project, "again.json")
        assert engine.load_project("again.json") == project
        Survey(project.design, project.signature(None))
        dataset = load_dataset(project.data)
        if Survey(project.design, dataset.signature).parameters < 10**5:
            Trainer(project.design, dataset, project.training).step()

    found = engine.new_project("table.csv", [3], folds=2, threshold="cost=5", metric="f1")
    found = found.blended_with([found]).changed(choosing={"designs": 2, "optimism": {"f1": 0.1}})
    engine.save_project(found, "blend.mlp.json")
    assert fuzz(sorted(folder.glob("*.mlp.json")), damaged_json, use)


def test_models(folder):
    pytest.importorskip("onnx")

    def use(file):
        model = engine.load_model(file)
        predict(model, ROWS[file.stem])
        model.save("again.npz")
        export_report(model, "report.html")
        with suppress(InputError):
            export_onnx(model, "model.onnx")
        export_torch(model, "network.py")
        ast.parse(Path("network.py").read_bytes())
        trainer_from(model, load_dataset(model.project.data, model.encoder)).step()

    assert fuzz([folder / f"{name}.npz" for name in ROWS], damaged_archive, use)


def test_ensembles_and_their_decisions(folder):
    pytest.importorskip("onnx")
    pd.read_csv("table.csv", nrows=80).to_csv("few.csv", index=False)
    for name, asked in (
        ("table", {"threshold": "recall=0.8", "calibrate": "on"}),
        ("quantity", {}),
    ):
        table = {"target": engine.load_model(f"{name}.npz").encoder.targets.names}
        project = engine.new_project("few.csv", [2], table=table, folds=2, epochs=1, **asked)
        blend = project.blended_with([project.with_settings(activation="tanh")])
        engine.train(blend).save(f"{name}-blend.npz")

    def use(file):
        model = engine.load_model(file)
        predict(model, "few.csv")
        with warnings.catch_warnings(action="ignore", category=engine.DataWarning):
            engine.evaluate(model, "few.csv")
            engine.explain(model, "few.csv")
        model.save("again.npz")
        export_torch(model, "network.py")
        export_onnx(model, "model.onnx")

    assert fuzz(sorted(folder.glob("*-blend.npz")), damaged_archive, use)


@pytest.fixture
def networks(tmp_path):
    """They are made before `folder` forbids programs, since importing PyTorch starts one."""
    return [picture_network(tmp_path / "torch.onnx"), scaled_classifier(tmp_path / "sklearn.onnx")]


def test_networks_from_elsewhere(networks, folder):
    def use(file):
        model = engine.load_model(file)
        predict(model, np.ones((2, *model.encoder.inputs.shape)))
        model.save("again.npz")
        assert engine.load_model("again.npz").parameters == model.parameters
        export_torch(model, "network.py")

    assert fuzz(networks, damaged_graph, use)


@pytest.mark.parametrize(
    ("name", "pattern", "damage"),
    [("arrays", "arrays-data.npz", damaged_archive), ("idx", "idx/*", damaged_bytes)],
)
def test_arrays(folder, name, pattern, damage):
    model = engine.load_model(f"{name}.npz")

    def use(_):
        predict(model, ROWS[name])
        learn_from(ROWS[name])

    assert fuzz(sorted(folder.glob(pattern)), damage, use)


def test_a_damaged_picture_is_left_out(folder):
    with Image.open("pictures/dark/0.png") as picture:
        for suffix in ("png", "jpg", "bmp", "gif", "tif", "webp", "ppm"):
            picture.save(f"pictures/dark/odd.{suffix}")
    files = sorted(folder.glob("pictures/dark/odd.*"))
    assert fuzz(files, damaged_bytes, lambda _: learn_from("pictures")) == 0


def test_tables(folder):
    lines = Path("table.csv").read_text("utf-8").splitlines(keepends=True)
    text, frame = "".join(lines[:25]), pd.read_csv("table.csv", nrows=24)
    attributes = "".join(f"@attribute {name} string\n" for name in frame)
    forms = {
        "plain.csv": text.encode(),
        "short.csv": "".join(lines[:3]).encode(),
        "titled.csv": f"Report\n\n{text}".replace(",", ";").replace(".", ",").encode("cp1252"),
        "wide.txt": text.replace(",", "\t").encode("utf-16"),
        "packed.csv.gz": gzip.compress(text.encode(), mtime=0),
        "aligned.txt": frame.to_string(index=False, na_rep="").encode(),
        "lines.jsonl": frame.to_json(orient="records", lines=True).encode(),
        "orange.tab": "".join([lines[0], "," * (len(frame.columns) - 1) + "\n", *lines[1:25]])
        .replace(",", "\t")
        .encode(),
        "weka.arff": f"@relation r\n{attributes}@data\n{''.join(lines[1:25])}".encode(),
    }
    for name, content in forms.items():
        Path(name).write_bytes(content)
    frame.to_csv("packed.zip", index=False)
    names = [*forms, "packed.zip"]
    if find_spec("pyarrow"):
        frame.to_parquet("typed.parquet")
        names.append("typed.parquet")
    model = engine.load_model("table.npz")

    def use(file):
        predict(model, file)
        describe_table(find_source(file))
        learn_from(file)

    assert fuzz([folder / name for name in names], damaged_bytes, use)


def open_document(rows):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    start = '<table:table-row table:number-rows-repeated="1">'
    lines = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<table:table table:name="A">{lines}</table:table>',
        }
    )


def test_workbooks(folder):
    frame = pd.read_csv("table.csv", nrows=24).dropna()
    frame.to_excel("book.xlsx", index=False)
    Path("book.ods").write_bytes(open_document([frame.columns, *frame.to_numpy().tolist()]))
    for file in (files := sorted(folder.glob("book.*"))):
        learn_from(file)
    assert fuzz(files, damaged_workbook, learn_from)


def test_old_workbooks(folder):
    learn_from(file := Path(shutil.copy(SAMPLES.parent / "table.xls", folder)))
    assert fuzz([file], damaged_bytes, learn_from)


def test_saved_work(folder):
    project = engine.new_project("moons", [3], points=60, epochs=2, patience=2, dropout=0.1)
    run = Run(project, dataset := load_dataset(project.data))
    run.after_step = (recorder := ReplayRecorder(run.trainer, Replay())).after_step
    run.train(lambda: run.trainer.steps < 3)
    sweep = Experiment(plan(project, {"lr": [0.1, 0.01]}), jobs=0)
    race = Experiment(rivals({"a": project, "b": project}), jobs=0, keep_models=True)
    list(sweep.run()), list(race.run())
    raced = SavedRivals(
        race, Arrangement(slots=(0, 1), budget=None, linked=0), [recorder.replay, Replay()]
    )
    timeline = Watcher(run.trainer).read(TimelineRecorder)
    work = Work(
        project, run.model(), timeline, {"sweep": sweep}, (), None, [recorder.replay], raced
    )
    save_work(work, file := folder / "w.mlp.json")

    def use(_):
        work = load_work(file)
        assert work.project == project
        save_work(work, folder / "again.mlp.json")
        for experiment in work.experiments.values():
            for summary in summarise(experiment.results):
                summary.band(), summary.spread("loss")
        if work.rivals:
            str(verdict(work.rivals.experiment.results).sentence)
        again = Run(project, dataset, work.model)
        again.finish(lambda: False)
        again.model().save("again.npz")
        if work.loss:
            raise InputError(work.loss)

    assert fuzz([folder / "w.mlp.npz"], damaged_archive, use)


def test_stored_runs(folder):
    store, model = RunStore(folder / "runs"), engine.load_model("idx.npz")
    layers = Watcher(trainer_from(model, load_dataset(model.project.data))).read(LayerProbe)
    sound, spoilt = (store.add(model, name, layers) for name in ("sound", "spoilt"))

    def damage(content, rng):
        return (damaged_json if content.startswith(b"{") else damaged_archive)(content, rng)

    def use(_):
        assert sound.id in [run.id for run in store.runs()]
        store.layers(spoilt.id)
        store.load(spoilt.id).save("again.npz")

    assert fuzz(sorted(folder.glob(f"runs/*/{spoilt.id}/*")), damage, use)


def test_arrays_of_text_are_refused(folder):
    np.savez("text.npz", x=np.full((40, 2), "a"), y=np.arange(40) % 2)
    with pytest.raises(InputError, match="x must hold numbers"):
        learn_from("text.npz")
