"""Parsing moves from text."""

import pytest

from plopp_widget import Drop, IllegalMove, Pop, Redeem, Take, Tip, parse_move


@pytest.mark.parametrize(
    "move", [Drop(2, 270, 4), Redeem("red", 0), Pop("blue", (3, 1)), Take("purple"), Tip()], ids=str
)
def test_a_move_is_parsed_from_its_repr_in_any_case(move):
    for text in str(move), repr(move), f"\ufeff  {move}\r\n", str(move).upper():
        assert parse_move(text) == move


def test_names_and_quotes_may_be_left_out():
    assert parse_move("drop(0, 90, column=2)") == Drop(0, 90, 2)
    assert parse_move("Pop(red, [3, 0])") == Pop("red", (3, 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a move"),
        ("Jump(1)", "is not a move"),
        ("Drop(print(1), 0, 0)", "is not a move"),
        ("Drop(" * 99, "is not a move"),
        ("Drop(0, 90)", "takes: card, rotation, column"),
        ("Drop(0, 90, 2, card=1)", "takes: card"),
        ("Drop(0, 90, 1.5)", "column must be a whole number"),
        ("Take('green')", "not a colour"),
    ],
)
def test_unreadable_text_is_not_an_illegal_move(text, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        parse_move(text)
    assert not isinstance(caught.value, IllegalMove)
