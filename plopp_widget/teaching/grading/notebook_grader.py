"""Grade one notebook: run its cells in a temporary folder, and collect its checker's results."""

import json
import threading
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle

from ...formats.handed_files import HandedFile, copy_files
from ...locales import LANGUAGES, say
from . import answer_checker
from .assignment import Assignment, TeacherMaterial
from .kernel import CodeTimedOut, Kernel, KernelLost, start_kernel
from .results import ExerciseResult, Marks, NotebookResult, best
from .submissions import Submission, read_submission

# A statement or a check may use this share of the remaining time, so that some is left for others.
TIME_SHARE = 1 / 4
_START_UP_SECONDS = 120  # for the kernel to start, which does not count as the notebook's time
# An expression for the checker's module that adds no name to the student's namespace.
_MODULE = f"__import__('sys').modules[{answer_checker.__name__!r}]"


@dataclass(frozen=True)
class GradingSetup:
    """What all notebooks of a class are graded with."""

    class_files: Sequence[HandedFile]
    teacher: TeacherMaterial
    seconds: float
    language: str
    cancelled: threading.Event = field(default_factory=threading.Event)


def grade_notebook(file: HandedFile, setup: GradingSetup) -> NotebookResult:
    try:
        submission = read_submission(file)
    except ValueError as error:
        return NotebookResult(file, problem=error.args[0])
    if submission.is_too_new:
        return NotebookResult(file, problem=say("grading.tooNew"))
    assignment = Assignment(submission.lesson(), setup.teacher.exercises, setup.language)
    if not (
        file.is_notebook or assignment.lesson or submission.mentioned(assignment.teacher_exercises)
    ):
        return NotebookResult(file, problem=say("grading.noAnswers"))
    if not assignment.exercises:
        return NotebookResult(file, problem=say("grading.noExercises"))
    try:
        return _NotebookGrader(file, submission, assignment, setup).grade()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        return NotebookResult(file, problem=say("grading.notRun", cause=cause))


class _NotebookTimedOut(Exception):
    pass


