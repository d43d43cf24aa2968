"""What a league and its workers tell each other."""

import mmap
from pathlib import Path
from typing import Any, NamedTuple

from .entrants import Entrant

MARK = b"plopp:"  # begins each report. Whatever else Python says as it starts shares the pipe.
MAX_OUTPUT = 100_000  # bytes that a bot may print in one move
PREPARING_SECONDS = 120  # for importing libraries and compiling, which are not on a bot's clock


class Brief(NamedTuple):
    """What every worker reads as it starts."""

    entrants: list[Entrant]
    options: dict[str, Any]  # for `Game`
    seconds_per_move: float
    language: str
    folder: str | None  # of the bots' files

    @property
    def seconds_to_load(self) -> float:
        return max(5, 10 * self.seconds_per_move)


class Job(NamedTuple):
    """A game between two entrants. With one entrant and no seed, that one is only loaded."""

    seats: tuple[int, ...]
    seed: int | None = None
    number: int = -1


class Fault(NamedTuple):
    seat: int
    kind: str  # "error", "exit", "illegal", "output", "timeout" or "crash"
    error: str
    loading: bool


class Report(NamedTuple):
    choices: list[int]  # the moves that were made, as places in `legal_moves()`
    scores: list[int]
    fault: Fault | None = None


class Slate:
    """A file in which a worker notes how far it is. It can be read while the worker hangs.

    `stage` is IDLE, or LOADING plus a seat, or else the number of moves made so far.
    """

    IDLE, LOADING = -3, -2
    _STAGE, _PREPARING, _CHOICES = range(3)
    _BYTES = 4 << 18  # more moves than any rules allow

    def __init__(self, path: Path) -> None:
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 0)
        self._numbers = memoryview(self._memory).cast("i")

    @classmethod
    def create(cls, path: Path) -> "Slate":
        path.write_bytes(bytes(cls._BYTES))
        return cls(path)

    @property
    def stage(self) -> int:
        return self._numbers[self._STAGE]

    @stage.setter
    def stage(self, stage: int) -> None:
        self._numbers[self._STAGE], self.preparing = stage, 0

    @property
    def preparing(self) -> int:
        """It counts up while the worker is importing a library or compiling, and is 0 otherwise."""
        return self._numbers[self._PREPARING]

    @preparing.setter
    def preparing(self, preparing: int) -> None:
        self._numbers[self._PREPARING] = preparing

    def add(self, choice: int) -> None:
        self._numbers[self._CHOICES + self.stage] = choice
        self.stage += 1

    def choices(self, stage: int) -> list[int]:
        return self._numbers[self._CHOICES : self._CHOICES + max(stage, 0)].tolist()

    def close(self) -> None:
        self._numbers.release()
        self._memory.close()
