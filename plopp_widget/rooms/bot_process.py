"""A process in which bots choose their moves, so that no guest waits while one thinks."""

import asyncio
import os
import pickle
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, Popen

from ..bots.expert.compatibility import StandInWarning
from ..bots.registry import ask, compile_in_background
from ..engine.moves import Move
from ..game import Game
from ..processes import program_for, start_python
from ..table.seating import built_in_bot


class BotProcess:
    """A process that finds one move at a time. It starts when first asked, and after dying."""

    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None
        self._lock = asyncio.Lock()

    async def move(self, label: str, game: Game, is_wanted: Callable[[], bool]) -> Move | None:
        """Wait for the process, and return the bot's move, or None if it is no longer wanted.

        Raises OSError, EOFError or UnpicklingError if the process dies.
        """
        async with self._lock:
            move = await asyncio.to_thread(self._ask, label, game.copy()) if is_wanted() else None
        return move if is_wanted() else None

    def _ask(self, label: str, game: Game) -> Move:
        if not self._process or self._process.poll() is not None:
            # Linux compares priorities only within a session, so the process stays in the room's.
            self._process = start_python(
                program_for(__name__), start_new_session=False, stdin=PIPE, stdout=PIPE
            )
        assert self._process.stdin and self._process.stdout
        pickle.dump((label, game), self._process.stdin)
        self._process.stdin.flush()
        move: Move = pickle.load(self._process.stdout)
        return move


def main() -> None:
    """Answer the room's questions until it is gone."""
    if sys.platform != "win32":
        os.nice(10)  # the guests' moves come first
    warnings.simplefilter("ignore", StandInWarning)  # the pages and `Room.games` name stand-ins
    with suppress(EOFError, BrokenPipeError):
        while True:
            label, game = pickle.load(sys.stdin.buffer)
            bot = built_in_bot(label)
            assert bot
            compile_in_background(bot, game)
            os.write(sys.stdout.fileno(), pickle.dumps(ask(bot, game)))
