"""A flood fill as a list of steps for the explorer: our own search, or a student's function."""

import inspect
import operator
import textwrap
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple

from ..engine.checks import shown
from ..engine.colors import GAP, JOKER
from ..engine.moves import Cell
from ..locales import say
from .limits import CallResult, call_with_limits

ORDERS = "breadth", "depth", "recursive"
MAX_OBSERVATIONS_PER_CELL = 30  # a right search needs up to twenty, so it is never cut off


class SearchStep(NamedTuple):
    """The state of a search after one line of its code has run."""

    line: int  # counted from 0
    action: str  # the page describes the step with the text "explorer.do_ACTION"
    current: Cell | None = None  # the cell whose neighbours are being looked at
    cell: Cell | None = None  # the cell that the action is about
    frontier: tuple[Cell, ...] = ()  # in a recursion, the cells of the calls that are still open
    visited: tuple[Cell, ...] = ()  # in the order in which they were found


# Our own search

_TAKE_METHODS = {"breadth": "popleft", "depth": "pop"}  # the frontier is a queue, or a stack
_SIDES = (-1, 0), (0, 1), (1, 0), (0, -1)
_CORNERS = (-1, 1), (1, 1), (1, -1), (-1, -1)
_LOOP_CODE = """\
frontier = deque([start])
visited = {{start}}
while frontier:
    current = frontier.{take}()
    for cell in {around}:
        if cell not in visited and has_color(cell):
            visited.add(cell)
            frontier.append(cell)
return visited"""
_RECURSIVE_CODE = """\
def visit(current):
    visited.add(current)
    for cell in {around}:
        if cell not in visited and has_color(cell):
            visit(cell)

visited = set()
visit(start)
return visited"""


def search_code(order: str, diagonals: bool = False) -> list[str]:
    """The lines of code that the explorer shows for our search in this order."""
    around = "neighbours(grid, current)" + (" + corners(grid, current)" if diagonals else "")
    if order == "recursive":
        return _RECURSIVE_CODE.format(around=around).splitlines()
    return _LOOP_CODE.format(take=_TAKE_METHODS[order], around=around).splitlines()


def run_search(
    rows: Sequence[str], start: Cell, letter: str, order: str, diagonals: bool = False
) -> list[SearchStep]:
    """Search for the start's group as `search_code` does, and return the steps."""
    steps: list[SearchStep] = []
    frontier: deque[Cell] = deque()
    visited: list[Cell] = []

    def record(
        line: int, action: str, current: Cell | None = None, cell: Cell | None = None
    ) -> None:
        steps.append(SearchStep(line, action, current, cell, tuple(frontier), tuple(visited)))

    def add(cell: Cell) -> None:
        visited.append(cell)
        frontier.append(cell)

    def look_at(line: int, current: Cell, cell: Cell) -> bool:
        """Record what the cell holds, and return whether it is a new member of the group."""
        actions = {letter: "match", JOKER: "joker", GAP: "gap"}
        action = "seen" if cell in visited else actions.get(rows[cell[0]][cell[1]], "other")
        record(line, action, current, cell)
        return action in ("match", "joker")

    def visit(current: Cell) -> None:
        add(current)
        record(1, "call", current)
        for cell in _neighbours(rows, current, diagonals):
            if look_at(3, current, cell):
                visit(cell)
                record(4, "return", current, cell)
        frontier.pop()

    if order == "recursive":
        record(6, "first_call")
        visit(start)
        record(8, "last_return")
        return steps

    add(start)
    record(1, "begin")
    while frontier:
        current = frontier.popleft() if order == "breadth" else frontier.pop()
        record(3, order, current)
        for cell in _neighbours(rows, current, diagonals):
            if look_at(5, current, cell):
                add(cell)
                record(7, "add", current, cell)
    record(8, "end")
    return steps


def _neighbours(rows: Sequence[str], cell: Cell, diagonals: bool) -> list[Cell]:
    """The cells at the sides of `cell`, clockwise, and then those at its corners."""
    row, column = cell
    around = [(row + down, column + right) for down, right in _SIDES + _CORNERS * diagonals]
    return [(r, c) for r, c in around if 0 <= r < len(rows) and 0 <= c < len(rows[0])]


# A student's function

_COLLECTIONS = set, frozenset, list, tuple, deque, dict


def watch_function(
    function: Callable[..., Any],
    rows: Sequence[str],
    start: Cell,
    letter: str,
    group: Collection[Cell],
) -> tuple[list[str], list[SearchStep], str]:
    """Call `function(grid, start, letter)`, and record the cells that it reads, marks and queues.

    Returns its lines of code, its steps, and a sentence that compares its result with `group`.
    """
    recorder = _Recorder(function, MAX_OBSERVATIONS_PER_CELL * len(rows) * len(rows[0]))
    grid = _ReportingGrid(rows, recorder.on_read)
    call = call_with_limits(function, grid, start, letter, on_trace=recorder.on_trace)
    summary = _summarize(call, group)
    if recorder.full:
        summary = say("watch.cut", ending=summary)
    steps = list(_as_steps(recorder.observations, rows))
    last = steps[-1]._replace(line=recorder.line, action="own_end", current=None, cell=None)
    return recorder.code, [*steps, last], summary


def _summarize(call: CallResult, group: Collection[Cell]) -> str:
    if call.failure:
        return say("watch.crash", crash=call.failure)
    cells = _cells_in(call.value)
    if cells is None:
        return say("watch.no_cells", value=shown(call.value))
    if sorted(cells) == sorted(group):
        return say("watch.right", n=len(cells))
    return say("watch.wrong", cells=shown(sorted(cells)), n=len(group))


