"""Saved games: every format opens, and a damaged file gets an error that names the place."""

import json
from pathlib import Path

import pytest
from games import at, played

from plopp_widget import Drop, Game, Pop, Rules

SAVES = Path(__file__).parent / "saves"


STORED = json.loads((SAVES / "expected.json").read_text())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("name", STORED)
def test_files_and_codes_of_every_format_open(name):
    """The samples represent files that users have saved. Add new ones, but never change one."""
    for game in Game.load(SAVES / name), Game(STORED[name]["code"]):
        assert list(game.scores) == STORED[name]["scores"]
        assert list(map(str, game.runways)) == STORED[name]["runways"]


def test_only_a_house_rule_in_use_is_written_and_needs_format_3():
    first_fields = json.loads((SAVES / "format-1-two-players.json").read_text())["rules"].keys()
    usual, housed = (Game(rules=Rules(height=5, face_up=n)).to_dict() for n in (3, 4))
    assert (usual["format"], usual["rules"].keys()) == (1, first_fields)
    assert (housed["format"], housed["rules"].keys() - first_fields) == (3, {"face_up"})


def test_a_game_is_saved_in_the_middle_of_a_chain(path):
    game = at("R.W.Y", ["R.Y/..Y"], advanced=True, names=["Zoë"])
    for move in Drop(0, 0, 1), Pop("red", (3, 0)):
        game.play(move)
        game.save(path)
        loaded = Game.load(path)
        assert (loaded, loaded.legal_moves(), loaded.names) == (game, game.legal_moves(), ("Zoë",))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_loads_in_any_json_encoding_and_with_crlf(path, encoding):
    game = played(names=["Zoë", "李"], moves=9)
    text = json.dumps(game.to_dict(), indent=1, sort_keys=True, ensure_ascii=False)
    path.write_bytes(f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding))
    assert Game.load(path).to_dict() == game.to_dict()


@pytest.mark.parametrize(
    ("damage", "place"),
    [
        (lambda d: d.update(format=4), "format: 4 is newer"),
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


def test_a_game_is_saved_in_the_oldest_format_that_holds_it():
    simple, whole = at("RR..W"), Game(start=played(moves=9).position())
    assert [game.to_dict()["format"] for game in (Game(), simple, whole)] == [1, 1, 2]
    assert len(whole.share_code()) < 700


def test_a_deal_must_agree_with_what_is_gone():
    data = Game(start=played(moves=9).position()).to_dict()
    data["deal"]["cards"].reverse()
    with pytest.raises(ValueError, match=r"deal\.cards: it must begin with"):
        Game.from_dict(data)
