"""Joining, names, presence, and leaving a room."""

import pytest
from hubs import finish

from plopp_widget.rooms import state


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\ufeff  Ada \t Lovelace\r\n", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("<b>=1+1</b>'; --", "<b>=1+1</b>'; --"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("🩷", "🩷"),
        ("سارا", "سارا"),
    ],
)
def test_a_name_is_tidied_and_otherwise_kept(room, typed, name):
    [page] = room.join(typed)
    assert page.status["name"] == room.overview["guests"][0]["name"] == name


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" \u200b ", "Type a name"),
        ("\u200d\u2060", "Type a name"),
        ("\u3164\u2800", "Type a name"),
        ("gieriger bot", "name of a bot"),
        ("\u2065\uffa0", "Type a name"),
        ("Ada\ufe0f", "is taken"),
        ("x" * 25, "at most 24"),
        ("a\x00b", "cannot be shown"),
        ("a\u202eb", "cannot be shown"),
        ("a\ud800", "cannot be shown"),
        (["Ada"], "must be text"),
        ("A da\u2060", "The name Ada is taken"),
        ("\uff21DA", "The name Ada is taken"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(room, typed, words):
    room.join("Ada")
    assert words in room.open_page().refusal("join", name=typed)
    assert len(room.overview["guests"]) == 1


def test_each_page_has_its_own_language(room):
    ada, german = *room.join("Ada"), room.open_page(language="de")
    assert "ist vergeben" in german.refusal("join", name="Ada")
    german.ask("join", name="Ben")
    room.seat(ada, german)
    assert [page.view["language"] for page in (ada, german)] == ["en", "de"]
    ada.ask("language", language="de")
    assert (ada.view["language"], ada.latest["words"]["help"]) == ("de", "Hilfe")


def test_a_locked_or_full_room_refuses_only_new_guests(room, monkeypatch):
    [ada] = room.join("Ada")
    room.host.ask("lock", locked=True)
    assert "no new guests" in room.open_page().refusal("join", name="Ben")
    room.host.ask("release", guest=ada.id)
    room.join("ada")
    room.host.ask("lock", locked=False)
    monkeypatch.setattr(state, "MAX_GUESTS", 1)
    assert "is full" in room.open_page().refusal("join", name="Ben")


def test_a_guest_is_present_while_any_of_their_pages_is_open(room):
    [ada] = room.join("Ada")
    second_tab = room.open_page(token=ada.token)
    second_tab.ask("join", name="Somebody else")
    ada.close()
    assert [(each["name"], each["present"]) for each in room.overview["guests"]] == [("Ada", True)]
    second_tab.close()
    assert not room.overview["guests"][0]["present"]


def test_the_others_at_a_table_are_told_who_is_away(room):
    ada, ben = room.join("Ada", "Ben")
    room.seat(ada, ben)
    ben.close()
    assert ada.status["place"]["away"] == ["Ben"]
    room.open_page(token=ben.token)
    assert ada.status["place"]["away"] == []


def test_a_new_device_takes_over_the_seat_and_the_old_one_loses_it(room):
    old, ben = room.join("Ada", "Ben")
    table = room.seat(old, ben)
    room.host.ask("release", guest=old.id)
    [new] = room.join("ADA")
    assert (old.status["name"], new.status["name"]) == (None, "Ada")
    assert old.send("play", move=old.view["options"][0]["move"])["stale"]
    new.move()
    assert len(table.game.moves) == 1


def test_removing_a_guest_deletes_the_name_and_a_bot_plays_on(room):
    rude, ben = room.join("Rudolfine", "Ben")
    room.seat(rude, ben)
    finish(rude, ben)
    room.seat(rude, ben)
    rude.move()
    room.host.ask("remove", guest=rude.id, bot="novice")
    assert rude.status["name"] is None
    assert ben.view["seats"][0] == {"name": None, "label": "novice", "bot": True}
    finish(ben)
    games = room.games
    assert list(games.name) == ["removed guest 1", "Ben"] * 2
    assert list(games.bot) == ["person", "person", "person and novice", "person"]
    assert "Rudolfine" not in games.to_csv()
    assert not any(b"Rudolfine" in file.read_bytes() for file in room.folder.iterdir())


def test_removing_the_only_person_stops_the_game(room):
    [ada] = room.join("Ada")
    table = room.seat(ada, "greedy")
    room.host.ask("remove", guest=ada.id, bot="greedy")
    assert (table.status, len(room.games)) == ("stopped", 0)


def test_leaving_keeps_a_name_only_if_it_has_a_finished_game(room):
    typo, ada, ben = room.join("Adda", "Ada", "Ben")
    typo.ask("practise", bot="random")
    typo.ask("leave")
    room.seat(ada, ben)
    assert "still playing" in ada.refusal("leave")
    finish(ada, ben)
    ada.ask("leave")
    assert {each["name"]: each["left"] for each in room.overview["guests"]} == {
        "Ada": True,
        "Ben": False,
    }
    assert "is taken" in typo.refusal("join", name="Ada")
    ada.ask("join", name="Cem")
    assert (ada.status["name"], ada.status["place"]) == ("Cem", None)
