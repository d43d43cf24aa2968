"""The requests that put another game on the table."""

from urllib.parse import quote

import pytest
from tables import against_bot, ask, click, recent_ids, refusal, reply_to, upload, view

from plopp_widget import Game, Puzzle, Rules
from plopp_widget.table.table import Table
from plopp_widget.table.view import words_for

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


def test_a_new_game_keeps_the_rules_and_offers_the_names():
    table = Table(seed=1, names=["Zoë"], rules=Rules(height=5))
    ask(table, "puzzle")
    assert view(table)["lastGame"]["seats"][0]["name"] == "Zoë"
    ask(table, "new", seats=[None, "novice"], names=["Zoë", None], advanced=True, seed=" 12 ")
    assert table.game == Game(2, seed=12, advanced=True, rules=Rules(height=5))
    assert table.game.names == ("Zoë", "Novice bot")


def test_a_rematch_with_other_seats_keeps_the_names_the_variant_and_the_fair_settings():
    table = Table()
    seats, names = [None, "novice", None], ["Ada", "Max", "Ben"]
    ask(table, "new", seats=seats, names=names, advanced=True, fair=True)
    ask(table, "again", seats=["greedy", None, None])
    assert table.game.names == ("Greedy bot", "Ada", "Ben")
    assert (table.game.advanced, table.allow_hints, table.allow_undo) == (True, False, False)
    assert refusal(table, "again", seats=[None, "nobody"]) == "problem.no_such_bot"


@pytest.mark.parametrize("fair", [False, True])
def test_two_people_play_by_sending_a_link_to_and_fro(fair):
    sender, receiver = against_bot(), against_bot()
    ask(sender, "new", seats=[None, None], names=["Ada", "<b>Zoë</b> 🎲"], fair=fair)
    for _ in range(6):
        link = f"https://example.org/#{ask(click(sender), 'share')['code']}"
        ask(receiver, "load", code=f"https://example.com/?url={quote(link)}")
        assert (receiver.game, view(receiver)["seats"]) == (sender.game, view(sender)["seats"])
        assert receiver.allow_hints == receiver.allow_undo == (not fair)
        assert recent_ids(receiver) == []
        sender, receiver = receiver, sender


def test_a_code_with_seats_opens_a_table_with_its_bots_and_its_settings():
    source = click(against_bot("novice", names=["Ada", None], allow_undo=False))
    code = ask(source, "share")["code"]
    for key in "seats", "frame", "allowHints", "allowUndo":
        assert view(Table(code))[key] == view(source)[key]
    assert Table(code, bots={1: "random"}).game.names == ("Ada", "Random bot")
    assert refusal(Table(), "load", code=code[:20]) == "problem.code_damaged"


def test_a_solved_puzzle_is_shared_and_downloaded_unsolved():
    puzzle = Puzzle.generate(2)
    source, table = Table(puzzle), Table()
    for move in puzzle.solution:
        source.play(move)
    file = upload(ask(source, "download")["text"])
    for fields in {"code": ask(source, "share")["code"]}, {"file": file}:
        ask(table, "load", **fields)
        assert (table.seated.puzzle, table.game.moves) == (puzzle, ())
    assert view(source)["puzzle"]["solved"]


@pytest.mark.parametrize(("language", "word"), [("en", "deal number"), ("de", "spielnummer")])
def test_the_form_and_its_error_have_one_word_for_the_seed(language, word):
    error = reply_to(Table(language=language), "new", seats=[None], seed="x")["problem"]["text"]
    words = words_for(language)
    assert all(word in text.lower() for text in (error, words["seed"], words["thisSeed"]))


def test_resuming_an_older_autosave_keeps_the_newer_state_as_a_recent_game():
    table = click(against_bot())
    memo = view(table)["memo"]
    further = click(table, 2).game
    ask(table, "resume", memo=memo["text"])
    assert view(table)["count"] == memo["count"]
    ask(table, "back", id=recent_ids(table)[0])
    assert table.game is further
