"""Ready-made games and small helpers for the tests."""

import random
from itertools import product

from plopp_widget import Game, Position, Rules
from plopp_widget.game import record_of

OWN_DECK = ["BB", "YY/YY", "R.R", "PW", "B./.Y", "RRR", "W", "P/P/Y"] * 6
VARIANTS = {
    "one": {},
    "two": {"players": 2},
    "three advanced": {"players": 3, "advanced": True},
    "four": {"players": 4},
    "solo": {"solo": "hard"},
    "solo advanced": {"solo": "easy", "advanced": True},
    "6x5": {"players": 2, "advanced": True, "rules": Rules(width=6, height=5)},
    "sets of 4": {"players": 2, "rules": Rules(width=6, height=5, min_size=4)},
    "own deck": {"players": 2, "advanced": True, "rules": Rules(cards=OWN_DECK)},
    "cramped": {"players": 2, "rules": Rules(width=3, height=3, tokens=(1, 0, 2, 0))},
    "house rules": {
        "players": 2,
        "advanced": True,
        "rules": Rules(diagonals=True, pop_together=True, face_up=5),
    },
    "one card, jokers together": {
        "advanced": True,
        "rules": Rules(cards=["WW", "W", "BW/WY", "RP", "WWW"] * 4, pop_together=True, face_up=1),
    },
}
# Every combination of the house rules, in the advanced game, which has the most kinds of move.
HOUSE_RULES = {
    repr(rules): {"players": 2, "advanced": True, "rules": rules}
    for diagonals, pop_together, face_up in product((False, True), (False, True), range(1, 6))
    if (rules := Rules(diagonals=diagonals, pop_together=pop_together, face_up=face_up)) != Rules()
}


def at(runway, cards=("BY", "YR", "RP"), tokens=(), turns=None, seed=1, **options):
    """A one-player game that begins with this runway."""
    start = Position(runways=[runway], cards=cards, tokens=[tokens], turns=turns)
    return Game(seed=seed, start=start, **options)


def played(seed=0, moves=10_000, **options):
    """A game after this many random moves. By default it is played to the end."""
    game, rng = Game(seed=seed, **options), random.Random(seed)
    while not game.over and len(game.moves) < moves:
        game.play(rng.choice(game.legal_moves()))
    return game


def rows(game, player=0):
    """The runway as text, without its empty top rows."""
    return "/".join(row for row in game.runways[player].rows if row.strip("."))


def kinds(events):
    """The class name of each event."""
    return [type(event).__name__ for event in events]


def reshuffled(game):
    """The same game, but with the undrawn part of every pile in reverse order."""
    data, state = game.to_dict(), record_of(game).state
    deal = data["deal"]
    piles = [(deal["cards"], state.cards_drawn, None), (deal["tokens"], state.tokens_drawn, None)]
    for stack, column in zip(deal["stacks"], state.board, strict=True):
        piles += [(stack, column.drawn, 6), (stack, max(column.drawn, 6), None)]
    for pile, start, stop in piles:
        pile[start:stop] = pile[start:stop][::-1]
    return Game.from_dict(data)
