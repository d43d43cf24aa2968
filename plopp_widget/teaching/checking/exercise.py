"""`Exercise`, which checks an answer against a reference and explains what is wrong with it."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from os import PathLike, fspath
from typing import Any

from ...engine.checks import flag, integer, items, shown
from ...formats import files
from ...formats.objects import place
from ...locales import default_language, known_language, say, translated
from . import exercise_file
from .cases import Case, CaseRunner, unchanged
from .cell_history import watch_for_errors
from .checkers import (
    MAX_ITEMS,
    FunctionChecker,
    LocalizedText,
    ValueChecker,
    checked_text,
    localize,
)
from .feedback import Feedback
from .inspection import answer_sources, shortcuts_in, uses_caret
from .lesson_progress import PROGRESS
from .limits import MAX_LINES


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
            ``"comb"`` stands for any function of that name, and ``"math.comb"`` for that one alone.

    Attributes:
        name: The exercise's name.
        variable: The name that holds the answer in a student's notebook.
        reference: The right answer. It is None in an exercise from `load`.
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

    _function_checker: Callable[..., FunctionChecker] = FunctionChecker  # a subclass may add a rule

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
        self.hints = tuple(map(checked_text, items("hints", hints, 0, MAX_ITEMS)))
        self.stretch = flag("stretch", stretch)
        self.shortcuts: tuple[str, ...] = items("shortcuts", shortcuts, 0, MAX_ITEMS)
        for shortcut in self.shortcuts:
            if not isinstance(shortcut, str):
                raise TypeError(say("check.bad_shortcut", value=shown(shortcut)))
        helpers = items("helpers", helpers, 0, MAX_ITEMS)
        for helper in helpers:
            if not isinstance(helper, Exercise):
                raise TypeError(say("check.bad_helpers", value=shown(helper)))
        normalize, too_long = normalize or unchanged, checked_text(too_long)
        max_lines = integer("max_lines", max_lines, 1000)
        may_change = flag("may_change_arguments", may_change_arguments)
        shared = name, self.variable, reference, normalize, _checked_mistakes(mistakes), advice
        self._checker: ValueChecker | FunctionChecker
        if cases is None:
            self._checker = ValueChecker(*shared)
            return
        self._checker = self._function_checker(
            *shared,
            runner=CaseRunner(reference, normalize, max_lines, may_change),
            given_cases=cases,
            smaller=smaller,
            helpers=[helper._checker for helper in helpers],  # noqa: SLF001
            too_long=too_long,
            uses_caret=uses_caret(reference),
        )
        if not callable(cases):
            _ = self._checker.cases  # a faulty exercise then fails here, and not at a check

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
        feedback = self._checker.check(answer, language)
        borrowed = feedback.borrowed
        if feedback.ok and self.shortcuts and not borrowed:
            sources = answer_sources(self.name, self.variable, answer)
            borrowed = tuple(shortcuts_in(answer, sources, self.shortcuts))
        feedback = replace(
            feedback,
            message=translated(feedback.message, language),
            hints=tuple(localize(hint, language) for hint in self.hints),
            borrowed=tuple(translated(name, language) for name in borrowed),
            language=language,
        )
        PROGRESS.record(self.name, feedback)
        return replace(feedback, _progress=PROGRESS.sentence(self.name, language))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the exercise to a JSON file that checks answers but holds no code.

        Hand the file out beside a notebook, which opens it with `load`. It gives the same verdicts
        as this exercise. For a function it has the cases and their right results, which anyone can
        read. A right value is stored only as a hash. That keeps it from being read, but not from
        being found by a loop that tries values.

        Arguments and results may be made of None, booleans, numbers, fractions, texts, bytes,
        lists, tuples, sets, dicts, counters, deques, runways, cards, colours and NumPy arrays.
        Of a wrong function in `mistakes`, the results are stored. `advice`, `smaller` and `helpers`
        are code, and change no verdict, so they are left out with a warning.

        Args:
            path: The file to write.

        Raises:
            ValueError: If a case or the right value holds another type, if `normalize` is none of
                the usual functions such as ``set``, ``sorted`` or ``str.lower``, or if the file
                would be over 10 MB. A lesson's exercise with a rule of its own, such as that the
                answer must be recursive, is refused too. Nothing is written then.
            OSError: If the file cannot be written. An older file of that name then stays whole.

        Example:
            >>> Exercise("double", lambda n: 2 * n, [(3,), (0,)]).save("double.json")
            >>> Exercise.load("double.json").check(lambda n: n * n)
            ✗ `double(3)` returns `9`, not `6`.
        """
        settings = {key: getattr(self, key) for key in exercise_file.SETTINGS}
        with place(say("stored.cannot_save", name=self.name)):
            content, left_out = exercise_file.to_bytes(settings, self._checker)
        files.write(path, content)
        for sentence in left_out:
            warnings.warn(say("files.at", place=fspath(path), cause=sentence), stacklevel=2)

    @staticmethod
    def load(path: str | PathLike[str]) -> "Exercise":
        """Read an exercise that `save` wrote. No code from the file is run.

        Args:
            path: The file to read.

        Returns:
            The exercise. Its `reference` is None.

        Raises:
            ValueError: If the file is damaged, is no saved exercise, is over 10 MB, or comes from
                a newer Plopp.
            OSError: If the file cannot be read.

        Example:
            >>> Exercise("cells", 20, hints=["Multiply."]).save("cells.json")
            >>> cells = Exercise.load("cells.json")
            >>> cells.check(5 * 4).ok, cells.reference
            (True, None)
        """
        with files.as_path(path).open("rb") as file:
            content = file.read(exercise_file.MAX_BYTES + 1)
        with place(fspath(path)):
            settings, checker = exercise_file.from_bytes(content)
            exercise = Exercise(reference=None, **settings)
        exercise._checker = checker
        return exercise


def _checked_mistakes(mistakes: Any) -> list[tuple[Any, LocalizedText]]:
    given = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
    pairs = items("mistakes", given, 0, MAX_ITEMS)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(say("check.bad_mistakes"))
    return [(wrong, checked_text(advice)) for wrong, advice in pairs]
