"""The steps of the explorer's own flood fill."""

import textwrap
from collections import deque

import pytest

from plopp_widget import Runway
from plopp_widget.teaching.exercises.flood_fill import random_grids
from plopp_widget.teaching.search_steps import ORDERS, found_cells, run_search, search_code


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize("order", ["breadth", "depth", "recursive"])
def test_our_search_finds_the_same_groups_as_the_engine(order, diagonals):
    for rows in random_grids():
        for group in Runway.parse("/".join(rows)).sets(1, diagonals):
            last = run_search(rows, group.cells[-1], group.color.letter, order, diagonals)[-1]
            assert (tuple(sorted(last.visited)), last.frontier) == (group.cells, ())


def test_a_queue_and_a_stack_visit_in_different_orders():
    def columns_taken(order):
        steps = run_search(["RRRRR"], (0, 2), "R", order)
        return [step.current[1] for step in steps if step.action == order]

    assert columns_taken("breadth") == [2, 3, 1, 4, 0]
    assert columns_taken("depth") == [2, 1, 0, 3, 4]


def test_the_recursive_order_goes_deep_first_as_in_a_textbook():
    last = run_search(["RRR"] * 3, (1, 1), "R", "recursive")[-1]
    assert last.visited == ((1, 1), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))


def around(grid, cell):
    row, column = cell
    found = []
    for r, c in (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
            found.append((r, c))
    return found


def corners(grid, cell):
    row, column = cell
    cells = [(row + r, column + c) for r, c in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
    return [(r, c) for r, c in cells if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize("order", ["breadth", "depth", "recursive"])
def test_the_code_that_is_shown_looks_at_the_cells_that_the_steps_show(order, diagonals):
    grid, looked_at = ("RBR.", "BRRB", "RBWR"), []

    def has_color(cell):
        looked_at.append(cell)
        return grid[cell[0]][cell[1]] in "RW"

    names = {"deque": deque, "neighbours": around, "corners": corners, "has_color": has_color}
    body = textwrap.indent("\n".join(search_code(order, diagonals)), "    ")
    exec(f"def search(grid, start):\n{body}", names)
    steps = run_search(grid, (1, 1), "R", order, diagonals)
    assert names["search"](grid, (1, 1)) == set(steps[-1].visited)
    assert len(steps[-1].visited) == (7 if diagonals else 5)
    assert looked_at == [s.cell for s in steps if s.action in ("match", "joker", "gap", "other")]


@pytest.mark.parametrize("diagonals", [False, True])
def test_the_numbers_count_the_arrows_and_only_those_of_a_queue_are_distances(diagonals):
    detours = set()
    for rows in [*random_grids(), ["RRRRR", "RBRBR", "RRRRR", "RBBBR", "RRRRR"]]:
        group = max(Runway.parse("/".join(rows)).sets(1, diagonals), key=lambda each: each.size)
        start, letter = group.cells[0], group.color.letter
        touching = {c: around(rows, c) + corners(rows, c) * diagonals for c in group.cells}
        distances, ring = {}, {start}
        for distance in range(group.size):
            distances |= dict.fromkeys(ring, distance)
            ring = {n for cell in ring for n in touching[cell]} & touching.keys() - distances.keys()
        searches = {order: run_search(rows, start, letter, order, diagonals) for order in ORDERS}
        assert len({len(steps) for steps in searches.values()}) == 1
        for order, steps in searches.items():
            found = found_cells(steps)
            lengths = {each.cell: each.way_length for each in found}
            assert found[0][:3] == (start, None, 0)
            for each in found[1:]:
                assert each.came_from in touching[each.cell]
                assert each.came_from == steps[each.first_step - 1].current
                assert each.way_length == lengths[each.came_from] + 1
            detours |= {order} if lengths != distances else set()
            for index, step in enumerate(steps):  # the page rebuilds both lists in this way
                visited = [each for each in found if each.first_step <= index]
                assert tuple(each.cell for each in visited) == step.visited
                assert tuple(e.cell for e in visited if index <= e.last_step) == step.frontier
    assert detours == {"depth", "recursive"}
