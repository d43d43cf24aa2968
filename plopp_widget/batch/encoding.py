"""A game in numbers, for agents that learn: moves as actions, and what a player sees as a vector.

Every move that the runway's size and the number of face-up cards allow has an action, whether it
is legal or not. An observation holds nothing about the order of a pile. Trained policies depend on
the place of every number.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.cards import ROTATIONS, Card
from ..engine.checks import integer
from ..engine.colors import COLORS, JOKER
from ..engine.events import PopWanted, TakeWanted
from ..engine.moves import Drop, Move, Pop, Redeem, Take, Tip
from ..engine.rules import Rules, deck, most_sets
from ..game import Game, as_game, record_of
from ..locales import say

KINDS = "".join(color.letter for color in COLORS) + JOKER  # of marbles, in one-hot order

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Parts = dict[str, tuple[tuple[int, ...], ArrayLike]]  # each part's shape and its upper bound


def all_moves(rules: Rules) -> tuple[Move, ...]:
    """`all_moves(rules)[action]` is the move behind an action."""
    return moves_for(rules.width, rules.height, rules.face_up)


@lru_cache(maxsize=16)
def moves_for(width: int, height: int, face_up: int) -> tuple[Move, ...]:
    rows, columns = range(height), range(width)
    return (
        *(Drop(slot, turn, c) for slot in range(face_up) for turn in ROTATIONS for c in columns),
        *(Redeem(color, column) for color in COLORS for column in columns),
        *(Pop(color, (row, column)) for color in COLORS for row in rows for column in columns),
        *map(Take, COLORS),
        Tip(),
    )


def action_of(move: Move, rules: Rules) -> int:
    return _actions(rules.width, rules.height, rules.face_up)[move]


def action_mask(game: Game) -> Mask:
    """1 for each action that is legal now, and 0 for the others."""
    actions = _actions(game.rules.width, game.rules.height, game.rules.face_up)
    mask = np.zeros(len(actions), np.int8)
    mask[[actions[move] for move in game.legal_moves()]] = 1
    return mask


@lru_cache(maxsize=16)
def _actions(width: int, height: int, face_up: int) -> dict[Move, int]:
    return {move: action for action, move in enumerate(moves_for(width, height, face_up))}


class Layout:
    """Where each named part lies in the observations of games like `model`.

    `parts[name]` holds its indexes, in its own shape: `observation[..., parts["runways"]]`.
    Each number lies between 0 and its upper bound in `high`.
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
        self.high = np.maximum(high, 1).astype(np.float32)  # never 0, as trainers divide by it


def _seat_parts(model: Game) -> Parts:
    """These parts come once for each seat, beginning with the observer's own.

    The bound of a score assumes that every marble pops, and always for the best point card.
    """
    rules = model.rules
    held = np.max([[tokens.count(color) for color in COLORS] for tokens in model.tokens], axis=0)
    tokens = sum(rules.tokens) + held.sum()
    largest_card = max(len("".join(card.columns)) for card in (*deck(rules), *model.cards) if card)
    marbles = max(1, *(runway.marble_count for runway in model.runways))
    pops = most_sets(marbles + model.turns * largest_card + tokens, rules)
    stars = (pops + (model.start.choice is not None)) // 2 if model.advanced else 0
    leftovers = (tokens + rules.width * rules.height) // rules.divisor
    gain = (pops + stars) * max(_best_cards(model)) + stars * rules.star_points + leftovers
    return {
        "runways": ((rules.height, rules.width, len(KINDS)), 1),
        "tokens": ((len(COLORS),), held + rules.tokens),
        "scores": ((), max(parts.cards + parts.stars for parts in model.score_parts) + gain),
        "stars": ((), max(model.stars) + stars),
    }


def _shared_parts(model: Game) -> Parts:
    rules, side = model.rules, _card_side(model.rules)
    return {
        "cards": ((rules.face_up, side, side, len(KINDS)), 1),
        "board": ((len(COLORS), 3), _best_cards(model)),
        "points_drawn": ((3,), [len(teal) + len(orange) for teal, orange in rules.stacks]),
        "tokens_drawn": ((), sum(rules.tokens)),
        "turns_left": ((), model.turns * model.players),
        "seat": ((), model.players - 1),
        "links": ((), record_of(model).state.links + most_sets(rules.width * rules.height, rules)),
        "card_dropped": ((), 1),
        "pop_wanted": ((), 1),
        "take_wanted": ((3,), 1),
        "solo_cards": ((len(COLORS), len(COLORS)), 1),
    }


def _best_cards(model: Game) -> list[int]:
    """The highest value that each column of the point board can show."""
    columns = zip(model.rules.stacks, *model.board, strict=True)
    return [max([*teal, *orange, *face_up]) for (teal, orange), *face_up in columns]


@lru_cache(maxsize=16)
def _card_side(rules: Rules) -> int:
    return max(max(card.width, len(card.rows)) for card in deck(rules))


def encode(game: Game, player: int | None = None) -> Observation:
    """Return what a player sees, as the environments would give it. It needs no Gymnasium.

    Args:
        game: A game, or a table that shows one.
        player: Whose view it is, counted from 0. By default the player who is to move.

    Returns:
        A flat ``float32`` vector. The manual's page on agents lists its parts.

    Raises:
        ValueError: If there is no such player, or if a face-up card is larger than any in the deck.

    Example:
        >>> from plopp_widget.rl import encode
        >>> encode(Game(2, seed=7)).shape
        (387,)
    """
    game = as_game(game)
    player = game.current if player is None else integer("player", player, 0, game.players - 1)
    rules, state, side = game.rules, record_of(game).state, _card_side(game.rules)
    parts: list[Any] = []
    for seat in state.seats[player:] + state.seats[:player]:
        counts = [*map(seat.tokens.count, COLORS), sum(seat.score_parts(rules)), seat.stars]
        parts += [_one_hot(seat.runway.rows), counts]
    parts += [card_one_hot(card, side) for card in state.cards]
    to_do = game.solo_order[game.solo_done :]
    extra_card = state.wanted.column if isinstance(state.wanted, TakeWanted) else None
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
            *(column == extra_card for column in range(3)),
            *(color in to_do[place : place + 1] for place in range(4) for color in COLORS),
        ]
    )
    return np.concatenate(parts, dtype=np.float32, casting="unsafe")


@lru_cache(maxsize=1024)
def card_one_hot(card: Card | None, side: int) -> NDArray[np.bool_]:
    """The card at the top left of a square. An empty slot is all zeros."""
    rows = card.rows if card else ()
    if card and max(card.width, len(rows)) > side:
        raise ValueError(say("rl.card_too_large", side=side, card=card))
    return _one_hot([row.ljust(side) for row in (*rows, *[""] * side)[:side]])


def _one_hot(rows: Any) -> NDArray[np.bool_]:
    letters, kinds = (np.frombuffer(text.encode(), np.uint8) for text in ("".join(rows), KINDS))
    return np.equal.outer(letters, kinds).ravel()
