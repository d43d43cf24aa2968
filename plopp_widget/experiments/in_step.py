"""Many games at once on the compiled step, with bots that choose for all of them in one call.

Such a bot has a method `in_step(model, setup)`. It returns `choose(games, rows)`, which gives a
legal move for each of `games[rows]`, or None if the bot needs the engine for games like `model`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..bots.asking import move_by
from ..bots.basic import greedy, random
from ..bots.registry import Bot
from ..bots.watchdog import watched
from ..fast import many
from ..fast.bots import GREEDY, OUTSIDE, RANDOM, TooManyOrders, workspace
from ..fast.compiler import compiled, has_numba, numbers
from ..fast.games import MOVES, PLAYED, PLAYER, BitSetup
from ..fast.moves import NO_MOVE, unpack_move
from ..fast.packing import can_pack, setup_of
from ..game import Game

Rows = NDArray[np.int64]
Choose = Callable[[Rows, Rows], Rows]


def is_plain(bot: Bot) -> bool:
    return bot is random or bot is greedy


def offers_steps(bot: Bot) -> bool:
    """A wrapper may have copied `in_step` from the bot inside it, and yet play differently."""
    return is_plain(bot) or (hasattr(bot, "in_step") and not hasattr(bot, "__wrapped__"))


def fail(name: str, game: Game, error: BaseException) -> NoReturn:
    """Raise the `BotError` for a bot that raised `error` in this position."""

    def failing(*_: object) -> NoReturn:
        raise error

    move_by(failing, game, name)
    raise error


@dataclass
class InStep:
    """Bots seated for games like one model. Each thread needs its own."""

    setup: BitSetup
    names: Sequence[str]
    seats: Rows  # `RANDOM`, `GREEDY` or `OUTSIDE`
    choosers: dict[int, Choose]  # for the seats outside
    longest: int  # no game has more moves

    @staticmethod
    def seat(model: Game, bots: Sequence[Bot], names: Sequence[str]) -> "InStep | None":
        """None if the rules or one of the bots need the engine."""
        if not (all(map(offers_steps, bots)) and can_pack(model)):
            return None
        setup = setup_of(model)
        own: dict[int, Any] = {seat: bot for seat, bot in enumerate(bots) if not is_plain(bot)}
        choosers = {seat: bot.in_step(model, setup) for seat, bot in own.items()}
        if None in choosers.values():
            return None
        seats = [RANDOM if bot is random else GREEDY if bot is greedy else OUTSIDE for bot in bots]
        return InStep(setup, names, numbers(seats), choosers, _most_moves(model))

    @property
    def at_once(self) -> int:
        """Enough games to outweigh the cost of a call, and few enough for the processor's cache."""
        return (256 if self.choosers else 1024) if has_numba() else 16

    def histories(self, games: int, wanted: bool) -> NDArray[np.int16]:
        """Room for each game's moves. They are always noted if a bot could fail."""
        return np.zeros((games, self.longest if wanted or self.choosers else 0), np.int16)

    def finish(
        self,
        games: Rows,
        histories: NDArray[np.int16],
        start_of: Callable[[int], Game],
        stopped: Callable[[], bool] = bool,
    ) -> None:
        """Play the games to their end. `start_of(row)` is one as it began, for an error."""
        setup, work = self.setup, workspace(self.setup)
        moves = np.full(len(games), NO_MOVE, np.int64)
        while True:
            row = 0
            while row < len(games):
                row = compiled(many.play_on)(games, setup, moves, self.seats, work, histories, row)
                if row == many.GAVE_UP:
                    raise TooManyOrders
                if stopped():
                    raise KeyboardInterrupt
            running = games[:, PLAYED] < setup.turns * setup.players
            if not running.any():
                return
            moves.fill(NO_MOVE)
            for seat, choose in self.choosers.items():
                rows = numbers(np.flatnonzero(running & (games[:, PLAYER] == seat)))
                if not len(rows):
                    continue
                try:
                    with watched(self.names[seat]):
                        moves[rows] = choose(games, rows)
                except (Exception, SystemExit) as error:
                    row, cause = _culprit(choose, games, rows, error)
                    game = start_of(row)
                    for move in histories[row, : games[row, MOVES]].tolist():
                        game.play(unpack_move(move, setup.rules.grid))
                    fail(self.names[seat], game, cause)


def _culprit(
    choose: Choose, games: Rows, rows: Rows, error: BaseException
) -> tuple[int, BaseException]:
    """The first game in which the bot fails when it is asked for that one alone, and how."""
    for index, row in enumerate(rows.tolist()):
        try:
            choose(games, rows[index : index + 1])
        except (Exception, SystemExit) as own:
            return row, own
    error.add_note(
        f"It failed on this position and {len(rows) - 1} more at once, not on any alone."
    )
    return int(rows[0]), error


def _most_moves(game: Game) -> int:
    """Each card or token may follow a tip, each set may be chosen, and so may each extra card."""
    rules = game.rules
    cards, tokens = game.turns * game.players, sum(rules.tokens) + sum(map(len, game.tokens))
    marbles = game.players * rules.width * rules.height + 17 * cards + 2 * tokens
    return 3 * (cards + tokens) + marbles // rules.min_size + 1
