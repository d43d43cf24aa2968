"""Solutions to the combinatorics lesson. Each name is an exercise's."""

from fractions import Fraction

from plopp_widget import Game, Position
from plopp_widget.counting import can_pop, unseen_cards

placements = 3 + 5 + 3 + 5


def columns(height):
    return sum(5**marbles for marbles in range(height + 1))


def square_cards(colors):
    return (colors**4 + colors + colors**2 + colors) // 4


def triples(width, height):
    straight = max(width - 2, 0) * height + max(height - 2, 0) * width
    return straight + 4 * (width - 1) * (height - 1)


def quiet_rows(length):
    single, pair = 4, 0
    for _ in range(length - 1):
        single, pair = 3 * (single + pair), single
    return single + pair


game = Game(seed=1, start=Position(runways=["R.B.."]))
cards = unseen_cards(game)
pop_chance = Fraction(sum(can_pop(game.runways[0], card) for card in cards), len(cards))
