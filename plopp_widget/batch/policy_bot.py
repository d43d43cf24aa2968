"""A trained policy as a bot, for the table, `simulate`, a league, or as an agent's opponent."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.basic import moves_to_choose
from ..bots.registry import Bot
from ..engine.checks import flag, shown
from ..engine.moves import IllegalMove, Move
from ..fast.observations import OBSERVATIONS
from ..game import Game
from ..locales import say
from .encoding import Mask, Observation, action_mask, all_moves, encode
from .game_batch import BatchBot, GameBatch, Integers

Policy = Callable[..., Any]


def policy_bot(policy: Policy, *, batched: bool = False) -> Bot:
    """Make a bot of a trained policy, for a table, `simulate`, a league or an agent's opponent.

    A policy fits only the number of players and the size of runway that it was trained on. This
    function needs no Gymnasium.

    Args:
        policy: A function ``policy(observation, mask)`` or ``policy(observation)``, which gets
            both as the environments give them. It returns an action, or a score for each action,
            of which the best legal one is played.
        batched: Whether the policy takes and returns a row for each of many games, which is much
            quicker.

    Returns:
        A bot that has the policy's name.

    Raises:
        TypeError: If ``policy`` is not a function.

    Example:
        >>> from plopp_widget.rl import policy_bot
        >>> first_legal = policy_bot(lambda observation, mask: mask.argmax())
        >>> first_legal(Game(seed=0), None)
        Drop(card=0, rotation=0, column=0)
    """
    if not callable(policy):
        raise TypeError(say("rl.not_a_policy", value=shown(policy)))
    return _PolicyBot(policy, flag("batched", batched))


class _PolicyBot(BatchBot):
    unit, plain_seconds = OBSERVATIONS, 1e-4

    def __init__(self, policy: Policy, batched: bool) -> None:
        self._policy, self._batched, self._arguments = policy, batched, _arguments_of(policy)
        self.__name__ = getattr(policy, "__name__", "policy")

    def __call__(self, game: Game, rng: object = None) -> Move:
        moves_to_choose(game)
        (action,) = self._actions(encode(game)[None], action_mask(game)[None])
        return all_moves(game.rules)[int(action)]

    def _choose(self, batch: GameBatch, rows: Integers) -> Integers:
        return self._actions(*batch.observe(rows, batch.current[rows])).astype(np.int64)

    def _actions(self, observations: Observation, masks: Mask) -> NDArray[np.integer]:
        legal, given = masks.astype(np.bool_), (observations, masks)[: self._arguments]
        if self._batched:
            answer = self._policy(*given)
        else:
            answer = [self._policy(*row) for row in zip(*given, strict=True)]
        return _chosen(answer, legal)


def _arguments_of(policy: Policy) -> int:
    """2 if the policy takes the mask too, and else 1."""
    try:
        inspect.signature(policy).bind("observation", "mask")
    except TypeError:
        return 1
    except ValueError:  # a function written in C may have no signature
        pass
    return 2


def _chosen(answer: Any, legal: NDArray[np.bool_]) -> NDArray[np.integer]:
    """The action for each row: the one that the policy named, or its best legal one."""
    count, actions = legal.shape
    try:
        values = np.asarray(answer)
    except ValueError:
        values = np.empty(0)
    if values.shape == legal.shape and values.dtype.kind in "biuf":
        if np.isnan(values[legal]).any():
            raise ValueError(say("rl.nan"))
        lowest = np.finfo(np.float64).min  # so that a legal action at -inf beats an illegal one
        scores = np.maximum(values, lowest, dtype=np.float64)
        best: NDArray[np.intp] = np.where(legal, scores, -np.inf).argmax(axis=1)
        return best
    if values.shape != (count,) or values.dtype.kind not in "iu":
        first = answer[0] if isinstance(answer, list) and answer else answer
        raise TypeError(say("rl.wrong_answer", actions=actions, value=shown(first)))
    allowed = (
        (values >= 0)
        & (values < actions)
        & legal[np.arange(count), values.astype(np.intp) % actions]
    )
    if not allowed.all():
        raise IllegalMove(say("rl.forbidden", action=values[~allowed][0]))
    return values
