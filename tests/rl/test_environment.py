import copy
import pickle

import numpy as np
import pytest
from games import VARIANTS, reshuffled
from pettingzoo.test import api_test, seed_test

from plopp_widget import Game, IllegalMove, PloppEnv


@pytest.mark.filterwarnings("ignore:.*[Oo]bservation")
@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_pettingzoos_own_tests_pass(options):
    options = {"players": 1} | options
    api_test(PloppEnv(**options), num_cycles=200)
    seed_test(lambda: PloppEnv(**options), num_cycles=100)


def finish(env, game):
    """Play the same moves in both, and return each agent's total reward."""
    totals, rng = dict.fromkeys(env.agents, 0), np.random.default_rng(0)
    for agent in env.agent_iter():
        seen, reward, done, _, _ = env.last()
        totals[agent] += reward
        actions = np.flatnonzero(seen["action_mask"])
        assert [env.moves[action] for action in actions] == game.legal_moves()
        action = None if done else rng.choice(actions)
        env.step(action)
        if not done:
            game.play(env.moves[action])
    return tuple(totals.values())


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_clone_plays_on_and_rewards_add_up_to_the_scores(clone):
    env, game = PloppEnv(advanced=True), Game(2, seed=3, advanced=True)
    env.reset(seed=3)
    env.step(0)
    game.play(env.moves[0])
    assert finish(clone(env), game) == game.scores
    assert len(env.imagine().moves) == 1


def test_the_win_reward_comes_at_the_end():
    env, game = PloppEnv(3, reward="win"), Game(3, seed=3)
    env.reset(seed=3)
    assert finish(env, game) == tuple(1 if player in game.winners else -1 for player in range(3))


def test_an_observation_tells_nothing_of_the_piles_and_an_illegal_action_changes_nothing():
    env = PloppEnv()
    env.reset(seed=1)
    before = env.observe("player_0")["observation"]
    with pytest.raises(IllegalMove, match="jammed"):
        env.step(len(env.moves) - 1)
    env._game = reshuffled(env._game)
    assert np.array_equal(env.observe("player_0")["observation"], before)


def test_it_renders_text_and_pixels():
    text, pixels = PloppEnv(render_mode="ansi"), PloppEnv(render_mode="rgb_array")
    assert text.render().endswith("..W..   ..W..")
    assert (pixels.render().shape, pixels.render().dtype) == ((96, 264, 3), np.uint8)
    assert pixels.render()[84, 60].tolist() == [0xE6, 0xE9, 0xEE]
