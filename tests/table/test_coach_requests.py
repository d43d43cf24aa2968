"""Hints, reviews and second tries, as a page asks for them."""

import json
import subprocess
import sys

import pytest
from games import at, played, reshuffled

from plopp_widget import Drop, Game, Puzzle, Rules, explain, rank_moves, review
from plopp_widget.formats.notation import move_from_dict, move_to_dict
from plopp_widget.table import advice
from plopp_widget.table.dispatch import answer
from plopp_widget.table.snapshot import to_json
from plopp_widget.table.table import Table

pytestmark = pytest.mark.xdist_group("test_bots")

JAMMED = "plopp1-erj3hymbuh3lbbk75wpbixa6c5kqnkvhlcxwdq4f3nxfg"


@pytest.fixture(autouse=True)
def compiled():
    rank_moves(Game())


def reply_to(table, do, **fields):
    message = {"do": do, "revision": table.now().revision, **fields}
    return json.loads(to_json(answer(table, message)))


def ask(table, do, **fields):
    reply = reply_to(table, do, **fields)
    assert not reply["problem"]
    return reply["answer"]


def reviewed(table, player=0):
    while (result := ask(table, "review", player=player))["moves"] is None:
        assert result["done"] < 1
    return result["moves"]


def test_a_hint_gives_the_reason_of_explain_and_its_line_in_pictures():
    table = Table(at("...Y./RR.YB", ["RY"], turns=1), language="de")
    hint = ask(table, "hint")
    move = move_from_dict(hint["move"])
    assert hint["text"] == str(explain(table.game, move, language="de"))
    first, *pops, last = hint["slides"]
    assert first["rows"] == list(table.game.runways[0].rows)
    assert sorted(slide["text"] for slide in pops) == ["3× Gelb ploppt.", "3× Rot ploppt."]
    assert last["rows"][-1] == "....B"


def test_a_hint_shows_nothing_of_the_piles():
    for seed in range(8):
        game = played(seed, 12, advanced=True)
        assert ask(Table(game), "hint") == ask(Table(reshuffled(game)), "hint")


def test_a_quick_hint_does_not_wait_for_the_compiler_and_is_improved_after_it(monkeypatch):
    table = Table(Game(JAMMED).at(19))
    with monkeypatch.context() as compiling:
        compiling.setattr(advice, "is_ready", lambda: False)
        compiling.setattr(advice, "will_be_ready", lambda: True)
        quick = ask(table, "hint")
        assert quick["mayImprove"]
        assert ask(table, "improve", move=quick["move"]) == {"waiting": True, "hint": None}
    best = ask(table, "hint")
    assert not best["mayImprove"]
    assert ask(table, "improve", move=best["move"]) == {"waiting": False, "hint": None}
    assert ask(table, "improve", move=move_to_dict(Drop(0, 0, 3)))["hint"] == best


def test_a_review_does_not_wait_for_the_compiler_and_is_thorough_after_it(monkeypatch):
    table = Table(played(1, 2))
    with monkeypatch.context() as compiling:
        compiling.setattr(advice, "is_ready", lambda: False)
        hasty = reviewed(table)
        assert ask(table, "review", player=0)["hasty"]
    assert hasty != reviewed(table) == reviewed(Table(table.game))
    assert not ask(table, "review", player=0)["hasty"]


def test_the_page_is_told_once_that_the_rule_of_thumb_stands_in(recwarn):
    table = Table(rules=Rules(width=6), seed=1)
    move = ask(table, "hint")["move"]
    assert ["train_expert" in notice for notice in table.notices] == [True]
    ask(table, "play", move=move)
    ask(table, "hint")
    reviewed(table)
    assert not table.notices
    assert not recwarn


def test_the_review_is_that_of_python_and_tells_of_the_jam():
    table = Table(JAMMED)
    moves, frame = reviewed(table), review(table.game, 0)
    for column in "number", "expected", "loss", "luck":
        assert [move[column] for move in moves] == list(frame[column])
    sides = ask(table, "compare", number=19)
    assert "jammed" in sides["played"]["text"]
    assert "jammed" not in sides["better"]["text"]
    assert sides["played"]["slides"][-1]["rows"] == list(table.game.at(20).runways[0].rows)


