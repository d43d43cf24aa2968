"""Run an answer on an exercise's cases, and compare its results with those of the reference."""

import cmath
from collections.abc import Callable, Iterable, Mapping, Set
from copy import deepcopy
from dataclasses import dataclass
from numbers import Number
from typing import Any, NamedTuple

from ...locales import say
from .limits import MIN_BUDGET, CallResult, call_with_limits

Case = tuple[Any, ...]  # the arguments of one call
MAX_REFERENCE_LINES = 10_000_000
LINE_FACTOR = 10  # an answer may always run this many times as many lines as the reference did
# What a teacher's `normalize` or `advice` raises when it gets a result of an unexpected form.
FORM_ERRORS = TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError


class WrongForm(ValueError):
    """Raised by a `normalize` function, with a sentence that tells the student what is wrong."""


class SolvedCase(NamedTuple):
    """A case together with the reference's result for it."""

    arguments: Case
    value: Any  # as the reference returned it
    normalized: Any
    max_lines: int  # the limit for an answer in this case
    budget: int  # for its time and size, if the reference needs more than `max_lines` gives


class CaseResult(NamedTuple):
    """How an answer did in one case."""

    case: SolvedCase
    call: CallResult
    ok: bool
    normalized: Any = None
    problem: str = ""  # a sentence, if the result has the wrong form or an argument was changed


@dataclass(frozen=True)
class CaseRunner:
    """Calls functions with fresh copies of a case. The fields are arguments of `Exercise`."""

    reference: Any  # None in a loaded exercise, whose cases are solved already
    normalize: Callable[[Any], Any]
    max_lines: int
    may_change_arguments: bool

    def solve(self, case: Case) -> SolvedCase:
        call = call_with_limits(self.reference, *deepcopy(case), max_lines=MAX_REFERENCE_LINES)
        if call.failure:
            text = format_call(self.reference, case, "reference")
            raise ValueError(say("check.reference_fails", call=text, failure=call.failure))
        max_lines = max(self.max_lines, LINE_FACTOR * call.lines)
        budget = LINE_FACTOR * call.budget
        budget = budget if budget > max(max_lines, MIN_BUDGET) else 0
        return SolvedCase(case, call.value, self.normalize(call.value), max_lines, budget)

    def run(self, function: Callable[..., Any], case: SolvedCase) -> CaseResult:
        arguments = deepcopy(case.arguments)
        call = call_with_limits(function, *arguments, max_lines=case.max_lines, budget=case.budget)
        result = self.compare(call, case)
        if result.ok and not (self.may_change_arguments or equal(arguments, case.arguments)):
            return result._replace(ok=False, problem=say("check.changes_arguments"))
        return result

    def compare(self, call: CallResult, case: SolvedCase) -> CaseResult:
        """Compare what a call returned with the right result."""
        if call.failure:
            return CaseResult(case, call, False)
        try:
            normalized = self.normalize(call.value)
        except WrongForm as error:
            return CaseResult(case, call, False, problem=error.args[0])
        except FORM_ERRORS:
            problem = kind_mismatch(call.value, kind_of(case.value)) or say("check.other_form")
            return CaseResult(case, call, False, problem=problem)
        return CaseResult(case, call, equal(normalized, case.normalized), normalized)

    def shrink(
        self,
        function: Callable[..., Any],
        failed: CaseResult,
        smaller: Callable[..., Iterable[Case]],
    ) -> CaseResult:
        """Replace a failed case with a smaller one that fails too, for as long as there is one.

        Shrinking ends at a call that exceeded a limit, because repeating those would be slow.
        """
        while not failed.call.exceeded:
            cases = map(self.solve, smaller(*failed.case.arguments))
            results = (self.run(function, case) for case in cases)
            smaller_failure = next((result for result in results if not result.ok), None)
            if smaller_failure is None:
                break
            failed = smaller_failure
        return failed


def agree(one: Iterable[CaseResult], other: Iterable[CaseResult]) -> bool:
    """Whether two functions have returned the same in every case."""
    for first, second in zip(one, other, strict=True):
        if first.call.failure or second.call.failure:
            return False
        if not equal(first.normalized, second.normalized):
            return False
        if first.normalized is None and first.problem != second.problem:  # not the same wrong form
            return False
    return True


def unchanged(result: Any) -> Any:
    """The `normalize` of an exercise that has none."""
    return result


# Comparing values

RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE = 1e-9, 1e-12  # for floats
# The types that feedback has a plain name for. Each name is the text "check.a_KEY".
_TYPES: dict[str, Any] = {
    "function": Callable,
    "truth": bool,
    "number": Number,
    "text": str,
    "list": list,
    "tuple": tuple,
    "set": Set,
    "dict": Mapping,
}


def equal(value: Any, right: Any) -> bool:
    """Like `==`, but rounding is forgiven where `right` has a float, and arrays count as lists."""
    value, right = without_numpy(value), without_numpy(right)
    try:
        if isinstance(right, float) and isinstance(value, Number):
            number: Any = value
            return cmath.isclose(
                number, right, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE
            )
        if isinstance(right, list | tuple) and kind_of(value) == kind_of(right):
            return len(value) == len(right) and all(map(equal, value, right))
        if isinstance(right, Mapping) and isinstance(value, Mapping):
            return value.keys() == right.keys() and all(equal(value[k], right[k]) for k in right)
        if hasattr(right, "equals"):  # a pandas object, whose == compares element by element
            return bool(right.equals(value))
        return bool(right == value)
    except (TypeError, ValueError, ArithmeticError):
        return False


def kind_mismatch(value: object, kind: str) -> str:
    """A sentence such as "That is a list, but the answer is a dict", or "" if the kinds agree."""
    if kind_of(value) == kind:
        return ""
    return say("check.other_kind", given=_kind_name(kind_of(value)), wanted=_kind_name(kind))


def without_numpy(value: Any) -> Any:
    return value.tolist() if type(value).__module__ == "numpy" else value


def kind_of(value: object) -> str:
    """A key of `_TYPES`, or else the name of the value's type."""
    keys = (key for key, kind in _TYPES.items() if isinstance(without_numpy(value), kind))
    return next(keys, type(value).__name__)


def _kind_name(kind: str) -> str:
    if kind in _TYPES:
        return say(f"check.a_{kind}")
    return "None" if kind == "NoneType" else say("check.an_object", type=kind)


# Quoting values in messages


def format_value(value: object, limit: int = 200) -> str:
    """The value's repr, cut to `limit` characters. The items of a set are sorted."""
    try:
        text = repr(value)
        if isinstance(value, Set) and value:
            text = "{" + ", ".join(sorted(map(repr, value))) + "}"
    except Exception:  # such as a number with more digits than Python will print
        text = f"<{type(value).__name__}>"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def format_call(function: object, case: Case, default_name: str) -> str:
    """The call as code in backticks. A lambda is shown under `default_name`."""
    name = getattr(function, "__name__", "")
    arguments = ", ".join(map(format_value, case))
    return f"`{name if name.isidentifier() else default_name}({arguments})`"
