"""What an `Exercise` does with an answer: compare it, and find out why it is wrong."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ...engine.checks import items, shown
from ...engine.moves import Cell
from ...engine.runway import Runway
from ...locales import say, translated
from .cases import (
    FORM_ERRORS,
    Case,
    CaseResult,
    CaseRunner,
    SolvedCase,
    agree,
    equal,
    format_call,
    format_value,
    kind_mismatch,
    kind_of,
)
from .feedback import Feedback
from .fingerprints import Fingerprint
from .inspection import (
    answer_sources,
    borrowed_function,
    has_placeholder,
    patched_globals,
    uses_caret,
)
from .limits import CallResult

MAX_CASES = 10_000
MAX_ITEMS = 100  # in each of hints, mistakes, helpers and shortcuts
# If the wrong and the right result have more characters together, only the advice is shown.
MAX_QUOTED = 120

LocalizedText = str | Mapping[str, str]  # a text, or a dict such as {"en": ..., "de": ...}


class HiddenValue(NamedTuple):
    """What a loaded exercise has in place of its right value."""

    fingerprint: Fingerprint
    kinds: tuple[str, str]  # before and after `normalize`


class StoredResults(NamedTuple):
    """What a loaded exercise has in place of a wrong function: its result in each case."""

    values: Sequence[Any]


@dataclass(eq=False)
class Checker(ABC):
    """The fields are arguments of `Exercise`. In a loaded exercise, `reference` is None."""

    name: str
    variable: str
    reference: Any
    normalize: Callable[[Any], Any]
    mistakes: Sequence[tuple[Any, LocalizedText]]
    advice: Callable[..., LocalizedText | None] | None = None

    @abstractmethod
    def check(self, answer: object, language: str) -> Feedback: ...

    def _advise(self, result: Any, right: Any, case: Case, language: str) -> str:
        """Say that the result has the wrong type, or else ask the exercise's `advice` function."""
        if mismatch := kind_mismatch(result, kind_of(right)):
            return mismatch
        try:
            advice = self.advice(result, right, *case) if self.advice else None
        except FORM_ERRORS:  # the answer is still reported as wrong, with no advice
            advice = None
        return localize(advice or "", language)


@dataclass(eq=False, kw_only=True)
class ValueChecker(Checker):
    hidden: HiddenValue | None = None

    @property
    def kinds(self) -> tuple[str, str]:
        """The kind of the right value, before and after `normalize`."""
        if self.hidden:
            return self.hidden.kinds
        return kind_of(self.reference), kind_of(self.normalize(self.reference))

    def check(self, answer: object, language: str) -> Feedback:
        if answer is ...:
            return _not_answered()
        kind, normalized_kind = self.kinds
        try:
            given = self.normalize(answer)
        except FORM_ERRORS:
            return Feedback(False, kind_mismatch(answer, kind) or say("check.other_form"))
        if self._matches(given, self.hidden.fingerprint if self.hidden else self.reference):
            return Feedback(True, say("check.right"))
        known = (text for wrong, text in self.mistakes if self._matches(given, wrong))
        advice = localize(next(known, ""), language) or kind_mismatch(given, normalized_kind)
        if not advice and self.advice:
            advice = self._advise(given, self.normalize(self.reference), (), language)
        if "^" in answer_sources(self.name, self.variable, answer):
            advice = say("check.caret")  # the value then matches a known mistake only by chance
        return Feedback(False, _join(say("check.wrong", answer=format_value(answer)), advice))

    def _matches(self, given: object, value: object) -> bool:
        if isinstance(value, Fingerprint):
            return value.matches(given)
        return equal(given, self.normalize(value))


