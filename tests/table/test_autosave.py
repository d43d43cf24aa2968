"""What a page gets to store: the autosave, and the results against bots."""

import json
from pathlib import Path

import pytest
from games import VARIANTS, played
from tables import against_bot, ask, click, refusal, view

from plopp_widget import Drop, Game, Position, Puzzle, Rules, get_bot
from plopp_widget.table.table import Table

RELEASED_LIST = Path(__file__).parents[1] / "release/0.2/files/browser/plopp.games.1.json"
FORMAT_1 = (
    '{"format":1,"id":"0123456789abcdef","start":"plopp1-baaqpkdb",'
    '"moves":["Drop(card=0, rotation=90, column=2)"],'
    '"names":["Zo\\u00eb",null],"bots":[null,"greedy"],"puzzle":null}'
)
FORMAT_2 = (
    '{"format":2,"id":"8dc31fc78ec4e8b9","start":"plopp1-baaqpkdb",'
    '"moves":["Drop(card=0, rotation=90, column=2)","Drop(card=1, rotation=0, column=0)"],'
    '"names":["Zo\\u00eb",null],"bots":[null,"greedy"],"puzzle":null,'
    '"undone":["Drop(card=0, rotation=90, column=0)","Drop(card=0, rotation=0, column=2)"],'
    '"unclicked":[0],"allow_hints":false,"allow_undo":true}'
)


def text_of(table):
    return view(table)["memo"]["text"]


def resumed(text):
    table = Table()
    ask(table, "resume", memo=text)
    return table


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_an_autosave_takes_a_game_to_another_table_under_another_id(options):
    for game in played(2, 11, **options), played(2, 11, **options).imagine(1):
        before = view(Table(game))
        after = view(table := resumed(before["memo"]["text"]))
        assert (table.game, after["frame"]) == (game, before["frame"])
        assert after["id"] != before["id"]
        assert after["memo"] == before["memo"] | {"id": after["id"]}


def test_an_autosave_of_format_1_resumes_with_its_seats_and_names():
    table, twin = resumed(FORMAT_1), against_bot()
    twin.drop(0, 90, 2)
    assert (table.game, table.game.names) == (twin.game, ("Zoë", "Greedy bot"))


def test_a_released_autosave_is_written_again_as_it_was():
    for entry in json.loads(RELEASED_LIST.read_text(encoding="utf-8")):
        then, now = json.loads(entry["text"]), json.loads(text_of(resumed(entry["text"])))
        assert Game(now.pop("start")) == Game(then.pop("start"))
        assert now == then


def test_an_autosave_of_format_2_resumes_with_its_settings_and_its_undone_moves():
    table = resumed(FORMAT_2)
    assert (text_of(table), table.allow_hints, table.allow_undo) == (FORMAT_2, False, True)
    ask(table, "redo")
    assert table.game.moves[2:] == (Drop(0, 90, 0), Drop(0, 0, 2))


def test_a_game_that_was_undone_to_its_start_resumes_there():
    table = click(against_bot())
    assert json.loads(text_of(table))["format"] == 1
    ask(table, "undo")
    seen = view(resumed(text_of(table)))
    assert (seen["count"], seen["canRedo"], seen["memo"]["played"]) == (0, True, True)


def test_a_resumed_puzzle_is_not_generated_again_and_leads_to_the_next_one(monkeypatch):
    text = text_of(click(Table(Puzzle.generate(4, "medium"))))
    with monkeypatch.context() as patch:
        patch.delattr(Puzzle, "generate")
        table = resumed(text)
    assert view(table)["puzzle"]["level"] == "medium"
    ask(table, "puzzle")
    assert table.seated.puzzle == Puzzle.generate(5, "medium")


def test_there_is_no_autosave_until_a_person_has_moved():
    watched = Table(seed=1, bots=["random"])
    watched.step()
    for table in watched, Table(seed=1, bots=["random", None]), Table(Puzzle.generate(1)):
        assert view(table)["memo"] is None


def test_a_game_is_played_once_a_move_was_made_on_the_page():
    scripted, opened, set_up = against_bot(), Table(), Table(start=Position(turns=5))
    scripted.drop(0, 90, 2)
    ask(opened, "load", code=played(1, 4, players=2).share_code())
    for table in scripted, opened, set_up:
        assert not view(table)["memo"]["played"]
        assert not view(resumed(text_of(table)))["memo"]["played"]
        assert view(click(table))["memo"]["playedLast"]
        table.play(table.game.legal_moves()[0])
        assert [view(table)["memo"][key] for key in ("played", "playedLast")] == [True, False]


@pytest.mark.parametrize(
    "damage",
    [
        *({"format": 3}, {"start": "x"}, {"moves": ["Tip()"]}, {"names": []}, {"bots": [3, 4]}),
        *({"undone": ["Tip()"]}, {"unclicked": 3}, {"allow_undo": "no"}),
    ],
)
def test_a_damaged_autosave_is_refused(damage):
    memo = json.dumps(json.loads(FORMAT_2) | damage)
    assert refusal(against_bot(), "resume", memo=memo) == "problem.memo"


# The record against bots


def finish(table):
    """Click to the end, and return what the game adds to the record."""
    return view(click(table, 100))["botResults"]


def outcomes(table):
    return {result["bot"]: result["outcome"] for result in finish(table)}


def test_a_game_has_the_same_result_after_a_resume():
    table = click(against_bot(), 3)
    copy = resumed(text_of(table))
    assert view(table)["botResults"] == []
    assert finish(copy) == finish(table)
    assert outcomes(table) == {"greedy": "lost"}
    assert finish(against_bot()) != finish(table)


@pytest.mark.parametrize(
    ("seed", "scores", "outcome"),
    [(2, (20, 23, 37, 25), "lost"), (3, (13, 27, 41, 26), "won"), (16, (22, 22, 37, 10), "drawn")],
)
def test_the_person_is_compared_with_each_bot_at_its_best_seat(seed, scores, outcome):
    table = Table(seed=seed, bots=["random", None, "greedy", "random"])
    assert (outcomes(table), table.game.scores) == ({"random": outcome, "greedy": "lost"}, scores)


def test_only_a_game_that_one_person_clicked_from_an_ordinary_start_counts():
    scripted, opened, retried = against_bot(), against_bot(), click(against_bot(), 100)
    scripted.drop(0, 90, 2)
    ask(opened, "load", code=ask(click(against_bot(), 2), "share")["code"])
    retried.retry(0)
    tables = {
        "scripted": scripted,
        "scripted and resumed": resumed(text_of(click(scripted))),
        "opened": opened,
        "retried": retried,
        "position": against_bot(start=Position(turns=2)),
        "house rules": against_bot(rules=Rules(turns=(2, 2, 2, 2))),
        "two people": Table(seed=1, bots=[None, None, "greedy"]),
        "own expert": against_bot("expert", expert=get_bot("expert", effort=0)),
    }
    assert [name for name, table in tables.items() if finish(table)] == []
