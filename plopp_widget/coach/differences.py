"""Find the facts that make one turn better than another. The engine can check each of them.

Each difference has a weight, which is its rough worth in points. The weights only decide which
facts the coach mentions. They are rounded from a least-squares fit to the expert's evaluations.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..engine.colors import JOKER
from ..engine.events import Popped
from ..engine.runway import Runway
from .turn_results import CardPotential, TurnResult

MIN_NOTABLE_LOSS = 0.3  # in points: a smaller loss is within the expert's own error
_MIN_WEIGHT = 0.25  # differences that weigh less in total explain nothing
_MIN_SHARE_OF_LOSS = 0.2  # nor do those that weigh less than this share of the loss
_MIN_SHARE_OF_HEAVIEST = 0.6  # a second difference is mentioned if it weighs this much of the first
_MIN_COUNT_RATIO = 1.25  # two counts of cards are mentioned only if they differ by this factor
_MARBLE_POINTS = 1.3  # what a marble or a token will score, if there is time to pop it


class Difference(NamedTuple):
    """One quantity in which two turns differ."""

    kind: str  # names the quantity, and its sentences under [reason] in the language files
    weight: float  # positive if the difference favours the better turn
    better: int  # the quantity in the better turn
    worse: int  # the quantity in the worse turn


def main_differences(better: TurnResult, worse: TurnResult, loss: float) -> list[Difference]:
    """Return the one or two differences that best explain `loss`, or none if nothing does."""
    if better.game.turn == better.game.turns:
        return _last_turn_differences(better, worse)
    found = [
        *_heaviest(_this_turn_differences(better, worse)),
        *_heaviest(_next_turn_differences(better, worse)),
    ]
    weights = [each.weight for each in found]
    if sum(weights) < max(_MIN_WEIGHT, _MIN_SHARE_OF_LOSS * loss):
        return []
    return [each for each in found if each.weight >= _MIN_SHARE_OF_HEAVIEST * max(weights)]


def _heaviest(differences: Iterable[Difference]) -> list[Difference]:
    """Return a list of the one heaviest difference, or an empty list if no weight is positive."""
    return sorted((each for each in differences if each.weight > 0), key=lambda d: -d.weight)[:1]


def _more(kind: str, unit_weight: float, better: int, worse: int) -> Difference:
    """A difference in a quantity of which more is better."""
    return Difference(kind, unit_weight * (better - worse), better, worse)


def _fewer(kind: str, unit_weight: float, better: int, worse: int) -> Difference:
    """A difference in a quantity of which less is better."""
    return Difference(kind, unit_weight * (worse - better), better, worse)


# What the turn itself achieves


def _last_turn_differences(better: TurnResult, worse: TurnResult) -> list[Difference]:
    """In a player's last turn, only the solo cards and the final score count."""
    if better.solo_done == len(better.game.solo_order) > worse.solo_done:
        return [_solo_card_difference(better, worse)]
    if better.score <= worse.score:
        return []
    stars = _more("stars", 1, better.stars, worse.stars)
    return [*_heaviest([stars]), _more("final", 1, better.score, worse.score)]


def _solo_card_difference(better: TurnResult, worse: TurnResult) -> Difference:
    done_before = better.game.solo_done
    return _more("solo", 4, better.solo_done - done_before, worse.solo_done - done_before)


def _this_turn_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    game = better.game
    # Near the end there is little time to pop a marble, so its worth falls to that of a leftover.
    marble_points = min(_MARBLE_POINTS, 1 / game.rules.divisor + 0.35 * (game.turns - game.turn))
    yield _solo_card_difference(better, worse)
    yield _more("stars", game.rules.star_points + 3, better.stars, worse.stars)
    yield _fewer("tip", marble_points, better.marbles_tipped, worse.marbles_tipped)
    yield _more("won", _MARBLE_POINTS, better.tokens_won, worse.tokens_won)
    if better.tokens_held > worse.tokens_held:
        yield _fewer("spent", 0.5, better.tokens_spent, worse.tokens_spent)
    if better.card and worse.card:
        sizes = (sum(map(len, card.columns)) for card in (better.card, worse.card))
        yield _more("marbles", 0.8 * marble_points, *sizes)
    wins_more = (better.stars, better.tokens_won) > (worse.stars, worse.tokens_won)
    if better.points > worse.points and worse.is_exact and not wins_more:
        # Subtract the marbles that the points cost: the worse turn can still pop them later.
        extra_marbles = _marbles_used(better) - _marbles_used(worse)
        gain = better.points - worse.points - marble_points * extra_marbles
        yield Difference("points", gain, better.points, worse.points)


