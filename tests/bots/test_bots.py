import pickle
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from games import at, played, reshuffled

from plopp_widget import BotError, Game, IllegalMove, Redeem, get_bot, simulate, tournament
from plopp_widget.bots.asking import move_by
from plopp_widget.bots.registry import BUILT_IN, bot_name
from plopp_widget.locales import translated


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
def test_the_plain_bots_keep_their_mean_scores(bots, advanced, mean, margin):
    frame = simulate(bots, 20_000, advanced=advanced, progress=False)
    assert frame.query("player == 0").score.mean() == pytest.approx(mean, abs=margin)


RELEASED = {"random": 508523968, "novice": 3050246834, "greedy": 4067813200}  # of share codes


def test_the_plain_bots_play_as_in_the_first_release_and_without_numpy():
    code = f"""
import sys, zlib
sys.modules["numpy"] = None
from plopp_widget import Game, get_bot
from plopp_widget.bots.asking import move_by
for name in {list(RELEASED)}:
    codes = ""
    for seed in range(6):
        game = Game(2, seed=seed, advanced=seed > 1)
        while not game.over:
            move_by(get_bot(name), game)
        codes += game.share_code()
    print(zlib.crc32(codes.encode()))"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert list(map(int, printed.split())) == list(RELEASED.values())


def test_greedy_spends_a_token_only_if_it_pops():
    greedy, rng = get_bot(" Greedy "), np.random.default_rng(0)
    assert greedy(at("RR.R.", tokens=["red"]), rng) == Redeem("red", 2)
    assert not isinstance(greedy(at("R....", tokens=["red"]), rng), Redeem)


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_bot_depends_on_the_order_of_a_pile(name):
    for moves in range(0, 36, 3):
        game = played(3, moves, players=2, advanced=True)
        one, other = (get_bot(name)(g, np.random.default_rng(1)) for g in (game, reshuffled(game)))
        assert one == other


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_bot_moves_in_a_finished_game(name):
    with pytest.raises(IllegalMove, match="over"):
        get_bot(name)(played(), np.random.default_rng(0))


def test_each_rung_of_the_ladder_beats_the_one_below():
    for weaker, stronger in pairwise(BUILT_IN):
        pair = [get_bot("expert", effort=0) if stronger == "expert" else stronger, weaker]
        assert tournament(pair, 20, progress=False).difference_low[0] > 0, pair


def test_an_effort_makes_another_bot_with_its_own_name():
    hasty = pickle.loads(pickle.dumps(get_bot("Expert", effort=np.int8(0))))
    assert (bot_name(hasty), bot_name(get_bot("expert"))) == ("expert at effort 0", "expert")
    game = played(2, 9)
    assert hasty(game, None) == get_bot("expert")(game, None, effort=0)


def test_an_effort_is_checked_at_once():
    with pytest.raises(TypeError, match="an effort or a skill, and 'greedy' is not an expert"):
        get_bot("greedy", effort=0)
    with pytest.raises(ValueError, match="effort"):
        get_bot("expert", effort=-1)


def test_a_users_bot_never_passes_for_a_built_in_one():
    def expert(game, rng):
        return game.legal_moves()[0]

    assert bot_name(expert) == "own expert"


def test_a_bot_that_exits_is_named_and_changes_nothing():
    game = Game(seed=1)
    with pytest.raises(BotError, match=r"'carla' failed as player 0 .* SystemExit: 3") as caught:
        move_by(lambda game, rng: sys.exit(3), game, "carla")
    assert game.moves == () and caught.value.game == game
    assert "der Bot 'carla'" in translated(pickle.loads(pickle.dumps(caught.value)), "de")


def test_a_move_for_a_position_that_has_gone_is_not_made():
    game = Game(seed=1)
    first, *_, last = game.legal_moves()

    def overtaken(imagined, rng):
        game.play(first)
        return last

    move_by(overtaken, game)
    assert game.moves == (first,)
