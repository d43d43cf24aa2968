"""The exercises of the flood-fill lesson, and their cases.

As in the lesson, a grid is a list of a runway's rows, and a colour is a letter.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Any

from ...engine.colors import GAP
from ...engine.moves import Cell
from ...engine.rng import SplitMix64
from ...engine.runway import runway_of
from ...locales import say
from ..checking.cases import Case
from ..checking.exercise import Exercise
from ..solutions import flood_fill as solution
from . import flood_fill_advice as advice
from .recursive_exercise import RecursiveExercise

MAX_LINES = 100_000  # the grids are small, so an endless loop can be stopped early

# The cases. Small ones come first, because the student is shown the first one that fails.

_SMALL_SIZES = (1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2)  # width and height
# Groups with loops, and paths that must go down, up or back before they go on.
_WINDING_GRIDS = (
    "RRR/RRR/RRR",
    "RBR/RRR",
    "RRR/RBR",
    "RR/BR/RR",
    "RR/RB/RR",
    "RRRR/RBBR/RRWR",
    "RRRRR/BBBBR/RRRBR/RBBBR/RRRRR",
)


def _grids(*texts: str) -> list[list[str]]:
    return [text.split("/") for text in texts]


def _grid_from_columns(columns: Sequence[str], height: int) -> list[str]:
    return list(runway_of(columns, height).rows)


def random_grids() -> Iterator[list[str]]:
    """32 nearly full grids from 3×3 to 6×5. They are the same at every call."""
    rng = SplitMix64(0)
    for number in range(32):
        width, height = (3, 3) if number < 8 else (5, 4) if number < 28 else (6, 5)
        letters = ("BYRPW", "RRRBW", "YYYYP", "PBPW")[number % 4]  # uneven mixes make large groups
        columns = [
            "".join(letters[rng.integers(len(letters))] for _ in range(height - rng.integers(3)))
            for _ in range(width)
        ]
        yield _grid_from_columns(columns, height)


def _cell_cases() -> list[Case]:
    """Cases of (grid, cell): an inner cell first, and then every cell of several grids."""
    grids = _grids("RRR/RRR/RRR", "RRRR/RRRR", "RR/RR/RR/RR", "R", "B../RWY")
    cases = ((g, (r, c)) for g in grids for r in range(len(g)) for c in range(len(g[0])))
    return [(grids[0], (1, 1)), *cases]


def _color_cases(*texts: str) -> list[Case]:
    """Cases of (grid, color): these grids with red, and then some random ones with each colour."""
    larger = product(islice(random_grids(), 0, None, 3), "BYRP")
    return [*((grid, "R") for grid in _grids(*texts)), *larger]


def _grid_cases(*texts: str) -> list[Case]:
    """Cases of (grid,): these grids, and then some random ones."""
    return [(grid,) for grid in (*_grids(*texts), *islice(random_grids(), 0, None, 2))]


def _search_cases() -> Iterator[Case]:
    """Cases of (grid, start, color).

    First comes every start on every small grid of red, blue and jokers, and then come a few
    starts on each winding and each random grid.
    """
    for width, height in _SMALL_SIZES:
        stacks = ["".join(s) for n in range(height + 1) for s in product("RBW", repeat=n)]
        for columns in sorted(product(stacks, repeat=width), key=lambda c: len("".join(c))):
            grid = _grid_from_columns(columns, height)
            yield from ((grid, start, "R") for start in advice.matching_cells(grid, "R"))
    for grid in _grids(*_WINDING_GRIDS):
        starts = advice.matching_cells(grid, "R")
        yield from ((grid, starts[index], "R") for index in (0, len(starts) // 2, -1))
    rng = SplitMix64(1)
    for grid, color in product(random_grids(), "BYRP"):
        if starts := advice.matching_cells(grid, color):
            yield grid, starts[rng.integers(len(starts))], color


def _goal_cases() -> Iterator[Case]:
    """Cases of (grid, start, goal, color), with the goal in the group of the start."""
    for grid in _grids("RR", "RR/RR", "RRR/RWR", "RRRR/RRBR/RRRR", *_WINDING_GRIDS):
        cells = advice.matching_cells(grid, "R")
        for start, goal in product((cells[0], cells[len(cells) // 2]), reversed(cells)):
            yield grid, start, goal, "R"
    for grid in islice(random_grids(), 2, None, 4):  # these are mostly yellow
        start = advice.matching_cells(grid, "Y")[-1]
        yield grid, start, min(solution.flood_fill(grid, start, "Y")), "Y"


def _way_cases() -> Iterator[Case]:
    """Cases of (grid, start, color) whose groups are small enough to try every way."""
    for grid in _grids("R", "RR", "RRR", "RB", "RR/RW", ".R./RRR", *_WINDING_GRIDS):
        yield from ((grid, start, "R") for start in advice.matching_cells(grid, "R")[:5])
    for grid, color in product(islice(random_grids(), 8), "BYP"):  # these are 3×3
        yield from ((grid, start, color) for start in advice.matching_cells(grid, color)[:1])


def _row_cases() -> list[Case]:
    """Cases of (marbles, color)."""
    rows = ["".join(row) for length in range(4) for row in product("RBW.", repeat=length)]
    return [*((row, "R") for row in rows), *product(["BWBBY", "YYWYYP", "WPPPPPP"], "BYP")]


def _smaller_searches(grid: list[str], start: Cell, color: str) -> Iterator[Case]:
    """The same search without one row, one column, or the top marble of one column."""
    row, column = start
    for cut in range(len(grid)):
        if cut != row:
            yield grid[:cut] + grid[cut + 1 :], (row - (cut < row), column), color
    for cut in range(len(grid[0])):
        if cut != column:
            yield [r[:cut] + r[cut + 1 :] for r in grid], (row, column - (cut < column)), color
        top = sum(letters[cut] == GAP for letters in grid)
        if top < len(grid) and (top, cut) != start:
            without_marble = grid[top][:cut] + GAP + grid[top][cut + 1 :]
            yield [*grid[:top], without_marble, *grid[top + 1 :]], start, color


# The exercises


def _exercise(
    name: str,
    cases: Callable[[], Iterable[Case]] | None = None,
    kind: type[Exercise] = Exercise,
    **options: Any,
) -> Exercise:
    return kind(
        name,
        getattr(solution, name),
        cases,
        hints=[say(f"exercise.{name}.hint_{stage}") for stage in (1, 2, 3)],
        max_lines=MAX_LINES,
        may_change_arguments=False,
        **options,
    )


group_size = _exercise(
    "group_size",
    mistakes={
        2: say("exercise.group_size.before"),
        3: say("exercise.group_size.at"),
        5: say("exercise.group_size.without"),
        7: say("exercise.group_size.corner"),
    },
    shortcuts=["sets", "flood_fill"],
)

matches = _exercise(
    "matches",
    lambda: [(marble, color) for color in "RBYP" for marble in "RBYPW."],
    mistakes={
        lambda marble, color: marble == color or "W": say("exercise.matches.bare_or"),
        lambda marble, color: True: say("exercise.matches.always"),
    },
    advice=advice.advise_matches,
)

count_marbles = _exercise(
    "count_marbles",
    lambda: _color_cases("R", "B", "RR", "R/R", "RW", ".B/RR"),
    mistakes={
        lambda grid, color: "".join(grid).count(color): say("exercise.count_marbles.jokers"),
        lambda grid, color: solution.count_marbles(grid[:1], color): say(
            "exercise.count_marbles.first_row"
        ),
    },
    helpers=[matches],
    stretch=True,
)

neighbours = _exercise(
    "neighbours", _cell_cases, normalize=advice.normalize_cells, advice=advice.advise_neighbours
)

touching_pairs = _exercise(
    "touching_pairs",
    lambda: _color_cases("RR", "R/R", "RB", "RW", "WW", ".R/RB", "RR/RR"),
    mistakes={
        lambda *case: 2 * solution.touching_pairs(*case): say("exercise.touching_pairs.double"),
    },
    helpers=[matches, neighbours],
    stretch=True,
)

flood_fill = _exercise(
    "flood_fill",
    _search_cases,
    normalize=advice.normalize_cells,
    advice=advice.advise_group,
    smaller=_smaller_searches,
    helpers=[matches, neighbours],
)

count_groups = _exercise(
    "count_groups",
    lambda: _color_cases("R", "RR", "RBR", "B", "W", "RWR", ".R/RB", "RBR/RRR"),
    mistakes={solution.count_marbles: say("exercise.count_groups.marbles")},
    advice=lambda wrong, right, grid, color: (
        say("exercise.count_groups.joker") if grid == ["W"] and wrong == 0 else None
    ),
    helpers=[matches, neighbours, flood_fill],
    stretch=True,
)

distances = _exercise(
    "distances",
    _search_cases,
    normalize=advice.normalize_distances,
    advice=advice.advise_distances,
    smaller=_smaller_searches,
    helpers=[matches, neighbours, flood_fill],
)

shortest_ways = _exercise(
    "shortest_ways",
    _goal_cases,
    advice=lambda wrong, right, grid, start, goal, color: (
        say("exercise.shortest_ways.start") if start == goal else None
    ),
    helpers=[matches, neighbours, flood_fill, distances],
    stretch=True,
)

find_sets = _exercise(
    "find_sets",
    lambda: _grid_cases("RRR", "RRB", "BBBB", "PPP", "Y/Y/Y", "RRWYY", "RRRBRRR", "WWW", "..."),
    normalize=advice.normalize_sets,
    advice=advice.advise_sets,
    helpers=[matches, neighbours, flood_fill],
)

best_drop = _exercise(
    "best_drop",
    lambda: _color_cases(".", "R.", "R.R", "R", "./R", "../.B", ".../B.R/R.R", "R../B.W"),
    advice=lambda wrong, right, grid, color: (
        say("exercise.best_drop.size") if right else say("exercise.best_drop.full")
    ),
    helpers=[matches, neighbours, flood_fill],
    stretch=True,
)

run_length = _exercise(
    "run_length",
    _row_cases,
    RecursiveExercise,
    deep_case=("R" * 12, "R"),
    advice=advice.advise_run_length,
    helpers=[matches],
)

recursive_fill = _exercise(
    "recursive_fill",
    _search_cases,
    RecursiveExercise,
    deep_case=(["R" * 12], (0, 0), "R"),
    normalize=advice.normalize_cells,
    advice=advice.advise_group,
    smaller=_smaller_searches,
    helpers=[matches, neighbours],
)

longest_way = _exercise(
    "longest_way",
    _way_cases,
    mistakes={
        lambda *case: solution.longest_way(*case) + 1: say("exercise.longest_way.cells"),
        lambda *case: max(solution.distances(*case).values()): say("exercise.longest_way.farthest"),
    },
    helpers=[matches, neighbours],
    stretch=True,
)

EXERCISES = (  # a line for each part of the lesson
    *(group_size, matches, count_marbles),
    *(neighbours, touching_pairs),
    *(flood_fill, count_groups),
    *(distances, shortest_ways),
    *(find_sets, best_drop),
    *(run_length, recursive_fill, longest_way),
)
