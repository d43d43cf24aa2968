"""Solutions to the combinatorics lesson. Each section answers the exercise that it names."""

import math
from fractions import Fraction

from ...engine.position import Position
from ...engine.rules import Rules
from ...game import Game

deck = Rules().cards
game = Game(seed=1, start=Position(runways=["R.B.."]))
cards = list(deck)
for card in game.cards:
    cards.remove(str(card))

# %% full_columns
full_columns = 5 * 5 * 5 * 5

# %% placements
placements = 3 + 5 + 3 + 5


# %% mirror_rows
def mirror_rows(length):
    return 4 ** ((length + 1) // 2)


# %% factorial
def factorial(n):
    result = 1
    for factor in range(1, n + 1):
        result = result * factor
    return result


# %% first_three
first_three = 44 * 43 * 42


# %% mixed_rows
def mixed_rows(blue, yellow, red):
    return factorial(blue + yellow + red) // (factorial(blue) * factorial(yellow) * factorial(red))


# %% offers
offers = 44 * 43 * 42 // (3 * 2 * 1)


# %% choose
def choose(n, k):
    return factorial(n) // (factorial(k) * factorial(n - k))


# %% token_hands
def token_hands(tokens):
    return choose(tokens + 3, 3)


# %% red_chance
with_red = [card for card in deck if "R" in card]
red_chance = Fraction(len(with_red), len(deck))

# %% pop_chance
hits = 0
for card in cards:
    if max(card.count("R"), card.count("B")) + card.count("W") >= 2:
        hits = hits + 1
pop_chance = Fraction(hits, len(cards))

# %% lucky_drop
lucky_drop = Fraction(3 + 3 + 3 + 0, 3 + 3 + 5 + 5)

# %% same_color
same_color = Fraction(28 * 6, 28 * 27)

# %% joker_chance
joker_chance = 1 - Fraction(math.comb(40, 3), math.comb(44, 3))


# %% exact_jokers
def exact_jokers(jokers):
    return Fraction(math.comb(4, jokers) * math.comb(40, 3 - jokers), math.comb(44, 3))
