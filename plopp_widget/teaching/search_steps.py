"""The explorer's own flood fill, in each of its orders, as a list of steps."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.colors import GAP, JOKER
from ..engine.moves import Cell

ORDERS = "breadth", "depth", "recursive"


class SearchStep(NamedTuple):
    """The state of a search after one line of its code has run."""

    line: int  # counted from 0
    action: str  # the page describes the step with the text "explorer.do_ACTION"
    current: Cell | None = None  # the cell whose neighbours are being looked at
    cell: Cell | None = None  # the cell that the action is about
    frontier: tuple[Cell, ...] = ()  # in a recursion, the cells of the calls that are still open
    visited: tuple[Cell, ...] = ()  # in the order in which they were found


class FoundCell(NamedTuple):
    """How a search found one cell, and in which steps that cell was in the frontier."""

    cell: Cell
    came_from: Cell | None  # None for the start
    way_length: int  # the steps back to the start along `came_from`; the fewest only for "breadth"
    first_step: int
    last_step: int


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
    """Search for the start's group as `search_code` does, and return the steps.

    Every order takes the same number of steps, so two orders can be shown side by side.
    """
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


def found_cells(steps: Sequence[SearchStep]) -> list[FoundCell]:
    """The cells that a search visits, in the order in which it finds them."""
    last_steps: dict[Cell, int] = {}
    for index, step in enumerate(steps):
        last_steps.update(dict.fromkeys(step.frontier, index))
    found: dict[Cell, FoundCell] = {}
    came_from = None
    for index, step in enumerate(steps):
        if len(step.visited) > len(found):
            cell = step.visited[-1]
            way_length = found[came_from].way_length + 1 if came_from else 0
            found[cell] = FoundCell(cell, came_from, way_length, index, last_steps[cell])
        came_from = step.current
    return list(found.values())


def _neighbours(rows: Sequence[str], cell: Cell, diagonals: bool) -> list[Cell]:
    """The cells at the sides of `cell`, clockwise, and then those at its corners."""
    row, column = cell
    around = [(row + down, column + right) for down, right in _SIDES + _CORNERS * diagonals]
    return [(r, c) for r, c in around if 0 <= r < len(rows) and 0 <= c < len(rows[0])]
