import hashlib

import numpy as np
import pytest

from plopp_widget import Game, PloppEnv, Position, Rules, get_bot
from plopp_widget.batch.encoding import Layout
from plopp_widget.bots.asking import move_by
from plopp_widget.rl import encode


def positions(game, bot="greedy"):
    while not game.over:
        yield game
        move_by(get_bot(bot), game)
    yield game


def test_the_named_parts_cover_an_observation_and_hold_what_they_say():
    game = Game(3, seed=2, advanced=True)
    parts = Layout(game).parts
    covered = np.sort(np.concatenate([place.ravel() for place in parts.values()]))
    assert np.array_equal(covered, np.arange(len(encode(game))))
    for _ in positions(game):
        seen, seats = encode(game, 1), (1, 2, 0)
        assert seen[parts["scores"]].tolist() == [game.scores[seat] for seat in seats]
        assert seen[parts["stars"]].tolist() == [game.stars[seat] for seat in seats]
        assert seen[parts["tokens"]][0].sum() == len(game.tokens[1])
        assert seen[parts["runways"]][2].sum() == game.runways[0].marble_count
        assert np.array_equal(seen[parts["board"]], game.board)
        assert seen[parts["seat"]] == 1


def test_an_observation_tells_nothing_of_the_piles():
    for game in positions(Game(2, seed=1, advanced=True)):
        assert np.array_equal(encode(game), encode(game.imagine(0)))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(cards=["BBB"] * 30, stacks=[[[7] * 4, []]] * 3, token_awards=(9, 9, 9)),
        Rules(min_size=2, cards=["BB/RR", "YY/PP"] * 15, star_points=50, divisor=1),
    ],
)
def test_the_bounds_hold_and_are_near(rules):
    game = Game(seed=0, advanced=True, rules=rules)
    layout = Layout(game)
    highest = np.max([encode(game) for game in positions(game)], axis=0)
    assert (highest <= layout.high).all()
    assert layout.high[layout.parts["scores"]] < 6 * game.scores[0]
    assert layout.high[layout.parts["runways"]].max() == 1


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({"players": 3, "advanced": True}, "81f0c5e7afd5279a"),
        ({"solo": "easy"}, "21cd7e00f567fdce"),
    ],
)
def test_observations_masks_and_rewards_are_those_of_the_first_release(options, digest):
    """A policy that someone has trained depends on every number's place."""
    env, seen, rng = PloppEnv(**options), hashlib.sha256(), np.random.RandomState(0)
    for seed in 1, *[None] * 9:
        env.reset(seed=seed)
        for _ in env.agent_iter():
            view, reward, done, _, _ = env.last()
            seen.update(view["observation"].tobytes() + view["action_mask"].tobytes())
            seen.update(str(reward).encode())
            env.step(None if done else rng.choice(np.flatnonzero(view["action_mask"])))
    assert seen.hexdigest()[:16] == digest


def test_a_card_too_large_for_an_observation_is_refused():
    with pytest.raises(ValueError, match="cards of 3×3, but not for BYRP"):
        encode(Game(start=Position(cards=["BYRP"])))
