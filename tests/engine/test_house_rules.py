"""The three house rules, as docs/rules.md defines them."""

import pytest
from games import at, kinds, played, rows

from plopp_widget import Drop, Game, IllegalMove, Position, Rules, Runway, Take, simulate

DIAGONALS, TOGETHER = Rules(diagonals=True), Rules(pop_together=True)


def pops(game):
    return [(pop.color, pop.size, pop.link) for pop in game.pops]


def test_with_diagonals_marbles_touch_at_their_corners():
    usual, diagonal = (at(".R.../BY...", ["R.R"], rules=rules) for rules in (Rules(), DIAGONALS))
    for game in usual, diagonal:
        game.play(Drop(0, 0, 0))
    assert (pops(usual), pops(diagonal)) == ([], [("red", 3, 1)])


def test_a_runway_finds_and_pops_a_diagonal_set():
    runway = Runway(".R./RBR")
    (found,) = runway.sets(diagonals=True)
    assert (runway.sets(), runway.pop(found)) == ((), Runway(".../.B."))
    with pytest.raises(ValueError, match="a red set stands"):
        at(".R.../RBR..", rules=DIAGONALS)


def test_sets_pop_together_by_colour_and_share_a_joker():
    game = at("R.W.Y", ["B.Y/R.Y"], rules=TOGETHER)
    events = game.play(Drop(0, 0, 1))
    assert pops(game) == [("yellow", 4, 1), ("red", 3, 2)]
    assert kinds(events) == [
        *("Dropped", "Popped", "Popped", "Fell"),
        *("Scored", "Refilled", "TokenWon", "Scored", "Refilled", "CardDrawn"),
    ]
    assert [pop.points for pop in game.pops] == [events[4].points, events[7].points]
    assert rows(game) == ".B..."


def test_sets_of_one_colour_are_scored_in_reading_order():
    game = at("...R./R..R./R..B.", ["R..R"], rules=TOGETHER)
    game.play(Drop(0, 0, 0))
    assert [pop.cells[0] for pop in game.pops] == [(0, 3), (1, 0)]


@pytest.mark.parametrize(
    ("runway", "expected"),
    [
        (".....", [("blue", 3, 1)]),
        ("...P.", [("purple", 4, 1)]),
        ("....P", [("blue", 3, 1)]),
    ],
)
def test_jokers_alone_count_once_as_blue_unless_a_larger_set_holds_them(runway, expected):
    game = at(runway, ["WWW"], rules=TOGETHER)
    game.play(Drop(0, 0, 0))
    assert pops(game) == expected


def test_the_reward_comes_after_the_wave_and_from_the_second_sets_column():
    game = at("RR.../YY.../BB...", ["R./YY/BP"], advanced=True, rules=TOGETHER)
    events = game.play(Drop(0, 0, 2))
    assert pops(game) == [("blue", 3, 1), ("yellow", 4, 2), ("red", 3, 3)]
    assert (kinds(events)[-3:], events[-1].column) == (["Refilled", "StarWon", "TakeWanted"], 1)
    resumed = Game(start=game.position(), advanced=True, rules=TOGETHER)
    assert resumed.legal_moves() == game.legal_moves()
    game.play(Take("blue"))
    assert (game.stars, game.turn) == ((1,), 2)


def test_no_position_has_a_choice_between_sets_that_pop_together():
    start = Position(runways=["RRWYY"], cards=[None, "B"], choice=(0, 0, None))
    with pytest.raises(ValueError, match="no choice between sets"):
        Game(start=start, rules=TOGETHER)


@pytest.mark.parametrize(("face_up", "turns"), [(1, 11), (2, 10), (4, 10), (5, 10)])
def test_face_up_cards_come_from_the_same_deal_and_may_shorten_the_game(face_up, turns):
    game = played(3, players=4, rules=Rules(face_up=face_up, turns=[11] * 4))
    assert (len(game.cards), game.turns) == (face_up, turns)
    assert len(game.position().gone_cards) == turns * 4 + face_up - 1
    assert game.to_dict()["deal"] == Game(4, seed=3).to_dict()["deal"]


def test_a_slot_or_a_card_too_many_is_refused():
    two = Rules(face_up=2)
    with pytest.raises(IllegalMove, match="card must be 0 or 1, not 2"):
        Game(rules=two).play(Drop(2, 0, 0))
    with pytest.raises(ValueError, match="3 face-up cards, but the rules say face_up=2"):
        at(".....", rules=two)
    with pytest.raises(ValueError, match="cards must have 5 to"):
        Rules(face_up=5, cards=["B"] * 4)
    with pytest.raises(ValueError, match="face_up must be from 1 to 5, not 6"):
        Rules(face_up=6)


@pytest.mark.parametrize(
    ("rules", "advanced", "mean", "margin"),
    [
        (DIAGONALS, False, 61.4, 0.2),
        (TOGETHER, False, 42.7, 0.5),
        (TOGETHER, True, 55.5, 0.7),
        (Rules(face_up=1), False, 40.1, 0.4),
        (Rules(diagonals=True, pop_together=True, face_up=5), True, 86.8, 0.5),
    ],
)
def test_random_play_scores_as_in_an_independent_implementation(rules, advanced, mean, margin):
    scores = simulate("random", 50_000, rules=rules, advanced=advanced, progress=False).score
    assert scores.mean() == pytest.approx(mean, abs=margin + 0.1)
