"""`grade`: grade all that a class has handed in, several notebooks at a time."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.checks import flag, items, one_of
from ...extras import require_extra
from ...formats import files
from ...formats.hand_ins import HandIn, sort_by_student, without_earlier_output
from ...formats.handed_files import HandedFile, check_source, list_files
from ...locales import default_language, known_language, say
from ...processes import clean_up_before_termination, time_limit
from ..checking.exercise import Exercise
from ..exercises.catalogue import LESSONS
from ..notebooks.writing import LESSON_EDITION
from .assignment import Lesson, teacher_material
from .results import NotebookResult, StudentResult
from .tables import as_frame, has_a_row, notebook_table, student_table

if TYPE_CHECKING:
    import pandas as pd

MAX_SECONDS = 86_400
MAX_KERNELS = 4
SET_LESSON_SHARE = 1 / 4  # of the students who have sent the commonest lesson


def grade(
    folder: str | os.PathLike[str],
    *,
    exercises: str | os.PathLike[str] | Iterable[Exercise] = (),
    seconds: float = 120,
    language: str | None = None,
    output: str | os.PathLike[str] | None = None,
    per_student: bool = False,
    lessons: str | Iterable[str] | None = None,
) -> "pd.DataFrame":
    """Run the notebooks that a class has handed in, check their answers, and return the marks.

    Each notebook runs in a process and a temporary folder of its own, so the students' files are
    not changed. This needs the extra ``jupyter``.

    **This is no sandbox.** A notebook can read, change or send anything that you can.

    Args:
        folder: A folder, or a zip file as a learning platform gives it, of up to 5,000 files and
            500 MB unpacked. The notebooks may lie at any depth, and be in either language.
        exercises: Your own exercises: a list, the Python file or notebook that assigns them to
            variables, a file from `Exercise.save`, or a folder with such files. Every notebook is
            graded on these, and also on its lesson if it is one of Plopp's.
        seconds: The time limit for each notebook, at most one day. A statement is stopped after a
            quarter of the remaining time.
        language: The language of the notes and of the workbook's headings, ``"en"`` or ``"de"``.
            The default is the one chosen with ``set_language``.
        output: An ``.xlsx`` file in which to save both tables. With ``"7b.xlsx"``, the folder
            ``7b-feedback`` gets a page for each student. Older files are replaced.
        per_student: Whether to return a row for each student, and not for each notebook.
        lessons: The lessons that you have set, such as ``["05-flood-fill"]``. They count towards
            each student's total. By default, those are all but the ones that few have handed in.

    Returns:
        A table with a row for each notebook. ``notebook`` is its path within ``folder``, and
        ``lesson`` says which lesson it is. ``points`` counts the right exercises of ``out_of``, and
        ``stretch`` the right stretch tasks, which are in neither. Each exercise has a column with 1
        or 0, which is empty if the exercise belongs to another lesson or was not reached.
        ``flagged`` says what you should look at, such as an answer that lets Plopp do the work.
        ``problem`` says why a notebook was not graded to the end. ``notes`` says what is wrong with
        each wrong answer, and which cells failed. A warning names students who have no row.

        With ``per_student``, the columns are ``student``, ``points``, ``out_of``, ``stretch``, the
        points in each lesson, the best attempt at each exercise, ``files``, ``flagged`` and
        ``problem``. The total covers ``lessons`` and your own exercises. ``points`` is empty if
        none of that could be graded, and ``problem`` then says why.

        Text that a spreadsheet would take for a formula has an apostrophe in front of it.

    Raises:
        OSError: If ``folder`` does not exist or holds nothing to grade, or ``output`` cannot be
            written.
        ValueError: If the zip file is damaged or too large, the file of exercises cannot be run or
            defines none, two exercises have the same name, a lesson is unknown, ``seconds`` is out
            of range, or ``output`` does not end in ``.xlsx``.
        TypeError: If ``exercises`` holds something other than an ``Exercise``.
        ImportError: If the extra ``jupyter`` is not installed.

    Example:
        >>> import json, pathlib
        >>> notebook = {"cells": [{"cell_type": "code", "source": "dozen = 3 * 4"}]}
        >>> _ = pathlib.Path("ada.ipynb").write_text(json.dumps(notebook))
        >>> table = grade(".", exercises=[Exercise("dozen", 12)], per_student=True)
        >>> table[["student", "points", "out_of"]]
          student  points  out_of
        0     ada       1       1
    """
    require_extra("jupyter", "grade")
    from .output import check_output, save

    language = known_language(language or default_language())
    per_student = flag("per_student", per_student)
    if output is not None:
        check_output(output)
    students = grade_class(files.as_path(folder), exercises, seconds, language, lessons)
    if output is not None:
        save(files.as_path(output), students, language)
    if per_student:
        return as_frame(student_table(students, language))
    hand_ins = (student.hand_in for student in students)
    if names := [each.student for each in hand_ins if not any(map(has_a_row, each.files))]:
        warnings.warn(say("grading.noRow", language, names=tuple(names)), stacklevel=2)
    return as_frame(notebook_table(students, language))


def grade_class(
    source: Path,
    exercises: files.PathLike | Iterable[Exercise],
    seconds: float,
    language: str,
    lessons: str | Iterable[str] | None,
    report: Callable[[NotebookResult], object] = lambda graded: None,
) -> list[StudentResult]:
    """Return each student's results. `report` is called as soon as a notebook is graded."""
    from .notebook_grader import GradingSetup, grade_notebook

    seconds = time_limit("seconds", seconds, MAX_SECONDS)
    if lessons is not None:
        given = (
            [lessons] if isinstance(lessons, str) else items("lessons", lessons, 0, len(LESSONS))
        )
        lessons = {one_of("lessons", name, LESSONS) for name in given}
    check_source(source)
    teacher = teacher_material(exercises, source)
    handed = [file for file in without_earlier_output(list_files(source)) if not teacher.owns(file)]
    hand_ins = sort_by_student(handed)
    to_grade = [file for hand_in in hand_ins for file in _files_to_grade(hand_in)]
    if not to_grade:
        raise FileNotFoundError(say("grading.noNotebook", folder=str(source)))
    setup = GradingSetup(handed, teacher, seconds, language)
    threads = min(os.cpu_count() or 1, MAX_KERNELS)
    with clean_up_before_termination(), ThreadPoolExecutor(threads) as pool:
        try:
            futures = {file: pool.submit(grade_notebook, file, setup) for file in to_grade}
            for future in as_completed(futures.values()):
                report(future.result())
        finally:
            setup.cancelled.set()  # each thread then kills its kernel and removes its folder
            pool.shutdown(cancel_futures=True)
    results = [[futures[file].result() for file in _files_to_grade(each)] for each in hand_ins]
    set_lessons = _set_lessons(results, lessons)
    return [
        StudentResult(hand_in, notebooks, set_lessons, teacher.exercises)
        for hand_in, notebooks in zip(hand_ins, results, strict=True)
    ]


def _set_lessons(
    results: Iterable[Iterable[NotebookResult]], names: Iterable[str] | None
) -> list[Lesson]:
    """The named lessons, or else all but those that few have sent, in the class's edition."""
    sent = [{each.lesson for each in notebooks if each.lesson} for notebooks in results]
    if names is None:
        senders = Counter(name for lessons in sent for name in {each.name for each in lessons})
        enough = SET_LESSON_SHARE * max(senders.values(), default=0)
        names = [name for name in senders if senders[name] > enough]
    newest = {each.name: each for each in sorted(set().union(*sent))}
    return [newest.get(name, Lesson(name, LESSON_EDITION)) for name in sorted(names)]


def _files_to_grade(hand_in: HandIn) -> list[HandedFile]:
    """The notebooks, or if the student has handed in none, the Python files."""
    scripts = (file for file in hand_in.files if file.path.suffix.lower() == ".py")
    return list(filter(has_a_row, hand_in.files)) or list(scripts)
