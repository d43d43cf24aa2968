"""What a student is told about an answer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from html import escape

from ..engine.checks import integer
from ..engine.moves import Cell
from ..locales import default_language, say
from ..pictures import svg

MAX_PRINTED_LINES = 10


@dataclass(frozen=True, repr=False)
class Feedback:
    """True if the answer is right. A notebook shows its message, its runways and its hints."""

    ok: bool
    message: str
    rows: Sequence[str] = ()
    expected: Collection[Cell] | None = None
    returned: Collection[Cell] | None = None
    printed: str = ""  # by the call that failed
    answered: bool = True
    hints: tuple[str, ...] = ()
    borrowed: tuple[str, ...] = ()  # what the answer called to have its work done
    language: str = field(default_factory=default_language)

    def __bool__(self) -> bool:
        return self.ok

    def require(self) -> None:
        """Raise an AssertionError unless the answer is right, as nbgrader and otter expect."""
        if not self.ok:
            raise AssertionError(self.message)

    def hint(self, stage: int = 1) -> str:
        """One of the hints, from 1 for the gentlest. A notebook shows them folded."""
        if not self.hints:
            raise ValueError(say("check.no_hints", self.language))
        return self.hints[integer("stage", stage, 1, len(self.hints)) - 1]

    def __repr__(self) -> str:
        return "\n".join([self._headline, *self.rows, *self._prints])

    def _repr_html_(self) -> str:
        prints = escape("\n".join(self._prints))
        parts = [_html(self._headline), self._figures(), prints and f"<pre>{prints}</pre>"]
        edge = svg.PALETTE["tiers"]["teal" if self.ok else "orange"]
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" lang="{self.language}" style="'
            f"border-left:4px solid {edge if self.answered else svg.PAGE['line']};"
            'padding:4px 12px;max-width:46em;overflow-wrap:anywhere">'
            f"{''.join(parts)}{'' if self.ok else self._folded_hints()}</div>"
        )

    @property
    def _headline(self) -> str:
        notes = [self.message]
        if self.ok and self.borrowed:
            notes.append(say("check.borrowed", self.language, names=", ".join(self.borrowed)))
        return " ".join(["✓" if self.ok else "✗", *notes])

    @property
    def _prints(self) -> list[str]:
        lines = [line[:200] for line in self.printed.splitlines()]
        if len(lines) > MAX_PRINTED_LINES:
            lines[MAX_PRINTED_LINES:] = ["…"]
        return [say("check.printed", self.language), *lines] if lines else []

    def _figures(self) -> str:
        if not self.rows:
            return ""
        marks = {"expected": self.expected, "returned": self.returned}
        if self.returned == self.expected:  # the fault is one that no picture shows
            del marks["returned"]
        figures = [
            self._figure(say(f"check.{name}", self.language), cells)
            for name, cells in marks.items()
            if cells is not None
        ] or [self._figure(say("check.grid", self.language), ())]
        style = "display:flex;flex-wrap:wrap;gap:8px 24px;margin-top:8px"
        return f'<div style="{style}">{"".join(figures)}</div>'

    def _figure(self, title: str, cells: Collection[Cell]) -> str:
        """The runway with its rows and columns numbered, since the message names cells."""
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
        """Each hint holds the next, so that they open one by one."""
        folded = ""
        for stage, hint in reversed(list(enumerate(self.hints, 1))):
            title = say("check.hint", self.language, stage=stage, stages=len(self.hints))
            summary = f'<summary style="cursor:pointer;font-weight:600">{title}</summary>'
            folded = f'<details style="margin-top:8px">{summary}{_html(hint)}{folded}</details>'
        return folded


def _html(text: str) -> str:
    """All of it stays text, and what stands in `backticks` looks like code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
