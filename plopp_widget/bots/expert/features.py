"""The questions by which the expert judges a position, and where their weights lie.

A feature is one small question, such as "where is red in these two columns, and how many red
tokens are held?". Each answer to it, a *case*, has a learnt weight in one long row of numbers.
A change to these tables needs a new `storage.FORMAT`.
"""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from ...fast.compiler import jit_as

DEPTH = 5  # rows that it sees: of a higher runway, those that end with the highest marble
COLUMN_BITS = DEPTH + 1  # a bit for each marble of the colour, under a 1 that marks the height
PLACES = 3  # columns are at the runway's edge, next to it, or further in
MAX_TURNS = 60

# How many answers each axis tells apart. A greater answer counts as the last one.
AXES = {
    # Of one colour
    "color": 4,
    "held": 4,  # its tokens
    "tokens": 6,  # the same, counted further
    "marbles": 8,  # on the runway
    "stock": 10,  # marbles and tokens together
    "offered": 6,  # its marbles on the cards that stay face up
    "coming": 5,  # the same up to 3, or 4 if others choose a card first
    "middle price": 4,  # its point card in the middle column, from 3 points up
    "high price": 4,  # its point card in the last column, from 4 points up
    "two columns": PLACES << 2 * COLUMN_BITS,  # their place, and where it lies in them
    "three columns": PLACES << 3 * COLUMN_BITS,
    # Of the clock
    "others": 4,  # players
    "alone": 2,
    "turns": MAX_TURNS + 1,  # left to this player
    "stage": 6,  # the same in steps: 1, 2, 3, up to 6, up to 11, more
    "ending": 3,  # the same again: 1, 2, more
    # Of the table
    "pile": 29,  # tokens left to win
    "plenty": 3,  # the same in steps: none, up to 3 for each player, more
    "fresh": 5,  # tokens just won, whose colours are not seen yet
    "material": 24,  # all the player's marbles and tokens
    "card marbles": 7,  # on the cards that stay face up
    "card jokers": 3,
    "stack": 3,  # which column of the point board
    "refills": 11,  # point cards that have slid into it
    "price sum": 29,  # of its four cards
    "solo done": 4,
}

FEATURES = {
    # Asked of each colour, for all adjacent columns
    "triples": ("held", "three columns"),
    "pairs by cards": ("held", "coming", "two columns"),
    "pairs by time": ("held", "ending", "plenty", "two columns"),
    # Asked of each colour
    "prices": ("color", "middle price", "high price", "stock", "ending", "plenty"),
    "supply": ("tokens", "marbles", "offered", "stage", "plenty", "alone"),
    # Asked of each column of the point board
    "refills": ("others", "turns", "stack", "refills"),
    "board": ("stack", "refills", "price sum", "stage", "plenty"),
    # Asked once
    "pile": ("others", "turns", "pile"),
    "material": ("others", "turns", "material", "plenty"),
    "fresh": ("pile", "fresh", "stage"),
    "cards": ("others", "turns", "card marbles", "card jokers"),
    # Asked of the colours of the next two solo cards. These estimate a risk, and not points.
    "solo next": ("solo done", "turns", "marbles", "held"),
    "solo later": ("solo done", "turns", "marbles", "held"),
}


class Feature(NamedTuple):
    start: int  # its first place in the row of weights
    shape: tuple[int, ...]  # the length of each axis

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + prod(self.shape))


def _laid_out() -> dict[str, Feature]:
    layout, start = {}, 0
    for name, axes in FEATURES.items():
        layout[name] = Feature(start, tuple(AXES[axis] for axis in axes))
        start = layout[name].span.stop
    return layout


LAYOUT = _laid_out()
SIZE = max(feature.span.stop for feature in LAYOUT.values())


def _case(feature: Feature, answers: tuple[int, ...]) -> int:
    """The place of the weight for these answers, one for each axis and none below 0."""
    start, shape = feature
    place = axis = 0
    for length in shape:
        answer = answers[axis]
        place = place * length + (answer if answer < length else length - 1)
        axis += 1  # noqa: SIM113 (as plain Python, this is the expert's innermost loop)
    return start + place


case = jit_as(_case)(lru_cache(maxsize=2**16)(_case))  # plain Python is quicker with a cache