@pytest.mark.parametrize("moves", [17, 1000], ids=["unfinished", "finished"])
def test_each_costly_move_has_a_reason_of_its_own_and_the_turn_as_it_was_played(moves):
    game = played(3, moves, advanced=True)
    table = Table(game)
    costly = [move["number"] for move in reviewed(table) if move["costly"]]
    assert len(costly) > 8
    for number in costly:
        sides = ask(table, "compare", number=number)
        assert sides["played"]["text"] != sides["better"]["text"]
        later = [n for n, step in enumerate(game.steps) if step.turn > game.steps[number].turn]
        if later:
            assert sides["played"]["slides"][-1]["rows"] == list(game.at(later[0]).runways[0].rows)


def test_a_second_try_is_judged_without_giving_the_answer_away():
    table = Table(JAMMED)
    ask(table, "retry", number=19)
    assert ask(table, "second_try") is None
    best = ask(table, "hint")
    table.play(Drop(0, 0, 3))
    verdict = ask(table, "second_try")
    assert "points better. The runway is jammed" in verdict
    assert "column" not in verdict
    ask(table, "undo")
    ask(table, "play", move=best["move"])
    assert ask(table, "second_try") in (
        "Well done: the coach has nothing better.",
        "Good so far. Finish the turn.",
    )


@pytest.mark.parametrize(
    ("puzzle", "first", "second"),
    [
        (
            Puzzle.generate(11),
            "The next set to pop is yellow, with 3 marbles.",
            "card 1 turned 270°",
        ),
        (Puzzle(".R.../RY.R.", "BP YYR", goal="clear"), "Use card 2. The next", "card 2 turned"),
        (
            Puzzle("R....", "R", tokens=["red"], goal="clear"),
            "Begin with the red token.",
            "a red token",
        ),
    ],
    ids=["one card", "two cards", "token"],
)
def test_a_puzzle_hints_in_two_stages(puzzle, first, second):
    table = Table(puzzle)
    nudge, whole = (ask(table, "hint", stage=stage) for stage in (0, 1))
    assert nudge["text"].startswith(first)
    assert nudge["move"] is None
    assert not {"column", "rotation"} & set(nudge["hold"])
    assert second in whole["text"]
    assert move_from_dict(whole["move"]) == puzzle.solution[0]


def test_a_puzzle_that_has_gone_astray_says_so():
    table = Table(Puzzle.generate(1, "hard"))
    puzzle = table.sitting.puzzle
    tokens = table.game.legal_moves()[::-1]
    table.play(next(move for move in tokens if not puzzle.way_on(table.game.after(move))))
    assert "Undo first" in ask(table, "hint")["text"]


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("hint", {}, "for a person who is to move"),
        ("review", {"player": 2}, "must be from 0 to 1"),
        ("compare", {"number": -1}, "must be from 0 to"),
        ("retry", {"number": "3"}, "must be a whole number"),
    ],
)
def test_a_wrong_request_is_refused(do, fields, cause):
    assert cause in reply_to(Table(JAMMED), do, **fields)["problem"]["text"]


@pytest.mark.parametrize("do", ["hint", "improve", "review", "compare", "retry", "second_try"])
def test_a_fair_game_gets_no_advice(do):
    move = move_to_dict(Drop(0, 0, 0))
    fields = {"improve": {"move": move}, "review": {"player": 0}, "compare": {"number": 0}}
    fields["retry"] = {"number": 0}
    problem = reply_to(Table(played(1, 3), allow_hints=False), do, **fields.get(do, {}))["problem"]
    assert problem["key"] in ("problem.no_hints", "problem.no_review")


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
assert result["hasty"] and len(result["moves"]) == 1
assert ask("compare", number=0)["better"]["slides"]
assert review(game, effort=0)[0].loss == explain(game.at(0), game.moves[0], effort=0).loss > 0
"""


def test_the_coach_needs_numpy_alone():
    subprocess.run([sys.executable, "-c", WITH_NUMPY_ALONE], check=True)
