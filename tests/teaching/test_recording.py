"""What the explorer shows of a student's function is what that function really holds."""

import ast
import copy
import functools
import linecache
import sys
from collections import deque

import pytest

from plopp_widget.teaching.notebooks.writing import solution_script
from plopp_widget.teaching.recording import record_function
from plopp_widget.widgets.explorer import MAX_SIDE

ROWS, START = ("B.R", "RWR", "RRY"), (1, 0)
RIGHT = "Your function returns 6 cells, which are the whole group."
LOOP = """
def fill(grid, start, color):
    visited = {start}
    frontier = [start]
    while frontier:
        current = frontier.pop()
        for row, column in neighbours(grid, current):
            if (row, column) not in visited and matches(grid[row][column], color):
                visited.add((row, column))
                frontier.append((row, column))
    return visited
"""
INNER = """
def fill(grid, start, color):
    visited, cell = set(), "outer"
    def visit(current):
        visited.add(current)
        for cell in neighbours(grid, current):
            if cell not in visited and matches(grid[cell[0]][cell[1]], color):
                visit(cell)
    visit(start)
    return visited
"""
RECURSIVE = """
def fill(grid, start, color, seen=None):
    seen = [] if seen is None else seen
    if start not in seen and matches(grid[start[0]][start[1]], color):
        seen.append(start)
        for cell in neighbours(grid, start):
            fill(grid, cell, color, seen)
    return seen
"""
WITH_A_GLOBAL = """
seen = set()
def spread(grid, cell, color):
    seen.add(cell)
    for r, c in neighbours(grid, cell):
        if (r, c) not in seen and matches(grid[r][c], color):
            spread(grid, (r, c), color)
def fill(grid, start, color):
    spread(grid, start, color)
    return seen
"""
FLAGS = """
def fill(grid, start, color):
    flags, todo = [[False] * len(grid[0]) for _ in grid], deque([list(start)])
    while todo:
        r, c = todo.popleft()
        if not flags[r][c] and matches(grid[r][c], color):
            flags[r][c] = True
            todo += map(list, neighbours(grid, (r, c)))
    return [(r, c) for r, row in enumerate(flags) for c, flag in enumerate(row) if flag]
"""
ERASING = """
def fill(grid, start, color):
    for r in range(len(grid)):
        grid[r] = list(grid[r])
    found, todo = [], [start]
    while todo:
        r, c = todo.pop()
        for step in (0, 1), (1, 0), (0, -1), (-1, 0):
            y, x = r + step[0], c + step[1]
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and matches(grid[y][x], color):
                grid[y][x] = "."
                found, todo = found + [(y, x)], todo + [(y, x)]
    return found
"""
FIRST = "current = frontier[0]"
STUCK = LOOP.replace("current = frontier.pop()", FIRST)
USUAL = {"visited": "fill", "frontier": "dashes", "current": "ring"}
# Each has its code, the variables that are drawn, and a part of the summary.
VARIANTS = {
    "loop": (LOOP, USUAL, RIGHT),
    "slicing": (STUCK.replace(FIRST, f"{FIRST}\n        frontier = frontier[1:]"), USUAL, RIGHT),
    "never takes": (STUCK, USUAL, "was stopped"),
    "never marks": (STUCK.replace("visited.add((row, column))", "pass"), USUAL, "was stopped"),
    "renamed": (
        LOOP.replace("visited", "besucht").replace("frontier", "rand").replace("current", "x"),
        {"besucht": "fill", "rand": "dashes", "x": "ring"},
        RIGHT,
    ),
    "forgets to queue": (LOOP.replace("frontier.append", "print"), USUAL, "not the group"),
    "crashes": (LOOP.replace("[column]", "[column + 1]"), USUAL, "IndexError"),
    "generator": (LOOP.replace("return visited", "yield from visited"), USUAL, RIGHT),
    "inner helper": (INNER, {"visited": "fill", "current": "ring"}, RIGHT),
    "recursive": (RECURSIVE, {"seen": "fill", "start": "ring", "cell": "corner"}, RIGHT),
    "global": (WITH_A_GLOBAL, {"seen": "fill", "cell": "ring"}, RIGHT),
    "flags": (FLAGS, {"todo": "fill", "flags": "dashes"}, RIGHT),
    "erasing": (ERASING, {"found": "fill", "todo": "dashes"}, RIGHT),
    "distances": (
        solution_script("05-flood-fill").split("# %% distances")[1].split("# %%")[0]
        + "fill = distances",
        {"steps": "fill", "frontier": "dashes", "current": "ring"},
        "Each has its distance from the start",
    ),
}


