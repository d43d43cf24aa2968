"""The table's list of recent games, and the browser's autosave."""

import json

import pytest
from games import VARIANTS, played
from tables import (
    against_bot,
    ask,
    click,
    recent_ids,
    refusal,
    view,
)

from plopp_widget import Puzzle
from plopp_widget.table.recent_games import MAX_RECENT_GAMES
from plopp_widget.table.table import Table

FORMAT_1_AUTOSAVE = (
    '{"format":1,"id":"0123456789abcdef","start":"plopp1-baaqpkdb",'
    '"moves":["Drop(card=0, rotation=90, column=2)"],'
    '"names":["Zo\\u00eb",null],"bots":[null,"greedy"],"puzzle":null}'
)


def test_a_built_puzzle_is_listed_but_generated_ones_are_not():
    generated = Puzzle.generate(1)
    table = Table(Puzzle(generated.runway, generated.cards, goal=generated.goal))
    built = view(table)
    ask(table, "puzzle", level="easy", seed="4")
    ask(click(table), "puzzle")
    assert (table.seated.puzzle, recent_ids(table)) == (Puzzle.generate(5), [built["id"]])
    assert built["memo"]["kind"] == "puzzle"


def test_the_list_of_recent_games_has_a_limit():
    table = Table()
    for _ in range(MAX_RECENT_GAMES + 3):
        ask(table, "again")
    assert len(recent_ids(table)) == MAX_RECENT_GAMES


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_an_autosave_takes_a_game_to_another_table(options):
    for game in played(2, 11, **options), played(2, 11, **options).imagine(1):
        before, table = view(Table(game)), Table()
        ask(table, "resume", memo=before["memo"]["text"])
        assert table.game == game
        assert all(view(table)[key] == before[key] for key in ("id", "seats", "frame", "memo"))


def test_an_autosave_of_format_1_resumes_with_its_seats_and_names():
    table = Table()
    ask(table, "resume", memo=FORMAT_1_AUTOSAVE)
    twin = against_bot()
    twin.drop(0, 90, 2)
    assert (table.game, table.game.names) == (twin.game, ("Zoë", "Greedy bot"))


def test_a_resumed_puzzle_leads_to_the_next_one():
    memo, table = view(click(Table(Puzzle.generate(4, "medium"))))["memo"]["text"], Table()
    ask(table, "resume", memo=memo)
    ask(table, "puzzle")
    assert table.seated.puzzle == Puzzle.generate(5, "medium")


def test_there_is_no_autosave_until_a_person_has_moved():
    watched = Table(seed=1, bots=["random"])
    watched.step()
    for table in watched, Table(seed=1, bots=["random", None]), Table(Puzzle.generate(1)):
        assert view(table)["memo"] is None


@pytest.mark.parametrize(
    "damage",
    [{"format": 2}, {"start": "x"}, {"moves": ["Tip()"]}, {"names": []}, {"bots": [3, 4]}],
)
def test_a_damaged_autosave_is_refused(damage):
    memo = json.dumps(json.loads(FORMAT_1_AUTOSAVE) | damage)
    assert refusal(against_bot(), "resume", memo=memo) == "problem.memo"
