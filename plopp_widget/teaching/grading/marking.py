"""Marking one notebook: run a copy of it, and ask the examiner about each exercise."""

import json
import shutil
import threading
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle

from ...locales import say
from . import examiner
from .kernel import Kernel, KernelLost, Stopped, start_kernel
from .marks import Marks, Paper, Verdict
from .submissions import Submission, is_notebook

SHARE_OF_A_CELL = 1 / 4  # of the time that is left, so that some always remains for the checks
MAX_COMPANION_BYTES = 20_000_000
_SET_UP_SECONDS = 120
_EXAMINER = f"__import__('sys').modules[{examiner.__name__!r}]"


class _TimeIsUp(Exception):
    pass


class Marking:
    """`teachers_file` is put beside the notebook, which may import its exercises from there."""

    _kernel: Kernel
    _desk: Path  # the kernel's temporary folder

    def __init__(
        self,
        submission: Submission,
        paper: Paper,
        seconds: float,
        teachers_file: Path | None,
        cancelled: threading.Event,
    ) -> None:
        self._submission, self._paper, self._seconds = submission, paper, seconds
        self._teachers_file, self._cancelled = teachers_file, cancelled
        self._deadline: float | None = None
        self._fatal: set[str] = set()  # the code that has cost a kernel, and is not run again
        self._marks = Marks(paper)

    async def run(self) -> Marks:
        marks, exercises = self._marks, self._paper.exercises
        try:
            await self._sit(exercises, given=())
        except _TimeIsUp:
            marks.problem = say("grading.timeIsUp", seconds=f"{self._seconds:g}")
        else:
            # A number may be wrong only because an earlier answer that it was worked out from is.
            failed = [name for name in exercises if marks.verdicts[name].status != "right"]
            doubtful = [
                name
                for name in failed[1:]
                if not callable(exercises[name].reference)
                and marks.verdicts[name].status in ("wrong", "missing")
            ]
            if doubtful:
                with suppress(_TimeIsUp):
                    await self._sit(doubtful, given=failed)
        for name, verdict in marks.verdicts.items():
            if verdict.status == "right" and (used := self._submission.shortcuts(exercises[name])):
                marks.verdicts[name] = Verdict("borrowed", ", ".join(used))
        return marks

    async def _sit(self, names: Collection[str], given: Collection[str]) -> None:
        """Run the cells and judge `names`. When a kernel is lost, begin again in a new one."""
        while True:
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, suppress(KernelLost):
                self._desk, work = Path(scratch), Path(scratch, "work")
                self._furnish(work)
                async with start_kernel(self._desk, work, self._cancelled) as self._kernel:
                    await self._begin(given)
                    await self._run_cells(take_notes=not given)
                    await self._judge(names, only_gains=bool(given))
                    return

    def _furnish(self, work: Path) -> None:
        work.mkdir()
        for file in _companions(self._submission.file.parent.iterdir()):
            with suppress(OSError):
                shutil.copyfile(file, work / file.name)
        if self._teachers_file:
            shutil.copyfile(self._teachers_file, work / self._teachers_file.name)
        (self._desk / "paper").write_bytes(cloudpickle.dumps(self._paper))

    async def _begin(self, given: Collection[str]) -> None:
        paths = [str(self._teachers_file.parent)] if self._teachers_file else []
        code = (
            f"__import__('sys').path.extend({paths!r})\n"
            f"__import__({examiner.__name__!r})\n"
            f"{_EXAMINER}.begin(get_ipython(), {str(self._desk)!r}, {given!r})\n"
            "__import__('sys').path.insert(0, '')"
        )
        try:
            error = await self._kernel.run(code, _SET_UP_SECONDS)
        except (Stopped, KernelLost):
            error = "the kernel does not answer"
        if error:
            raise RuntimeError(error)
        self._deadline = self._deadline or time.monotonic() + self._seconds

    async def _run_cells(self, take_notes: bool) -> None:
        notes = self._marks.notes if take_notes else []
        notes.clear()
        for number, code in enumerate(self._submission.cells, 1):
            where: dict[str, Any] = {"cell": number, "code": code.strip().partition("\n")[0][:40]}
            try:
                if code in self._fatal:
                    notes.append(say("grading.cellFatal", **where))
                elif error := await self._step(code):
                    notes.append(say("grading.cellFailed", error=error[:200], **where))
            except Stopped:
                notes.append(say("grading.cellStopped", **where))

    async def _judge(self, names: Collection[str], only_gains: bool) -> None:
        verdicts = self._marks.verdicts
        if not only_gains and (strangers := await self._ask("strangers")):
            self._marks.notes.append(say("grading.strangers", names=", ".join(strangers)))
        failed: list[str] = []
        for name in names:
            reply = await self._ask("judge", name, *failed)
            verdict = Verdict(**reply) if reply else Verdict("wrong", say("grading.noVerdict"))
            if verdict.status == "right" or not only_gains:
                verdicts[name] = verdict
            if verdict.status != "right":
                failed.append(name)

    async def _ask(self, *question: str) -> Any:
        """The examiner's reply, or None if the student's code kept it from giving one."""
        code, reply = f"{_EXAMINER}.ask(*{question!r})", self._desk / "reply"
        reply.unlink(missing_ok=True)
        with suppress(Stopped, OSError, ValueError):
            if code not in self._fatal:
                await self._step(code)
                return json.loads(reply.read_bytes())
        return None

    async def _step(self, code: str) -> str | None:
        assert self._deadline is not None
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise _TimeIsUp
        try:
            return await self._kernel.run(code, left * SHARE_OF_A_CELL)
        except KernelLost:
            self._fatal.add(code)
            raise


def _companions(files: Iterable[Path]) -> Iterable[Path]:
    """The files beside a notebook that it may import or read, from the smallest."""
    room = MAX_COMPANION_BYTES
    sizes = {
        file: file.stat().st_size for file in files if file.is_file() and not is_notebook(file)
    }
    for file in sorted(sizes, key=sizes.__getitem__):
        if (room := room - sizes[file]) >= 0:
            yield file
