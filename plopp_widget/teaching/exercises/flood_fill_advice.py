"""The `normalize` and `advice` functions of the flood-fill lesson's exercises.

Advice states a fact about the wrong result, such as a cell that is missing. Each `advise_`
function gets the normalized wrong result, the right one, and the arguments of the case.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from operator import index
from typing import Any

from ...engine.colors import GAP, JOKER
from ...engine.moves import Cell
from ...engine.runway import flood_fill
from ...locales import say
from ..checking.cases import WrongForm, format_value

ColoredGroup = tuple[str, list[Cell]]  # a colour's letter, and sorted cells
_SIDES = {(-1, 0): "above", (1, 0): "below", (0, -1): "left", (0, 1): "right"}


def normalize_cells(result: Any, wrong_form: str = "not_cells") -> set[Cell]:
    try:
        cells = [(index(row), index(column)) for row, column in result]
    except (TypeError, ValueError):
        raise WrongForm(say(f"exercise.search.{wrong_form}")) from None
    if len(set(cells)) < len(cells):
        repeated, _ = Counter(cells).most_common(1)[0]
        raise WrongForm(say("exercise.search.twice", cell=str(repeated)))
    return set(cells)


def normalize_distances(result: Any) -> Any:
    if not isinstance(result, Mapping):
        return result  # the exercise then says that a dict is wanted
    keys_are_pairs = all(isinstance(key, tuple) and len(key) == 2 for key in result)
    if not keys_are_pairs or not all(isinstance(steps, Real) for steps in result.values()):
        raise WrongForm(say("exercise.search.not_steps"))
    return {(index(row), index(column)): steps for (row, column), steps in result.items()}


def normalize_sets(result: Any) -> list[ColoredGroup]:
    not_pairs = WrongForm(say("exercise.search.not_pairs"))
    if isinstance(result, Mapping | str):
        raise not_pairs
    try:
        pairs = [(color, cells) for color, cells in result]
    except (TypeError, ValueError):
        raise not_pairs from None
    for color, _ in pairs:
        if not isinstance(color, str):
            raise not_pairs
        if color not in list("BYRP"):
            raise WrongForm(say("exercise.search.not_a_color", color=format_value(color)))
    return sorted((color, sorted(normalize_cells(cells, "not_pairs"))) for color, cells in pairs)


def advise_matches(wrong: bool, right: bool, marble: str, color: str) -> str:
    key = {JOKER: "joker", GAP: "gap", color: "own"}.get(marble, "other")
    return say(f"exercise.matches.{key}")


def advise_neighbours(wrong: set[Cell], right: set[Cell], grid: list[str], cell: Cell) -> str:
    if outside := _advise_outside(wrong, grid):
        return outside
    if extra := wrong - right:
        if cell in extra:
            return say("exercise.neighbours.itself")
        return say("exercise.neighbours.no_side", cell=str(min(extra)))
    # The cases are all red, except one that shows whether an answer skips gaps or other colours.
    row, column = missing = min(right - wrong)
    key = _SIDES[row - cell[0], column - cell[1]] if grid[row][column] == "R" else "holds"
    rows, columns = len(grid), len(grid[0])
    return say(f"exercise.neighbours.{key}", cell=str(missing), rows=rows, columns=columns)


def advise_group(
    wrong: set[Cell], right: set[Cell], grid: list[str], start: Cell, color: str
) -> str:
    if misplaced := _advise_outside(wrong, grid) or _advise_other_color(wrong, grid, color):
        return misplaced
    if unconnected := wrong - right:
        if diagonal := [cell for cell in unconnected if _diagonal_neighbours(cell) & right]:
            return say("exercise.search.corner", cell=str(min(diagonal)))
        return say("exercise.search.apart", cell=str(min(unconnected)))
    if start not in wrong:
        return say("exercise.search.no_start")
    return _advise_missing(wrong, right, grid)


def advise_distances(
    wrong: dict[Cell, int], right: dict[Cell, int], grid: list[str], start: Cell, color: str
) -> str:
    if wrong.keys() != right.keys():
        why = advise_group(set(wrong), set(right), grid, start, color)
        return say("exercise.distances.entries", why=why)
    if wrong[start]:
        return say("exercise.distances.start")
    if not any(wrong.values()):
        return say("exercise.distances.all_zero")
    cell = min((cell for cell in right if wrong[cell] != right[cell]), key=right.__getitem__)
    given = format_value(wrong[cell])
    fact = say("exercise.distances.fewest", cell=str(cell), right=right[cell], wrong=given)
    # These are Manhattan distances, which ignore that a path must stay inside the group.
    if all(steps == abs(r - start[0]) + abs(c - start[1]) for (r, c), steps in wrong.items()):
        return say("exercise.distances.shortcut", fact=fact)
    # These are the lengths of real paths, but not of the shortest, as a depth-first search gives.
    others = wrong.keys() - {start}
    if all(wrong[each] - 1 in map(wrong.get, _neighbours(each)) for each in others):
        return say("exercise.distances.detour", fact=fact)
    return fact


def advise_sets(wrong: list[ColoredGroup], right: list[ColoredGroup], grid: list[str]) -> str:
    for color, cells in wrong:
        if len(cells) < 3:
            return say("exercise.find_sets.too_small", cells=str(cells))
        if (color, cells) not in right:
            why = _why_no_group(set(cells), grid, color)
            return say("exercise.find_sets.no_group", cells=str(cells), color=color, why=why)
        if wrong.count((color, cells)) > 1:
            return say("exercise.find_sets.twice", cell=str(cells[0]), color=color)
    color, cells = next(each for each in right if each not in wrong)
    missing = say("exercise.find_sets.missing", size=len(cells), color=color, cell=str(cells[0]))
    if all(grid[row][column] == JOKER for row, column in cells):
        return say("exercise.find_sets.only_jokers", missing=missing)
    if any(set(cells) & set(others) for _, others in wrong):
        return say("exercise.find_sets.shared_joker", missing=missing)
    return missing


def advise_run_length(wrong: int, right: int, marbles: str, color: str) -> str:
    if not marbles:
        return say("exercise.run_length.empty")
    if right == 0:
        return say("exercise.run_length.first", marble=marbles[0], color=color)
    return say("exercise.run_length.rest", rest=repr(marbles[1:]), n=right - 1)


def matching_cells(grid: Sequence[str], color: str) -> list[Cell]:
    """The cells that hold this colour or a joker."""
    return [(r, c) for r, row in enumerate(grid) for c, m in enumerate(row) if m in (color, JOKER)]


def _advise_outside(cells: Iterable[Cell], grid: list[str]) -> str:
    """A sentence about the first cell that lies outside the grid, or "" if none does."""
    for row, column in sorted(cells):
        if row not in range(len(grid)) or column not in range(len(grid[0])):
            key = "negative" if min(row, column) < 0 else "outside"
            return say(f"exercise.search.{key}", cell=str((row, column)))
    return ""


def _advise_other_color(cells: set[Cell], grid: list[str], color: str) -> str:
    """A sentence about the first cell that does not count as this colour, or "" if all do."""
    others = cells - set(matching_cells(grid, color))
    return say("exercise.search.stranger", cell=str(min(others)), color=color) if others else ""


def _advise_missing(part: set[Cell], group: set[Cell], grid: list[str]) -> str:
    """A sentence about a cell of the group that lies next to this part of it."""
    row, column = missing = min(cell for cell in group - part if _neighbours(cell) & part)
    key = "missing_joker" if grid[row][column] == JOKER else "missing"
    beside = min(_neighbours(missing) & part)
    return say(f"exercise.search.{key}", cell=str(missing), beside=str(beside))


def _why_no_group(cells: set[Cell], grid: list[str], color: str) -> str:
    """A sentence about a cell that is too many or is missing. The cells must not be a group."""
    if misplaced := _advise_outside(cells, grid) or _advise_other_color(cells, grid, color):
        return misplaced
    group = flood_fill(min(cells), matching_cells(grid, color))
    if apart := cells - group:
        return say("exercise.find_sets.apart", cell=str(min(apart)), other=str(min(cells)))
    return _advise_missing(cells, group, grid)


def _neighbours(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + right) for down, right in _SIDES}


def _diagonal_neighbours(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + right) for down in (-1, 1) for right in (-1, 1)}
