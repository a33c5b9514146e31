"""How far the learner has come in each lesson, remembered between starts."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError
from PySide6.QtCore import QSettings

from engine.files.project_file import SUFFIX
from engine.lessons.files import LessonFile
from engine.lessons.lesson import Lesson


class Record(BaseModel):
    page: NonNegativeInt = 0
    answers: dict[int, frozenset[int]] = Field(default_factory=dict)
    """By page."""
    solved: set[int] = Field(default_factory=set)
    """The pages whose challenge has been met."""
    finished: bool = False
    """Whether the last page has been reached."""

    def has_passed(self, lesson: Lesson) -> bool:
        challenges = {page for page, step in enumerate(lesson.steps) if step.challenge}
        return self.finished and challenges <= self.solved


class Progress:
    def __init__(self, home: Path) -> None:
        self._folder = home / "challenges"
        self._store = QSettings(str(home / "lessons.ini"), QSettings.Format.IniFormat)

    def record(self, file: LessonFile) -> Record:
        try:
            return Record.model_validate_json(str(self._store.value(_key(file), "{}", str)))
        except ValidationError:
            return Record()

    def work_on(self, file: LessonFile, page: int) -> Path:
        """Return where the work on that page's challenge is kept."""
        return self._folder / f"{_key(file)}-{page}{SUFFIX}"

    def keep(self, file: LessonFile, record: Record) -> None:
        self._store.setValue(_key(file), record.model_dump_json())
        self._store.sync()


def _key(file: LessonFile) -> str:
    """A lesson keeps its record when it is moved or reworded, but not when its pages change."""
    lesson = file.lesson
    outline = (file.id, lesson.title["en"], len(lesson.steps), len(lesson.quiz))
    return hashlib.sha256(ascii(outline).encode()).hexdigest()[:16]
