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
from ..teaching.recording import RecordedStep, Recording, record_function
from ..teaching.search_steps import ORDERS, SearchStep, found_cells, run_search, search_code
from .base import PageWidget, Whole, static

MAX_SIDE = 16  # a recursion through all cells then stays within `limits.MAX_DEPTH`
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

    With a `goal`, each visited cell has an arrow to the cell from which it was found, and the
    number of steps along these arrows to the start. The way back from the goal is drawn as a line.
    Only with ``"breadth"`` is each number sure to be the distance, which is the fewest steps. With
    `compare`, a second order searches beside the first. For a maze, make walls of another colour.

    With `function`, the explorer steps through your own flood fill instead, and then says whether
    the result is the group. It shows the function's variables under their own names, and each cell
    that the function reads as ``grid[row][column]``. A variable is also drawn on the runway if it
    holds a cell, a collection of cells, a dict with cells as its keys, or a grid of True and False.
    If it also holds cells off the runway, one is named. The explorer steps into inner functions and
    into helpers that call themselves. Any other helper runs within one step. A function that raises
    an error or never ends is shown up to that point, with the reason. The function runs in your
    kernel, and not in a sandbox.

    Args:
        source: A runway of up to 16×16, its text, a game, or a table. From a game or a table the
            explorer takes the runway of the player to move, and a button takes it again.
        start: The ``(row, column)`` to search from. The default is the first joker, or else the
            first marble, in reading order.
        goal: The ``(row, column)`` from which the way back to the start is drawn. A tap on another
            cell then moves the goal. It cannot be combined with `function`.
        compare: A second order, which is shown beside `order`. Both have numbers and arrows, as
            with a `goal`. It cannot be combined with `function`.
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
            Changing `runway`, `start`, `color`, `order`, `compare` or `diagonals` begins a new
            search.
        start: The ``(row, column)`` to search from, or None if the runway is empty.
        color: The colour to search for, such as ``"red"``. It can be chosen only if the start is
            a joker. Otherwise it is the colour of the start.
        order: ``"breadth"``, ``"depth"`` or ``"recursive"``.
        compare: The second order, or None. The read-only traits describe only the first.
        goal: The cell whose way back is drawn, or None. It becomes None if it is off a new runway.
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
            With `function`, these three hold the cells in its variables named ``current``,
            ``frontier`` and ``visited``, and are empty if it has none. Without a variable of that
            name, `visited` follows the collection that the function returns in the end. If that is
            made by the ``return``, as in ``return sorted(seen)``, only the last step has it.

    Raises:
        TypeError: If `function` is not a function, or an argument is unknown.
        ValueError: If `source` is not a runway, or is larger than 16×16.
        traitlets.TraitError: If a trait gets a wrong value, such as a start that has no marble.

    Example:
        >>> explorer = FloodFillExplorer("...Y./RRWYY", start=(1, 2), color="yellow")
        >>> explorer.step = explorer.last_step
        >>> explorer.visited
        ((1, 2), (1, 3), (0, 3), (1, 4))
        >>> maze = FloodFillExplorer("YYYY/YBBY/YYYY", start=(0, 0), goal=(2, 3), compare="depth")
    """

    _esm, _css = static("explorer.js"), static("explorer.css")
    _section = "explorer"
    _page_may_set = ("speed", "language", "order", "compare", "goal", "color", "diagonals", "step")

    runway = t.Any()
    start = t.Any(None)
    color = t.Unicode("red").tag(sync=True)
    order = t.Unicode("breadth").tag(sync=True)
    compare = t.Unicode(None, allow_none=True).tag(sync=True)
    goal = t.Any(None).tag(sync=True)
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
        goal: Cell | None = None,
        compare: str | None = None,
        diagonals: bool | None = None,
        function: Callable[..., Any] | None = None,
        show_code: bool = True,
        **traits: Any,
    ) -> None:
        if function is not None and not callable(function):
            raise TypeError(say("watch.not_a_function", value=shown(function)))
        self._function = function
        self._game_source = source if isinstance(getattr(source, "game", source), Game) else None
        self._searches: list[tuple[str, list[SearchStep]]] = []  # each order with its steps
        self._recording: Recording | None = None  # with `function`, this replaces the searches
        self._sizes: dict[Color, int] = {}  # of the start's group, in each of its colours
        self._updating = True  # while this is set, a change of a trait starts no new search
        step = traits.pop("step", 0)
        runway = _as_runway(self._game_runway() if self._game_source else source)
        diagonals = self._rules().diagonals if diagonals is None else flag("diagonals", diagonals)
        super().__init__(diagonals=diagonals, **traits)
        self.runway, self.start, self.show_code = runway, start, show_code
        self.goal, self.compare = goal, compare
        self._updating = False
        self._restart()
        self.step = step

    def _rules(self) -> Rules:
        return as_game(self._game_source).rules if self._game_source else STANDARD

    def _game_runway(self) -> Runway:
        game = as_game(self._game_source)
        return game.runways[game.current]

    @t.validate("runway", "start", "goal", "color", "order", "compare", "step")
    def _validate_search_trait(self, proposal: Any) -> object:
        value = proposal.value
        try:
            match proposal.trait.name:
                case "runway":
                    return _as_runway(value)
                case "start" | "goal" | "compare" if value is None:
                    return None
                case "goal" | "compare" as name if self._function is not None:
                    raise ValueError(say("watch.not_with_function", name=name))
                case "start":
                    return self._checked_start(value)
                case "goal":
                    return self._checked_cell(value)
                case "color":
                    return str(Color(value))
                case "order" | "compare" as name:
                    return one_of(name, value, ORDERS)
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

    @t.observe("runway", "start", "color", "order", "compare", "diagonals")
    def _restart(self, _: object = None) -> None:
        """Run a new search, send it to the page, and show its first step.

        With numbers and arrows, a finished search stays finished, to show what a new wall does.
        """
        if self._updating:
            return
        stays_finished = bool(self.goal or self.compare) and self.step == self.last_step > 0
        self._updating = True
        try:
            with self.hold_sync():
                self._adjust_to_runway()
                self._search()
                self.set_trait("last_step", max(len(self._steps) - 1, 0))
                self._error = ""
                self._update_view()
                self.step = self.last_step if stays_finished else 0
                self._show_step()
        finally:
            self._updating = False

    def _adjust_to_runway(self) -> None:
        """Move the start to a marble, take its colour, and drop a goal that is off the runway."""
        rows = self.runway.rows
        if self.goal and (self.goal[0] >= len(rows) or self.goal[1] >= len(rows[0])):
            self.goal = None
        marbles = [(r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m != GAP]
        if self.start not in marbles:
            jokers = [cell for cell in marbles if self.runway[cell] == JOKER]
            self.start = next(iter(jokers or marbles), None)
        if self.start and self.runway[self.start] != JOKER:
            self.color = str(Color(self.runway[self.start]))

    def _search(self) -> None:
        rows, start, letter = self.runway.rows, self.start, Color(self.color).letter
        groups = self.runway.sets(min_size=1, diagonals=self.diagonals)
        self._sizes = {group.color: group.size for group in groups if start in group.cells}
        if self._function is None:
            self._searches = [
                (order, run_search(rows, start, letter, order, self.diagonals) if start else [])
                for order in filter(None, (self.order, self.compare))
            ]
        elif start:
            self._recording = record_function(self._function, rows, start, letter, self.diagonals)
        else:
            self._recording = Recording([], [], {}, "")

    @property
    def _steps(self) -> list[SearchStep] | list[RecordedStep]:
        return self._recording.steps if self._recording else self._searches[0][1]

    @property
    def _code(self) -> list[str]:
        return self._recording.code if self._recording else search_code(self.order, self.diagonals)

    @t.observe("language", "show_code")
    def _on_display_change(self, _: object) -> None:
        if not self._updating:
            self._update_view()

    def _update_view(self) -> None:
        """Send the whole search to the page, in the form of js/explorer/view.ts."""
        self._view = json.dumps(
            {
                "rows": self.runway.rows,
                "start": self.start,
                "searches": [self._search_view(*search) for search in self._searches],
                "recording": self._recording and self._recording_view(self._recording),
                "sizes": self._sizes,
                "minSize": self._rules().min_size,
                "hasSource": self._game_source is not None,
            },
            separators=(",", ":"),
        )

    def _search_view(self, order: str, steps: list[SearchStep]) -> dict[str, object]:
        return {
            "order": order,
            "code": search_code(order, self.diagonals) if self.show_code else [],
            "steps": [(step.line, step.action, step.current, step.cell) for step in steps],
            "found": found_cells(steps),
        }

    def _recording_view(self, recording: Recording) -> dict[str, object]:
        """Each step lists only the variables that differ from the step before, to save space."""
        steps, before = [], dict[str, object]()
        for step in recording.steps:
            now: dict[str, object] = dict(step.variables)
            changes = {n: now.get(n) for n in now | before if now.get(n) != before.get(n)}
            steps.append((step.line, step.action, step.function, step.depth, step.reads, changes))
            before = now
        return {
            "code": recording.code if self.show_code else [],
            "steps": steps,
            "marks": recording.marks,
            "ending": translated(recording.summary, self.language),
        }

    @t.observe("step")
    def _show_step(self, _: object = None) -> None:
        """Set the read-only traits to the state of the search at `step`."""
        state = self._steps[self.step] if self._steps else SearchStep(0, "")
        has_line = 0 <= state.line < len(self._code)
        with self.hold_trait_notifications():
            self._error = ""
            self.set_trait("line", self._code[state.line].strip() if has_line else "")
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
        options = {"goal": self.goal, "compare": self.compare, "diagonals": self.diagonals}
        more = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        return f"FloodFillExplorer({rows!r}, start={self.start}, order={self.order!r}{more})"


def _as_runway(value: Any) -> Runway:
    runway = Runway.parse("/".join(value) if isinstance(value, tuple | list) else value)
    if max(runway.width, runway.height) > MAX_SIDE:
        raise ValueError(say("watch.too_big", most=MAX_SIDE))
    return runway
