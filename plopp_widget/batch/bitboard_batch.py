"""The fast back end: each game is a row of integers, which the code in `fast` plays."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..bots import basic
from ..bots.asking import bot_error
from ..bots.expert.compatibility import weights_for
from ..bots.expert.player import Expert
from ..bots.expert.search import quick_moves
from ..bots.registry import Bot
from ..bots.watchdog import watched
from ..fast import afterstates, games, history, play
from ..fast.bitboard import Grid
from ..fast.bots import TooManyOrders, new_scratch
from ..fast.mover import BITS
from ..fast.moves import NO_MOVE, pack_move, unpack_move
from ..fast.observations import Indexes, write_observations
from ..fast.packing import cards_of, new_games, numbers, pack
from ..game import Game
from ..locales import say
from . import results
from .encoding import KINDS, Layout, Mask, Observation, card_one_hot, moves_for
from .game_batch import BatchBot, Flags, GameBatch, Integers, Seeds
from .outcomes import MAX_OUTCOMES, BitboardOutcomes, Outcomes


def plays_on_bitboards(bot: Bot | None, model: Game) -> bool:
    """Whether the bot can play games like `model` without being given a `Game`."""
    if type(bot) is Expert:
        return bot.effort == 0 and weights_for(model, bot) is not None
    return bot is None or bot is basic.random or bot is basic.greedy or isinstance(bot, BatchBot)


class BitboardBatch(GameBatch):
    """Only with `record` does it keep each game's moves, which `game` and the tables need."""

    def __init__(
        self,
        model: Game,
        bots: Sequence[Bot | None],
        names: Sequence[str],
        imagined: bool,
        record: bool,
    ) -> None:
        super().__init__(model, bots, names, imagined)
        self._setup, self._model_row = pack(model)
        self._games, self._scratch = self._model_row[np.newaxis], new_scratch(self._setup)
        self._moves, self._actions = _lookup_tables(self._setup.rules.grid, model.rules.face_up)
        kinds = list(map(_kind_of, bots))
        self._kinds = np.array(kinds, np.int64)
        self._batch_bots = [
            n for n, kind in enumerate(kinds) if kind == play.CALLER and bots[n] is not None
        ]
        # If a bot fails, its error shows the game.
        self._history_length = _most_moves(model) if record or self._batch_bots else 0

    def __setstate__(self, state: dict[str, Any]) -> None:
        """joblib gives its workers read-only arrays, and compiled code writes without a check."""
        for name, value in state.items():
            setattr(self, name, np.array(value) if isinstance(value, np.ndarray) else value)

    def step(self, actions: Integers) -> Flags:
        illegal = self._play(self._rows, self._moves[actions])
        self._let_batch_bots_play()
        return illegal

    @property
    def current(self) -> Integers:
        return self._games[:, games.PLAYER]

    @property
    def over(self) -> Flags:
        over: Flags = self._games[:, games.TURNS_PLAYED] == self._setup.turns * self._setup.players
        return over

    def winners(self) -> Flags:
        best = np.maximum.reduce([*self.scores.T, np.full(len(self), self.model.target or 0)])
        solo_cards_done = self._games[:, games.SOLO_LEFT] == 0
        return np.asarray(np.equal(self.scores.T, best) & solo_cards_done).T

    def observe(self, rows: Integers, players: Integers) -> tuple[Observation, Mask]:
        size, indexes = self._encoding
        observations = np.empty((len(rows), size), np.float32)
        masks = np.empty((len(rows), len(self._moves) - 2), np.int8)
        write_observations(
            self._games, rows, players, self._setup, indexes, self._scratch, observations, masks
        )
        return observations, masks

    def afterstates(self, rows: Integers) -> Sequence[Outcomes]:
        table, parts = np.empty((afterstates.ROWS, MAX_OUTCOMES), np.int64), []
        while len(rows):
            done, columns = afterstates.write_afterstates(
                self._games, rows, self._setup, self._scratch, table
            )
            if not done:
                raise TooManyOrders(MAX_OUTCOMES)
            found, before = table[:, :columns].copy(), self._games[rows[:done], : games.STACKS]
            parts.append(BitboardOutcomes(found, before, self._setup, self._actions))
            rows = rows[done:]
        return parts

    def totals(self) -> dict[str, NDArray[np.integer | np.bool_]]:
        seats = self._games[:, games.SEATS : games.seat_at(self._setup.players)]
        seats = seats.reshape(len(self), -1, games.SEAT_SIZE)
        solo_done = np.zeros_like(self.scores)
        if self.model.solo:
            solo_left = self._games[:, [games.SOLO_LEFT]]
            solo_done += sum(solo_left >> BITS * card == 0 for card in range(4))
        return {
            "score": self.scores,
            "won": self.winners(),
            "pops": seats[..., games.POPS],
            "chains": seats[..., games.CHAINS],
            "longest_chain": seats[..., games.LONGEST_CHAIN],
            "tokens_won": seats[..., games.TOKENS_WON],
            "stars": seats[..., games.STARS],
            "tips": seats[..., games.TIPS],
            "solo_done": solo_done,
            "moves": seats[..., games.MOVES_MADE],
        }

    def move_table(self) -> Integers:
        table = np.empty((self.totals()["moves"].sum(), len(results.MOVE_COLUMNS)), np.int64)
        history.write_moves(self._as_dealt(), self._setup, self._histories, self._scratch, table)
        moves = table[:, results.MOVE_COLUMNS.index("move")]
        moves[:] = self._actions[moves]
        return table

    def pop_table(self) -> Integers:
        table = np.empty((self.totals()["pops"].sum(), len(results.POP_COLUMNS)), np.int64)
        history.write_pops(self._as_dealt(), self._setup, self._histories, table)
        return table

    def game(self, row: int) -> Game:
        if self.seeds is None:
            return self.model.copy()
        game = self._new_game(int(self.seeds[row]))
        for move in self._histories[row, : self._games[row, games.MOVES]].tolist():
            game.play(unpack_move(move, self._setup.rules.grid))
        return game

    def _allocate(self, rows: Integers) -> None:
        self._games, self._rows = new_games(self._setup, len(rows)), rows
        self._histories = np.zeros((len(rows), self._history_length), np.int16)

    def _begin(self, rows: Integers, seeds: Seeds) -> None:
        self._deal(self._games, rows, seeds)
        self._play(rows, np.full(len(rows), NO_MOVE, np.int64))
        self._let_batch_bots_play()

    def _deal(self, into: Integers, rows: Integers, seeds: Seeds) -> None:
        if self.imagined:
            play.imagine_games(into, rows, self._setup, seeds.view(np.int64), self._model_row)
        else:
            play.deal_games(into, rows, self._setup, seeds.view(np.int64))

    def _as_dealt(self) -> Integers:
        assert self.seeds is not None
        dealt = np.empty_like(self._games)
        self._deal(dealt, self._rows, self.seeds)
        return dealt

    def _play(self, rows: Integers, moves: Integers) -> Flags:
        """Make the moves, and let the random and the greedy bot play on in compiled code."""
        illegal = np.zeros(len(self._games), np.bool_)
        while len(rows):
            done = play.play_games(
                *(self._games, rows, moves, self.seating, self._kinds, self._setup),
                *(self._scratch, self._histories, self.scores, illegal),
            )
            if done == play.GAVE_UP:
                raise TooManyOrders
            if self.stopped:
                raise KeyboardInterrupt
            rows, moves = rows[done:], moves[done:]
        return illegal

    def _let_batch_bots_play(self) -> None:
        """Each bot chooses for all games in which it is to move, until none of them is."""
        while self._batch_bots:
            to_move = np.where(self.over, -1, self.seating[self._rows, self.current])
            waiting = {bot: self._rows[to_move == bot] for bot in self._batch_bots}
            if not any(map(len, waiting.values())):
                return
            for bot, rows in waiting.items():
                if len(rows):
                    self._play(rows, self._moves[self._ask(bot, rows)])

    def _ask(self, bot: int, rows: Integers) -> Integers:
        try:
            with watched(self.names[bot]):
                return self._choose(bot, rows)
        except (Exception, SystemExit) as error:
            self._raise_for_one_game(bot, rows, error)

    def _choose(self, index: int, rows: Integers) -> Integers:
        bot: Any = self.bots[index]
        if isinstance(bot, BatchBot):
            return bot._choose(self, rows)  # noqa: SLF001 (hidden from users of these bots)
        moves = quick_moves(self._games, rows, self._setup, self.model, bot, bot.skill)
        return self._actions[moves]

    def _raise_for_one_game(self, bot: int, rows: Integers, error: BaseException) -> NoReturn:
        """Report the first game in which the bot also fails when it is asked for that one alone."""
        for index, row in enumerate(rows.tolist()):
            try:
                self._choose(bot, rows[index : index + 1])
            except (Exception, SystemExit) as own:
                raise bot_error(self.names[bot], self.game(row), own) from own
        error.add_note(say("bots.failed_together", n=len(rows)))
        raise bot_error(self.names[bot], self.game(int(rows[0])), error) from error

    @cached_property
    def _encoding(self) -> tuple[int, Indexes]:
        """The length of an observation, and where its ones go."""
        grid, layout = self._setup.rules.grid, Layout(self.model)
        column, above_floor = np.divmod(np.arange(grid.width * grid.stride), grid.stride)
        cells = ((grid.height - 1 - above_floor) * grid.width + column) * len(KINDS)
        ones = [np.flatnonzero(card_one_hot(card, layout.side)) for card in cards_of(self.model)]
        cards = np.array([np.resize(each, max(map(len, ones))) for each in ones], np.int64)
        card_size = layout.side**2 * len(KINDS)
        return len(layout.high), Indexes(numbers(cells), cards, card_size, self._actions)


def _kind_of(bot: Bot | None) -> int:
    if bot is basic.random:
        return play.RANDOM
    return play.GREEDY if bot is basic.greedy else play.CALLER


@lru_cache(maxsize=16)
def _lookup_tables(grid: Grid, face_up: int) -> tuple[Integers, Integers]:
    """The packed move of each action, and the action of each packed move."""
    unpacked = moves_for(grid.width, grid.height, face_up)
    moves = numbers([pack_move(move, grid) for move in unpacked])
    actions = np.zeros(moves.max() + 1, np.int64)
    actions[moves] = np.arange(len(moves))
    # The negative indexes `RANDOM_ACTION` and `SKIP` find these two.
    return numbers([*moves, play.RANDOM_MOVE, NO_MOVE]), actions


def _most_moves(game: Game) -> int:
    """An upper bound: a tip before each card or token, and a choice for each set and extra card."""
    rules = game.rules
    cards, tokens = game.turns * game.players, sum(rules.tokens) + sum(map(len, game.tokens))
    marbles = game.players * rules.width * rules.height + 17 * cards + 2 * tokens
    return 3 * (cards + tokens) + marbles // rules.min_size + 1
