"""The requests about the current game: pausing, the history and notices."""

import pytest
from games import VARIANTS, at, played
from tables import ask, click, reply_to, view

from plopp_widget import Game
from plopp_widget.locales import say
from plopp_widget.table.table import Table


def test_a_game_of_bots_pauses_after_an_undo_and_after_a_failure():
    table = Table(seed=1, bots=["random", lambda game, rng: 1 / 0])
    ask(table, "bot")
    ask(table, "undo")
    assert (view(table)["paused"], view(table)["count"]) == (True, 0)
    ask(table, "pause", paused=False)
    ask(table, "bot")
    assert reply_to(table, "bot")["problem"]["key"] == "problem.bot"
    assert view(table)["paused"]


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_script_replays_the_game(options):
    for game in played(1, **options), played(1, 9, **options).imagine(0), at("RR..W", names=["'"]):
        names = {}
        exec(ask(Table(game), "history")["script"], names)
        assert names["game"] == game


def test_a_notice_is_shown_once_in_the_tables_language_and_cleared_by_a_move():
    table = Table(Game(seed=1))
    for _ in range(2):
        table.notify_once(say("problem.no_hints"))
    ask(table, "language", language="de")
    assert [each["text"] for each in view(table)["notices"]] == [say("problem.no_hints", "de")]
    click(table).notify_once(say("problem.no_hints"))
    assert view(table)["notices"] == []
