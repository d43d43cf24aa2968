"""What is wrong with the result of a search. Each sentence states a fact about that result."""

from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from operator import index
from typing import Any

from ...engine.colors import GAP, JOKER
from ...engine.moves import Cell
from ..judging import WrongForm
from ..results import written
from .grids import Grid, cells_of
from .words import words_of

MarbleSet = tuple[str, list[Cell]]
_words = words_of("search")
_SIDES = {(-1, 0): "above", (1, 0): "below", (0, -1): "left", (0, 1): "right"}


def as_cells(result: Any) -> set[Cell]:
    try:
        cells = [(index(row), index(column)) for row, column in result]
    except (TypeError, ValueError):
        raise WrongForm(_words("not_cells")) from None
    if len(set(cells)) < len(cells):
        twice, _ = Counter(cells).most_common(1)[0]
        raise WrongForm(_words("twice", cell=str(twice)))
    return set(cells)


def as_steps(result: Any) -> Any:
    """Anything but a dict is left as it is, to be named as another kind of result."""
    if not isinstance(result, Mapping):
        return result
    cells = (isinstance(key, tuple) and len(key) == 2 for key in result)
    if not all(cells) or not all(isinstance(steps, Real) for steps in result.values()):
        raise WrongForm(_words("not_steps"))
    return {(index(row), index(column)): steps for (row, column), steps in result.items()}


def as_sets(result: Any) -> list[MarbleSet]:
    if isinstance(result, Mapping | str):
        raise WrongForm(_words("not_pairs"))
    try:
        pairs = [(color, cells) for color, cells in result]
    except (TypeError, ValueError):
        raise WrongForm(_words("not_pairs")) from None
    for color, _ in pairs:
        if not isinstance(color, str):
            raise WrongForm(_words("not_pairs"))
        if color not in list("BYRP"):
            raise WrongForm(_words("not_a_color", color=written(color)))
    return sorted((color, sorted(as_cells(cells))) for color, cells in pairs)


def on_matches(wrong: bool, right: bool, marble: str, color: str) -> str:
    key = {JOKER: "joker", GAP: "gap", color: "own"}.get(marble, "other")
    return words_of("matches")(key)


def on_neighbours(wrong: set[Cell], right: set[Cell], grid: Grid, cell: Cell) -> str:
    words = words_of("neighbours")
    if outside := _outside(wrong, grid):
        return outside
    if extra := wrong - right:
        return words("itself") if cell in extra else words("no_side", cell=str(min(extra)))
    row, column = min(right - wrong)
    key = _SIDES[row - cell[0], column - cell[1]] if grid[row][column] == "R" else "holds"
    return words(key, cell=str((row, column)), rows=len(grid), columns=len(grid[0]))


def on_group(wrong: set[Cell], right: set[Cell], grid: Grid, start: Cell, color: str) -> str:
    if outside := _outside(wrong, grid):
        return outside
    if strangers := wrong - set(cells_of(grid, color)):
        return _words("stranger", cell=str(min(strangers)), color=color)
    if apart := wrong - right:
        corners = [cell for cell in sorted(apart) if _corners(cell) & right]
        return _words("corner" if corners else "apart", cell=str(min(corners or apart)))
    if start not in wrong:
        return _words("no_start")
    row, column = missing = min(cell for cell in right - wrong if _sides(cell) & wrong)
    key = "missing_joker" if grid[row][column] == JOKER else "missing"
    return _words(key, cell=str(missing), beside=str(min(_sides(missing) & wrong)))


def on_distances(
    wrong: dict[Cell, int], right: dict[Cell, int], grid: Grid, start: Cell, color: str
) -> str:
    words = words_of("distances")
    if wrong.keys() != right.keys():
        return words("entries", why=on_group(set(wrong), set(right), grid, start, color))
    if wrong[start]:
        return words("start")
    if not any(wrong.values()):
        return words("all_zero")
    cell = min((cell for cell in right if wrong[cell] != right[cell]), key=right.__getitem__)
    fact = words("fewest", cell=str(cell), right=right[cell], wrong=written(wrong[cell]))
    if all(steps == abs(r - start[0]) + abs(c - start[1]) for (r, c), steps in wrong.items()):
        return words("shortcut", fact=fact)
    others = wrong.keys() - {start}
    if all(wrong[each] - 1 in map(wrong.get, _sides(each)) for each in others):
        return words("detour", fact=fact)
    return fact


def on_sets(wrong: list[MarbleSet], right: list[MarbleSet], grid: Grid) -> str:
    words = words_of("find_sets")
    for color, cells in wrong:
        if len(cells) < 3:
            return words("too_small", cells=str(cells))
        if (color, cells) not in right:
            return words("no_group", cells=str(cells), color=color)
        if wrong.count((color, cells)) > 1:
            return words("twice", cell=str(cells[0]), color=color)
    color, cells = next(each for each in right if each not in wrong)
    missing = words("missing", size=len(cells), color=color, cell=str(cells[0]))
    if all(grid[row][column] == JOKER for row, column in cells):
        return words("only_jokers", missing=missing)
    shared = any(set(cells) & set(others) for _, others in wrong)
    return words("shared_joker", missing=missing) if shared else missing


def _outside(cells: Iterable[Cell], grid: Grid) -> str:
    for row, column in sorted(cells):
        if row not in range(len(grid)) or column not in range(len(grid[0])):
            return _words(
                "negative" if min(row, column) < 0 else "outside", cell=str((row, column))
            )
    return ""


def _sides(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + right) for down, right in _SIDES}


def _corners(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + right) for down in (-1, 1) for right in (-1, 1)}
