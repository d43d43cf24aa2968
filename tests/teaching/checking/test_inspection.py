"""In a notebook, a check knows how the answer was made."""

import builtins
import math
import sys
from types import ModuleType

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from plopp_widget import Exercise
from plopp_widget.teaching.exercises.catalogue import EXERCISES

FIRST_CELL = """
import math
from fractions import Fraction
from plopp_widget import Exercise, Game, Position, check_exercise, counting, start_lesson
game = Game(seed=1, start=Position(runways=["R.B.."]))
pairs = Exercise("pairs", 10, variable="n", shortcuts=["comb", "len"], mistakes={6: "A sum."})
other = Exercise("other", 10)
start_lesson([pairs])
"""
CHECK = "feedback = pairs.check(n)"


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    config = Config({"HistoryManager": {"enabled": False}})
    with pytest.MonkeyPatch.context() as patch:  # IPython changes these for good
        patch.setitem(sys.modules, "__main__", sys.modules["__main__"])
        for name in "__IPYTHON__", "display":
            patch.setattr(builtins, name, None, raising=False)
        folder = str(tmp_path_factory.mktemp("ipython"))
        shell = InteractiveShell.instance(config=config, ipython_dir=folder)
        shell.showtraceback = lambda *arguments, **options: None
        yield shell
        InteractiveShell.clear_instance()


@pytest.fixture
def run(shell):
    """Run cells in a new notebook, and return its variables."""

    def run(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=True)
        return shell.user_ns

    shell.reset()
    run(FIRST_CELL)
    return run


@pytest.mark.parametrize(
    ("cells", "borrowed"),
    [
        (["n = math.comb(5, 2)"], "math.comb"),
        (["p = math.comb(5, 2)", "q = p", "p = 0", "n: int = q"], "math.comb"),
        (["from math import comb as c", "n = c(5, 2)"], "math.comb"),
        (["n = len(range(10))"], "len"),
        (["def f():\n  from math import comb\n  return comb(5, 2)", "n = f()"], "math.comb"),
        (["def f(): return p", "p = math.comb(5, 2)", "n = f()"], "math.comb"),
        (["n = 0\nfor _ in range(math.comb(5, 2)):\n  n += 1"], "math.comb"),
        (["n = math.comb(5, 2)", "n += 0"], "math.comb"),
        (["p = []\np.append(math.comb(5, 2))\nn, = p"], "math.comb"),
        (["p = {}\np[0] = math.comb(5, 2)\np[1] = 0\nn = p[0]"], "math.comb"),
        (["%time n = math.comb(5, 2)"], "math.comb"),
        (["%%time\nn = math.comb(5, 2)"], "math.comb"),
        (["n = math.comb(5, 2)", "n = 5 * * 4", "n = misspelt", "1 / 0\nn = 10"], "math.comb"),
        (["n = math.comb(5, 2)", "n = 5 * 4 // 2"], ""),
        (["n = math.comb(5, 2)", "n = 10\n1 / 0"], ""),
        (["n = 10", "n = math.comb(5, misspelt)"], ""),
        (["n = 10\nprint(n == math.comb(5, 2))"], ""),
        (["n, theirs = 10, math.comb(5, 2)"], ""),
        (["p = 10", "n = p", "p = math.comb(5, 2)"], ""),
        (["p = math.comb(5, 2)", "n = sum(p for p in range(5))"], ""),
        (["def f(): return comb(5)", "def comb(k): return k and k - 1 + comb(k - 1)\nn = f()"], ""),
    ],
)
def test_the_statement_that_last_gave_the_answer_decides(run, cells, borrowed):
    variables = run(*cells)
    between_cells = variables["pairs"].check(variables["n"])
    for feedback in between_cells, run(CHECK)["feedback"]:
        assert (feedback.ok, ", ".join(feedback.borrowed)) == (True, borrowed)


def test_only_the_lines_before_a_check_count(run):
    variables = run(
        "n = 10\nfirst = pairs.check(n)\nn = math.comb(5, 2); second = pairs.check(\n  answer=n)\n"
        "third = pairs.check(10)\nn = 10"
    )
    flags = [variables[name].borrowed for name in ("first", "second", "third")]
    assert flags == [(), ("math.comb",), ()]


def test_grading_can_check_again_what_a_check_was_given(run):
    variables = run("mine = math.comb(5, 2)", "pairs.check(mine)", "other.check(10)")
    assert variables["pairs"].check(10).borrowed == ("math.comb",)
    assert run("n = 10")["pairs"].check(10).borrowed == ()


def test_the_student_is_told_that_a_shortcut_earns_no_point(run):
    feedback = run('f = check_exercise("pop_chance", counting.pop_chance(game))')["f"]
    assert (feedback.ok, feedback.borrowed) == (True, ("counting.pop_chance",))
    assert "earns no point, because the work is done by counting.pop_chance" in repr(feedback)


def test_a_function_that_calls_a_shortcut_is_flagged(run):
    variables = run(
        "count = Exercise('count', lambda k: k * (k - 1) // 2, [(5,)], shortcuts=['comb'])",
        "def mine(k):\n  return math.comb(k, 2)\nfeedback = count.check(mine)",
    )
    assert variables["feedback"].borrowed == ("math.comb",)


MINE = "def factorial(n): return math.prod(range(1, n + 1))"


@pytest.mark.parametrize(
    ("cell", "borrowed"),
    [
        ("from mine import factorial", ""),
        ("from mine import *", ""),
        ("import mine\ndef factorial(n): return mine.factorial(n)", ""),
        ("import math as m\ndef factorial(n): return m.factorial(n)", "m.factorial"),
        ("def factorial(n):\n  import math as m\n  return m.factorial(n)", "math.factorial"),
        ("from math import *\ndef factorial(n): return perm(n)", "perm"),
        ("from math import *", "math.factorial"),
        (f"{MINE}\nfrom math import *", "math.factorial"),
    ],
)
def test_a_dotted_shortcut_is_that_very_function(run, monkeypatch, cell, borrowed):
    monkeypatch.setitem(sys.modules, "mine", mine := ModuleType("mine"))
    exec(f"import math\n{MINE}", vars(mine))
    feedback = run(cell, "feedback = check_exercise('factorial', factorial)")["feedback"]
    assert (feedback.ok, ", ".join(feedback.borrowed)) == (True, borrowed)


def test_an_answer_that_is_the_shortcut_needs_no_history():
    assert EXERCISES["choose"].check(math.comb).borrowed == ("math.comb",)
    assert Exercise("size", len, [("ab",)], shortcuts=["len"]).check(len).borrowed == ("len",)


def test_a_caret_in_a_value_gets_the_advice_on_powers(run):
    assert run("p = 2^4", "n = p", CHECK)["feedback"].message.endswith("2⁴ is `2**4`.")
    assert run("n = 2 + 4", CHECK)["feedback"].message.endswith("A sum.")


def test_the_flag_says_whose_solution_was_borrowed():
    matches = EXERCISES["matches"]
    assert matches.check(matches.reference, "de").borrowed == ("Plopps Musterlösung",)

    def double(number):
        return 2 * number

    feedback = Exercise("twice", double, [(1,)]).check(lambda number: double(number))
    assert feedback.borrowed == ("double (the reference solution)",)
