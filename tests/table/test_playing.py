"""Moves, undo and bots at a plain table, and what is said when a request fails."""

import threading

import pytest
from games import VARIANTS, at, played
from tables import DROP, ask, click, duel, refusal, reply_to, upload, view

from plopp_widget import Game, get_bot
from plopp_widget.locales import say
from plopp_widget.table.dispatch import answer
from plopp_widget.table.table import Table


def test_a_stale_move_is_dropped_even_after_an_undo():
    table = duel()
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
    table = duel()
    before = view(table)
    problem = answer(table, message and {"revision": before["revision"]} | message)["problem"]
    assert cause in f"{problem['text']} {problem['detail']}"
    assert view(table) == before
    ask(table, "play", move=DROP)


def test_a_wrong_file_is_refused_in_a_players_words_and_language():
    problem = reply_to(duel(language="de"), "load", file=upload("Einkaufsliste"))["problem"]
    assert problem["key"] == "problem.file"
    assert problem["text"].startswith("Diese Datei") and "JSON" not in problem["text"]
    assert "Zeile 1" in problem["detail"]


def test_a_failing_bot_is_named_and_can_be_asked_again():
    failures = [ZeroDivisionError("oops"), SystemExit(1), KeyboardInterrupt()]

    def shaky(game, rng):
        if failures:
            raise failures.pop(0)
        return game.legal_moves()[0]

    table = duel(shaky)
    problem = reply_to(table, "play", move=DROP)["problem"]
    assert problem["text"] == "Shaky bot could not make its move."
    assert problem["detail"] == "ZeroDivisionError: oops"
    assert refusal(table, "bot") == "problem.bot"
    assert refusal(table, "bot") == "problem.interrupted"
    ask(table, "bot")
    assert (table.game.current, table.game.turn) == (0, 2)


def test_bots_alone_pause_after_an_undo_and_after_a_failure():
    table = Table(seed=1, bots=["random", lambda game, rng: 1 / 0])
    ask(table, "bot")
    ask(table, "undo")
    assert (view(table)["paused"], view(table)["count"]) == (True, 0)
    ask(table, "pause", paused=False)
    ask(table, "bot")
    assert reply_to(table, "bot")["problem"]["key"] == "problem.bot"
    assert view(table)["paused"]


def test_the_watcher_sees_a_persons_move_before_the_bots_think():
    table, counts = Table(seed=7, bots=[None, "greedy", "greedy"]), []
    table.watch(lambda: counts.append(len(table.game.moves)))
    ask(table, "play", move=DROP)
    ask(table, "history")
    assert counts == [0, 1, 3]


def test_a_bots_move_for_a_position_that_has_gone_is_not_played():
    asked = []

    def overtaken(game, rng):
        asked.append(len(game.moves))
        if len(asked) == 1:
            table.game.drop(0, 90, 0)
        return game.legal_moves()[-1]

    table = Table(seed=7, bots=[overtaken])
    table.step()
    assert asked == [0, 1]
    assert table.game.moves[1] == table.game.at(1).legal_moves()[-1]


def test_a_cell_and_a_page_on_two_threads_play_the_game_that_one_would():
    greedy, faced = get_bot("greedy"), []

    def slow(game, rng):
        faced.append(len(game.moves))
        threading.Event().wait(0.001)  # lets the other thread in
        return greedy(game, rng)

    table, problems = Table(seed=3, bots=[slow, slow]), []

    def page():
        while len(table.game.moves) < 20:
            problems.append(reply_to(table, "bot")["problem"])

    thread = threading.Thread(target=page)
    thread.start()
    while len(table.game.moves) < 20:
        table.step()
    thread.join()
    assert not any(problems)
    assert faced == list(range(len(table.game.moves)))


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_script_replays_the_game(options):
    for game in played(1, **options), played(1, 9, **options).imagine(0), at("RR..W", names=["'"]):
        names = {}
        exec(ask(Table(game), "history")["script"], names)
        assert names["game"] == game


def test_a_notice_is_given_once_in_the_tables_language_and_goes_with_the_next_move():
    table = Table(Game(seed=1))
    for _ in range(2):
        table.notify(say("problem.no_hints"))
    ask(table, "language", language="de")
    assert [each["text"] for each in view(table)["notices"]] == [say("problem.no_hints", "de")]
    click(table).notify(say("problem.no_hints"))
    assert view(table)["notices"] == []
