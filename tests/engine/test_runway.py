import numpy as np
import pytest

from plopp_widget import Card, Color, IllegalMove, Runway


def test_a_card_turns_clockwise():
    card = Card.parse("R./BB")
    assert [str(card.turned(r)) for r in (0, 90, 180, 270)] == ["R./BB", "BR/B.", "BB/.R", ".B/RB"]


@pytest.mark.parametrize("kind", [Card, Runway])
def test_a_constructor_reads_text_as_parse_does(kind):
    assert kind(" r./bb ") == kind.parse("R./BB") == kind(kind("R./BB"))
    with pytest.raises(ValueError, match="has 'X'"):
        kind("RX")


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


def test_a_misfit_says_where_the_card_would_fit():
    runway = Runway.parse(".B.BY/.Y.YB/.B.BY")
    with pytest.raises(IllegalMove, match=r"3 marbles in column 4.*fits at columns 0 and 2"):
        runway.drop("RRP", 90, 4)


@pytest.mark.parametrize(
    "typed", ["..y/rrw", " . . Y / R R W ", "\ufeff\r\n..Y\r\n\r\nRRW\r\n", "..Y\rRRW", "..Y/RRW/"]
)
def test_a_runway_reads_as_people_type_it(typed):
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


def test_colours_read_as_people_type_them():
    assert Color(" Red\n") is Color("r") is Color.RED
    with pytest.raises(ValueError, match="'green' is not a colour"):
        Color("green")


def test_a_runway_is_an_array_and_its_repr_can_be_pasted_back():
    runway = Runway.parse("..B/YRW")
    assert np.asarray(runway).tolist() == [[0, 0, 1], [2, 3, 5]]
    assert eval(repr(runway)) == runway
