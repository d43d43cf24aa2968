"""Handing a league's games to workers, and what becomes of a bot that fails."""

import pickle
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...locales import say
from .processes import Reports, Worker
from .protocol import Brief, Job, Report

STRIKES = 3  # time-outs and crashes, each of which costs seconds, before a bot can be retired
_TICK = 0.02  # seconds between looks at the clocks


class Result(NamedTuple):
    job: Job
    report: Report  # with no scores if the game never began
    forfeits: tuple[bool, ...]  # for each seat


class Absence(NamedTuple):
    """Why a bot plays no more games."""

    kind: str  # "import" or "retired"
    error: str


class Schedule:
    """`results` and `absent` hold all that is known so far, also after an interrupt."""

    def __init__(self, brief: Brief, workers: int) -> None:
        self.results: list[Result] = []
        self.absent = {
            number: Absence("import", entrant.problem)
            for number, entrant in enumerate(brief.entrants)
            if entrant.problem
        }
        self._brief, self._most_workers = brief, workers
        self._played, self._strikes = Counter[int](), Counter[int]()
        self._workers: list[Worker] = []
        self._again = deque[Job]()
        self._reports: Reports = SimpleQueue()

    def run(self, games: Iterable[Job], progress: Callable[[int], None]) -> None:
        """Load each bot, then play the games. However this ends, no process is left."""
        with ExitStack() as stack:
            scratch = TemporaryDirectory(prefix="plopp-league-", ignore_cleanup_errors=True)
            folder, numbers = Path(stack.enter_context(scratch)), count()
            (folder / "brief").write_bytes(pickle.dumps(self._brief))

            def hire() -> Worker:
                slate = folder / f"slate-{next(numbers)}"
                worker = Worker(self._brief, folder / "brief", slate, self._reports)
                stack.callback(worker.stop)
                return worker

            loads = [Job((number,)) for number in range(len(self._brief.entrants))]
            for jobs in loads, games:
                self._work_through(jobs, hire, progress)

    def _work_through(
        self, jobs: Iterable[Job], hire: Callable[[], Worker], progress: Callable[[int], None]
    ) -> None:
        waiting, looked, shown = iter(jobs), time.monotonic(), 0
        while True:
            while sum(bool(worker.job) for worker in self._workers) < self._most_workers:
                job = self._again.popleft() if self._again else next(waiting, None)
                if job is None:
                    break
                self._begin(job, hire)
            if len(self.results) > shown:
                progress(shown := len(self.results))
            if not any(worker.job for worker in self._workers):
                return
            with suppress(Empty):
                self._finish(*self._reports.get(timeout=_TICK))
            if (now := time.monotonic()) - looked >= _TICK / 2:
                # A long gap means that the computer slept, and the bots with it.
                self._look_at_clocks(min(now - looked, 10 * _TICK))
                looked = now

    def _begin(self, job: Job, hire: Callable[[], Worker]) -> None:
        forfeits = tuple(number in self.absent for number in job.seats)
        if not any(forfeits):
            if all(worker.job for worker in self._workers):
                self._workers.append(hire())
            next(worker for worker in self._workers if not worker.job).give(job)
        elif job.seed is not None:
            self.results.append(Result(job, Report([], []), forfeits))

    def _look_at_clocks(self, elapsed: float) -> None:
        for worker in list(self._workers):
            if worker.job and (report := worker.failure(elapsed)):
                self._workers.remove(worker)
                if report.fault or report.scores:
                    self._finish(worker, report)
                else:
                    self._again.append(worker.job)
                    worker.job = None

    def _finish(self, worker: Worker, report: Report) -> None:
        job, worker.job, fault = worker.job, None, report.fault
        if job is None:  # the report came as its worker was given up
            return
        if fault and fault.loading:
            self.absent.setdefault(job.seats[fault.seat], Absence("import", fault.error))
            self._again.append(job)
        elif job.seed is not None:
            forfeits = tuple(fault is not None and fault.seat == seat for seat in range(2))
            self.results.append(Result(job, report, forfeits))
            self._played.update(job.seats)
            if fault and fault.kind in ("timeout", "crash"):
                self._strike(job.seats[fault.seat])

    def _strike(self, number: int) -> None:
        """A rare slip costs only its game. A bot that slips in one game of ten is retired."""
        self._strikes[number] += 1
        strikes, played = self._strikes[number], self._played[number]
        if strikes >= max(STRIKES, played / 10):
            why = say("league.retired", strikes=strikes, games=played)
            self.absent[number] = Absence("retired", why)
