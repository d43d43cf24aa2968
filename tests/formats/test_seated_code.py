"""Codes with seats: what they hold, and what chat programs do to them."""

from dataclasses import replace

import pytest
from games import at, played
from hypothesis import given
from hypothesis import strategies as st

from plopp_widget import Drop, Game
from plopp_widget.engine.record import MAX_NAME, checked_name
from plopp_widget.formats import share
from plopp_widget.formats.seated_code import SharedGame, decode, encode
from plopp_widget.game import record_of

FORMAT_1 = "plopp-seats1-ajng7q5lbjbgk3qkbifauz3smvswi6olmgkq-plopp1-aeuafud4um"
NAMES = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), max_size=MAX_NAME)


def test_a_code_of_format_1_opens_with_its_seats_and_as_a_bare_game():
    record, allow_hints, allow_undo = decode(FORMAT_1)
    assert (record.names, record.bots) == (("Zoë", "Ben", None), (None, None, "greedy"))
    assert (allow_hints, allow_undo) == (True, False)
    game = Game(FORMAT_1)
    assert (game.seed, game.moves, game.names[0]) == (7, (Drop(0, 0, 0),), "Player 1")


@given(NAMES, NAMES, st.booleans(), st.booleans())
def test_any_names_and_settings_come_back(one, other, allow_hints, allow_undo):
    names = checked_name(one), checked_name(other)
    record = replace(record_of(Game(2, seed=1)), names=names, bots=("own Bär", None))
    shared = SharedGame(record, allow_hints, allow_undo)
    assert decode(encode(shared)) == shared


def test_a_game_for_one_without_name_or_settings_has_a_bare_code():
    for game in played(moves=3), at("RR..W"):
        assert encode(SharedGame(record_of(game), True, True)) == game.share_code()
        assert decode(game.share_code()) is None
        assert Game(encode(SharedGame(record_of(game), False, True))) == game


@pytest.mark.parametrize(
    "pasted",
    [
        f"Your turn: <https://example.org/plopp3/#{FORMAT_1}>. Have fun!",
        f"_{FORMAT_1.upper()}_",
        FORMAT_1.replace("-", "\u2011\u00ad"),
    ],
)
def test_a_code_is_found_in_a_reformatted_message(pasted):
    assert decode(pasted) == decode(FORMAT_1)


def test_a_line_break_never_loses_the_seats_in_silence():
    refused = []
    for cut in range(len(FORMAT_1)):
        try:
            assert decode(f"{FORMAT_1[:cut]}\r\n> {FORMAT_1[cut:]}") == decode(FORMAT_1)
        except ValueError:
            refused.append(FORMAT_1[:cut].rpartition("-")[2])
    assert refused == ["p", "pl", "plo", "plop", "plopp"]


def test_a_damaged_code_is_refused():
    cut_off = [FORMAT_1[:cut] for cut in range(len("plopp-seats1"), len(FORMAT_1))]
    bodies = b"\0Ada\n", b"\0\xff\n\n", b"\0\a\n\n\n", b"\0\n\n<b>\n"
    for_two = Game(2, seed=1).share_code()
    wrong = [f"plopp-seats1-{share.to_letters(body)}-{for_two}" for body in bodies]
    for code in *cut_off, *wrong, FORMAT_1.replace("ajng", "ajnh"):
        with pytest.raises(ValueError, match="damaged"):
            decode(code)
    for newer in "seats2", "seats12":
        with pytest.raises(ValueError, match="newer Plopp"):
            decode(FORMAT_1.replace("seats1", newer))


def test_the_words_of_the_prefix_in_a_sentence_are_no_code():
    assert decode(FORMAT_1.replace("plopp-seats", "plopp- seats")) == decode(FORMAT_1)
    assert decode("Plopp seats 4 people. Try plopp1-aeuafud4um") is None