class _NotebookGrader:
    _kernel: Kernel  # the one that is running now

    def __init__(
        self, file: HandedFile, submission: Submission, assignment: Assignment, setup: GradingSetup
    ) -> None:
        self._submission, self._assignment, self._setup = submission, assignment, setup
        self._deadline: float | None = None  # set when the first kernel has started
        self._endless_code: set[str] = set()  # code that was stopped, and is not run again
        self._fatal_code: set[str] = set()  # code that has cost a kernel, and is not run again
        language, lesson = submission.notebook.plopp.get("language"), assignment.lesson
        self._graded = NotebookResult(
            file,
            assignment,
            Marks(assignment.exercises),
            language=language if language in LANGUAGES else None,
            saved_as_right=submission.saved_as_right(assignment.exercises.values()),
            is_the_solution=lesson is not None and submission.is_the_solution(lesson),
        )

    def grade(self) -> NotebookResult:
        graded = self._graded
        try:
            self._run_and_check(graded.marks.exercises, corrected=(), notes=graded.failed_cells)
        except _NotebookTimedOut:
            graded.problem = say("grading.timeIsUp", seconds=f"{self._setup.seconds:g}")
        else:
            self._recheck_numbers()
        return graded

    def _recheck_numbers(self) -> None:
        """Give the point for a number that is wrong only because an earlier answer is wrong.

        Unlike a function, a number cannot be called again with right helpers. So the notebook is
        run a second time, with all its wrong answers corrected as it goes.
        """
        exercises, results = self._graded.marks.exercises, self._graded.marks.results
        failed = [name for name in exercises if results[name].status != "right"]
        numbers = [
            name
            for name in failed[1:]
            if not callable(exercises[name].reference)
            and results[name].status in ("wrong", "missing")
        ]
        is_given = self._submission.mentioned(exercises[name] for name in numbers)
        if is_given and self._submission.computes_with(exercises[name] for name in failed):
            with suppress(_NotebookTimedOut):
                self._run_and_check(numbers, corrected=failed, notes=[])

    def _run_and_check(
        self, names: Collection[str], corrected: Collection[str], notes: list[str]
    ) -> None:
        """Run the cells and check the exercises `names`. If the kernel is lost, start again."""
        setup = self._setup
        while True:
            with TemporaryDirectory(ignore_cleanup_errors=True) as name, suppress(KernelLost):
                folder, cwd = Path(name), Path(name, "work")
                cwd.mkdir()
                # The student's files come last, since one may complete a file of the teacher's.
                copy_files(setup.teacher.files, PurePosixPath(), cwd)
                copy_files(setup.class_files, self._graded.file.path.parent, cwd)
                try:
                    with start_kernel(folder, cwd, setup.cancelled) as self._kernel:
                        self._install_checker(folder, corrected)
                        self._run_cells(notes, is_recheck=bool(corrected))
                        for exercise in names:
                            self._run(f"{_MODULE}.checker.finish({exercise!r})", silent=True)
                finally:
                    self._collect(folder / answer_checker.RESULTS_FILE, is_recheck=bool(corrected))
                for exercise in names:
                    self._graded.marks.results.setdefault(exercise, ExerciseResult("undecided"))
                return

    def _install_checker(self, folder: Path, corrected: Collection[str]) -> None:
        (folder / answer_checker.ASSIGNMENT_FILE).write_bytes(cloudpickle.dumps(self._assignment))
        source = self._setup.teacher.source  # the exercises may import a module beside it
        code = (
            f"__import__('sys').path.extend({[str(source.parent)] if source else []!r})\n"
            f"__import__({answer_checker.__name__!r})\n"
            f"{_MODULE}.install(get_ipython(), {str(folder)!r}, {corrected!r})\n"
            "__import__('sys').path.insert(0, '')"
        )
        try:
            error = self._kernel.run(code, _START_UP_SECONDS, silent=True)
        except (CodeTimedOut, KernelLost):
            error = say("grading.kernelSilent", self._assignment.language)
        if error:
            raise RuntimeError(error)
        self._deadline = self._deadline or time.monotonic() + self._setup.seconds

    def _run_cells(self, notes: list[str], is_recheck: bool) -> None:
        """Run each statement on its own, so that one that fails does not cost those below it.

        Students run cells in any order, so one that missed a name is tried again at the end.
        """
        notes.clear()
        too_early = []
        cells = zip(self._submission.notebook.cells, self._submission.statements, strict=True)
        for number, (source, statements) in enumerate(cells, 1):
            cell: dict[str, Any] = {"cell": number, "code": source.strip().partition("\n")[0][:40]}
            troubles = []
            for code in statements:
                error = self._run(code)
                if code in self._fatal_code:
                    troubles.append(say("grading.cellFatal", **cell))
                elif code in self._endless_code:
                    troubles.append(say("grading.cellStopped", **cell))
                elif error:
                    troubles.append(say("grading.cellFailed", error=error[:200], **cell))
                    too_early += [code] if error.startswith("NameError") else []
            notes += troubles[:1]
            if is_recheck:
                self._run(f"{_MODULE}.checker.correct_answers()", silent=True)
        while too_early != (still_failing := list(filter(self._run, too_early))):
            too_early = still_failing

    def _collect(self, results_file: Path, is_recheck: bool) -> None:
        """Keep the best result for each exercise. A recheck can only turn one into a right one."""
        results = self._graded.marks.results
        with suppress(OSError, ValueError):  # there is no file, or its last line is cut off
            for name, fields in map(json.loads, results_file.read_bytes().splitlines()):
                result = ExerciseResult(**fields)
                if name not in self._graded.marks.exercises:
                    self._graded.unknown_exercises.append(name)
                elif result.status == "right" or not is_recheck:
                    results[name] = best([result, results.get(name, result)])

    def _run(self, code: str, silent: bool = False) -> str | None:
        """Run `code` in its share of the remaining time. Return the text of its error, if any."""
        assert self._deadline is not None
        seconds_left = self._deadline - time.monotonic()
        if seconds_left <= 0:
            raise _NotebookTimedOut
        if code in self._endless_code | self._fatal_code:
            return None
        try:
            return self._kernel.run(code, seconds_left * TIME_SHARE, silent)
        except CodeTimedOut:
            self._endless_code.add(code)
            return None
        except KernelLost:
            self._fatal_code.add(code)
            raise
