"""Every kind of reason, in fixed pairs of turns that do not depend on the expert."""

import re
from collections import Counter

import pytest
from advantages import IS_NET
from claims import check_text
from games import at
from phrases import CLAIMS
from turns import Turn

from plopp_widget import Game, parse_move
from plopp_widget.coach.differences import MIN_NOTABLE_LOSS, main_differences
from plopp_widget.coach.sentences import ReasonWriter
from plopp_widget.coach.turn_results import TurnResult
from plopp_widget.locales import own_texts

LANGUAGES = "en", "de"
ADVANCED, SOLO = {"advanced": True}, {"solo": "easy"}  # the solo cards begin purple, yellow
LAST = {"advanced": True, "turns": 1}


def case(kind, start, better, worse, options=None):
    """Two lines from a start such as "RR.B. BY,RB red", which is runway, cards and tokens."""
    runway, cards, *tokens = start.split()
    game = at(runway, cards.split(","), tokens, **options or {})
    lines = ([parse_move(move) for move in line.split()] for line in (better, worse))
    return pytest.param(kind, game, *lines, id=f"{kind} {runway}")


# fmt: off
ADVANTAGES = [
    case("chain", ".YBB. BR,BY", "Drop(1,180,0)", "Drop(0,0,1)", ADVANCED),
    case("crowded", "..B../.BYPR/RYBBP RPB,R./BB red", "Drop(1,0,0)", "Drop(0,0,2)"),
    case("final", "..PPY PY,BY", "Drop(0,0,1)", "Drop(1,0,2)", LAST),
    case("final", "..B../..P../..BP./..WYR BBY,PB",
         "Drop(1,270,3) Take(yellow)", "Drop(1,0,3) Take(yellow)", LAST),
    case("fit", ".P.../YPB../BBRB./PRYR. BBY,R./YB blue",
         "Redeem(blue,0) Drop(0,0,2)", "Drop(1,180,2)"),
    case("full", "..W.. PPB,RP", "Drop(0,90,0)", "Drop(0,90,2)"),
    case("huge", "BR.../BPY.R Y./BP,R./PR purple", "Drop(1,90,2)", "Drop(0,0,1)"),
    case("jam", ".P.YB/.YRBR/.YPPY/PBYBB RRP,BYR", "Drop(1,90,0)", "Drop(0,90,0)"),
    case("jam", "PB.B./YBPB./RYBRP R./RP,R./BB", "Drop(1,90,2)", "Drop(0,0,2)"),
    case("jokers", ".YY.Y BR,PW", "Drop(1,270,0)", "Drop(0,180,1)"),
    case("jokers", "W.... BY,BW", "Drop(1,0,3)", "Drop(0,0,1)"),
    case("large", "PB..P R./RP,BW", "Drop(0,180,3)", "Drop(1,0,1)"),
    case("marbles", "..W.. BR,RPB", "Drop(1,0,0)", "Drop(0,0,3)", SOLO),
    case("points", "BPY../BRRYR Y./YB,BBY", "Drop(1,0,0)", "Drop(0,180,2)"),
    case("pop", "PY.R. RP,RB", "Drop(1,0,3)", "Drop(1,0,0)"),
    case("ready", ".R... R./PR,B./PR", "Drop(1,0,0)", "Drop(0,0,0)"),
    case("ready", "..Y.R B./BP,BBY,Y./YR red", "Redeem(red,3) Drop(2,180,3)", "Drop(2,0,2)"),
    case("readyChain", "..W.. YYR,RW", "Drop(0,90,1)", "Drop(0,90,2)", ADVANCED),
    case("solo", ".Y.../.R.../PP..P P./PB,PB", "Drop(0,270,2)", "Drop(0,0,3)", SOLO),
    case("solo", "YY.YY/PP.PP Y,P purple", "Redeem(purple,2) Drop(0,0,2)", "Drop(1,0,2)", SOLO),
    case("soloNext", "..YPP PB,YR", "Drop(0,270,2)", "Drop(0,0,3)", SOLO),
    case("spent", ".BY.P Y./BP,BR red", "Drop(0,0,2)", "Redeem(red,2) Drop(0,270,3)"),
    case("spent", "RR... BY,YP red blue",
         "Redeem(red,2) Drop(0,0,0)", "Redeem(red,2) Redeem(blue,4) Drop(0,0,0)"),
    case("stars", ".P.../YYR.. RP,Y./PP", "Drop(1,0,0) Take(blue)", "Drop(0,0,1)", LAST),
    case("stars", "B..../B..../RR.../BY.PP PYY,RB red",
         "Redeem(red,1) Take(red) Drop(0,270,2) Take(red)", "Drop(0,270,2) Take(red)", ADVANCED),
    case("stars", "R.R../B.BPP/B.YBR/RBRYB R./RY,Y./PP,BW yellow",
         "Redeem(yellow,1) Drop(2,90,1) Pop(yellow,(1,1)) Take(yellow)", "Drop(2,90,1)", LAST),
    case("tip", "...BR/YRYRB/YBYBP/RBRRY P./BP,YRP,YYP blue",
         "Drop(2,180,0)", "Redeem(blue,1) Tip() Drop(2,90,0)"),
    case("tip", "RYRR./BPBPY/BYYBR/YPRYP PBY,RPB blue",
         "Tip() Drop(0,0,2)", "Redeem(blue,4) Tip() Drop(0,270,0)"),
    case("walled", ".Y.../YR... YR,PBY", "Drop(1,90,4)", "Drop(1,0,0)"),
    case("won", "BPY../BRRYR Y./YB,BBY", "Drop(1,0,0)", "Drop(0,90,1)"),
    case("won", "....R/..B.B/..BRY BR,BBR", "Drop(1,0,2)", "Drop(1,180,2)"),
]

