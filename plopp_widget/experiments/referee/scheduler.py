"""Hand a league's games to the workers, collect the results, and retire bots that keep failing."""

import threading
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...interrupts import uninterrupted
from ...locales import say
from ...processes import clean_up_before_termination
from ...progress import Update
from .protocol import Job, Settings
from .worker_process import Report, WorkerProcess

# A time-out or a crash is a strike. Each costs seconds, because the worker must be replaced.
MIN_STRIKES_TO_RETIRE = 3
_POLL_SECONDS = 0.02


class GameResult(NamedTuple):
    job: Job
    report: Report
    forfeits: tuple[bool, ...]  # for each seat


class Exclusion(NamedTuple):
    """Why a bot forfeits all its remaining games."""

    kind: str  # "import" or "retired"
    error: str


class Scheduler:
    """Runs a league. `results` and `excluded` are always up to date, so an interrupt keeps them."""

    def __init__(self, settings: Settings, max_workers: int) -> None:
        self.results: list[GameResult] = []
        self.excluded = {
            number: Exclusion("import", bot.error)
            for number, bot in enumerate(settings.bots)
            if bot.error
        }
        self.stand_ins: dict[int, str] = {}  # the notice for each bot that is one
        self.notices: set[str] = set()  # other warnings about the bots
        self._settings, self._max_workers = settings, max_workers
        self._games_played, self._strikes = Counter[int](), Counter[int]()
        self._workers: list[WorkerProcess] = []
        self._retries = deque[Job]()
        self._job_done = threading.Event()

    def run(self, games: Iterable[Job], show_progress: Update) -> None:
        """Test that each bot loads, and then play the games. No worker is left running."""
        load_tests = [Job((number,)) for number in range(len(self._settings.bots))]
        with clean_up_before_termination():
            try:
                self._run_jobs(iter(load_tests), show_progress)
                self._run_jobs(iter(games), show_progress)
            finally:
                with uninterrupted():
                    for worker in self._workers:
                        worker.stop()

    def _run_jobs(self, jobs: Iterator[Job], show_progress: Update) -> None:
        last_poll, games_shown = time.monotonic(), 0
        while True:
            while sum(worker.job is not None for worker in self._workers) < self._max_workers:
                job = self._retries.popleft() if self._retries else next(jobs, None)
                if job is None:
                    break
                self._start(job)
            if len(self.results) > games_shown:
                games_shown = len(self.results)
                show_progress(games_shown)
            if not any(worker.job for worker in self._workers):
                return
            self._job_done.wait(_POLL_SECONDS)
            self._job_done.clear()
            now = time.monotonic()
            # After a long gap, assume that the computer was asleep and the bots did not run.
            elapsed, last_poll = min(now - last_poll, 10 * _POLL_SECONDS), now
            for worker in self._workers:
                if (job := worker.job) and (report := worker.poll(elapsed)):
                    self.stand_ins |= worker.stand_ins
                    self.notices.update(worker.notices)
                    self._record(job, report)
            self._workers = [worker for worker in self._workers if not worker.stopped]

    def _start(self, job: Job) -> None:
        """Give the job to an idle worker. A game with an excluded bot is forfeited unplayed."""
        forfeits = tuple(number in self.excluded for number in job.bots)
        if not any(forfeits):
            if all(worker.job for worker in self._workers):
                self._workers.append(WorkerProcess(self._settings, self._job_done))
            next(worker for worker in self._workers if not worker.job).start_job(job)
        elif job.seed is not None:
            self.results.append(GameResult(job, Report(), forfeits))

    def _record(self, job: Job, report: Report) -> None:
        fault = report.fault
        if report.retry:
            self._retries.append(job)
        elif fault and fault.kind == "import":
            self.excluded.setdefault(job.bots[fault.seat], Exclusion("import", fault.error))
            self._retries.append(job)  # so that `_start` records the forfeit
        elif job.seed is not None:
            forfeits = tuple(fault is not None and fault.seat == seat for seat in range(2))
            self.results.append(GameResult(job, report, forfeits))
            self._games_played.update(job.bots)
            if fault and fault.kind in ("timeout", "crash"):
                self._add_strike(job.bots[fault.seat])

    def _add_strike(self, number: int) -> None:
        """Retire the bot if it has enough strikes, and one in at least a tenth of its games."""
        self._strikes[number] += 1
        strikes, games = self._strikes[number], self._games_played[number]
        if strikes >= max(MIN_STRIKES_TO_RETIRE, games / 10):
            error = say("league.retired", strikes=strikes, games=games)
            self.excluded[number] = Exclusion("retired", error)
