"""The runways that searches are tried on, the smallest first."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...engine.colors import GAP, JOKER
from ...engine.moves import Cell
from ...engine.rng import SplitMix64
from ...engine.runway import runway_of

Grid = list[str]
Search = tuple[Grid, Cell, str]  # the grid, the start and the colour's letter

_SMALL_SIZES = (1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2)
# A ring, a spiral, and ways that must go down, up or back before they go on.
_WINDING = (
    "RRR/RRR/RRR",
    "RBR/RRR",
    "RRR/RBR",
    "RR/BR/RR",
    "RR/RB/RR",
    "RRRR/RBBR/RRWR",
    "RRRRR/BBBBR/RRRBR/RBBBR/RRRRR",
)


def cells_of(grid: Sequence[str], color: str) -> list[Cell]:
    """The cells that hold this colour or a joker."""
    return [(r, c) for r, row in enumerate(grid) for c, m in enumerate(row) if m in (color, JOKER)]


def searches() -> Iterator[Search]:
    """Every start on every small runway of red, blue and jokers, then some on larger ones."""
    for width, height in _SMALL_SIZES:
        stacks = ["".join(s) for n in range(height + 1) for s in product("RBW", repeat=n)]
        for columns in sorted(product(stacks, repeat=width), key=lambda c: len("".join(c))):
            grid = _grid(columns, height)
            yield from ((grid, start, "R") for start in cells_of(grid, "R"))
    for text in _WINDING:
        grid = text.split("/")
        starts = cells_of(grid, "R")
        yield from ((grid, starts[index], "R") for index in (0, len(starts) // 2, -1))
    rng = SplitMix64(1)
    for grid, color in product(larger_grids(), "BYRP"):
        if starts := cells_of(grid, color):
            yield grid, starts[rng.integers(len(starts))], color


def larger_grids() -> Iterator[Grid]:
    rng = SplitMix64(0)
    for number in range(32):
        width, height = (3, 3) if number < 8 else (5, 4) if number < 28 else (6, 5)
        letters = ("BYRPW", "RRRBW", "YYYYP", "PBPW")[number % 4]
        columns = [
            "".join(letters[rng.integers(len(letters))] for _ in range(height - rng.integers(3)))
            for _ in range(width)
        ]
        yield _grid(columns, height)


def smaller_searches(grid: Grid, start: Cell, color: str) -> Iterator[Search]:
    """The same search with a row, a column or a top marble less."""
    row, column = start
    for cut in range(len(grid)):
        if cut != row:
            yield grid[:cut] + grid[cut + 1 :], (row - (cut < row), column), color
    for cut in range(len(grid[0])):
        if cut != column:
            yield [r[:cut] + r[cut + 1 :] for r in grid], (row, column - (cut < column)), color
        top = sum(letters[cut] == GAP for letters in grid)
        if top < len(grid) and (top, cut) != start:
            lowered = grid[top][:cut] + GAP + grid[top][cut + 1 :]
            yield [*grid[:top], lowered, *grid[top + 1 :]], start, color


def _grid(columns: Sequence[str], height: int) -> Grid:
    """From each column's marbles, the lowest first."""
    return list(runway_of(columns, height).rows)
