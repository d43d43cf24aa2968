"""Different right answers pass, and each common mistake gets advice that is true."""
# ruff: noqa: E501 - each answer is one row of a table

import inspect
import re

import pytest
from answers import edited_solution, own_answer

from plopp_widget import Drop, Game, Runway, check_exercise, check_flood_fill
from plopp_widget.teaching.exercises.catalogue import EXERCISES, LESSONS
from plopp_widget.teaching.exercises.flood_fill import random_grids
from plopp_widget.teaching.solutions import flood_fill as solution

CELLS = "product(range(len(grid)), range(len(grid[0])))"
RECURSIVE = """
def flood_fill(grid, start, color, seen=None):
    seen = [] if seen is None else seen
    if start not in seen and matches(grid[start[0]][start[1]], color):
        seen.append(start)
        for cell in neighbours(grid, start):
            flood_fill(grid, cell, color, seen)
    return seen
"""
GROWING = f"""
def flood_fill(grid, start, color):
    group, size = {{start}}, 0
    while size < len(group):
        size = len(group)
        for r, c in {CELLS}:
            if grid[r][c] in color + "W" and group & set(neighbours(grid, (r, c))):
                group.add((r, c))
    return group
"""
MARKED_LATE = """
def flood_fill(grid, start, color):
    frontier, visited = [start], []
    while frontier:
        current = frontier.pop(0)
        visited.append(current)
        for r, c in neighbours(grid, current):
            if (r, c) not in visited and matches(grid[r][c], color):
                frontier.append((r, c))
    return visited
"""
ERASING_THE_GRID = """
def flood_fill(grid, start, color):
    row, column = start
    if not matches(grid[row][column], color):
        return []
    grid[row] = grid[row][:column] + "." + grid[row][column + 1 :]
    return sum((flood_fill(grid, cell, color) for cell in neighbours(grid, start)), [start])
"""
LEVEL_BY_LEVEL = """
def distances(grid, start, color):
    left, steps, ring, far = set(flood_fill(grid, start, color)), {}, {start}, 0
    while ring:
        steps.update(dict.fromkeys(ring, far))
        left -= ring
        ring, far = {cell for each in ring for cell in neighbours(grid, each)} & left, far + 1
    return steps
"""
RELAXING = """
def distances(grid, start, color):
    group = flood_fill(grid, start, color)
    steps = {cell: 0 if cell == start else float("inf") for cell in group}
    for _, cell in product(group, group):
        steps[cell] = min([steps[cell], *(steps.get(n, 99) + 1 for n in neighbours(grid, cell))])
    return steps
"""
FROM_EVERY_CELL = (
    "lambda grid: {(color, frozenset(group)) for color in 'RBYP' "
    f"for r, c in {CELLS} if matches(grid[r][c], color) "
    "if len(group := flood_fill(grid, (r, c), color)) > 2}"
)


