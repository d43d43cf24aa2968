"""Counting moves and draws."""

from fractions import Fraction
from typing import TYPE_CHECKING

from ...engine.cards import ROTATIONS, Card
from ...engine.checks import integer
from ...engine.legal import legal_moves
from ...engine.rules import STANDARD
from ...engine.runway import Runway, places, runway_of
from ...engine.turn import resolve
from ...game import Game, as_game, record_of
from ...locales import say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_POSITIONS = 300_000
MAX_DRAWS = 100_000


def move_tree(game: Game, depth: int) -> list[int]:
    """How many sequences of 1, 2, ... `depth` legal moves there are from here, in this deal."""
    game, depth = as_game(game), integer("depth", depth, 1, 20)
    setup, start, sizes = record_of(game).setup, record_of(game).state, [0] * depth
    branches = 4 * setup.rules.width * sum(card is not None for card in game.cards) * 0.85
    branches = max(branches, len(game.legal_moves()))
    too_deep = ValueError(say("counting.depth_out_of_reach", depth=depth, most=MAX_POSITIONS))
    if branches ** (min(depth, setup.turns * setup.players - start.played) - 1) > MAX_POSITIONS:
        raise too_deep
    open_states = [(start, 0)]
    while open_states:
        state, level = open_states.pop()
        moves = legal_moves(setup, state)
        sizes[level] += len(moves)
        if level + 1 < depth:
            open_states += [(resolve(setup, state, move)[0], level + 1) for move in moves]
        if sum(sizes[:-1]) > MAX_POSITIONS:
            raise too_deep
    return sizes


def unseen_cards(game: Game) -> list[Card]:
    """The marble cards that have not been turned up, sorted. Each is as likely to come next."""
    record = record_of(as_game(game))
    return sorted(record.setup.deal.cards[record.state.cards_drawn :], key=str)


def can_pop(runway: Runway | str, card: Card | str, min_size: int = 3) -> bool:
    """Whether the card can be turned and dropped so that a set stands.

    Text may leave out the empty top rows of a runway 4 high, as in a `Position`.
    """
    if isinstance(runway, str):
        runway = runway_of((typed := Runway(runway)).columns, max(typed.height, STANDARD.height))
    runway, card = Runway.parse(runway), Card.parse(card)
    return any(
        runway.drop(card, rotation, column).sets(min_size)
        for rotation in ROTATIONS
        for column in places(card.turned(rotation), runway.room)
    )


def pop_chance(game: Game) -> Fraction:
    """The chance that the next card drawn could pop something on the mover's runway as it is."""
    popping = _popping(as_game(game))
    cards = unseen_cards(game)
    return Fraction(sum(popping[card] for card in cards), len(cards))


def estimate_pop_chance(game: Game, draws: int = 1000, seed: int = 0) -> "NDArray[np.float64]":
    """`pop_chance` by experiment: the share of hits after each of `draws` imagined deals."""
    import numpy as np  # the exact counts do without it

    game, rng = as_game(game), np.random.default_rng(integer("seed", seed, 0))
    popping, draws = _popping(game), integer("draws", draws, 1, MAX_DRAWS)
    drawn = record_of(game).state.cards_drawn
    tops = (record_of(game.imagine(rng)).setup.deal.cards[drawn] for _ in range(draws))
    return np.cumsum([popping[card] for card in tops], dtype=np.float64) / np.arange(1, draws + 1)


def _popping(game: Game) -> dict[Card, bool]:
    if record_of(game).state.wanted or game.over or not unseen_cards(game):
        raise ValueError(say("counting.no_next_card"))
    runway = game.runways[game.current]
    return {card: can_pop(runway, card, game.rules.min_size) for card in unseen_cards(game)}
