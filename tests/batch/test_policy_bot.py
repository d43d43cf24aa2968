import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from plopp_widget import BotError, Game, IllegalMove, PloppWidget, league, simulate
from plopp_widget.rl import encode, policy_bot

WEIGHTS = np.random.default_rng(0).integers(-9, 9, (len(encode(Game(2))), 165))


def best_action(seen, mask):
    return np.where(mask, seen @ WEIGHTS, -np.inf).argmax(axis=-1)


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize("batched", [False, True])
@pytest.mark.parametrize("policy", [best_action, lambda seen: seen @ WEIGHTS])
def test_actions_and_scores_give_the_same_games_in_a_batch_as_one_by_one(policy, batched):
    bot = policy_bot(policy, batched=batched)
    by_hand = policy_bot(best_action)
    one_by_one = simulate({"a": lambda game, rng: by_hand(game, rng), "b": "random"}, 5)
    in_a_batch = simulate({"a": bot, "b": "random"}, 5)
    assert_frame_equal(in_a_batch.drop(columns="recipe"), one_by_one.drop(columns="recipe"))


def test_a_policy_sits_at_the_table_and_enters_a_league():
    weights = WEIGHTS
    bot = policy_bot(lambda seen: seen @ weights)
    table = PloppWidget(bots=[None, bot], seed=1)
    table.play(table.game.legal_moves()[0])
    while table.game.current:
        table.step()
    assert table.game.steps[1].move == bot(table.game.at(1), None)
    assert league({"agent": bot, "random": "random"}, 1, 60, n_jobs=1).faults.empty


def test_a_legal_action_is_played_even_if_all_score_minus_infinity():
    game = Game(start=Game(seed=3).after(Game(seed=3).legal_moves()[0]).position())
    scores = np.full(165, -np.inf, np.float32)
    scores[-1] = np.nan  # of an illegal action
    assert policy_bot(lambda seen: scores)(game, None) == game.legal_moves()[0]


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (164, IllegalMove, "action 164, which its mask forbids"),
        (-165, IllegalMove, "action -165"),
        (999, IllegalMove, "action 999"),
        (None, TypeError, "an action or 165 scores, not None"),
        (1.5, TypeError, "not 1.5"),
        ((np.array([3]), None), TypeError, "an action or 165 scores"),
        (np.zeros(7), TypeError, "165 scores"),
        (np.full(165, np.nan), ValueError, "NaN"),
    ],
)
def test_a_wrong_answer_is_named(answer, error, cause):
    with pytest.raises(error, match=cause):
        policy_bot(lambda seen, mask: answer)(Game(seed=0), None)


@pytest.mark.xdist_group("kernel")
def test_a_policy_that_fails_in_a_simulation_is_named():
    with pytest.raises(BotError, match=r"(?s)'mine'.*mask forbids"):
        simulate({"mine": policy_bot(lambda seen: 164)}, 3)
