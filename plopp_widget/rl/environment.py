"""`PloppEnv`: every seat as an agent of a PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium.spaces import Box, Dict, Discrete
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError("PloppEnv needs the extra 'rl': pip install '.[rl]'") from error

from ..engine.checks import integer
from ..engine.rng import MASK, SplitMix64
from ..engine.rules import STANDARD, Rules
from ..game import Game
from .actions import all_moves
from .compiled_play import match_for
from .observations import Layout, encode
from .rendering import MODES, Frame, checked_mode, rendered
from .task import pays_wins


class PloppEnv(AECEnv):  # type: ignore[misc]
    """An AEC environment with action masks. `moves[action]` is the move behind an action.

    With `reward="score"` a step pays the points that it gains. With "win" only the end pays:
    1 for a winner and -1 for the others. `players` is 2, or 1 in a solo game. `parts` names the
    parts of an observation.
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
        reward: str = "score",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        players = integer("players", (1 if solo else 2) if players is None else players)
        model = Game(players, advanced=advanced, solo=solo, rules=rules)
        self._pays_wins, self.render_mode = pays_wins(reward, model), checked_mode(render_mode)
        self._match, self._layout = match_for(model), Layout(model)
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
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def imagine(self, rng: np.random.Generator | int | None = None) -> Game:
        """The game with its unseen piles reshuffled, to search in or to hand to a bot."""
        return self._match.game().imagine(rng)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`seed` gives the deal of `Game(seed=seed)`, and fixes the deals of later resets."""
        if seed is not None:
            seed = integer("seed", seed, 0, MASK)
            self._seeds = SplitMix64(~seed)
        self._match.deal(self._seeds.next() if seed is None else seed)
        _, _, self._scores = self._match.standing()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises `IllegalMove` and changes nothing."""
        if not hasattr(self, "agent_selection"):
            raise RuntimeError("call reset() before the first step()")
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
        self._match.play(action)
        before, (current, over, self._scores) = self._scores, self._match.standing()
        winners = self._match.winners() if over else ()
        self._cumulative_rewards[agent] = 0
        for name in self.agents:
            player = self.possible_agents.index(name)
            won = over * (1 if player in winners else -1)
            self.rewards[name] = won if self._pays_wins else self._scores[player] - before[player]
            self.terminations[name] |= over
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[current]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        observation, mask = self._match.observe(self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": mask}

    def render(self) -> Frame:
        return rendered(encode(self._match.game()), self._layout, self.render_mode)

    def close(self) -> None:
        """There is no window to close."""
