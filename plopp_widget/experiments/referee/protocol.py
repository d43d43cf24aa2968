"""What a league and its workers send each other.

The league writes pickles to a worker's standard input: first the `Settings`, then one `Job` at a
time. The worker writes a `Message` to its standard output at every step of a job. So the league
knows whose turn it is and which moves were made, even if the worker then hangs or crashes.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from ...engine.rules import Rules
from ...game import Game
from .packed_bots import PackedBot

# A message is one line: this prefix, and then the JSON of [message, value]. The prefix tells it
# from other output, such as the traceback of a worker that cannot start.
MESSAGE_PREFIX = b"plopp:"
MAX_PREPARING_SECONDS = 120  # for importing and compiling, which do not count as a bot's time


class Message(StrEnum):
    LOADING = auto()  # The worker begins to load a bot. The value is the bot's seat.
    STAND_IN = auto()  # The bot that was loaded has not learnt the rules. The value is the notice.
    NOTICE = auto()  # The value is a warning for the user about the bot that is being loaded.
    PLAYING = auto()  # The game begins.
    MOVED = auto()  # A move was made. The value is its index in `legal_moves()`.
    PREPARING = auto()  # The value is whether the bot is importing or compiling just now.
    COMPILING = auto()  # Plopp's own code is being compiled. The value is the notice for the user.
    DONE = auto()  # The job has ended. The value is the scores, and a `Fault` or None.


class Settings(NamedTuple):
    """All that is the same for every game of a league."""

    bots: list[PackedBot]  # a bot's number is its index in this list
    bot_folder: str | None  # the folder of .py files, if the bots come from one
    advanced: bool
    rules: Rules
    seconds_per_move: float
    language: str

    @property
    def seconds_to_load(self) -> float:
        return max(5, 10 * self.seconds_per_move)

    def make_game(self, seed: int | None, moves: Iterable[int] = ()) -> Game:
        """The game with this seed after `moves`, each of which is an index in `legal_moves()`."""
        game = Game(2, seed=seed, advanced=self.advanced, rules=self.rules)
        for index in moves:
            game.play(game.legal_moves()[index])
        return game


class Job(NamedTuple):
    """A game to play. A job with one bot and no seed only tests whether that bot can be loaded."""

    bots: tuple[int, ...]  # the number of the bot in each seat
    seed: int | None = None
    game_number: int = -1


class Fault(NamedTuple):
    """How the bot in `seat` failed."""

    seat: int
    kind: str  # "import", "error", "exit", "illegal", "output", "timeout" or "crash"
    error: str
