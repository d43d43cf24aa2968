"""Tables of guests and bots, and what the host can do to them."""

import asyncio

import pytest
from hubs import STANDARD_GAME, finish

from plopp_widget import Game, Rules
from plopp_widget.rooms.bot_process import BotProcess


def test_a_table_takes_any_variant_and_the_rooms_rules(open_hub):
    room = open_hub(rules=Rules(width=7, turns=(2, 2, 2, 2)))
    ada, ben = room.join("Ada", "Ben")
    house_rules = {"diagonals": True, "pop_together": True, "face_up": 5}
    table = room.seat("random", ada, "greedy", ben, advanced=True, house_rules=house_rules)
    finish(ada, ben)
    saved = Game(ada.ask("share")["code"])
    assert (saved.over, saved.advanced, saved.scores) == (True, True, table.game.scores)
    assert saved.rules == Rules(width=7, turns=(2, 2, 2, 2), **house_rules)


def test_a_view_has_the_moves_of_the_last_round(room):
    pages = room.join("Ada", "Ben", "Cem")
    room.seat(*pages)
    for page in pages + pages[:1]:
        page.move()
    assert [step["before"]["current"] for step in pages[1].view["steps"]] == [1, 2, 0]


@pytest.mark.parametrize(
    ("guests", "size", "people"), [(5, 2, [2, 2, 1]), (5, 4, [3, 2]), (6, 3, [3, 3]), (1, 2, [1])]
)
def test_pairing_seats_everyone_once_and_bots_fill_the_gaps(room, guests, size, people):
    ids = [page.id for page in room.join(*"ABCDEF"[:guests])]
    room.host.ask("pair", guests=ids, size=size, bot="novice", **STANDARD_GAME)
    tables = room.room.tables.values()
    assert [len(table.guest_ids) for table in tables] == people
    assert sorted(id for table in tables for id in table.guest_ids) == ids
    assert {len(table.seats) for table in tables} == {size}
    assert len({table.game.seed for table in tables}) == len(tables)


def test_pairing_is_random(room):
    """The chance that this fails by accident is 3 × 3^-25."""
    ids, partners = [page.id for page in room.join(*"ABCD")], set()
    for _ in range(25):
        room.host.ask("pair", guests=ids, size=2, bot="greedy", **STANDARD_GAME)
        partners.add(sum(room.room.latest_table(room.room.guests[1]).guest_ids))
        for table in list(room.room.tables.values())[-2:]:
            room.host.ask("stop_table", id=table.id)
    assert len(partners) > 1
    assert len(room.room.tables) == 10  # the older ones have left the memory


def test_a_refused_request_seats_nobody(open_hub):
    room = open_hub(rules=Rules(cards=["BY"] * 5))
    ada, ben, cem = room.join("Ada", "Ben", "Cem")
    room.seat(ada, ben)
    pair = {"size": 2, "bot": "greedy", **STANDARD_GAME}
    assert room.host.refusal("pair", guests=[3, 2], **pair) == "Ben is still playing at table 1."
    assert "two seats" in room.host.refusal("open_table", seats=[3, 3], **STANDARD_GAME)
    assert "no bot named" in room.host.refusal("open_table", seats=[3, "os"], **STANDARD_GAME)
    assert "too few" in room.host.refusal("pair", guests=[3], **pair | {"size": 4})
    assert (cem.status["place"], room.store.last_game_id()) == (None, 1)


def test_guests_find_each_other_but_not_one_who_has_gone(room):
    ada, ben, cem = room.join("Ada", "Ben", "Cem")
    ada.ask("find_opponent")
    assert (ada.status["waiting"], ben.status["otherWaiting"]) == (True, "Ada")
    ada.close()
    assert ben.status["otherWaiting"] is None
    ben.ask("find_opponent")
    cem.ask("find_opponent")
    assert {seat["name"] for seat in cem.view["seats"]} == {"Ben", "Cem"}
    assert not ben.status["waiting"]


def test_a_practice_game_begins_once_and_gives_way_to_the_hosts_table(room):
    ada, ben = room.join("Ada", "Ben")
    ada.ask("practise", bot="greedy")
    ada.ask("practise", bot="greedy")
    [practice] = room.room.tables.values()
    table = room.seat(ada, ben)
    ada.ask("quit_practice")
    assert (practice.status, table.status, ada.view["room"]["table"]) == ("stopped", "running", 2)


def test_a_bot_plays_for_a_guest_until_they_take_their_seat_back(room):
    ada, ben = room.join("Ada", "Ben")
    room.seat(ada, ben)
    room.host.ask("seat_bot", guest=ada.id, bot="skilled")
    assert (ben.view["frame"]["current"], ada.status["place"]["bot"]) == (1, "skilled")
    ada.ask("take_seat_back")
    finish(ada, ben)
    assert ben.view["seats"][0]["name"] == "Ada"
    assert list(room.games.bot) == ["person and skilled", "person"]


def test_a_bots_move_is_dropped_if_the_guest_is_back_before_it(room, monkeypatch):
    def ask(self, label, game):
        loop.call_soon_threadsafe(room.hub.receive, ada.page, ada.request_text("take_seat_back"))
        return game.legal_moves()[0]

    ada, ben = room.join("Ada", "Ben")
    table, loop = room.seat(ada, ben), room.run(asyncio.get_running_loop)
    monkeypatch.setattr(BotProcess, "_ask", ask)
    room.host.ask("seat_bot", guest=ada.id, bot="expert")
    assert (table.game.moves, bool(ada.view["options"])) == ((), True)


def test_no_bot_thinks_about_a_stopped_game_and_guests_cannot_seat_the_expert(room, monkeypatch):
    async def move_and_quit_while_the_bots_are_busy():
        async with room.hub._other_bots._lock:
            room.hub.receive(
                ada.page, ada.request_text("play", move=ada.view["options"][0]["move"])
            )
            await asyncio.sleep(0)
            room.hub.receive(ada.page, ada.request_text("quit_practice"))

    [ada], asked = room.join("Ada"), []
    assert "no bot named" in ada.refusal("practise", bot="expert")
    ada.ask("practise", bot="skilled")
    monkeypatch.setattr(BotProcess, "_ask", lambda *arguments: asked.append(arguments))
    room._runner.run(move_and_quit_while_the_bots_are_busy())
    room.run_until(lambda: not room.hub._tasks)
    assert (ada.view["frame"]["current"], asked) == (1, [])


def test_the_host_watches_a_table_live_and_can_stop_it(room):
    ada, ben = room.join("Ada", "Ben")
    table = room.seat(ada, ben)
    room.host.ask("watch", id=table.id)
    ada.move()
    assert room.host.view["frame"] == ben.view["frame"]
    move = ben.view["options"][0]["move"]
    room.host.ask("stop_table", id=table.id)
    assert ben.send("play", move=move)["stale"]
    assert (ben.status["place"]["status"], len(table.game.moves)) == ("stopped", 1)
