"""`FloodFillExplorer`: a widget that steps through a flood fill."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import traitlets as t

from ..engine.checks import flag, integer, items, one_of, shown
from ..engine.colors import GAP, JOKER, Color
from ..engine.moves import Cell
from ..engine.rules import STANDARD, Rules
from ..engine.runway import Runway, painted
from ..game import Game, as_game
from ..locales import say, translated
from ..pictures import svg
from ..teaching.search_steps import ORDERS, SearchStep, run_search, search_code, watch_function
from .base import PageWidget, Whole, static

MAX_SIDE = 10
_EXAMPLE = "...../B.YP./RRWYB/BRPYY"
_MONOSPACE = 'font-family="monospace"'


class FloodFillExplorer(PageWidget):
    """A widget that steps through the search for a group of marbles, one line of code at a time.

    You can paint its runway, pick the cell to start from, and choose the order of the search:

    - ``"breadth"``: The frontier is a queue, so near cells come first.
    - ``"depth"``: The frontier is a stack, so the newest cell leaves it first. All neighbours of
      a cell are still marked before the search goes on, so this is not the depth-first search of
      textbooks.
    - ``"recursive"``: A function calls itself for each new neighbour at once. `frontier` holds
      the cells of the calls that are still open.

    With `function`, the explorer steps through your own flood fill instead. It shows each cell
    that the function reads as ``grid[row][column]``, marks as visited, and puts in or takes from
    its frontier, and then says whether the result is the group. The variables may have any
    names: the collection of cells that shrinks is shown as the frontier, and the largest one that
    only grows as the visited cells. A function that keeps its cells in another form, such as a
    grid of flags, shows only what it reads. One that raises an error or never ends is shown up to
    that point, with the reason. The function runs in your kernel, and not in a sandbox.

    Args:
        source: A runway of up to 10×10, its text, a game, or a table. From a game or a table the
            explorer takes the runway of the player to move, and a button takes it again.
        start: The ``(row, column)`` to search from. The default is the first joker, or else the
            first marble, in reading order.
        diagonals: Whether marbles that meet at a corner touch too. By default they do only if
            `source` is a game or a table with that house rule. Your own `function` is not told:
            its result is compared with the group that includes the corners.
        function: Your own flood fill, which is called as ``function(grid, start, color)``, as by
            `check_flood_fill`.
        show_code: If False, the code is in neither the page nor the notebook's stored picture, so
            that it gives no exercise away.
        **traits: Values for `color`, `order`, `step`, `speed` and `language`, and for the
            `layout` and `tooltip` that every widget has.

    Attributes:
        runway: The `Runway` to search. Its text or a list of its rows can be assigned too.
            Changing `runway`, `start`, `color`, `order` or `diagonals` begins a new search.
        start: The ``(row, column)`` to search from, or None if the runway is empty.
        color: The colour to search for, such as ``"red"``. It can be chosen only if the start is
            a joker. Otherwise it is the colour of the start.
        order: ``"breadth"``, ``"depth"`` or ``"recursive"``.
        diagonals: Whether the search also looks at the four cells at a cell's corners.
        step: The step that is shown, from 0 to `last_step`.
        show_code: Whether the code is shown.
        speed: The pace of the motion, up to 10. 0 means no motion.
        language: ``"en"`` or ``"de"``. `set_language` chooses the default.
        last_step: The number of the last step. Read-only.
        line: The line of code that has just run. Read-only.
        current: The cell whose neighbours are being looked at, or None. Read-only.
        frontier: The cells that are waiting, the oldest first. Read-only.
        visited: The cells found so far, in the order in which they were found. Read-only.

    Raises:
        TypeError: If `function` is not a function, or an argument is unknown.
        ValueError: If `source` is not a runway, or is larger than 10×10.
        traitlets.TraitError: If a trait gets a wrong value, such as a start that has no marble.

    Example:
        >>> explorer = FloodFillExplorer("...Y./RRWYY", start=(1, 2), color="yellow")
        >>> explorer.step = explorer.last_step
        >>> explorer.visited
        ((1, 2), (1, 3), (0, 3), (1, 4))
    """

    _esm, _css = static("explorer.js"), static("explorer.css")
    _section = "explorer"
    _page_may_set = ("speed", "language", "order", "color", "diagonals", "step")

    runway = t.Any()
    start = t.Any(None)
    color = t.Unicode("red").tag(sync=True)
    order = t.Unicode("breadth").tag(sync=True)
    diagonals = t.Bool(False).tag(sync=True)
    step = Whole(0).tag(sync=True)
    show_code = t.Bool(True)

    last_step = t.Int(read_only=True)
    line = t.Unicode(read_only=True)
    current = t.Any(read_only=True)
    frontier = t.Tuple(read_only=True)
    visited = t.Tuple(read_only=True)

    def __init__(
        self,
        source: Any = _EXAMPLE,
        *,
        start: Cell | None = None,
        diagonals: bool | None = None,
        function: Callable[..., Any] | None = None,
        show_code: bool = True,
        **traits: Any,
    ) -> None:
        if function is not None and not callable(function):
            raise TypeError(say("watch.not_a_function", value=shown(function)))
        self._function = function
        self._game_source = source if isinstance(getattr(source, "game", source), Game) else None
        self._code: list[str] = []
        self._steps: list[SearchStep] = []
        self._summary = ""  # a sentence about the result of `function`
        self._groups: dict[Color, tuple[Cell, ...]] = {}  # the start's group in each of its colours
        self._updating = True  # while this is set, a change of a trait starts no new search
        step = traits.pop("step", 0)
        runway = _as_runway(self._game_runway() if self._game_source else source)
        diagonals = self._rules().diagonals if diagonals is None else flag("diagonals", diagonals)
        super().__init__(diagonals=diagonals, **traits)
        self.runway, self.start, self.show_code = runway, start, show_code
        self._updating = False
        self._restart()
        self.step = step

    def _rules(self) -> Rules:
        return as_game(self._game_source).rules if self._game_source else STANDARD

    def _game_runway(self) -> Runway:
        game = as_game(self._game_source)
        return game.runways[game.current]

    @t.validate("runway", "start", "color", "order", "step")
    def _validate_search_trait(self, proposal: Any) -> object:
        value = proposal.value
        try:
            match proposal.trait.name:
                case "runway":
                    return _as_runway(value)
                case "start":
                    return None if value is None else self._checked_start(value)
                case "color":
                    return str(Color(value))
                case "order":
                    return one_of("order", value, ORDERS)
                case _:
                    return min(integer("step", value, 0), self.last_step)
        except (TypeError, ValueError) as error:
            raise t.TraitError(*error.args) from None

    def _checked_cell(self, value: object) -> Cell:
        row, column = items("a cell", value, 2)
        row = integer("the row", row, 0, self.runway.height - 1)
        column = integer("the column", column, 0, self.runway.width - 1)
        return row, column

    def _checked_start(self, value: object) -> Cell:
        cell = self._checked_cell(value)
        if self.runway[cell] == GAP:
            raise ValueError(say("watch.no_marble"))
        return cell

    @t.observe("runway", "start", "color", "order", "diagonals")
    def _restart(self, _: object = None) -> None:
        """Run a new search, send it to the page, and show its first step."""
        if self._updating:
            return
        self._updating = True
        try:
            with self.hold_sync():
                self._adjust_start_and_color()
                self._search()
                self.set_trait("last_step", max(len(self._steps) - 1, 0))
                self._error = ""
                self._update_view()
                self.step = 0
                self._show_step()
        finally:
            self._updating = False

    def _adjust_start_and_color(self) -> None:
        """Move the start to a marble if it is on none, and take the colour of that marble."""
        rows = self.runway.rows
        marbles = [(r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m != GAP]
        if self.start not in marbles:
            jokers = [cell for cell in marbles if self.runway[cell] == JOKER]
            self.start = next(iter(jokers or marbles), None)
        if self.start and self.runway[self.start] != JOKER:
            self.color = str(Color(self.runway[self.start]))

    def _search(self) -> None:
        rows, start, color = self.runway.rows, self.start, Color(self.color)
        groups = self.runway.sets(min_size=1, diagonals=self.diagonals)
        self._groups = {group.color: group.cells for group in groups if start in group.cells}
        if self._function is None:
            order, diagonals = self.order, self.diagonals
            self._code = search_code(order, diagonals)
            self._steps = run_search(rows, start, color.letter, order, diagonals) if start else []
        elif start:
            self._code, self._steps, self._summary = watch_function(
                self._function, rows, start, color.letter, self._groups[color]
            )
        else:
            self._code, self._steps = [], []

    @t.observe("language", "show_code")
    def _on_display_change(self, _: object) -> None:
        if not self._updating:
            self._update_view()

    def _update_view(self) -> None:
        """Send the whole search to the page, in the form of js/explorer/controller.ts."""
        self._view = json.dumps(
            {
                "rows": self.runway.rows,
                "start": self.start,
                "code": self._code if self.show_code else [],
                "ending": translated(self._summary, self.language) if self._function else None,
                "found": self._steps[-1].visited if self._steps else (),
                # A step's visited cells are the first ones of "found", so their number is enough.
                "steps": [(*step[:-1], len(step.visited)) for step in self._steps],
                "sizes": {color: len(cells) for color, cells in self._groups.items()},
                "minSize": self._rules().min_size,
                "hasSource": self._game_source is not None,
            }
        )

    @t.observe("step")
    def _show_step(self, _: object = None) -> None:
        """Set the read-only traits to the state of the search at `step`."""
        state = self._steps[self.step] if self._steps else SearchStep(0, "")
        with self.hold_trait_notifications():
            self._error = ""
            self.set_trait("line", self._code[state.line].strip() if self._code else "")
            for name in ("current", "frontier", "visited"):
                self.set_trait(name, getattr(state, name))

    def _answer(self, message: Mapping[str, Any]) -> None:
        match message:
            case {"do": "hello" | "bye"}:
                pass
            case {"do": "start", "cell": cell}:
                self.start = self._checked_start(cell)
            case {
                "do": "paint",
                "cell": cell,
                "marble": "B" | "Y" | "R" | "P" | "W" | "." as marble,
            }:
                self.runway = painted(self.runway, self._checked_cell(cell), marble)
            case {"do": "clear"}:
                self.runway = Runway.empty(self.runway.width, self.runway.height)
            case {"do": "fetch"} if self._game_source:
                self.runway, self.diagonals = self._game_runway(), self._rules().diagonals
            case _:
                raise ValueError(f"the page sent {shown(message)}, which is not a request")

    def _still(self) -> tuple[str, str]:
        """The runway beside the code as SVG, and the runway as text, for hosts without widgets."""
        rows = self.runway.rows
        (width, height), code = svg.size(rows), self._code if self.show_code else []
        lines = (
            svg.text(width + 32, 30 + 19 * index, line.replace(" ", "\xa0"), more=_MONOSPACE)
            for index, line in enumerate(code)
        )
        body = svg.moved(16, 16, svg.runway(rows, self.visited)) + "".join(lines)
        width += 48 + 9 * max(map(len, code), default=0)
        height = max(height + 24, 30 + 19 * len(code))
        background = svg.box(0, 0, width, height, svg.PAGE["paper"])
        return svg.picture(width, height, repr(self), background + body), str(self.runway)

    def __repr__(self) -> str:
        rows = "/".join(self.runway.rows)
        more = ", diagonals=True" if self.diagonals else ""
        return f"FloodFillExplorer({rows!r}, start={self.start}, order={self.order!r}{more})"


def _as_runway(value: Any) -> Runway:
    runway = Runway.parse("/".join(value) if isinstance(value, tuple | list) else value)
    if max(runway.width, runway.height) > MAX_SIDE:
        raise ValueError(say("watch.too_big", most=MAX_SIDE))
    return runway
