"""The program that plays a league's games: a job comes in as a line, and a report goes out."""

import faulthandler
import io
import json
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, NoReturn, TypeVar

import numpy as np

from ...bots.registry import Bot, ask
from ...bots.watchdog import is_preparing
from ...game import Game
from ...locales import say, set_language
from .entrants import load, printable
from .protocol import MARK, MAX_OUTPUT, PREPARING_SECONDS, Brief, Fault, Job, Report, Slate

T = TypeVar("T")
_PACKAGE = str(Path(__file__).parents[2])
_MAX_ERROR = 500  # characters


class _Forfeit(Exception):
    """Its arguments are a fault's kind and its error."""


class _Flood(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


class _Drain(io.RawIOBase):
    """Counts what a bot prints, and throws it away."""

    written = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.written += len(data)
        if self.written > MAX_OUTPUT:
            raise _Flood
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """The next bot needs it too."""


class _Referee:
    def __init__(self, brief: Brief, slate: Slate) -> None:
        self.brief, self.slate = brief, slate
        self.bots: dict[int, Bot] = {}
        self.drain, self.home = _Drain(), brief.folder or os.getcwd()

    def report(self, job: Job) -> Report:
        for seat, number in enumerate(job.seats):
            if number not in self.bots:
                self.slate.stage = Slate.LOADING + seat
                _seed_global_generators(f"entrant {number}")
                try:
                    self.bots[number] = self.run(partial(load, self.brief.entrants[number], number))
                except _Forfeit as forfeit:
                    kind, error = forfeit.args
                    return Report([], [], Fault(seat, kind, error, loading=True))
        return Report([], []) if job.seed is None else self.play(job)

    def play(self, job: Job) -> Report:
        game, fault = Game(2, seed=job.seed, **self.brief.options), None
        _seed_global_generators(f"game {job.seed} {job.seats}")
        self.slate.stage = 0
        try:
            while not game.over:
                self.move(self.bots[job.seats[game.current]], game)
        except _Forfeit as forfeit:
            kind, error = forfeit.args
            fault = Fault(game.current, kind, error, loading=False)
        return Report(self.slate.choices(self.slate.stage), list(game.scores), fault)

    def move(self, bot: Bot, game: Game) -> None:
        legal, move = game.legal_moves(), self.run(partial(ask, bot, game))
        try:
            game.play(move)
        except Exception as error:
            raise _Forfeit("illegal", _described(error)) from None
        self.slate.add(legal.index(game.steps[-1].move))

    def run(self, code: Callable[[], T]) -> T:
        """Run a bot's code, in the same surroundings whatever the last bot did to them."""
        self.drain.written = 0
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self.drain, "utf-8", "replace", write_through=True
        )
        os.chdir(self.home)
        try:
            result = code()
        except BaseException as error:
            if self.drain.written <= MAX_OUTPUT:
                kind = "exit" if isinstance(error, SystemExit) else "error"
                raise _Forfeit(kind, _described(error)) from None
        if self.drain.written > MAX_OUTPUT:
            raise _Forfeit("output", say("league.flood", most=MAX_OUTPUT // 1000))
        return result


def _seed_global_generators(text: str) -> None:
    """Many bots ignore `rng` and call `random.choice`. They are repeatable too."""
    random.seed(text)
    np.random.seed(random.getrandbits(32))


def _described(error: BaseException) -> str:
    """The error, and the last line of the bot's own file that it passed through."""
    lines = traceback.format_exception_only(error)
    text = f"{type(error).__name__}: {error}" if isinstance(error, SyntaxError) else lines[0]
    text = printable(text[:_MAX_ERROR])
    passed = traceback.extract_tb(error.__traceback__)
    foreign = [frame for frame in passed if not frame.filename.startswith(_PACKAGE)]
    if not foreign:
        return text
    last = [frame for frame in foreign if frame.filename == foreign[0].filename][-1]
    # A function from a notebook has no file.
    where = last.name if last.filename.startswith("<") else Path(last.filename).name
    return say("league.error_at", error=text, file=printable(where), line=last.lineno)


def _keep_watch(brief: Brief, slate: Slate, player: int) -> NoReturn:
    """Tell the league when to stop the clock.

    A bot that is stuck in C code stops this thread too. Should the league have been killed by then,
    faulthandler's timer, which needs no Python to run, ends the process.
    """
    stuck = 2 * max(PREPARING_SECONDS, brief.seconds_to_load)
    with open(os.devnull, "w") as nowhere:
        while True:
            faulthandler.dump_traceback_later(stuck, exit=True, file=nowhere)
            for _ in range(100):
                slate.preparing = slate.preparing + 1 if is_preparing(player, brief.folder) else 0
                time.sleep(0.01)


def _listen(pipe: IO[bytes], jobs: "SimpleQueue[Job]") -> NoReturn:
    """When the league is gone, so is this process, with all that its bots have started."""
    for line in pipe:
        jobs.put(Job(*json.loads(line)))
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def serve(brief_path: str, slate_path: str) -> NoReturn:
    brief: Brief = pickle.loads(Path(brief_path).read_bytes())
    set_language(brief.language)
    slate, jobs = Slate(Path(slate_path)), SimpleQueue[Job]()
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):  # the pipes are ours: a bot's input() and print() must not reach them
        os.dup2(nowhere, standard)
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    watching = brief, slate, threading.get_ident()
    threading.Thread(target=_keep_watch, args=watching, daemon=True).start()
    referee = _Referee(brief, slate)
    while True:
        report = referee.report(jobs.get())
        slate.stage = Slate.IDLE
        outgoing.write(b"\n" + MARK + json.dumps(report).encode() + b"\n")
        outgoing.flush()
