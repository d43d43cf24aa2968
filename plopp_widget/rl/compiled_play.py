"""The environments' games in compiled code, and the choice between that and `engine_play`."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..bots.registry import Bot, get_bot
from ..fast import packing
from ..fast.bots import GREEDY, OUTSIDE, RANDOM, TooManyOrders
from ..fast.compiler import has_numba, numbers
from ..fast.games import PLAYER
from ..fast.many import deal_games
from ..fast.rng import signed
from ..game import Game
from . import bit_steps
from .actions import Mask, action_of, all_moves
from .bit_observations import Integers, Observer
from .bit_steps import DEAL, LOOK, SKIP, BitTask, step_episodes, step_match
from .direct_calls import direct
from .engine_play import EngineEpisodes, EngineMatch
from .observations import Observation
from .task import Outcome, Task, dealt

Chooser = Callable[[Integers, Integers], Integers]  # a move for each of some rows of games


def match_for(model: Game) -> "BitMatch | EngineMatch":
    return BitMatch(model) if has_numba() and packing.can_pack(model) else EngineMatch(model)


def episodes_for(task: Task, count: int) -> "BitEpisodes | EngineEpisodes":
    """Compiled if it can be. A vector that cannot is far slower than expected, so it says why."""
    if not has_numba():
        why = "the extra 'fast', which is Numba, is not installed"
    elif not packing.can_pack(task.model):
        why = f"compiled code needs {packing.LIMITS}"
    elif None in (choosers := _choosers(task)).values():
        return EngineEpisodes(task, count)  # an opponent that needs a `Game` sets the pace anyway
    else:
        return BitEpisodes(task, count, choosers)
    if count > 1:
        warnings.warn(f"Playing with the plain engine, because {why}.", stacklevel=4)
    return EngineEpisodes(task, count)


class BitMatch:
    """One game in which every seat is played from outside. A `Game` is made only if wanted."""

    def __init__(self, model: Game) -> None:
        self._observer = Observer(model)
        self._games = packing.new_games(self._observer.setup, 1)
        self._standing = np.zeros(2 + 2 * model.players, np.int64)
        self._seats = [numbers(player) for player in range(model.players)]
        self._model = self._game = model.copy()
        self.deal(model.seed or 0)

    def deal(self, seed: int) -> None:
        self._seed, self._actions, self._game = seed, list[int](), self._model
        direct(deal_games)(self._games, self._observer.setup, numbers(signed(seed)))
        self._step(LOOK)

    def play(self, action: int) -> None:
        if not self._step(action):
            # The engine says why not, unless it is a `Pop` that names its set by another cell.
            after = self.game().after(all_moves(self._model.rules)[action])
            action = action_of(after.moves[-1], after.rules)
            self._step(action)
        self._actions.append(action)

    def game(self) -> Game:
        if self._game is self._model:
            self._game = dealt(self._model, self._seed)
        moves = all_moves(self._model.rules)
        for action in self._actions[len(self._game.steps) :]:
            self._game.play(moves[action])
        return self._game

    def standing(self) -> tuple[int, bool, list[int]]:
        """Who is to move, whether the game is over, and the scores."""
        current, over, *scores = self._standing[: 2 + len(self._seats)].tolist()
        return current, bool(over), scores

    def winners(self) -> tuple[int, ...]:
        return tuple(np.flatnonzero(self._standing[2 + len(self._seats) :]).tolist())

    def observe(self, player: int) -> tuple[Observation, Mask]:
        seen, masks = self._observer.observe(self._games, self._seats[player])
        return seen[0], masks[0]

    def _step(self, action: int) -> bool:
        setup, codes, work = self._observer.setup, self._observer.codes, self._observer.work
        return bool(direct(step_match)(self._games[0], action, setup, codes, work, self._standing))

    def __reduce__(self) -> tuple[Any, ...]:
        """As its moves, since the computer that loads it may have no Numba."""
        return _replayed, (self._model, self._seed, self._actions)


def _replayed(model: Game, seed: int, actions: list[int]) -> BitMatch | EngineMatch:
    match = match_for(model)
    match.deal(seed)
    for action in actions:
        match.play(action)
    return match


class BitEpisodes:
    """Games side by side, each of one agent against the task's opponents."""

    def __init__(self, task: Task, count: int, choosers: Mapping[int, Chooser]) -> None:
        self._observer = observer = Observer(task.model)
        self._choosers = choosers
        self._games = packing.new_games(observer.setup, count)
        self._episodes = np.zeros((count, bit_steps.EPISODE_SIZE), np.int64)
        kinds = [_kind_of(bot) for bot in task.opponents]
        seatings = [[*kinds[:seat], OUTSIDE, *kinds[seat:]] for seat in range(len(kinds) + 1)]
        self._task = BitTask(
            task.seat, task.pays_wins, task.illegal_penalty, np.array(seatings, np.int64)
        )

    def reset(self, seeds: Mapping[int, int | None]) -> Outcome:
        """Deal these games anew. A seed also fixes the deals that follow, as None asks for."""
        orders = np.full(len(self._games), LOOK, np.int64)
        for index, seed in seeds.items():
            orders[index] = DEAL
            if seed is not None:
                self._episodes[index, [bit_steps.SEED, bit_steps.DEALS]] = signed(seed), 0
        return self.step(orders)

    def step(self, actions: Integers) -> Outcome:
        """A game that is over is dealt anew instead."""
        count = len(self._games)
        flags = np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        outcome = Outcome(*self._observer.blanks(count), np.zeros(count), *flags)
        self._carry_out(actions, outcome)
        while self._choosers and (orders := self._opponents_orders(outcome)) is not None:
            self._carry_out(orders, outcome)
        return outcome

    def _carry_out(self, orders: Integers, outcome: Outcome) -> None:
        observer, row = self._observer, 0
        shared = self._task, observer.setup, observer.codes, observer.work
        while row < len(orders):
            row = direct(step_episodes)(
                (self._games, self._episodes, orders, *shared, outcome, row)
            )
            if row == bit_steps.GAVE_UP:
                raise TooManyOrders

    def _opponents_orders(self, outcome: Outcome) -> Integers | None:
        """The moves of the opponents who play from Python. None if none of them is to move."""
        player, seat = self._games[:, PLAYER], self._episodes[:, bit_steps.SEAT]
        waiting, opponent = (player != seat) & ~outcome.over, player - (player > seat)
        if not waiting.any():
            return None
        orders = np.full(len(self._games), SKIP, np.int64)
        for number, choose in self._choosers.items():
            if len(rows := np.flatnonzero(waiting & (opponent == number)).astype(np.int64)):
                orders[rows] = self._observer.codes.actions[choose(self._games, rows)]
        return orders


def _kind_of(bot: Bot) -> int:
    return RANDOM if bot is get_bot("random") else GREEDY if bot is get_bot("greedy") else OUTSIDE


def _choosers(task: Task) -> dict[int, Any]:
    """For each opponent that is not compiled in: its `Chooser`, or None if it needs a `Game`."""
    setup = packing.setup_of(task.model)
    return {
        number: bot.in_step(task.model, setup) if hasattr(bot, "in_step") else None
        for number, bot in enumerate(task.opponents)
        if _kind_of(bot) == OUTSIDE
    }
