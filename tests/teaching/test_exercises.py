"""The solutions pass, and each typical mistake is told what is wrong."""

import re
import sys
from pathlib import Path

import pytest

from plopp_widget import check_exercise, check_flood_fill
from plopp_widget.teaching.exercises import _CHECKS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SOLUTIONS = "\n".join(path.read_text() for path in sorted(NOTEBOOKS.glob("solutions/*.py")))
RED_ONLY = "steps and matches(grid[row][column], 'R')"


def answer(exercise, right="", wrong=""):
    assert right in SOLUTIONS
    names = {}
    exec(SOLUTIONS.replace(right, wrong), names)
    return names[exercise]


@pytest.mark.parametrize("exercise", _CHECKS)
def test_a_solution_passes_and_a_blank_does_not(exercise):
    assert check_exercise(exercise, answer(exercise))
    blank = (lambda *_: ...) if callable(answer(exercise)) else ...
    assert "Not answered yet" in repr(check_exercise(exercise, blank))
    for nonsense in "six", None, lambda *_: None, lambda *_: "six", lambda: 1:
        assert not check_exercise(exercise, nonsense)


def test_the_lessons_set_every_exercise():
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(NOTEBOOKS.glob("*.ipynb")))
    assert list(dict.fromkeys(re.findall(r'check_exercise\(\\"(\w+)', text))) == list(_CHECKS)


@pytest.mark.parametrize(
    ("exercise", "right", "wrong", "advice"),
    [
        ("group_size", "size = 6", "size = 7", "corner"),
        ("group_size", "size = 6", "size = 5", "joker"),
        ("neighbours", "0 <= r <", "r <", "off the runway"),
        ("neighbours", "(row, column + 1)]", "(row + 1, column + 1)]", "share a side"),
        ("neighbours", "c < len(grid[0])", "c < len(grid)", "rows and columns"),
        ("matches", '(color, "W")', "color", "A joker matches"),
        ("neighbours", "len(grid[0])]", "len(grid[0]) and grid[r][c] != '.']", "a gap is one"),
        ("matches", 'in (color, "W")', '== color or "W"', "Each side of an `or`"),
        ("distances", "popleft", "pop", "Which end"),
        ("distances", "steps[current] + 1", "abs(row - start[0]) + abs(column - start[1])", "stay"),
        ("distances", "steps and matches(grid[row][column], color)", RED_ONLY, "entry"),
        ("distances", "{start: 0}", "{start: 1}", "0 steps"),
        ("find_sets", ">= 3", ">= 2", "three marbles"),
        ("find_sets", ">= 3", "> 3", "3 R at (0, 0) is missing."),
        ("find_sets", ">= 3", "== 3", "4 B at (0, 0) is missing."),
        ("find_sets", "(color, group)", "(group, color)", "Each pair is (color, cells)"),
        ("find_sets", 'in "BYRP"', 'in "BYRPW"', "one of the letters"),
        ("find_sets", "done |= group", "pass", "each set once"),
        ("find_sets", "color) and (row", "color) and marble != 'W' and (row", "joker"),
        ("placements", "3 + 5 + 3 + 5", "4 * 5", "3 wide"),
        ("columns", "range(height + 1)", "range(1, height + 1)", "empty column"),
        ("columns", "sum(5**marbles for marbles in range(height + 1))", "6**height", "float"),
        ("square_cards", "colors) // 4", "colors)", "average"),
        ("square_cards", " + colors + colors**2 + colors", "", "four different"),
        ("triples", "max(height - 2, 0)", "(height - 2)", "never fewer"),
        ("triples", "straight + 4 *", "straight + 0 *", "Bent"),
        ("quiet_rows", "+ pair), single", "+ pair), 0", "Two of a colour"),
        ("pop_chance", "len(cards))", "44)", "face up"),
        ("pop_chance", "len(cards))", "len(cards)) * 1.0", "exact Fraction"),
        ("pop_chance", "cards), len(cards))", "cards) / len(cards))", "with a comma"),
    ],
)
def test_a_typical_mistake_is_named(exercise, right, wrong, advice):
    feedback = check_exercise(exercise, answer(exercise, right, wrong))
    assert not feedback
    assert advice in feedback.message


@pytest.mark.parametrize(
    ("right", "wrong", "smallest", "advice"),
    [
        ('(color, "W")', "color", "RW", "a joker is every colour"),
        ("[start], {start}", "[start], set()", "R", "The start belongs"),
        ("0 <= c <", "-1 <= c <", "R", "off the runway"),
        ("[(row - 1, column),", "[(row - 1, column + 1), (row - 1, column),", ".R/RB", "Corners"),
        ("c < len(grid[0])", "c <= len(grid[0])", "R", "raises IndexError"),
        ("(row, column) not in visited and ", "", "RR", "never ends"),
        ("return visited", "print(visited)", "R", "Is a return missing?"),
        ("return visited", "return len(visited)", "R", "should return cells"),
        ("return visited", "return flood_fill(grid, start, color)", "R", "never ends"),
        ("return visited", "while True: pass", "R", "never ends"),
        ("return visited", "return sorted(visited)[:7]", None, "is missing"),
        ('(color, "W")', '("R", "W")', None, ""),
    ],
)
def test_a_wrong_flood_fill_gets_its_smallest_runway(right, wrong, smallest, advice):
    feedback = check_flood_fill(answer("flood_fill", right, wrong))
    assert not feedback
    assert advice in feedback.message
    if smallest:
        assert "/".join(feedback.rows) == smallest
    else:
        assert len("".join(feedback.rows).replace(".", "")) <= 9
    assert "Expected<br><svg" in feedback._repr_html_()


@pytest.mark.parametrize(
    ("exercise", "right", "other"),
    [
        ("find_sets", "(color, group)", "[color, [list(cell) for cell in group]]"),
        ("flood_fill", "return visited", "yield from visited"),
        ("columns", "5**marbles for", "sum(1 for _ in range(5**marbles)) for"),
    ],
)
def test_another_right_answer_passes(exercise, right, other):
    assert check_exercise(exercise, answer(exercise, right, other))


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n  try: len(grid)\n  except: pass",
        "try:\n  while True: len(grid)\n except: return {start}",
        "for _ in 'news':\n  try: fill(grid, start, color)\n  except: pass",
    ],
    ids=["in a loop", "around a loop", "around a recursion"],
)
def test_a_bare_except_does_not_hide_that_it_never_ends(body):
    names, tracer = {}, sys.gettrace()
    exec(f"def fill(grid, start, color):\n {body}", names)
    assert "never ends" in check_flood_fill(names["fill"]).message
    assert sys.gettrace() is tracer


def test_a_flood_fill_that_remembers_earlier_calls_is_told_so():
    visited, fill = set(), answer("flood_fill")
    assert (
        "remembers"
        in check_flood_fill(lambda *args: visited.update(fill(*args)) or visited).message
    )


def test_only_the_failing_calls_prints_are_shown_and_all_stays_text(capsys):
    def noisy(grid, start, color):
        print("<b>", grid)
        if grid == ["W"]:
            raise ValueError("<img src=x>")
        return {start}

    feedback = check_flood_fill(noisy)
    assert repr(feedback).endswith("That call printed:\n<b> ['W']")
    assert "&lt;img src=x&gt;" in feedback._repr_html_()
    assert "<b>" not in feedback._repr_html_()
    assert not capsys.readouterr().out
