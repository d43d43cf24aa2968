"""The ways in which one turn is better than another. Each is a fact that the engine can check.

A weight is a rough worth in points, and only decides which fact is told. The weights are rounded
from a least-squares fit to the expert's own verdicts.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..engine.colors import JOKER
from ..engine.events import Popped
from .outcomes import Outcome
from .prospects import Prospect, walled_in

NOTABLE = 0.3  # a smaller loss is within the expert's own error
LEAST_WEIGHT = 0.25  # in points: a smaller difference explains nothing
LEAST_SHARE = 0.2  # of the loss that is to be explained
CLEAR_LEAD = 1.25  # counts of cards that lie closer than this factor convince nobody
MARBLE = 1.3  # the points that a marble or a token will bring, if there is time to pop it


class Difference(NamedTuple):
    """`better` and `worse` are what `kind` counts, for each of the two turns."""

    kind: str
    weight: float
    better: int
    worse: int


def main_differences(better: Outcome, worse: Outcome, loss: float) -> list[Difference]:
    """The one or two that matter most, or none if the coach cannot tell."""
    if better.game.turn == better.game.turns:
        return _at_the_end(better, worse)
    least = max(LEAST_WEIGHT, LEAST_SHARE * loss)
    now = _heaviest(_in_this_turn(better, worse))
    later = _heaviest(_in_the_next_turn(better, worse))
    found = now + later
    if sum(each.weight for each in found) < least:
        return []
    return [each for each in found if each.weight >= 0.6 * max(one.weight for one in found)]


def _heaviest(differences: Iterator[Difference]) -> list[Difference]:
    return sorted((each for each in differences if each.weight > 0), key=lambda d: -d.weight)[:1]


def _more(kind: str, each: float, better: int, worse: int) -> Difference:
    return Difference(kind, each * (better - worse), better, worse)


def _fewer(kind: str, each: float, better: int, worse: int) -> Difference:
    return Difference(kind, each * (worse - better), better, worse)


def _at_the_end(better: Outcome, worse: Outcome) -> list[Difference]:
    """In a player's last turn nothing counts but the solo cards and the final score."""
    if better.solo_done == len(better.game.solo_order) > worse.solo_done:
        return [_solo_cards(better, worse)]
    if better.score <= worse.score:
        return []
    stars = _more("stars", 1, better.stars, worse.stars)
    return [*_heaviest(iter([stars])), _more("final", 1, better.score, worse.score)]


def _solo_cards(better: Outcome, worse: Outcome) -> Difference:
    done = better.game.solo_done
    return _more("solo", 4, better.solo_done - done, worse.solo_done - done)


def _in_this_turn(better: Outcome, worse: Outcome) -> Iterator[Difference]:
    game = better.game
    marble = min(MARBLE, 1 / game.rules.divisor + 0.35 * (game.turns - game.turn))
    yield _solo_cards(better, worse)
    yield _more("stars", game.rules.star_points + 3, better.stars, worse.stars)
    yield _fewer("tip", marble, better.tipped, worse.tipped)
    yield _more("won", 1.3, better.tokens_won, worse.tokens_won)
    if better.tokens_held > worse.tokens_held:
        yield _fewer("spent", 0.5, better.tokens_spent, worse.tokens_spent)
    if better.card and worse.card:
        sizes = (sum(map(len, card.columns)) for card in (better.card, worse.card))
        yield _more("marbles", 0.8 * marble, *sizes)
    if better.points > worse.points and worse.is_exact:
        # Points are no gain in themselves: the other turn could still pop its marbles later.
        used = _marbles_used(better) - _marbles_used(worse)
        gain = better.points - worse.points - marble * used
        if (better.stars, better.tokens_won) <= (worse.stars, worse.tokens_won):
            yield Difference("points", gain, better.points, worse.points)


def _marbles_used(outcome: Outcome) -> int:
    return sum(popped.size for popped in outcome.events(Popped)) - outcome.tokens_won


def _in_the_next_turn(better: Outcome, worse: Outcome) -> Iterator[Difference]:
    yield from _room(better, worse)
    yield from _coming_cards(better, worse)
    if better.game.players == 1:  # another player might take the card
        yield from _face_up_cards(better, worse)
    jokers = (str(each.runway).count(JOKER) for each in (better, worse))
    yield _more("jokers", 0.5, *jokers)
    yield _fewer("walled", 0.2, walled_in(better.runway), walled_in(worse.runway))


def _room(better: Outcome, worse: Outcome) -> Iterator[Difference]:
    fitting = [each.coming(lambda card: card.fits) for each in (better, worse)]
    at_stake = MARBLE * worse.runway.marble_count * (_jam_risk(worse) - _jam_risk(better))
    weight = at_stake + 4 * (fitting[0] - fitting[1]) / len(better.pile)
    if _stays_open(better) and not _stays_open(worse):
        yield Difference("jam", weight, *fitting)
    elif fitting[0] > fitting[1]:
        yield Difference("fit", weight, *fitting)
    half = better.rules.width * better.rules.height / 2
    few, many = better.runway.marble_count, worse.runway.marble_count
    yield Difference("crowded", 0.5 * (many - max(few, half)), few, many)
    yield _fewer("full", 0.45, better.runway.room.count(0), worse.runway.room.count(0))


def _stays_open(outcome: Outcome) -> bool:
    return any(outcome.prospect(card).fits for card in outcome.staying.values())


def _jam_risk(outcome: Outcome) -> float:
    if _stays_open(outcome):
        return 0
    misfits = outcome.coming(lambda card: not card.fits) / len(outcome.pile)
    return misfits ** min(outcome.game.players, 2)


def _coming_cards(better: Outcome, worse: Outcome) -> Iterator[Difference]:
    """The most telling count of the pile's cards. It stands for all, so it has their weight."""
    game, size = better.game, better.rules.min_size
    tests: dict[str, tuple[float, Callable[[Prospect], bool]]] = {
        "pop": (1, lambda card: card.largest > 0),
        "large": (1.6, lambda card: card.largest > size),
        "huge": (1.5, lambda card: card.largest > size + 1),
        "chain": (6 if game.advanced else 0, lambda card: card.links > 1),
    }
    if better.solo_done == worse.solo_done < len(game.solo_order):
        wanted = game.solo_order[better.solo_done]
        tests["soloNext"] = 3, lambda card: wanted in card.large_colors
    counts = [
        _more(kind, all_cards / len(better.pile), better.coming(test), worse.coming(test))
        for kind, (all_cards, test) in tests.items()
    ]
    for telling in _heaviest(each for each in counts if each.better >= CLEAR_LEAD * each.worse):
        yield telling._replace(weight=sum(each.weight for each in counts))


def _face_up_cards(better: Outcome, worse: Outcome) -> Iterator[Difference]:
    ready = [[each.prospect(card) for card in each.staying.values()] for each in (better, worse)]
    high, low = (max((card.largest for card in cards), default=0) for cards in ready)
    size = better.rules.min_size
    yield Difference("ready", 0.8 * (min(high, size + 2) - max(low, size)), high, low)
    if better.game.advanced:
        chains = (any(card.links > 1 for card in cards) for cards in ready)
        yield _more("readyChain", 3, *chains)
