"""`FloodFillExplorer`: a flood fill to step through."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import traitlets as t

from ..engine.checks import integer, items, one_of, shown
from ..engine.colors import COLORS, GAP, JOKER, Color
from ..engine.moves import Cell
from ..engine.rules import STANDARD
from ..engine.runway import Runway, painted
from ..game import Game, as_game
from ..locales import say, translated
from ..pictures import svg
from ..teaching import tracer
from ..teaching.watching import watch
from .base import PageWidget, Whole, static

MAX_SIDE = 10
_EXAMPLE = "...../B.YP./RRWYB/BRPYY"


class FloodFillExplorer(PageWidget):
    """Paint a runway, pick a cell, and step through the search for its group.

    `source` is a runway, its text, a game, or a table, whose runway a button fetches afresh.
    With a `function(grid, start, color)`, that function's own search is shown in place of ours.
    """

    _esm, _css = static("explorer.js"), static("explorer.css")
    _section = "explorer"
    _page_may_set = ("speed", "language", "order", "color", "step")

    runway = t.Any(help="A Runway. Its text or its rows can be assigned too.")
    start = t.Any(None, help="The (row, column) to search from, or None if there is no marble.")
    color = t.Unicode("red", help="What is searched for. Only a joker leaves a choice.").tag(
        sync=True
    )
    order = t.Unicode("breadth", help="'breadth', 'depth' (a stack) or 'recursive'.").tag(sync=True)
    step = Whole(0, help="From 0 to `last_step`.").tag(sync=True)
    show_code = t.Bool(True, help="If False, the page is not even sent the code.")

    last_step = t.Int(read_only=True)
    line = t.Unicode(read_only=True, help="The line of Python that has just run.")
    current = t.Any(read_only=True, help="The cell whose neighbours are looked at, or None.")
    frontier = t.Tuple(read_only=True, help="The cells that wait, the oldest first.")
    visited = t.Tuple(read_only=True, help="The cells found so far, in that order.")

    def __init__(
        self,
        source: Any = _EXAMPLE,
        *,
        start: Cell | None = None,
        function: Callable[..., Any] | None = None,
        show_code: bool = True,
        **traits: Any,
    ) -> None:
        if function is not None and not callable(function):
            raise TypeError(say("watch.not_a_function", value=shown(function)))
        self._function, self._code, self._ending = function, list[str](), ""
        self._source = source if isinstance(getattr(source, "game", source), Game) else None
        self._moments: list[tracer.Moment] = []
        self._busy, step = True, traits.pop("step", 0)
        runway = _runway(self._fetched() if self._source else source)
        super().__init__(**traits)
        self.runway, self.start, self.show_code = runway, start, show_code
        self._busy = False
        self._search()
        self.step = step

    def _fetched(self) -> Runway:
        game = as_game(self._source)
        return game.runways[game.current]

    @t.validate("runway", "start", "color", "order", "step")
    def _check(self, proposal: Any) -> object:
        value = proposal.value
        try:
            match proposal.trait.name:
                case "runway":
                    return _runway(value)
                case "start":
                    return value if value is None else self._cell(value, marble=True)
                case "color":
                    return str(Color(value))
                case "order":
                    return one_of("order", value, tracer.ORDERS)
            return min(integer("step", value, 0), self.last_step)
        except (TypeError, ValueError) as error:
            raise t.TraitError(*error.args) from None

    def _cell(self, value: object, marble: bool = False) -> Cell:
        row, column = items("a cell", value, 2)
        row = integer("the row", row, 0, self.runway.height - 1)
        column = integer("the column", column, 0, self.runway.width - 1)
        if marble and self.runway[row, column] == GAP:
            raise ValueError(say("watch.no_marble"))
        return row, column

    @t.observe("runway", "start", "color", "order")
    def _search(self, _: object = None) -> None:
        if self._busy:
            return
        self._busy, rows = True, self.runway.rows
        try:
            with self.hold_sync():
                marbles = [
                    (r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m != GAP
                ]
                if self.start not in marbles:
                    jokers = [cell for cell in marbles if self.runway[cell] == JOKER]
                    self.start = next(iter(jokers or marbles), None)
                joker = self.start and self.runway[self.start] == JOKER
                if self.start and not joker:
                    self.color = str(Color(self.runway[self.start]))
                traces = {
                    color: list(tracer.trace(rows, self.start, color.letter, self.order))
                    for color in (COLORS if joker else [Color(self.color)] if self.start else [])
                }
                self._sizes = {color: len(each[-1].visited) for color, each in traces.items()}
                self._code, self._moments = (
                    tracer.code(self.order),
                    traces.get(Color(self.color), []),
                )
                if self._function:
                    self._watch(self._function)
                self.set_trait("last_step", max(len(self._moments) - 1, 0))
                self._error = ""
                self._draw()
                self.step = 0
                self._follow()
        finally:
            self._busy = False

    def _watch(self, function: Callable[..., Any]) -> None:
        self._code = []
        if self.start:
            letter = Color(self.color).letter
            self._code, self._moments, self._ending = watch(
                function, self.runway.rows, self.start, letter
            )

    @t.observe("language", "show_code")
    def _redraw(self, _: object) -> None:
        if not self._busy:
            self._draw()

    def _draw(self) -> None:
        found = self._moments[-1].visited if self._moments else ()
        self._view = json.dumps(
            {
                "rows": self.runway.rows,
                "start": self.start,
                "code": self._code if self.show_code else [],
                "ending": translated(self._ending, self.language) if self._function else None,
                "found": found,
                "moments": [(*moment[:-1], len(moment.visited)) for moment in self._moments],
                "sizes": self._sizes,
                "minSize": (as_game(self._source).rules if self._source else STANDARD).min_size,
                "hasSource": self._source is not None,
            }
        )

    @t.observe("step")
    def _follow(self, _: object = None) -> None:
        now = (
            self._moments[self.step] if self._moments else tracer.Moment(0, "", None, None, (), ())
        )
        with self.hold_trait_notifications():
            self._error = ""
            self.set_trait("line", self._code[now.line].strip() if self._code else "")
            for name in ("current", "frontier", "visited"):
                self.set_trait(name, getattr(now, name))

    def _answer(self, message: Mapping[str, Any]) -> None:
        match message:
            case {"do": "hello" | "bye"}:
                pass
            case {"do": "start", "cell": cell}:
                self.start = self._cell(cell, marble=True)
            case {
                "do": "paint",
                "cell": cell,
                "marble": "B" | "Y" | "R" | "P" | "W" | "." as marble,
            }:
                self.runway = painted(self.runway, self._cell(cell), marble)
            case {"do": "clear"}:
                self.runway = Runway.empty(self.runway.width, self.runway.height)
            case {"do": "fetch"} if self._source:
                self.runway = self._fetched()
            case _:
                raise ValueError(f"the page sent {shown(message)}, which is not a request")

    def _still(self) -> tuple[str, str]:
        rows = self.runway.rows
        (width, height), code = svg.size(rows), self._code if self.show_code else []
        lines = (
            svg.text(width + 32, 30 + 19 * index, line.replace(" ", "\xa0"), more=_MONOSPACE)
            for index, line in enumerate(code)
        )
        body = svg.moved(16, 16, svg.runway(rows, self.visited)) + "".join(lines)
        width += 48 + 9 * max(map(len, code), default=0)
        height = max(height + 24, 30 + 19 * len(code))
        paper = svg.box(0, 0, width, height, svg.PAGE["paper"])
        return svg.picture(width, height, repr(self), paper + body), str(self.runway)

    def __repr__(self) -> str:
        rows = "/".join(self.runway.rows)
        return f"FloodFillExplorer({rows!r}, start={self.start}, order={self.order!r})"


_MONOSPACE = 'font-family="monospace"'


def _runway(value: Any) -> Runway:
    runway = Runway.parse("/".join(value) if isinstance(value, tuple | list) else value)
    if max(runway.width, runway.height) > MAX_SIDE:
        raise ValueError(say("watch.too_big", most=MAX_SIDE))
    return runway
