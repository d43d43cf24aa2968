"""The requests that put another game on the table."""

import pytest
from tables import against_bot, ask, click, recent_ids, upload, view

from plopp_widget import Game, Rules
from plopp_widget.table.table import Table

OTHER_TABLE = click(Table(seed=9))


REPLACEMENTS = {
    "new": {"seats": [None]},
    "again": {},
    "puzzle": {"level": "easy", "seed": "1"},
    "load": {"file": upload(ask(OTHER_TABLE, "download")["text"])},
    "resume": {"memo": view(OTHER_TABLE)["memo"]["text"]},
}


@pytest.mark.parametrize("do", REPLACEMENTS)
def test_a_replaced_game_can_be_returned_to_and_left_again(do):
    table = click(against_bot(), 3)
    game, first = table.game, view(table)
    ask(table, do, **REPLACEMENTS[do])
    second = view(click(table))
    assert recent_ids(table) == [first["id"]]
    ask(table, "back", id=first["id"])
    assert table.game is game and view(table)["seats"] == first["seats"]
    ask(table, "back")
    assert (view(table)["id"], view(table)["frame"]) == (second["id"], second["frame"])


def test_a_new_game_keeps_the_rules_and_the_names():
    table = Table(seed=1, names=["Zoë"], rules=Rules(height=5))
    old = table.game
    ask(table, "puzzle")
    ask(table, "new", seats=[None, "novice"], advanced=True, seed=" 12 ")
    assert table.game == Game(2, seed=12, advanced=True, rules=Rules(height=5))
    assert table.game.names == ("Zoë", "Novice bot")
    ask(table, "back", id=recent_ids(table)[-1])
    assert table.game is old


def test_resuming_an_older_autosave_keeps_the_newer_state_as_a_recent_game():
    table = click(against_bot())
    memo = view(table)["memo"]
    further = click(table, 2).game
    ask(table, "resume", memo=memo["text"])
    assert view(table)["count"] == memo["count"]
    ask(table, "back", id=recent_ids(table)[0])
    assert table.game is further
