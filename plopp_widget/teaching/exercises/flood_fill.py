"""The exercises of the flood-fill lesson."""

from itertools import islice, product
from typing import Any

from ..exercise import Exercise
from ..solutions import flood_fill as solution
from . import search_advice as advice
from .grids import larger_grids, searches, smaller_searches
from .words import hints, words_of

MAX_LINES = 100_000  # a runway has few cells, so an endless loop shows early


def _exercise(name: str, cases: Any = None, **options: Any) -> Exercise:
    return Exercise(
        name,
        getattr(solution, name),
        cases,
        hints=hints(name),
        max_lines=MAX_LINES,
        may_change_arguments=False,
        **options,
    )


def _grids(*texts: str) -> list[list[str]]:
    return [text.split("/") for text in texts]


def _cells() -> list[tuple[Any, ...]]:
    grids = _grids("RRR/RRR/RRR", "RRRR/RRRR", "RR/RR/RR/RR", "R", "B../RWY")
    cells = ((g, (r, c)) for g in grids for r in range(len(g)) for c in range(len(g[0])))
    return [(grids[0], (1, 1)), *cells]


def _colored(*texts: str) -> list[tuple[Any, ...]]:
    larger = product(islice(larger_grids(), 0, None, 3), "BYRP")
    return [*((grid, "R") for grid in _grids(*texts)), *larger]


_size = words_of("group_size")
group_size = _exercise(
    "group_size",
    mistakes={2: _size("before"), 3: _size("at"), 5: _size("without"), 7: _size("corner")},
    shortcuts=["sets", "flood_fill"],
)

matches = _exercise(
    "matches",
    lambda: [(marble, color) for color in "RBYP" for marble in "RBYPW."],
    mistakes={
        lambda marble, color: marble == color or "W": words_of("matches")("bare_or"),
        lambda marble, color: True: words_of("matches")("always"),
    },
    advice=advice.on_matches,
)

neighbours = _exercise("neighbours", _cells, normalize=advice.as_cells, advice=advice.on_neighbours)

touching_pairs = _exercise(
    "touching_pairs",
    lambda: _colored("RR", "R/R", "RB", "RW", "WW", ".R/RB", "RR/RR"),
    mistakes={
        lambda *case: 2 * solution.touching_pairs(*case): words_of("touching_pairs")("double"),
    },
    helpers=[matches, neighbours],
    stretch=True,
)

flood_fill = _exercise(
    "flood_fill",
    searches,
    normalize=advice.as_cells,
    advice=advice.on_group,
    smaller=smaller_searches,
    helpers=[matches, neighbours],
)

_groups = words_of("count_groups")
count_groups = _exercise(
    "count_groups",
    lambda: _colored("R", "RR", "RBR", "B", "W", "RWR", ".R/RB", "RBR/RRR"),
    mistakes={
        lambda grid, color: sum(m in (color, "W") for m in "".join(grid)): _groups("marbles"),
    },
    advice=lambda wrong, right, grid, color: _groups("joker") if grid == ["W"] else None,
    helpers=[matches, neighbours, flood_fill],
    stretch=True,
)

distances = _exercise(
    "distances",
    searches,
    normalize=advice.as_steps,
    advice=advice.on_distances,
    smaller=smaller_searches,
    helpers=[matches, neighbours, flood_fill],
)

find_sets = _exercise(
    "find_sets",
    lambda: [
        (grid,)
        for grid in (
            *_grids("RRR", "RRB", "BBBB", "PPP", "Y/Y/Y", "RRWYY", "RRRBRRR", "WWW", "..."),
            *islice(larger_grids(), 0, None, 2),
        )
    ],
    normalize=advice.as_sets,
    advice=advice.on_sets,
    helpers=[matches, neighbours, flood_fill],
)

best_drop = _exercise(
    "best_drop",
    lambda: _colored(".", "R.", "R.R", "R", "./R", "../.B", ".../B.R/R.R", "R../B.W"),
    advice=lambda wrong, right, grid, color: words_of("best_drop")("size" if right else "full"),
    helpers=[matches, neighbours, flood_fill],
    stretch=True,
)

EXERCISES = (
    *(group_size, matches, neighbours, touching_pairs),
    *(flood_fill, count_groups),
    *(distances, find_sets, best_drop),
)
