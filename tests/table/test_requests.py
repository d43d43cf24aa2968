"""The table as its page sees it."""

import base64
import json
import re
from importlib.resources import files
from pathlib import Path

import pytest
from games import VARIANTS, at, played, reshuffled

from plopp_widget import Drop, Game, PloppWidget, Puzzle, Rules

DROP = {"move": "drop", "card": 0, "rotation": 90, "column": 2}


def ask(table, do, **details):
    replies = []
    table.send = replies.append
    table._handle_custom_msg({"do": do, "from": "a", "revision": table._revision} | details, [])
    return json.loads(replies[0].get("json", "{}"))


@pytest.fixture
def table():
    return PloppWidget(players=2, seed=7, bots={1: "greedy"}, names=["Zoë", None])


def test_a_stale_move_is_dropped_even_after_an_undo(table):
    old = table._revision
    ask(table, "play", move=DROP)
    ask(table, "undo")
    ask(table, "play", move=DROP, revision=old)
    assert (table.game.moves, table._error) == ((), "")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (None, "not a request"),
        ({"do": ["play"]}, "not a request"),
        ({"do": "close"}, "must be one of"),
        ({"do": "play"}, "malformed"),
        ({"do": "play", "move": DROP, "revision": None}, "revision must be a whole number"),
        ({"do": "play", "move": DROP | {"column": 9}}, "off the runway"),
        ({"do": "play", "move": DROP | {"card": "0"}}, "card must be a whole number"),
        ({"do": "play", "move": 3}, "must be an object"),
        ({"do": "undo"}, "no move to undo"),
        ({"do": "back"}, "no earlier game"),
        ({"do": "load", "file": base64.b64encode(b"{").decode()}, "not valid JSON"),
        ({"do": "load", "code": "plopp1-abc"}, "damaged"),
        ({"do": "new", "seats": [None], "advanced": 0, "solo": None, "seed": "x"}, "whole number"),
        ({"do": "new", "seats": [[]], "advanced": 0, "solo": None, "seed": ""}, "no bot named"),
        ({"do": "own", "runway": "RR...", "cards": "RY", "goal": 1}, "solutions"),
    ],
)
def test_a_bad_request_is_shown_and_changes_nothing(table, message, cause):
    before = table._view, table.game
    table._handle_custom_msg(message and {"revision": table._revision} | message, [])
    assert cause in table._error
    assert (table._view, table.game) == before
    ask(table, "play", move=DROP)
    assert table._error == ""


def test_the_page_can_set_only_the_settings(table):
    before = table._view
    table.set_state({"_view": "{}", "scores": [99, 0], "_esm": "", "selected_card": 2})
    assert (table._view, table.scores, table.selected_card) == (before, (0, 0), 2)
    table.set_state({"rotation": 45})
    assert (table.rotation, table._error[:16]) == (0, "rotation must be")


def test_the_snapshot_holds_no_unseen_card_and_does_not_grow():
    game = played(3, 20, players=2)
    one, other = (json.loads(PloppWidget(g)._view) | {"seed": 0} for g in (game, reshuffled(game)))
    assert one == other
    assert len(one["steps"]) == 1


def test_an_opponent_keeps_its_seat_when_a_code_is_opened(table):
    ask(table, "load", code=Game(2, seed=3).share_code())
    assert (table.game.seed, table.game.names[1]) == (3, "Greedy bot")
    ask(table, "load", code=Game(3, seed=3).share_code())
    assert table.game.names[1] == "Player 2"


def test_a_new_game_keeps_the_rules_and_the_old_game_can_be_had_back():
    table = PloppWidget(seed=1, names=["Zoë"], rules=Rules(height=5))
    old = table.game
    ask(table, "new", seats=[None, "novice"], advanced=True, solo=None, seed=" 12 ")
    assert table.game == Game(2, seed=12, advanced=True, rules=Rules(height=5))
    assert table.game.names == ("Zoë", "Novice bot")
    ask(table, "back")
    assert table.game is old


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_script_replays_the_game(options):
    for game in played(1, **options), played(1, 9, **options).imagine(0), at("RR..W", names=["'"]):
        names = {}
        exec(ask(PloppWidget(game), "history")["script"], names)
        assert names["game"] == game


def test_a_hint_names_a_group_that_the_move_really_builds():
    game = Game(seed=3)
    table, groups = PloppWidget(game), 0
    while not game.over:
        hint = ask(table, "hint")["hint"]
        ask(table, "play", move=hint["move"])
        if len(hint["events"]) == 1 and (group := hint["group"]):
            found = [(s.color, list(map(list, s.cells))) for s in game.runways[0].sets(2)]
            assert (group["color"], group["cells"]) in found
            groups += 1
    assert groups


def test_a_retry_leaves_the_finished_game_whole():
    table = PloppWidget(game := played(1))
    while (result := ask(table, "review", player=0)["review"])["done"] < 1:
        pass
    worst = result["costly"][0]
    assert worst["loss"] == max(move["loss"] for move in result["moves"])
    ask(table, "retry", number=worst["number"])
    assert ask(table, "play", move=worst["better"]["move"]) == {"loss": 0}
    ask(table, "back")
    assert table.game is game and game == played(1)


def test_a_puzzle_hints_and_says_when_the_way_is_lost():
    table = PloppWidget(Puzzle.generate(1, "hard"))
    wrong = next(m for m in table.game.legal_moves()[::-1] if not isinstance(m, Drop))
    table.play(wrong)
    assert ask(table, "hint") == {"hint": None}
    ask(table, "restart")
    while not table.over:
        ask(table, "play", move=ask(table, "hint")["hint"]["move"])
    assert json.loads(table._view)["puzzle"]["solved"]
    ask(table, "puzzle")
    assert table.game == Puzzle.generate(2, "hard").game()


def test_a_table_that_no_page_shows_is_not_drawn(table):
    ask(table, "hello"), ask(table, "bye")
    before = table._view
    table.drop(0, 90, 2)
    assert (table._view, table.turn) == (before, 2)
    ask(table, "hello")
    assert json.loads(table._view)["count"] == 2


def test_the_catalogue_is_whole_in_both_languages():
    catalogue = json.loads(files("plopp_widget").joinpath("messages.json").read_bytes())
    for section in "table", "explorer":
        words = catalogue["shared"] | catalogue[section]
        for key, (english, german) in words.items():
            assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", german)), key
        sources = (Path(__file__).parents[2] / "js" / section).glob("*.ts")
        used = {key for path in sources for key in re.findall(r'say\("(\w+)"', path.read_text())}
        assert set() < used <= set(words)


def test_the_front_end_is_under_80_kb():
    package = files("plopp_widget")
    parts = "static/table.js", "static/table.css", "messages.json"
    assert sum(len(package.joinpath(part).read_bytes()) for part in parts) < 80_000
