"""`Plopp-v0`: one agent against bots, as a Gymnasium environment and as a vector of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..batch.encoding import Observation, all_moves
from ..engine.checks import integer, items, shown
from ..engine.position import Position
from ..engine.rng import MASK
from ..engine.rules import STANDARD, Rules
from ..locales import say
from .episodes import Episodes, Opponents, Transition, check_options
from .rendering import MODES, Frame, checked_mode, render

MAX_ENVS = 1_000_000
Info = dict[str, Any]


class PloppGymEnv(Env[Observation, np.int64]):
    """One agent against bots. ``gymnasium.make("plopp_widget.rl:Plopp-v0", ...)`` makes one.

    A step plays the agent's action and then the opponents, until the agent is to move again.

    Many trainers ignore masks, so an action that the mask forbids raises no error. A random legal
    move is played in its place, ``illegal_penalty`` is taken off the reward, and
    ``info["illegal_action"]`` is true. The mask is in ``info["action_mask"]``.

    Args:
        opponents: Up to three bots, in the order of their seats. ``[]`` is a game alone. The
            default is one ``"greedy"``, or as many as ``solo`` or ``start`` call for.
        seat: The agent's seat, counted from 0, or ``"random"`` for a new one in each game.
        advanced: Whether to play the advanced variant.
        solo: The level of a solo game, which has no opponents.
        rules: The rules to play by.
        start: A `Position` at which every game begins, each with its own order of the piles.
        reward: ``"score"`` pays the points that a step gains. ``"win"`` pays only at the end: 1
            for a win, also a shared one, and −1 otherwise. Alone, it needs ``solo``.
        illegal_penalty: What an illegal action costs.
        render_mode: None, ``"ansi"``, ``"human"`` or ``"rgb_array"``.

    Attributes:
        moves: ``moves[action]`` is the move behind an action.
        parts: For each named part of an observation, its indexes in the part's own shape.

    Raises:
        ValueError: If an argument is out of range, or the start leaves the agent no move.

    Example:
        >>> import gymnasium
        >>> env = gymnasium.make("plopp_widget.rl:Plopp-v0", opponents=["random"])
        >>> observation, info = env.reset(seed=7)
        >>> env.moves[info["action_mask"].argmax()]
        Drop(card=0, rotation=0, column=0)
        >>> observation[env.parts["runways"]].shape
        (2, 4, 5, 5)
    """

    metadata = {"render_modes": MODES, "render_fps": 2}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self,
        opponents: Opponents = None,
        *,
        seat: int | str = 0,
        advanced: bool = False,
        solo: str | None = None,
        rules: Rules = STANDARD,
        start: Position | None = None,
        reward: str = "score",
        illegal_penalty: float = 1,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = episodes = Episodes(
            1,
            opponents,
            seat=seat,
            advanced=advanced,
            solo=solo,
            rules=rules,
            start=start,
            reward=reward,
            illegal_penalty=illegal_penalty,
        )
        self.moves, self.parts = all_moves(rules), episodes.layout.parts
        self.observation_space = Box(0, episodes.layout.high, dtype=np.float32)
        self.action_space = Discrete(len(self.moves))
        self.render_mode = checked_mode(render_mode)
        self._can_step = False
        self._seeded_by: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal a new game, and return the first observation and ``info``.

        Args:
            seed: It gives the deal of ``Game(seed=seed)``, and decides the deals of later resets.
                Without any seed so far, or after ``np_random`` was replaced, one is drawn from it.
            options: This environment has none.
        """
        check_options(options)
        seed = None if seed is None else integer("seed", seed, 0, MASK)
        super().reset(seed=seed)
        if seed is None and self.np_random is not self._seeded_by:
            seed = int(self.np_random.integers(2**63))
        self._can_step, self._seeded_by = False, self.np_random
        transition = self._episodes.reset({0: seed})
        return transition.observations[0], self._finish(transition)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Play an action, and return the observation, reward, terminated, truncated and ``info``.

        Args:
            action: An index into ``moves``.

        Raises:
            BotError: If an opponent fails. The game must then be reset.
        """
        _require(self._can_step)
        if self._episodes.ended[0]:
            raise ResetNeeded(say("rl.episode_over"))
        actions = np.array([integer("action", action, 0, len(self.moves) - 1)], np.int64)
        self._can_step = False  # an opponent may fail halfway
        transition = self._episodes.step(actions)
        reward, over = transition.rewards.item(), transition.terminated.item()
        return transition.observations[0], reward, over, False, self._finish(transition)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, as a new array. sb3-contrib looks for this method."""
        _require(self._can_step)
        return np.array(self._episodes.observe()[1][0], np.bool_)

    def render(self) -> Any:
        """Return the runways as text or as pixels, or print them, as ``render_mode`` says."""
        _require(self._can_step)
        return render(self._episodes.observe()[0][0], self._episodes.layout, self.render_mode)

    def _finish(self, transition: Transition) -> Info:
        """End a reset or a step that has succeeded, and return its `info`."""
        self._can_step = True
        if self.render_mode == "human":
            self.render()
        return {"action_mask": transition.masks[0], "illegal_action": transition.illegal.item()}


