"""The exercises that a notebook is graded on: those of its lesson, and the teacher's own."""

import io
import sys
import warnings
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...engine.checks import shown
from ...locales import cause_of, say
from ..exercise import Exercise
from ..exercises.catalogue import LESSONS
from .submissions import is_notebook, read_submission


@dataclass(frozen=True)
class Assignment:
    lesson: str | None
    teacher_exercises: tuple[Exercise, ...]
    language: str  # of the feedback

    @property
    def exercises(self) -> dict[str, Exercise]:
        """All exercises by name. One of the teacher's replaces the lesson's of the same name."""
        of_lesson = LESSONS[self.lesson] if self.lesson else ()
        return {exercise.name: exercise for exercise in (*of_lesson, *self.teacher_exercises)}


def read_exercises(file: Path) -> tuple[Exercise, ...]:
    """Run a Python file or a notebook, and return every `Exercise` that it assigns to a variable.

    A cell that fails gives only a warning, because the notebook may be the one that was handed out,
    with its answers still missing.
    """
    namespace: dict[str, Any] = {"__name__": "__exercises__", "__file__": str(file)}
    if is_notebook(file):
        for number, cell in enumerate(_code_cells(file), 1):
            if error := _run(cell, file, namespace):
                text = say("grading.exerciseCellFailed", cell=number, file=str(file), error=error)
                warnings.warn(text, stacklevel=2)
    elif error := _run(file.read_bytes(), file, namespace):
        raise ValueError(say("grading.exerciseFileFailed", file=str(file), error=error))
    if exercises := [value for value in namespace.values() if isinstance(value, Exercise)]:
        return checked_exercises(exercises)
    raise ValueError(say("grading.exerciseFileEmpty", file=str(file)))


def checked_exercises(exercises: Iterable[Exercise]) -> tuple[Exercise, ...]:
    """The exercises without repeats. It is an error if two different ones have the same name."""
    by_name: dict[str, Exercise] = {}
    for exercise in exercises:
        if not isinstance(exercise, Exercise):
            raise TypeError(say("grading.notAnExercise", value=shown(exercise)))
        if by_name.setdefault(exercise.name, exercise) is not exercise:
            raise ValueError(say("grading.sameName", name=repr(exercise.name)))
    return tuple(by_name.values())


def _run(source: str | bytes, file: Path, namespace: dict[str, Any]) -> str | None:
    """Run code from `file` without showing its output. Return the text of its error, if any."""
    sys.path.insert(0, str(file.parent))
    try:
        with redirect_stdout(io.StringIO()):
            exec(compile(source, str(file), "exec"), namespace)
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {error}"
    finally:
        sys.path.remove(str(file.parent))
    return None


def _code_cells(file: Path) -> list[str]:
    try:
        return read_submission(file).python_cells()
    except ValueError as error:
        raise ValueError(say("files.at", place=str(file), cause=cause_of(error))) from None
