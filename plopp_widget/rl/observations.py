"""A game as a row of numbers: what one player sees, and nothing about the order of a pile."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.cards import Card
from ..engine.checks import integer
from ..engine.colors import COLORS, JOKER
from ..engine.events import PopWanted, TakeWanted
from ..engine.rules import FACE_UP, Rules, deck
from ..game import Game, as_game, record_of

KINDS = "".join(color.letter for color in COLORS) + JOKER  # of marbles, in one-hot order

Observation = NDArray[np.float32]
Parts = dict[str, tuple[tuple[int, ...], ArrayLike]]  # each part's shape and its upper bound


class Layout:
    """Where each named part lies in the observations of games like `model`.

    `parts[name]` holds its indexes, in its own shape: `observation[..., parts["runways"]]`.
    `high` is a bound that no number passes. None falls below 0.
    """

    def __init__(self, model: Game) -> None:
        rules = model.rules
        self.turns, self.side = model.turns, _card_side(rules)
        seats, shared = _seat_parts(model), _shared_parts(model)
        indexes, high = dict[str, list[Any]](), list[float]()
        for parts in *[seats] * model.players, shared:
            for name, (shape, bound) in parts.items():
                place = len(high) + np.arange(math.prod(shape)).reshape(shape)
                indexes.setdefault(name, []).append(place)
                high += np.broadcast_to(bound, shape).ravel().tolist()
        self.parts: dict[str, NDArray[np.intp]] = {
            name: np.stack(places) if name in seats else places[0]
            for name, places in indexes.items()
        }
        self.high = np.maximum(high, 1).astype(np.float32)  # trainers divide by it


def _seat_parts(model: Game) -> Parts:
    """They come once for each seat, beginning with the observer's own."""
    rules = model.rules
    largest_card = max(len("".join(card.columns)) for card in deck(rules))
    pops = (1 + model.turns * largest_card + sum(rules.tokens)) // rules.min_size
    stars = pops // 2 if model.advanced else 0
    leftovers = (sum(rules.tokens) + rules.width * rules.height) // rules.divisor
    score = (pops + stars) * max(_best_cards(rules)) + stars * rules.star_points + leftovers
    return {
        "runways": ((rules.height, rules.width, len(KINDS)), 1),
        "tokens": ((len(COLORS),), rules.tokens),
        "scores": ((), score),
        "stars": ((), stars),
    }


def _shared_parts(model: Game) -> Parts:
    rules, side = model.rules, _card_side(model.rules)
    return {
        "cards": ((FACE_UP, side, side, len(KINDS)), 1),
        "board": ((len(COLORS), 3), _best_cards(rules)),
        "points_drawn": ((3,), [len(teal) + len(orange) for teal, orange in rules.stacks]),
        "tokens_drawn": ((), sum(rules.tokens)),
        "turns_left": ((), model.turns * model.players),
        "seat": ((), model.players - 1),
        "links": ((), rules.width * rules.height // rules.min_size),
        "card_dropped": ((), 1),
        "pop_wanted": ((), 1),
        "take_wanted": ((3,), 1),
        "solo_cards": ((len(COLORS), len(COLORS)), 1),
    }


def _best_cards(rules: Rules) -> list[int]:
    return [max([*teal, *orange]) for teal, orange in rules.stacks]


@lru_cache(maxsize=16)
def _card_side(rules: Rules) -> int:
    return max(max(card.width, len(card.rows)) for card in deck(rules))


def encode(game: Game, player: int | None = None) -> Observation:
    """The observation that the environments would give `player`, by default the one to move."""
    game = as_game(game)
    player = game.current if player is None else integer("player", player, 0, game.players - 1)
    rules, state, side = game.rules, record_of(game).state, _card_side(game.rules)
    parts: list[Any] = []
    for seat in state.seats[player:] + state.seats[:player]:
        counts = [*map(seat.tokens.count, COLORS), sum(seat.score_parts(rules)), seat.stars]
        parts += [_one_hot(seat.runway.rows), counts]
    parts += [card_one_hot(card, side) for card in state.cards]
    to_do = game.solo_order[game.solo_done :]
    owed = state.wanted.column if isinstance(state.wanted, TakeWanted) else None
    parts.append(
        [
            *(value for row in game.board for value in row),
            *(column.drawn for column in state.board),
            state.tokens_drawn,
            game.turns * game.players - state.played,
            player,
            state.links,
            state.slot is not None,
            isinstance(state.wanted, PopWanted),
            *(column == owed for column in range(3)),
            *(color in to_do[place : place + 1] for place in range(4) for color in COLORS),
        ]
    )
    return np.concatenate(parts, dtype=np.float32, casting="unsafe")


@lru_cache(maxsize=1024)
def card_one_hot(card: Card | None, side: int) -> NDArray[np.bool_]:
    """The card at the top left of a square. An empty slot is all zeros."""
    rows = card.rows if card else ()
    if card and max(card.width, len(rows)) > side:
        raise ValueError(f"an observation has room for cards of {side}×{side}, but not for {card}")
    return _one_hot([row.ljust(side) for row in (*rows, *[""] * side)[:side]])


def _one_hot(rows: Any) -> NDArray[np.bool_]:
    letters, kinds = (np.frombuffer(text.encode(), np.uint8) for text in ("".join(rows), KINDS))
    return np.equal.outer(letters, kinds).ravel()
