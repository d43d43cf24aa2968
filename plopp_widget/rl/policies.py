"""A trained policy as a bot, for the table, `simulate`, a league, or as an agent's opponent."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.registry import Bot
from ..engine.checks import flag, shown
from ..engine.moves import IllegalMove, Move
from ..fast.compiler import has_numba
from ..fast.games import PLAYER, BitSetup
from ..game import Game
from .actions import Mask, action_mask, all_moves
from .bit_observations import Integers, Observer
from .observations import Observation, encode

Policy = Callable[..., Any]


def policy_bot(policy: Policy, *, batched: bool = False) -> Bot:
    """A bot that plays `policy(observation, mask)`, with both as the environments give them.

    The policy returns an action, or a score for each action, of which the best legal one is played.
    It need not take the mask. If `batched`, all has a row for each of many games, which is quicker.
    """
    if not callable(policy):
        raise TypeError(
            f"a policy is a function (observation, mask) -> action, not {shown(policy)}"
        )
    return _PolicyBot(policy, flag("batched", batched))


class _PolicyBot:
    def __init__(self, policy: Policy, batched: bool) -> None:
        self._policy, self._batched, self._arguments = policy, batched, _arguments_of(policy)
        self.__name__ = getattr(policy, "__name__", "policy")

    def __call__(self, game: Game, rng: object = None) -> Move:
        if game.over:
            raise IllegalMove("the game is over")
        (action,) = self._actions(encode(game)[None], action_mask(game)[None])
        return all_moves(game.rules)[int(action)]

    def in_step(self, model: Game, setup: BitSetup) -> Callable[[Integers, Integers], Any] | None:
        """The same moves for many games at once, straight from their rows."""
        if not has_numba():
            return None
        observer = Observer(model)

        def choose(games: Integers, rows: Integers) -> Any:
            chosen = np.ascontiguousarray(games[rows], np.int64)
            seen = observer.observe(chosen, chosen[:, PLAYER].copy())
            return observer.codes.moves[self._actions(*seen)]

        return choose

    def _actions(self, observations: Observation, masks: Mask) -> NDArray[np.integer]:
        legal, given = masks.astype(np.bool_), (observations, masks)[: self._arguments]
        if self._batched:
            answer = self._policy(*given)
        else:
            answer = [self._policy(*row) for row in zip(*given, strict=True)]
        return _chosen(answer, legal)


def _arguments_of(policy: Policy) -> int:
    try:
        inspect.signature(policy).bind("observation", "mask")
    except TypeError:
        return 1
    except ValueError:  # a function written in C may have no signature
        pass
    return 2


def _chosen(answer: Any, legal: NDArray[np.bool_]) -> NDArray[np.integer]:
    """The legal action of each row that the policy's answer stands for."""
    count, actions = legal.shape
    try:
        values = np.asarray(answer)
    except ValueError:
        values = np.empty(0)
    if values.shape == legal.shape and values.dtype.kind in "biuf":
        if np.isnan(values[legal]).any():
            raise ValueError("the policy gave a legal action the score NaN")
        lowest = np.finfo(np.float64).min  # so that a legal action at -inf beats an illegal one
        scores = np.maximum(values, lowest, dtype=np.float64)
        best: NDArray[np.intp] = np.where(legal, scores, -np.inf).argmax(axis=1)
        return best
    if values.shape != (count,) or values.dtype.kind not in "iu":
        first = answer[0] if isinstance(answer, list) and answer else answer
        raise TypeError(f"a policy returns an action or {actions} scores, not {shown(first)}")
    allowed = (
        (values >= 0)
        & (values < actions)
        & legal[np.arange(count), values.astype(np.intp) % actions]
    )
    if not allowed.all():
        raise IllegalMove(f"the policy chose action {values[~allowed][0]}, which its mask forbids")
    return values
