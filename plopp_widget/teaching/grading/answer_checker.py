"""The part of grading that runs inside the student's kernel.

The grader calls `install` before the first cell. After the last cell, it uses `call` to have each
answer checked against the teacher's copy of the exercise. The results of the notebook's own checks
are ignored, since a student could have changed those checks.
"""

import io
import json
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cloudpickle

from ..exercise import Exercise
from .assignment import Assignment
from .results import ExerciseResult

MAX_MEMORY_BYTES = 4 << 30  # so that a loop that fills a list cannot exhaust the computer's memory

# The grader and the kernel exchange these two files in the kernel's temporary folder.
ASSIGNMENT_FILE = "assignment.pickle"
REPLY_FILE = "reply.json"


class AnswerChecker:
    """Finds and checks the answers in a running notebook.

    For each exercise named in `corrected`, the student's answer is replaced by the right one after
    every cell. Later cells then compute with the right answer.
    """

    def __init__(self, shell: Any, assignment: Assignment, corrected: Collection[str]) -> None:
        self._namespace: dict[str, Any] = shell.user_ns
        self._exercises, self._language = assignment.exercises, assignment.language
        self._corrected = corrected
        self._passed_to_check: dict[str, object] = {}  # the last answer given to each check
        self._before_correction: dict[str, object] = {}  # the student's answers to `corrected`
        self._original_check = Exercise.check
        self._record_checks()
        shell.events.register("post_run_cell", self._correct_answers)

    def check_exercise(self, name: str, *failed: str) -> ExerciseResult:
        """Check the notebook's answers to an exercise, and return the best result.

        `failed` names earlier exercises whose answers are not right. A function may call those, so
        it is tried both with right helpers in their place and with the student's own.
        """
        results = []
        for answer in self._answers(name):
            for helpers in [failed, ()] if failed and callable(answer) else [()]:
                with self._right_helpers(helpers):
                    results.append(self._check_answer(self._exercises[name], answer))
                if results[-1].status == "right":
                    return results[-1]
        answered = (result for result in results if result.status != "unanswered")
        return next(answered, ExerciseResult("unanswered" if results else "missing"))

    def unknown_exercises(self) -> list[str]:
        """The exercises that the notebook checks, but that are not part of the assignment."""
        return [name for name in self._passed_to_check if name not in self._exercises]

    def _record_checks(self) -> None:
        """Make `Exercise.check` record its answer, which a student may have given any name."""

        def check(exercise: Exercise, answer: object, *more: Any, **options: Any) -> Any:
            if exercise.name not in self._corrected:
                self._passed_to_check[exercise.name] = answer
            return self._original_check(exercise, answer, *more, **options)

        Exercise.check = check  # type: ignore[method-assign,assignment]

    def _correct_answers(self, cell_result: object) -> None:
        for name in self._corrected:
            variable, reference = self._exercises[name].variable, self._exercises[name].reference
            answer = self._namespace.get(variable, ...)
            if isinstance(answer, Exercise):  # the variable holds the exercise, and not its answer
                continue
            is_our_correction = answer is reference and name in self._before_correction
            if answer is not ... and not is_our_correction:
                self._before_correction[name] = answer
            # A number is corrected only once the student has given one.
            if callable(reference) or name in self._before_correction:
                self._namespace[variable] = reference

    def _answers(self, name: str) -> list[object]:
        """The value of the exercise's variable, and then the answer that its check was given."""
        if name in self._corrected:
            places = [(self._before_correction, name)]
        else:
            variable = self._exercises[name].variable
            places = [(self._namespace, variable), (self._passed_to_check, name)]
        by_identity = {id(place[key]): place[key] for place, key in places if key in place}
        return [answer for answer in by_identity.values() if not isinstance(answer, Exercise)]

    @contextmanager
    def _right_helpers(self, names: Collection[str]) -> Iterator[None]:
        """In the block, each variable that holds a function for these exercises has a right one."""
        before = self._namespace.copy()
        replacements: dict[str, object] = {}
        for name in names:
            exercise = self._exercises[name]
            if callable(exercise.reference):
                functions = {id(answer) for answer in self._answers(name) if callable(answer)}
                aliases = [key for key, value in before.items() if id(value) in functions]
                replacements |= dict.fromkeys([exercise.variable, *aliases], exercise.reference)
        self._namespace.update(replacements)
        try:
            yield
        finally:
            for variable in replacements:
                self._namespace.pop(variable, None)
            self._namespace.update({key: before[key] for key in replacements.keys() & before})

    def _check_answer(self, exercise: Exercise, answer: object) -> ExerciseResult:
        feedback = self._original_check(exercise, answer, self._language)
        if not feedback.answered:
            return ExerciseResult("unanswered")
        if not feedback.ok:
            return ExerciseResult("wrong", str(feedback.message))
        if feedback.borrowed:
            return ExerciseResult("borrowed", ", ".join(feedback.borrowed))
        return ExerciseResult("right")


class _DiscardedOutput(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


_checker: AnswerChecker
_reply_file: Path


def install(shell: Any, temp_folder: str, corrected: Collection[str]) -> None:
    """Turn off the kernel's output and `exit()`, limit its memory, and create the checker."""
    global _checker, _reply_file
    sys.stdout = sys.stderr = _DiscardedOutput()
    shell.display_pub.publish = shell.ask_exit = lambda *arguments, **options: None
    shell.ast_node_interactivity = "none"
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    assignment = cloudpickle.loads(Path(temp_folder, ASSIGNMENT_FILE).read_bytes())
    _checker = AnswerChecker(shell, assignment, corrected)
    _reply_file = Path(temp_folder, REPLY_FILE)


def call(method: str, *arguments: str) -> None:
    """Call a method of the checker, and write its result to the reply file."""
    result = getattr(_checker, method)(*arguments)
    _reply_file.write_text(json.dumps(result, default=asdict), "utf-8")
