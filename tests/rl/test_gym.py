import copy
import tracemalloc

import gymnasium
import numpy as np
import pytest
from backends import in_engine, without_numba
from games import VARIANTS, played
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from plopp_widget import BotError, Game, Position, Rules, get_bot, value_bot
from plopp_widget.bots.asking import move_by
from plopp_widget.rl import encode, policy_bot

pytestmark = pytest.mark.xdist_group("kernel")

ID = "plopp_widget.rl:Plopp-v0"
OPPONENTS = "greedy", "random", "greedy"


def arguments_for(variant, **more):
    options = dict(VARIANTS[variant])
    return {"opponents": OPPONENTS[: options.pop("players", 1) - 1]} | options | more


def last_move(game, rng):
    return game.legal_moves()[-1]


def history(envs, steps=70, seed=5):
    """All that the vector returns under random actions, of which one in ten ignores the mask."""
    rng, told = np.random.default_rng(0), [envs.reset(seed=seed)]
    for _ in range(steps):
        masks = told[-1][-1]["action_mask"] | (rng.random((envs.num_envs, 1)) < 0.1)
        told.append(envs.step((masks * rng.random(masks.shape)).argmax(axis=1)))
        assert told[-1][0] in envs.observation_space
    return [*told, envs.reset()]


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("variant", VARIANTS)
def test_gymnasiums_own_checks_pass(variant):
    check_env(gymnasium.make(ID, **arguments_for(variant)))


@pytest.mark.parametrize("reward", ["score", "win"])
def test_an_episode_is_the_game_of_its_seed_against_the_bots(reward):
    env = gymnasium.make(ID, opponents=["greedy", last_move], seat=1, reward=reward)
    game, rng, total, over = Game(3, seed=7), np.random.default_rng(0), 0, False
    seen, info = env.reset(seed=7)
    while True:
        while game.current != 1 and not game.over:
            move_by(last_move if game.current else get_bot("greedy"), game)
        actions = np.flatnonzero(info["action_mask"])
        assert np.array_equal(seen, encode(game, 1))
        assert np.array_equal(env.action_masks(), info["action_mask"])
        assert [env.moves[action] for action in actions] == game.legal_moves()
        assert over == game.over
        if over:
            break
        game.play(env.moves[action := rng.choice(actions)])
        seen, gain, over, _, info = env.step(action)
        total += gain
    assert total == (game.scores[1] if reward == "score" else 1 if 1 in game.winners else -1)
    with pytest.raises(ResetNeeded, match="over"):
        env.step(0)


