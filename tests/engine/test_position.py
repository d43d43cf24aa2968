"""Starting a game from a `Position`, and the errors for impossible positions."""

import pytest
from games import VARIANTS, at, played

from plopp_widget import Drop, Game, Pop, Position, Rules
from plopp_widget.counting import unseen_cards

VISIBLE = "runways cards board tiers tokens stars scores current turn turns over winners solo_done"


BOARD = [[3, 4, 6], [3, 4, 5], [3, 3, 5], [4, 5, 4]]


def visible_state(game):
    return [getattr(game, name) for name in VISIBLE.split()], game.legal_moves(), game.key()


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_a_game_continues_from_any_of_its_positions(options):
    whole = played(6, **options)
    for moves in range(len(whole.moves) + 1):
        game = whole.at(moves)
        position = game.position()
        other = Game(start=position, advanced=game.advanced, rules=game.rules, seed=moves)
        assert (visible_state(other), other.position()) == (visible_state(game), position)
        assert unseen_cards(other) == unseen_cards(game)
        assert [other.preview(m) for m in game.legal_moves()[:3]] == [
            game.preview(m) for m in game.legal_moves()[:3]
        ]
        if moves % 9 == 0:
            assert eval(repr(position), {"Position": Position}) == position
            while not other.over:
                other.play(other.legal_moves()[-1])
            assert other.turn == whole.turns
            for copy in Game(other.share_code()), Game.from_dict(other.imagine(0).to_dict()):
                assert visible_state(copy) == visible_state(other)


def test_a_position_holds_an_open_choice():
    game = at("R.W.Y", ["R.Y/..Y"], advanced=True)
    for move, choice in (Drop(0, 0, 1), (0, 0, None)), (Pop("red", (3, 0)), (0, 2, 0)):
        game.play(move)
        assert game.position().choice == choice
        assert visible_state(Game(start=game.position(), advanced=True)) == visible_state(game)


def test_a_board_alone_implies_the_tiers_and_the_gone_point_cards():
    game = Game(start=Position(board=BOARD))
    assert game.board == tuple(map(tuple, BOARD))
    assert game.tiers[0] == ("teal", "teal", "orange")
    assert game.position().gone_points == ((3, 3, 3, 4), (3, 4, 4, 5), (4, 4, 5, 5, 5, 5, 6))


@pytest.mark.parametrize(
    ("fields", "options", "reason"),
    [
        ({"turn": 21}, {}, "cannot be turn 21 in a game of 20 turns"),
        ({"current": 2}, {"players": 2}, "the 2 players count from 0"),
        ({"gone_cards": ["BY", "BY"]}, {}, "BY is gone too often: the deck has 1"),
        ({"gone_cards": Rules().cards[2:]}, {}, "2 cards in all are too few"),
        ({"gone_tokens": ["red"] * 8}, {}, "8 red tokens are gone, but there are only 7"),
        ({"board": [[9, 4, 4]] * 4}, {}, "sets of 3 cannot show a card worth 9"),
        ({"board": [[3, 3, 5]] * 4}, {}, "sets of 4 cannot show a card worth 3 that often"),
        ({"board": BOARD, "tiers": [["orange"] * 3] * 4}, {}, "orange card worth 3"),
        ({"board": BOARD[:3]}, {}, "board must have 4 items"),
        ({"board": BOARD, "gone_points": [[3, 3, 3, 5]] * 3}, {}, "before all teal ones"),
        ({"board": BOARD, "gone_points": [[3, 3, 3, 3]] * 3}, {}, "4 that has not left its stack"),
        ({"gone_points": [[3, 3, 3, 4]] * 3}, {}, "need the board"),
        ({"solo_done": 1}, {}, "belong to a solo game"),
        ({"solo": "easy", "solo_order": ["red"] * 4}, {}, "each colour once"),
        ({"solo": "easy", "points": [0, 0]}, {}, "for 1 player"),
        ({"cards": [None]}, {}, "at least one card"),
        ({"choice": (None, 0, None)}, {}, "at least two"),
        ({"choice": (None, 2, 0)}, {}, "only with advanced"),
        ({"choice": (0, 2, 0)}, {"advanced": True}, "must be empty"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(fields, options, reason):
    with pytest.raises(ValueError, match=reason):
        Game(start=Position(**fields), **options)
