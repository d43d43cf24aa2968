"""Reading and turning cards."""

import pytest

from plopp_widget import Card, Game, Position, Rules, Runway


def test_a_card_turns_clockwise():
    card = Card.parse("R./BB")
    assert [str(card.turned(r)) for r in (0, 90, 180, 270)] == ["R./BB", "BR/B.", "BB/.R", ".B/RB"]


@pytest.mark.parametrize("kind", [Card, Runway])
def test_a_constructor_reads_text_as_parse_does(kind):
    assert kind(" r./bb ") == kind.parse("R./BB") == kind(kind("R./BB"))
    with pytest.raises(ValueError, match="has 'X'"):
        kind("RX")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("../..", "has no marble"), (".", "has no marble"), ("B" * 9, "at most 8")],
)
def test_an_invalid_card_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Card(text)


@pytest.mark.parametrize(
    ("text", "pattern"),
    [(".../BY./...", "BY"), ("..B./.R../....", ".B/R."), (".B./.../.Y.", "B/./Y"), ("B.Y", "B.Y")],
)
def test_empty_edges_are_trimmed_and_inner_gaps_stay(text, pattern):
    assert str(Card(text)) == str(Card.parse(text)) == pattern
    assert Rules(cards=[text] * 3).cards == (pattern,) * 3
    assert Game(start=Position(cards=[text])).cards[0] == Card(pattern)
