"""The program that runs in a worker process. It loads bots and plays the games that it is sent."""

import faulthandler
import io
import json
import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from types import ModuleType
from typing import IO, Any, NoReturn, TypeVar

import numpy as np

from ...batch.backends import limit_plain_time
from ...bots.registry import Bot, ask
from ...bots.watchdog import is_preparing
from ...game import Game
from ...locales import listed, say, set_language
from ...processes import kill_process_tree
from ..stand_ins import notice_for
from .packed_bots import load_bot, printable
from .protocol import MAX_PREPARING_SECONDS, MESSAGE_PREFIX, Fault, Job, Message, Settings
from .scripts import SCRIPT_PREFIX, importing_from

MAX_OUTPUT_BYTES = 100_000  # that a bot may print in one move
MAX_ERROR_LENGTH = 500
_PLAIN_SHARE = 0.05  # of a move's time, which code that could be compiled may take in plain Python
_STATEMENT_SHARE = 0.2  # of the time to load, which one statement of a student's script may take
_PACKAGE_FOLDER = str(Path(__file__).parents[2])

T = TypeVar("T")
Send = Callable[[Message, object], None]


def main(settings: Settings, from_league: IO[bytes]) -> NoReturn:
    set_language(settings.language)
    send = partial(_send, os.fdopen(os.dup(1), "wb"))
    # Standard input and output are the league's pipes, which a bot must not read from or write to.
    null_device = os.open(os.devnull, os.O_RDWR)
    for standard_stream in range(3):
        os.dup2(null_device, standard_stream)
    jobs = SimpleQueue[Job]()
    threading.Thread(target=_receive_jobs, args=(from_league, jobs), daemon=True).start()
    runner = _JobRunner(settings, send)
    threading.Thread(target=_monitor, args=(settings, send, runner), daemon=True).start()
    while True:
        send(Message.DONE, runner.run(jobs.get()))


def _send(to_league: IO[bytes], message: Message, value: object) -> None:
    with suppress(OSError):  # the league has ended, so `_receive_jobs` is ending this process
        to_league.write(b"\n" + MESSAGE_PREFIX + json.dumps([message, value]).encode() + b"\n")
        to_league.flush()


def _receive_jobs(from_league: IO[bytes], jobs: SimpleQueue[Job]) -> None:
    """Queue the jobs. If the league's process ends, end this one and all that its bots started."""
    try:
        while True:
            jobs.put(pickle.load(from_league))
    finally:
        kill_process_tree(os.getpid())


def _monitor(settings: Settings, send: Send, runner: "_JobRunner") -> NoReturn:
    """Tell the league while a bot is importing or compiling, so that it pauses the bot's clock.

    A bot that is stuck in C code holds the GIL, and so blocks this thread and `_receive_jobs`. If
    the league is killed at that time, nothing would end this process. So this thread keeps
    restarting faulthandler's timer, which ends the process without needing the GIL.
    """
    timeout = 2 * max(MAX_PREPARING_SECONDS, settings.seconds_to_load)
    main_thread, preparing = threading.main_thread().ident or 0, False
    with open(os.devnull, "w") as null_device:
        while True:
            faulthandler.dump_traceback_later(timeout, exit=True, file=null_device)
            for _ in range(100):
                was_preparing, preparing = preparing, is_preparing(main_thread, runner.bot_folder)
                if preparing or was_preparing:
                    send(Message.PREPARING, preparing)
                time.sleep(0.01)


class _BotFailed(Exception):
    def __init__(self, kind: str, error: str) -> None:
        self.kind, self.error = kind, error


class _TooMuchOutput(BaseException):
    """It is no `Exception`, so that a bot's own `except Exception` does not catch it."""


