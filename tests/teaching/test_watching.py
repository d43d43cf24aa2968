"""Students' flood fills, right and wrong, as the explorer watches them."""

from collections import deque

import pytest

from plopp_widget.teaching.watching import watch

ROWS = "B.R", "RWR", "RBY"
GROUP = {(1, 0), (2, 0), (1, 1), (1, 2), (0, 2)}


def around(grid, cell):
    row, column = cell
    found = []
    for r, c in (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
            found.append((r, c))
    return found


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


def forgetful(grid, start, color):
    frontier = [start]
    while frontier:
        frontier += [(r, c) for r, c in around(grid, frontier.pop()) if grid[r][c] in (color, "W")]


def skeleton(grid, start, color):
    for _ in ...:
        pass


@pytest.mark.parametrize("function", [with_a_list, with_a_queue, recursive])
def test_a_right_search_is_followed_whatever_its_style(function):
    code, moments, ending = watch(function, ROWS, (1, 0), "R")
    marks = [moment for moment in moments if moment.what == "own_mark"]
    assert {moment.cell for moment in marks} == set(moments[-1].visited) == GROUP
    assert all("seen.add" in code[m.line] or "gefunden =" in code[m.line] for m in marks)
    assert {(0, 0), (2, 1)} < {moment.cell for moment in moments if moment.what == "own_read"}
    taken = {moment.current for moment in moments if moment.what == "own_take"}
    assert taken == set() if function is recursive else taken >= GROUP
    assert ending == "Your function returns 5 cells, which are the whole group."


def test_an_endless_search_is_cut_off_and_shows_its_circle():
    _, moments, ending = watch(forgetful, ROWS, (1, 0), "R")
    assert [m.current for m in moments if m.what == "own_take"].count((1, 0)) > 5
    assert len(moments) < 1000
    assert ending.startswith("The later steps are left out. Your function")


@pytest.mark.parametrize(
    ("function", "told"),
    [
        (skeleton, "raises TypeError"),
        (lambda grid, start, color: grid[9][0], "raises IndexError"),
        (lambda grid, start, color: None, "returns None, which is no collection"),
        (lambda grid, start, color: [start, start], "That is not the group, which has 5 cells"),
        (max, "raises TypeError"),
    ],
)
def test_a_broken_function_is_told_and_raises_nothing(function, told):
    assert told in watch(function, ROWS, (1, 0), "R").ending
