"""Checks a student's flood fill against the engine's, on the smallest runways first."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from ..engine.checks import shown
from ..engine.colors import GAP, JOKER
from ..engine.moves import Cell
from ..engine.runway import Runway, flood_fill, land
from ..engine.splitmix import SplitMix64
from .feedback import NOT_A_FUNCTION, NOT_ANSWERED, Feedback
from .guard import call

Case = tuple[tuple[str, ...], Cell, str]  # rows, start, letter
_SIZES = (1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (4, 1), (1, 4), (5, 1), (3, 2), (2, 3)
_REMEMBERS = Feedback(
    False,
    "It gives another result when it is asked the same thing again, so it remembers an earlier "
    "call. A global variable does that, and so does a default such as visited=set().",
)


def check_flood_fill(function: Callable[[list[str], Cell, str], Any]) -> Feedback:
    """Check `function(grid, start, color)`, which returns the cells of the start's group.

    `grid` is a list of rows such as "RW.", `start` is (row, column), and `color` is a letter.
    The start holds that colour or a joker. A wrong function gets the smallest runway it fails on.
    """
    if not callable(function):
        return NOT_A_FUNCTION
    count = 0
    for count, case in enumerate(cases(), 1):
        if (fault := _fault(function, case)) is not None:
            if count > 1 and _fault(function, next(cases())) is not None:
                return _REMEMBERS
            while smaller := next(_failing(function, _smaller(case)), None):
                case, fault = smaller
            return fault
    return Feedback(True, f"Right in all {count:,} searches.")


def cases() -> Iterator[Case]:
    """Every small runway of red, blue and jokers, and then larger ones of all colours."""
    for width, height in _SIZES:
        stacks = ["".join(s) for n in range(height + 1) for s in product("RBW", repeat=n)]
        for columns in sorted(product(stacks, repeat=width), key=lambda c: len("".join(c))):
            yield from _searches(land(Runway.empty(width, height), columns, 0)[0].rows, "R")
    for rows in larger_runways():
        yield from _searches(rows, "BYRP")


def larger_runways() -> Iterator[tuple[str, ...]]:
    rng = SplitMix64(0)
    for number in range(120):
        width, height = (3, 3) if number < 30 else (5, 4) if number < 100 else (6, 5)
        letters = ("BYRPW", "RRRBW", "YYYYP", "PBPW")[number % 4]
        columns = [
            "".join(letters[rng.integers(len(letters))] for _ in range(height - rng.integers(2)))
            for _ in range(width)
        ]
        yield land(Runway.empty(width, height), columns, 0)[0].rows


def cells_of(rows: tuple[str, ...], letter: str) -> set[Cell]:
    return {(r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m in (letter, JOKER)}


def _searches(rows: tuple[str, ...], letters: str) -> Iterator[Case]:
    return ((rows, cell, letter) for letter in letters for cell in sorted(cells_of(rows, letter)))


def _smaller(case: Case) -> Iterator[Case]:
    """The same search with a row, a column or a top marble less."""
    rows, (row, column), letter = case
    for cut in range(len(rows)):
        if cut != row:
            yield rows[:cut] + rows[cut + 1 :], (row - (cut < row), column), letter
    for cut, room in enumerate(Runway.parse("/".join(rows)).room):
        if cut != column:
            yield (
                tuple(r[:cut] + r[cut + 1 :] for r in rows),
                (row, column - (cut < column)),
                letter,
            )
        if room < len(rows) and (room, cut) != (row, column):
            top = rows[room][:cut] + GAP + rows[room][cut + 1 :]
            yield (*rows[:room], top, *rows[room + 1 :]), (row, column), letter


def _failing(function: Callable[..., Any], some: Iterator[Case]) -> Iterator[tuple[Case, Feedback]]:
    return ((case, fault) for case in some if (fault := _fault(function, case)) is not None)


def _fault(function: Callable[..., Any], case: Case) -> Feedback | None:
    rows, start, letter = case
    expected = flood_fill(start, cells_of(rows, letter))
    result, crash, printed = call(function, list(rows), start, letter)

    def wrong(what: str, returned: set[Cell] | None = None) -> Feedback:
        message = f"With grid={list(rows)}, start={start} and color={letter!r}, it {what}"
        return Feedback(False, message, rows, expected, returned, printed)

    if crash:
        return wrong(crash)
    if result is ...:
        return NOT_ANSWERED
    if result is None:
        return wrong("returns None. Is a return missing?")
    try:
        returned = {(row + 0, column + 0) for row, column in result}
    except (TypeError, ValueError):
        return wrong(
            f"returns {shown(result)}. It should return cells, such as {{(0, 0), (0, 1)}}."
        )
    if returned == expected:
        return None
    lists = f"returns {sorted(returned)}, but the group is {sorted(expected)}."
    inside = returned & set(product(range(len(rows)), range(len(rows[0]))))
    return wrong(f"{lists} {_why(case, expected, returned, inside)}", inside)


def _why(case: Case, expected: set[Cell], returned: set[Cell], inside: set[Cell]) -> str:
    rows, start, letter = case
    if outside := returned - inside:
        negative = " In Python, the index -1 is no error." * (min(min(outside)) < 0)
        return f"{min(outside)} is off the runway.{negative}"
    if strangers := returned - cells_of(rows, letter):
        return f"{min(strangers)} holds neither {letter} nor a joker."
    if apart := returned - expected:
        return f"{min(apart)} is not joined to the start. Corners do not count."
    if start not in returned:
        return "The start belongs to its own group."
    row, column = min(expected - returned)
    return (
        f"{(row, column)} is missing{': a joker is every colour' * (rows[row][column] == JOKER)}."
    )
