import copy
import pickle

import numpy as np
import pytest
from backends import in_engine
from games import VARIANTS, played, reshuffled
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, seed_test

from plopp_widget import Game, IllegalMove, PloppEnv, Pop, Rules
from plopp_widget.rl import encode

pytestmark = pytest.mark.xdist_group("kernel")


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
    assert np.array_equal(env.observe("player_0")["observation"], before)
    assert np.array_equal(encode(reshuffled(Game(2, seed=1))), before)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_every_agent_sees_the_same_in_the_engine(options):
    options, rng = {"players": 1, "render_mode": "ansi"} | options, np.random.default_rng(0)
    env = PloppEnv(**options)
    with in_engine():
        plain = PloppEnv(**options)
    for seed in 2**64 - 1, None:
        env.reset(seed), plain.reset(seed)
        for _ in env.agent_iter():
            seen, _, done, _, _ = env.last()
            assert data_equivalence(env.last(), plain.last(), exact=True)
            assert all(data_equivalence(env.observe(a), plain.observe(a), True) for a in env.agents)
            action = None if done else rng.choice(np.flatnonzero(seen["action_mask"]))
            env.step(action), plain.step(action)
        assert env.render() == plain.render()
        assert env.imagine(1) == plain.imagine(1)


def test_rules_beyond_compiled_code_work():
    env, rules = PloppEnv(rules=Rules(width=9, height=8)), Rules(width=9, height=8)
    env.reset(seed=3)
    assert finish(env, game := Game(2, seed=3, rules=rules)) == game.scores


def test_a_set_can_be_popped_by_any_of_its_cells():
    rules = Rules(cards=["BBB/RRR"] * 9, width=7)
    env, game = PloppEnv(1, rules=rules), Game(seed=0, rules=rules)
    env.reset(seed=0)
    env.step(0)
    found = game.play(env.moves[0])[-1].sets[0]
    env.step(env.moves.index(move := Pop(found.color, found.cells[-1])))
    assert env.imagine().moves == game.after(move).moves
    assert np.array_equal(env.last()[0]["observation"], encode(game.after(move)))


def test_truncated_agents_leave_as_in_pettingzoos_own_games():
    env = PloppEnv(3)
    env.reset(seed=0)
    env.step(0)
    env.truncations = dict.fromkeys(env.agents, True)
    for _ in env.agent_iter(10):
        env.step(None)
    assert env.agents == []


def test_when_the_agent_to_move_is_truncated_the_others_are_too():
    env = PloppEnv(3)
    env.reset(seed=0)
    env.truncations["player_0"] = True
    for _ in env.agent_iter(20):
        seen, _, done, truncated, _ = env.last()
        env.step(None if done or truncated else seen["action_mask"].argmax())
    assert env.agents == []


def test_a_win_needs_a_game_that_can_be_lost():
    with pytest.raises(ValueError, match="solo="):
        PloppEnv(1, reward="win")
    env = PloppEnv(solo="hard", reward="win")
    env.reset(seed=0)
    assert finish(env, Game(seed=0, solo="hard")) == (-1,)


def test_it_renders_text_and_pixels():
    text, pixels = PloppEnv(render_mode="ansi"), PloppEnv(render_mode="rgb_array")
    assert text.render().endswith("..W..   ..W..")
    assert (pixels.render().shape, pixels.render().dtype) == ((96, 264, 3), np.uint8)
    assert pixels.render()[84, 60].tolist() == [0xE6, 0xE9, 0xEE]


def test_every_game_begins_at_the_start():
    start = played(seed=1, moves=10, players=3).position()
    env, game = PloppEnv(start=start), Game(seed=4, start=start)
    before = game.scores
    env.reset(seed=4)
    assert env.agent_selection == f"player_{start.current}"
    assert finish(env, game) == tuple(np.subtract(game.scores, before))
    with pytest.raises(ValueError, match="Pass start="):
        env.reset(options={"start": start})
