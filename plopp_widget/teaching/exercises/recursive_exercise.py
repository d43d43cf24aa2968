"""An exercise whose answer must be recursive."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from types import CodeType, FrameType
from typing import Any

from ...locales import say
from ..checking.cases import Case, format_call
from ..checking.checkers import FunctionChecker
from ..checking.exercise import Exercise
from ..checking.feedback import Feedback
from ..checking.limits import call_with_limits

MIN_NESTED_CALLS = 4  # more than a loop has if it calls itself just once, for show


class RecursiveExercise(Exercise):
    """Accepts a right answer only if it, or a helper of it, calls itself again and again.

    That is tried on `deep_case`, for which the reference nests a dozen calls.
    """

    def __init__(self, *arguments: Any, deep_case: Case, **options: Any) -> None:
        self._function_checker = partial(_RecursionChecker, deep_case=deep_case)
        super().__init__(*arguments, **options)


@dataclass(eq=False, kw_only=True)
class _RecursionChecker(FunctionChecker):
    deep_case: Case

    def check(self, answer: object, language: str) -> Feedback:
        feedback = super().check(answer, language)
        if not feedback.ok:
            return feedback
        nested = _most_nested_calls(answer, self.deep_case)
        if nested >= MIN_NESTED_CALLS:
            return feedback
        call = format_call(answer, self.deep_case, self.variable)
        key = "never" if nested < 2 else "shallow"
        message = say(f"exercise.recursion.{key}", call=call, n=nested)
        return replace(feedback, ok=False, message=message)


def _most_nested_calls(function: Any, case: Case) -> int:
    """The largest number of calls of one function that are open at once while the case runs."""
    open_calls: Counter[CodeType] = Counter()
    most = 0

    def count(frame: FrameType, event: str) -> None:
        nonlocal most
        open_calls[frame.f_code] += (event == "call") - (event == "return")
        most = max(most, open_calls[frame.f_code])

    call_with_limits(function, *deepcopy(case), on_trace=count)
    return most