def test_the_references_agree_with_the_engine():
    for grid in random_grids():
        runway = Runway("/".join(grid))
        sets = sorted((color, tuple(sorted(cells))) for color, cells in solution.find_sets(grid))
        assert sets == sorted((found.color.letter, found.cells) for found in runway.sets())
        assert sum(solution.count_groups(grid, c) for c in "BYRP") == len(runway.sets(1))
        sizes = [
            found.size
            for column, room in enumerate(runway.room)
            if room
            for found in runway.drop("R", 0, column).sets(1)
            if (room - 1, column) in found.cells
        ]
        assert solution.best_drop(grid, "R") == max(sizes, default=0)
    assert [found.size for found in Runway("....R/.B.RY/YBRRP/RRWYB").sets()] == [6]


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("group_size", "6.0"),
        ("group_size", "__import__('numpy').int8(6)"),
        ("matches", "lambda m, c: m == c or m == 'W'"),
        ("matches", "lambda m, c: m in c + 'W'"),
        ("neighbours", f"lambda grid, x: {{(r, c) for r, c in {CELLS} if abs(r-x[0]) + abs(c-x[1]) == 1}}"),
        ("neighbours", f"lambda grid, x: ([r, c] for r, c in {CELLS} if (r-x[0])**2 + (c-x[1])**2 == 1)"),
        ("touching_pairs", f"lambda grid, k: sum(b in neighbours(grid, a) for a, b in combinations([(r, c) for r, c in {CELLS} if matches(grid[r][c], k)], 2))"),
        ("touching_pairs", "lambda g, k: sum({a, b} <= {k, 'W'} for x in [*g, *zip(*g)] for a, b in zip(x, x[1:]))"),
        ("flood_fill", RECURSIVE),
        ("flood_fill", GROWING),
        ("flood_fill", MARKED_LATE.replace("return visited", "yield from set(visited)")),
        ("count_groups", f"lambda grid, k: len({{min(flood_fill(grid, (r, c), k)) for r, c in {CELLS} if matches(grid[r][c], k)}})"),
        ("count_groups", f"lambda grid, k: round(sum(1 / len(flood_fill(grid, (r, c), k)) for r, c in {CELLS} if matches(grid[r][c], k)))"),
        ("distances", LEVEL_BY_LEVEL),
        ("distances", RELAXING),
        ("count_marbles", "lambda grid, k: sum(row.count(k) + row.count('W') for row in grid)"),
        ("shortest_ways", "lambda g, s, goal, k: (d := distances(g, s, k)) and (s == goal or sum(shortest_ways(g, s, n, k) for n in neighbours(g, goal) if d.get(n) == d[goal] - 1)) + 0"),
        ("run_length", "lambda m, k, i=0: run_length(m, k, i + 1) if i < len(m) and m[i] in k + 'W' else i"),
        ("recursive_fill", RECURSIVE.replace("flood_fill", "recursive_fill")),
        ("recursive_fill", RECURSIVE.replace("flood_fill", "spread") + "recursive_fill = lambda *case: spread(*case)"),
        ("longest_way", "lambda g, s, k, way=(): max([1 + longest_way(g, (r, c), k, (*way, s)) for r, c in neighbours(g, s) if (r, c) not in way and matches(g[r][c], k)], default=0)"),
        ("find_sets", FROM_EVERY_CELL),
        ("find_sets", f"lambda grid: [[k, list(map(list, g))] for k, g in each(grid)]\neach = {FROM_EVERY_CELL}"),
        ("best_drop", f"lambda grid, k: max([len(flood_fill(grid, (r, c), k)) for r, c in {CELLS} if grid[r][c] == '.' and (r + 1 == len(grid) or grid[r + 1][c] != '.')], default=0)"),
    ],
)  # fmt: skip
def test_another_right_answer_passes(exercise, code):
    feedback = check_exercise(exercise, own_answer(exercise, code))
    assert (feedback.ok, feedback.borrowed) == (True, ()), feedback


