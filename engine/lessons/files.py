"""Reading lesson files."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from engine.files.project_file import unusable
from engine.lessons.lesson import Lesson
from engine.lessons.migration import migrated
from engine.lessons.setups import Start
from engine.messages import InputError
from engine.storage import reading

SUFFIX = ".toml"
MAX_BYTES = 2**18
MAX_DOTS = 100
"""In a line. Parsing a dotted key takes time and memory by the square of its length."""


@dataclass(frozen=True, eq=False)
class LessonFile:
    path: Path
    lesson: Lesson

    @property
    def id(self) -> str:
        """The file's name, less the number that puts it in order."""
        number, _, rest = self.path.stem.partition("-")
        return rest if number.isdigit() and rest else self.path.stem

    def starts(self, step: int) -> dict[str, Start]:
        """Return the runs of a step, counted from 0, by name."""
        setups = self.lesson.steps[step].setups
        try:
            return {name: setup.start(self.path.parent) for name, setup in setups.items()}
        except InputError as error:
            raise InputError(
                "Step {step} of {file} cannot be used. {reason}",
                step=step + 1,
                file=self.path.name,
                reason=error.message,
            ) from None


def read_lesson(path: Path) -> LessonFile:
    with reading(path), path.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError("{file} is too large to be a lesson.", file=path.name)
    for number, line in enumerate(content.split(b"\n"), 1):
        if line.count(b".") > MAX_DOTS:
            raise InputError(
                "Line {line} of {file} has over {limit} dots. Break it into shorter lines.",
                line=number,
                file=path.name,
                limit=MAX_DOTS,
            )
    try:
        lesson = Lesson.model_validate(migrated(tomllib.loads(content.decode("utf-8-sig"))))
    except ValidationError as error:
        raise unusable(path, error) from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            "{file} is not a lesson, which is TOML text in UTF-8: {reason}.",
            file=path.name,
            reason=error,
        ) from None
    return LessonFile(path.parent.resolve() / path.name, lesson)


def open_lesson(path: Path) -> LessonFile:
    """Read a lesson and try all its projects, so that a fault shows now and not in mid-class."""
    file = read_lesson(path)
    for step in range(len(file.lesson.steps)):
        file.starts(step)
    return file


def read_lessons(folder: Path) -> list[LessonFile]:
    return [read_lesson(path) for path in sorted(folder.glob(f"*{SUFFIX}"))]
