"""Chooses the member of an ensemble that Build and Inside show."""

from engine.runs.comparison import layers_of
from playground.state.training import Training
from playground.widgets.controls import Combo
from playground.widgets.text import describe, tr


class MemberChooser(Combo):
    """Lists the members of the design on show, and then the other designs of a blend."""

    def __init__(self, training: Training) -> None:
        super().__init__()
        self.training, self.document = training, training.document
        hint = tr(
            "The model averages several networks. The counts, plots and findings here are those "
            "of this one, and the score in the top bar is that of them all."
        )
        describe(self, tr("Member"), hint)
        self.activated.connect(self._choose)
        self.document.changed.connect(self.refresh)

    def refresh(self) -> None:
        project = self.document.project
        self.setHidden(project.members == 1)
        texts = [
            tr("Member {number} of {count}", number=number + 1, count=project.members)
            for number in range(project.data.folds)
        ]
        self.setMinimumContentsLength(len(texts[-1]) - 4)
        texts += [tr("Blended in: {layers}", layers=layers_of(p.design)) for p in project.blend]
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(self.document.run.member)

    def _choose(self, index: int) -> None:
        if index < (folds := self.document.project.data.folds):
            self.document.show_member(index)
        else:
            self.training.open_design(1 + index - folds)
            self.refresh()
