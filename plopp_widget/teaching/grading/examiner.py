"""The part of grading that runs in the student's kernel.

It is set up before the first cell. After the last, it finds each answer and checks it with the
teacher's exercise. What the notebook's own checks said counts for nothing.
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
from .marks import Paper, Verdict

MAX_MEMORY = 4 << 30  # bytes, so that an endless loop that fills a list ends only itself


class Examiner:
    """Each exercise in `given` has its answer replaced by a right one after every cell."""

    def __init__(self, shell: Any, paper: Paper, given: Collection[str]) -> None:
        self._namespace: dict[str, Any] = shell.user_ns
        self._exercises, self._language, self._given = paper.exercises, paper.language, given
        self._handed_in: dict[str, object] = {}  # the last answer that each check was called with
        self._replaced: dict[str, object] = {}  # the student's answers to the exercises in `given`
        self._check = Exercise.check
        self._watch_checks()
        shell.events.register("post_run_cell", self._replace_given)

    def _watch_checks(self) -> None:
        def check(exercise: Exercise, answer: object, *more: Any, **options: Any) -> Any:
            if exercise.name not in self._given:
                self._handed_in[exercise.name] = answer
            return self._check(exercise, answer, *more, **options)

        Exercise.check = check  # type: ignore[method-assign,assignment]

    def _replace_given(self, _: object) -> None:
        for name in self._given:
            variable, reference = self._exercises[name].variable, self._exercises[name].reference
            answer = self._namespace.get(variable, ...)
            if isinstance(answer, Exercise):
                continue
            if answer is not ... and (answer is not reference or name not in self._replaced):
                self._replaced[name] = answer
            if callable(reference) or name in self._replaced:
                self._namespace[variable] = reference

    def judge(self, name: str, *failed: str) -> Verdict:
        """An answer counts if it works with right helpers in place of the `failed`, or its own."""
        verdicts = []
        for answer in self._answers(name):
            for helpers in [failed, ()] if failed and callable(answer) else [()]:
                with self._repaired(helpers):
                    verdicts.append(self._verdict(self._exercises[name], answer))
                if verdicts[-1].status == "right":
                    return verdicts[-1]
        answered = (verdict for verdict in verdicts if verdict.status != "unanswered")
        return next(answered, Verdict("unanswered" if verdicts else "missing"))

    @contextmanager
    def _repaired(self, names: Collection[str]) -> Iterator[None]:
        """With these exercises' references under every name that their answers have."""
        before = self._namespace.copy()
        references: dict[str, object] = {}
        for exercise in map(self._exercises.__getitem__, names):
            if callable(exercise.reference):
                functions = {id(each) for each in self._answers(exercise.name) if callable(each)}
                variables = [key for key, value in before.items() if id(value) in functions]
                references |= dict.fromkeys([exercise.variable, *variables], exercise.reference)
        self._namespace.update(references)
        try:
            yield
        finally:
            for variable in references:
                self._namespace.pop(variable, None)
            self._namespace.update({key: before[key] for key in references.keys() & before})

    def strangers(self) -> list[str]:
        """The exercises that the notebook checks, and that the teacher has not supplied."""
        return [name for name in self._handed_in if name not in self._exercises]

    def _answers(self, name: str) -> Iterator[object]:
        """What stands under the exercise's name, and then what its check was given."""
        variable = self._exercises[name].variable
        places = (self._namespace, variable), (self._handed_in, name)
        seen: list[object] = []
        for place, key in [(self._replaced, name)] if name in self._given else places:
            if key in place and not isinstance(answer := place[key], Exercise):
                if not any(answer is each for each in seen):
                    yield answer
                seen.append(answer)

    def _verdict(self, exercise: Exercise, answer: object) -> Verdict:
        feedback = self._check(exercise, answer, self._language)
        if not feedback.answered:
            return Verdict("unanswered")
        if not feedback.ok:
            return Verdict("wrong", str(feedback.message))
        if feedback.borrowed:
            return Verdict("borrowed", ", ".join(feedback.borrowed))
        return Verdict("right")


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def begin(shell: Any, desk: str, given: Collection[str]) -> None:
    """Make the kernel silent and hard to leave, and seat an examiner in it."""
    global _examiner, _reply
    sys.stdout = sys.stderr = _Nowhere()
    shell.display_pub.publish = shell.ask_exit = lambda *arguments, **options: None
    shell.ast_node_interactivity = "none"
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    paper: Paper = cloudpickle.loads(Path(desk, "paper").read_bytes())
    _examiner, _reply = Examiner(shell, paper, given), Path(desk, "reply")


def ask(question: str, *arguments: str) -> None:
    """Call one of the examiner's methods, and leave the result where the grader looks for it."""
    result = getattr(_examiner, question)(*arguments)
    _reply.write_text(json.dumps(result, default=asdict), "utf-8")


_examiner: Examiner
_reply: Path
