"""`Exercise`: a check that is made from a reference and cases."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from ..engine.checks import flag, integer, shown
from ..locales import default_language, known_language, say
from . import guard, inspection, results
from .feedback import Feedback
from .judging import UNFIT, Attempt, Case, Judge, Trial, written_call
from .texts import Text, checked_text, in_language, joined

MAX_CASES = 10_000
MAX_COMPARED = 120  # characters of two results that are still easy to compare by eye
MAX_TEXTS = 100  # hints, and known mistakes


class Exercise:
    """A task whose answer is a function, or a value if there are no `cases`.

    `reference` is a right answer, and each case is a tuple of arguments. `hints` go from the
    gentlest to the plainest. `mistakes` maps a wrong answer to its advice, which a function gets
    only if it returns the same as that wrong one in every case. docs/teaching.md has the rest.
    """

    def __init__(
        self,
        name: str,
        reference: Any,
        cases: Iterable[Case] | Callable[[], Iterable[Case]] | None = None,
        *,
        hints: Iterable[Text] = (),
        mistakes: Mapping[Any, Text] | Iterable[tuple[Any, Text]] = (),
        advice: Callable[..., Text | None] | None = None,
        normalize: Callable[[Any], Any] | None = None,
        smaller: Callable[..., Iterable[Case]] | None = None,
        helpers: Iterable["Exercise"] = (),
        may_change_arguments: bool = True,
        max_lines: int = guard.MAX_LINES,
        too_long: Text = "",
        variable: str | None = None,
        stretch: bool = False,
        shortcuts: Iterable[str] = (),
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise TypeError(f"an exercise's name is a text such as 'gravity', not {shown(name)}")
        if callable(reference) != (cases is not None):
            raise TypeError("a reference that is a function needs cases, and a value takes none")
        self.name, self.variable, self.reference = name, variable or name, reference
        self.hints = tuple(map(checked_text, _listed("hints", hints, MAX_TEXTS)))
        self.stretch = flag("stretch", stretch)
        self.shortcuts = _listed("shortcuts", shortcuts, MAX_TEXTS)
        self._mistakes = _pairs(mistakes)
        self._helpers: tuple[Exercise, ...] = _listed("helpers", helpers, MAX_TEXTS)
        if not all(isinstance(helper, Exercise) for helper in self._helpers):
            raise TypeError("helpers are the exercises whose answers this one's may call")
        self._cases, self._advice, self._smaller = cases, advice, smaller
        self._too_long = checked_text(too_long)
        self._judge = Judge(
            reference,
            normalize or (lambda result: result),
            integer("max_lines", max_lines, 1000),
            flag("may_change_arguments", may_change_arguments),
        )
        if cases is not None and not callable(cases):
            _ = self._trials  # so that a fault in the exercise shows where it is made

    def __repr__(self) -> str:
        return f"<Exercise {self.name!r}>"

    def check(self, answer: object, language: str | None = None) -> Feedback:
        """Say whether the answer is right, and if not, what is wrong with it."""
        language = known_language(language) if language else default_language()
        found = self._verdict(answer, language)
        hints = tuple(in_language(language, hint) for hint in self.hints)
        return replace(
            found, message=in_language(language, found.message), hints=hints, language=language
        )

    def _verdict(self, answer: Any, language: str) -> Feedback:
        if answer is ...:
            return Feedback(False, say("check.not_answered"), answered=False)
        if self._cases is None:
            return self._check_value(answer, language)
        if not callable(answer):
            return Feedback(False, say("check.not_a_function"))
        borrowed = {}
        for trial in self._trials:
            attempt = self._judge.attempt(answer, trial)
            borrowed[inspection.borrowed(attempt.call.entered, self.reference)] = True
            if not attempt.ok:
                found = self._failure(answer, attempt, language)
                break
        else:
            found = Feedback(True, say("check.right_in_all", n=len(self._trials)))
        return replace(found, borrowed=tuple(filter(None, borrowed)))

    @cached_property
    def _trials(self) -> list[Trial]:
        cases = _listed("cases", self._cases() if callable(self._cases) else self._cases, MAX_CASES)
        for case in cases:
            if not isinstance(case, tuple):
                raise TypeError(f"a case is a tuple of arguments, so write ({shown(case)},)")
        trials = [self._judge.trial(case) for case in cases]
        if all(trial.shown is None for trial in trials):
            raise ValueError("an exercise needs a case in which its reference returns something")
        return trials

    def _check_value(self, answer: Any, language: str) -> Feedback:
        normalize = self._judge.normalize
        right = normalize(self.reference)
        try:
            given = normalize(answer)
        except UNFIT:
            why = results.other_kind(answer, self.reference) or say("check.other_form")
            return Feedback(False, why)
        if results.same(given, right):
            return Feedback(True, say("check.right"))
        known = (text for wrong, text in self._mistakes if results.same(given, normalize(wrong)))
        why = in_language(language, next(known, "")) or self._advised(given, right, (), language)
        return Feedback(False, joined(say("check.wrong", answer=results.written(answer)), why))

    def _failure(self, function: Any, failed: Attempt, language: str) -> Feedback:
        if failed.call.result is ... or inspection.has_dots(function):
            return Feedback(False, say("check.not_answered"), answered=False)
        if (blamed := self._blamed_helper(function, failed.trial, language)) is not None:
            return blamed
        first = self._trials[0]
        if failed.trial is not first and not self._judge.attempt(function, first).ok:
            return Feedback(False, say("check.remembers"))
        if self._smaller:
            failed = self._judge.smallest(function, failed, self._smaller)
        case, right, _, _ = failed.trial
        rows = results.rows_of(case[0]) if case else ()
        expected = results.cells_on(rows, right)
        returned = None if expected is None else results.cells_on(rows, failed.result)
        message = self._explained(function, failed, language)
        return Feedback(False, message, rows, expected, returned, failed.call.printed)

    def _blamed_helper(self, function: Any, trial: Trial, language: str) -> "Feedback | None":
        """The fault of an earlier exercise, if this case passes once the helpers are right."""
        names = getattr(function, "__globals__", {})
        helpers = [helper for helper in self._helpers if helper.variable in names]
        with inspection.standing_in(function, {h.variable: h.reference for h in helpers}):
            if not helpers or not self._judge.attempt(function, trial).ok:
                return None
        for helper in helpers:
            found = helper.check(names[helper.variable], language)
            if not found:
                blame = say("check.helper", helper=helper.variable)
                return replace(found, message=joined(blame, found.message), answered=True)
        return None

    def _helper_in_crash(self, function: Any, failed: Attempt) -> str:
        """A helper that Python does not know, or whose right result is of an unhandy kind."""
        for helper in self._helpers:
            if f"name '{helper.variable}' is not defined" in failed.call.crash:
                return say("check.helper_unknown", helper=helper.variable)
            with inspection.standing_in(function, {helper.variable: helper.reference}):
                if self._judge.attempt(function, failed.trial).ok:
                    return say("check.helper_kind", helper=helper.variable)
        return ""

    def _explained(self, function: Any, failed: Attempt, language: str) -> str:
        (case, right, reference_result, _), call = failed.trial, failed.call
        asked, result = written_call(function, case, self.variable), results.written(call.result)
        if call.stopped in ("lines", "time"):
            why = in_language(language, self._too_long) or say("check.comes_back")
            return joined(asked, call.crash, why)
        if call.stopped:
            return joined(asked, call.crash)
        if call.crash:
            return joined(asked, call.crash, self._helper_in_crash(function, failed))
        if call.result is None:
            return say("check.returns_none", call=asked)
        if failed.flaw:
            return joined(say("check.returns", call=asked, result=result), failed.flaw)
        wanted = results.written(reference_result)
        why = self._known(function, failed, language)
        why = why or self._advised(failed.result, right, case, language)
        if not why and inspection.has_caret(function) and not inspection.has_caret(self.reference):
            why = say("check.caret")
        if why and len(result + wanted) > MAX_COMPARED:
            return joined(say("check.is_wrong", call=asked), why)
        return joined(say("check.returns_not", call=asked, result=result, right=wanted), why)

    def _known(self, function: Any, failed: Attempt, language: str) -> str:
        trials = [failed.trial, *self._trials]
        for wrong, text in self._mistakes:
            if callable(wrong):
                if self._judge.agree(function, wrong, trials):
                    return in_language(language, text)
            elif results.same(failed.call.result, wrong):
                return in_language(language, text)
        return ""

    def _advised(self, result: Any, right: Any, case: Case, language: str) -> str:
        if other_kind := results.other_kind(result, right):
            return other_kind
        try:
            advice = self._advice(result, right, *case) if self._advice else None
        except UNFIT:  # the answer is wrong all the same
            advice = None
        return in_language(language, advice or "")


def _listed(name: str, given: Any, limit: int) -> tuple[Any, ...]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise TypeError(f"{name} must be a list, not {shown(given)}")
    first = tuple(islice(given, limit + 1))
    if len(first) > limit:
        raise ValueError(f"an exercise has at most {limit:,} {name}")
    return first


def _pairs(mistakes: Any) -> list[tuple[Any, Text]]:
    given = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
    pairs = _listed("mistakes", given, MAX_TEXTS)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError("mistakes maps a wrong answer to its advice, as a dict or a list of pairs")
    return [(wrong, checked_text(advice)) for wrong, advice in pairs]
