"""The exercises of the combinatorics lesson.

The cases are small, so that an answer which lists all possibilities stays within the limits.
Several wrong calculations can give one number, so each piece of advice must be true of the number.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import comb, gcd, perm
from math import factorial as fact
from numbers import Rational
from types import ModuleType
from typing import Any

from ...locales import say
from ..checking.cases import Case
from ..checking.exercise import Exercise
from ..solutions import combinatorics as solution


def counting_exercise(
    solutions: ModuleType,
    name: str,
    sizes: Sequence[int | Case] = (),
    *,
    mistakes: Mapping[Any, str],
    **options: Any,
) -> Exercise:
    """Each size is a case: one number, or a tuple of several.

    `mistakes` maps a wrong answer to the key of its advice, within `exercise.NAME` of the locales.
    """
    cases = [size if isinstance(size, tuple) else (size,) for size in sizes]
    return Exercise(
        name,
        getattr(solutions, name),
        (lambda: cases) if cases else None,  # the reference then runs at the first check
        hints=[say(f"exercise.{name}.hint_{stage}") for stage in (1, 2, 3)],
        mistakes={wrong: say(f"exercise.{name}.{key}") for wrong, key in mistakes.items()},
        too_long=say("exercise.count.too_long"),
        **options,
    )


_exercise = partial(counting_exercise, solution)


def _advise_chance(wrong: Any, right: Fraction) -> str:
    """Advice on the form of a probability, which no list of wrong values could give."""
    if isinstance(wrong, complex) or not 0 <= wrong <= 1:
        return say("exercise.chance.range")
    if abs(float(wrong) - right) > 0.005:
        return ""
    if not isinstance(wrong, Rational):
        return say("exercise.chance.rounded")
    was_float = int(wrong.denominator) >= 2**20  # as from Fraction(14 / 41)
    return say("exercise.chance.from_float") if was_float else ""


def _advise_factorial(wrong: Any, right: int, n: int) -> str:
    if n == 0:
        return say("exercise.factorial.nothing")
    return say("exercise.factorial.zero") if wrong == 0 else ""


_chance = partial(_exercise, advice=_advise_chance)

full_columns = _exercise(
    "full_columns",
    mistakes={
        5 * 4: "sum",
        4**5: "swapped",
        4**4: "joker",
        5**5: "five_high",
        5**3: "three_high",
        5 * 4 * 3 * 2: "different",
    },
)

placements = _exercise(
    "placements",
    mistakes={20: "flat", 12: "upright", 8: "half_turn", 4: "rotations", 15: "product"},
    shortcuts=["legal_moves", "move_tree"],
)

mirror_rows = _exercise(
    "mirror_rows",
    [4, 2, 3, 5, 1, 6],
    mistakes={
        lambda length: 4**length: "all",
        lambda length: 4 ** (length // 2): "middle",
        lambda length: 4 ** (length / 2): "middle",
        lambda length: 5 ** ((length + 1) // 2): "joker",
    },
    stretch=True,
)

factorial = _exercise(
    "factorial",
    [4, 3, 5, 2, 1, 6, 0],
    mistakes={
        lambda n: fact(max(n - 1, 0)): "one_short",
        lambda n: n * (n + 1) // 2: "sum",
        lambda n: n * (n + 1) // 2 + 1: "sum",
        lambda n: n**n: "power",
    },
    advice=_advise_factorial,
    shortcuts=["math.factorial", "math.perm"],
)

first_three = _exercise(
    "first_three",
    mistakes={
        44**3: "repeats",
        44 + 43 + 42: "sum",
        44 * 3: "sum",
        fact(3): "three_cards",
        fact(44): "whole_deck",
        44 * 43 * 42 * 41: "four_places",
        comb(44, 3): "unordered",
    },
)

mixed_rows = _exercise(
    "mixed_rows",
    [(2, 1, 1), (1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2, 0), (1, 2, 2), (2, 0, 3)],
    mistakes={
        lambda b, y, r: fact(b + y + r): "all",
        lambda b, y, r: 3 ** (b + y + r): "any_colors",
        lambda b, y, r: fact(b + y + r) // fact(b) * fact(y) * fact(r): "brackets",
    },
    helpers=[factorial],
    stretch=True,
)

offers = _exercise(
    "offers",
    mistakes={
        perm(44, 3): "ordered",
        perm(44, 3) // 3: "by_three",
        perm(44, 3) // 3 * 2 * 1: "brackets",
        44**3: "repeats",
        44**3 // 6: "repeats",
        44**3 / 6: "repeats",
    },
)

choose = _exercise(
    "choose",
    [(5, 2), (5, 3), (4, 2), (6, 3), (7, 2), (4, 1), (4, 4), (4, 0)],
    mistakes={
        lambda n, k: fact(n) // fact(k) * fact(n - k): "brackets",
        lambda n, k: fact(n) // fact(n - k): "ordered",
        lambda n, k: fact(n) // fact(k): "rest",
    },
    helpers=[factorial],
    shortcuts=["math.comb"],
)

token_hands = _exercise(
    "token_hands",
    [2, 1, 3, 4, 5],
    mistakes={
        lambda tokens: 4**tokens: "ordered",
        lambda tokens: comb(4, tokens): "different",
        lambda tokens: comb(tokens + 4, 4): "five_colors",
    },
    helpers=[factorial, choose],
    stretch=True,
)

red_chance = _chance(
    "red_chance",
    mistakes={
        1 / 4: "colors",
        1 / 5: "colors",
        4 / 44: "jokers",
        26 / 44: "with_jokers",
        29 / 44: "marbles_on_cards",
        29 / 120: "marbles",
        21 / 44: "opposite",
        23: "count",
    },
)

pop_chance = _chance(
    "pop_chance",
    mistakes={
        **{Fraction(hits, 41): "too_few" for hits in range(1, 14)},
        **{Fraction(hits, 41): "too_many" for hits in range(15, 41)},
        **{Fraction(hits, 44): "face_up" for hits in range(44) if gcd(hits, 44) == 1},
        Fraction(14, 44): "face_up",
        Fraction(27, 41): "opposite",
        14: "count",
    },
    shortcuts=["pop_chance", "estimate_pop_chance"],
)

lucky_drop = _chance(
    "lucky_drop",
    mistakes={
        **{hits / 16: "too_few" for hits in range(1, 9)},
        **{hits / 16: "too_many" for hits in range(10, 16)},
        9 / 20: "twenty",
        9: "count",
    },
    stretch=True,
)

same_color = _chance(
    "same_color",
    mistakes={
        1 / 4: "put_back",
        4 / 10: "ten_pairs",
        1 / 3: "small_pile",
        (7 * 6) / (28 * 27): "one_color",
        1 / 16: "one_color_put_back",
        6 / 28: "of_28",
        7 / 27: "seven_left",
        7 / 9: "opposite",
        28 * 6: "count",
    },
)

joker_chance = _chance(
    "joker_chance",
    mistakes={
        comb(40, 3) / comb(44, 3): "opposite",
        4 / 44: "one_card",
        3 * 4 / 44: "twice",
        4 / 44 + 4 / 43 + 4 / 42: "added",
        1 / 4: "quarter",
        4 * comb(40, 2) / comb(44, 3): "exactly_one",
        1 - (40 / 44) ** 3: "put_back",
        1 - comb(40, 3) / perm(44, 3): "mixed",
        comb(44, 3) - comb(40, 3): "count",
    },
)

exact_jokers = _exercise(
    "exact_jokers",
    [2, 1, 3, 0],
    mistakes={
        lambda k: comb(4, k) * comb(40, 3 - k): "count",
        lambda k: Fraction(comb(4, k), comb(44, 3)): "others",
        lambda k: Fraction(comb(4, k) + comb(40, 3 - k), comb(44, 3)): "sum",
    },
    advice=lambda wrong, right, jokers: _advise_chance(wrong, right),
    helpers=[factorial, choose],
    stretch=True,
)

EXERCISES = (  # a line for each part of the lesson
    *(full_columns, placements, mirror_rows),
    *(factorial, first_three, mixed_rows),
    *(offers, choose, token_hands),
    *(red_chance, pop_chance, lucky_drop),
    *(same_color, joker_chance, exact_jokers),
)
