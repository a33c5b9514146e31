"""The summary command."""

from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, save_project
from engine.design.graph import INPUT
from engine.design.survey import Survey
from engine.shapes import bytes_text, shape_text
from playground.cli.options import project_command
from playground.cli.output import AsJson, note, print_json, print_table, require_destination
from playground.cli.request import Request


@project_command
def summary(
    request: Request,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the project.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show each layer's shape and parameter count."""
    project, dataset = request.resolve()
    survey = Survey(project.design, project.signature(dataset))
    for problem in survey.problems:
        if problem.blocking:
            raise InputError(problem.message)
        note(problem.message)
    if save:
        require_destination(save, ".json")
        save_project(project, save)
        note(f"Saved {save}")

    if as_json:
        layers = [
            {"id": node_id, "shape": facts.shape, "parameters": facts.count}
            for node_id, facts in survey.facts.items()
            if node_id != INPUT
        ]
        print_json(
            {
                "parameters": survey.parameters,
                "folds": project.data.folds,
                "members": project.members,
                "multiply_adds": survey.multiply_adds,
                "input": survey.facts[INPUT].shape,
                "layers": layers,
            }
        )
        return
    rows = [
        (
            node_id,
            ", ".join(map(str, project.design[node_id].layer.caption(facts.site))),
            shape_text(facts.shape),
            facts.arithmetic,
            f"{facts.count:,}",
        )
        for node_id, facts in survey.facts.items()
    ]
    print_table(("Node", "Settings", "Shape", "Worked out", "Parameters"), rows, left=2)
    print(
        f"\n{survey.parameters:,} parameters, {bytes_text(survey.weight_bytes)}, "
        f"{survey.multiply_adds:,} multiply-adds a row"
    )
    if project.blend:
        print(f"This is the first of {len(project.recipes)} designs that are blended.")
    if project.members > 1:
        print(f"The model averages {project.members} networks. These counts are for the first.")
