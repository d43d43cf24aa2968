"""A flood fill that reports each line that it runs. The engine's own stays plain."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.colors import GAP, JOKER
from ..engine.moves import Cell

ORDERS = "breadth", "depth", "recursive"
_TAKE = {"breadth": "popleft", "depth": "pop"}  # from the frontier: as from a queue, or a stack
_LOOP = """\
frontier = deque([start])
visited = {{start}}
while frontier:
    current = frontier.{take}()
    for cell in neighbours(grid, current):
        if cell not in visited and has_color(cell):
            visited.add(cell)
            frontier.append(cell)
return visited"""
_RECURSION = """\
def visit(current):
    visited.add(current)
    for cell in neighbours(grid, current):
        if cell not in visited and has_color(cell):
            visit(cell)

visited = set()
visit(start)
return visited"""


class Moment(NamedTuple):
    """The variables after `line` of the code has run. `what` names what it did."""

    line: int
    what: str
    current: Cell | None
    cell: Cell | None
    frontier: tuple[Cell, ...]  # in a recursion, the cells of the calls that are still open
    visited: tuple[Cell, ...]  # in the order of their discovery


def code(order: str) -> list[str]:
    return (_LOOP.format(take=_TAKE[order]) if order in _TAKE else _RECURSION).splitlines()


def neighbours(rows: Sequence[str], cell: Cell) -> list[Cell]:
    row, column = cell
    around = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    return [(r, c) for r, c in around if 0 <= r < len(rows) and 0 <= c < len(rows[0])]


def trace(rows: Sequence[str], start: Cell, letter: str, order: str) -> Iterator[Moment]:
    search = _Search(rows, letter)
    return search.with_frontier(start, order) if order in _TAKE else search.by_recursion(start)


class _Search:
    def __init__(self, rows: Sequence[str], letter: str) -> None:
        self.rows, self.letter = rows, letter
        self.frontier: deque[Cell] = deque()
        self.visited: list[Cell] = []

    def with_frontier(self, start: Cell, order: str) -> Iterator[Moment]:
        self._enter(start)
        yield self._moment(1, "begin")
        while self.frontier:
            current = getattr(self.frontier, _TAKE[order])()
            yield self._moment(3, order, current)
            for cell in neighbours(self.rows, current):
                yield self._moment(5, found := self._look_at(cell), current, cell)
                if found in ("match", "joker"):
                    self._enter(cell)
                    yield self._moment(7, "add", current, cell)
        yield self._moment(8, "end")

    def by_recursion(self, start: Cell) -> Iterator[Moment]:
        yield self._moment(6, "first_call")
        yield from self._visit(start)
        yield self._moment(8, "last_return")

    def _visit(self, current: Cell) -> Iterator[Moment]:
        self._enter(current)
        yield self._moment(1, "call", current)
        for cell in neighbours(self.rows, current):
            yield self._moment(3, found := self._look_at(cell), current, cell)
            if found in ("match", "joker"):
                yield from self._visit(cell)
                yield self._moment(4, "return", current, cell)
        self.frontier.pop()

    def _enter(self, cell: Cell) -> None:
        self.visited.append(cell)
        self.frontier.append(cell)

    def _look_at(self, cell: Cell) -> str:
        if cell in self.visited:
            return "seen"
        names = {self.letter: "match", JOKER: "joker", GAP: "gap"}
        return names.get(self.rows[cell[0]][cell[1]], "other")

    def _moment(
        self, line: int, what: str, current: Cell | None = None, cell: Cell | None = None
    ) -> Moment:
        return Moment(line, what, current, cell, tuple(self.frontier), tuple(self.visited))
