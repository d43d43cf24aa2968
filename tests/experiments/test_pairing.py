"""Which changes of the rules keep a seed's piles in their order, as docs/experiments.md says."""

import pytest

from plopp_widget import Game, Rules
from plopp_widget.game import record_of

CARDS, STACKS = Rules().cards, Rules().stacks
PILES = {"cards", "stacks", "tokens"}


def deal(seed, players=1, advanced=False, **rules):
    return record_of(Game(players, seed=seed, advanced=advanced, rules=Rules(**rules))).setup.deal


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"width": 6, "height": 5, "min_size": 4, "divisor": 2, "turns": [5] * 4}, PILES),
        ({"token_awards": (0, 0, 0), "star_points": 9, "players": 3, "advanced": True}, PILES),
        ({"diagonals": True, "pop_together": True, "face_up": 5}, PILES),
        ({"cards": CARDS[::-1]}, {"stacks", "tokens"}),
        ({"cards": CARDS[:-1]}, set()),
        ({"cards": [*CARDS, "W"]}, set()),
        ({"stacks": [*STACKS[:2], [STACKS[2][0], STACKS[2][1][1:]]]}, {"cards"}),
        ({"tokens": (7, 7, 7, 6)}, {"cards", "stacks"}),
    ],
)
def test_a_change_keeps_these_piles_and_shuffles_the_others_anew(change, kept):
    for seed in range(10):
        usual, other = deal(seed), deal(seed, **change)
        assert {pile for pile in PILES if getattr(usual, pile) == getattr(other, pile)} == kept


def test_a_deck_that_lacks_one_card_has_little_in_common_with_the_whole_one():
    pairs = [zip(deal(n).cards, deal(n, cards=CARDS[:-1]).cards, strict=False) for n in range(50)]
    same = [usual == other for pair in pairs for usual, other in pair]
    assert sum(same) / len(same) < 0.2


def test_a_card_that_is_replaced_in_its_place_leaves_all_else_as_it_was():
    for seed in range(10):
        usual, other = deal(seed), deal(seed, cards=[*CARDS[:17], "W", *CARDS[18:]])
        expected = ["W" if str(card) == CARDS[17] else str(card) for card in usual.cards]
        assert list(map(str, other.cards)) == expected
        assert (other.stacks, other.tokens) == (usual.stacks, usual.tokens)
