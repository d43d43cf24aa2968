"""The features of the value function, and the index of each weight.

A feature is a look-up table, as in an n-tuple network. Each of its axes is one small fact about a
position, such as where red lies in two columns, or how many red tokens are held. Each combination
of these facts has a learnt weight, and all the tables lie end to end in one vector of weights.

A change to `AXES` or `FEATURES` moves the weights, so it needs a new `storage.FORMAT`.
"""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from ...fast.compiler import jit_as

VISIBLE_ROWS = 5  # of a higher runway, the features see the rows that end with the highest marble
COLUMN_BITS = VISIBLE_ROWS + 1  # a bit for each marble of one colour, below a 1 for the height
EDGE_DISTANCES = 3  # adjacent columns lie at the runway's edge, next to it, or further in
MAX_TURNS = 60

# The length of each axis. A value that is too great for its axis counts as the last one.
AXES = {
    # About one colour
    "color": 4,
    "few tokens": 4,  # the player's tokens of the colour
    "tokens": 6,  # the same, counted further
    "marbles": 8,  # its marbles on the runway
    "stock": 10,  # its marbles and tokens together
    "on cards": 6,  # its marbles on the cards that stay face up
    "on own cards": 5,  # the same up to 3, or 4 if another player chooses a card first
    "middle card": 4,  # its point card in the middle column, counted from 3 points
    "high card": 4,  # its point card in the last column, counted from 4 points
    "two columns": EDGE_DISTANCES << 2 * COLUMN_BITS,  # their edge distance and their patterns
    "three columns": EDGE_DISTANCES << 3 * COLUMN_BITS,
    # About the players and the turns
    "opponents": 4,
    "alone": 2,  # whether there are no opponents
    "turns": MAX_TURNS + 1,  # the turns that the player has left
    "stage": 6,  # the same in steps: 1, 2, 3, up to 6, up to 11, more
    "endgame": 3,  # the same in fewer steps: 1, 2, more
    # About the rest of the position
    "pile": 29,  # the tokens that are left to win
    "pile level": 3,  # the same in steps: none, up to 3 for each player, more
    "new tokens": 5,  # tokens just won, whose colours are not known yet
    "material": 24,  # all the player's marbles and tokens
    "card marbles": 7,  # all marbles on the cards that stay face up
    "card jokers": 3,  # the jokers among them
    "stack": 3,  # a column of the point board
    "refills": 11,  # how many point cards have slid into that column
    "column points": 29,  # the sum of that column's four cards
    "solo done": 4,  # how many solo cards are done
}

FEATURES = {
    # Looked up for each colour and each run of adjacent columns
    "triples": ("few tokens", "three columns"),
    "pairs by cards": ("few tokens", "on own cards", "two columns"),
    "pairs by time": ("few tokens", "endgame", "pile level", "two columns"),
    # Looked up for each colour
    "point cards": ("color", "middle card", "high card", "stock", "endgame", "pile level"),
    "supply": ("tokens", "marbles", "on cards", "stage", "pile level", "alone"),
    # Looked up for each column of the point board
    "refills": ("opponents", "turns", "stack", "refills"),
    "board": ("stack", "refills", "column points", "stage", "pile level"),
    # Looked up once
    "pile": ("opponents", "turns", "pile"),
    "material": ("opponents", "turns", "material", "pile level"),
    "new tokens": ("pile", "new tokens", "stage"),
    "cards": ("opponents", "turns", "card marbles", "card jokers"),
    # Looked up for the colours of the next two solo cards. They estimate a risk, and not points.
    "solo next": ("solo done", "turns", "marbles", "few tokens"),
    "solo later": ("solo done", "turns", "marbles", "few tokens"),
}


class Feature(NamedTuple):
    """Where a feature's table lies in the vector of weights."""

    start: int  # the index of its first weight
    shape: tuple[int, ...]  # the length of each axis

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + prod(self.shape))


def _lay_out_features() -> dict[str, Feature]:
    layout, start = {}, 0
    for name, axes in FEATURES.items():
        layout[name] = Feature(start, tuple(AXES[axis] for axis in axes))
        start = layout[name].span.stop
    return layout


LAYOUT = _lay_out_features()
WEIGHT_COUNT = max(feature.span.stop for feature in LAYOUT.values())


def _weight_index(feature: Feature, values: tuple[int, ...]) -> int:
    """The index of the feature's weight for one value on each axis. No value may be negative."""
    start, shape = feature
    index = 0
    for axis in range(len(shape)):
        value, length = values[axis], shape[axis]
        index = index * length + (value if value < length else length - 1)
    return start + index


# Numba compiles the function itself. In plain Python it is the innermost loop, and gets a cache.
weight_index = jit_as(_weight_index)(lru_cache(maxsize=2**16)(_weight_index))
