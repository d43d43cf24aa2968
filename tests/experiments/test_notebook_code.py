"""Which statements of a notebook a league runs, and what the bot is afterwards."""

import signal

import pytest

from plopp_widget.experiments.referee.notebook_code import bot_script
from plopp_widget.experiments.referee.scripts import run_script

BOT = "def bot(game, rng):\n    return weight"
FIRST = "def bot(game, rng): return w[0]"
SETTER = "def set_weight():\n    global weight\n    weight = 7"
SLOW = "def duel(*bots):\n    raise SystemError('this would take minutes')"


@pytest.fixture(autouse=True)
def own_interrupt_handler():
    handler = signal.getsignal(signal.SIGINT)
    yield
    signal.signal(signal.SIGINT, handler)


def load(*cells, seconds=3600):
    """What the bot returns, and the lines that failed while it was loaded."""
    namespace = {}
    failures = run_script(bot_script(cells).source, "Ada", namespace, seconds)
    return namespace["bot"](None, None), [line for line, _ in failures]


@pytest.mark.parametrize(
    "cells",
    [
        ["weight = 1", BOT, "weight = 7"],
        ["base = 3", "def more(): return base + 4", "weight = more()", BOT],
        ["weight = base + 4", "base = 3", BOT],
        ["a, (weight, b) = 1, (3, 2)", "weight += 4", BOT],
        ["w = {}", "w['a'] = 3", "w.update(b=4)", "bot = lambda game, rng: sum(w.values())"],
        ["def setup():\n    global weight\n    weight = 7", "setup()", BOT],
        ["w = []\ndef fill(it): it.append(7)\nfill(w)", "def bot(game, rng): return w[0]"],
        ["w = []\ndef fill(): w.append(7)\nfill()", "def bot(game, rng): return w[0]"],
        ["class Bot:\n    def __call__(self, game, rng): return 7", "bot = Bot()"],
        ["from math import floor, no_such_name", "weight = floor(7.5)", BOT],
        ["from math import *", "weight = floor(7.5)", BOT],
        ["try:\n    import no_such_module\nexcept ImportError:\n    weight = 7", BOT],
        ["for weight in range(99):\n    if weight == 7:\n        break", BOT],
        ["weight = 1", SETTER, "x = set_weight()", BOT],
        ["weight = 1", SETTER, "print([set_weight()])", BOT],
        [
            "weight = 1",
            SETTER,
            "def setup(n): return n and setup(0) or set_weight()",
            "x = setup(1)",
            BOT,
        ],
        ["w = [1, 7]", "del w[0]", FIRST],
        ["w = [1, 7]", "x = w.pop(0)", FIRST],
        ["w = []\ndef fill(it): it.append(7)\ndef go(to): fill(it=to)\nx = go(w)", FIRST],
        ["weight = 1", "print(weight := 7)", BOT],
        # What IPython accepts
        ["weight = 1", "%time weight = 7", "%timeit weight = 2", "%%timeit\nweight = 3", BOT],
        ["weight = %time 3 + 4", "def bot(game, rng):\n    !ls\n    return weight"],
        ["%pip install x\n!ls\nfiles = !ls\nbot?\nweight = 7\nif weight:\n    %time 1", BOT],
        ["%%time\nweight = (15\n% 8)", BOT],
        ["  weight = 7\r\n  other = 1", "await piplite.install('x')", BOT],
        # What does not concern the bot
        ["weight = 7", SETTER.replace("7", "1"), "later = lambda: set_weight()", BOT],
        ["weight = 7", "def duel():\n    weight = 1 / 0", "def go(): duel()", "x = go()", BOT],
        ["weight = 7", "1 / 0", "name = input()", "while True: pass", "oops(", "return 1", BOT],
        ["weight = 7", BOT, SLOW, "game = duel()", "rng = duel()", "duel(bot, weight)"],
        [BOT, SLOW, "for weight in 1, 7:\n    result = duel(bot)\n    print(result)"],
        ["weight = 7", BOT, SLOW, "results = [duel(bot) for weight in (1, 2)]"],
        ["import time\nweight = 7 if time else 0\ntime.no_such_function()", BOT],
        ["weight = 7", BOT, SLOW, "for bot in [duel]:\n    duel(bot)", "del bot", "%reset -f"],
        ["def rate(): return 7", "def bot(game, rng): return rate()", "rate = 0.5\nbot = 3"],
        ["def bot(game, rng): return sum([3, 4])", "sum = 0"],
        ["weight = 7", BOT, "weight = ...", "def bot(game, rng):\n    if ...:\n        return 1"],
    ],
)
def test_the_bot_gets_what_it_needs_and_nothing_else_runs(cells):
    assert load(*cells) == (7, [])


def test_a_function_that_rebinds_its_parameter_does_not_change_the_bot():
    measure = "def measure(bot):\n    bot = wrap(bot)\nresult = measure(bot)"
    assert load("weight = 7", BOT, measure) == (7, [])


def test_a_failed_statement_is_reported_or_is_the_error_if_it_leaves_a_name_unset():
    assert load("weight = 7", "weight = 1 / 0", BOT) == (7, ["weight = 1 / 0"])
    with pytest.raises(ZeroDivisionError):
        load("weight = 1 / 0", BOT)


def test_a_failed_call_whose_result_the_bot_does_not_need_is_only_reported():
    assert load(f"{SETTER}\n    1 / 0", "x = set_weight()", BOT) == (7, ["x = set_weight()"])


@pytest.mark.parametrize("start", ["", "\n\n", "%%time\n", "!ls\n"])
def test_a_syntax_error_quotes_its_line(start):
    errors = bot_script([f"{start}x = 1\ndef bot()\n    return 1"]).syntax_errors
    assert errors == {"bot": "SyntaxError: expected ':' (in bot: def bot())"}


def test_an_endless_statement_that_the_bot_depends_on_is_stopped():
    assert load("while True:\n    weight = 7", BOT, seconds=0.5) == (7, ["while True:"])


def test_three_dots_and_syntax_errors_count_only_in_what_the_bot_needs():
    script = bot_script(
        [
            "def rate(array): return array[..., 0] + guess() + pairs()",
            "def guess(): return ...",
            "def unused(): return ...",
            "def pairs()\n    return 1",
            "def other()\n    return 1",
            "def bot(game, rng): return rate(game)",
        ]
    )
    assert script.unfinished == ("guess",)
    assert script.syntax_errors == {"pairs": "SyntaxError: expected ':' (in pairs: def pairs())"}


def test_a_cell_that_python_cannot_even_parse_is_passed_over():
    assert load("weight = 7", "\0", "(" * 1000, "x = " + "1+" * 10_000 + "1", BOT) == (7, [])
