"""Students' answers for tests, made by editing the solutions."""

from plopp_widget.teaching.notebooks.writing import SOLUTIONS, solution_script

SCRIPTS = list(map(solution_script, SOLUTIONS))
IMPORTS = """
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product
from plopp_widget import Game, Position, counting
"""


def edited_solution(exercise, old="", new=""):
    """The exercise's solution, with `old` replaced by `new`.

    If the solution does not contain `old`, it is replaced in the earlier solutions of the lesson.
    """
    earlier, solution = _split_script(exercise)
    if old in solution:
        solution = solution.replace(old, new)
    else:
        assert old in earlier, f"{old!r} is not in the solution"
        earlier = earlier.replace(old, new)
    return _run(earlier + solution)[exercise]


def own_answer(exercise, code):
    """The answer that a `def` or an expression gives, after the lesson's earlier solutions."""
    earlier, _ = _split_script(exercise)
    definition = code if code.lstrip().startswith("def ") else f"{exercise} = {code}"
    return _run(earlier + definition)[exercise]


def _split_script(exercise):
    """The code that comes before the exercise's solution, and that solution."""
    heading = f"# %% {exercise}\n"
    (script,) = (each for each in SCRIPTS if heading in each)
    earlier, rest = script.split(heading)
    return earlier, rest.partition("# %% ")[0]


def _run(code):
    namespace = {}
    exec(IMPORTS + code, namespace)
    return namespace
