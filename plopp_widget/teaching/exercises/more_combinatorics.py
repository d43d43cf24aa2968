"""The exercises of the extension to the combinatorics lesson.

The cases are small, so that an answer which lists all possibilities stays within the limits.
"""

from collections.abc import Callable
from functools import partial

from ...locales import say
from ..solutions import more_combinatorics as solution
from .combinatorics import counting_exercise

_exercise = partial(counting_exercise, solution)


def _straight_triples(width: int, height: int) -> int:
    return max(width - 2, 0) * height + max(height - 2, 0) * width


def _two_by_two_blocks(width: int, height: int) -> int:
    return (width - 1) * (height - 1)


def _quiet_rows_with(step: Callable[[int, int], tuple[int, int]]) -> Callable[[int], int]:
    """The solution of `quiet_rows`, but with the recurrence `single, pair = step(single, pair)`."""

    def count(length: int) -> int:
        single, pair = 4, 0
        for _ in range(length - 1):
            single, pair = step(single, pair)
        return single + pair

    return count


columns = _exercise(
    "columns",
    [2, 1, 3, 4, 5],
    mistakes={
        lambda height: solution.columns(height) - 1: "empty",
        lambda height: solution.columns(height - 1): "one_short",
        lambda height: 6**height: "floating",
        lambda height: 5**height: "full",
        lambda height: sum(4**marbles for marbles in range(height + 1)): "joker",
    },
)

triples = _exercise(
    "triples",
    [(3, 3), (4, 3), (2, 2), (4, 4), (3, 5), (5, 1), (1, 4), (1, 1)],
    mistakes={
        _straight_triples: "straight",
        lambda w, h: 4 * _two_by_two_blocks(w, h): "bent",
        lambda w, h: (w - 2) * h + (h - 2) * w: "straight",
        lambda w, h: _straight_triples(w, h) + _two_by_two_blocks(w, h): "one_bend",
        lambda w, h: (w - 2) * h + (h - 2) * w + _two_by_two_blocks(w, h): "one_bend",
        lambda w, h: (w - 2) * h + (h - 2) * w + 4 * _two_by_two_blocks(w, h): "negative",
    },
)

calm_columns = _exercise(
    "calm_columns",
    [2, 1, 3, 4, 5],
    mistakes={
        lambda height: solution.calm_columns(height) - 1: "empty",
        lambda height: 4 * 3 ** (height - 1): "full",
        lambda height: sum(3**marbles for marbles in range(height + 1)): "lowest",
    },
    stretch=True,
)

cross_cards = _exercise(
    "cross_cards",
    mistakes={48: "frames", 32: "all", 8: "divided", 24: "halved"},
    shortcuts=["count_cards", "distinct_cards", "turning_table"],
)

pair_cards = _exercise(
    "pair_cards",
    [3, 2, 4, 5, 1],
    mistakes={
        lambda n: n**2: "all",
        lambda n: n**2 // 2: "halved",
        lambda n: n**2 / 2: "halved",
        lambda n: n * (n - 1) // 2: "two_colors",
        lambda n: n**2 + n: "frames",
    },
    stretch=True,
)

half_turn = _exercise(
    "half_turn",
    mistakes={81: "all", 3: "plain", 6: "sum"},
    shortcuts=["unchanged_by_turning"],
)

strip_cards = _exercise(
    "strip_cards",
    mistakes={
        64: "all",
        32: "halved",
        80: "sum",
        20: "four_turns",
        34: "middle",
        16: "sixteen",
        24: "unequal_ends",
    },
    shortcuts=["count_cards", "distinct_cards", "unchanged_by_turning"],
)

square_cards = _exercise(
    "square_cards",
    [2, 3, 4, 5, 1, 6],
    mistakes={
        lambda n: 4 * solution.square_cards(n): "sum",
        lambda n: n**4: "all",
        lambda n: n**4 // 4: "divided",
        lambda n: n**4 / 4: "divided",
        lambda n: (n**4 + n**2 + n) // 4: "three_turns",
        lambda n: (n**4 + n**2 + n) / 4: "three_turns",
        lambda n: n**4 + n + n**2 + n // 4: "brackets",
        lambda n: n**4 + n + n**2 + n / 4: "brackets",
    },
)

rings = _exercise(
    "rings",
    [(3, 2), (4, 2), (5, 2), (6, 2), (4, 3), (6, 3), (1, 4), (8, 2), (9, 2)],
    mistakes={
        lambda length, n: length * solution.rings(length, n): "sum",
        lambda length, n: (n**length + (length - 1) * n) // length: "prime",
        lambda length, n: (n**length + (length - 1) * n) / length: "prime",
    },
    stretch=True,
)

rows_of_three = _exercise(
    "rows_of_three",
    mistakes={64: "all", 4: "opposite", 63: "one", 48: "last_two", 36: "pairs", 24: "different"},
)

quiet_rows = _exercise(
    "quiet_rows",
    [1, 2, 4, 5, 6],  # feedback on the length 3 would show the answer to rows_of_three
    mistakes={
        lambda length: 4**length: "all",
        lambda length: 4 * 3 ** (length - 1): "no_pairs",
        lambda length: solution.quiet_rows(length + 1): "one_long",
        lambda length: 4**length - 4 * (length > 2): "only_plain",
        _quiet_rows_with(lambda single, pair: (3 * single, single)): "after_pair",
        _quiet_rows_with(lambda single, pair: (3 * (single + pair),) * 2): "too_early",
    },
    advice=lambda wrong, right, length: say("exercise.quiet_rows.first") if length == 1 else None,
)

patient_rows = _exercise(
    "patient_rows",
    [(4, 3), (4, 4), (2, 2), (5, 4), (4, 2), (5, 3), (6, 4), (3, 5), (6, 5)],
    mistakes={
        lambda length, size: solution.quiet_rows(length): "three",
        lambda length, size: solution.patient_rows(length, size + 1): "one_long",
    },
    stretch=True,
)

EXERCISES = (  # a line for each part of the lesson
    *(columns, triples, calm_columns),
    *(cross_cards, pair_cards),
    *(half_turn, strip_cards, square_cards, rings),
    *(rows_of_three, quiet_rows, patient_rows),
)
