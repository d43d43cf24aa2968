"""The coach under house rules, in fixed turns that do not depend on the expert."""

from dataclasses import replace

import pytest
from claims import check_text
from games import at
from turns import Turn

from plopp_widget import Drop, Rules
from plopp_widget.coach.differences import MIN_NOTABLE_LOSS, _count_walled_in, main_differences
from plopp_widget.coach.outlook import Outlook
from plopp_widget.coach.sentences import ReasonWriter
from plopp_widget.coach.turn_results import TurnResult

TOGETHER, DIAGONALS = Rules(pop_together=True), Rules(diagonals=True)
SHARED = at("RR.YY", ["W"], rules=TOGETHER), [Drop(0, 0, 2)]


@pytest.mark.parametrize(
    ("runway", "card", "move", "marbles", "sets"),
    [
        ("R..Y./R..Y.", "RY", Drop(0, 0, 1), 6, "3 yellow and 3 red at once"),
        ("RR.YY", "W", Drop(0, 0, 2), 5, "3 yellow and 3 red at once (with a shared joker)"),
        (
            ".Y.../RW.BP",
            "W",
            Drop(0, 0, 2),
            5,
            "3 blue, 3 yellow and 3 red at once (with 2 shared jokers)",
        ),
        (
            "B..../RB.../RB.YY",
            "RW",
            Drop(0, 0, 1),
            8,
            "3 blue and 3 yellow at once (with a shared joker), then 3 red",
        ),
        ("R.W.Y", "WW", Drop(0, 90, 1), 4, "4 red"),  # the three jokers alone do not count
        ("B..../R..../RBB..", "R", Drop(0, 0, 1), 6, "a chain of 3 red and 3 blue"),
    ],
)
def test_sets_that_pop_at_once_are_named_so(runway, card, move, marbles, sets):
    game = at(runway, [card], rules=TOGETHER)
    turn = TurnResult(game, [move])
    assert f" pops {sets} for " in ReasonWriter("en").summary(turn)
    assert turn.marbles_popped == marbles
    for language in "en", "de":
        assert check_text(ReasonWriter(language).summary(turn), language, Turn(game, [move]))


@pytest.mark.parametrize(
    "sets",
    [
        "3 yellow and 3 red at once",
        "3 yellow and 3 red at once (with 2 shared jokers)",
        "3 yellow and 3 red (with a shared joker)",
        "3 yellow, then 3 red",
        "a chain of 3 yellow and 3 red",
    ],
)
def test_the_check_notices_a_joker_counted_twice_and_an_order_that_does_not_exist(sets):
    with pytest.raises(AssertionError, match="untrue"):
        check_text(f"Card 1 in column 3 pops {sets} for 6 points.", "en", Turn(*SHARED))


@pytest.mark.parametrize(
    ("rules", "runway", "largest_set", "longest_chain"),
    [
        (Rules(), "RR.YY", 3, 1),
        (TOGETHER, "RR.YY", 3, 2),
        (Rules(), "RBR..", 0, 0),
        (DIAGONALS, "RBR..", 3, 1),
        (Rules(diagonals=True, pop_together=True), ".R.Y./RB.PY", 3, 2),
        (TOGETHER, "WW...", 3, 1),  # jokers alone are one set, and not one of each colour
    ],
)
def test_what_a_joker_could_do_next_turn_follows_the_rules(
    rules, runway, largest_set, longest_chain
):
    wider = "/".join(f"{row}.." for row in runway.split("/"))
    game, line = at(wider, ["B", "W"], rules=replace(rules, width=7)), [Drop(0, 0, 6)]
    joker = Outlook(TurnResult(game, line)).face_up[1]
    assert (joker.largest_set, joker.longest_chain) == (largest_set, longest_chain)
    chains = [chain for _, chain in Turn(game, line).ways("W")]
    assert max(map(len, chains)) == longest_chain


@pytest.mark.parametrize(("rules", "walled_in"), [(Rules(), 1), (DIAGONALS, 0)])
def test_a_marble_with_a_gap_at_its_corner_is_walled_in_only_without_diagonals(rules, walled_in):
    game = at("RB...", ["Y"], rules=rules)
    better, worse = [Drop(0, 0, 4)], [Drop(0, 0, 0)]
    assert Turn(game, worse).walled_in == walled_in
    turns = TurnResult(game, better), TurnResult(game, worse)
    assert [_count_walled_in(turn) for turn in turns] == [0, walled_in]


@pytest.mark.parametrize(("face_up", "kind"), [(1, "fit"), (2, "jam"), (5, "jam")])
def test_a_reason_speaks_of_cards_left_face_up_only_if_there_are_any(face_up, kind):
    cards = ["R./RP", *["R./BB"] * 4][:face_up]
    game = at("PB.../YBPB./RYBRP", cards, rules=Rules(face_up=face_up))
    better, worse = [Drop(0, 0, 2)], [Drop(0, 180, 2)]
    turns = TurnResult(game, better), TurnResult(game, worse)
    found = main_differences(*turns, MIN_NOTABLE_LOSS)
    assert found[0].kind == kind
    assert ("left face up" in str(ReasonWriter("en").correction(*turns, found))) == (face_up > 1)
    for language in "en", "de":
        text = str(ReasonWriter(language).correction(*turns, found))
        assert check_text(text, language, Turn(game, worse), Turn(game, better))