def _marbles_used(turn: TurnResult) -> int:
    """Count the marbles that pop, less one for each token that is won."""
    return sum(popped.size for popped in turn.events(Popped)) - turn.tokens_won


# What the turn leaves for the next one


def _next_turn_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    yield from _room_differences(better, worse)
    yield from _pile_differences(better, worse)
    if better.game.players == 1:  # otherwise another player might take the face-up card first
        yield from _face_up_differences(better, worse)
    jokers = (str(each.runway).count(JOKER) for each in (better, worse))
    yield _more("jokers", 0.5, *jokers)
    yield _fewer("walled", 0.2, _count_walled_in(better.runway), _count_walled_in(worse.runway))


def _room_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    fitting = [each.count_in_pile(lambda card: card.fits) for each in (better, worse)]
    extra_risk = _jam_risk(worse) - _jam_risk(better)
    tip_cost = _MARBLE_POINTS * worse.runway.marble_count * extra_risk
    weight = tip_cost + 4 * (fitting[0] - fitting[1]) / len(better.pile)
    if _face_up_card_fits(better) and not _face_up_card_fits(worse):
        yield Difference("jam", weight, *fitting)
    elif fitting[0] > fitting[1]:
        yield Difference("fit", weight, *fitting)
    # Only the marbles beyond half of the runway make it crowded.
    half = better.rules.width * better.rules.height / 2
    few, many = better.runway.marble_count, worse.runway.marble_count
    yield Difference("crowded", 0.5 * (many - max(few, half)), few, many)
    yield _fewer("full", 0.45, better.runway.room.count(0), worse.runway.room.count(0))


def _face_up_card_fits(turn: TurnResult) -> bool:
    return any(turn.potential(card).fits for card in turn.cards_left.values())


def _jam_risk(turn: TurnResult) -> float:
    """Estimate the chance that no card fits next turn. With opponents, assume two new cards."""
    if _face_up_card_fits(turn):
        return 0
    share_not_fitting = turn.count_in_pile(lambda card: not card.fits) / len(turn.pile)
    return share_not_fitting ** min(turn.game.players, 2)


def _pile_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    """Compare how many cards in the pile could pop a set, a large set, a chain and so on.

    These counts rise and fall together, so only the heaviest of those that differ clearly is
    yielded. It gets the total weight of all the counts.
    """
    game, size = better.game, better.rules.min_size
    # For each kind: its worth in points if every card in the pile passed, and the test.
    tests: dict[str, tuple[float, Callable[[CardPotential], bool]]] = {
        "pop": (1, lambda card: card.largest_set > 0),
        "large": (1.6, lambda card: card.largest_set > size),
        "huge": (1.5, lambda card: card.largest_set > size + 1),
        "chain": (6 if game.advanced else 0, lambda card: card.longest_chain > 1),
    }
    if better.solo_done == worse.solo_done < len(game.solo_order):
        next_color = game.solo_order[better.solo_done]
        tests["soloNext"] = 3, lambda card: next_color in card.large_set_colors
    counts = [
        _more(kind, worth / len(better.pile), better.count_in_pile(test), worse.count_in_pile(test))
        for kind, (worth, test) in tests.items()
    ]
    clear = [each for each in counts if each.better >= _MIN_COUNT_RATIO * each.worse]
    for heaviest in _heaviest(clear):
        yield heaviest._replace(weight=sum(each.weight for each in counts))


def _face_up_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    """Compare what the cards that stay face up could pop next turn."""
    potentials = [list(map(each.potential, each.cards_left.values())) for each in (better, worse)]
    high, low = (max((card.largest_set for card in cards), default=0) for cards in potentials)
    size = better.rules.min_size
    yield Difference("ready", 0.8 * (min(high, size + 2) - max(low, size)), high, low)
    if better.game.advanced:
        can_chain = (any(card.longest_chain > 1 for card in cards) for cards in potentials)
        yield _more("readyChain", 3, *can_chain)


def _count_walled_in(runway: Runway) -> int:
    """Count the coloured marbles whose group has no gap beside it or above it."""
    gaps = {(row, column) for column, room in enumerate(runway.room) for row in range(room)}
    return sum(
        runway[cell] == group.color.letter
        for group in runway.sets(1)
        if gaps.isdisjoint(
            (row - up, column + right)
            for row, column in group.cells
            for up, right in ((1, 0), (0, -1), (0, 1))
        )
        for cell in group.cells
    )
