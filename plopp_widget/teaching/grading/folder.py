"""`grade`: a row for each notebook in a folder."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from ...extras import require_extra
from ...formats import files
from ...locales import default_language, known_language, say
from ..exercise import Exercise
from .marks import Marks, Paper
from .own_exercises import checked, read_exercises
from .submissions import find_submissions, read_submission

if TYPE_CHECKING:
    import pandas as pd

SECONDS = 120
MAX_SECONDS = 86_400
MAX_KERNELS = 4
StrPath = str | os.PathLike[str]


def grade(
    folder: StrPath,
    *,
    exercises: StrPath | Iterable[Exercise] = (),
    seconds: float = SECONDS,
    language: str | None = None,
    output: StrPath | None = None,
) -> "pd.DataFrame":
    """Run each notebook in `folder` in a process of its own, for at most `seconds`, and grade it.

    `exercises` are a teacher's own: a list, or the file that defines them. With `output`, the
    table is also saved as that .xlsx file. This is no sandbox: a notebook can do all that you can.
    """
    require_extra("jupyter", "grade")
    from .sheet import as_frame, check_output, tabulate, workbook

    language = known_language(language or default_language())
    if output is not None:
        check_output(Path(output).expanduser())
    marked = mark_folder(Path(folder).expanduser(), exercises, seconds, language)
    table = tabulate(marked, language)
    if output is not None:
        files.write(output, workbook(table, language))
    return as_frame(table)


def mark_folder(
    folder: Path,
    exercises: StrPath | Iterable[Exercise],
    seconds: float,
    language: str,
    report: Callable[[str, Marks], object] = lambda name, marks: None,
) -> dict[str, Marks]:
    """`report` hears of each notebook as soon as it is done."""
    from .marking import Marking

    if not 0 < seconds <= MAX_SECONDS:
        raise ValueError(f"seconds must be more than 0 and at most {MAX_SECONDS}, not {seconds}")
    check_folder(folder)
    if isinstance(exercises, str | os.PathLike):
        teachers_file = Path(exercises).expanduser().resolve()
        own = read_exercises(teachers_file)
    else:
        teachers_file, own = None, checked(exercises)
    found = [file for file in find_submissions(folder) if file.resolve() != teachers_file]
    if not found:
        raise FileNotFoundError(f"there is no notebook (.ipynb) in {folder}")
    cancelled = threading.Event()

    def mark(file: Path) -> Marks:
        try:
            submission = read_submission(file)
        except ValueError as error:
            return Marks(problem=error.args[0])
        paper = Paper(submission.lesson(), own, language)
        if not paper.exercises:
            return Marks(problem=say("grading.noExercises"))
        try:
            return asyncio.run(Marking(submission, paper, seconds, teachers_file, cancelled).run())
        except Exception as error:
            return Marks(problem=say("grading.notRun", cause=f"{type(error).__name__}: {error}"))

    # Threads, because a notebook that calls `grade` already runs an event loop of its own.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_KERNELS)) as pool:
        try:
            jobs = {pool.submit(mark, file): _name(file, folder) for file in found}
            for job in as_completed(jobs):
                report(jobs[job], job.result())
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return {name: job.result() for job, name in jobs.items()}


def check_folder(folder: Path) -> None:
    if not folder.is_dir():
        missing = NotADirectoryError if folder.exists() else FileNotFoundError
        raise missing(f"{folder} is not a folder. Name the one that holds the notebooks.")


def _name(file: Path, folder: Path) -> str:
    """An archive from another system can leave bytes in a name that are no text here."""
    return os.fsencode(file.relative_to(folder).as_posix()).decode(errors="backslashreplace")
