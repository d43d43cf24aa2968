import json
import os
from pathlib import Path

import pytest
from games import at, played

from plopp_widget import Drop, Game, Pop

SAVES = Path(__file__).parent / "saves"
STORED = json.loads((SAVES / "expected.json").read_text())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("name", STORED)
def test_games_and_codes_from_every_format_open_whole(name):
    """These files stand for users' files. Add to them; never change one."""
    for game in Game.load(SAVES / name), Game(STORED[name]["code"]):
        assert list(game.scores) == STORED[name]["scores"]
        assert list(map(str, game.runways)) == STORED[name]["runways"]


def test_a_game_is_saved_in_the_middle_of_a_chain(path):
    game = at("R.W.Y", ["R.Y/..Y"], advanced=True, names=["Zoë"])
    for move in Drop(0, 0, 1), Pop("red", (3, 0)):
        game.play(move)
        game.save(path)
        loaded = Game.load(path)
        assert (loaded, loaded.legal_moves(), loaded.names) == (game, game.legal_moves(), ("Zoë",))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_loads_as_editors_save_it(path, encoding):
    game = played(names=["Zoë", "李"], moves=9)
    text = json.dumps(game.to_dict(), indent=1, sort_keys=True, ensure_ascii=False)
    path.write_bytes(f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding))
    assert Game.load(path).to_dict() == game.to_dict()


def test_a_folder_is_no_place_to_save_as(tmp_path):
    for target in tmp_path, f"{tmp_path}/new/":
        with pytest.raises(OSError, match="does not name one"):
            Game().save(target)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_whole(path, monkeypatch, step):
    played(moves=3).save(path)
    old = path.read_bytes()

    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        played(moves=9).save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (old, [path])


@pytest.mark.parametrize(
    ("damage", "place"),
    [
        (lambda d: d.update(format=3), "format: 3 is newer"),
        (lambda d: d.pop("format"), "not a saved game"),
        (lambda d: d.pop("deal"), "'deal' is missing"),
        (lambda d: d.update(mooves=[]), "'mooves' is unknown"),
        (lambda d: d.update(players="two"), "players must be a whole number"),
        (lambda d: d["rules"].update(width=10**9), "rules: width must be from 1 to 100"),
        (lambda d: d["deal"]["cards"].pop(), r"deal\.cards: it must have 44"),
        (lambda d: d["deal"].update(cards=["BY"] * 44), r"deal\.cards: it has BY more often"),
        (lambda d: d["deal"]["stacks"][1].reverse(), r"deal\.stacks\[1\]"),
        (lambda d: d["deal"].update(tokens=None), r"deal\.tokens"),
        (lambda d: d["moves"][2].update(column=9), r"moves\[2\]: .*off the runway"),
        (lambda d: d["moves"].insert(1, "drop"), r"moves\[1\]"),
        (lambda d: d.update(moves=[{"move": "tip"}] * 100_001), "moves must have 0 to 100000"),
    ],
)
def test_a_damaged_file_names_the_place(path, damage, place):
    data = played(moves=3).to_dict()
    damage(data)
    path.write_text(json.dumps(data))
    with pytest.raises(ValueError, match=rf"game\.json: .*{place}"):
        Game.load(path)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "line 1, column 1"),
        (b'{\n"format": 1,\n"pla', "line 3, column 1"),
        (b'{"format": 1, "format": 1}', "stands twice"),
        (b'{"names": ["Zo\xeb"]}', "byte 14 is not utf-8"),
        (b"[" * 100_000, "nested more than 20"),
        (b" " * 5_000_001, "at most 5,000,000 bytes"),
    ],
    ids=range(6),
)
def test_an_unreadable_or_oversized_file_is_refused(path, raw, cause):
    path.write_bytes(raw)
    with pytest.raises(ValueError, match=cause):
        Game.load(path)


def test_a_share_code_is_short_and_survives_a_chat():
    game = played(players=2)
    code = game.share_code()
    assert len(code) < 70
    for pasted in (
        f" `{code[:20]}\r\n{code[20:].upper()}`. ",
        f"_{code}_",
        f"Try this Plopp game: {code}",
        f"> {code[:20]}\n> {code[20:]}",
        code.replace("-", "\u2011\u00ad") + "\u200e",
    ):
        assert Game(pasted) == game


def test_a_damaged_share_code_is_refused():
    code = played(players=2).share_code()
    for cut in range(8, len(code)):
        with pytest.raises(ValueError, match="damaged"):
            Game(code[:cut])
    with pytest.raises(ValueError, match="newer Plopp"):
        Game("plopp9-abc")
    with pytest.raises(TypeError, match="holds the whole game"):
        Game(code, seed=3)


@pytest.mark.parametrize(
    "message",
    [
        "{} have fun!",
        "Schau mal: {} – viel Spaß, bis 18:30",
        "my plopp2 idea failed, plopp1-abc too, but {} is good. Or plopp1-aaaa?",
        "https://example.org/plopp/#{}&language=de",
    ],
)
def test_a_code_is_found_in_a_whole_message(message):
    for game in played(players=2), played(moves=0), at("RR..W"):
        assert Game(message.format(game.share_code())) == game


def test_a_write_protected_file_stays(path):
    path.write_text("keep")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"write-protected.*game\.json"):
        Game().save(path)
    assert path.read_text() == "keep"


def test_a_game_is_saved_in_the_oldest_format_that_holds_it():
    simple, whole = at("RR..W"), Game(start=played(moves=9).position())
    assert [game.to_dict()["format"] for game in (Game(), simple, whole)] == [1, 1, 2]
    assert len(whole.share_code()) < 700


def test_a_deal_must_agree_with_what_is_gone():
    data = Game(start=played(moves=9).position()).to_dict()
    data["deal"]["cards"].reverse()
    with pytest.raises(ValueError, match=r"deal\.cards: it must begin with"):
        Game.from_dict(data)
