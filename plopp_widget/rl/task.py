"""What an agent is asked to do: the game, its opponents, its seat and its rewards."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots.registry import Bot, get_bot
from ..engine.checks import integer, items, one_of, shown
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules
from ..game import Game
from .actions import Mask
from .observations import Observation

ANY_SEAT = -1


class Task:
    """The arguments of `Plopp-v0`, checked. docs/agents.md explains them."""

    def __init__(
        self,
        opponents: str | Bot | Sequence[str | Bot] | None = None,
        *,
        seat: int | str = 0,
        advanced: bool = False,
        solo: str | None = None,
        rules: Rules = STANDARD,
        reward: str = "score",
        illegal_penalty: float = 1,
    ) -> None:
        if opponents is None:
            opponents = [] if solo else ["greedy"]
        listed = [opponents] if isinstance(opponents, str) or callable(opponents) else opponents
        self.opponents = [get_bot(bot) for bot in items("opponents", listed, 0, MAX_PLAYERS - 1)]
        players = 1 + len(self.opponents)
        self.model = Game(players, seed=0, advanced=advanced, solo=solo, rules=rules)
        self.pays_wins = pays_wins(reward, self.model)
        if isinstance(seat, str):
            one_of("a seat that is not a number", seat, ["random"])
        self.seat = ANY_SEAT if isinstance(seat, str) else integer("seat", seat, 0, players - 1)
        if not isinstance(illegal_penalty, Real) or not 0 <= illegal_penalty < math.inf:
            raise ValueError(f"illegal_penalty must be 0 or more, not {shown(illegal_penalty)}")
        self.illegal_penalty: float = float(illegal_penalty)


class Outcome(NamedTuple):
    """What a step gives, with a row for each game."""

    observations: Observation
    masks: Mask
    rewards: NDArray[np.float64]
    over: NDArray[np.bool_]
    illegal: NDArray[np.bool_]


def pays_wins(reward: str, model: Game) -> bool:
    wins = one_of("reward", reward, ["score", "win"]) == "win"
    if wins and model.players == 1 and not model.solo:
        raise ValueError(
            'reward="win" needs a game that can be lost, and a player who is alone always wins. '
            'Pass solo="easy", "medium" or "hard" to play for a target, or use reward="score".'
        )
    return wins


def dealt(model: Game, seed: int) -> Game:
    """A new game like `model`."""
    return Game(
        model.players, seed=seed, advanced=model.advanced, solo=model.solo, rules=model.rules
    )
