"""A worker as the league sees it: a process to start, to time and to stop."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from ...game import Game
from ...locales import say
from .protocol import MARK, PREPARING_SECONDS, Brief, Fault, Job, Report, Slate

_PROGRAM = f"""
import sys
brief, slate, *sys.path = sys.argv[1:]
del sys.argv[1:]
from {__package__}.worker import serve
serve(brief, slate)
"""
_ONE_CORE = "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"

Reports = SimpleQueue[tuple["Worker", Report]]


class _Clock:
    """The seconds that a worker has spent in one stage, on a bot's own code and on preparing."""

    _MAX_SILENCE = 5  # seconds. An import can stall the worker's count, but not for so long.

    def __init__(self, stage: int) -> None:
        self.stage, self.thinking, self.preparing = stage, 0.0, 0.0
        self._count, self._silence = 0, 0.0

    def run(self, elapsed: float, count: int) -> None:
        """`count` is the slate's `preparing`."""
        self._silence = self._silence + elapsed if count == self._count else 0
        self._count = count
        if self.stage == Slate.IDLE or (count and self._silence < self._MAX_SILENCE):
            self.preparing += elapsed
        else:
            self.thinking += elapsed


class Worker:
    """It puts a report for each job into `reports`, unless `failure` finds it dead or overdue."""

    def __init__(self, brief: Brief, brief_path: Path, slate_path: Path, reports: Reports) -> None:
        self.job: Job | None = None
        self._brief, self._slate = brief, Slate.create(slate_path)
        self._slate.stage = Slate.IDLE
        self._clock = _Clock(Slate.IDLE)
        self._said = deque[bytes](maxlen=20)
        self._proven = self._stopped = False
        self._process = _start(brief, brief_path, slate_path)
        self._listener = threading.Thread(target=self._listen, args=[reports], daemon=True)
        self._listener.start()

    def give(self, job: Job) -> None:
        self.job, self._clock = job, _Clock(Slate.IDLE)
        assert self._process.stdin
        with suppress(OSError):  # it has died, as `failure` will find
            self._process.stdin.write(json.dumps(job).encode() + b"\n")
            self._process.stdin.flush()

    def failure(self, elapsed: float) -> Report | None:
        """Run the clock on. If the job cannot end any more, stop the process and say why.

        A report with no fault means that no bot was at work, so the job can be tried again.
        """
        code, stage = self._process.poll(), self._slate.stage
        if stage == self._clock.stage:
            self._clock.run(elapsed, self._slate.preparing)
        else:
            self._clock = _Clock(stage)
        limit = self._brief.seconds_to_load if stage < 0 else self._brief.seconds_per_move
        if code is not None:
            return self._give_up("crash", _cause_of_death(code))
        if self._clock.thinking > limit:
            key = "league.slow_load" if stage < 0 else "league.slow_move"
            return self._give_up("timeout", say(key, seconds=f"{limit:g}"))
        if self._clock.preparing > PREPARING_SECONDS:
            return self._give_up("timeout", say("league.slow_import", seconds=PREPARING_SECONDS))
        return None

    def stop(self) -> None:
        """End the process, with all that it has started."""
        if self._stopped:
            return
        process = self._process
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
            elif process.poll() is None:
                tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(tree, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
        process.kill()
        process.wait()
        self._stopped = True
        assert process.stdin
        with suppress(OSError):
            process.stdin.close()
        self._listener.join(1)
        self._slate.close()

    def _give_up(self, kind: str, error: str) -> Report:
        stage = self._clock.stage
        choices = self._slate.choices(stage)
        self.stop()
        if stage == Slate.IDLE:
            if not self._proven:
                said = b"".join(self._said).decode(errors="replace")
                raise OSError(say("league.no_worker", error=said.strip() or error))
            return Report([], [])
        if stage < 0:
            return Report([], [], Fault(stage - Slate.LOADING, kind, error, loading=True))
        assert self.job
        game = played(self._brief, self.job, choices)
        fault = None if game.over else Fault(game.current, kind, error, loading=False)
        return Report(choices, list(game.scores), fault)

    def _listen(self, reports: Reports) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for line in pipe:
                if line.startswith(MARK) and line.endswith(b"\n"):
                    choices, scores, fault = json.loads(line.removeprefix(MARK))
                    self._proven = True
                    reports.put((self, Report(choices, scores, fault and Fault(*fault))))
                else:
                    self._said.append(line)


def played(brief: Brief, job: Job, choices: list[int]) -> Game:
    game = Game(2, seed=job.seed, **brief.options)
    for choice in choices:
        game.play(game.legal_moves()[choice])
    return game


def _start(brief: Brief, brief_path: Path, slate_path: Path) -> "subprocess.Popen[bytes]":
    """In a group of its own: Ctrl-C is for the league to handle, and one signal ends the group.

    The bots' folder is searched last, so that a bot called random.py hides nothing.
    """
    search = [os.path.abspath(place) for place in [*sys.path, str(Path(__file__).parents[3])]]
    if brief.folder:
        search = [place for place in search if os.path.realpath(place) != brief.folder]
        search.append(brief.folder)
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _PROGRAM, str(brief_path), str(slate_path), *search],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**dict.fromkeys(_ONE_CORE, "1"), **os.environ, "MPLBACKEND": "agg"},
        start_new_session=True,
        creationflags=flags,
    )


def _cause_of_death(code: int) -> str:
    with suppress(ValueError):
        return say("league.killed", signal=signal.Signals(-code).name)
    return say("league.ended", code=code)
