"""The room's file: a restart, a file that cannot be written, and files of other kinds."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hubs import finish

from plopp_widget import replay
from plopp_widget.rooms.store import Store

FORMAT_1 = Path(__file__).parents[1] / "formats" / "saves" / "room-format-1.sql"


def test_after_a_restart_every_page_is_sent_what_it_last_had(open_hub):
    room = open_hub()
    ada, ben, cem, dora = pages = room.join("Ada", "Ben", "Cem", "Dora")
    room.seat(ada, "random", ben)
    room.seat(cem, dora)
    finish(cem, dora)
    room.host.ask("seat_bot", guest=ada.id, bot="novice")
    room.host.ask("lock", locked=True)
    again = open_hub()
    for page, reloaded in [(page, again.open_page(token=page.token)) for page in pages]:
        assert (reloaded.status, reloaded.view) == (page.status, page.view)
    assert again.overview == room.overview


def test_a_challenge_stays_secret_and_open_after_a_restart(open_hub):
    room = open_hub()
    ada, _ = room.join("Ada", "Ben")
    room.challenge()
    first_frame = ada.view["frame"]
    finish(ada)
    again = open_hub()
    assert again.open_page(token=ada.token).view["seed"] is None
    assert again.join("Cem")[0].view["frame"] == first_frame


def test_a_move_is_in_the_file_before_any_page_hears_of_it(room):
    def note(text):
        with closing(Store(room.folder)) as other:
            stored.append(len(other.game(1).record.steps))

    ada, ben = room.join("Ada", "Ben")
    room.seat(ada, ben)
    stored, ada.page.send, ben.page.send = [], note, note
    ada.send_text(ada.request_text("play", move=ada.view["options"][0]["move"]))
    assert stored == [1, 1, 1]


@pytest.mark.parametrize("cause", ["moved", "full"])
def test_a_failed_write_pauses_the_room_and_loses_nothing(room, capsys, cause):
    ada, ben = room.join("Ada", "Ben")
    room.seat(ada, ben)
    ada.move()
    file, away, before = room.store.path, room.folder / "away", ada.view
    if cause == "moved":
        file.rename(away)
    else:
        room.store._db.execute("PRAGMA query_only = ON")
    assert "cannot save the games" in ben.refusal("play", move=ben.view["options"][0]["move"])
    assert str(file) in room.host.latest["failure"]
    assert ("moved or deleted" in room.host.latest["failure"]) == (cause == "moved")
    assert str(file) in capsys.readouterr().err
    assert ada.latest["failure"] == "The host’s computer cannot save the games, so they are paused."
    assert (ada.view, room.open_page(token=ada.token).view) == (before, None)

    if cause == "moved":
        away.rename(file)
    else:
        room.store._db.execute("PRAGMA query_only = OFF")
    room.run_until(lambda: ada.latest["failure"] is None)
    assert ada.view == before
    finish(ada, ben)
    assert len(room.games) == 2


def test_a_guest_who_returns_during_a_pause_gets_the_challenge_after_it(room):
    ada, asleep = room.join("Ada", "Ben")
    asleep.close()
    room.challenge()
    room.store._db.execute("PRAGMA query_only = ON")
    ada.refusal("play", move=ada.view["options"][0]["move"])
    ben = room.open_page(token=asleep.token)
    room.store._db.execute("PRAGMA query_only = OFF")
    room.run_until(lambda: ben.latest["failure"] is None)
    assert ben.status["place"]["kind"] == "challenge"


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA application_id = 1", "not the file of a Plopp room"),
        ("PRAGMA user_version = 2", "newer"),
    ],
)
def test_another_programs_or_a_newer_file_is_refused_and_left_alone(room, script, words):
    room.store._db.execute(script)
    content = room.store.path.read_bytes()
    with pytest.raises(ValueError, match=words):
        Store(room.folder, create=True)
    assert room.store.path.read_bytes() == content


def test_a_file_that_is_no_database_or_is_protected_is_named(tmp_path):
    (file := tmp_path / "room.sqlite").write_text("my notes, which are no database")
    with pytest.raises(OSError, match=r"room\.sqlite: file is not a database"):
        Store(tmp_path, create=True)
    file.chmod(0o444)
    with pytest.raises(PermissionError, match=r"room\.sqlite"):
        Store(tmp_path, create=True)
    assert file.read_text() == "my notes, which are no database"


def test_a_room_of_format_1_opens_and_goes_on(open_hub, tmp_path):
    (tmp_path / "room").mkdir()
    with closing(sqlite3.connect(tmp_path / "room" / "room.sqlite")) as database:
        database.executescript(FORMAT_1.read_text(encoding="utf-8"))
    room = open_hub()
    finished = room.games
    assert list(finished.name[:2]) == ["Ada", "removed guest 2"]
    assert list(finished.score) == [6, 8, 9, 7, 5, 7, 6, 9]
    assert all(replay(row).scores[row.player] == row.score for row in finished.itertuples())
    ada = room.open_page(token="ada")
    assert (ada.status["challengeRunning"], ada.view["count"]) == (True, 1)
    finish(ada)
    assert len(room.games) == len(finished) + 1
