"""Each sentence of advice is true of its case, for solutions with one thing changed."""

import ast
import copy
import inspect
from ast import literal_eval
from contextlib import suppress
from itertools import product

from plopp_widget.locales import Phrase
from plopp_widget.teaching.checking.cases import FORM_ERRORS
from plopp_widget.teaching.checking.limits import call_with_limits
from plopp_widget.teaching.exercises import flood_fill_advice as advice
from plopp_widget.teaching.solutions import flood_fill as solution

GRIDS = [text.split("/") for text in ("RRWYY", "R.R/RBR/BRW", "RRR/RBR/RRW", "WWW/BRB")]
SEARCHES = [(grid, (0, 0), "R") for grid in GRIDS] + [
    (GRIDS[2], (0, 1), "R"),
    (["RBR"], (0, 0), "R"),
]
# The cases, the `normalize` function and the advice of each exercise.
EXERCISES = {
    "matches": (list(product("RBW.", "R")), bool, advice.advise_matches),
    "neighbours": (
        list(product(GRIDS[1:3], [(0, 0), (1, 1), (2, 2)])),
        advice.normalize_cells,
        advice.advise_neighbours,
    ),
    "flood_fill": (SEARCHES, advice.normalize_cells, advice.advise_group),
    "recursive_fill": (SEARCHES, advice.normalize_cells, advice.advise_group),
    "distances": (SEARCHES, advice.normalize_distances, advice.advise_distances),
    "find_sets": ([(grid,) for grid in GRIDS], advice.normalize_sets, advice.advise_sets),
    "run_length": (list(product(["", "BR", "RWB", "."], "R")), int, advice.advise_run_length),
}
# Mistakes that no change of a single node makes.
EDITS = [
    ("popleft", "pop"),
    ("steps[current] + 1", "abs(row - start[0]) + abs(column - start[1])"),
    ("[start], {start}", "[start], set()"),
    ("(row, column + 1)]", "(row, column + 1), (row + 1, column + 1)]"),
    ("(row, column + 1)]", "(row, column + 1), (row, column + 2)]"),
    (
        '    for color in "BYRP":\n        done = set()',
        '    done = set()\n    for color in "BYRP":',
    ),
]
SWAPS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.GtE: ast.Gt, ast.In: ast.NotIn, ast.NotIn: ast.In}
SWAPS |= {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.And: ast.Or, ast.Or: ast.And}
SWAPPED_NAMES = {"row": "column", "column": "row", "r": "c", "c": "r", "current": "start"}


def changed_nodes(node):
    match node:
        case ast.BoolOp(values=values):
            return values
        case ast.Constant(int(n)):
            return [ast.Constant(n + 1), ast.Constant(n - 1)]
        case ast.Constant(str()):
            return [ast.Constant("."), ast.Constant("B")]
        case ast.Name(name, ast.Load()) if name in SWAPPED_NAMES:
            return [ast.Name(SWAPPED_NAMES[name], ast.Load())]
        case ast.Expr():
            return [ast.Pass()]
    return [SWAPS[type(node)]()] if type(node) in SWAPS else []


def mutations(source):
    """The source with one node changed, in every way."""
    tree = ast.parse(source)
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            for index, node in enumerate(value if isinstance(value, list) else [value]):
                for new in changed_nodes(node):
                    is_list = isinstance(value, list)
                    setattr(
                        parent,
                        field,
                        [*value[:index], new, *value[index + 1 :]] if is_list else new,
                    )
                    yield ast.unparse(tree)
                setattr(parent, field, value)
    yield from (source.replace(old, new) for old, new in EDITS if old in source)


def mutants(name):
    """The solution with a mistake in it, or in one of its helpers."""
    sources = {each: inspect.getsource(getattr(solution, each)) for each in EXERCISES}
    helpers = ["matches", "neighbours"] * (name not in ("matches", "neighbours", "run_length"))
    helpers += ["flood_fill"] * (name == "find_sets")
    namespace = dict(vars(solution))
    for each in sources.values():
        exec(each, namespace)
    for changed in name, *helpers:
        original = namespace[changed]
        for source in mutations(sources[changed]):
            exec(source, namespace)
            yield namespace[name]
        namespace[changed] = original


def sentences(phrase):
    """The key and the values of the phrase, and of each phrase inside it."""
    yield phrase.key.removeprefix("exercise."), phrase.values
    for value in phrase.values.values():
        if isinstance(value, Phrase):
            yield from sentences(value)


