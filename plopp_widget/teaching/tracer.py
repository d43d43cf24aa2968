"""A flood fill that reports each line that it runs. The engine's own stays plain."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.colors import GAP, JOKER
from ..engine.moves import Cell

ORDERS = {"breadth": "popleft", "depth": "pop"}
_CODE = """\
frontier = deque([start])
visited = {{start}}
while frontier:
    current = frontier.{take}()
    for cell in neighbours(grid, current):
        if cell not in visited and has_color(cell):
            visited.add(cell)
            frontier.append(cell)
return visited"""


class Moment(NamedTuple):
    """The variables after `line` of the code has run. `what` names what it did."""

    line: int
    what: str
    current: Cell | None
    cell: Cell | None
    frontier: tuple[Cell, ...]
    visited: tuple[Cell, ...]  # in the order of their discovery


def code(order: str) -> list[str]:
    return _CODE.format(take=ORDERS[order]).splitlines()


def neighbours(rows: Sequence[str], cell: Cell) -> list[Cell]:
    row, column = cell
    around = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    return [(r, c) for r, c in around if 0 <= r < len(rows) and 0 <= c < len(rows[0])]


def trace(rows: Sequence[str], start: Cell, letter: str, order: str) -> Iterator[Moment]:
    frontier, visited = deque([start]), {start: None}

    def moment(
        line: int, what: str, current: Cell | None = None, cell: Cell | None = None
    ) -> Moment:
        return Moment(line, what, current, cell, tuple(frontier), tuple(visited))

    yield moment(1, "begin")
    while frontier:
        current = getattr(frontier, ORDERS[order])()
        yield moment(3, order, current)
        for cell in neighbours(rows, current):
            marble = rows[cell[0]][cell[1]]
            if cell in visited or marble not in (letter, JOKER):
                why = "seen" if cell in visited else "gap" if marble == GAP else "other"
                yield moment(5, why, current, cell)
            else:
                yield moment(5, "joker" if marble == JOKER else "match", current, cell)
                visited[cell] = None
                frontier.append(cell)
                yield moment(7, "add", current, cell)
    yield moment(8, "end")
