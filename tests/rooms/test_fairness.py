"""Only a seat's owner moves for it, and no message gives away what has not been drawn."""

import json
import random
from dataclasses import replace

import pytest
from hubs import finish
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from plopp_widget import Game, Rules, get_bot
from plopp_widget.engine.record import reshuffled
from plopp_widget.engine.rng import SplitMix64
from plopp_widget.game import record_of
from plopp_widget.rooms import requests
from plopp_widget.table import dispatch

RULES = Rules(turns=(8, 5, 5, 5))
HOST_ONLY = requests.REQUESTS["host"].keys() - {"language"}
FORBIDDEN = sorted(HOST_ONLY | dispatch.REQUESTS.keys() - {"language", *requests.TABLE_REQUESTS})


def all_messages(room, monkeypatch, record, moves):
    """All that the pages are sent while two guests make these moves, and until the game stops."""
    monkeypatch.setattr(requests, "deal", lambda *arguments: record)
    pages = room.join("Ada", "Ben")
    if record.setup.players == 1:
        room.challenge()
    else:
        room.seat(*pages)
        room.host.ask("watch", id=1)  # not in a challenge, whose bots' scores depend on the deal
        pages += [room.host, room.open_page("projector", room.room.settings.projector_key)]
    for move in [*moves, None]:
        for page in pages:
            for name in "hello", "history", "share", "download", "hint", "undo", "review":
                page.send(name)
            page.send("play", move={"move": "drop", "card": 9, "rotation": 0, "column": 0})
        if move:
            next(page for page in pages[:2] if page.view["options"]).move(move)
    if record.setup.players > 1:
        room.host.ask("stop_table", id=1)
        pages[0].send("download")
    pages.append(room.open_page(token=pages[0].token, language="de"))  # a reload
    return [page.texts for page in pages]


@pytest.mark.parametrize(("players", "share"), [(2, 0), (2, 0.5), (2, 0.99), (1, 0.5), (1, 1)])
def test_no_message_depends_on_the_seed_or_on_anything_undrawn(
    open_hub, monkeypatch, players, share
):
    """Two deals that agree only in what has been drawn so far give the same messages, to the byte.

    One player means a challenge. With a share of 1, Ada has finished it and Ben has not.
    """
    game, rng = Game(players, seed=8, advanced=True, rules=RULES), SplitMix64(1)
    start = record_of(game)
    while not game.over:
        game.play(get_bot("expert", effort=0)(game, rng))
    assert any(pop.size > 3 for pop in game.pops)  # so point cards and tokens are drawn too
    shown = game.at(int(share * len(game.moves)))
    twin = replace(start, setup=reshuffled(record_of(shown), rng).setup, seed=9)
    assert twin.setup.deal != start.setup.deal

    real = all_messages(open_hub("real"), monkeypatch, start, shown.moves)
    assert real == all_messages(open_hub("twin"), monkeypatch, twin, shown.moves)
    assert json.loads(real[-1][0])["view"]["count"] == len(shown.moves)


def test_a_seed_is_too_long_to_be_found_by_trying(room):
    assert max(room.seat("greedy", "greedy").game.seed for _ in range(3)) > 2**50


def test_a_game_can_be_saved_once_it_is_over(room):
    ada, ben = room.join("Ada", "Ben")
    table = room.seat(ada, ben)
    assert "give its deal away" in ada.refusal("download")
    finish(ada, ben)
    saved = Game.from_dict(json.loads(ada.ask("download")["text"]))
    assert (saved.moves, saved.names) == (table.game.moves, ("Ada", "Ben"))


def test_only_the_owner_moves_and_a_repeated_move_counts_once(room):
    ada, ben, cem, dora = room.join("Ada", "Ben", "Cem", "Dora")
    table, other = room.seat(ada, ben), room.seat(cem, dora)
    room.host.ask("watch", id=table.id)
    play = {"move": ada.view["options"][0]["move"], "table": table.id, "revision": 0}
    assert (ben.view["options"], room.host.view["options"]) == ([], [])
    assert (
        ben.refusal("play", **play) == room.host.refusal("play", **play) == "It is not your move."
    )
    assert all(page.send("play", **play)["stale"] for page in (cem, room.open_page()))
    assert table.game.moves == other.game.moves == ()
    assert [ada.send("play", **play)["stale"] for _ in range(2)] == [False, True]
    assert len(table.game.moves) == 1


def test_guests_and_projectors_can_ask_for_nothing_else(room):
    [ada] = room.join("Ada")
    room.seat(ada, "greedy")
    for page in ada, room.open_page("projector", room.room.settings.projector_key):
        for name in FORBIDDEN:
            assert page.refusal(name).startswith("This page cannot ask for")
    assert {"load", "undo", "hint", "remove", "watch"} < set(FORBIDDEN)
    assert not any(room.room.settings.host_key in text for text in ada.texts)
    assert "overview" not in ada.latest


@pytest.mark.parametrize("text", ["", "[" * 4000, "1" * 5000, '"join"', b"\xff", '{"do": []}'])
def test_what_is_no_request_gets_a_refusal(room, text):
    assert "cannot ask for" in room.open_page().send_text(text)["problem"]["text"]


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.sampled_from(["", "greedy"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("move"), inner),
    max_leaves=4,
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(), st.data())
def test_any_arguments_get_a_reply_and_leave_memory_and_file_equal(room, rng: random.Random, data):
    """The examples share one room, so they also meet it in many states."""
    role = rng.choice(["guest", "host"])
    page = room.host if role == "host" else room.open_page(token=rng.choice("abc"))
    if role == "guest":
        page.send("join", name=page.token)
    name, handler = rng.choice(sorted(requests.REQUESTS[role].items()))
    usual = {"house_rules": {"diagonals": True, "pop_together": False, "face_up": 2}}
    usual |= {
        "advanced": True,
        "bot": "greedy",
        "size": 2,
        "guests": [1, 2],
        "seats": [3, "random"],
    }
    fields = {
        field: usual[field] if field in usual and rng.random() < 0.9 else data.draw(JUNK)
        for field in list(handler.__annotations__)[2:-1]
    }
    assert not page.send(name, **fields)["stale"]
    if role == "guest":
        page.close()
    assert room.room.settings == room.store.settings()
    assert list(room.room.guests.values()) == [each for each in room.store.guests() if each.name]
    for id, table in room.room.tables.items():
        stored = room.store.game(id)
        assert (table.status, table.seats) == (stored.status, stored.seats)