# In each of these the first turn leads by a plain count, but the second makes up for it.
FALSE_ADVANTAGES = [
    # The token that is won only replaces one that is spent.
    case("won", "PR..B R./BB,P./RY blue", "Redeem(blue,3) Drop(0,270,1)", "Drop(1,90,2)"),
    # The smaller card wins a token.
    case("marbles", "R..../YP..B/BR.PB BW,B./RR", "Drop(1,90,1)", "Drop(0,270,3)"),
    # A point card that is not drawn yet may close the gap.
    case("final", "...B./..PY./YRRB. Y./YB,PPB red purple",
         "Redeem(purple,1) Redeem(red,1) Drop(1,270,0) Take(yellow)",
         "Redeem(red,0) Drop(0,180,3) Take(yellow)", LAST),
    # No card fits afterwards, so the tip is only put off.
    case("tip", ".B.../PPBYP/YYPYB/RPYRP P./BP,RPB red",
         "Drop(1,0,2)", "Redeem(red,2) Tip() Drop(0,0,0)"),
    # The runway is open because it was tipped out.
    case("jam", ".B.../PPBYP/YYPYB/RPYRP P./BP,RPB red",
         "Redeem(red,3) Tip() Drop(0,0,0)", "Drop(1,0,2)"),
    # The second turn keeps tokens with which it can do the same.
    case("large", "..PPY PY,BY purple blue", "Redeem(purple,0) Drop(1,90,4)", "Drop(1,180,2)"),
    case("ready", "...B./...PY/YP.RY/YRBYP P./YY,PY blue", "Drop(0,180,0)", "Drop(0,0,0)"),
    case("fit", "..B../.RR.B/PPB.P/BYP.B B./BY,P./YY red",
         "Redeem(red,4) Drop(0,90,0)", "Drop(1,0,3)"),
    case("pop", ".P... Y./YR,R./RP blue blue",
         "Redeem(blue,4) Redeem(blue,4) Drop(1,180,0)", "Drop(1,270,2)"),
    # The second turn does at once what the first prepares.
    case("pop", ".YYP. YRP,R./RP", "Drop(1,180,3)", "Drop(0,270,1)"),
    case("readyChain", "....R/....B/YBRYP/BYBYR B./BY,BW",
         "Drop(0,0,1)", "Drop(0,270,2) Take(blue)", ADVANCED),
    # The second turn leaves a card face up that is sure to do it.
    case("large", ".Y.../.BP../.BPBR R./YB,RRB", "Drop(1,90,4)", "Drop(0,90,2)"),
    case("huge", "YY.B. YYR,YR", "Drop(0,90,2)", "Drop(1,90,0)"),
    case("chain", "R..../B.W.. RRB,YRP", "Drop(0,0,0)", "Drop(1,270,4)", ADVANCED),
    # The joker is walled in.
    case("jokers", "....Y/.RBRB/RBYRB/RPWBR PY,PB red",
         "Drop(0,90,0)", "Redeem(red,3) Drop(1,90,3)", ADVANCED),
    # More columns are open, but fewer cards fit.
    case("full", "....Y/.RBRB/RBYRB/RPWBR PY,PB", "Drop(0,270,0)", "Drop(0,180,2)", ADVANCED),
]
# fmt: on


def comments(game, better_line, worse_line, language):
    """Each comment that the coach can make on two turns, with the arguments for its check."""
    better, worse = TurnResult(game, better_line), TurnResult(game, worse_line)
    found, writer = main_differences(better, worse, MIN_NOTABLE_LOSS), ReasonWriter(language)
    high, low = Turn(game, better_line), Turn(game, worse_line)
    yield writer.hint(better, worse, found), high, low
    yield writer.correction(better, worse, found), low, high


