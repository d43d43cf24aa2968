"""`allow_hints=False` and `allow_undo=False` cannot be got around by any request."""

import pytest
from games import played
from tables import against_bot, ask, click, recent_ids, refusal, upload, view

from plopp_widget import IllegalMove, Puzzle
from plopp_widget.table.dispatch import REQUESTS
from plopp_widget.table.table import Table

# These requests neither advise nor undo. Any other must name a permission in `needs`.
ALWAYS_ALLOWED = {
    *("hello", "bye", "play", "bot", "pause", "dismiss", "language", "history", "share"),
    *("download", "load", "new", "again", "puzzle", "back", "resume"),
}


@pytest.fixture(params=["table", "game"])
def fair(request):
    """A fair table, or a fair game at a table that allows everything."""
    if request.param == "table":
        return click(against_bot(allow_hints=False, allow_undo=False), 2)
    table = Table()
    ask(table, "new", seats=[None, "greedy"], seed="7", fair=True)
    return click(table, 2)


def settings(table):
    return view(table)["allowHints"], view(table)["allowUndo"]


def test_every_request_is_always_allowed_or_needs_a_permission():
    assert {name for name, request in REQUESTS.items() if not request.needs} == ALWAYS_ALLOWED


def test_every_request_that_needs_a_permission_is_refused_in_mid_game(fair):
    for name in REQUESTS.keys() - ALWAYS_ALLOWED:
        assert refusal(fair, name) in ("problem.no_hints", "problem.no_review", "problem.no_undo")
    seen = view(fair)
    assert not any(seen[key] for key in ("allowHints", "allowUndo", "canUndo", "canReview"))


def test_the_tables_own_methods_are_refused_too(fair):
    for method in fair.undo, fair.redo, fair.restart, lambda: fair.retry(0):
        with pytest.raises(IllegalMove, match="no move can be taken back"):
            method()


def test_an_earlier_state_cannot_be_brought_back_by_any_route():
    fair = click(against_bot(allow_hints=False, allow_undo=False), 2)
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


def test_playing_a_copy_to_the_end_closes_the_way_back_to_the_original(fair):
    original = view(fair)["id"]
    ask(fair, "load", code=ask(fair, "share")["code"])
    click(fair, 100)
    assert refusal(fair, "back", id=original) == "problem.no_earlier_game"


def test_a_fair_game_can_be_left_and_resumed(fair):
    game, memo = fair.game, view(fair)["memo"]["text"]
    ask(fair, "again")
    ask(click(fair), "back")
    assert fair.game is game
    restarted = against_bot(allow_undo=False)
    ask(restarted, "resume", memo=memo)
    assert restarted.game == game


def test_a_finished_game_can_be_reviewed_and_retried_and_its_result_stands(fair):
    finished = click(fair, 100).game
    assert view(fair)["canReview"]
    fair.retry(4)
    assert view(click(fair))["canReview"] and settings(fair) == (False, False)
    ask(fair, "back")
    assert fair.game is finished and finished.over
    ask(fair, "load", code=played(7, players=2).share_code())  # a classmate's game of this deal


def test_fair_settings_stay_with_their_game(fair):
    code, memo = ask(fair, "share")["code"], view(fair)["memo"]["text"]
    for request in {"do": "load", "code": code}, {"do": "resume", "memo": memo}:
        table = Table()
        ask(table, **request)
        assert settings(table) == (False, False)
        ask(click(table), "again")
        assert settings(table) == (False, False)
        assert refusal(table, **request) == "problem.played_before"
        ask(table, "new", seats=[None], seed="7")
        assert settings(table) == (True, True)
        ask(table, "back")
        assert settings(table) == (False, False)


def test_no_game_allows_more_than_its_table():
    table, other = Table(allow_hints=False), click(Table(seed=1, names=["Ada"]))
    for request in (
        {"do": "new", "seats": [None], "fair": False},
        {"do": "load", "code": ask(other, "share")["code"]},
        {"do": "resume", "memo": view(other)["memo"]["text"]},
        {"do": "puzzle"},
    ):
        ask(table, **request)
        assert settings(table) == (False, True)


def test_a_puzzle_has_one_try():
    table = Table(allow_undo=False)
    ask(table, "puzzle", level="easy", seed="1")
    click(table, 10)
    assert refusal(table, "restart") == "problem.no_undo"
    assert refusal(table, "puzzle", level="easy", seed="1") == "problem.played_before"
    with pytest.raises(IllegalMove):
        table.retry(0)
    ask(table, "puzzle")
    assert table.seated.puzzle == Puzzle.generate(2)


@pytest.mark.parametrize("table_allows_undo", [True, False])
def test_a_reply_by_link_opens_after_a_stray_move_unless_the_table_forbids_undo(table_allows_undo):
    mine, theirs = Table(allow_undo=table_allows_undo), Table()
    ask(mine, "new", seats=[None, None], fair=True)
    sent = ask(click(mine), "share")["code"]
    ask(theirs, "load", code=sent)
    ask(theirs, "play", move=view(theirs)["options"][-1]["move"])
    reply, stray = ask(theirs, "share")["code"], view(click(mine))["id"]
    assert refusal(mine, "load", code=sent) == "problem.played_before"
    if table_allows_undo:
        ask(mine, "load", code=reply)
        assert (mine.game, recent_ids(mine)) == (theirs.game, [stray])
        assert [notice["key"] for notice in view(mine)["notices"]] == ["notice.differs"]
        ask(mine, "back", id=stray)
        assert view(mine)["notices"] == []
        assert refusal(mine, "load", code=sent) == "problem.played_before"
    else:
        assert refusal(mine, "load", code=reply) == "problem.played_before"


def test_a_link_between_people_does_not_displace_a_fair_game_against_a_bot():
    mine, theirs = Table(), Table()
    ask(mine, "new", seats=[None, "greedy"], seed="5", fair=True)
    ask(theirs, "new", seats=[None, None], seed="5", fair=True)
    ask(theirs, "play", move=view(theirs)["options"][-1]["move"])
    code = ask(theirs, "share")["code"]
    assert refusal(click(mine, 2), "load", code=code) == "problem.played_before"
