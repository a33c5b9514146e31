"""Step 3: how to train."""

from collections.abc import Callable
from typing import Any

from engine.training.settings import TrainingSettings
from playground.build.panels.section import Section
from playground.state.document import Document
from playground.widgets.form import Form, titled_fields
from playground.widgets.text import label, tr


class TrainingPanel(Section):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "3  " + tr("Training"))
        self.form = Form(titled_fields(TrainingSettings), self._commit)
        rule = tr(
            "A step output learns by the perceptron rule, w ← w + rate (y − ŷ) x, "
            "whatever the optimiser and loss."
        )
        self.perceptron = label(rule, "caption", wrap=True)
        self.fill(self.perceptron, self.form)

    def _commit(self, name: str, change: Callable[[Any], Any]) -> None:
        project = self.document.project
        training = project.training.changed(**{name: change(getattr(project.training, name))})
        setting = tr(TrainingSettings.model_fields[name].title or name)
        self.document.edit(tr("Set {setting}", setting=setting), project.changed(training=training))

    def refresh(self) -> None:
        self.form.show_values([self.document.project.training])
        self.perceptron.setVisible(self.document.design.output.head == "step")
