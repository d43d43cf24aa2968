"""What a student is told about an answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape

from ..engine.moves import Cell
from ..pictures import svg


@dataclass(frozen=True, repr=False)
class Feedback:
    """True if the answer is right. A notebook shows its message and its runways."""

    ok: bool
    message: str
    rows: Sequence[str] = ()
    expected: Collection[Cell] | None = None
    returned: Collection[Cell] | None = None
    printed: str = ""  # by the call that failed

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join([self._headline, *self.rows, *self._prints])

    @property
    def _headline(self) -> str:
        return f"{'✓' if self.ok else '✗'} {self.message}"

    @property
    def _prints(self) -> list[str]:
        lines = [line[:200] for line in self.printed.splitlines()]
        return ["That call printed:", *lines[:10], *["…"] * (len(lines) > 10)] if lines else []

    def _repr_html_(self) -> str:
        marks = {"Expected": self.expected, "Returned": self.returned}
        shown = {title: cells for title, cells in marks.items() if cells is not None} or {"": ()}
        figures = "".join(
            f"<div>{title}<br>"
            + svg.picture(
                *svg.size(self.rows), f"{title} {sorted(cells)}", svg.runway(self.rows, cells)
            )
            + "</div>"
            for title, cells in shown.items()
            if self.rows
        )
        prints = escape("\n".join(self._prints))
        edge = svg.PALETTE["tiers"]["teal" if self.ok else "orange"]
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {edge};'
            f'padding:4px 12px;max-width:46em">{escape(self._headline)}'
            f'<div style="display:flex;gap:24px">{figures}</div><pre>{prints}</pre></div>'
        )


NOT_A_FUNCTION = Feedback(False, "The answer is a function. Pass its name, with no brackets.")
NOT_ANSWERED = Feedback(False, "Not answered yet. Put your answer in place of the three dots.")
