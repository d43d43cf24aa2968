"""The exercises that a notebook is graded on: those of its lesson, and the teacher's own."""

import io
import os
import sys
import warnings
from collections.abc import Collection, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ...engine.checks import shown
from ...formats import files
from ...formats.code_cells import syntax_tree
from ...formats.handed_files import HandedFile, list_files, on_disk, read_notebook
from ...locales import cause_of, say
from ..checking.exercise import Exercise
from ..exercises.catalogue import EXERCISES, LESSONS
from ..notebooks.writing import LESSON_EDITION

_FIRST_EDITION = {
    "05-flood-fill": "group_size matches neighbours touching_pairs flood_fill count_groups "
    "distances find_sets best_drop",
    "06-combinatorics": "placements columns triples calm_columns half_turn strip_cards "
    "square_cards rings rows_of_three quiet_rows pop_chance patient_rows",
}


class Lesson(NamedTuple):
    name: str
    edition: int

    @property
    def exercises(self) -> Sequence[Exercise]:
        if self.edition == LESSON_EDITION:
            return LESSONS[self.name]
        return tuple(EXERCISES[name] for name in _FIRST_EDITION[self.name].split())


ALL_LESSONS = [Lesson(name, 1) for name in _FIRST_EDITION]
ALL_LESSONS += [Lesson(name, LESSON_EDITION) for name in LESSONS]


@dataclass(frozen=True)
class Assignment:
    lesson: Lesson | None
    teacher_exercises: tuple[Exercise, ...]
    language: str  # of the feedback

    @property
    def exercises(self) -> dict[str, Exercise]:
        """All exercises by name. One of the teacher's replaces the lesson's of the same name."""
        of_lesson = self.lesson.exercises if self.lesson else ()
        return {exercise.name: exercise for exercise in (*of_lesson, *self.teacher_exercises)}


class TeacherMaterial(NamedTuple):
    """The teacher's own exercises, and the files that a notebook may need in order to load them."""

    exercises: tuple[Exercise, ...]
    source: Path | None = None  # the file or folder that they come from
    files: Sequence[HandedFile] = ()
    paths: Collection[Path] = ()  # of all that is no student's work

    def owns(self, file: HandedFile) -> bool:
        """Whether a file among those of the class is the teacher's, and no student's."""
        return file.on_disk is not None and file.on_disk.resolve() in self.paths


def teacher_material(
    exercises: files.PathLike | Iterable[Exercise], handed_in: Path
) -> TeacherMaterial:
    """Take a list, a folder of saved exercises, one such file, a Python file or a notebook."""
    if not isinstance(exercises, str | os.PathLike):
        return TeacherMaterial(_checked(exercises))
    source, handed_in = files.as_path(exercises).resolve(), handed_in.resolve()
    if source.is_dir():
        listed = {file.on_disk: file for file in list_files(source) if file.on_disk}
        if source == handed_in:
            listed = {path: file for path, file in listed.items() if _is_saved_exercise(file)}
        elif source in handed_in.parents:
            listed = {path: listed[path] for path in listed if not path.is_relative_to(handed_in)}
        needed, paths = list(listed.values()), {source, *listed}
        found = [Exercise.load(path) for path in listed if _is_saved_exercise(listed[path])]
    else:
        needed = [on_disk(file, file.name) for file in {source, *source.parent.glob("*.json")}]
        is_saved, paths = _is_saved_exercise(on_disk(source, source.name)), {source}
        found = [Exercise.load(source)] if is_saved else _defined_in(source)
    if not found:
        raise ValueError(say("grading.exerciseFileEmpty", file=str(source)))
    return TeacherMaterial(_checked(found), source, needed, paths)


def _is_saved_exercise(file: HandedFile) -> bool:
    """Other JSON files hold data or a notebook."""
    is_json = file.path.suffix.lower() == ".json" and not (file.is_folder or file.is_notebook)
    return is_json and "exercise_format" in files.decode(file.read())


def _defined_in(file: Path) -> list[Exercise]:
    """Run a Python file or a notebook, and return every `Exercise` that it assigns to a variable.

    A cell that fails gives only a warning, because the notebook may be the one that was handed out,
    with its answers still missing.
    """
    namespace: dict[str, Any] = {"__name__": "__exercises__", "__file__": str(file)}
    if on_disk(file, file.name).is_notebook:
        for number, cell in enumerate(_code_cells(file), 1):
            if error := _run(cell, file, namespace):
                text = say("grading.exerciseCellFailed", cell=number, file=str(file), error=error)
                warnings.warn(text, stacklevel=2)
    elif error := _run(file.read_bytes(), file, namespace):
        raise ValueError(say("grading.exerciseFileFailed", file=str(file), error=error))
    return [value for value in namespace.values() if isinstance(value, Exercise)]


def _checked(exercises: Iterable[Exercise]) -> tuple[Exercise, ...]:
    """The exercises without repeats. It is an error if two different ones have the same name."""
    by_name: dict[str, Exercise] = {}
    for exercise in exercises:
        if not isinstance(exercise, Exercise):
            raise TypeError(say("grading.notAnExercise", value=shown(exercise)))
        if by_name.setdefault(exercise.name, exercise) is not exercise:
            raise ValueError(say("grading.sameName", name=repr(exercise.name)))
    return tuple(by_name.values())


def _run(source: str | bytes, file: Path, namespace: dict[str, Any]) -> str | None:
    """Run a cell or the bytes of `file`, with no output. Return the text of its error, if any."""
    sys.path.insert(0, str(file.parent))
    try:
        with redirect_stdout(io.StringIO()):
            code = syntax_tree(source) if isinstance(source, str) else source
            exec(compile(code, str(file), "exec"), namespace)
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {error}"
    finally:
        sys.path.remove(str(file.parent))
    return None


def _code_cells(file: Path) -> Sequence[str]:
    try:
        return read_notebook(on_disk(file, file.name)).cells
    except ValueError as error:
        raise ValueError(say("files.at", place=str(file), cause=cause_of(error))) from None
