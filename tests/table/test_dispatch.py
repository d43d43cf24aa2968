"""Requests that are stale, malformed or fail, and the replies that they get."""

import pytest
from tables import DROP, against_bot, ask, refusal, reply_to, upload, view

from plopp_widget.table.dispatch import answer


def test_a_stale_move_is_ignored_even_after_an_undo():
    table = against_bot()
    old = view(table)["revision"]
    ask(table, "play", move=DROP)
    ask(table, "undo")
    reply = reply_to(table, "play", move=DROP, revision=old, ticket=5)
    assert (reply["stale"], reply["problem"], reply["to"], reply["ticket"]) == (True, None, "a", 5)
    assert table.game.moves == ()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (None, "not a request"),
        ({"do": ["play"]}, "not a request"),
        ({"do": "close"}, "no request named 'close'"),
        ({"do": "play"}, "malformed"),
        ({"do": "play", "move": DROP, "revision": None}, "must be a whole number"),
        ({"do": "play", "move": DROP | {"column": 9}}, "off the runway"),
        ({"do": "play", "move": DROP | {"card": "0"}}, "must be a whole number"),
        ({"do": "play", "move": 3}, "must be an object"),
        ({"do": "undo"}, "no move to undo"),
        ({"do": "back"}, "no earlier game"),
        ({"do": "load", "file": upload("{")}, "not valid JSON"),
        ({"do": "load", "file": "?"}, "cannot be opened"),
        ({"do": "load", "code": "plopp1-abc"}, "damaged"),
        ({"do": "load", "code": "hello"}, "no share code"),
        ({"do": "load", "code": "plopp9-abc"}, "newer version"),
        ({"do": "new", "seats": [None], "seed": "x"}, "whole number"),
        ({"do": "new", "seats": [None], "seed": str(2**64)}, "whole number"),
        ({"do": "new", "seats": [[]]}, "no bot named"),
        ({"do": "new", "seats": [None, None], "solo": "easy"}, "for 1 player"),
        ({"do": "resume", "memo": "{}"}, "cannot be read"),
        ({"do": "language", "language": "fr"}, "en, de"),
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(message, cause):
    table = against_bot()
    before = view(table)
    problem = answer(table, message and {"revision": before["revision"]} | message)["problem"]
    assert cause in f"{problem['text']} {problem['detail']}"
    assert view(table) == before
    ask(table, "play", move=DROP)


def test_a_wrong_file_is_refused_in_a_players_words_and_language():
    problem = reply_to(against_bot(language="de"), "load", file=upload("Einkaufsliste"))["problem"]
    assert problem["key"] == "problem.file"
    assert problem["text"].startswith("Diese Datei") and "JSON" not in problem["text"]
    assert "Zeile 1" in problem["detail"]


def test_a_failing_bot_is_named_and_can_be_asked_again():
    failures = [ZeroDivisionError("oops"), SystemExit(1), KeyboardInterrupt()]

    def shaky(game, rng):
        if failures:
            raise failures.pop(0)
        return game.legal_moves()[0]

    table = against_bot(shaky)
    problem = reply_to(table, "play", move=DROP)["problem"]
    assert problem["text"] == "Shaky bot could not make its move."
    assert problem["detail"] == "ZeroDivisionError: oops"
    assert refusal(table, "bot") == "problem.bot"
    assert refusal(table, "bot") == "problem.interrupted"
    ask(table, "bot")
    assert (table.game.current, table.game.turn) == (0, 2)
