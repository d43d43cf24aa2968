"""`PloppEnv`: every seat as an agent of a PettingZoo environment."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium.spaces import Box, Dict, Discrete
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError("PloppEnv needs the extra 'rl': pip install '.[rl]'") from error

from ..batch.backends import new_batch
from ..batch.encoding import action_of, all_moves
from ..engine.checks import integer
from ..engine.position import Position
from ..engine.rng import MASK, SplitMix64
from ..engine.rules import STANDARD, Rules
from ..game import Game
from ..locales import say
from .episodes import check_options, default_players, layout_of, pays_wins
from .rendering import MODES, Frame, checked_mode, render

_ONLY_ROW = np.zeros(1, np.int64)


class PloppEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment with an agent in every seat. It needs the extra ``rl``.

    An agent sees a dict of ``"observation"`` and ``"action_mask"``, and can move several times in
    a row. If the agent that is to move has been truncated and has left, the others are truncated
    too. The environment can be copied and pickled.

    Args:
        players: How many agents, from 1 to 4. The default is 2, or what ``solo`` or ``start``
            call for.
        advanced: Whether to play the advanced variant.
        solo: The level of a solo game.
        rules: The rules to play by.
        start: A `Position` at which every game begins, each with its own order of the piles.
        reward: ``"score"`` pays the points that a step gains. ``"win"`` pays only at the end: 1
            for a win, also a shared one, and −1 otherwise.
        render_mode: None, ``"ansi"``, ``"human"`` or ``"rgb_array"``.

    Attributes:
        moves: ``moves[action]`` is the move behind an action.
        parts: For each named part of an observation, its indexes in the part's own shape.

    Raises:
        ValueError: If an argument is out of range, or the start is a finished game.

    Example:
        >>> from plopp_widget import PloppEnv
        >>> env = PloppEnv()
        >>> env.reset(seed=7)
        >>> seen, reward, terminated, truncated, info = env.last()
        >>> env.step(seen["action_mask"].argmax())
        >>> env.agent_selection
        'player_1'
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "plopp_v0",
        "render_modes": MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int | None = None,
        *,
        advanced: bool = False,
        solo: str | None = None,
        rules: Rules = STANDARD,
        start: Position | None = None,
        reward: str = "score",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        players = integer("players", default_players(solo, start) if players is None else players)
        model = Game(players, advanced=advanced, solo=solo, rules=rules, start=start)
        if model.over:
            raise ValueError(say("moves.over"))
        self._pays_wins, self.render_mode = pays_wins(reward, model), checked_mode(render_mode)
        self._batch, self._layout = new_batch(model, record=True), layout_of(model)
        self._seeds = SplitMix64(model.seed or 0)
        self.moves, self.parts = all_moves(rules), self._layout.parts
        self.possible_agents = [f"player_{player}" for player in range(players)]
        self.action_spaces: dict[str, Any] = {
            agent: Discrete(len(self.moves)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: Dict(
                observation=Box(0, self._layout.high, dtype=np.float32),
                action_mask=Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        """Return the space of what an agent sees.

        Args:
            agent: Its name, such as ``"player_0"``.
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return the space of an agent's actions.

        Args:
            agent: Its name, such as ``"player_0"``.
        """
        return self.action_spaces[agent]

    def imagine(self, rng: np.random.Generator | int | None = None) -> Game:
        """Return the game with its unseen piles reshuffled, to search in or to hand to a bot.

        Args:
            rng: A generator or a seed for the shuffle.
        """
        return self._batch.game(0).imagine(rng)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game.

        Args:
            seed: It gives the deal of ``Game(seed=seed)``, and decides the deals of later resets.
            options: This environment has none.
        """
        check_options(options)
        if seed is not None:
            seed = integer("seed", seed, 0, MASK)
            self._seeds = SplitMix64(~seed)
        self._batch.reset(np.array([self._seeds.next() if seed is None else seed], np.uint64))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._batch.current[0]]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def step(self, action: int | None) -> None:
        """Play an action for the selected agent.

        Args:
            action: An index into ``moves``, or None for an agent that is terminated or truncated.

        Raises:
            IllegalMove: If the rules forbid the move. Nothing has changed then.
        """
        if not hasattr(self, "agent_selection"):
            raise RuntimeError(say("rl.not_reset"))
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        else:
            self._play(agent, integer("action", action, 0, len(self.moves) - 1))
        if self.agents and self.agent_selection not in self.agents:
            # The agent to move has been truncated and has left, so nobody can play on.
            self.truncations = dict.fromkeys(self.agents, True)
            self.agent_selection = self.agents[0]

    def _play(self, agent: str, action: int) -> None:
        batch = self._batch
        before = batch.scores[0].tolist()
        if batch.step(np.array([action], np.int64))[0]:
            # The engine raises the reason, unless this is a `Pop` that names its set by another
            # cell than the first. That is legal, and is played under the first cell's action.
            after = batch.game(0).after(self.moves[action])
            batch.step(np.array([action_of(after.moves[-1], after.rules)], np.int64))
        over, scores = batch.over.item(), batch.scores[0].tolist()
        self._cumulative_rewards[agent] = 0
        for name in self.agents:
            player = self.possible_agents.index(name)
            if self._pays_wins:
                self.rewards[name] = (1 if batch.winners()[0, player] else -1) if over else 0
            else:
                self.rewards[name] = scores[player] - before[player]
            self.terminations[name] |= over
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[batch.current[0]]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return what an agent sees. Its mask is all zeros unless it is to move.

        Args:
            agent: Its name, such as ``"player_0"``.
        """
        player = np.array([self.possible_agents.index(agent)], np.int64)
        observations, masks = self._batch.observe(_ONLY_ROW, player)
        return {"observation": observations[0], "action_mask": masks[0]}

    def render(self) -> Frame:
        """Return the runways as text or as pixels, or print them, as ``render_mode`` says."""
        seen = self.observe(self.possible_agents[0])["observation"]
        return render(seen, self._layout, self.render_mode)

    def close(self) -> None:
        """Do nothing, since there is no window to close."""
