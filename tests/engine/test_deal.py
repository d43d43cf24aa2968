"""Shuffling the piles, at the start and for an imagined game."""

from collections import Counter

import numpy as np
from games import played

from plopp_widget import Game, Position


def test_a_seed_gives_the_same_deal_in_every_release():
    game = Game(seed=7, solo="easy")
    assert list(map(str, game.cards)) == ["BYR", "PW", "RW"]
    assert game.board == ((3, 5, 5), (3, 4, 4), (3, 4, 4), (4, 3, 5))
    assert game.solo_order == ("blue", "yellow", "purple", "red")


def test_a_game_without_a_seed_gets_a_random_one():
    game = Game()
    assert game == Game(seed=game.seed)
    assert len({Game().seed for _ in range(5)}) > 1


def test_gone_cards_and_tokens_are_never_drawn_and_the_rest_is_shuffled_evenly():
    start = Position(gone_tokens=["red"] * 6 + ["blue"] * 7 + ["yellow"] * 7, gone_cards=["BY"])
    deals = [Game(seed=seed, start=start).to_dict()["deal"] for seed in range(800)]
    assert all("BY" not in deal["cards"][1:] for deal in deals)
    first = Counter(deal["tokens"][20] for deal in deals)
    assert first.keys() == {"red", "purple"}
    assert 70 < first["red"] < 130


def test_an_imagined_game_keeps_the_position_and_does_not_depend_on_the_real_piles():
    game = played(players=2, moves=12)
    data = game.to_dict()
    data["deal"]["cards"][20:] = data["deal"]["cards"][:19:-1]
    data["deal"]["tokens"][10:] = data["deal"]["tokens"][:9:-1]
    one, other = (g.imagine(np.random.default_rng(5)) for g in (game, Game.from_dict(data)))
    assert one == other != game
    assert (one.seed, one.cards, one.board, one.scores) == (
        None,
        game.cards,
        game.board,
        game.scores,
    )
    assert Game.from_dict(one.to_dict()) == one
