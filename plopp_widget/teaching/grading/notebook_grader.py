"""Grade one notebook: run its cells in a temporary folder, and then check its answers."""

import json
import shutil
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle

from ...locales import say
from . import answer_checker
from .assignment import Assignment
from .kernel import CodeTimedOut, Kernel, KernelLost, start_kernel
from .results import ExerciseResult, NotebookResult
from .submissions import Submission, is_notebook

# A cell or a check may use this share of the remaining time, so that some is left for the others.
TIME_SHARE = 1 / 4
MAX_COPIED_BYTES = 20_000_000  # of the other files in a notebook's folder
_START_UP_SECONDS = 120  # for the kernel to start, which does not count as the notebook's time
# An expression for the checker's module that adds no name to the student's namespace.
_CHECKER = f"__import__('sys').modules[{answer_checker.__name__!r}]"


class _NotebookTimedOut(Exception):
    pass


class NotebookGrader:
    """`exercise_file` is copied beside the notebook, which may import the exercises from it."""

    _kernel: Kernel  # the one that is running now
    _temp_folder: Path  # of that kernel

    def __init__(
        self,
        submission: Submission,
        assignment: Assignment,
        seconds: float,
        exercise_file: Path | None,
        cancelled: threading.Event,
    ) -> None:
        self._submission, self._assignment, self._seconds = submission, assignment, seconds
        self._exercise_file, self._cancelled = exercise_file, cancelled
        self._deadline: float | None = None  # set when the first kernel has started
        self._fatal_code: set[str] = set()  # code that has cost a kernel, and is not run again
        self._graded = NotebookResult(assignment)

    def grade(self) -> NotebookResult:
        graded, exercises = self._graded, self._assignment.exercises
        try:
            self._run_and_check(exercises, corrected=())
        except _NotebookTimedOut:
            graded.problem = say("grading.timeIsUp", seconds=f"{self._seconds:g}")
        else:
            self._recheck_numbers()
        for name in graded.with_status("right"):
            if used := self._submission.shortcuts_used(exercises[name]):
                graded.results[name] = ExerciseResult("borrowed", ", ".join(used))
        return graded

    def _recheck_numbers(self) -> None:
        """Give the point for a number that is wrong only because an earlier answer is wrong.

        Unlike a function, a number cannot be called again with right helpers. So the notebook is
        run a second time, with all its wrong answers corrected as it goes.
        """
        exercises, results = self._assignment.exercises, self._graded.results
        failed = [name for name in exercises if results[name].status != "right"]
        numbers = [
            name
            for name in failed[1:]
            if not callable(exercises[name].reference)
            and results[name].status in ("wrong", "missing")
        ]
        if numbers:
            with suppress(_NotebookTimedOut):
                self._run_and_check(numbers, corrected=failed)

    def _run_and_check(self, names: Collection[str], corrected: Collection[str]) -> None:
        """Run the cells and check the exercises `names`. If the kernel is lost, start again."""
        while True:
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder, suppress(KernelLost):
                self._temp_folder, cwd = Path(folder), Path(folder, "work")
                self._copy_files(cwd)
                with start_kernel(self._temp_folder, cwd, self._cancelled) as self._kernel:
                    self._install_checker(corrected)
                    self._run_cells(is_recheck=bool(corrected))
                    self._check_answers(names, is_recheck=bool(corrected))
                    return

    def _copy_files(self, cwd: Path) -> None:
        cwd.mkdir()
        for file in _files_to_copy(self._submission.file.parent):
            with suppress(OSError):
                shutil.copyfile(file, cwd / file.name)
        if self._exercise_file:
            shutil.copyfile(self._exercise_file, cwd / self._exercise_file.name)

    def _install_checker(self, corrected: Collection[str]) -> None:
        pickled = cloudpickle.dumps(self._assignment)
        (self._temp_folder / answer_checker.ASSIGNMENT_FILE).write_bytes(pickled)
        folders = [str(self._exercise_file.parent)] if self._exercise_file else []
        code = (
            f"__import__('sys').path.extend({folders!r})\n"
            f"__import__({answer_checker.__name__!r})\n"
            f"{_CHECKER}.install(get_ipython(), {str(self._temp_folder)!r}, {corrected!r})\n"
            "__import__('sys').path.insert(0, '')"
        )
        try:
            error = self._kernel.run(code, _START_UP_SECONDS)
        except (CodeTimedOut, KernelLost):
            error = say("grading.kernelSilent", self._assignment.language)
        if error:
            raise RuntimeError(error)
        self._deadline = self._deadline or time.monotonic() + self._seconds

    def _run_cells(self, is_recheck: bool) -> None:
        notes: list[str] = []
        if not is_recheck:
            self._graded.notes = notes
        for number, code in enumerate(self._submission.cells, 1):
            cell: dict[str, Any] = {"cell": number, "code": code.strip().partition("\n")[0][:40]}
            try:
                if code in self._fatal_code:
                    notes.append(say("grading.cellFatal", **cell))
                elif error := self._run(code):
                    notes.append(say("grading.cellFailed", error=error[:200], **cell))
            except CodeTimedOut:
                notes.append(say("grading.cellStopped", **cell))

    def _check_answers(self, names: Collection[str], is_recheck: bool) -> None:
        """Store the result of each exercise. A recheck can only turn a result into a right one."""
        if not is_recheck and (unknown := self._call_checker("unknown_exercises")):
            self._graded.notes.append(say("grading.unknownExercises", names=", ".join(unknown)))
        failed: list[str] = []
        for name in names:
            if reply := self._call_checker("check_exercise", name, *failed):
                result = ExerciseResult(**reply)
            else:
                result = ExerciseResult("wrong", say("grading.checkUnfinished"))
            if result.status == "right" or not is_recheck:
                self._graded.results[name] = result
            if result.status != "right":
                failed.append(name)

    def _call_checker(self, method: str, *arguments: str) -> Any:
        """Call an `AnswerChecker` method. Return None if the student's code prevented a reply."""
        code = f"{_CHECKER}.call({method!r}, *{arguments!r})"
        reply_file = self._temp_folder / answer_checker.REPLY_FILE
        reply_file.unlink(missing_ok=True)
        with suppress(CodeTimedOut, OSError, ValueError):
            if code not in self._fatal_code:
                self._run(code)
                return json.loads(reply_file.read_bytes())
        return None

    def _run(self, code: str) -> str | None:
        """Run `code` in its share of the remaining time. Return the text of its error, if any."""
        assert self._deadline is not None
        seconds_left = self._deadline - time.monotonic()
        if seconds_left <= 0:
            raise _NotebookTimedOut
        try:
            return self._kernel.run(code, seconds_left * TIME_SHARE)
        except KernelLost:
            self._fatal_code.add(code)
            raise


def _files_to_copy(folder: Path) -> Iterator[Path]:
    """The files that a notebook may import or read. The smallest come first, up to the limit."""
    files = [file for file in folder.iterdir() if file.is_file() and not is_notebook(file)]
    total = 0
    for size, file in sorted((file.stat().st_size, file) for file in files):
        total += size
        if total <= MAX_COPIED_BYTES:
            yield file