def kinds_found(game, better, worse):
    turns = TurnResult(game, better), TurnResult(game, worse)
    return [each.kind for each in main_differences(*turns, MIN_NOTABLE_LOSS)]


@pytest.mark.parametrize(("kind", "game", "better", "worse"), ADVANTAGES)
def test_a_net_advantage_opens_the_reason(kind, game, better, worse):
    assert kinds_found(game, better, worse)[0] == kind
    assert not IS_NET[kind](Turn(game, worse), Turn(game, better))
    assert not IS_NET[kind](Turn(game, better), Turn(game, better))
    for language in LANGUAGES:
        for reason, *turns in comments(game, better, worse, language):
            assert re.fullmatch(r"[^.]{10,50}\.", reason.point)
            (name,) = check_text(reason.point, language, *turns)
            assert any(kind in each.kinds for each in CLAIMS if each.holds.__name__ == name)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sentence_about_a_difference_is_said_and_is_true(language, monkeypatch):
    said, made, say = set(), Counter(), ReasonWriter.say

    def noting_say(writer, key, **values):
        said.add(key)
        return say(writer, key, **values)

    monkeypatch.setattr(ReasonWriter, "say", noting_say)
    for _, game, better, worse in (each.values for each in ADVANTAGES):
        for reason, *turns in comments(game, better, worse, language):
            made += check_text(str(reason), language, *turns)
    assert {each.values[0] for each in ADVANTAGES} == IS_NET.keys()
    assert {each.holds.__name__ for each in CLAIMS if each.kinds} <= made.keys()
    keys = {key.removeprefix("reason.") for key in own_texts(language) if key.startswith("reason.")}
    unsaid = {key.partition(".")[0] for key in keys - said}
    assert unsaid == {"alike", "close", "finalScore", "firstChoice", "forced", "scores", "unclear"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.extended
def test_the_check_notices_any_wrong_number(language):
    for _, game, better, worse in (each.values for each in ADVANTAGES):
        for reason, *turns in comments(game, better, worse, language):
            text = str(reason)
            for found in re.finditer(r"(at most |höchstens )?(\d+)", text):
                number = 0 if found[1] else int(found[2]) + 10  # a weaker bound would stay true
                wrong = f"{text[: found.start(2)]}{number}{text[found.end(2) :]}"
                with pytest.raises(AssertionError):
                    check_text(wrong, language, *turns)


@pytest.mark.parametrize(("kind", "game", "better", "worse"), FALSE_ADVANTAGES)
def test_an_advantage_that_is_not_net_is_not_named_and_breaks_its_rule(kind, game, better, worse):
    assert kind not in kinds_found(game, better, worse)
    assert not IS_NET[kind](Turn(game, better), Turn(game, worse))


def test_a_lead_in_cards_is_not_named_if_a_token_that_both_turns_keep_evens_it_out():
    game = Game("plopp1-asok3rr6ueskbjzidm")
    better, worse = [parse_move("Drop(2,180,0)")], [parse_move("Drop(0,180,0)")]
    assert "large" not in kinds_found(game, better, worse)
    assert not IS_NET["large"](Turn(game, better), Turn(game, worse))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_check_rejects_two_tokens_won_by_a_turn_that_also_spends_two(language):
    game = Game("plopp1-bdhvuc7mfd7tad3qkdwidth46m")
    hinted = [parse_move(move) for move in ("Redeem(blue,3)", "Redeem(purple,0)", "Drop(0,180,0)")]
    other = [parse_move("Drop(2,0,3)")]
    turns = Turn(game, hinted), Turn(game, other)
    assert [turn.won for turn in turns] == [2, 1]
    assert "won" not in kinds_found(game, hinted, other)
    sentences = {
        "en": ("This wins 2 tokens.", "This leaves you more tokens."),
        "de": ("Das bringt 2 Bonusplättchen.", "So hast du mehr Bonusplättchen."),
    }
    for sentence in sentences[language]:
        with pytest.raises(AssertionError, match=r"untrue|not net"):
            check_text(sentence, language, *turns)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Ein roter Bonusplättchen in Spalte 3 ergibt noch keine Gruppe.", "unchecked"),
        ("Ein blaues Bonusplättchen in Spalte 3 ergibt noch keine Gruppe.", "untrue"),
        ("A red token in column 3 makes no set yet.", "unchecked"),
    ],
)
def test_the_check_really_reads_german(text, fault):
    turn = Turn(
        at("..W..", ["BY"], ["red"]), [parse_move("Redeem(red,2)"), parse_move("Drop(0,0,0)")]
    )
    check_text("Ein rotes Bonusplättchen in Spalte 3 ergibt noch keine Gruppe.", "de", turn)
    with pytest.raises(AssertionError, match=fault):
        check_text(text, "de", turn)
