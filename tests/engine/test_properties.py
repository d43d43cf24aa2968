"""Properties that hold after every move of random games, in every variant."""

import random
from itertools import groupby

import pytest
from games import HOUSE_RULES, VARIANTS
from hypothesis import given, settings
from hypothesis import strategies as st

from plopp_widget import Drop, Game, IllegalMove, Pop, Runway, Take
from plopp_widget.engine.turn import sets_under

every_variant = pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
seeds = st.integers(0, 2**64 - 1)


def visible_state(game):
    names = "runways cards board tiers tokens stars scores pops current turn over solo_done"
    return [getattr(game, name) for name in names.split()], game.legal_moves()


def marbles(game):
    return sum(runway.marble_count for runway in game.runways)


@every_variant
@settings(max_examples=8)
@given(seed=seeds)
def test_invariants_hold_after_every_move_and_every_game_ends(options, seed):
    check_invariants(options, seed)


@pytest.mark.parametrize("options", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_they_hold_under_all_house_rules_and_each_position_can_be_saved(options):
    game = check_invariants(options, seed=5)
    for number in range(len(game.moves)):
        moment = game.at(number)
        again = Game(start=moment.position(), rules=game.rules, advanced=True)
        saved = Game(again.share_code())
        assert (saved.position(), saved.legal_moves()) == (moment.position(), moment.legal_moves())
    assert Game.from_dict(game.to_dict()) == game


def check_invariants(options, seed):
    game, rng = Game(seed=seed, **options), random.Random(seed)
    for _ in range(400):
        if game.over:
            break
        before, count, move = visible_state(game), marbles(game), rng.choice(game.legal_moves())
        previewed, events = game.preview(move), game.play(move)
        after = visible_state(game)

        for runway in game.runways:
            assert Runway.parse(str(runway)) == runway  # parse refuses a marble that floats
        choosing = any(isinstance(option, Pop | Take) for option in game.legal_moves())
        assert choosing or not any(sets_under(game.rules, runway) for runway in game.runways)
        assert len(set(game.legal_moves())) == len(game.legal_moves())
        landed = sum(len(getattr(event, "marbles", ())) for event in events)
        popped = [event for event in events if hasattr(event, "link")]
        waves = [list(wave) for pops, wave in groupby(events, popped.__contains__) if pops]
        gone = sum(len({cell for event in wave for cell in event.cells}) for wave in waves)
        assert hasattr(events[0], "cell") or marbles(game) == count + landed - gone
        assert [event for event in previewed if hasattr(event, "link")] == popped

        assert (game.undo(), visible_state(game)) == (move, before)
        assert (game.redo(), visible_state(game)) == (events, after)
    assert game.over
    return game


@every_variant
@settings(max_examples=5)
@given(seed=seeds, length=st.integers(0, 60))
def test_a_save_and_a_share_code_return_the_same_game(options, seed, length):
    game, rng = Game(seed=seed, **options), random.Random(seed)
    while not game.over and len(game.moves) < length:
        game.play(rng.choice(game.legal_moves()))
    for other in Game.from_dict(game.to_dict()), Game(game.share_code()):
        assert (other, visible_state(other), other.seed) == (game, visible_state(game), seed)


@every_variant
def test_the_legal_drops_are_those_that_fit(options):
    game, rng = Game(seed=2, **options), random.Random(2)
    while not game.over:
        legal = game.legal_moves()
        if not isinstance(legal[0], Pop | Take):
            runway, fitting = game.runways[game.current], []
            for slot, card in enumerate(game.cards):
                for rotation in 0, 90, 180, 270:
                    for column in range(runway.width):
                        try:
                            runway.drop(card, rotation, column)
                        except IllegalMove:
                            continue
                        fitting.append(Drop(slot, rotation, column))
            assert [move for move in legal if isinstance(move, Drop)] == fitting
        game.play(rng.choice(legal))