class PloppVectorEnv(VectorEnv[Observation, Any, Any]):
    """Many of `PloppGymEnv` in one batch. ``gymnasium.make_vec`` makes one.

    It gives the same results as that many single environments, far more quickly. As is usual in
    Gymnasium, the step after an episode's last one ignores its action and deals the next game.

    Args:
        num_envs: How many games, up to a million.
        max_episode_steps: After this many steps an episode is truncated.
        render_mode: None, ``"ansi"``, ``"human"`` or ``"rgb_array"``.
        **options: The other arguments of `PloppGymEnv`.

    Attributes:
        moves: ``moves[action]`` is the move behind an action.
        parts: For each named part of an observation, its indexes in the part's own shape.

    Raises:
        ValueError: If an argument is out of range, or the start leaves the agent no move.

    Example:
        >>> import gymnasium
        >>> envs = gymnasium.make_vec("plopp_widget.rl:Plopp-v0", 4, opponents=["random"])
        >>> observations, info = envs.reset(seed=0)
        >>> observations, rewards, *_ = envs.step(info["action_mask"].argmax(axis=1))
        >>> observations.shape, rewards.shape
        ((4, 387), (4,))
    """

    metadata = {  # noqa: RUF012
        **PloppGymEnv.metadata,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = integer("num_envs", num_envs, 1, MAX_ENVS)
        self.render_mode = checked_mode(render_mode)
        self._episodes = Episodes(self.num_envs, max_episode_steps=max_episode_steps, **options)
        self.moves, self.parts = all_moves(self._episodes.model.rules), self._episodes.layout.parts
        self.single_observation_space = Box(0, self._episodes.layout.high, dtype=np.float32)
        self.single_action_space = Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._can_step = False
        self._seeded_by: np.random.Generator | None = None

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal new games, and return the first observations and ``info``.

        Args:
            seed: A list with a seed for each game, or one number, of which game ``n`` gets
                ``seed + n``. A missing seed is treated as in `PloppGymEnv.reset`.
            options: ``{"reset_mask": mask}`` resets only the games for which the mask is true.
        """
        check_options(options, ["reset_mask"])
        seeds = dict(enumerate(self._seeds(seed)))
        if options and "reset_mask" in options:
            _require(self._can_step)
            chosen = items("reset_mask", options["reset_mask"], self.num_envs)
            seeds = {index: seed for index, seed in seeds.items() if chosen[index]}
        self._can_step, self._seeded_by = False, self.np_random
        transition = self._episodes.reset(seeds)
        return transition.observations, self._finish(transition)

    def step(self, actions: ArrayLike) -> tuple[Observation, Any, Any, Any, Info]:
        """Play an action in each game, and return what `PloppGymEnv.step` does, as arrays.

        Args:
            actions: An index into ``moves`` for each game.

        Raises:
            BotError: If an opponent fails. The games must then be reset.
        """
        _require(self._can_step)
        checked = self._checked(actions)
        self._can_step = False  # an opponent may fail halfway
        transition = self._episodes.step(checked)
        observations, _, rewards, terminated, truncated, _ = transition
        return observations, rewards, terminated, truncated, self._finish(transition)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, as a new array with a row for each game."""
        _require(self._can_step)
        return self._episodes.observe()[1].astype(np.bool_)

    def render(self) -> tuple[Frame, ...]:  # type: ignore[override]
        """Return what `PloppGymEnv.render` does, for each game."""
        _require(self._can_step)
        observations, _ = self._episodes.observe()
        return tuple(render(each, self._episodes.layout, self.render_mode) for each in observations)

    def _seeds(self, seed: Any) -> list[int | None]:
        if np.ndim(seed):
            given = items("seed", seed, self.num_envs)
        elif seed is None:
            given = (None,) * self.num_envs
        else:
            first = integer("seed", seed, 0, MASK - self.num_envs + 1)
            super().reset(seed=first)
            return list(range(first, first + self.num_envs))
        drawn = [None] * self.num_envs
        if self.np_random is not self._seeded_by:
            drawn = self.np_random.integers(2**63, size=self.num_envs).tolist()
        return [
            other if one is None else integer("seed", one, 0, MASK)
            for one, other in zip(given, drawn, strict=True)
        ]

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        found = np.asarray(actions)
        if found.shape != (self.num_envs,) or found.dtype.kind not in "iu":
            raise ValueError(say("rl.actions", count=self.num_envs, value=shown(actions)))
        for extreme in found.min(), found.max():
            integer("action", extreme, 0, len(self.moves) - 1)
        return found.astype(np.int64, copy=False)

    def _finish(self, transition: Transition) -> Info:
        """End a reset or a step that has succeeded, and return its `info`."""
        self._can_step = True
        if self.render_mode == "human":
            self.render()
        return {
            "action_mask": transition.masks,
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "illegal_action": transition.illegal,
            "_illegal_action": np.ones(self.num_envs, np.bool_),
        }


def _require(can_step: bool) -> None:
    if not can_step:
        raise ResetNeeded(say("rl.not_reset"))