def touch(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def claims(wrong, right, case, values, subject):
    """What each sentence says, by its key. `subject` is the colour and the cells it is about."""
    grid, (color, given) = case[0], subject
    cell, beside, other = (
        literal_eval(values.get(k, "(9, 9)")) for k in ("cell", "beside", "other")
    )
    inside = 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0])
    marble = grid[cell[0]][cell[1]] if inside else None

    def group(start):
        return solution.flood_fill(grid, start, color)

    def lacks(down, across):
        return cell in right - wrong and cell == (case[1][0] + down, case[1][1] + across)

    def missing_sets():
        return [s for c, s in right if (c, s) not in wrong and c == color and cell in s]

    def missing(letter):
        return marble == letter and cell not in given and beside in given and touch(cell, beside)

    return {
        "matches.joker": lambda: case[0] == "W" and not wrong,
        "matches.own": lambda: case[0] == case[1] and not wrong,
        "matches.gap": lambda: case[0] == "." and wrong,
        "matches.other": lambda: case[0] not in (case[1], "W", ".") and wrong,
        "neighbours.itself": lambda: case[1] in wrong,
        "neighbours.no_side": lambda: cell in wrong and not touch(cell, case[1]),
        "neighbours.above": lambda: lacks(-1, 0),
        "neighbours.below": lambda: lacks(1, 0) and values["rows"] == len(grid),
        "neighbours.left": lambda: lacks(0, -1),
        "neighbours.right": lambda: lacks(0, 1) and values["columns"] == len(grid[0]),
        "neighbours.holds": lambda: cell in right - wrong,
        "search.outside": lambda: cell in given and not inside,
        "search.negative": lambda: cell in given and min(cell) < 0,
        "search.stranger": lambda: cell in given and inside and marble not in (color, "W"),
        "search.corner": lambda: (
            cell in given
            and not any(touch(cell, each) for each in right)
            and any(abs(cell[0] - r) == abs(cell[1] - c) == 1 for r, c in right)
        ),
        "search.apart": lambda: cell in given and case[1] not in group(cell),
        "search.no_start": lambda: case[1] not in given,
        "search.missing": lambda: missing(color),
        "search.missing_joker": lambda: missing("W"),
        "distances.entries": lambda: set(wrong) != set(right),
        "distances.start": lambda: wrong[case[1]] != 0,
        "distances.all_zero": lambda: set(wrong.values()) == {0},
        "distances.fewest": lambda: (
            values["right"] == right[cell] != wrong[cell] == int(values["wrong"])
        ),
        "distances.shortcut": lambda: any(wrong[each] < right[each] for each in right),
        "distances.detour": lambda: all(
            wrong[a] >= right[a]
            and (a == case[1] or any(touch(a, b) and wrong[b] == wrong[a] - 1 for b in wrong))
            for a in wrong
        ),
        "find_sets.too_small": lambda: len(given) < 3 and given in [cells for _, cells in wrong],
        "find_sets.no_group": lambda: (color, given) in wrong and (color, given) not in right,
        "find_sets.apart": lambda: {cell, other} <= set(given) and other not in group(cell),
        "find_sets.twice": lambda: sum(c == color and cell in s for c, s in wrong) > 1,
        "find_sets.missing": lambda: list(map(len, missing_sets())) == [values["size"]],
        "find_sets.only_jokers": lambda: {grid[r][c] for r, c in missing_sets()[0]} == {"W"},
        "find_sets.shared_joker": lambda: any(
            grid[r][c] == "W" and (r, c) in cells
            for r, c in missing_sets()[0]
            for _, cells in wrong
        ),
        "run_length.empty": lambda: case[0] == "",
        "run_length.first": lambda: case[0][0] == values["marble"] and right == 0,
        "run_length.rest": lambda: (
            right
            == 1 + values["n"]
            == 1 + solution.run_length(literal_eval(values["rest"]), case[1])
        ),
    }


def wrong_results(name):
    cases, normalize, _ = EXERCISES[name]
    for function, case in ((each, case) for each in mutants(name) for case in cases):
        call = call_with_limits(
            function, *copy.deepcopy(case), max_lines=6000 if name == "find_sets" else 1200
        )
        right = normalize(getattr(solution, name)(*case))
        with suppress(*FORM_ERRORS):
            wrong = right if call.failure else normalize(call.value)
            if wrong != right:
                yield wrong, right, case


def test_each_sentence_is_true_and_each_is_met():
    met, known = set(), set()
    for name, (_, _, advise) in EXERCISES.items():
        for wrong, right, case in wrong_results(name):
            parts = list(sentences(advise(wrong, right, *case)))
            values = {key: value for _, each in parts for key, value in each.items()}
            given = literal_eval(values["cells"]) if "cells" in values else wrong
            subject = values.get("color", case[-1]), given
            table = claims(wrong, right, case, values, subject)
            for key, _ in parts:
                assert table[key](), (key, values, wrong, case)
                met.add(key)
            known = table.keys()
    assert met == known
