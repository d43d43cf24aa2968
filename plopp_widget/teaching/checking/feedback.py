"""`Feedback`: the result of checking an answer, as text and as HTML."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from html import escape

from ...engine.checks import integer
from ...engine.moves import Cell
from ...locales import default_language, say
from ...pictures import svg

MAX_PRINTED_LINES = 10


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of checking an answer. It is true if the answer is right, and false otherwise.

    A notebook shows the message with pictures of the failing case. For a wrong answer it also
    shows the hints, folded, each inside the one before.

    Attributes:
        ok: Whether the answer is right.
        message: What is wrong with the answer, or that it is right.
        rows: The rows of the runway in the failing case. Empty if the case has no runway.
        expected: The right cells in that case, or None if the right result is not a set of cells.
        returned: The cells on that runway which the answer returned, or None.
        printed: What the failing call printed. What other calls print is dropped.
        answered: False if the answer is ``...``, or is a failing function with a ``...`` in it.
        hints: The exercise's hints, from the gentlest to the most explicit.
        borrowed: What did the answer's work: functions such as ``"Runway.sets"``, or "Plopp's own
            solution". Such an answer is still `ok`, but grading gives it no point.
        language: The code of the language that the message and the hints are in.

    Example:
        >>> feedback = check_exercise("columns", lambda height: 5**height)
        >>> feedback.ok, feedback.answered
        (False, True)
        >>> feedback.message
        '`columns(2)` returns `25`, not `31`. Those are the full columns. ...'
    """

    ok: bool
    message: str
    rows: Sequence[str] = ()
    expected: Collection[Cell] | None = None
    returned: Collection[Cell] | None = None
    printed: str = ""
    answered: bool = True
    hints: tuple[str, ...] = ()
    borrowed: tuple[str, ...] = ()
    language: str = field(default_factory=default_language)
    _progress: str = field(default="", compare=False)  # how much of the lesson is done
    _undecided: bool = field(default=False, compare=False)  # the clock stopped the answer

    def __bool__(self) -> bool:
        return self.ok

    def require(self) -> None:
        """Raise an error unless the answer is right.

        Use this in a test cell of nbgrader or otter. A check alone raises no error, so there it
        would give full marks to every answer.

        Raises:
            AssertionError: With the message, if the answer is not right.

        Example:
            >>> Exercise("cells", 20).check(9).require()
            Traceback (most recent call last):
            AssertionError: 9 is not right.
        """
        if not self.ok:
            raise AssertionError(self.message)

    def hint(self, stage: int = 1) -> str:
        """Return one of the exercise's hints.

        Args:
            stage: The number of the hint, from 1 for the gentlest.

        Returns:
            The text of the hint.

        Raises:
            ValueError: If the exercise has no hint with that number.

        Example:
            >>> Exercise("cells", 20, hints=["Count one row.", "Multiply."]).check(9).hint(2)
            'Multiply.'
        """
        if not self.hints:
            raise ValueError(say("check.no_hints", self.language))
        return self.hints[integer("stage", stage, 1, len(self.hints)) - 1]

    def __repr__(self) -> str:
        lines = [self._headline, *self.rows, *self._printed_lines]
        return "\n".join([*lines, self._progress] if self._progress else lines)

    def _repr_html_(self) -> str:
        body = as_html(self._headline) + self._figures()
        if self._printed_lines:
            body += "<pre>" + escape("\n".join(self._printed_lines)) + "</pre>"
        if not self.ok:
            body += self._folded_hints()
        if self._progress:
            style = "margin-top:4px;font-size:0.85em;opacity:0.75"
            body += f'<div style="{style}">{escape(self._progress)}</div>'
        border = svg.PALETTE["tiers"]["teal" if self.ok and not self.borrowed else "orange"]
        if self._undecided or not self.answered:
            border = svg.PAGE["line"]
        return (  # The two classes stop MathJax from reading a `$` as the start of a formula.
            f'<div class="tex2jax_ignore mathjax_ignore" lang="{self.language}" style="'
            f"border-left:4px solid {border};"
            f'padding:4px 12px;max-width:46em;overflow-wrap:anywhere">{body}</div>'
        )

    @property
    def _headline(self) -> str:
        notes = [self.message]
        if self.ok and self.borrowed:
            notes.append(say("check.borrowed", self.language, names=", ".join(self.borrowed)))
        return " ".join(["✓" if self.ok else "?" if self._undecided else "✗", *notes])

    @property
    def _printed_lines(self) -> list[str]:
        lines = [line[:200] for line in self.printed.splitlines()]
        if len(lines) > MAX_PRINTED_LINES:
            lines[MAX_PRINTED_LINES:] = ["…"]
        return [say("check.printed", self.language), *lines] if lines else []

    def _figures(self) -> str:
        if not self.rows:
            return ""
        marks = {"expected": self.expected, "returned": self.returned}
        if self.returned == self.expected:  # the second picture would repeat the first
            del marks["returned"]
        figures = [
            self._figure(say(f"check.{name}", self.language), cells)
            for name, cells in marks.items()
            if cells is not None
        ] or [self._figure(say("check.grid", self.language), ())]
        style = "display:flex;flex-wrap:wrap;gap:8px 24px;margin-top:8px"
        return f'<div style="{style}">{"".join(figures)}</div>'

    def _figure(self, title: str, cells: Collection[Cell]) -> str:
        """Draw the runway with these cells marked, and with its rows and columns numbered."""
        (width, height), margin, parts = svg.size(self.rows), 20, []
        for number in range(max(len(self.rows), len(self.rows[0]))):
            middle = margin + svg.PAD + (number + 0.5) * svg.CELL
            if number < len(self.rows[0]):
                parts.append(svg.text(middle, 14, number, "currentColor", 'text-anchor="middle"'))
            if number < len(self.rows):
                parts.append(svg.text(4, middle + 5, number, "currentColor"))
        parts.append(svg.moved(margin, margin, svg.runway(self.rows, cells)))
        description = f"{title}: {sorted(cells) or '/'.join(self.rows)}"
        picture = svg.picture(width + margin, height + margin, description, "".join(parts))
        return f"<div>{title}<br>{picture}</div>"

    def _folded_hints(self) -> str:
        """Nest each hint inside the one before, so that they open one at a time."""
        folded = ""
        for stage, hint in reversed(list(enumerate(self.hints, 1))):
            title = say("check.hint", self.language, stage=stage, stages=len(self.hints))
            summary = f'<summary style="cursor:pointer;font-weight:600">{title}</summary>'
            folded = f'<details style="margin-top:8px">{summary}{as_html(hint)}{folded}</details>'
        return folded


def as_html(text: str) -> str:
    """Escape the text, and show what stands in backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
