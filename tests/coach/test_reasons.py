import re
from collections import Counter
from dataclasses import replace

import pytest
from claims import CLAIMS, check, positions
from games import at, played, reshuffled

from plopp_widget import Drop, Game, IllegalMove, Position, Tip, explain, rank_moves

pytestmark = [
    pytest.mark.xdist_group("test_bots"),
    pytest.mark.filterwarnings("ignore:The expert has not"),
]

# Games in which move 19 jams the runway, move 36 misses a chain, and one turn is left.
JAMMED = "plopp1-erj3hymbuh3lbbk75wpbixa6c5kqnkvhlcxwdq4f3nxfg"
MISSED_CHAIN = "plopp1-amal3in74um5wj5dvdetieuruucg5xwzmdz27kaf3w336"
LAST_TURN = "plopp1-bnyxgtvsnmral2vw5u6fzebjyduwdvi"


def hint(game):
    return explain(game, rank_moves(game)[0].move)


def checked_claims(count):
    """Check the reasons in `count` positions, and count the claims of each kind."""
    made = Counter()
    for game, move in positions(count):
        of_played, of_best = explain(game, move), hint(game)
        made += check(game, of_played) + check(game, of_best)
        assert (of_played.line[0], of_best.loss) == (move, 0)
        if of_played.loss:
            reason, _, better = str(of_played).partition(" Better: ")
            assert reason not in (better, str(of_best))
        for each in move, of_best.line[0]:
            assert "{" not in str(explain(game, each, effort=0, language="de"))
    return made


def test_what_the_coach_says_is_true():
    assert len(checked_claims(48)) >= 15


@pytest.mark.extended
def test_nearly_every_kind_of_claim_is_made_and_is_true():
    """benchmarks/reasons.py checks four times as many positions, and so meets every kind."""
    assert len(checked_claims(250)) >= len(CLAIMS) - 4


def test_the_check_notices_any_wrong_number():
    game = Game(JAMMED)
    explanation = explain(game.at(19), game.moves[19])
    numbers = list(re.finditer(r"\d+", explanation.text))
    assert len(numbers) > 8
    for found in numbers:
        wrong = f"{found.string[: found.start()]}{int(found[0]) + 1}{found.string[found.end() :]}"
        with pytest.raises(AssertionError):
            check(game.at(19), replace(explanation, text=wrong))


def test_the_reason_against_a_move_names_the_jam_that_it_causes():
    game = Game(JAMMED)
    of_played, better = str(explain(game.at(19), game.moves[19])).split(" Better: ")
    assert of_played.startswith("Card 1 in columns 4–5 pops nothing. The runway is jammed")
    assert "tip out 14 marbles" in of_played
    assert "jammed" not in better


def test_a_token_is_explained_by_the_chain_that_follows():
    game = Game(MISSED_CHAIN)
    explanation = explain(game.at(36), game.moves[36])
    assert re.search("Better: A blue token .* a chain of .* wins a star", str(explanation))
    end = game.at(36)
    for move in explanation.other_line:
        end.play(move)
    assert end.scores[0] == game.scores[0] + explanation.loss == 89


def test_in_the_last_turn_the_reason_is_the_final_score():
    game = Game(LAST_TURN)
    assert "You finish with 76 points." in str(hint(game))
    assert check(game, hint(game))["final_score"]


def test_tipping_is_blamed_if_a_token_could_have_avoided_it():
    game = at("R.BYP/RPYBR/BYRPB/YBPRY", ["BYR"], tokens=["red"])
    explanation = explain(game, Tip())
    assert "You tip the runway out and lose its 19 marbles." in str(explanation)
    assert check(game, explanation)["forced_tip"] == 2


def test_the_coach_says_so_if_it_cannot_tell_why():
    explanations = (explain(game, move) for game, move in positions(200))
    unclear = next(each for each in explanations if each.loss > 0.3 and not each.kinds)
    assert "cannot tell why" in str(unclear)


@pytest.mark.parametrize("seed", range(6))
def test_a_reason_depends_only_on_what_the_player_can_see(seed):
    game = played(seed, 9 + seed, advanced=True)
    move = game.legal_moves()[-1]
    for other_deal in reshuffled(game), Game(seed=99, start=game.position(), advanced=True):
        assert (explain(other_deal, move), hint(other_deal)) == (explain(game, move), hint(game))


def test_a_reason_in_german():
    game = Game(start=Position(runways=["RR.RR"], cards=["BY", "RB"], turns=1), seed=1)
    assert re.match(
        r"Karte 1 in Spalten 1–2 lässt nichts ploppen\. "
        r"Du hast am Ende weniger, nämlich 2 Punkte\. "
        r"Besser: Karte 2 .* lässt 5× Rot ploppen",
        str(explain(game, Drop(0, 0, 0), language=" DE")),
    )


def test_a_move_may_be_text_and_must_be_legal():
    game = Game(seed=7)
    assert explain(game, "Drop(0, 0, 0)") == explain(game, Drop(0, 0, 0))
    assert not game.moves
    with pytest.raises(IllegalMove, match="off the runway"):
        explain(game, Drop(0, 0, 9))
    with pytest.raises(IllegalMove, match="over"):
        explain(played(1), Drop(0, 0, 0))
    with pytest.raises(ValueError, match="language must be one of"):
        explain(game, Drop(0, 0, 0), language="xx")
