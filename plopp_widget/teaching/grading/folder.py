"""`grade`: grade every notebook in a folder, several at a time."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from ...extras import require_extra
from ...formats import files
from ...locales import default_language, known_language, say
from ...processes import clean_up_before_termination, time_limit
from ..exercise import Exercise
from .assignment import Assignment, checked_exercises, read_exercises
from .results import NotebookResult
from .submissions import find_submissions, read_submission

if TYPE_CHECKING:
    import pandas as pd

MAX_SECONDS = 86_400
MAX_KERNELS = 4


def grade(
    folder: str | os.PathLike[str],
    *,
    exercises: str | os.PathLike[str] | Iterable[Exercise] = (),
    seconds: float = 120,
    language: str | None = None,
    output: str | os.PathLike[str] | None = None,
) -> "pd.DataFrame":
    """Run each student's notebook in a folder, check its answers, and return a row for each.

    Each notebook runs in a process and a temporary folder of its own, so the students' files are
    not changed. This needs the extra ``jupyter``.

    **This is no sandbox.** A notebook can read, change or send anything that you can.

    Args:
        folder: The folder that holds the notebooks, at any depth and in either language.
        exercises: Your own exercises, as a list or as the Python file or notebook that assigns them
            to variables. Every notebook is graded on these, and also on its lesson if it is one of
            Plopp's.
        seconds: The time limit for each notebook, at most one day. A cell is stopped after a
            quarter of the remaining time.
        language: The language of the notes and of the workbook's headings, ``"en"`` or ``"de"``.
            The default is the one chosen with ``set_language``.
        output: An ``.xlsx`` file in which to save the table as well. An older file is replaced.

    Returns:
        A table with a row for each notebook. ``notebook`` is its path within ``folder``, and
        ``lesson`` says which lesson it is. ``points`` counts the right exercises of ``out_of``, and
        ``stretch`` the right stretch tasks, which are in neither. Each exercise has a column with 1
        or 0, which is empty if the exercise belongs to another lesson or was not reached.
        ``flagged`` names the answers that let Plopp do the work, and so got no point. ``problem``
        says why a notebook was not graded to the end. ``notes`` says what is wrong with each wrong
        answer, and which cells failed. Text that a spreadsheet would take for a formula has an
        apostrophe in front of it.

    Raises:
        OSError: If ``folder`` does not exist or holds no notebook, or ``output`` cannot be written.
        ValueError: If the file of exercises cannot be run or defines none, two exercises have the
            same name, ``seconds`` is out of range, or ``output`` does not end in ``.xlsx``.
        TypeError: If ``exercises`` holds something other than an ``Exercise``.
        ImportError: If the extra ``jupyter`` is not installed.

    Example:
        >>> import json, pathlib
        >>> notebook = {"cells": [{"cell_type": "code", "source": "dozen = 3 * 4"}]}
        >>> _ = pathlib.Path("ada.ipynb").write_text(json.dumps(notebook))
        >>> table = grade(".", exercises=[Exercise("dozen", 12)])
        >>> table[["notebook", "points", "out_of"]]
            notebook  points  out_of
        0  ada.ipynb       1       1
    """
    require_extra("jupyter", "grade")
    from .sheet import as_frame, check_output, tabulate, workbook

    language = known_language(language or default_language())
    if output is not None:
        check_output(output)
    table = tabulate(grade_folder(files.as_path(folder), exercises, seconds, language), language)
    if output is not None:
        files.write(output, workbook(table, language))
    return as_frame(table)


def grade_folder(
    folder: Path,
    exercises: files.PathLike | Iterable[Exercise],
    seconds: float,
    language: str,
    report: Callable[[str, NotebookResult], object] = lambda name, graded: None,
) -> dict[str, NotebookResult]:
    """Return each notebook's result by its name. `report` is called as soon as one is graded."""
    from .notebook_grader import NotebookGrader

    seconds = time_limit("seconds", seconds, MAX_SECONDS)
    check_folder(folder)
    if isinstance(exercises, str | os.PathLike):
        exercise_file = files.as_path(exercises).resolve()
        teacher_exercises = read_exercises(exercise_file)
    else:
        exercise_file, teacher_exercises = None, checked_exercises(exercises)
    notebooks = [file for file in find_submissions(folder) if file.resolve() != exercise_file]
    if not notebooks:
        raise FileNotFoundError(say("grading.noNotebook", folder=str(folder)))
    cancelled = threading.Event()

    def grade_file(file: Path) -> NotebookResult:
        try:
            submission = read_submission(file)
        except ValueError as error:
            return NotebookResult(problem=error.args[0])
        assignment = Assignment(submission.lesson(), teacher_exercises, language)
        if not assignment.exercises:
            return NotebookResult(problem=say("grading.noExercises"))
        try:
            return NotebookGrader(submission, assignment, seconds, exercise_file, cancelled).grade()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            return NotebookResult(problem=say("grading.notRun", cause=cause))

    threads = min(os.cpu_count() or 1, MAX_KERNELS)
    with clean_up_before_termination(), ThreadPoolExecutor(threads) as pool:
        try:
            names = {pool.submit(grade_file, file): _row_name(file, folder) for file in notebooks}
            for future in as_completed(names):
                report(names[future], future.result())
        finally:
            cancelled.set()  # each thread then kills its kernel and removes its temporary folder
            pool.shutdown(cancel_futures=True)
    return {name: future.result() for future, name in names.items()}


def check_folder(folder: Path) -> None:
    if not folder.is_dir():
        error = NotADirectoryError if folder.exists() else FileNotFoundError
        raise error(say("grading.notAFolder", folder=str(folder)))


def _row_name(file: Path, folder: Path) -> str:
    """The file's path within `folder`. An archive can leave bytes in it that are not UTF-8."""
    return os.fsencode(file.relative_to(folder).as_posix()).decode(errors="backslashreplace")
