"""`allow_hints=False` and `allow_undo=False` hold against every request."""

import pytest
from games import played
from tables import ask, click, duel, refusal, upload, view

from plopp_widget import IllegalMove, Puzzle
from plopp_widget.table.requests import REQUESTS
from plopp_widget.table.table import Table

# They give no advice. Any other request must say what it needs.
HARMLESS = {
    *("hello", "bye", "play", "bot", "pause", "dismiss", "language", "history", "share"),
    *("download", "load", "new", "again", "puzzle", "back", "resume"),
}


@pytest.fixture
def fair():
    return click(duel(allow_hints=False, allow_undo=False), 2)


def test_every_request_is_harmless_or_guarded():
    assert {name for name, request in REQUESTS.items() if not request.needs} == HARMLESS


def test_every_guarded_request_is_refused_in_mid_game(fair):
    for name in REQUESTS.keys() - HARMLESS:
        assert refusal(fair, name) in ("problem.no_hints", "problem.no_review", "problem.no_undo")
    seen = view(fair)
    assert not any(seen[key] for key in ("allowHints", "allowUndo", "canUndo", "canReview"))


def test_the_tables_own_methods_are_refused_too(fair):
    for method in fair.undo, fair.redo, fair.restart, lambda: fair.seat_retry(0):
        with pytest.raises(IllegalMove, match="no move can be taken back"):
            method()


def test_an_earlier_state_does_not_come_back_by_any_way(fair):
    routes = [
        {"do": "load", "code": ask(fair, "share")["code"]},
        {"do": "load", "file": upload(ask(fair, "download")["text"])},
        {"do": "resume", "memo": view(fair)["memo"]["text"]},
        {"do": "new", "seats": [None, "greedy"], "seed": "7"},
        {"do": "new", "seats": [None], "seed": "7", "advanced": True},
    ]
    for later in lambda: click(fair), lambda: click(fair, 100), *[lambda: ask(fair, "again")] * 22:
        later()
        assert {refusal(fair, **route) for route in routes} == {"problem.played_before"}


def test_a_copy_cannot_be_played_out_to_scout_the_deal(fair):
    original = view(fair)["id"]
    ask(fair, "load", code=ask(fair, "share")["code"])
    click(fair, 100)
    assert refusal(fair, "back", id=original) == "problem.no_earlier_game"


def test_a_fair_game_can_be_left_and_gone_on_with(fair):
    game, memo = fair.game, view(fair)["memo"]["text"]
    ask(fair, "again")
    ask(click(fair), "back")
    assert fair.game is game
    restarted = duel(allow_undo=False)
    ask(restarted, "resume", memo=memo)
    assert restarted.game == game


def test_after_the_end_there_is_a_review_and_the_result_stands(fair):
    finished = click(fair, 100).game
    assert view(fair)["canReview"]
    fair.seat_retry(4)
    assert view(click(fair))["canReview"]
    ask(fair, "back")
    assert fair.game is finished and finished.over
    ask(fair, "load", code=played(7, players=2).share_code())  # a classmate's game of this deal


def test_a_puzzle_has_one_try():
    table = Table(allow_undo=False)
    ask(table, "puzzle", level="easy", seed="1")
    click(table, 10)
    assert refusal(table, "restart") == "problem.no_undo"
    assert refusal(table, "puzzle", level="easy", seed="1") == "problem.played_before"
    with pytest.raises(IllegalMove):
        table.seat_retry(0)
    ask(table, "puzzle")
    assert table.sitting.puzzle == Puzzle.generate(2)
