"""Plopp as a PettingZoo environment. docs/experiments.md describes its spaces."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium.spaces import Box, Dict, Discrete
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError("PloppEnv needs the extra 'rl': pip install '.[rl]'") from error

from ..engine.cards import ROTATIONS
from ..engine.checks import integer, one_of
from ..engine.colors import COLORS, JOKER
from ..engine.events import PopWanted, TakeWanted
from ..engine.moves import Drop, Move, Pop, Redeem, Take, Tip
from ..engine.rules import FACE_UP, STANDARD, Rules, deck
from ..engine.splitmix import SplitMix64
from ..game import Game, record_of
from ..pictures.svg import PALETTE

_KINDS = np.array([*(color.letter for color in COLORS), JOKER])
_PIXELS = 24  # for a marble


class PloppEnv(AECEnv):  # type: ignore[misc]
    """An AEC environment with action masks. `moves[action]` is the move behind an action.

    With `reward="score"` a step pays the points that it gains. With "win" only the end pays:
    1 for a winner and -1 for the others. `players` is 2, or 1 in a solo game.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "plopp_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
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
        self._game = Game(players, advanced=advanced, solo=solo, rules=rules)
        self._seeds = SplitMix64(self._game.seed or 0)
        self._reward = one_of("reward", reward, ["score", "win"])
        modes = self.metadata["render_modes"]
        self.render_mode = render_mode and one_of("render_mode", render_mode, modes)
        columns = range(rules.width)
        self.moves: tuple[Move, ...] = (
            *(Drop(s, r, c) for s in range(FACE_UP) for r in ROTATIONS for c in columns),
            *(Redeem(color, c) for color in COLORS for c in columns),
            *(Pop(color, (r, c)) for color in COLORS for r in range(rules.height) for c in columns),
            *map(Take, COLORS),
            Tip(),
        )
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._side = max(max(card.width, len(card.rows)) for card in deck(rules))
        self.possible_agents = [f"player_{player}" for player in range(players)]
        self.action_spaces: dict[str, Any] = {
            agent: Discrete(len(self.moves)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: Dict(
                observation=Box(0, 2**24, self._seen_by(0).shape, np.float32),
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
        return self._game.imagine(rng)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`seed` gives the deal of `Game(seed=seed)`, and fixes the deals of later resets."""
        old, deal = self._game, self._seeds.next() if seed is None else seed
        self._game = Game(
            old.players, seed=deal, advanced=old.advanced, solo=old.solo, rules=old.rules
        )
        if seed is not None:
            self._seeds = SplitMix64(~int(seed))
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
        agent, game = self.agent_selection, self._game
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        before = game.scores
        game.play(self.moves[integer("action", action, 0, len(self.moves) - 1)])
        self._cumulative_rewards[agent] = 0
        for player, name in enumerate(self.agents):
            won = game.over * (1 if player in game.winners else -1)
            gain = game.scores[player] - before[player]
            self.rewards[name] = gain if self._reward == "score" else won
            self.terminations[name] = game.over
        self._accumulate_rewards()
        self.agent_selection = self.agents[game.current]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        player, mask = self.possible_agents.index(agent), np.zeros(len(self.moves), np.int8)
        if player == self._game.current:
            mask[[self._actions[move] for move in self._game.legal_moves()]] = 1
        return {"observation": self._seen_by(player), "action_mask": mask}

    def _seen_by(self, player: int) -> NDArray[np.float32]:
        game, state, parts = self._game, record_of(self._game).state, list[Any]()
        for seat in state.seats[player:] + state.seats[:player]:
            parts += [_one_hot(seat.runway.rows), [seat.tokens.count(color) for color in COLORS]]
            parts += [sum(seat.score_parts(game.rules)), seat.stars]
        for card in state.cards:
            rows = [*(card.rows if card else ()), *[""] * self._side][: self._side]
            parts.append(_one_hot([row.ljust(self._side, ".") for row in rows]))
        wanted, to_do = state.wanted, game.solo_order[game.solo_done :]
        parts += [game.board, [column.drawn for column in state.board], state.tokens_drawn]
        parts += [game.turns * game.players - state.played, player, state.links]
        parts += [state.slot is not None, isinstance(wanted, PopWanted)]
        parts += [[wanted == TakeWanted(column) for column in range(3)]]
        parts += [[color in to_do[place:][:1] for color in COLORS] for place in range(4)]
        return np.concatenate([np.ravel(part) for part in parts]).astype(np.float32)

    def render(self) -> str | NDArray[np.uint8] | None:
        game = self._game
        if self.render_mode == "rgb_array":
            return _pixels(game)
        cards = "  ".join(str(card or "-") for card in game.cards)
        rows = map("   ".join, zip(*(runway.rows for runway in game.runways), strict=True))
        text = "\n".join([f"Turn {game.turn}, scores {game.scores}, cards {cards}", *rows])
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is no window to close."""


def _one_hot(rows: Any) -> NDArray[np.bool_]:
    return np.asarray(np.array([list(row) for row in rows])[..., None] == _KINDS)


def _pixels(game: Game) -> NDArray[np.uint8]:
    """The runways side by side."""
    rows = map("|".join, zip(*(runway.rows for runway in game.runways), strict=True))
    disc = np.hypot(*(np.indices((_PIXELS, _PIXELS)) - _PIXELS / 2 + 0.5)) < 0.45 * _PIXELS

    def tile(letter: str) -> NDArray[np.uint8]:
        ground = PALETTE["page"]["paper"] if letter == "|" else PALETTE["runway"]["frame"]
        inks = PALETTE["marbles"].get(letter, {"fill": ground})["fill"], ground
        return np.where(
            disc[..., None], *(np.frombuffer(bytes.fromhex(c[1:]), np.uint8) for c in inks)
        )

    return np.vstack([np.hstack([tile(letter) for letter in row]) for row in rows])
