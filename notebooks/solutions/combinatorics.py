"""Solutions to the combinatorics lesson. Each section answers the exercise that it names."""

from fractions import Fraction

from plopp_widget import Game, Position, counting

game = Game(seed=1, start=Position(runways=["R.B.."]))

# %% placements
placements = 3 + 5 + 3 + 5


# %% columns
def columns(height):
    return sum(5**marbles for marbles in range(height + 1))


# %% triples
def triples(width, height):
    straight = max(width - 2, 0) * height + max(height - 2, 0) * width
    return straight + 4 * (width - 1) * (height - 1)


# %% calm_columns
def calm_columns(height):
    return 1 + sum(4 * 3 ** (marbles - 1) for marbles in range(1, height + 1))


# %% half_turn
half_turn = 3 * 3

# %% strip_cards
strip_cards = (4**3 + 4**2) // 2


# %% square_cards
def square_cards(colors):
    return (colors**4 + colors + colors**2 + colors) // 4


# %% rings
def rings(length, colors):
    from math import gcd

    return sum(colors ** gcd(turn, length) for turn in range(length)) // length


# %% rows_of_three
rows_of_three = 4**3 - 4


# %% quiet_rows
def quiet_rows(length):
    single, pair = 4, 0
    for _ in range(length - 1):
        single, pair = 3 * (single + pair), single
    return single + pair


# %% pop_chance
cards = counting.unseen_cards(game)
hits = sum(counting.can_pop(game.runways[0], card) for card in cards)
pop_chance = Fraction(hits, len(cards))


# %% patient_rows
def patient_rows(length, size):
    endings = [4] + [0] * (size - 2)
    for _ in range(length - 1):
        endings = [3 * sum(endings), *endings[:-1]]
    return sum(endings)