class _Observation(NamedTuple):
    """The function has read one cell of the grid, or has changed a collection of cells."""

    line: int
    variable: str | None  # None for a read
    cells: tuple[Cell, ...]  # the cell that was read, or what the variable now holds
    in_place: bool = False  # the collection was changed, and not replaced with another


class _Recorder:
    """Collects up to `limit` observations while the function runs."""

    def __init__(self, function: Callable[..., Any], limit: int) -> None:
        self.limit, self.line = limit, 0
        self.observations: list[_Observation] = []
        self.outermost_frame: FrameType | None = None
        self.last_seen: dict[str, tuple[object, tuple[Cell, ...]]] = {}  # the object and its cells
        try:
            lines, self.first_line = inspect.getsourcelines(function)
            self.file = inspect.getfile(function)
        except (OSError, TypeError):  # the function has no source
            lines, self.first_line, self.file = [], 0, ""
        self.code = textwrap.dedent("".join(lines)).splitlines()

    @property
    def full(self) -> bool:
        return len(self.observations) >= self.limit

    def on_trace(self, frame: FrameType, event: str) -> None:
        """Look for changes in the function's variables and in the arguments of inner calls."""
        if frame.f_code.co_filename == __file__ or self.full:
            return
        self.outermost_frame = self.outermost_frame or frame
        code = frame.f_code
        arguments = {n: frame.f_locals.get(n) for n in code.co_varnames[: code.co_argcount]}
        for name, value in (arguments | dict(self.outermost_frame.f_locals)).items():
            self._observe_variable(name, value)
        line = frame.f_lineno - self.first_line
        if event == "line" and code.co_filename == self.file and 0 <= line < len(self.code):
            self.line = line

    def on_read(self, cell: Cell) -> None:
        observation = _Observation(self.line, None, (cell,))
        if not self.full and self.observations[-1:] != [observation]:
            self.observations.append(observation)

    def _observe_variable(self, name: str, value: object) -> None:
        if not isinstance(value, _COLLECTIONS) or isinstance(value, _ReportingGrid):
            return
        old_value, old_cells = self.last_seen.get(name, (None, ()))
        # This runs after every line and counts towards the function's time, so it must be quick.
        if value is old_value and _has_same_items(value, old_cells):
            return
        if (cells := _cells_in(value)) is None:
            return
        if cells != old_cells:
            self.observations.append(_Observation(self.line, name, cells, value is old_value))
        self.last_seen[name] = value, cells


class _ReportingGrid(list[str]):
    """A list of rows that calls `report((row, column))` for each `grid[row][column]`."""

    def __init__(self, rows: Sequence[str], report: Callable[[Cell], None]) -> None:
        super().__init__(rows)
        self.report = report

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if not isinstance(index, int):
            return found
        row = _ReportingRow(found)
        row.report = lambda column: self.report((index, column))
        return row


class _ReportingRow(str):
    report: Callable[[int], None]

    def __getitem__(self, index: Any) -> str:
        if isinstance(index, int):
            self.report(index)
        return super().__getitem__(index)


def _cells_in(value: object) -> tuple[Cell, ...] | None:
    """The value's cells, or None unless it is a collection of pairs of integers."""
    if not isinstance(value, _COLLECTIONS):
        return None
    cells: list[Any] = []
    for item in value:
        match item:
            case (int(), int()):
                cells.append(tuple(item))  # a tuple stays the same object
            case _:
                return None
    return tuple(cells)


def _has_same_items(collection: Collection[object], cells: tuple[Cell, ...]) -> bool:
    return len(collection) == len(cells) and all(map(operator.is_, collection, cells))


def _guess_variables(observations: Sequence[_Observation]) -> tuple[str | None, str | None]:
    """Guess the student's names for `visited` and `frontier` from what the variables do.

    `visited` is the largest collection that never loses a cell. `frontier` is the one that most
    often loses cells in place.
    """
    latest: dict[str, tuple[Cell, ...]] = {}
    losses_in_place: dict[str, int] = {}  # has an entry for each variable that ever loses a cell
    for _, name, cells, in_place in observations:
        if name is not None:
            if Counter(latest.get(name, ())) - Counter(cells):
                losses_in_place[name] = losses_in_place.get(name, 0) + in_place
            latest[name] = cells
    growing = (name for name in latest if name not in losses_in_place)
    shrinking = (name for name in losses_in_place if losses_in_place[name])
    visited = max(growing, key=lambda name: len(set(latest[name])), default=None)
    frontier = max(shrinking, key=lambda name: losses_in_place[name], default=None)
    return visited, frontier


def _as_steps(observations: Sequence[_Observation], rows: Sequence[str]) -> Iterator[SearchStep]:
    """A step for each cell that is read, is marked as visited, or enters or leaves the frontier."""
    visited_name, frontier_name = _guess_variables(observations)
    state = SearchStep(0, "own_begin")
    yield state
    for line, name, cells, _ in observations:
        state = state._replace(line=line)
        if name is None:
            row, column = cells[0]
            inside = row in range(len(rows)) and column in range(len(rows[0]))
            yield state._replace(action="own_read" if inside else "own_outside", cell=cells[0])
        elif name == visited_name:
            for cell in dict.fromkeys(cell for cell in cells if cell not in state.visited):
                # A recursive search has no frontier, and goes on from each cell that it marks.
                current = state.current if frontier_name else cell
                state = state._replace(current=current, visited=(*state.visited, cell))
                yield state._replace(action="own_mark", cell=cell)
        elif name == frontier_name:
            before, after = Counter(state.frontier), Counter(cells)
            state = state._replace(frontier=cells)
            for cell in before - after:
                state = state._replace(current=cell)
                yield state._replace(action="own_take")
            for cell in after - before:
                yield state._replace(action="own_queue", cell=cell)
