"""A table's advice without the compiled search, or without weights for the game's rules."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from games import played
from tables import GAME_WITH_A_JAM, against_bot, ask, whole_review

from plopp_widget import Drop, Game, Rules, rank_moves
from plopp_widget.formats.notation import move_to_dict
from plopp_widget.table import advice
from plopp_widget.table.table import Table

pytestmark = pytest.mark.xdist_group("test_bots")
STILL_COMPILING = SimpleNamespace(is_compiled=False, compile_in_background=lambda: None)


@pytest.fixture(autouse=True)
def compiled_search():
    rank_moves(Game())


def test_a_quick_hint_does_not_wait_for_the_compiler_and_is_improved_after_it(monkeypatch):
    table = Table(Game(GAME_WITH_A_JAM).at(19))
    with monkeypatch.context() as compiling:
        compiling.setattr(advice, "SEARCH", STILL_COMPILING)
        quick = ask(table, "hint")
        assert quick["mayImprove"]
        assert ask(table, "improve", move=quick["move"]) == {"waiting": True, "hint": None}
    best = ask(table, "hint")
    assert not best["mayImprove"]
    assert ask(table, "improve", move=best["move"]) == {"waiting": False, "hint": None}
    assert ask(table, "improve", move=move_to_dict(Drop(0, 0, 3)))["hint"] == best


def test_a_review_does_not_wait_for_the_compiler_and_is_redone_after_it(monkeypatch):
    table = Table(played(1, 2))
    with monkeypatch.context() as compiling:
        compiling.setattr(advice, "SEARCH", STILL_COMPILING)
        shortened = whole_review(table)
        assert ask(table, "review", player=0)["shortened"]
    assert shortened != whole_review(table) == whole_review(Table(table.game))
    assert not ask(table, "review", player=0)["shortened"]


def test_under_a_house_rule_a_hint_and_every_review_say_that_they_are_rough():
    table = Table(rules=Rules(diagonals=True), seed=1)
    ask(table, "hint")
    assert table.notices == ("The coach has not learnt these rules, so its advice is rough.",)
    assert [ask(each, "review", player=0)["standIn"] for each in (table, Table())] == [True, False]


def test_the_page_is_told_once_that_the_rule_of_thumb_gives_the_advice(recwarn):
    table = Table(rules=Rules(width=6), seed=1)
    move = ask(table, "hint")["move"]
    assert ["train_expert" in notice for notice in table.notices] == [True]
    ask(table, "play", move=move)
    ask(table, "hint")
    whole_review(table)
    assert not table.notices
    assert not recwarn


WITH_NUMPY_ALONE = """
import sys, threading
sys.modules.update(dict.fromkeys(["numba", "pandas", "matplotlib"]))
del threading.Thread.start

from plopp_widget import Game, explain, review
from plopp_widget.table.dispatch import answer
from plopp_widget.table.table import Table

def ask(do, **fields):
    reply = answer(table, {"do": do, "revision": table.now().revision, **fields})
    assert not reply["problem"], reply
    return reply["answer"]

game = Game(seed=7)
game.drop(0, 0, 0)
table = Table(game)
assert not ask("improve", move=ask("hint")["move"])["waiting"]
result = ask("review", player=0)
assert result["shortened"] and len(result["moves"]) == 1
assert ask("compare", number=0)["better"]["slides"]
assert review(game, effort=0)[0].loss == explain(game.at(0), game.moves[0], effort=0).loss > 0
"""


def test_the_coach_needs_no_library_but_numpy_and_no_thread():
    subprocess.run([sys.executable, "-c", WITH_NUMPY_ALONE], check=True)


@pytest.mark.parametrize(
    ("bot", "compiles"), [("expert", True), ("skilled", True), ("greedy", False)]
)
def test_a_bot_that_searches_is_compiled_while_the_player_thinks(bot, compiles, monkeypatch):
    started = []
    monkeypatch.setattr(advice.SEARCH, "compile_in_background", lambda: started.append(True))
    ask(against_bot(bot), "hello")
    assert bool(started) == compiles
