import subprocess
import sys
import warnings

import pytest
from games import OWN_DECK

from plopp_widget import Game, Position, Rules, get_bot, simulate
from plopp_widget.bots.expert import compatibility
from plopp_widget.bots.expert.compatibility import (
    StandInWarning,
    mark_notice_shown,
    stand_in_notice,
)
from plopp_widget.locales import translated

QUICK_EXPERT = get_bot("expert", effort=0)


@pytest.fixture(autouse=True)
def no_notice_shown(monkeypatch):
    monkeypatch.setattr(compatibility, "_shown_notices", set())


@pytest.mark.parametrize(
    "rules",
    [
        Rules(cards=OWN_DECK),
        Rules(stacks=[[[1] * 4, [1000]]] * 3),
        Rules(tokens=(0, 1000, 3, 0)),
        Rules(star_points=4),
        Rules(turns=(42, 1, 1, 1), solo_targets=(1, 2, 3)),
    ],
)
def test_other_components_keep_the_weights(rules):
    assert stand_in_notice(Game(rules=rules)) is None


def test_a_rule_that_cannot_matter_changes_no_move():
    usual, starry = (
        simulate(QUICK_EXPERT, 3, rules=r).score for r in (Rules(), Rules(star_points=4))
    )
    assert list(starry) == list(usual)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": Rules(height=5)}, ["height=5", "rule of thumb", "train_expert(rules)"]),
        ({"rules": Rules(token_awards=(0, 0, 1))}, ["token_awards=(0, 0, 1)", "rule of thumb"]),
        ({"rules": Rules(divisor=1)}, ["divisor=1", "not at its best", "train_expert(rules)"]),
        ({"rules": Rules(star_points=4), "advanced": True}, ["star_points=4", "advanced=True)"]),
        ({"rules": Rules(diagonals=True, face_up=1)}, ["diagonals=True, face_up=1", "its best"]),
        ({"rules": Rules(pop_together=True)}, ["pop_together=True", "not at its best"]),
        ({"rules": Rules(width=8, height=8)}, ["too large", "rule of thumb"]),
        ({"start": Position(cards=["BYRPB"])}, ["too large", "rule of thumb"]),
    ],
)
def test_the_user_is_told_once_what_stands_in_and_what_to_do(options, words):
    game = Game(seed=0, **options)
    with warnings.catch_warnings(record=True, action="always") as caught:
        for _ in range(2):
            game.play(QUICK_EXPERT(game, None))
    (warning,) = (each.message for each in caught if each.category is StandInWarning)
    assert all(word in str(warning) for word in words)
    assert "Experte" in translated(warning, "de")


def test_a_simulation_warns_too():
    with pytest.warns(StandInWarning, match="divisor=2"):
        simulate(QUICK_EXPERT, 2, rules=Rules(divisor=2))


def test_no_warning_follows_a_notice_that_was_shown():
    mark_notice_shown(game := Game(rules=Rules(height=5)))
    with warnings.catch_warnings(action="error", category=StandInWarning):
        assert QUICK_EXPERT(game, None) in game.legal_moves()


@pytest.mark.parametrize("thing", ["greedy", "strong.expert", get_bot("greedy"), 3])
def test_anything_but_an_expert_is_refused(thing):
    with pytest.raises(TypeError, match="train_expert or load_expert"):
        stand_in_notice(Game(), thing)


def test_the_notice_needs_no_numpy():
    code = """
import sys
sys.modules["numpy"] = None
from plopp_widget import Game, Rules, get_bot
from plopp_widget.bots.expert.compatibility import stand_in_notice
assert stand_in_notice(Game(rules=Rules(height=5)), get_bot("expert", effort=0))"""
    subprocess.run([sys.executable, "-c", code], check=True)
