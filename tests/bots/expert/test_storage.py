import gzip
import json
import pickle
import struct
from importlib.resources import files

import pytest

from plopp_widget import Game, Rules, get_bot, load_expert, rank_moves
from plopp_widget.bots.expert import storage
from plopp_widget.bots.expert.features import WEIGHT_COUNT
from plopp_widget.engine.rules import HOUSE_RULES

BASIC = files("plopp_widget.bots.expert") / "basic.expert"


def file_with(numbers=(3, 2, 64, -64), **changes):
    """A file in format 1, written without our own writer."""
    header = {"format": 1, "rules": {"height": 5}, "advanced": False, "games": 9}
    header |= {"weights": len(numbers) // 2, **changes}
    lines = f"plopp expert\n{json.dumps(header)}\n".encode()
    return gzip.compress(lines + struct.pack(f"<{len(numbers)}i", *numbers))


def test_format_1_opens(tmp_path):
    (path := tmp_path / "a.expert").write_bytes(file_with())
    expert = load_expert(path)
    assert repr(expert) == "<trained expert for Rules(height=5), from 9 games>"
    assert list(expert.learnt_weights.dense[:6] / 2**16) == [0, 0, 1, 0, -1, 0]


def test_format_2_opens_and_is_written_only_for_house_rules():
    for rules, version in ({"height": 5}, 1), ({"height": 5, "diagonals": True}, 2):
        weights = storage.from_bytes(file_with(format=version, rules=rules))
        header = json.loads(gzip.decompress(storage.to_bytes(weights)).split(b"\n")[1])
        assert (weights.rules, header["format"]) == (Rules(**rules), version)
        assert header["rules"].keys() & HOUSE_RULES == rules.keys() - {"height"}


def test_format_1_keeps_its_meaning():
    """These are the first release's values, from the same weights."""
    game = Game(seed=3, solo="hard")
    best, *_, worst = rank_moves(game, effort=1, expert=load_expert(BASIC))
    assert (best.expected, worst.expected) == pytest.approx((95.55, 93.175))


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


REFUSED = {
    "empty": (b"", "not the file of a trained expert"),
    "a pickle": (pickle.dumps(print), "not the file of a trained expert"),
    "another gzip": (gzip.compress(b"hello"), "not the file of a trained expert"),
    "cut short": (file_with()[:-5], "damaged"),
    "a bit flipped": (flipped(BASIC.read_bytes(), 50_000), "damaged"),
    "more behind it": (file_with() + b"more", "damaged"),
    "no header": (gzip.compress(b"plopp expert\n" + b"[" * 10**5), "damaged"),
    "newer": (file_with(format=3), "format 3, but .* reads formats up to 2"),
    "wrong rules": (file_with(rules={"height": 0}), "rules: height"),
    "wrong count": (file_with(weights=3), "damaged"),
    "an index below 0": (file_with((0, 1)), "damaged"),
    "an index beyond the last": (file_with((WEIGHT_COUNT + 1, 1)), "damaged"),
    "a huge weight": (file_with((1, -(2**31))), "damaged"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(content, cause, tmp_path):
    (path := tmp_path / "bad.expert").write_bytes(content)
    with pytest.raises(ValueError, match=rf"bad\.expert.*{cause}"):
        load_expert(path)


def test_a_file_that_unpacks_beyond_the_limit_is_refused(tmp_path):
    (path := tmp_path / "big.expert").write_bytes(gzip.compress(bytes(storage.MAX_BYTES + 9), 1))
    with pytest.raises(ValueError, match="at most 40,000,000 bytes"):
        load_expert(path)
    assert 8 * WEIGHT_COUNT + 200_000 < storage.MAX_BYTES


def test_the_built_in_expert_has_nothing_to_save(tmp_path):
    with pytest.raises(ValueError, match="train_expert"):
        get_bot("expert").save(tmp_path / "a.expert")


@pytest.mark.parametrize("advanced", [False, True])
def test_the_built_in_weights_are_small(advanced):
    assert len(storage.to_bytes(storage.built_in_weights(advanced))) < 500_000
