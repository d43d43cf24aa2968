"""The part of grading that runs inside the student's kernel.

Every answer is checked against the teacher's copy of the exercise, since a student could have
changed the notebook's own. That happens when the notebook checks the answer, so that later cells
cannot spoil it, and again at the end for all that are not right by then.
"""

import io
import json
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cloudpickle

from ...locales import LANGUAGES, translated
from ..checking.exercise import Exercise
from ..checking.feedback import Feedback
from .assignment import Assignment
from .results import ExerciseResult, best

MAX_MEMORY_BYTES = 4 << 30  # so that a loop that fills a list cannot exhaust the computer's memory

# The grader and the kernel exchange these two files in the kernel's temporary folder.
ASSIGNMENT_FILE = "assignment.pickle"
RESULTS_FILE = "results.jsonl"  # a line [name, result] for each, written as soon as it is known


class AnswerChecker:
    """Finds and checks the answers in a running notebook.

    Each function that has been an answer gets its chance. Of the values, only the last one does,
    and the last that each statement checks, or a list or a loop of guesses would earn the point.

    For each exercise named in `corrected`, `correct_answers` replaces the student's answer by the
    right one. Later cells then compute with that.
    """

    def __init__(
        self, shell: Any, assignment: Assignment, corrected: Collection[str], results_file: Path
    ) -> None:
        self._namespace: dict[str, Any] = shell.user_ns
        self._exercises, self._language = assignment.exercises, assignment.language
        self._corrected, self._results_file = corrected, results_file
        self._right: set[str] = set()
        self._in_variable: dict[str, object] = {}  # when it was last looked at
        self._functions: dict[str, dict[int, object]] = defaultdict(dict)  # by their identity
        self._last_value: dict[str, ExerciseResult] = {}
        self._checked_now: dict[str, ExerciseResult] = {}  # by the statement that is running
        self._replaced: set[str] = set()
        self._original_check = Exercise.check
        Exercise.check = lambda *given, **named: self._check(*given, **named)  # type: ignore[method-assign]
        shell.events.register("post_run_cell", self._after_statement)

    def finish(self, name: str) -> None:
        """After the last cell, report the best of the answers to an exercise."""
        if name in self._right:
            return
        answer = self._namespace.get(self._exercises[name].variable, ...)
        if not (name in self._corrected or answer is ... or callable(answer)):
            self._note(name, answer)  # a list may have grown since it was assigned
        functions = self._functions[name] | ({id(answer): answer} if callable(answer) else {})
        results = [_result(self._feedback(name, each)) for each in reversed(functions.values())]
        results.append(self._last_value.get(name, ExerciseResult("missing")))
        self._report(name, best(results))

    def correct_answers(self) -> None:
        for name in self._corrected:
            variable, reference = self._exercises[name].variable, self._exercises[name].reference
            answer = self._namespace.get(variable, ...)
            # A number is corrected only once the student has given one.
            is_due = callable(reference) or (reference is not None and answer is not ...)
            if is_due and not isinstance(answer, Exercise):
                self._namespace[variable] = reference
                self._replaced.add(name)

    def _check(self, exercise: Exercise, answer: object, language: str | None = None) -> Feedback:
        """Stands in for `Exercise.check`. A student may have given the answer any name."""
        name = exercise.name
        if self._corrected:  # the answer may be our own correction
            return self._original_check(exercise, ..., language)
        if name not in self._exercises:
            self._report(name, ExerciseResult("missing"))  # the grader then names it as unknown
            return self._original_check(exercise, answer, language)
        self._note(name, answer)
        feedback = self._feedback(name, answer)
        self._checked_now[name] = _result(feedback)
        return feedback

    def _after_statement(self, _: object) -> None:
        while self._checked_now:
            name, result = self._checked_now.popitem()
            if result.status in ("right", "borrowed"):
                self._report(name, result)
        for name, exercise in self._exercises.items():
            # A value that follows our correction may be computed from it.
            if exercise.variable in self._namespace and name not in self._replaced:
                answer = self._namespace[exercise.variable]
                if name not in self._in_variable or answer is not self._in_variable[name]:
                    self._in_variable[name] = answer
                    self._note(name, answer)

    def _note(self, name: str, answer: object) -> None:
        """Keep a function for later, when its helpers are defined too. Check a value now, and look
        for shortcuts now, while the statement that gave the answer is the latest."""
        if callable(answer):
            if not (self._exercises[name].shortcuts and self._feedback(name, answer).borrowed):
                self._functions[name][id(answer)] = answer
        elif answer is ...:
            self._last_value.setdefault(name, ExerciseResult("unanswered"))
        elif not isinstance(answer, Exercise):
            self._last_value[name] = _result(self._feedback(name, answer))

    def _feedback(self, name: str, answer: object) -> Feedback:
        """A function may call the answers to earlier exercises. If some of those are not right,
        it is tried with right ones in their place, and then with the student's own."""
        exercise, names = self._exercises[name], list(self._exercises)
        failed = [each for each in names[: names.index(name)] if each not in self._right]
        with self._right_helpers(failed if callable(answer) else ()) as replaced:
            feedback = self._original_check(exercise, answer, self._language)
        if replaced and feedback.answered and (feedback.borrowed or not feedback.ok):
            return self._original_check(exercise, answer, self._language) or feedback
        return feedback

    @contextmanager
    def _right_helpers(self, names: Collection[str]) -> Iterator[bool]:
        """In the block, each variable that holds a function for these exercises has a right one.

        Yields whether there is any.
        """
        before = self._namespace.copy()
        replacements: dict[str, object] = {}
        for name in names:
            exercise = self._exercises[name]
            if callable(exercise.reference):
                aliases = [
                    key for key, value in before.items() if id(value) in self._functions[name]
                ]
                replacements |= dict.fromkeys([exercise.variable, *aliases], exercise.reference)
        self._namespace.update(replacements)
        try:
            yield bool(replacements)
        finally:
            for variable in replacements:
                self._namespace.pop(variable, None)
            self._namespace.update({key: before[key] for key in replacements.keys() & before})

    def _report(self, name: str, result: ExerciseResult) -> None:
        if result.status == "right":
            self._right.add(name)
        with self._results_file.open("a", encoding="utf-8") as file:
            file.write(json.dumps([name, asdict(result)]) + "\n")


def _result(feedback: Feedback) -> ExerciseResult:
    if not feedback.answered:
        return ExerciseResult("unanswered")
    if feedback._undecided:  # noqa: SLF001
        return ExerciseResult("undecided")
    if not feedback.ok:
        return ExerciseResult("wrong", _in_all_languages(feedback.message))
    if feedback.borrowed:
        return ExerciseResult("borrowed", _in_all_languages(feedback.borrowed))
    return ExerciseResult("right")


def _in_all_languages(text: object) -> dict[str, str]:
    return {language: str(translated(text, language)) for language in LANGUAGES}


class _DiscardedOutput(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


checker: AnswerChecker


def install(shell: Any, temp_folder: str, corrected: Collection[str]) -> None:
    """Turn off the kernel's output and `exit()`, limit its memory, and create the checker."""
    global checker
    sys.stdout = sys.stderr = _DiscardedOutput()
    shell.display_pub.publish = shell.ask_exit = lambda *arguments, **options: None
    shell.ast_node_interactivity = "none"
    shell.run_line_magic("xmode", "Minimal")  # a full traceback takes long to format
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    assignment = cloudpickle.loads(Path(temp_folder, ASSIGNMENT_FILE).read_bytes())
    checker = AnswerChecker(shell, assignment, corrected, Path(temp_folder, RESULTS_FILE))