@pytest.mark.parametrize(
    ("exercise", "right", "wrong", "advice"),
    [
        ("group_size", "size = 6", "size = 7", "corner"),
        ("group_size", "size = 6", "size = 5", "joker"),
        ("group_size", "size = 6", "size = '6'", "That is text, but the answer is a number."),
        ("matches", '(color, "W")', "color", "A joker matches"),
        ("matches", 'in (color, "W")', '== color or "W"', "Each side of an `or`"),
        ("matches", 'marble in (color, "W")', 'bool(marble == color or "W")', "for every marble"),
        ("matches", '"W"', "W", "NameError"),
        ("matches", '"W"', '"W", "."', "A gap matches no"),
        ("matches", 'marble in (color, "W")', 'str(marble in (color, "W"))', "That is text"),
        ("matches", 'return marble in (color, "W")', 'if marble in (color, "W"): return True', "return missing"),
        ("neighbours", "0 <= r <", "r <", "(-1, 0) is off the runway. Python does not warn"),
        ("neighbours", "r < len", "r <= len", "(3, 0) is off the runway."),
        ("neighbours", "0 <= c", "0 < c", "to the left, is missing. Columns count from 0."),
        ("neighbours", "(row, column + 1)]", "(row + 1, column + 1)]", "share a side"),
        ("neighbours", "(row, column + 1)]", "(row, column + 1), cell]", "its own neighbour"),
        ("neighbours", "(row + 1, column)", "(row - 1, column)", "more than once"),
        ("neighbours", "c < len(grid[0])", "c < len(grid)", "has 2 rows and 4 columns"),
        ("neighbours", "len(grid[0])]", "len(grid[0]) and grid[r][c] != '.']", "a gap is one"),
        ("neighbours", "[(r, c) for", "[grid[r][c] for", "should return cells"),
        ("touching_pairs", "ends // 2", "ends", "both of its ends"),
        ("count_groups", " and (row, column) not in counted", "", "number of marbles"),
        ("count_groups", "matches(grid[row][column], color) and (row, column) not in c", "grid[row][column] == color and (row, column) not in c", "A joker alone"),
        ("distances", "popleft", "pop", "Which end"),
        ("distances", "steps[current] + 1", "steps[current]", "Every cell has 0 steps."),
        ("distances", "steps[current] + 1", "abs(row - start[0]) + abs(column - start[1])", "stay"),
        ("distances", "return steps", "return list(steps)", "That is a list, but the answer is a dict."),
        ("distances", "return steps", "return {v: k for k, v in steps.items()}", "Each key should be a cell"),
        ("distances", "[column], color)", "[column], 'R')", "an entry for each cell"),
        ("distances", "{start: 0}", "{start: 1}", "0 steps from itself"),
        ("distances", "(row, column) not in steps and ", "", "never ends"),
        ("find_sets", ">= 3", ">= 2", "three marbles"),
        ("find_sets", ">= 3", "> 3", "3 R at (0, 0) is missing."),
        ("find_sets", ">= 3", "== 3", "4 B at (0, 0) is missing."),
        ("find_sets", "(color, group)", "(group, color)", "each pair is `(color, cells)`"),
        ("find_sets", "(color, group)", "group", "each pair is `(color, cells)`"),
        ("find_sets", "return sets", "return dict(sets)", "each pair is `(color, cells)`"),
        ("find_sets", 'in "BYRP"', 'in "BYRPW"', "one of the letters"),
        ("find_sets", "done.update(group)", "pass", "each set once"),
        ("find_sets", "color) and (row", "color) and marble != 'W' and (row", "Jokers alone"),
        ("find_sets", '    for color in "BYRP":\n        done = set()', '    done = set()\n    for color in "BYRP":', "is missing"),
        ("find_sets", "if matches(marble, color) and", "if", "is not a marble set of R. (0, 2) holds neither R nor a joker."),
        ("find_sets", "(color, group)", "(color, len(group))", "each pair is `(color, cells)`"),
        ("find_sets", "(color, group)", "(color, sorted(group)[:3])", "(0, 3) is missing."),
        ("count_marbles", "matches(marble, color)", "marble == color", "without the jokers"),
        ("count_marbles", "    return count", "        return count", "first row alone"),
        ("shortest_ways", "{start: 1}", "{start: int(start != goal)}", "exactly one shortest way"),
        ("run_length", "1 + run", "run", "The first marble counts 1, and the rest, `''`, adds 0."),
        ("run_length", "marbles[1:]", "marbles", "calls deep"),
        ("run_length", "return 0", "return 1", "An empty text"),
        ("run_length", " or not matches(marbles[0], color)", "", "`B`, does not count as R"),
        ("recursive_fill", "(row, column) not in visited and ", "", "calls deep"),
        ("recursive_fill", "visit((row, column))", "visited.add((row, column))", "(0, 2) is missing"),
        ("longest_way", "most_steps([start])", "most_steps([start]) + 1", "one step fewer"),
        ("longest_way", "most_steps([start])", "max(distances(grid, start, color).values())", "farthest cell"),
        ("best_drop", "max(gaps)", "min(gaps)", "lowest gap"),
        ("best_drop", "list(grid)", "grid", "changes what it was given"),
    ],
)  # fmt: skip
def test_a_common_mistake_gets_its_advice(exercise, right, wrong, advice):
    feedback = check_exercise(exercise, edited_solution(exercise, right, wrong))
    assert not feedback
    assert advice in feedback.message