@dataclass(eq=False, kw_only=True)
class FunctionChecker(Checker):
    runner: CaseRunner
    given_cases: Iterable[Case] | Callable[[], Iterable[Case]]
    stored_cases: list[SolvedCase] | None = None  # those of a loaded exercise
    smaller: Callable[..., Iterable[Case]] | None = None
    helpers: Sequence[Checker] = ()
    too_long: LocalizedText = ""
    uses_caret: bool = False  # whether the reference has a `^`, which is then no mistake

    @cached_property
    def cases(self) -> list[SolvedCase]:
        if self.stored_cases is not None:
            return self.stored_cases
        given = self.given_cases() if callable(self.given_cases) else self.given_cases
        cases = items("cases", given, 0, MAX_CASES)
        for case in cases:
            if not isinstance(case, tuple):
                raise TypeError(say("check.bad_case", value=shown(case)))
        solved = [self.runner.solve(case) for case in cases]
        if all(case.value is None for case in solved):
            raise ValueError(say("check.reference_returns_none"))
        return solved

    def results_of(self, function: Any, cases: Sequence[SolvedCase]) -> Iterator[CaseResult]:
        """The results of a function, or of `StoredResults`, one case at a time."""
        for index, case in enumerate(cases):
            if isinstance(function, StoredResults):
                yield self.runner.compare(CallResult(function.values[index]), case)
            else:
                yield self.runner.run(function, case)

    def check(self, answer: object, language: str) -> Feedback:
        if answer is ...:
            return _not_answered()
        if not callable(function := answer):
            return Feedback(False, say("check.not_a_function"))
        feedback = Feedback(True, say("check.right_in_all", n=len(self.cases)))
        borrowed = []
        for case in self.cases:
            result = self.runner.run(function, case)
            name = borrowed_function(result.call.called, self.reference)
            if name and name not in borrowed:
                borrowed.append(name)
            if not result.ok:
                feedback = self._diagnose(function, result, language)
                break
        return replace(feedback, borrowed=tuple(borrowed))

    def _diagnose(self, function: Any, failed: CaseResult, language: str) -> Feedback:
        """Find out why the function failed a case, and return the feedback for it."""
        if failed.call.value is ... or has_placeholder(function):
            return _not_answered()
        if (feedback := self._blame_helper(function, failed.case, language)) is not None:
            return feedback
        # A function that passed the first case and now fails it keeps state between calls.
        first = self.cases[0]
        if failed.case is not first:
            again = self.runner.run(function, first)
            if not again.ok and again.call.exceeded != "time":
                return Feedback(False, say("check.remembers"))
        if self.smaller:
            failed = self.runner.shrink(function, failed, self.smaller)
        rows = _runway_rows(failed.case.arguments)
        expected = _cells_to_mark(rows, failed.case.normalized)
        returned = None if expected is None else _cells_to_mark(rows, failed.normalized)
        message = self._failure_message(function, failed, language)
        feedback = Feedback(False, message, rows, expected, returned, failed.call.printed)
        return replace(feedback, _undecided=failed.call.exceeded == "time")

    def _blame_helper(self, function: Any, case: SolvedCase, language: str) -> Feedback | None:
        """The feedback on a wrong helper, if the case passes when all helpers are right."""
        namespace = getattr(function, "__globals__", {})
        helpers = [
            helper
            for helper in self.helpers
            if helper.variable in namespace and helper.reference is not None
        ]
        with patched_globals(function, {helper.variable: helper.reference for helper in helpers}):
            if not helpers or not self.runner.run(function, case).ok:
                return None
        for helper in helpers:
            feedback = helper.check(namespace[helper.variable], language)
            if not feedback:
                message = _join(say("check.helper", helper=helper.variable), feedback.message)
                return replace(feedback, message=message, answered=True)
        return None

    def _failure_message(self, function: Any, failed: CaseResult, language: str) -> str:
        case, call = failed.case, failed.call
        asked = format_call(function, case.arguments, self.variable)
        if call.exceeded == "depth":
            return _join(asked, call.failure)
        if call.exceeded:
            key = {"lines": "comes_back", "time": "slow_lines"}.get(call.exceeded, "keeps_growing")
            advice = localize(self.too_long, language) or say(f"check.{key}")
            return _join(asked, call.failure, advice)
        if call.failure:
            return _join(asked, call.failure, self._helper_advice(function, failed))
        if call.value is None:
            return say("check.returns_none", call=asked)
        result, right = format_value(call.value), format_value(case.value)
        if failed.problem:
            return _join(say("check.returns", call=asked, result=result), failed.problem)
        advice = self._known_mistake(function, failed, language)
        if not advice:
            advice = self._advise(failed.normalized, case.normalized, case.arguments, language)
        if not advice and uses_caret(function) and not self.uses_caret:
            advice = say("check.caret")
        if advice and len(result + right) > MAX_QUOTED:
            return _join(say("check.is_wrong", call=asked), advice)
        return _join(say("check.returns_not", call=asked, result=result, right=right), advice)

    def _helper_advice(self, function: Any, failed: CaseResult) -> str:
        """Advice for an error that a helper causes, although the helper is not wrong.

        Either its cell has not been run, or it returns another type than the function expects.
        """
        for helper in self.helpers:
            if f"name '{helper.variable}' is not defined" in failed.call.failure:
                return say("check.helper_unknown", helper=helper.variable)
            with patched_globals(function, {helper.variable: helper.reference}):
                if self.runner.run(function, failed.case).ok:
                    return say("check.helper_kind", helper=helper.variable)
        return ""

    def _known_mistake(self, function: Any, failed: CaseResult, language: str) -> str:
        """The advice of the first entry of `mistakes` that the function matches, or ""."""
        cases = [failed.case, *self.cases] if self.stored_cases is None else self.cases
        for wrong, text in self.mistakes:
            if callable(wrong) or isinstance(wrong, StoredResults):
                if agree(self.results_of(function, cases), self.results_of(wrong, cases)):
                    return localize(text, language)
            elif equal(failed.call.value, wrong):
                return localize(text, language)
        return ""


def _not_answered() -> Feedback:
    return Feedback(False, say("check.not_answered"), answered=False)


# Hints and advice


def checked_text(text: Any) -> LocalizedText:
    versions = list(text.values()) if isinstance(text, Mapping) else [text]
    if not versions or not all(isinstance(version, str) for version in versions):
        raise TypeError(say("check.bad_text", value=shown(text)))
    return text if isinstance(text, str) else dict(text)


def localize(text: LocalizedText, language: str) -> str:
    if isinstance(text, Mapping):
        return text.get(language) or text.get("en") or next(iter(text.values()))
    return translated(text, language)


def _join(first: str, *others: str) -> str:
    """Join the sentences that are not empty, so that the result can still be translated."""
    for other in filter(None, others):
        first = say("check.joined", first=first, second=other)
    return first


# The picture of a failed case


def _runway_rows(case: Case) -> tuple[str, ...]:
    """The rows to draw, if the case's first argument is a runway or a list of a runway's rows."""
    first = case[0] if case else None
    if isinstance(first, Runway):
        return first.rows
    rows = tuple(first) if isinstance(first, list | tuple) else ()
    only_marbles = all(isinstance(row, str) and row and set(row) <= set("BYRPW.") for row in rows)
    return rows if only_marbles and len(set(map(len, rows))) == 1 else ()


def _cells_to_mark(rows: tuple[str, ...], result: object) -> set[Cell] | None:
    """The result's cells that lie on the runway, or None if the result is no set of tuples."""
    if rows and isinstance(result, Set) and all(isinstance(each, tuple) for each in result):
        return {(r, c) for r in range(len(rows)) for c in range(len(rows[0])) if (r, c) in result}
    return None
