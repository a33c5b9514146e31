"""Step 2: all the hidden layers at once."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from engine.design import stack
from engine.design.graph import MAX_NODES, OUTPUT
from engine.layers import Dense
from engine.settings import Settings
from playground.build.panels.node_settings import WIDTH_STEPPING, change_nodes
from playground.build.panels.section import Section
from playground.state.data_changes import use_suggestion
from playground.state.document import Document
from playground.widgets.controls import button
from playground.widgets.form import Form, titled_fields
from playground.widgets.text import tr

SHARED = ("units", "activation", "init", "init_scale", "norm", "dropout", "skip")


class Depth(Settings):
    depth: Annotated[
        int,
        Field(ge=0, le=MAX_NODES, title="Hidden layers"),
        Field(description="How many Dense layers stand between Input and Output."),
    ]


class NetworkPanel(Section):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "2  " + tr("Network"))
        fields = titled_fields(Depth) | {name: Dense.model_fields[name] for name in SHARED}
        self.form = Form(
            fields, self._commit, WIDTH_STEPPING, always=SHARED, titles={"units": tr("Width")}
        )
        hint = tr("Replace the network and the training settings by ones that suit this data.")
        self.suggest_button = button(
            tr("Use the suggested network"), partial(use_suggestion, document), hint, "link"
        )
        self.fill(self.form, self.suggest_button)

    def _commit(self, name: str, change: Callable[[Any], Any]) -> None:
        design = self.document.design
        if name == "depth":
            depth = Depth.checked(depth=change(len(stack.dense_layers(design)))).depth
            self.document.edit_design(tr("Change depth"), stack.set_depth(design, depth))
        else:
            change_nodes(self.document, [*stack.blocks(design), design[OUTPUT]], name, change)

    def refresh(self) -> None:
        design = self.document.design
        layers = list(dict.fromkeys(node.layer for node in stack.blocks(design)))
        self.form.show_values(
            [Depth(depth=len(stack.dense_layers(design))), *(layers or [design.output])]
        )
        self.suggest_button.setVisible(self.document.suggestion is not None)