@pytest.mark.parametrize(
    ("exercise", "code", "advice"),
    [
        ("recursive_fill", "flood_fill", "no function calls itself"),
        ("recursive_fill", "lambda g, s, k: flood_fill(g, s, k) or recursive_fill(g, s, k)", "no function calls itself"),
        ("recursive_fill", "lambda g, s, k, again=0: flood_fill(g, s, k) if again else recursive_fill(g, s, k, 1)", "at most 2 calls"),
        ("run_length", "lambda m, k: len(m) - len(m.lstrip(k + 'W'))", "no function calls itself"),
    ],
)  # fmt: skip
def test_right_results_without_recursion_do_not_pass(exercise, code, advice):
    feedback = check_exercise(exercise, own_answer(exercise, code))
    assert (feedback.ok, feedback.answered) == (False, True)
    assert advice in feedback.message


def test_no_exercise_needs_a_stretch_task():
    stretch = {each.variable for each in LESSONS["05-flood-fill"] if each.stretch}
    for each in LESSONS["05-flood-fill"]:
        if callable(each.reference):
            assert not stretch & set(
                re.findall(r"(?<!def )\b(\w+)\(", inspect.getsource(each.reference))
            )


@pytest.mark.parametrize("steps", ["1", "len(steps)", "steps[current] + 2"])
def test_miscounted_distances_get_the_fact_and_no_guess_at_the_cause(steps):
    feedback = check_exercise(
        "distances", edited_solution("distances", "steps[current] + 1", steps)
    )
    assert feedback.message.rpartition(". ")[2].startswith("The fewest steps to")


@pytest.mark.parametrize(
    ("right", "wrong", "smallest", "advice"),
    [
        ("matches(grid[row][column], color)", "grid[row][column] == color", "RW", "a joker is every colour"),
        ("matches(grid[row][column], color)", "grid[row][column] != '.'", "RB", "neither R nor a joker"),
        ("[start], {start}", "[start], set()", "R", "The start belongs"),
        ("[start], {start}", "[start], set(start)", "R", "should return cells"),
        ("neighbours(grid, frontier.pop())", "[(0, -1)] * bool(frontier.pop())", "R", "off the runway"),
        ("neighbours(grid, frontier.pop())", f"[x for y in [frontier.pop()] for x in {CELLS} if abs(x[0] - y[0]) < 2 > abs(x[1] - y[1])]", ".R/RB", "Corners"),
        ("neighbours(grid, frontier.pop())", f"frontier.pop() and {CELLS}", "R.R", "not joined to the start"),
        ("grid[row][column]", "grid[column][row]", "R.", "raises IndexError"),
        ("frontier.append((row, column))", "pass", "RRR", "(0, 2) is missing"),
        ("(row, column) not in visited and ", "", "RR", "never ends"),
        ("frontier.pop()", "frontier[0]", "R", "never ends"),
        ("return visited", "print(visited)", "R", "Is a return missing, or does its variable"),
        ("return visited", "return len(visited)", "R", "should return cells"),
        ("return visited", "return [start, *visited]", "R", "(0, 0) is listed more than once"),
        ("return visited", "return flood_fill(grid, start, color)", "R", "never ends"),
        ("return visited", "while True: pass", "R", "never ends"),
        ("return visited", "return sorted(visited)[:7]", None, "is missing"),
        ("[column], color)", "[column], 'R')", None, ""),
    ],
)  # fmt: skip
def test_a_wrong_flood_fill_is_shown_the_smallest_runway_that_it_fails_on(
    right, wrong, smallest, advice
):
    feedback = check_flood_fill(edited_solution("flood_fill", right, wrong))
    assert not feedback
    assert advice in feedback.message
    if smallest:
        assert "/".join(feedback.rows) == smallest
    else:
        assert len("".join(feedback.rows).replace(".", "")) <= 9
    assert "Expected<br><svg" in feedback._repr_html_()