def define(code):
    """The function `fill`, with its source where `inspect` finds it, as in a notebook."""
    namespace = {}
    exec(solution_script("05-flood-fill"), namespace)
    linecache.cache["<cell>"] = len(code), None, code.splitlines(keepends=True), "<cell>"
    exec(compile(code, "<cell>", "exec"), namespace)
    return namespace["fill"]


def real_states(code, most=5000):
    """The function's name, its line, and its variables, each time that a line stops running.

    A line stops when the next one begins, when it returns, and at both ends of a call in it.
    """
    function, states, calls = define(code), [], []
    source = [line.strip() for line in code.splitlines()]

    def note(frame, line):
        scopes = {"seen": frame.f_globals.get("seen")} | calls[0][0].f_locals | frame.f_locals
        values = {name: value for name, value in scopes.items() if not callable(value)}
        states.append((frame.f_code.co_name, source[line - 1], copy.deepcopy(values)))

    def trace(frame, event, _):
        if frame.f_code.co_filename != "<cell>" or frame.f_code.co_name.startswith("<"):
            return None
        if len(states) > most:
            raise TimeoutError
        if calls:
            note(*calls[-1])
        if event == "call":
            calls.append([frame, frame.f_lineno])
            note(*calls[-1])
        elif event == "return":
            note(*calls[-2:][0])  # the caller, or else the outermost call as it ends
            calls.pop()
        elif event == "line":
            calls[-1][1] = frame.f_lineno
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        list(function(list(ROWS), START, "R"))
    except (TimeoutError, IndexError):
        pass
    finally:
        sys.settrace(previous)
    return iter(states)


def shows(snapshot, value):
    """Whether the snapshot's text, cells and numbers are those of the value."""
    if "..." not in snapshot.text and eval(snapshot.text, {"deque": deque}) != value:
        return False
    if snapshot.kind != "cells":
        return snapshot.cells == ((tuple(value),) if snapshot.kind == "cell" else ())
    if snapshot.size is None:
        return set(snapshot.cells) == {(r, c) for r in range(3) for c in range(3) if value[r][c]}
    cells = [tuple(cell) for cell in (sorted(value) if isinstance(value, set) else value)]
    numbers = tuple(value.values()) if isinstance(value, dict) else ()
    return snapshot[2:] == (tuple(cells), numbers, len(value))


@pytest.mark.parametrize(("code", "marks", "summary"), VARIANTS.values(), ids=VARIANTS)
def test_each_step_shows_a_state_that_the_function_was_in(code, marks, summary, monkeypatch):
    monkeypatch.setattr("plopp_widget.teaching.recording.MAX_STEPS_PER_CELL", 25)
    monkeypatch.setattr("plopp_widget.teaching.recording.MAX_LINES", 0)
    recording, states = record_function(define(code), ROWS, START, "R"), real_states(code, 1000)
    assert summary in recording.summary
    assert recording.marks == marks
    assert len(recording.steps) > 10
    for step in recording.steps[:-1]:
        place = step.function, recording.code[step.line].strip()
        assert any(  # this goes on in `states`, so the steps must also come in the real order
            (name, line) == place
            and all(n in values and shows(v, values[n]) for n, v in step.variables.items())
            for name, line, values in states
        ), step
    assert marks.keys() <= {name for step in recording.steps for name in step.variables}


def test_every_change_and_every_read_makes_a_step():
    steps = record_function(define(LOOP), ["RRB"], (0, 0), "R").steps
    states = [(step.current, step.frontier, len(step.visited), step.reads) for step in steps]
    a, b, c = (0, 0), (0, 1), (0, 2)
    assert states == [
        *[(None, (), 0, ()), (None, (), 1, ()), (None, (a,), 1, ())],
        *[(a, (), 1, ()), (a, (), 1, ()), (a, (), 1, (b,)), (a, (), 2, ()), (a, (b,), 2, ())],
        *[(b, (), 2, ())] * 3 + [(b, (), 2, (c,))] + [(b, (), 2, ())] * 2,
    ]


