"""Writing a model out in other forms."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.data.dataset import Dataset
from engine.data.scaling import within_range
from engine.evaluation.evaluation import evaluate
from engine.export.onnx import onnx_bytes
from engine.export.report import report_page
from engine.export.report.subject import Subject
from engine.export.torch import torch_code
from engine.files.model_file import refuse_to_overwrite_data
from engine.findings import diagnose
from engine.messages import Message, Progress, no_progress
from engine.model import Model
from engine.project import Project
from engine.runs.run import Run
from engine.storage import atomic_write


def write_export(project: Project, path: str | Path, content: bytes) -> None:
    refuse_to_overwrite_data(project, Path(path))
    with atomic_write(Path(path)) as file:
        file.write(content)


@within_range()
def export_onnx(model: Model, path: str | Path) -> None:
    model.require_sound()
    write_export(model.project, path, onnx_bytes(model))


def export_torch(model: Model, path: str | Path) -> None:
    """Write the code. The weights stay in the model file, which the code loads."""
    encoders = model.encoders
    code = torch_code(model.project, [e.signature for e in encoders], encoders)
    write_export(model.project, path, code.encode())


def export_report(
    model: Model,
    path: str | Path,
    dataset: Dataset | None = None,
    progress: Progress = no_progress,
    translate: Callable[[str], str] = str,
    language: str = "en",
) -> None:
    """`dataset` must have been encoded by the model's encoders. Most of the report needs it."""
    subject = Subject(model, progress=progress)
    if dataset:
        model = model.scored(dataset, tick=partial(progress, 0, Message("Predicting")))
        split = dataset.selection_split
        evaluation = evaluate(model, dataset, split, progress) if model.is_sound else None
        diagnosis = diagnose(Run(model.project, dataset, model).trainer)
        subject = Subject(model, dataset, evaluation, diagnosis, progress)
    page = report_page(subject, translate, language)
    write_export(model.project, path, page.encode(errors="replace"))
