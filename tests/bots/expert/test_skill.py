from itertools import pairwise

import numpy as np
import pytest
from games import reshuffled

from plopp_widget import Game, Rules, get_bot, replay, simulate, simulate_moves
from plopp_widget.bots.asking import move_by
from plopp_widget.bots.expert import player

pytestmark = pytest.mark.filterwarnings(
    "ignore::plopp_widget.bots.expert.compatibility.StandInWarning"
)


def games_at(skill, games, **options):
    return simulate(get_bot("expert", skill=skill), games, progress=False, **options)


def test_the_score_rises_from_a_beginners_to_the_experts_in_compiled_games(monkeypatch):
    monkeypatch.setattr(player.Expert, "__call__", lambda *_: pytest.fail("asked move by move"))
    means = [games_at(tenths / 10, 100).score.mean() for tenths in range(11)]
    assert 50 < means[0] < 60
    assert all(1 < higher - lower < 8 for lower, higher in pairwise(means))
    assert get_bot("expert", skill=1) == get_bot("expert", effort=0)


def test_win_rates_in_solo_cover_the_range():
    rates = [games_at(tenths / 10, 200, solo="easy").won.mean() for tenths in range(7)]
    assert 0 < rates[0] < 0.1 and rates[-1] > 0.9
    assert all(0 < higher - lower < 0.35 for lower, higher in pairwise(rates))


@pytest.mark.parametrize("skill", [0, 0.5])
def test_it_moves_alike_in_a_simulation_and_at_a_table_and_sees_no_pile(skill):
    bot = get_bot("expert", skill=skill)
    for row in simulate([bot] * 2, 2, advanced=True).query("player == 0").itertuples():
        game = Game(2, seed=row.seed, advanced=True)
        while not game.over:
            assert bot(reshuffled(game)) == bot(game)
            move_by(bot, game)
        assert game.moves == replay(row).moves
        assert Game.from_dict(replay(row).to_dict()) == game


def test_a_beginner_who_overlooks_every_drop_does_not_play_the_first():
    moves = simulate_moves(get_bot("expert", skill=0), 50, rules=Rules(face_up=1)).move
    assert moves.value_counts(normalize=True).max() < 0.15


def test_the_rule_of_thumb_is_weaker_at_a_lower_skill_too():
    rules = Rules(height=5, turns=[8] * 4)
    weak, strong = (games_at(skill, 4, rules=rules).score.mean() for skill in (0, 1))
    assert weak < strong - 2


def test_its_name_gives_the_skill_that_it_plays_at():
    bot = get_bot("expert", skill=np.float32(0.374))
    assert (bot.skill, bot.effort, bot.__name__) == (0.37, 0, "expert at 37 percent skill")
    assert get_bot(bot, effort=0) == bot


@pytest.mark.parametrize(
    ("bot", "options", "error", "message"),
    [
        ("expert", {"skill": 50}, ValueError, "from 0 to 1, not 50"),
        ("expert", {"skill": float("nan")}, ValueError, "from 0 to 1, not nan"),
        ("expert", {"skill": "0.5"}, TypeError, "from 0 to 1, not '0.5'"),
        ("expert", {"skill": True}, TypeError, "from 0 to 1, not True"),
        ("expert", {"skill": 0.5, "effort": 9}, ValueError, "at skill 0.5, effort must be 0"),
        ("greedy", {"skill": 0.5}, TypeError, "only an expert takes"),
    ],
)
def test_a_bad_skill_is_refused(bot, options, error, message):
    with pytest.raises(error, match=message):
        get_bot(bot, **options)
