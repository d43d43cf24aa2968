"""No game is lost: the way back, and what a browser stores."""

import json

import pytest
from games import VARIANTS, played
from tables import ask, click, duel, refusal, upload, view

from plopp_widget import Game, Puzzle, Rules
from plopp_widget.table.shelf import MAX_KEPT
from plopp_widget.table.table import Table

OTHER = click(Table(seed=9))
REPLACEMENTS = {
    "new": {"seats": [None]},
    "again": {},
    "puzzle": {"level": "easy", "seed": "1"},
    "load": {"file": upload(ask(OTHER, "download")["text"])},
    "resume": {"memo": view(OTHER)["memo"]["text"]},
}
FIRST_MEMO = (
    '{"format":1,"id":"0123456789abcdef","start":"plopp1-baaqpkdb",'
    '"moves":["Drop(card=0, rotation=90, column=2)"],'
    '"names":["Zo\\u00eb",null],"bots":[null,"greedy"],"puzzle":null}'
)


def earlier(table):
    return [each["id"] for each in view(table)["earlier"]]


@pytest.mark.parametrize("do", REPLACEMENTS)
def test_whatever_replaces_a_game_leaves_a_way_back_and_forth(do):
    table = click(duel(), 3)
    game, first = table.game, view(table)
    ask(table, do, **REPLACEMENTS[do])
    second = view(click(table))
    assert earlier(table) == [first["id"]]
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
    ask(table, "back", id=earlier(table)[-1])
    assert table.game is old


def test_a_built_puzzle_is_kept_but_a_row_of_dealt_ones_is_not():
    dealt = Puzzle.generate(1)
    table = Table(Puzzle(dealt.runway, dealt.cards, goal=dealt.goal))
    built = view(table)
    ask(table, "puzzle", level="easy", seed="4")
    ask(click(table), "puzzle")
    assert (table.sitting.puzzle, earlier(table)) == (Puzzle.generate(5), [built["id"]])
    assert built["memo"]["kind"] == "puzzle"


def test_the_shelf_is_bounded():
    table = Table()
    for _ in range(MAX_KEPT + 3):
        ask(table, "again")
    assert len(earlier(table)) == MAX_KEPT


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_a_memo_takes_a_game_to_another_table(options):
    for game in played(2, 11, **options), played(2, 11, **options).imagine(1):
        before, table = view(Table(game)), Table()
        ask(table, "resume", memo=before["memo"]["text"])
        assert table.game == game
        assert all(view(table)[key] == before[key] for key in ("id", "seats", "frame", "memo"))


def test_a_memo_of_the_first_format_goes_on_with_its_seats_and_names():
    table = Table()
    ask(table, "resume", memo=FIRST_MEMO)
    twin = duel()
    twin.drop(0, 90, 2)
    assert (table.game, table.game.names) == (twin.game, ("Zoë", "Greedy bot"))


def test_a_resumed_puzzle_knows_the_one_that_follows():
    memo, table = view(click(Table(Puzzle.generate(4, "medium"))))["memo"]["text"], Table()
    ask(table, "resume", memo=memo)
    ask(table, "puzzle")
    assert table.sitting.puzzle == Puzzle.generate(5, "medium")


def test_an_older_memo_does_not_take_the_place_of_the_game_that_went_on():
    table = click(duel())
    memo = view(table)["memo"]
    further = click(table, 2).game
    ask(table, "resume", memo=memo["text"])
    assert view(table)["count"] == memo["count"]
    ask(table, "back", id=earlier(table)[0])
    assert table.game is further


def test_there_is_no_memo_of_a_game_with_nothing_to_lose():
    watched = Table(seed=1, bots=["random"])
    watched.step()
    for table in watched, Table(seed=1, bots=["random", None]), Table(Puzzle.generate(1)):
        assert view(table)["memo"] is None


@pytest.mark.parametrize(
    "damage",
    [{"format": 2}, {"start": "x"}, {"moves": ["Tip()"]}, {"names": []}, {"bots": [3, 4]}],
)
def test_a_damaged_memo_is_refused(damage):
    memo = json.dumps(json.loads(FIRST_MEMO) | damage)
    assert refusal(duel(), "resume", memo=memo) == "problem.memo"
