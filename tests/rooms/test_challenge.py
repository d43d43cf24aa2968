"""A challenge: one deal for every guest and every bot."""

from hubs import STANDARD_GAME, finish

from plopp_widget import Game
from plopp_widget.bots.registry import BUILT_IN


def test_everyone_gets_the_same_deal_and_it_ends_when_all_have_finished(room):
    ada, ben, asleep = room.join("Ada", "Ben", "Cem")
    earlier = room.seat(ada, ben)
    asleep.close()
    room.challenge(advanced=True, solo="easy", seed=" 7 ")
    [late], woken = room.join("Dora"), room.open_page(token=asleep.token)
    cards = [rotations[0] for rotations in ada.view["frame"]["cards"]]
    assert cards == [list(card.rows) for card in Game(seed=7).cards]
    assert all(page.view["frame"] == ada.view["frame"] for page in (ben, late, woken))
    assert (earlier.status, ada.view["allowHints"], ada.view["allowUndo"]) == (
        "stopped",
        False,
        False,
    )

    finish(ada, ben, late)
    assert (ada.status["challengeRunning"], ada.view["seed"]) == (True, None)
    finish(woken)
    assert (ada.status["challengeRunning"], ada.view["seed"]) == (False, "7")
    games = room.games
    assert list(games.name) == [*BUILT_IN, "Ada", "Ben", "Dora", "Cem"]
    assert (set(games.seed), set(games.challenge)) == ({7}, {1})
    standings = [game["seats"][0]["score"] for game in room.overview["challenge"]["games"]]
    assert standings == sorted(games.score, reverse=True)


def test_the_projector_follows_each_move(room):
    [ada] = room.join("Ada")
    projector = room.open_page("projector", room.room.settings.projector_key)
    room.challenge()
    ada.move()
    rows = projector.latest["overview"]["challenge"]["games"]
    assert [row["turn"] for row in rows if row["seats"][0]["guest"]] == [2]


def test_nobody_gets_a_second_try_or_a_bots_help(room):
    ada, ben = room.join("Ada", "Ben")
    room.challenge()
    finish(ada)
    for request, fields in ("leave", {}), ("practise", {"bot": "greedy"}), ("find_opponent", {}):
        assert "challenge is running" in ada.refusal(request, **fields)
    assert "challenge is running" in room.host.refusal("start_challenge", **STANDARD_GAME)
    assert "no seat that a bot" in room.host.refusal("seat_bot", guest=ben.id, bot="expert")
    ben.ask("quit_practice")
    room.host.ask("release", guest=ada.id)
    [ada] = room.join("Ada")
    assert (ada.view["frame"]["over"], ben.status["place"]["status"]) == (True, "running")


def test_the_host_ends_it_early_and_the_next_has_the_next_number(room):
    ada, ben = room.join("Ada", "Ben")
    room.challenge()
    finish(ada)
    room.host.ask("end_challenge")
    assert (ada.view["room"]["canSave"], ben.status["place"]["status"]) == (True, "stopped")
    room.challenge()
    finish(ada)
    room.host.ask("remove", guest=ben.id, bot="greedy")
    challenge = room.overview["challenge"]
    assert (challenge["number"], challenge["running"], len(challenge["games"])) == (2, False, 6)
    people = room.games.query("bot == 'person'")
    assert (list(people.name), list(people.challenge)) == (["Ada", "Ada"], [1, 2])


def test_it_waits_in_an_empty_room(room):
    room.challenge()
    [ada] = room.join("Ada")
    assert (ada.status["challengeRunning"], ada.status["place"]["kind"]) == (True, "challenge")
