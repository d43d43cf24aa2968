"""Both environments under house rules, move for move beside a `Game`."""

import gymnasium
import numpy as np
import pytest
from backends import in_engine
from gymnasium.utils.env_checker import data_equivalence

from plopp_widget import Drop, Game, PloppEnv, Pop, Redeem, Rules, simulate
from plopp_widget.rl import encode, policy_bot

pytestmark = pytest.mark.xdist_group("kernel")

ID = "plopp_widget.rl:Plopp-v0"
HOUSE_RULES = {
    "diagonals": Rules(diagonals=True),
    "together": Rules(pop_together=True),
    "one card": Rules(face_up=1),
    "all": Rules(diagonals=True, pop_together=True, face_up=5),
    "jokers": Rules(width=3, height=3, pop_together=True, cards=["WW", "BY", "RP", "W"] * 9),
}
under_house_rules = pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)


@under_house_rules
def test_pettingzoos_agents_play_the_game_of_the_seed(rules):
    env = PloppEnv(advanced=True, rules=rules, render_mode="ansi")
    game, rng = Game(2, seed=3, advanced=True, rules=rules), np.random.default_rng(0)
    env.reset(seed=3)
    assert env.render().split("\n")[0].endswith("cards " + "  ".join(map(str, game.cards)))
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, done, _, _ = env.last()
        totals[agent] += reward
        actions = np.flatnonzero(seen["action_mask"])
        assert seen in env.observation_space(agent)
        assert np.array_equal(seen["observation"], encode(game, env.possible_agents.index(agent)))
        assert [env.moves[action] for action in actions] == game.legal_moves()
        env.step(action := None if done else rng.choice(actions))
        if not done:
            game.play(env.moves[action])
    assert tuple(totals.values()) == game.scores
    assert not (rules.pop_together and any(isinstance(move, Pop) for move in game.moves))


@under_house_rules
def test_gymnasiums_vector_equals_single_environments_in_the_engine(rules):
    options, rng = {"rules": rules, "advanced": True, "seat": "random"}, np.random.default_rng(0)
    envs, ended = gymnasium.make_vec(ID, 3, **options), 0
    with in_engine():
        plain = gymnasium.make_vec(ID, 3, vectorization_mode="sync", **options)
    assert data_equivalence(envs.reset(seed=5), plain.reset(seed=5), exact=True)
    for _ in range(60):
        masks = envs.action_masks()
        actions = (masks * rng.random(masks.shape)).argmax(axis=1)
        told = envs.step(actions)
        assert data_equivalence(told, plain.step(actions), exact=True)
        assert told[0] in envs.observation_space
        ended += told[2].sum()
    assert ended


@pytest.mark.parametrize("face_up", [1, 3, 5])
def test_each_face_up_card_has_its_drops_and_its_part_of_an_observation(face_up):
    env = gymnasium.make(ID, rules=Rules(face_up=face_up))
    drops = 20 * face_up
    assert env.moves[drops - 1 : drops + 1] == (Drop(face_up - 1, 270, 4), Redeem("blue", 0))
    assert env.action_space.n == drops + 105
    assert env.parts["cards"].shape == (face_up, 3, 3, 5)
    assert env.observation_space.shape == (252 + 45 * face_up,)


@under_house_rules
def test_a_policy_names_the_same_moves_as_the_environment(rules):
    def last_move(game, rng):
        return game.legal_moves()[-1]

    policy = policy_bot(lambda seen, mask: np.flatnonzero(mask)[-1])
    with in_engine():
        expected = simulate(last_move, 2, rules=rules).score.tolist()
    assert simulate(policy, 2, rules=rules).score.tolist() == expected
