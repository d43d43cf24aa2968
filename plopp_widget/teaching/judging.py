"""Judging a function by calling it with an exercise's cases."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..locales import say
from . import guard, results

Case = tuple[Any, ...]
REFERENCE_LINES = 10_000_000
SLACK = 10  # an answer may always run this many times the lines of the reference
UNFIT = TypeError, ValueError, LookupError, AttributeError  # from a result of an unforeseen form


class WrongForm(ValueError):
    """Raised by an exercise's `normalize`, with a sentence that says what is wrong."""


class Trial(NamedTuple):
    case: Case
    right: Any  # normalized
    shown: Any  # as the reference returned it
    max_lines: int


class Attempt(NamedTuple):
    trial: Trial
    call: guard.Call
    result: Any  # normalized
    flaw: str  # a sentence, if the result has the wrong form or an argument was changed
    ok: bool


@dataclass(frozen=True)
class Judge:
    reference: Callable[..., Any]
    normalize: Callable[[Any], Any]
    max_lines: int
    may_change_arguments: bool

    def trial(self, case: Case) -> Trial:
        call = guard.call(self.reference, *deepcopy(case), max_lines=REFERENCE_LINES)
        if call.crash:
            raise ValueError(f"the reference {written_call(self.reference, case)} {call.crash}")
        max_lines = max(self.max_lines, SLACK * call.lines)
        return Trial(case, self.normalize(call.result), call.result, max_lines)

    def attempt(self, function: Callable[..., Any], trial: Trial) -> Attempt:
        arguments = deepcopy(trial.case)
        call = guard.call(function, *arguments, max_lines=trial.max_lines)
        if call.crash:
            return Attempt(trial, call, None, "", False)
        try:
            result = self.normalize(call.result)
        except WrongForm as error:
            return Attempt(trial, call, None, error.args[0], False)
        except UNFIT:
            flaw = results.other_kind(call.result, trial.shown) or say("check.other_form")
            return Attempt(trial, call, None, flaw, False)
        if not results.same(result, trial.right):
            return Attempt(trial, call, result, "", False)
        if not (self.may_change_arguments or results.same(arguments, trial.case)):
            return Attempt(trial, call, result, say("check.changes_arguments"), False)
        return Attempt(trial, call, result, "", True)

    def smallest(
        self,
        function: Callable[..., Any],
        failed: Attempt,
        smaller: Callable[..., Iterable[Case]],
    ) -> Attempt:
        """Cut a failing case down. A call that had to be stopped is too dear to repeat."""
        while not failed.call.stopped:
            attempts = (self.attempt(function, self.trial(c)) for c in smaller(*failed.trial.case))
            less = next((attempt for attempt in attempts if not attempt.ok), None)
            if less is None:
                break
            failed = less
        return failed

    def agree(
        self, one: Callable[..., Any], other: Callable[..., Any], trials: Sequence[Trial]
    ) -> bool:
        """Whether two functions return the same in every trial."""
        for trial in trials:
            first, second = self.attempt(one, trial), self.attempt(other, trial)
            if first.call.crash or second.call.crash or first.flaw != second.flaw:
                return False
            if not results.same(first.result, second.result):
                return False
        return True


def written_call(function: object, case: Case, name: str = "reference") -> str:
    own = getattr(function, "__name__", "")
    arguments = ", ".join(map(results.written, case))
    return f"`{own if own.isidentifier() else name}({arguments})`"
