"""The pages of the panel: the list of lessons, a step, a quiz question, and the end."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.lessons.files import LessonFile
from engine.lessons.setups import missing_download
from playground.lessons.challenge import ChallengeView
from playground.lessons.classroom import Classroom, Visit
from playground.lessons.experiment import ExperimentView
from playground.lessons.markup import local, prose, to_html
from playground.lessons.pieces import RIGHT, OptionButton, card, formula
from playground.lessons.progress import Progress
from playground.lessons.question import QuestionView
from playground.widgets.controls import button
from playground.widgets.layouts import Part, column
from playground.widgets.text import describe, label, say, tr
from playground.widgets.theme import tokens


class LessonPage(QWidget):
    progressed = Signal()
    look_at = Signal(QWidget)
    """A part of the page that should now be scrolled to the top."""

    def reveal(self) -> bool:
        """Show the answer that the page holds back. Return whether there was one."""
        return False

    def fill(self, *parts: Part, spacing: int = 11) -> None:
        self.setLayout(column(*parts, None, spacing=spacing, margins=(15, 10)))


class ListPage(LessonPage):
    def __init__(
        self,
        files: Sequence[LessonFile],
        progress: Progress,
        choose: Callable[[LessonFile], object],
    ) -> None:
        super().__init__()
        self.choices = []
        for number, file in enumerate(files, 1):
            choice = OptionButton(local(file.lesson.title), partial(choose, file), str(number))
            describe(choice, choice.accessibleName(), local(file.lesson.summary))
            record = progress.record(file)
            if record.finished or record.page:
                has_passed = record.has_passed(file.lesson)
                place = tr("challenge open") if record.finished else tr("begun")
                choice.figure.setText(to_html(RIGHT if has_passed else place))
                colour = tokens().good if has_passed else tokens().muted
                choice.figure.setStyleSheet(f"color: {colour}")
                choice.figure.show()
            self.choices.append(choice)
        note = tr("Your own work is put aside, and comes back when you close the lessons.")
        self.fill(label(note, "caption", wrap=True), *self.choices, spacing=5)


class StepPage(LessonPage):
    def __init__(self, visit: Visit, classroom: Classroom) -> None:
        super().__init__()
        self.visit, self.classroom, self.index = visit, classroom, visit.record.page
        self.step = step = visit.file.lesson.steps[self.index]
        self.prediction: QuestionView | None = None
        self.experiment: ExperimentView | None = None
        self.challenge: ChallengeView | None = None
        parts: list[Part] = [prose(local(step.title), "heading")]
        if step.belief:
            parts.append(card(label(tr("A common belief"), "caption"), prose(local(step.belief))))
        parts += [prose(local(step.text))] if step.text else []
        parts += [formula(local(step.formula))] if step.formula else []
        self.fill(*parts, *self._task())

    def _task(self) -> list[Part]:
        step, record = self.step, self.visit.record
        if not (demonstration := self.visit.demonstration(self.index)):
            projects = (start.project for start in self.visit.file.starts(self.index).values())
            if not (download := next(filter(None, map(missing_download, projects)), None)):
                return []
            text = tr(
                "This step needs {name}, which has not been downloaded, so the pictures are not of "
                "it. Go on without it, or get it first with: mlp-playground data {command}",
                name=say(download.title),
                command=download.name,
            )
            return [card(label(text, wrap=True))]
        if step.challenge:
            stage, solved = self.classroom.stage, self.index in record.solved
            self.challenge = ChallengeView(step.challenge, demonstration, stage, solved)
            self.challenge.solved.connect(self._solved)
            return [self.challenge]
        if not step.experiment:
            return []
        if step.predict:
            chosen = record.answers.get(self.index, frozenset())
            self.prediction = QuestionView(step.predict, chosen, self._predicted, folds=True)
        view = ExperimentView(step.experiment, demonstration, self.classroom, self.prediction)
        view.finished.connect(self._finished)
        self.experiment = view
        return [self.prediction, view] if self.prediction else [view]

    def _predicted(self) -> None:
        assert self.prediction
        self.visit.record.answers[self.index] = self.prediction.chosen
        self.progressed.emit()

    def reveal(self) -> bool:
        if (view := self.experiment) and not (view.is_done or view.is_running):
            view.run_button.click()
            return True
        return False

    def _finished(self) -> None:
        self.look_at.emit(self.prediction or self.experiment)

    def _solved(self) -> None:
        self.visit.record.solved.add(self.index)
        self.progressed.emit()


class QuizPage(LessonPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        lesson, self.record, self.index = visit.file.lesson, visit.record, visit.record.page
        number = self.index - len(lesson.steps)
        chosen = self.record.answers.get(self.index, frozenset())
        self.question = QuestionView(lesson.quiz[number], chosen, self._chosen)
        self.check_button = button(tr("Check my answer"), self._check)
        title = tr("Question {number} of {count}", number=number + 1, count=len(lesson.quiz))
        self.fill(label(title, "heading"), self.question, self.check_button)
        self.question.reveal(bool(chosen))
        self.check_button.setEnabled(False)
        self.check_button.setVisible(not chosen)

    def reveal(self) -> bool:
        if is_open := not self.question.is_revealed:
            self._check()
        return is_open

    def _chosen(self) -> None:
        self.check_button.setEnabled(bool(self.question.chosen))

    def _check(self) -> None:
        self.record.answers[self.index] = self.question.chosen
        self.question.reveal(True)
        self.check_button.hide()
        self.progressed.emit()


class EndPage(LessonPage):
    def __init__(self, visit: Visit, restart: Callable[[], object]) -> None:
        super().__init__()
        lesson, record = visit.file.lesson, visit.record
        quiz = enumerate(lesson.quiz, len(lesson.steps))
        # With a clicker, an answer is revealed without one being chosen.
        marks = [
            chosen == each.correct for page, each in quiz if (chosen := record.answers.get(page))
        ]
        challenges = sum(step.challenge is not None for step in lesson.steps)
        lines = []
        if marks:
            lines.append(tr("Right answers: {right} of {all}", right=sum(marks), all=len(marks)))
        if marks and (left := len(lesson.quiz) - len(marks)):
            lines.append(tr("Not answered: {count}", count=left))
        if challenges:
            solved = len(record.solved)
            lines.append(tr("Challenges solved: {solved} of {all}", solved=solved, all=challenges))
        self.score = label("\n".join(lines), "strong", wrap=True)
        self.restart_button = button(tr("Clear my answers and start again"), restart, role="link")
        title = label(tr("End of the lesson"), "heading")
        self.fill(title, prose(local(lesson.summary)), self.score, self.restart_button)