def test_feedback_holds_the_cells_that_were_expected_and_returned():
    feedback = check_flood_fill(lambda grid, start, color: [start])
    assert (feedback.rows, feedback.expected) == (("RR",), {(0, 0), (0, 1)})
    assert feedback.returned == {(0, 0)}
    assert feedback._repr_html_().count("<svg") == 2
    off_the_runway = check_flood_fill(lambda grid, start, color: [start, (-1, 0)])
    assert off_the_runway._repr_html_().count("<svg") == 1


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (MARKED_LATE, "(1, 1) is listed more than once"),
        (ERASING_THE_GRID, "changes what it was given"),
        (RECURSIVE.replace("seen=None", "seen=[]"), "remember an earlier call"),
    ],
    ids=["lists a cell twice", "changes the grid", "has a mutable default argument"],
)
def test_a_fault_that_would_break_find_sets_is_reported_by_the_flood_fill_check(code, advice):
    assert advice in check_flood_fill(own_answer("flood_fill", code)).message


@pytest.mark.parametrize("exercise", ["flood_fill", "distances", "find_sets", "best_drop"])
def test_a_wrong_helper_is_blamed_and_is_restored_after_the_check(exercise):
    function = edited_solution(exercise, 'marble in (color, "W")', "marble == color")
    helper = function.__globals__["matches"]
    feedback = check_exercise(exercise, function)
    assert feedback.message.startswith("This goes wrong because of your `matches`")
    assert "A joker matches every colour" in feedback.message
    assert "wegen deiner Funktion `matches`" in EXERCISES[exercise].check(function, "de").message
    assert function.__globals__["matches"] is helper


def test_a_helper_that_is_undefined_or_returns_an_unexpected_type_is_pointed_out():
    function = edited_solution("find_sets", "return visited", "yield from visited")
    assert "With another right `flood_fill`" in check_exercise("find_sets", function).message
    del function.__globals__["matches"]
    assert "Run the cell that defines `matches`" in check_exercise("find_sets", function).message


def test_a_wrong_helper_is_not_blamed_for_another_fault():
    function = edited_solution("flood_fill", "return visited", "return []")
    function.__globals__["matches"] = lambda marble, color: True
    assert "The start belongs" in check_flood_fill(function).message


def test_an_answer_that_leaves_the_work_to_the_engine_is_flagged():
    def find_sets(grid):
        return [(found.color.letter, found.cells) for found in Runway("/".join(grid)).sets()]

    feedback = check_exercise("find_sets", find_sets)
    assert (feedback.ok, feedback.borrowed) == (True, ("Runway.sets",))
    assert "the work is done by Runway.sets" in repr(feedback)
    feedback = check_flood_fill(lambda *case: solution.flood_fill(*case))
    assert feedback.borrowed == ("Plopp's own solution",)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("Runway.drop", lambda game: game.runways[0].drop("R", 0, 0)),
        ("Card.turned", lambda game: game.cards[0].turned(90)),
        ("Game.legal_moves", lambda game: game.legal_moves()),
        ("Game.drop", lambda game: game.copy().drop(0, 0, 0)),
        ("Game.play", lambda game: game.copy().play(Drop(0, 0, 0))),
        ("Game.preview", lambda game: game.preview(Drop(0, 0, 0))),
        ("Game.after", lambda game: game.after(Drop(0, 0, 0))),
    ],
)
def test_the_flag_names_the_rule_that_the_answer_called(name, call):
    game = Game(seed=7)

    def function(grid, start, color):
        call(game)
        return {start}

    assert check_flood_fill(function).borrowed == (name,)


def test_reading_a_runway_or_calling_another_reference_is_not_flagged():
    function = edited_solution(
        "find_sets", "enumerate(grid)", "enumerate(Runway('/'.join(grid)).rows)"
    )
    function.__globals__.update(Runway=Runway, flood_fill=EXERCISES["flood_fill"].reference)
    feedback = check_exercise("find_sets", function)
    assert (feedback.ok, feedback.borrowed) == (True, ())
