"""The list of legal moves, and the errors for illegal ones."""

import pytest
from games import at

from plopp_widget import Drop, IllegalMove, Pop, Redeem, Take, Tip


def test_legal_moves_are_drops_then_tokens_in_a_fixed_order():
    moves = at("..W..", ["BY"], tokens=["red", "blue", "red"]).legal_moves()
    drops = [Drop(0, r, c) for r in (0, 90, 180, 270) for c in range(5 if r % 180 else 4)]
    assert moves == drops + [Redeem(color, c) for color in ("blue", "red") for c in range(5)]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Drop(3, 0, 0), "card must be 0, 1 or 2"),
        (Drop(-1, 0, 0), "card must be 0, 1 or 2"),
        (Drop(0, 45, 0), "rotation must be"),
        (Drop(0, 0, 4), "off the runway"),
        (Drop(0, 0, -1), "off the runway"),
        (Redeem("blue", 0), "holds no blue token"),
        (Redeem("red", 5), "column must be from 0 to 4"),
        (Pop("red", (3, 2)), "no set stands"),
        (Take("red"), "no extra point card"),
        (Tip(), "only a jammed runway"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, cause):
    game = at("..W..", tokens=["red"])
    before = game.to_dict()
    for attempt in game.play, game.preview:
        with pytest.raises(IllegalMove, match=cause):
            attempt(move)
    assert game.to_dict() == before
    assert eval(repr(move)) == move
