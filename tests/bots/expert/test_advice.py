import subprocess
import sys

import pytest
from games import VARIANTS, at, played

from plopp_widget import Drop, Game, IllegalMove, Position, Redeem, Rules, Tip, get_bot
from plopp_widget.bots.asking import move_by
from plopp_widget.bots.expert.advice import QUICK_EFFORT, advise

pytestmark = pytest.mark.filterwarnings(
    "ignore::plopp_widget.bots.expert.compatibility.StandInWarning"
)
QUICK_EXPERT = get_bot("expert", effort=0)


def positions(seed, every, **options):
    """Positions from a game that the expert plays, so that some have tokens and choices."""
    game = Game(seed=seed, **options)
    while not game.over:
        if len(game.moves) % every == 0 or not isinstance(game.legal_moves()[0], Drop):
            yield game.copy()
        move_by(QUICK_EXPERT if game.rules.width == 5 else get_bot("greedy"), game)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_advice_depends_only_on_what_the_players_see(options):
    for game in positions(1, 13, **options):
        twin = Game(start=game.position(), seed=99, advanced=game.advanced, rules=game.rules)
        one, other = advise(game, 12_000), advise(twin, 12_000)
        assert one.scores == other.scores
        last = game.legal_moves()[-1]
        assert one.line(last) == other.line(last)
        assert get_bot("expert")(game, None, 1) == get_bot("expert")(twin, None, 1)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_a_line_is_legal_in_any_deal_and_ends_the_turn(options):
    for number, game in enumerate(positions(2, 11, **options)):
        advice = advise(game, QUICK_EFFORT)
        assert list(advice.scores) == game.legal_moves()
        for move in max(advice.scores, key=advice.scores.get), game.legal_moves()[-1]:
            line, imagined = advice.line(move), game.imagine(number)
            assert line[0] == move
            for each in line:
                assert (imagined.turn, imagined.current) == (game.turn, game.current)
                imagined.play(each)
            assert imagined.over or (imagined.turn, imagined.current) != (game.turn, game.current)


def test_on_the_last_turn_a_line_scores_what_is_expected():
    game = at("RR..Y/BB..Y", cards=["BY"], tokens=["red"], turns=1)
    advice = advise(game)
    for move in Redeem("red", 4), Drop(0, 0, 2):
        ended = game.copy()
        for each in advice.line(move):
            ended.play(each)
        assert ended.scores[0] == pytest.approx(advice.scores[move], abs=1)


def test_a_jammed_runway_is_tipped_within_the_line():
    game = at("BYBY./YBYBR/BYBYP/YBYBR", cards=["RP"])
    tip, drop, *_ = advise(game).line(Tip())
    assert (tip, type(drop)) == (Tip(), Drop)


def test_the_lookahead_handles_a_position_with_an_empty_slot():
    game = Game(2, seed=0, start=Position(cards=[None, "BY", "RRP"]))
    assert get_bot("expert")(game, None) in game.legal_moves()


@pytest.mark.parametrize("effort", [0, 1, 9000])
def test_alone_the_bot_plays_the_move_that_it_advises(effort):
    for game in positions(3, 3, advanced=True):
        scores = advise(game, effort).scores
        assert get_bot("expert")(game, None, effort) == max(scores, key=scores.get)


def test_searching_one_move_deeper_does_not_change_the_best_score():
    game = played(5, 6)
    usual = advise(game).scores
    worst = min(usual, key=usual.get)
    closer = advise(game, also=worst).scores
    assert closer[worst] != usual[worst]
    assert max(closer.values()) == max(usual.values())


def test_a_move_that_is_not_legal_has_no_line():
    with pytest.raises(IllegalMove):
        advise(Game(seed=0), 0).line(Redeem("red", 0))


def test_turns_beyond_those_learnt_count_towards_the_score():
    usual, longer = (
        max(advise(Game(seed=0, rules=Rules(turns=[turns] * 4)), 0).scores.values())
        for turns in (20, 40)
    )
    assert longer / usual == pytest.approx(2, abs=0.1)


def test_plain_python_and_compiled_code_give_the_same_advice():
    code = """
import sys, threading, time
time.process_time = lambda: 0  # so that no time in plain Python counts towards compiling
from plopp_widget import Game
from plopp_widget.bots.expert.advice import advise, has_numba
from plopp_widget.bots.expert.search import SEARCH

def advice_for_a_game():
    game, seen = Game(solo="hard", advanced=True, seed=5), []
    for _ in range(12):
        advice = advise(game, 6000)
        best = max(advice.scores, key=advice.scores.get)
        seen.append((advice.scores, advice.line(best)))
        game.play(best)
    return seen

plain = advice_for_a_game()
assert "Redeem" in str(plain)
assert has_numba() and not SEARCH.is_compiled and "numba" not in sys.modules
SEARCH.compile_in_background()
for thread in set(threading.enumerate()) - {threading.main_thread()}:
    thread.join()
assert SEARCH.is_compiled and advice_for_a_game() == plain"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_without_numba_nobody_waits_for_the_compiler():
    code = """
import sys, threading
sys.modules["numba"] = None
from plopp_widget.bots.expert.advice import has_numba
from plopp_widget.bots.expert.search import SEARCH
SEARCH.compile_in_background()
assert not has_numba() and not SEARCH.is_compiled and threading.active_count() == 1"""
    subprocess.run([sys.executable, "-c", code], check=True)
