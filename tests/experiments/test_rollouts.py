import numpy as np
import pytest
from backends import in_engine, without_numba
from games import VARIANTS, played, reshuffled

from plopp_widget import BotError, Game, Rules, get_bot, rollouts, value_bot

pytestmark = pytest.mark.xdist_group("kernel")


def test_random_rollouts_of_a_new_game_average_the_known_score():
    means = [rollouts(Game(2, seed=seed), 100, seed=seed).mean(axis=0) for seed in range(100)]
    assert np.mean(means, axis=0)[0] == pytest.approx(32.2, abs=0.5)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_engine_and_plain_python_give_the_same_scores(options):
    whole = played(seed=1, **options)
    choosing = [number for number, step in enumerate(whole.steps) if step.before.wanted]
    game = whole.at(choosing[-1] if choosing else 10)
    bots = ["random", "greedy", value_bot(lambda after: after.score), "random"][: game.players]
    expected = rollouts(game, 3, bots, seed=7).tolist()
    with without_numba():
        assert rollouts(game, 3, bots, seed=7).tolist() == expected
    with in_engine():
        assert rollouts(game, 3, bots, seed=7).tolist() == expected


def test_the_scores_depend_only_on_what_lies_open_and_on_the_seed():
    game = played(seed=3, moves=12, players=2)
    before, scores = game.copy(), rollouts(game, 1500)
    assert (scores.shape, game) == ((1500, 2), before)
    for twin in reshuffled(game), Game(start=game.position(), seed=99):
        assert rollouts(twin, 1100).tolist() == scores[:1100].tolist()
    assert rollouts(game, 1500, seed=1).tolist() != scores.tolist()


def test_each_rollout_has_its_own_deal():
    steady = value_bot(lambda after: after.score)
    assert len(np.unique(rollouts(Game(seed=1), np.int8(50), steady))) > 10


def test_a_finished_game_gives_its_scores():
    game = played(players=3)
    assert rollouts(game, 2, "greedy").tolist() == [list(game.scores)] * 2


def test_any_bot_and_any_rules_can_be_rolled_out():
    game = played(moves=14)
    assert len(np.unique(rollouts(game, 8, lambda game, rng: get_bot("random")(game, rng)))) > 1
    with pytest.warns(UserWarning, match="plain engine"):
        assert rollouts(Game(rules=Rules(width=9, height=8)), 2).shape == (2, 1)


@pytest.mark.parametrize("bot", [lambda game, rng: 1 / 0, value_bot(lambda after: 1 / 0)])
def test_a_failing_bot_is_named_with_a_position_that_opens(bot):
    with pytest.raises(BotError, match=r"'carla' failed.*ZeroDivision") as caught:
        rollouts(played(moves=4, players=2), 5, {"random": "random", "carla": bot})
    assert Game(caught.value.game.share_code()).key() == caught.value.game.key()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n": 0}, "n must be from 1"),
        ({"bot": ["random"] * 3}, "bots must have 2 items, not 3"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        rollouts(Game(2), **options)
