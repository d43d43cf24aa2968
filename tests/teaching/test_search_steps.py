"""The steps of our own flood fill, and of students' flood fills, right and wrong."""

import textwrap
from collections import deque

import pytest

from plopp_widget import Runway
from plopp_widget.teaching.exercises.flood_fill import random_grids
from plopp_widget.teaching.search_steps import run_search, search_code, watch_function

ROWS = "B.R", "RWR", "RBY"
GROUP = {(1, 0), (2, 0), (1, 1), (1, 2), (0, 2)}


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


def test_a_right_search_with_diagonals_is_shown_to_its_end_on_the_largest_runway(monkeypatch):
    def fill(grid, start, color):
        todo, seen = [start], {start}
        while todo:
            cell = todo.pop()
            for row, column in around(grid, cell) + corners(grid, cell):
                if grid[row][column] in (color, "W") and (row, column) not in seen:
                    seen.add((row, column))
                    todo.append((row, column))
        return seen

    monkeypatch.setattr("plopp_widget.teaching.limits.SECONDS_PER_LINE", 1)  # on any machine
    cells = [(row, column) for row in range(10) for column in range(10)]
    *_, summary = watch_function(fill, ["R" * 10] * 10, (0, 0), "R", cells)
    assert summary == "Your function returns 100 cells, which are the whole group."


def with_a_list(grid, start, color):
    todo, gefunden = [start], [start]
    while todo:
        nearby = around(grid, todo.pop())
        for row, column in nearby:
            if (row, column) not in gefunden and grid[row][column] in (color, "W"):
                gefunden = [*gefunden, (row, column)]
                todo.append((row, column))
    return gefunden


def with_a_queue(grid, start, color):
    queue, seen = deque([start]), set()
    while queue:
        cell = queue.popleft()
        if cell not in seen and grid[cell[0]][cell[1]] in (color, "W"):
            seen.add(cell)
            queue.extend(around(grid, cell))
    return seen


def recursive(grid, start, color, seen=None):
    seen = set() if seen is None else seen
    seen.add(start)
    for row, column in around(grid, start):
        if (row, column) not in seen and grid[row][column] in (color, "W"):
            recursive(grid, (row, column), color, seen)
    return seen


def without_visited(grid, start, color):
    frontier = [start]
    while frontier:
        frontier += [(r, c) for r, c in around(grid, frontier.pop()) if grid[r][c] in (color, "W")]


def skeleton(grid, start, color):
    for _ in ...:
        pass


@pytest.mark.parametrize("function", [with_a_list, with_a_queue, recursive])
def test_a_right_search_is_followed_whatever_its_style(function):
    code, steps, summary = watch_function(function, ROWS, (1, 0), "R", GROUP)
    marks = [step for step in steps if step.action == "own_mark"]
    assert {step.cell for step in marks} == set(steps[-1].visited) == GROUP
    assert all("seen.add" in code[step.line] or "gefunden =" in code[step.line] for step in marks)
    assert {(0, 0), (2, 1)} < {step.cell for step in steps if step.action == "own_read"}
    taken = {step.current for step in steps if step.action == "own_take"}
    assert taken == set() if function is recursive else taken >= GROUP
    assert summary == "Your function returns 5 cells, which are the whole group."


def test_an_endless_search_is_cut_off_and_shows_that_it_repeats_cells():
    _, steps, summary = watch_function(without_visited, ROWS, (1, 0), "R", GROUP)
    assert [step.current for step in steps if step.action == "own_take"].count((1, 0)) > 5
    assert len(steps) < 1000
    assert summary.startswith("The later steps are left out. Your function")


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (skeleton, "raises TypeError"),
        (lambda grid, start, color: grid[9][0], "raises IndexError"),
        (lambda grid, start, color: None, "returns None, which is no collection"),
        (lambda grid, start, color: [start, start], "That is not the group, which has 5 cells"),
        (max, "raises TypeError"),
    ],
)
def test_a_broken_function_is_described_in_the_summary(function, expected):
    *_, summary = watch_function(function, ROWS, (1, 0), "R", GROUP)
    assert expected in summary