@pytest.mark.parametrize("reward", ["score", "win"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_compiled_vector_equals_single_environments_in_the_engine(variant, reward):
    options = arguments_for(variant, seat="random", illegal_penalty=0.25)
    if options["opponents"] or options.get("solo"):
        options["reward"] = reward
    with in_engine():
        plain = gymnasium.make_vec(ID, 3, vectorization_mode="sync", **options)
    told = history(gymnasium.make_vec(ID, 3, **options))
    assert data_equivalence(told, history(plain), exact=True)
    assert any(step[2].any() for step in told[1:-1])


def test_a_policy_as_an_opponent_plays_the_same_in_a_batch_as_one_by_one():
    weights = np.random.default_rng(0).integers(-9, 9, (len(encode(Game(3))), 165))
    opponents = [policy_bot(lambda seen: seen @ weights, batched=True), "greedy"]
    options = {"opponents": opponents, "seat": "random", "advanced": True}
    with in_engine():
        plain = gymnasium.make_vec(ID, 4, **options)
    assert data_equivalence(history(gymnasium.make_vec(ID, 4, **options)), history(plain), True)


@pytest.mark.extended
def test_a_value_bot_and_the_quick_expert_play_the_same_in_a_batch_as_one_by_one():
    opponents = [value_bot(lambda after: after.points), get_bot("expert", effort=0)]
    options = {"opponents": opponents, "seat": "random"}
    with in_engine():
        plain = gymnasium.make_vec(ID, 3, **options)
    assert data_equivalence(history(gymnasium.make_vec(ID, 3, **options)), history(plain), True)


def test_an_illegal_action_is_replaced_flagged_and_fined():
    env, game = gymnasium.make(ID, opponents=[], illegal_penalty=2), Game(seed=1)
    env.reset(seed=1)
    seen, reward, over, _, info = env.step(len(env.moves) - 1)
    move_by(get_bot("random"), game)
    assert (info["illegal_action"], reward, over) == (True, game.scores[0] - 2, False)
    assert np.array_equal(seen, encode(game))


def test_some_games_can_be_reset_alone_and_a_copy_plays_on_alike():
    envs = gymnasium.make_vec(ID, 3)
    envs.reset(seed=[4, None, 2**64 - 1])
    before, *_ = envs.step([0, 0, 0])
    twin = copy.deepcopy(envs)
    assert data_equivalence(twin.step([1, 1, 1]), copy.deepcopy(envs).step([1, 1, 1]), True)
    after, _ = envs.reset(seed=8, options={"reset_mask": np.array([False, True, False])})
    assert np.array_equal(after, [before[0], encode(Game(2, seed=9)), before[2]])


def test_resetting_the_ended_games_at_once_equals_gymnasiums_same_step_mode():
    """The manual's recipe for Stable-Baselines3 relies on this."""
    options = {"opponents": [], "advanced": True, "max_episode_steps": 24}
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    theirs = gymnasium.make_vec(ID, 4, vectorization_mode="sync", vector_kwargs=mode, **options)
    ours, endings = gymnasium.make_vec(ID, 4, **options), set()
    ours.reset(seed=[3, 4, 5, 6]), theirs.reset(seed=3)
    for _ in range(60):
        actions = ours.action_masks().argmax(axis=1)
        seen, rewards, over, truncated, _ = ours.step(actions)
        *expected, info = theirs.step(actions)
        if (done := over | truncated).any():
            assert np.array_equal(seen[done], np.stack(info["final_obs"][done]))
            seen, _ = ours.reset(options={"reset_mask": done})
            endings.update(over[done].tolist())
        assert data_equivalence([seen, rewards, over, truncated], expected, exact=True)
    assert endings == {True, False}


def test_unseeded_games_differ_and_gymnasiums_wrappers_count_the_score():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(ID, 2, opponents=[], illegal_penalty=0))
    seen, info = envs.reset()
    assert not np.array_equal(*seen)
    while "episode" not in info:
        seen, _, over, _, info = envs.step(envs.action_space.sample())
    scores = seen[:, envs.unwrapped.parts["scores"][0]]
    assert np.array_equal(info["episode"]["r"][over], scores[over])


def test_memory_stays_flat():
    envs = gymnasium.make_vec(ID, 16, opponents="random")
    envs.reset(seed=0)
    tracemalloc.start()
    for _ in range(2000):
        envs.step(np.zeros(16, np.int64))
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grown < 100_000


def test_rules_beyond_compiled_code_play_on_with_a_notice():
    with pytest.warns(UserWarning, match="plain engine, because compiled code needs") as notices:
        envs = gymnasium.make_vec(ID, 2, rules=Rules(width=9, height=8))
    assert notices[0].filename == __file__
    history(envs, 5)


def test_an_opponent_that_fails_is_named_and_the_game_must_be_reset():
    env = gymnasium.make(ID, opponents=[lambda game, rng: None])
    env.reset(seed=0)
    with pytest.raises(BotError, match="player 1"):
        env.step(0)
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": ["gredy"]}, "gredy"),
        ({"opponents": ["random"] * 4}, "0 to 3"),
        ({"opponents": ["random"], "solo": "easy"}, "1 player"),
        ({"opponents": [], "reward": "win"}, "solo="),
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"seat": "last"}, "random"),
        ({"illegal_penalty": -1}, "0 or more"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make(ID, **options)


@pytest.mark.parametrize("actions", [[0], [0, 165], [-1, 0], [0.0, 1.0], [[0], [1]], None])
def test_actions_outside_the_space_are_refused_and_change_nothing(actions):
    envs = gymnasium.make_vec(ID, 2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    _, info = envs.reset(seed=0)
    with pytest.raises(ValueError, match="action"):
        envs.step(actions)
    assert np.array_equal(envs.action_masks(), info["action_mask"])


def test_the_same_episodes_are_played_without_numba():
    options = {"opponents": OPPONENTS, "advanced": True, "seat": "random"}
    with without_numba():
        plain = history(gymnasium.make_vec(ID, 2, **options), steps=30)
    assert data_equivalence(history(gymnasium.make_vec(ID, 2, **options), steps=30), plain, True)


def test_a_vector_truncates_episodes_as_single_environments_do():
    single = gymnasium.make_vec(ID, 3, vectorization_mode="sync", max_episode_steps=5)
    told = history(gymnasium.make_vec(ID, 3, max_episode_steps=5), steps=14)
    assert data_equivalence(told, history(single, steps=14), exact=True)
    assert [step for step in range(1, 15) if told[step][3].all()] == [5, 11]


RICH = Position(
    runways=["RRBB.", "YYPP."],
    tokens=[["red"] * 30, []],
    points=[900, 0],
    stars=[40, 0],
    turn=9,
    current=1,
)


@pytest.mark.parametrize("start", [RICH, played(seed=1, moves=20, players=3).position()])
def test_every_episode_begins_at_the_start(start):
    options = {"start": start, "advanced": True, "seat": start.current}
    seen, _ = gymnasium.make(ID, **options).reset(seed=3)
    assert np.array_equal(seen, encode(Game(seed=3, start=start, advanced=True)))
    with in_engine():
        plain = gymnasium.make_vec(ID, 3, **options)
    assert data_equivalence(history(gymnasium.make_vec(ID, 3, **options)), history(plain), True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": Position(runways=["R....", "B...."], turns=1, current=1)}, "no move left"),
        ({"start": played().position()}, "no move left"),
        ({"start": Position(cards=["BYRP"])}, "room for cards of 3×3"),
    ],
)
def test_a_start_that_an_agent_cannot_use_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make(ID, **options)


@pytest.mark.parametrize("make", [gymnasium.make, lambda id: gymnasium.make_vec(id, 2)])
class TestEitherKind:
    def test_an_option_of_reset_is_never_ignored_in_silence(self, make):
        with pytest.raises(ValueError, match="Pass start="):
            make(ID).reset(options={"start": Position()})
        with pytest.warns(UserWarning, match="ignores these options: 'level'"):
            make(ID).reset(options={"level": 3})

    def test_a_new_generator_decides_the_next_deal(self, make):
        def deal(seed, generator):
            env = make(ID)
            env.reset(seed=seed)
            env.np_random = np.random.default_rng(generator)
            return env.reset()[0].tolist()

        assert deal(1, 7) == deal(2, 7) != deal(1, 8)

    def test_changing_a_returned_array_changes_nothing_else(self, make):
        env = make(ID)
        _, info = env.reset(seed=0)
        expected = info["action_mask"].copy()
        info["action_mask"][:] = 0
        env.action_masks()[:] = False
        assert expected.any() and np.array_equal(env.action_masks(), expected)
