"""`Plopp-v0`: one agent against bots, as a Gymnasium environment and as a vector of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..engine.checks import integer, items, shown
from ..engine.rng import MASK
from .actions import all_moves
from .compiled_play import episodes_for
from .observations import Layout, Observation
from .rendering import MODES, Frame, checked_mode, rendered
from .task import Outcome, Task

MAX_ENVS = 1_000_000
Info = dict[str, Any]


class PloppGymEnv(Env[Observation, np.int64]):
    """`moves[action]` is the move behind an action, and `parts` names an observation's parts.

    A step plays the action and then the opponents, until the agent is to move again. An action that
    the mask forbids is replaced by a random legal one, and costs `illegal_penalty`.
    """

    metadata = {"render_modes": MODES, "render_fps": 2}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(self, *, render_mode: str | None = None, **options: Any) -> None:
        task = Task(**options)
        self._layout, self._episodes = Layout(task.model), episodes_for(task, 1)
        self.moves, self.parts = all_moves(task.model.rules), self._layout.parts
        self.observation_space = Box(0, self._layout.high, dtype=np.float32)
        self.action_space = Discrete(len(self.moves))
        self.render_mode = checked_mode(render_mode)
        self._last: Outcome | None = None
        self._seeded = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """`seed` gives the deal of `Game(seed=seed)`, and fixes the deals of later resets."""
        seed = None if seed is None else integer("seed", seed, 0, MASK)
        super().reset(seed=seed)
        if seed is None and not self._seeded:
            seed = int(self.np_random.integers(2**63))
        self._last, self._seeded = None, True
        self._last = outcome = self._episodes.reset({0: seed})
        return outcome.observations[0], self._info(outcome)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if _begun(self._last).over[0]:
            raise ResetNeeded("the game is over. Call reset() for another.")
        actions = np.array([integer("action", action, 0, len(self.moves) - 1)], np.int64)
        self._last = None  # an opponent may fail halfway
        self._last = outcome = self._episodes.step(actions)
        reward, over = outcome.rewards.item(), outcome.over.item()
        return outcome.observations[0], reward, over, False, self._info(outcome)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. sb3-contrib looks for this method."""
        return np.array(_begun(self._last).masks[0], np.bool_)

    def render(self) -> Any:
        return rendered(_begun(self._last).observations[0], self._layout, self.render_mode)

    def _info(self, outcome: Outcome) -> Info:
        if self.render_mode == "human":
            self.render()
        return {"action_mask": outcome.masks[0], "illegal_action": outcome.illegal.item()}


class PloppVectorEnv(VectorEnv[Observation, Any, Any]):
    """`num_envs` of `PloppGymEnv` in one compiled call, with the results of a `SyncVectorEnv`.

    The step after a game's last one ignores its action, and deals the next game.
    """

    metadata = {  # noqa: RUF012
        **PloppGymEnv.metadata,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self, num_envs: int = 1, *, render_mode: str | None = None, **options: Any
    ) -> None:
        task, self.num_envs = Task(**options), integer("num_envs", num_envs, 1, MAX_ENVS)
        self._layout, self._episodes = Layout(task.model), episodes_for(task, self.num_envs)
        self.moves, self.parts = all_moves(task.model.rules), self._layout.parts
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self.single_observation_space = Box(0, self._layout.high, dtype=np.float32)
        self.single_action_space = Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = checked_mode(render_mode)
        self._last: Outcome | None = None
        self._seeded = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Game `n` gets `seed + n`. `options={"reset_mask": mask}` resets only some games."""
        seeds = dict(enumerate(self._seeds(seed)))
        if options and "reset_mask" in options:
            _begun(self._last)
            chosen = items("reset_mask", options["reset_mask"], self.num_envs)
            seeds = {index: seed for index, seed in seeds.items() if chosen[index]}
        self._last, self._seeded = None, True
        self._last = outcome = self._episodes.reset(seeds)
        return outcome.observations, self._info(outcome)

    def step(self, actions: ArrayLike) -> tuple[Observation, Any, Any, Any, Info]:
        _begun(self._last)
        checked = self._checked(actions)
        self._last = None  # an opponent may fail halfway
        self._last = outcome = self._episodes.step(checked)
        truncated = np.zeros(self.num_envs, np.bool_)
        return outcome.observations, outcome.rewards, outcome.over, truncated, self._info(outcome)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each game."""
        return _begun(self._last).masks.astype(np.bool_)

    def render(self) -> tuple[Frame, ...]:  # type: ignore[override]
        observations = _begun(self._last).observations
        return tuple(rendered(each, self._layout, self.render_mode) for each in observations)

    def _seeds(self, seed: Any) -> list[int | None]:
        if np.ndim(seed):
            given = items("seed", seed, self.num_envs)
        elif seed is None:
            given = (None,) * self.num_envs
        else:
            first = integer("seed", seed, 0, MASK - self.num_envs + 1)
            super().reset(seed=first)
            given = tuple(range(first, first + self.num_envs))
        spare = [None] * self.num_envs
        if not self._seeded:
            spare = self.np_random.integers(2**63, size=self.num_envs).tolist()
        return [
            other if one is None else integer("seed", one, 0, MASK)
            for one, other in zip(given, spare, strict=True)
        ]

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        found = np.asarray(actions)
        if found.shape != (self.num_envs,) or found.dtype.kind not in "iu":
            raise ValueError(f"actions must be {self.num_envs} whole numbers, not {shown(actions)}")
        checked = found.astype(np.int64)
        worst = checked.view(np.uint64).argmax()  # without a sign, a negative number is huge
        integer("an action", found[worst], 0, len(self.moves) - 1)
        return checked

    def _info(self, outcome: Outcome) -> Info:
        if self.render_mode == "human":
            self.render()
        return {
            "action_mask": outcome.masks,
            "_action_mask": self._everywhere.copy(),
            "illegal_action": outcome.illegal,
            "_illegal_action": self._everywhere.copy(),
        }


def _begun(last: Outcome | None) -> Outcome:
    if last is None:
        raise ResetNeeded("call reset() first, and again after a step that failed")
    return last
