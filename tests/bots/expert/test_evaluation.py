import random

import numpy as np
import pytest
from games import played

from plopp_widget import Game, Position, Rules
from plopp_widget.bots.expert import evaluation
from plopp_widget.bots.expert.advice import advise
from plopp_widget.bots.expert.evaluation import Upcoming, evaluator_for
from plopp_widget.bots.expert.features import LAYOUT, WEIGHT_COUNT, weight_index
from plopp_widget.bots.expert.search import current_turn, estimate_stacks
from plopp_widget.fast.compiler import as_plain
from plopp_widget.fast.packing import pack

PATTERN_FEATURES = "triples", "pairs by cards", "pairs by time"


def active_weights(game):
    """For each feature: the indexes of the mover's active weights, once for each look-up."""
    setup, row = pack(game)
    weights = np.zeros(WEIGHT_COUNT, np.int32)
    evaluator = as_plain(evaluator_for(weights, game.rules, game.rules, setup))
    mover = current_turn(as_plain(row), setup, evaluator).mover
    upcoming = Upcoming(evaluator.max_turns, 2**48 - 1)
    offsets = evaluation.pattern_offsets(mover, upcoming, evaluator)
    evaluation.sum_pattern_weights(mover.marbles, offsets, evaluator, 1)
    evaluation.sum_count_weights(mover, upcoming, evaluator, 1)
    evaluation.solo_risk(mover, upcoming, evaluator, 1)
    indexes = np.flatnonzero(weights)
    indexes = indexes.repeat(weights[indexes])
    return {
        name: indexes[(feature.start <= indexes) & (indexes < feature.span.stop)].tolist()
        for name, feature in LAYOUT.items()
    }


def strange_rules(rng):
    width = rng.choice([1, 2, 3, 4, 5, 6, 7, 8, 12, 20])
    values = rng.choice([[0], [1000], range(1001), range(4)])
    return Rules(
        width=width,
        height=rng.randint(2, 62 // width - 1),
        min_size=rng.randint(2, 6),
        token_awards=rng.choices([0, 1, 40], k=3),
        turns=[rng.choice([1, 20, 1000])] * 4,
        cards=rng.choices(["B", "Y", "R", "P", "W"], k=200),
        stacks=[[rng.choices(values, k=rng.randint(0, 30)), rng.choices(values, k=4)]] * 3,
        tokens=rng.choices([0, 7, 1000], k=4),
    )


def test_a_value_beyond_its_axis_counts_as_the_last():
    for feature in LAYOUT.values():
        assert weight_index(feature, (0,) * len(feature.shape)) == feature.start
        assert weight_index(feature, (10**9,) * len(feature.shape)) == feature.span.stop - 1


@pytest.mark.parametrize("seed", range(40))
def test_under_any_rules_each_feature_is_looked_up_as_often_as_the_table_says(seed, monkeypatch):
    def checked_index(feature, values):
        assert len(values) == len(feature.shape) and min(values) >= 0
        return weight_index(feature, values)

    monkeypatch.setattr(evaluation, "weight_index", checked_index)
    rng = random.Random(seed)
    rules = strange_rules(rng)
    game = played(seed, rng.randrange(120), rules=rules, solo="easy")
    game = game.at(len(game.moves) - game.over)
    pairs, triples, solo = rules.width - 1, max(rules.width - 2, 0), int(game.solo_done < 4)
    expected = dict(zip(PATTERN_FEATURES, (4 * triples, 4 * pairs, 4 * pairs), strict=True))
    expected["pairs by cards"] = 4 * max(pairs, 1)  # a single column stands for a pair
    expected |= {"point cards": 4, "supply": 4, "refills": 3, "board": 3}
    expected |= {"solo next": solo, "solo later": solo}
    counts = {name: len(indexes) for name, indexes in active_weights(game).items()}
    assert counts == dict.fromkeys(LAYOUT, 1) | expected


@pytest.mark.parametrize("rows", [["B.Y..", "RYBWP"], ["B.Y...", "RYBWPB"], ["..BY", "RYPB"]])
def test_mirror_images_share_their_weights(rows):
    def patterns(rows):
        rules, start = Rules(width=len(rows[0])), Position(runways=["/".join(rows)])
        found = active_weights(Game(seed=0, rules=rules, start=start))
        return [found[name] for name in PATTERN_FEATURES]

    assert patterns(rows) == patterns([row[::-1] for row in rows])
    assert patterns(rows) != patterns(rows[1:])


def test_the_features_see_the_top_of_a_high_runway():
    def triples(column):
        start = Position(runways=["/".join(f"{marble}.." for marble in column)])
        return active_weights(Game(seed=0, rules=Rules(width=3, height=9), start=start))["triples"]

    assert triples("BYBYBYB") == triples("BYBYBRP") != triples("RYBYBYB")


def test_an_unseen_point_card_is_estimated_as_the_median_of_its_tier():
    rules = Rules(stacks=[[[1, 1, 1, 1], [9, 2, 7, 2]], [[5] * 4, []], [[3] * 6, [8, 4, 6]]])
    setup, row = pack(Game(seed=0, rules=rules))
    stacks = [None] * 30
    estimate_stacks(as_plain(row), setup, stacks)
    columns = [[value for value in stacks[column::3] if value] for column in range(3)]
    assert columns == [[2, 2, 2, 2, -1], [-1], [3, 3, 6, 6, 6, -1]]


def test_the_expected_score_follows_the_point_cards():
    tenfold = Rules(stacks=[[[10 * v for v in tier] for tier in stack] for stack in Rules().stacks])
    usual, higher = (
        max(advise(Game(seed=0, rules=rules), 0).scores.values()) for rules in (Rules(), tenfold)
    )
    assert higher / usual == pytest.approx(10, abs=0.5)
