"""The league's side of a worker: start its process, time the bots in it, and stop it."""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...locales import say
from ...processes import kill_process_tree, start_python
from .protocol import MAX_PREPARING_SECONDS, MESSAGE_PREFIX, Fault, Job, Message, Settings

# The program reads its settings before the slow imports, so that the league's write to the pipe
# does not wait for them.
_PROGRAM = f"""
import os, pickle, sys
from_league = os.fdopen(os.dup(0), "rb")
sys.path[:], pickled_settings = pickle.load(from_league)
from {__package__}.worker import main
main(pickle.loads(pickled_settings), from_league)
"""
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

# A worker repeats PREPARING many times a second. It may fall silent because an import holds the
# GIL, or because the bot is now stuck in C code. After this long, the league assumes the second.
MAX_SILENT_SECONDS = 5


class Report(NamedTuple):
    """How a job ended."""

    moves: Sequence[int] = ()  # each as its index in `legal_moves()`
    scores: Sequence[int] = ()  # empty if no game began
    fault: Fault | None = None
    retry: bool = False  # the worker died before it began the job, which is no bot's fault


@dataclass
class Clock:
    """The time that a bot has taken to load, or for one move."""

    thinking: float = 0
    preparing: float = 0  # importing and compiling
    pause_left: float = 0  # until this runs out, time counts as preparing

    def advance(self, seconds: float) -> None:
        if self.pause_left > 0:
            self.pause_left -= seconds
            self.preparing += seconds
        else:
            self.thinking += seconds


class WorkerProcess:
    """Call `start_job`, and then `poll` until it returns a report.

    The event `job_done` is set when a job ends, so that the caller need not poll all the time.
    """

    def __init__(self, settings: Settings, job_done: threading.Event) -> None:
        self.job: Job | None = None
        self.stopped = False
        self.stand_ins: dict[int, str] = {}  # the notice for each such bot that it has loaded
        self.notices: list[str] = []  # other warnings about those bots
        self._settings = settings
        self._has_finished_a_job = False
        self._stage: Message | None = None  # LOADING, PLAYING, or None until the job has begun
        self._loading_seat = 0
        self._moves: list[int] = []
        self._clock = Clock()
        self._messages = deque[tuple[Message, Any]]()
        self._other_output = deque[bytes](maxlen=20)
        self._unsent = pickle.dumps((_module_path(settings.bot_folder), pickle.dumps(settings)))
        self._process = _start_process()
        self._reader = threading.Thread(target=self._read_output, args=[job_done], daemon=True)
        self._reader.start()

    def start_job(self, job: Job) -> None:
        self.job, self._stage, self._moves, self._clock = job, None, [], Clock()
        assert self._process.stdin
        with suppress(OSError):  # the worker has died, which `poll` reports
            self._process.stdin.write(self._unsent + pickle.dumps(job))
            self._process.stdin.flush()
        self._unsent = b""

    def poll(self, elapsed: float) -> Report | None:
        """Return the job's report if it has ended. `elapsed` is the time since the last call.

        The worker is stopped if it has crashed or its bot is out of time.
        """
        exit_code = self._process.poll()
        if exit_code is not None:
            self.stop()  # this also waits until its last messages have been read
        report = self._handle_messages(elapsed)
        if report is None and exit_code is not None:
            report = self._abort_job("crash", _describe_exit(exit_code))
        elif report is None and (error := self._time_limit_error()):
            report = self._abort_job("timeout", error)
        if report is not None:
            self.job = None
        return report

    def stop(self) -> None:
        """Kill the process, and all processes that its bots have started."""
        if self.stopped:
            return
        kill_process_tree(self._process.pid)
        self._process.wait()
        self.stopped = True
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self._reader.join(5)  # a process that escaped the kill could keep the pipe open for ever

    def _read_output(self, job_done: threading.Event) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for line in pipe:
                if line.startswith(MESSAGE_PREFIX) and line.endswith(b"\n"):
                    message, value = json.loads(line.removeprefix(MESSAGE_PREFIX))
                    self._messages.append((message, value))
                    if message == Message.DONE:
                        job_done.set()
                else:
                    self._other_output.append(line)

    def _handle_messages(self, elapsed: float) -> Report | None:
        """Catch up with the worker, advance the clock, and return the report if the job is done."""
        clock = self._clock
        while self._messages:
            match self._messages.popleft():
                case Message.LOADING, seat:
                    self._stage, self._loading_seat, self._clock = Message.LOADING, seat, Clock()
                case Message.STAND_IN, notice:
                    assert self.job
                    self.stand_ins[self.job.bots[self._loading_seat]] = notice
                case Message.NOTICE, notice:
                    self.notices.append(notice)
                case Message.PLAYING, _:
                    self._stage, self._clock = Message.PLAYING, Clock()
                case Message.MOVED, index:
                    self._moves.append(index)
                    self._clock = Clock()
                case Message.PREPARING, preparing:
                    self._clock.pause_left = MAX_SILENT_SECONDS if preparing else 0
                case Message.COMPILING, notice:
                    _print_once(notice)
                case Message.DONE, (scores, fault):
                    self._has_finished_a_job = True
                    return Report(self._moves, scores, fault and Fault(*fault))
        if self._clock is clock:  # otherwise, part of `elapsed` was another bot's time
            clock.advance(elapsed)
        return None

    def _time_limit_error(self) -> str | None:
        clock, settings = self._clock, self._settings
        if self._stage == Message.LOADING and clock.thinking > settings.seconds_to_load:
            return say("league.slow_load", seconds=f"{settings.seconds_to_load:g}")
        if self._stage == Message.PLAYING and clock.thinking > settings.seconds_per_move:
            return say("league.slow_move", seconds=f"{settings.seconds_per_move:g}")
        # Until the job has begun, all of the time goes into importing Plopp.
        preparing = clock.preparing if self._stage else clock.preparing + clock.thinking
        if preparing > MAX_PREPARING_SECONDS:
            return say("league.slow_import", seconds=MAX_PREPARING_SECONDS)
        return None

    def _abort_job(self, kind: str, error: str) -> Report:
        """Stop the worker, and blame the bot whose code was running."""
        self.stop()
        if self._stage == Message.LOADING:
            return Report(fault=Fault(self._loading_seat, "import", error))
        if self._stage == Message.PLAYING:
            assert self.job
            game = self._settings.make_game(self.job.seed, self._moves)
            fault = None if game.over else Fault(game.current, kind, error)
            return Report(self._moves, game.scores, fault)
        if self._has_finished_a_job:
            return Report(retry=True)
        output = b"".join(self._other_output).decode(errors="replace").strip()
        raise OSError(say("league.no_worker", error=output or error))


@cache
def _print_once(notice: str) -> None:
    """Each worker compiles for itself, so the same notice arrives several times."""
    print(notice, file=sys.stderr, flush=True)


def _module_path(bot_folder: str | None) -> list[str]:
    """A worker's `sys.path`. The bots' folder is last, so that a random.py there hides nothing."""
    folders = [os.path.abspath(folder) for folder in [*sys.path, str(Path(__file__).parents[3])]]
    if bot_folder is None:
        return folders
    return [*(folder for folder in folders if os.path.realpath(folder) != bot_folder), bot_folder]


def _start_process() -> subprocess.Popen[bytes]:
    return start_python(
        _PROGRAM,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**_ONE_THREAD, **os.environ, "MPLBACKEND": "agg"},
    )


def _describe_exit(exit_code: int) -> str:
    with suppress(ValueError):  # a negative code is the number of a signal
        return say("league.killed", signal=signal.Signals(-exit_code).name)
    return say("league.ended", code=exit_code)
