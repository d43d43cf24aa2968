"""Watching a student's own flood fill: the cells that it reads, marks, queues and takes.

Its variables may have any names, so their roles are told from what they do. The collection of
cells that shrinks in place is the frontier, and the largest one that only grows is the visited.
"""

import inspect
import textwrap
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple

from ..engine.checks import shown
from ..engine.moves import Cell
from ..locales import Phrase, say
from .guard import call
from .tracer import Moment, trace

MAX_LINES = 100_000
NOTES_PER_CELL = 30  # a right search needs about ten, so only a lost one is cut off


class Watched(NamedTuple):
    code: list[str]
    moments: list[Moment]
    ending: Phrase  # what came of it


class _Note(NamedTuple):
    """A read of the grid, or a change of one variable."""

    line: int
    name: str | None  # None for a read
    cells: tuple[Cell, ...]
    in_place: bool = False


def watch(function: Callable[..., Any], rows: Sequence[str], start: Cell, letter: str) -> Watched:
    """Call `function(grid, start, color)` within the guard's limits, and tell what it did."""
    watcher = _Watcher(function, NOTES_PER_CELL * len(rows) * len(rows[0]))
    grid = _Grid(rows, watcher.read)
    result = call(function, grid, start, letter, max_lines=MAX_LINES, watch=watcher.see)
    moments = list(_moments(watcher.notes, rows))
    *_, right = trace(rows, start, letter, "breadth")
    if result.crash:
        ending = say("watch.crash", crash=result.crash)
    elif (cells := _cells_in(result.result)) is None:
        ending = say("watch.no_cells", value=shown(result.result))
    elif sorted(cells) == sorted(right.visited):
        ending = say("watch.right", n=len(cells))
    else:
        ending = say("watch.wrong", cells=shown(sorted(cells)), n=len(right.visited))
    if len(watcher.notes) >= watcher.most:
        ending = say("watch.cut", ending=ending)
    last = moments[-1]._replace(line=watcher.line, what="own_end", current=None, cell=None)
    return Watched(watcher.code, [*moments, last], ending)


class _Watcher:
    def __init__(self, function: Callable[..., Any], most: int) -> None:
        self.most, self.line, self.notes = most, 0, list[_Note]()
        self.outermost: FrameType | None = None
        self.known: dict[str, tuple[object, tuple[Cell, ...]]] = {}
        try:
            lines, self.first_line = inspect.getsourcelines(function)
            self.file = inspect.getfile(function)
        except (OSError, TypeError):
            lines, self.first_line, self.file = [], 0, ""
        self.code = textwrap.dedent("".join(lines)).splitlines()

    def see(self, frame: FrameType, event: str) -> None:
        if frame.f_code.co_filename == __file__ or len(self.notes) >= self.most:
            return
        self.outermost = self.outermost or frame
        code = frame.f_code
        arguments = {n: frame.f_locals.get(n) for n in code.co_varnames[: code.co_argcount]}
        for name, value in (arguments | dict(self.outermost.f_locals)).items():
            self._compare(name, value)
        line = frame.f_lineno - self.first_line
        if event == "line" and code.co_filename == self.file and 0 <= line < len(self.code):
            self.line = line

    def read(self, cell: Cell) -> None:
        note = _Note(self.line, None, (cell,))
        if len(self.notes) < self.most and self.notes[-1:] != [note]:
            self.notes.append(note)

    def _compare(self, name: str, value: object) -> None:
        if isinstance(value, _Grid) or (cells := _cells_in(value)) is None:
            return
        old, old_cells = self.known.get(name, (None, ()))
        if cells != old_cells:
            self.notes.append(_Note(self.line, name, cells, in_place=value is old))
        self.known[name] = value, cells


class _Grid(list[str]):
    """Reports each `grid[row][column]`."""

    def __init__(self, rows: Sequence[str], report: Callable[[Cell], None]) -> None:
        super().__init__(rows)
        self.report = report

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if not isinstance(index, int):
            return found
        row = _Row(found)
        row.report = lambda column: self.report((index, column))
        return row


class _Row(str):
    report: Callable[[int], None]

    def __getitem__(self, index: Any) -> str:
        if isinstance(index, int):
            self.report(index)
        return super().__getitem__(index)


def _cells_in(value: object) -> tuple[Cell, ...] | None:
    if not isinstance(value, set | frozenset | list | tuple | deque | dict):
        return None
    for item in value:
        match item:
            case (int(), int()):
                continue
        return None
    return tuple((row, column) for row, column in value)


def _roles(notes: Sequence[_Note]) -> tuple[str | None, str | None]:
    """The names of the visited cells and of the frontier."""
    latest: dict[str, tuple[Cell, ...]] = {}
    shrinks, loses = Counter[str](), set[str]()
    for _, name, cells, in_place in notes:
        if name is not None:
            if Counter(latest.get(name, ())) - Counter(cells):
                loses.add(name)
                shrinks[name] += in_place
            latest[name] = cells
    growing = (name for name in latest if name not in loses)
    visited = max(growing, key=lambda name: len(set(latest[name])), default=None)
    return visited, max(+shrinks, key=shrinks.__getitem__, default=None)


def _moments(notes: Sequence[_Note], rows: Sequence[str]) -> Iterator[Moment]:
    visited_name, frontier_name = _roles(notes)
    now = Moment(0, "own_begin", None, None, (), ())
    yield now
    for line, name, cells, _ in notes:
        now = now._replace(line=line)
        if name is None:
            (row, column) = cell = cells[0]
            inside = row in range(len(rows)) and column in range(len(rows[0]))
            yield now._replace(what="own_read" if inside else "own_outside", cell=cell)
        elif name == visited_name:
            for cell in dict.fromkeys(cell for cell in cells if cell not in now.visited):
                current = now.current if frontier_name else cell
                now = now._replace(current=current, visited=(*now.visited, cell))
                yield now._replace(what="own_mark", cell=cell)
        elif name == frontier_name:
            before, now = Counter(now.frontier), now._replace(frontier=cells)
            for cell in before - Counter(cells):
                now = now._replace(current=cell)
                yield now._replace(what="own_take")
            for cell in Counter(cells) - before:
                yield now._replace(what="own_queue", cell=cell)
