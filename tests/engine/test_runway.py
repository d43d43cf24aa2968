"""Reading runways, gravity, and finding and popping sets."""

import random

import numpy as np
import pytest

from plopp_widget import IllegalMove, Runway
from plopp_widget.teaching.solutions.flood_fill import find_sets


def test_each_marble_falls_as_far_as_it_can():
    runway = Runway.parse("...../...../...../..W..").drop("R./BB", 90, 2)
    assert runway == Runway.parse("""
        .....
        ..B..
        ..B..
        ..WR.
    """)


def test_marbles_touch_by_their_sides_and_not_by_their_corners():
    assert not Runway.parse("R.R/BRB").sets()
    assert [found.cells for found in Runway.parse("R../RRB").sets()] == [((0, 0), (1, 0), (1, 1))]


def test_a_shared_joker_leaves_with_the_first_set():
    runway = Runway.parse("""
        ...Y.
        RRWYY
    """)
    red, yellow = sorted(runway.sets(), key=lambda found: found.color)
    assert (len(red.cells), len(yellow.cells)) == (3, 4)
    assert not runway.pop(yellow).sets()
    assert [found.size for found in runway.pop(red).sets()] == [3]


def test_three_jokers_stand_as_a_set_of_every_colour():
    sizes = {found.color: found.size for found in Runway.parse("WWWR").sets()}
    assert sizes == {"blue": 3, "yellow": 3, "red": 4, "purple": 3}


def test_marbles_above_a_set_fall():
    runway = Runway.parse("""
        P..
        RY.
        BR.
        BBY
    """)
    assert runway.pop(runway.sets()[0]) == Runway.parse("""
        ...
        ...
        PY.
        RRY
    """)


def test_the_error_for_a_card_that_does_not_fit_says_where_it_would():
    runway = Runway.parse(".B.BY/.Y.YB/.B.BY")
    with pytest.raises(IllegalMove, match=r"3 marbles in column 4.*fits at columns 0 and 2"):
        runway.drop("RRP", 90, 4)


@pytest.mark.parametrize(
    "typed", ["..y/rrw", " . . Y / R R W ", "\ufeff\r\n..Y\r\n\r\nRRW\r\n", "..Y\rRRW", "..Y/RRW/"]
)
def test_a_runway_is_read_in_any_case_and_with_any_white_space(typed):
    assert Runway.parse(typed) == Runway.parse("..Y/RRW")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no rows"),
        ("RG", "has 'G'"),
        ("RR/B", "is 1 wide"),
        ("R./.B", "row 0, column 0 floats"),
        ("R" * 101, "at most 100"),
    ],
)
def test_a_bad_runway_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        Runway.parse(typed)


def test_a_runway_is_an_array_and_its_repr_can_be_pasted_back():
    runway = Runway.parse("..B/YRW")
    assert np.asarray(runway).tolist() == [[0, 0, 1], [2, 3, 5]]
    assert eval(repr(runway)) == runway


def test_the_sets_are_those_that_the_lessons_solution_finds():
    rng, with_sets = random.Random(0), 0
    for _ in range(300):
        columns = ["".join(rng.choices("BYRPW", k=rng.randint(0, 4))) for _ in range(5)]
        grid = ["".join(column.ljust(4, ".")[3 - row] for column in columns) for row in range(4)]
        sets = Runway("/".join(grid)).sets()
        assert [(found.color.letter, set(found.cells)) for found in sets] == find_sets(grid)
        with_sets += bool(sets)
    assert with_sets > 100