def test_a_recursion_shows_its_open_calls_and_hides_what_an_inner_name_hides():
    steps = record_function(define(INNER), ["RR"], (0, 0), "R").steps
    calls = [(step.action, step.function, step.depth) for step in steps if step.action != "line"]
    assert calls[:-1] == [
        *[("begin", "fill", 1), ("call", "visit", 2), ("call", "visit", 3)],
        *[("resume", "visit", 2), ("resume", "fill", 1), ("return", "fill", 1)],
    ]
    assert all("cell" not in step.variables for step in steps if step.action == "call")


def test_a_stopped_function_ends_with_no_variables():
    recording = record_function(define(STUCK), ROWS, START, "R")
    assert recording.summary.startswith("The later steps are left out. Your function was stopped")
    assert (recording.steps[-1].variables, len(recording.steps)) == ({}, 902)


@pytest.mark.parametrize("name", ["slicing", "recursive", "inner helper"])
def test_a_right_search_of_the_largest_runway_is_shown_to_its_end(name):
    rows = ["R" * MAX_SIDE] * MAX_SIDE
    recording = record_function(define(VARIANTS[name][0]), rows, (0, 0), "R")
    assert (
        recording.summary
        == f"Your function returns {MAX_SIDE**2} cells, which are the whole group."
    )


def test_cells_off_the_runway_leave_a_variable_drawn_but_directions_are_not_drawn():
    code = """def fill(grid, start, color):
    seen, ways, size = {start}, [(0, -1), (0, 1)], (2, 2)
    for way in ways:
        seen.add((start[0] + way[0], start[1] + way[1]))"""
    assert record_function(define(code), ["RR", "RR"], (0, 0), "R").marks == {"seen": "fill"}


def test_numbers_in_a_grid_of_two_columns_are_not_taken_for_cells():
    code = "def fill(grid, start, color):\n    seen = [[0, 1], [1, 0]]\n    return [start]"
    recording = record_function(define(code), ["RB", "BR"], (0, 0), "R")
    assert recording.marks == {}
    assert ast.literal_eval(recording.steps[-1].variables["seen"].text) == [[0, 1], [1, 0]]


def test_odd_values_are_recorded_without_calling_their_repr():
    code = """
class Node:
    def __repr__(self):
        raise SystemError
def fill(grid, start, color):
    import copy
    node, huge, loop, twin = Node(), 10**5000, [], copy.deepcopy(grid)
    loop += [loop] * 50 + [node]
    many = set(enumerate(range(3000)))
    return [start]
"""
    recording = record_function(define(code), ["R"], (0, 0), "R")
    assert recording.summary.endswith("returns 1 cell, which is the whole group.")
    texts = {name: value.text for name, value in recording.steps[-1].variables.items()}
    assert (texts["node"], texts["huge"], texts["twin"]) == ("<Node>", "<int>", "['R']")
    assert max(map(len, texts.values())) < 5000


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (LOOP.replace("frontier.pop()", "..."), "three dots to replace in: fill."),
        (LOOP + "def matches(marble, color):\n    return ...", "to replace in: matches."),
        (LOOP + "del matches", "name 'matches' is not defined"),
        (VARIANTS["distances"][0].replace("+ 1", "+ 2"), "(1, 1) has 2, and its distance is 1."),
        (LOOP.replace("return visited", "return [start, *visited]"), "(1, 0) more than once"),
        (lambda grid, start, color: grid[9][0], "raises IndexError"),
        (lambda grid, start, color: None, "returns None, which is no collection"),
        (lambda grid, start, color: grid, "which is no collection"),
        (functools.partial(lambda *case, n: [case[1]], n=1), "not the group, which has 6 cells"),
        (lambda: 1, "raises TypeError"),
        (max, "raises TypeError"),
    ],
)
def test_a_broken_function_is_described_in_the_summary(function, expected):
    function = define(function) if isinstance(function, str) else function
    assert expected in record_function(function, ROWS, START, "R").summary
