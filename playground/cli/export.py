"""The export command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, Model, load_model
from engine.attaching import assumptions, attach
from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.export.onnx.ports import class_output_name, input_ports, output_name
from engine.export.writing import export_onnx, export_report, export_torch
from engine.files.model_file import refuse_to_overwrite_data
from engine.files.onnx_import import is_onnx
from playground.cli.output import note, require_destination
from playground.cli.request import Request, named_source


class Form(StrEnum):
    onnx = "onnx"
    torch = "torch"
    report = "report"


SUFFIXES = {Form.onnx: ".onnx", Form.torch: ".py", Form.report: ".html"}


def export(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A model: *.npz or *.onnx.")],
    to: Annotated[Form, typer.Option(help="ONNX, a PyTorch file, or an HTML report.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    data: Annotated[
        str | None, typer.Option(metavar="PATH", help="For a report: the data, if it has moved.")
    ] = None,
) -> None:
    """Write a model as ONNX, as PyTorch code, or as a report."""
    loaded = load_model(model)
    if data and to != Form.report:
        raise InputError("--data goes with --to report only.")
    if data and loaded.awaits_data:
        note(assumptions(loaded := attach(loaded, DataSettings(source=named_source(data)))))
    elif data:
        project = loaded.project
        source = Request(settings={}).source(data, project.data.source)
        loaded = loaded.with_project(project.changed(data=project.data.changed(source=source)))
    refuse_to_overwrite_data(loaded.project, out)
    require_destination(out, SUFFIXES[to])
    if out.exists() and out.samefile(model):
        raise InputError("{file} is the model itself. Choose another name.", file=out.name)
    if to == Form.onnx:
        export_onnx(loaded, out)
        note(f"Saved {out}. It gives '{output_name(loaded.encoders[0])}' from:")
        for port in input_ports(loaded.encoders):
            pixels = ", from {:g} to {:g}".format(*port.range) if port.range else ""
            note(f"  {port.name}: {port.type} (N, {', '.join(map(str, port.shape))}){pixels}")
        if name := class_output_name(loaded):
            note(f"'{name}' is the predicted class, by the model's threshold and calibration.")
    elif to == Form.torch:
        if is_onnx(model):  # which the code could not load
            if (model := out.with_suffix(".npz")).exists():
                raise InputError("{file} is in the way. Choose another name.", file=str(model))
            loaded.save(model)
        export_torch(loaded, out)
        note(f"Saved {out}. Its load() takes the weights from {model}.")
    else:
        dataset = load_dataset(loaded.project.data, loaded.encoders) if data else _own_data(loaded)
        export_report(loaded, out, dataset)
        note(f"Saved {out}.")


def _own_data(model: Model) -> Dataset | None:
    try:
        return load_dataset(model.project.data, model.encoders)
    except InputError as error:
        note(f"{error} The report will lack findings and data notes; give --data for those.")
        return None