class _OutputCounter(io.RawIOBase):
    """Counts the bytes that a bot prints, and discards them."""

    written = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.written += len(data)
        if self.written > MAX_OUTPUT_BYTES:
            raise _TooMuchOutput
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open for the next bot, even if this one closes `sys.stdout`."""


class _JobRunner:
    def __init__(self, settings: Settings, send: Send) -> None:
        self._settings, self._send = settings, send
        self._loaded_bots: dict[int, Bot] = {}
        self._output = _OutputCounter()
        self._own_modules = defaultdict[int, dict[str, ModuleType]](dict)  # for each bot
        self._first_folder = os.getcwd()
        self.bot_folder = settings.bot_folder  # of the bot whose code ran last

    def run(self, job: Job) -> tuple[tuple[int, ...], Fault | None]:
        """Return the scores, which are empty if no game began, and the fault if a bot failed."""
        for seat, number in enumerate(job.bots):
            try:
                if number not in self._loaded_bots:
                    self._load(seat, number)
            except _BotFailed as failure:
                return (), Fault(seat, "import", failure.error)
        if job.seed is None:
            return (), None
        game = self._settings.make_game(job.seed)
        _seed_global_generators(f"game {job.seed} {list(job.bots)}")
        self._send(Message.PLAYING, None)
        try:
            while not game.over:
                self._move(job.bots[game.current], game)
        except _BotFailed as failure:
            return game.scores, Fault(game.current, failure.kind, failure.error)
        return game.scores, None

    def _load(self, seat: int, number: int) -> None:
        self._send(Message.LOADING, seat)
        _seed_global_generators(f"entrant {number}")
        packed = self._settings.bots[number]

        def report(code: str, error: BaseException) -> None:
            values = {"name": packed.name, "code": printable(code), "error": _error_text(error)}
            self._send(Message.NOTICE, say("league.failed_statement", None, **values))

        seconds = _STATEMENT_SHARE * self._settings.seconds_to_load
        try:
            bot = self._run_bot_code(number, partial(load_bot, packed, number, seconds, report))
        except _BotFailed as failure:
            if packed.unfinished:
                failure.error = say("league.unfinished", names=listed(packed.unfinished))
            raise
        self._loaded_bots[number] = bot
        if notice := notice_for(bot, self._settings.make_game(seed=0)):
            self._send(Message.STAND_IN, notice)

    def _move(self, number: int, game: Game) -> None:
        legal_moves = game.legal_moves()
        move = self._run_bot_code(number, partial(ask, self._loaded_bots[number], game))
        try:
            game.play(move)
        except Exception as error:
            raise _BotFailed("illegal", _describe_error(error)) from None
        self._send(Message.MOVED, legal_moves.index(game.steps[-1].move))

    def _run_bot_code(self, number: int, function: Callable[[], T]) -> T:
        """Call `function`, and raise `_BotFailed` if it raises anything or prints too much."""
        # The previous bot may have replaced the streams or changed the working folder.
        self._output.written = 0
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self._output, "utf-8", "replace", write_through=True
        )
        folder = self._settings.bots[number].folder
        self.bot_folder = folder or self._settings.bot_folder
        os.chdir(self.bot_folder or self._first_folder)
        announce = partial(self._send, Message.COMPILING)
        limit_plain_time(_PLAIN_SHARE * self._settings.seconds_per_move, announce)
        try:
            with importing_from(folder, self._own_modules[number]) if folder else nullcontext():
                result = function()
        except BaseException as error:
            if self._output.written <= MAX_OUTPUT_BYTES:
                kind = "exit" if isinstance(error, SystemExit) else "error"
                raise _BotFailed(kind, _describe_error(error)) from None
        if self._output.written > MAX_OUTPUT_BYTES:
            raise _BotFailed("output", say("league.too_much_output", most=MAX_OUTPUT_BYTES // 1000))
        return result


def _seed_global_generators(seed: str) -> None:
    """Make bots repeatable that use `random` or `numpy.random` instead of their `rng`.

    The texts that are passed as `seed` decide a league's results, so they must never change.
    """
    random.seed(seed)
    np.random.seed(random.getrandbits(32))


def _error_text(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        text = f"{type(error).__name__}: {error}"
    else:
        text = traceback.format_exception_only(error)[0]
    return printable(text[:MAX_ERROR_LENGTH])


def _describe_error(error: BaseException) -> str:
    """The error's text, and the last line of the bot's own file in its traceback."""
    text = _error_text(error)
    frames = traceback.extract_tb(error.__traceback__)
    frames_outside_plopp = [
        each for each in frames if not each.filename.startswith(_PACKAGE_FOLDER)
    ]
    if not frames_outside_plopp:
        return text
    bot_file = frames_outside_plopp[0].filename
    last = [frame for frame in frames if frame.filename == bot_file][-1]
    if bot_file.startswith(SCRIPT_PREFIX):  # its line numbers are not those of the notebook
        code = printable(last.line or "")[:100]
        if last.name == "<module>":
            return say("league.error_in_line", error=text, code=code)
        return say("league.error_in", error=text, function=last.name, code=code)
    # Code that comes from no file has a name such as "<string>". Name its function instead.
    place = last.name if bot_file.startswith("<") else Path(bot_file).name
    return say("league.error_at", error=text, file=printable(place), line=last.lineno)
