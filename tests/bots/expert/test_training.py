import itertools
import pickle
import subprocess
import sys
import warnings
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import pytest

from plopp_widget import Game, Rules, get_bot, load_expert, rank_moves, simulate, train_expert
from plopp_widget.bots.expert.storage import to_bytes

pytestmark = pytest.mark.filterwarnings(
    "error::plopp_widget.bots.expert.compatibility.StandInWarning", "ignore:The training has failed"
)
FOURS = Rules(width=6, height=5, min_size=4)
STRIPS = ["BY", "YRR", "RP", "PPB", "W", "BB"] * 7


def learnt(*rules, **options):
    return to_bytes(train_expert(*rules, progress=False, **options).learnt_weights)


def mean(bot, rules):
    return simulate(bot, 200, rules=rules, progress=False).score.mean()


@pytest.fixture(scope="module")
def strong():
    return train_expert(FOURS, games=4000, progress=False)


def test_it_learns_to_beat_greedy_from_nothing(strong):
    untrained = train_expert(FOURS, games=1, progress=False)
    assert mean(strong, FOURS) > max(mean(untrained, FOURS), mean("greedy", FOURS)) + 5


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        (Rules(width=10), 2000),
        (Rules(width=31, height=1, cards=STRIPS, turns=[10] * 4), None),
        (Rules(width=1, height=61, cards=STRIPS), 2000),
        (Rules(diagonals=True, pop_together=True, face_up=2), 1000),
    ],
    ids=["wide", "widest", "one column", "house rules"],
)
@pytest.mark.extended
def test_it_learns_on_any_runway_and_expects_about_what_it_scores(rules, games):
    with warnings.catch_warnings(action="error"):
        expert = train_expert(rules, games=games, progress=False)
    score = mean(expert, rules)
    assert score > mean("greedy", rules) + 1
    expected = rank_moves(Game(seed=1, rules=rules), effort=0, expert=expert)[0].expected
    assert expected == pytest.approx(score, rel=0.4)


def test_a_training_that_does_not_beat_greedy_says_so():
    no_choice = Rules(
        width=1, cards=["B"] * 10, face_up=1, tokens=[0] * 4, stacks=[[[2] * 4, []]] * 3
    )
    with pytest.warns(UserWarning, match=r"failed: alone in 5 games, .* 6\.0 on .* bot 6\.0\."):
        train_expert(no_choice, games=50)


def test_an_interrupt_during_the_check_keeps_the_expert():
    interrupt = mock.patch("plopp_widget.batch.training.new_batch", side_effect=KeyboardInterrupt)
    with interrupt, pytest.warns(UserWarning, match="complete, but its check"):
        assert train_expert(games=4).learnt_weights.games == 4


def test_the_seed_decides_and_the_cores_do_not():
    one, two, three = (learnt(games=203, seed=7, n_jobs=n_jobs) for n_jobs in (1, 2, 3))
    assert one == two == three != learnt(games=203, seed=8)


def test_it_learns_the_same_without_numba():
    code = """
import sys
sys.modules["numba"] = None
from plopp_widget import Rules, train_expert
from plopp_widget.bots.expert.storage import to_bytes
expert = train_expert(Rules(turns=(4, 2, 2, 1)), advanced=True, games=80)
sys.stdout.buffer.write(to_bytes(expert.learnt_weights))"""
    plain = subprocess.check_output([sys.executable, "-c", code])
    assert plain == learnt(Rules(turns=(4, 2, 2, 1)), advanced=True, games=80)


def test_an_interrupt_returns_what_it_has_learnt(monkeypatch):
    @contextmanager
    def interrupted_bar(total, unit, shown):
        def update(done):
            if done >= 100:
                raise KeyboardInterrupt

        yield update

    monkeypatch.setattr("plopp_widget.batch.training.progress_bar", interrupted_bar)
    with pytest.warns(UserWarning, match="from 100 of 150,000 games"):
        early = train_expert()
    assert repr(early) == "<trained expert for Rules(), from 100 games>"
    monkeypatch.undo()
    assert len(early.learnt_weights.indexes) > len(train_expert(games=4).learnt_weights.indexes)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(width=1, height=61, cards=["B", "Y/Y", "R/P"] * 9),
        Rules(width=31, height=1, cards=["B", "YY", "RP"] * 9),
        Rules(width=7, height=7, min_size=2, tokens=[0] * 4),
        Rules(cards=["BY"] * 3),
        Rules(turns=[1000] * 4, cards=["BY", "RP"] * 500, tokens=[1000] * 4, star_points=1000),
        Rules(stacks=[[[0] * 4, []]] * 3, min_size=1000),
        Rules(stacks=[[[1000] * 4, []]] * 3, token_awards=[1000] * 3),
    ],
    ids=["tall", "flat", "pairs", "three cards", "endless", "no points", "rich"],
)
def test_it_trains_under_any_rules_that_fit_bitboards(rules):
    expert = train_expert(rules, advanced=True, games=64, progress=False)
    game = Game(seed=0, rules=rules, advanced=True)
    for _ in itertools.takewhile(lambda _: not game.over, range(10)):
        game.play(expert(game, None, effort=3000))
    assert game.moves


def test_rules_too_large_for_bitboards_are_refused_at_once():
    with pytest.raises(ValueError, match="at most 62"):
        train_expert(Rules(width=8, height=8))
    with pytest.raises(TypeError, match="rules must be a Rules"):
        train_expert(Game())


def test_it_plays_the_same_after_saving_or_pickling(strong, tmp_path):
    strong.save(tmp_path / "fours.expert")
    game = Game(seed=1, rules=FOURS)
    for twin in load_expert(tmp_path / "fours.expert"), pickle.loads(pickle.dumps(strong)):
        assert repr(twin) == repr(strong)
        assert rank_moves(game, expert=twin) == rank_moves(game, expert=strong)
    assert len(pickle.dumps(strong)) < strong.learnt_weights.dense.nbytes / 4


def test_it_takes_an_effort_and_another_deck(strong):
    game = Game(3, seed=1, rules=Rules(width=6, height=5, min_size=4, cards=["BBY", "RP"] * 20))
    assert get_bot(strong, effort=20_000)(game, None) in game.legal_moves()


def test_it_refuses_rules_that_it_does_not_fit(strong):
    sizes = "trained with width=6, height=5, min_size=4, but the game has width=5, height=4, min"
    with pytest.raises(ValueError, match=sizes):
        simulate(strong, 10)
    with pytest.raises(ValueError, match=sizes):
        rank_moves(Game(), expert=strong)
    with pytest.raises(ValueError, match="with advanced=False, but the game has advanced=True"):
        strong(Game(rules=FOURS, advanced=True), None)
    with pytest.raises(ValueError, match="with diagonals=False, but the game has diagonals=True"):
        strong(Game(rules=replace(FOURS, diagonals=True)), None)


def test_it_takes_a_skill(strong):
    weak = get_bot(strong, skill=0.2)
    assert repr(weak).startswith("<trained expert at 20 percent skill for Rules(")
    assert mean("random", FOURS) < mean(weak, FOURS) < mean(strong, FOURS) - 5
