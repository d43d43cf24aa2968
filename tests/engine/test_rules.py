"""The checks on the arguments of `Rules`. test_turn.py tests the rules of play."""

import itertools

import pytest

from plopp_widget import Rules


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"width": 101}, "width must be from 1 to 100"),
        ({"cards": ["BBBBBB"] * 9}, "does not fit"),
        ({"turns": [1, 2]}, "turns must have 4 items"),
        ({"stacks": [[[3], [4, 5]]] * 3}, "at least 4 point cards"),
    ],
)
def test_an_invalid_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**arguments)


@pytest.mark.parametrize("field", ["cards", "turns", "stacks", "tokens"])
def test_an_endless_list_is_refused(field):
    with pytest.raises(ValueError, match=f"{field} must have .* not more"):
        Rules(**{field: itertools.cycle(["RR"])})


@pytest.mark.parametrize(
    ("card", "error", "message"),
    [
        (" R/RR", ValueError, " = ' R/RR': row 1 of the card, 'RR', is 2 wide"),
        ("BBBBBB", ValueError, " = 'BBBBBB': the card BBBBBB does not fit"),
        ("", ValueError, " = '': the card has no rows"),
        ("../..", ValueError, " = '../..': the card has no marble"),
        (None, TypeError, ": a card is written as text such as 'B./BY', not None"),
        (float("nan"), TypeError, ": a card is written as text such as 'B./BY', not nan"),
    ],
)
def test_an_invalid_card_is_named_by_its_index(card, error, message):
    with pytest.raises(error) as caught:
        Rules(cards=["BBY"] * 17 + [card, "BY"])
    assert str(caught.value).startswith(f"cards[17]{message}")
