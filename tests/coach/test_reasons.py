import re
from collections import Counter

import pytest
from claims import check
from games import at, played, reshuffled
from turns import HOUSE_VARIANTS, VARIANTS, positions

from plopp_widget import Drop, Game, IllegalMove, Position, Tip, explain, rank_moves

pytestmark = [
    pytest.mark.xdist_group("test_bots"),
    pytest.mark.filterwarnings("ignore::plopp_widget.bots.expert.compatibility.StandInWarning"),
]

# Games in which move 19 jams the runway, move 36 misses a chain, and one turn is left.
JAMMED = "plopp1-erj3hymbuh3lbbk75wpbixa6c5kqnkvhlcxwdq4f3nxfg"
MISSED_CHAIN = "plopp1-amal3in74um5wj5dvdetieuruucg5xwzmdz27kaf3w336"
LAST_TURN = "plopp1-bnyxgtvsnmral2vw5u6fzebjyduwdvi"
# The best turn wins two tokens and spends two.
WINS_AND_SPENDS = "plopp1-bdhvuc7mfd7tad3qkdwidth46m"
MAX_HINT_LENGTH = 400  # about eight lines on a phone


def hint(game, **options):
    return explain(game, rank_moves(game)[0].move, **options)


def checked_kinds(count, variants=VARIANTS):
    """Check the reasons in `count` positions in both languages, and count their labels."""
    kinds = Counter()
    for game, move in positions(count, variants=variants):
        for language in "en", "de":
            of_played, of_best = (
                explain(game, move, language=language),
                hint(game, language=language),
            )
            for explanation in of_played, of_best:
                check(game, explanation, language)
                kinds.update(explanation.kinds)
            assert (of_played.line[0], of_best.loss) == (move, 0)
            assert len(of_best.text) <= MAX_HINT_LENGTH
    return kinds


def test_what_the_coach_says_is_true_and_its_advantages_are_net():
    assert len(checked_kinds(24)) >= 6


@pytest.mark.extended
def test_that_holds_in_many_more_positions():
    assert len(checked_kinds(140)) >= 16


def test_that_holds_under_house_rules():
    assert len(checked_kinds(len(HOUSE_VARIANTS), HOUSE_VARIANTS)) >= 4


@pytest.mark.extended
def test_that_holds_in_many_more_positions_under_house_rules():
    assert len(checked_kinds(60, HOUSE_VARIANTS)) >= 10


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_hint_does_not_praise_tokens_that_its_turn_also_spends(language):
    game = Game(WINS_AND_SPENDS)
    explanation = hint(game, language=language)
    assert "won" not in explanation.kinds
    assert check(game, explanation, language)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("game", "move", "claim"),
    [
        (at("R.BYP/RPYBR/BYRPB/YBPRY", ["BYR"]), Tip(), "only_move"),
        (at("..W..", ["BY"], turns=1), Drop(0, 0, 0), "final_score"),
        (at("..W..", ["BY"], turns=1), Drop(0, 0, 3), "about_as_good"),
    ],
    ids=["forced", "alike", "close"],
)
def test_a_move_that_needs_no_reason_gets_none(game, move, claim, language):
    explanation = explain(game, move, language=language)
    assert not explanation.kinds
    assert check(game, explanation, language)[claim]


def test_the_reason_against_a_move_names_the_jam_that_it_causes():
    game = Game(JAMMED)
    explanation = explain(game.at(19), game.moves[19])
    assert explanation.text.startswith("This risks a jam. Card 1 in columns 4–5 makes no set yet.")
    assert check(game.at(19), explanation)


def test_a_token_is_explained_by_the_chain_that_follows():
    game = Game(MISSED_CHAIN)
    explanation = explain(game.at(36), game.moves[36])
    assert re.search("^This misses a star. .* Better: A blue token .* a chain of", str(explanation))
    end = game.at(36)
    for move in explanation.other_line:
        end.play(move)
    assert end.scores[0] == game.scores[0] + explanation.loss == 89


def test_in_the_last_turn_the_reason_is_the_final_score():
    game = Game(LAST_TURN)
    assert "You finish with 76 points." in str(hint(game))
    assert check(game, hint(game))["final_score"]


def test_tipping_is_blamed_if_a_token_could_have_saved_marbles():
    game = at("R.BYP/RPYBR/BYRPB/YBPRY", ["BYR"], tokens=["red"])
    explanation = explain(game, Tip())
    assert "You tip out 19 marbles instead of 17." in str(explanation)
    assert check(game, explanation)["tipped_marbles"]


def test_the_coach_says_so_if_it_cannot_tell_why():
    explanations = ((game, explain(game, move)) for game, move in positions(200))
    game, unclear = next(pair for pair in explanations if pair[1].loss > 0.3 and not pair[1].kinds)
    assert unclear.text.startswith("The coach rates this lower, but cannot tell why.")
    assert check(game, explain(game, unclear.line[0], language="de"), "de")["cannot_tell"]


@pytest.mark.parametrize("seed", range(6))
def test_a_reason_depends_only_on_what_the_player_can_see(seed):
    game = played(seed, 9 + seed, advanced=True)
    move = game.legal_moves()[-1]
    for other_deal in reshuffled(game), Game(seed=99, start=game.position(), advanced=True):
        assert (explain(other_deal, move), hint(other_deal)) == (explain(game, move), hint(game))


def test_a_reason_in_german():
    game = Game(start=Position(runways=["RR.RR"], cards=["BY", "RB"], turns=1), seed=1)
    assert re.match(
        r"So hast du am Ende weniger Punkte\. Karte 1 in Spalte 1–2 ergibt keine Gruppe\. "
        r"Du kommst auf 2 Punkte statt auf 5\. Besser: Karte 2 .* lässt 5 rote Kugeln ploppen",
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
