"""`Exercise`, which checks an answer against a reference and explains what is wrong with it."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..engine.checks import flag, integer, items, shown
from ..engine.moves import Cell
from ..engine.runway import Runway
from ..locales import default_language, known_language, say, translated
from .cases import (
    FORM_ERRORS,
    Case,
    CaseResult,
    CaseRunner,
    SolvedCase,
    equal,
    format_call,
    format_value,
    type_mismatch,
)
from .cell_history import watch_for_errors
from .feedback import Feedback
from .inspection import (
    answer_sources,
    borrowed_function,
    has_placeholder,
    patched_globals,
    shortcuts_in,
    uses_caret,
)
from .lesson_progress import PROGRESS
from .limits import MAX_LINES

MAX_CASES = 10_000
MAX_ITEMS = 100  # in each of hints, mistakes, helpers and shortcuts
# If the wrong and the right result have more characters together, only the advice is shown.
MAX_QUOTED = 120

LocalizedText = str | Mapping[str, str]  # a text, or a dict such as {"en": ..., "de": ...}


class Exercise:
    """A task for students, whose answer is a function or a value.

    An answer that raises an error or never ends gets feedback like any other. A call is stopped
    after `max_lines` lines, 300 calls deep, or when its values keep growing. If its lines are very
    slow, a clock stops it, and the feedback then says that the answer may be right or wrong. That
    clock allows a slower device more time. These limits act between two lines of Python, so they
    cannot end a single line that never returns, such as ``input()``. They are not a sandbox.

    Each hint or piece of advice is a text, or a dict of texts by language such as
    ``{"en": "Count.", "de": "Zähle."}``. Backticks in a text mark code.

    Args:
        name: The exercise's name.
        reference: A right answer: a function, or a value. Feedback never shows a right value.
        cases: For a function, up to 10,000 tuples of arguments, or a function that makes them at
            the first check. Each call gets a fresh copy. Put small cases first, since the student
            is shown the first one that fails, with its right result. A value takes no cases.
        hints: Texts, from the gentlest to the most explicit.
        mistakes: Wrong answers and their advice, as a dict or a list of pairs. An answer gets the
            advice of a wrong function only if both return the same in every case. A wrong answer
            that is not a function is compared with the result of the failing call.
        advice: A function ``advice(result, right, *case)`` that returns a text or None. It is
            called for a wrong result that none of the `mistakes` explains.
        normalize: A function that is applied to both results before they are compared. With
            ``set``, for example, any order is right.
        smaller: A function ``smaller(*case)`` that yields smaller cases. It is used to shrink a
            failing case before that is shown.
        helpers: Earlier exercises whose answers this exercise's answer may call. If the fault
            lies in one of them, the feedback sends the student there.
        may_change_arguments: If False, a function that changes its arguments is wrong.
        max_lines: How many lines one call may run, at least 1,000. An answer may always run ten
            times as many lines as the reference does. The limits on size and time grow with it.
        too_long: Advice for an answer that is stopped for its lines, its size or its time.
        variable: The name that holds the answer in a student's notebook, if it is not `name`.
        stretch: Whether the exercise is optional in grading.
        shortcuts: Names of functions that give the right value away. In a notebook, an answer
            that is made with one of them is flagged in `Feedback.borrowed`, and earns no point.

    Attributes:
        name: The exercise's name.
        variable: The name that holds the answer in a student's notebook.
        reference: The right answer.
        hints: The hints, as a tuple.
        stretch: Whether the exercise is optional in grading.
        shortcuts: The names of the functions that give the value away, as a tuple.

    Raises:
        TypeError: If an argument has the wrong form, if a function has no cases, or if a value
            has some.
        ValueError: If the reference fails in a case or returns None in all of them, or if there
            are over 10,000 cases, or over 100 hints, mistakes, helpers or shortcuts.

    Example:
        >>> def fall(column):
        ...     return sorted(column, key=lambda marble: marble != ".")
        >>> gravity = Exercise(
        ...     "gravity",
        ...     reference=fall,
        ...     cases=[(["R", "."],), (["R", ".", "B"],)],
        ...     hints=["Where do the gaps end up?"],
        ...     mistakes={sorted: "The marbles must keep their order."},
        ... )
        >>> print(gravity.check(sorted).message)
        `sorted(['R', '.', 'B'])` returns `['.', 'B', 'R']`, not `['.', 'R', 'B']`.
        The marbles must keep their order.
    """

    def __init__(
        self,
        name: str,
        reference: Any,
        cases: Iterable[Case] | Callable[[], Iterable[Case]] | None = None,
        *,
        hints: Iterable[LocalizedText] = (),
        mistakes: Mapping[Any, LocalizedText] | Iterable[tuple[Any, LocalizedText]] = (),
        advice: Callable[..., LocalizedText | None] | None = None,
        normalize: Callable[[Any], Any] | None = None,
        smaller: Callable[..., Iterable[Case]] | None = None,
        helpers: Iterable["Exercise"] = (),
        may_change_arguments: bool = True,
        max_lines: int = MAX_LINES,
        too_long: LocalizedText = "",
        variable: str | None = None,
        stretch: bool = False,
        shortcuts: Iterable[str] = (),
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise TypeError(say("check.bad_name", value=shown(name)))
        if callable(reference) != (cases is not None):
            raise TypeError(say("check.bad_reference"))
        self.name, self.variable, self.reference = name, variable or name, reference
        self.hints = tuple(map(_checked_text, items("hints", hints, 0, MAX_ITEMS)))
        self.stretch = flag("stretch", stretch)
        self.shortcuts: tuple[str, ...] = items("shortcuts", shortcuts, 0, MAX_ITEMS)
        for shortcut in self.shortcuts:
            if not isinstance(shortcut, str):
                raise TypeError(say("check.bad_shortcut", value=shown(shortcut)))
        self._mistakes = _checked_mistakes(mistakes)
        self._helpers: tuple[Exercise, ...] = items("helpers", helpers, 0, MAX_ITEMS)
        for helper in self._helpers:
            if not isinstance(helper, Exercise):
                raise TypeError(say("check.bad_helpers", value=shown(helper)))
        self._cases, self._advice, self._smaller = cases, advice, smaller
        self._too_long = _checked_text(too_long)
        self._runner = CaseRunner(
            reference,
            normalize or (lambda result: result),
            integer("max_lines", max_lines, 1000),
            flag("may_change_arguments", may_change_arguments),
        )
        if cases is not None and not callable(cases):
            _ = self._solved_cases  # a faulty exercise then fails here, and not at a check

    def __repr__(self) -> str:
        return f"<Exercise {self.name!r}>"

    def check(self, answer: object, language: str | None = None) -> Feedback:
        """Check an answer, and say what is wrong with it.

        Results are compared with ``==``. Where the reference gives a float, rounding is forgiven.
        NumPy arrays count as lists, and so does whatever a generator yields.

        Args:
            answer: The student's function or value. ``...`` means "not answered yet".
            language: The language of the feedback. The default is that of `set_language`.

        Returns:
            The feedback. A wrong answer raises no error. Call `Feedback.require` for that.

        Raises:
            ValueError: If the language is unknown.

        Example:
            >>> cells = Exercise("cells", 20, mistakes={9: "That is width plus height."})
            >>> cells.check(9)
            ✗ 9 is not right. That is width plus height.
            >>> cells.check(5 * 4, language="de")
            ✓ Richtig.
        """
        language = known_language(language) if language else default_language()
        watch_for_errors()
        feedback = self._check_answer(answer, language)
        borrowed = feedback.borrowed
        if feedback.ok and self.shortcuts and not borrowed:
            sources = answer_sources(self.name, self.variable, answer)
            borrowed = tuple(shortcuts_in(sources, self.shortcuts))
        feedback = replace(
            feedback,
            message=translated(feedback.message, language),
            hints=tuple(_localize(hint, language) for hint in self.hints),
            borrowed=tuple(translated(name, language) for name in borrowed),
            language=language,
        )
        PROGRESS.record(self.name, feedback)
        return replace(feedback, _progress=PROGRESS.sentence(self.name, language))

    def _check_answer(self, answer: object, language: str) -> Feedback:
        if answer is ...:
            return Feedback(False, say("check.not_answered"), answered=False)
        if self._cases is None:
            return self._check_value(answer, language)
        return self._check_function(answer, language)

    @cached_property
    def _solved_cases(self) -> list[SolvedCase]:
        given = self._cases() if callable(self._cases) else self._cases
        cases = items("cases", given, 0, MAX_CASES)
        for case in cases:
            if not isinstance(case, tuple):
                raise TypeError(say("check.bad_case", value=shown(case)))
        solved = [self._runner.solve(case) for case in cases]
        if all(case.value is None for case in solved):
            raise ValueError(say("check.reference_returns_none"))
        return solved

    def _check_value(self, answer: object, language: str) -> Feedback:
        normalize = self._runner.normalize
        right = normalize(self.reference)
        try:
            given = normalize(answer)
        except FORM_ERRORS:
            return Feedback(False, type_mismatch(answer, self.reference) or say("check.other_form"))
        if equal(given, right):
            return Feedback(True, say("check.right"))
        known = (text for wrong, text in self._mistakes if equal(given, normalize(wrong)))
        advice = _localize(next(known, ""), language) or self._advise(given, right, (), language)
        if "^" in answer_sources(self.name, self.variable, answer):
            advice = say("check.caret")  # the value then matches a known mistake only by chance
        return Feedback(False, _join(say("check.wrong", answer=format_value(answer)), advice))

    def _check_function(self, function: object, language: str) -> Feedback:
        if not callable(function):
            return Feedback(False, say("check.not_a_function"))
        feedback = Feedback(True, say("check.right_in_all", n=len(self._solved_cases)))
        borrowed = []
        for case in self._solved_cases:
            result = self._runner.run(function, case)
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
            return Feedback(False, say("check.not_answered"), answered=False)
        if (feedback := self._blame_helper(function, failed.case, language)) is not None:
            return feedback
        # A function that passed the first case and now fails it keeps state between calls.
        first = self._solved_cases[0]
        if failed.case is not first:
            again = self._runner.run(function, first)
            if not again.ok and again.call.exceeded != "time":
                return Feedback(False, say("check.remembers"))
        if self._smaller:
            failed = self._runner.shrink(function, failed, self._smaller)
        rows = _runway_rows(failed.case.arguments)
        expected = _cells_to_mark(rows, failed.case.normalized)
        returned = None if expected is None else _cells_to_mark(rows, failed.normalized)
        message = self._failure_message(function, failed, language)
        feedback = Feedback(False, message, rows, expected, returned, failed.call.printed)
        return replace(feedback, _undecided=failed.call.exceeded == "time")

    def _blame_helper(self, function: Any, case: SolvedCase, language: str) -> Feedback | None:
        """The feedback on a wrong helper, if the case passes when all helpers are right."""
        namespace = getattr(function, "__globals__", {})
        helpers = [helper for helper in self._helpers if helper.variable in namespace]
        with patched_globals(function, {helper.variable: helper.reference for helper in helpers}):
            if not helpers or not self._runner.run(function, case).ok:
                return None
        for helper in helpers:
            feedback = helper._check_answer(namespace[helper.variable], language)  # noqa: SLF001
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
            advice = _localize(self._too_long, language) or say(f"check.{key}")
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
        if not advice and uses_caret(function) and not uses_caret(self.reference):
            advice = say("check.caret")
        if advice and len(result + right) > MAX_QUOTED:
            return _join(say("check.is_wrong", call=asked), advice)
        return _join(say("check.returns_not", call=asked, result=result, right=right), advice)

    def _helper_advice(self, function: Any, failed: CaseResult) -> str:
        """Advice for an error that a helper causes, although the helper is not wrong.

        Either its cell has not been run, or it returns another type than the function expects.
        """
        for helper in self._helpers:
            if f"name '{helper.variable}' is not defined" in failed.call.failure:
                return say("check.helper_unknown", helper=helper.variable)
            with patched_globals(function, {helper.variable: helper.reference}):
                if self._runner.run(function, failed.case).ok:
                    return say("check.helper_kind", helper=helper.variable)
        return ""

    def _known_mistake(self, function: Any, failed: CaseResult, language: str) -> str:
        """The advice of the first entry of `mistakes` that the function matches, or ""."""
        cases = [failed.case, *self._solved_cases]
        for wrong, text in self._mistakes:
            if callable(wrong):
                if self._runner.agree(function, wrong, cases):
                    return _localize(text, language)
            elif equal(failed.call.value, wrong):
                return _localize(text, language)
        return ""

    def _advise(self, result: Any, right: Any, case: Case, language: str) -> str:
        """Say that the result has the wrong type, or else ask the exercise's `advice` function."""
        if mismatch := type_mismatch(result, right):
            return mismatch
        try:
            advice = self._advice(result, right, *case) if self._advice else None
        except FORM_ERRORS:  # the answer is still reported as wrong, with no advice
            advice = None
        return _localize(advice or "", language)


# Hints and advice


def _checked_text(text: Any) -> LocalizedText:
    versions = list(text.values()) if isinstance(text, Mapping) else [text]
    if not versions or not all(isinstance(version, str) for version in versions):
        raise TypeError(say("check.bad_text", value=shown(text)))
    return text if isinstance(text, str) else dict(text)


def _checked_mistakes(mistakes: Any) -> list[tuple[Any, LocalizedText]]:
    given = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
    pairs = items("mistakes", given, 0, MAX_ITEMS)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(say("check.bad_mistakes"))
    return [(wrong, _checked_text(advice)) for wrong, advice in pairs]


def _localize(text: LocalizedText, language: str) -> str:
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
