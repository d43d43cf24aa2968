import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from games import OWN_DECK, VARIANTS, at, played, reshuffled

from plopp_widget import Game, Redeem, Rules, get_bot, simulate, tournament
from plopp_widget.bots.roster import BUILT_IN, ask


def hasty(game, rng):
    return get_bot("expert")(game, rng, effort=0)


@pytest.mark.parametrize(
    ("bots", "advanced", "mean", "margin"),
    [
        (["random"], False, 41.5, 0.3),
        (["random"] * 2, False, 32.2, 0.3),
        (["random"] * 2, True, 39.6, 0.4),
        (["random"] * 4, False, 22.0, 0.3),
        (["greedy"], False, 71, 1),
    ],
)
def test_the_plain_bots_score_as_in_an_independent_implementation(bots, advanced, mean, margin):
    frame = simulate(bots, 20_000, advanced=advanced, progress=False)
    assert frame.query("player == 0").score.mean() == pytest.approx(mean, abs=margin)


def test_greedy_spends_a_token_only_if_it_pops():
    greedy, rng = get_bot(" Greedy "), np.random.default_rng(0)
    assert greedy(at("RR.R.", tokens=["red"]), rng) == Redeem("red", 2)
    assert not isinstance(greedy(at("R....", tokens=["red"]), rng), Redeem)


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_bot_depends_on_the_order_of_a_pile(name):
    for moves in 0, 9, 21:
        game = played(3, moves, players=2, advanced=True)
        one, other = (get_bot(name)(g, np.random.default_rng(1)) for g in (game, reshuffled(game)))
        assert one == other


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_expert_plays_every_variant_and_beats_random(options):
    game = Game(seed=4, **options)
    while not game.over:
        game.play(ask(get_bot("random" if game.current else "expert"), game))
    assert game.scores[0] > max(played(4, **options).scores)
    assert game.winners == (0,)


def test_the_expert_scores_far_above_greedy():
    assert simulate(hasty, 12, progress=False).score.mean() > 88


@pytest.mark.parametrize(
    "rules",
    [
        Rules(height=5),
        Rules(width=6, height=5, min_size=4),
        Rules(cards=OWN_DECK),
        Rules(divisor=1),
    ],
    ids=["5 high", "sets of 4", "own deck", "divisor 1"],
)
def test_under_other_rules_the_expert_is_no_worse_than_greedy(rules):
    expert, greedy = (simulate(b, 10, rules=rules, progress=False) for b in ("expert", "greedy"))
    assert expert.score.mean() >= greedy.score.mean()


def test_each_rung_of_the_ladder_beats_the_one_below():
    for weaker, stronger in pairwise(BUILT_IN):
        pair = [hasty if stronger == "expert" else stronger, weaker]
        assert tournament(pair, 15, progress=False).difference_low[0] > 0, pair


def test_the_expert_judges_alike_without_numba():
    code = """
from plopp_widget import Game, rank_moves
game = Game(solo="hard", advanced=True, seed=5)
for _ in range(12):
    ranked = rank_moves(game, effort=6000)
    print(ranked)
    game.play(ranked[0].move)"""
    fast, plain = (
        subprocess.check_output([sys.executable, "-c", start + code], text=True)
        for start in ("", "import sys; sys.modules['numba'] = None")
    )
    assert fast == plain
    assert "Redeem" in fast
