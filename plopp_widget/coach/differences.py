"""Find the facts that make one turn better than another. The engine can check each of them.

Every difference is a net advantage: it is left out if the worse turn makes up for it in kind, for
example with tokens that it keeps, or by popping at once the set that the better turn prepares.

Each difference has a weight, which is its rough worth in points. The weights only decide which
facts the coach mentions. They are rounded from a least-squares fit to the expert's evaluations.
"""

from collections.abc import Callable, Iterable, Iterator
from operator import methodcaller
from typing import NamedTuple

from ..engine.colors import COLORS, JOKER
from ..engine.runway import neighbours
from .outlook import CardPotential, CardTest, Outlook
from .turn_results import TurnResult

MIN_NOTABLE_LOSS = 0.3  # in points: a smaller loss is within the expert's own error
SET_KINDS = "pop", "large", "huge"  # pile cards that pop a set with 0, 1 or 2 marbles to spare
_MIN_WEIGHT = 0.25  # differences that weigh less in total explain nothing
_MIN_SHARE_OF_LOSS = 0.2  # nor do those that weigh less than this share of the loss
_MIN_SHARE_OF_HEAVIEST = 0.6  # a second difference is mentioned if it weighs this much of the first
_MIN_COUNT_RATIO = 1.25  # two counts of cards are mentioned only if they differ by this factor
_MIN_COUNT_GAP = 2  # and by this many cards
_MARBLE_POINTS = 1.3  # what a marble or a token will score, if there is time to pop it
_SAVED_TOKEN_POINTS = 0.5  # how much more a token is worth than the marble that it becomes


class Difference(NamedTuple):
    """One quantity in which two turns differ."""

    kind: str  # names the quantity, and its sentences under [reason] in the language files
    weight: float  # positive if the difference favours the better turn
    better: int  # the quantity in the better turn
    worse: int  # the quantity in the worse turn


def main_differences(better: TurnResult, worse: TurnResult, loss: float) -> list[Difference]:
    """Return the one or two differences that best explain `loss`, or none if nothing does.

    The first is the one to lead with.
    """
    if better.game.turn == better.game.turns:
        return _last_turn_differences(better, worse)
    found = [
        *_heaviest(_this_turn_differences(better, worse)),
        *_heaviest(_next_turn_differences(better, worse)),
    ]
    if sum(each.weight for each in found) < max(_MIN_WEIGHT, _MIN_SHARE_OF_LOSS * loss):
        return []
    found.sort(key=lambda each: -each.weight)
    return [each for each in found if each.weight >= _MIN_SHARE_OF_HEAVIEST * found[0].weight]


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
    final = _more("final", 1, better.score, worse.score + worse.unseen_points)
    if final.weight <= 0:
        return []
    return [*_heaviest([_more("stars", 1, better.stars, worse.stars)]), final]


def _solo_card_difference(better: TurnResult, worse: TurnResult) -> Difference:
    done_before = better.game.solo_done
    return _more("solo", 4, better.solo_done - done_before, worse.solo_done - done_before)


def _this_turn_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    game = better.game
    # Near the end there is little time to pop a marble, so its worth falls to that of a leftover.
    marble_points = min(_MARBLE_POINTS, 1 / game.rules.divisor + 0.35 * (game.turns - game.turn))
    tokens = _token_difference(better, worse)
    yield _solo_card_difference(better, worse)
    yield _more("stars", game.rules.star_points + 3, better.stars, worse.stars)
    yield tokens
    if _loses_less_by_tipping(better, worse):
        yield _fewer("tip", marble_points, better.marbles_tipped, worse.marbles_tipped)
    large, small = _card_size(better), _card_size(worse)
    extra_marbles = min(large - small, _marbles_gained(better) - _marbles_gained(worse))
    yield Difference("marbles", 0.8 * marble_points * extra_marbles, large, small)
    wins_more = better.stars > worse.stars or tokens.kind == "won"
    if not wins_more:  # a star or a token says more than the points that come with it
        yield from _point_differences(better, worse, marble_points)


def _token_difference(better: TurnResult, worse: TurnResult) -> Difference:
    """Compare the tokens held after the turns. The kind says where the extra ones come from."""
    extra = better.tokens_held - worse.tokens_held
    won = max(0, min(extra, better.tokens_won - worse.tokens_won))
    weight = _MARBLE_POINTS * won + _SAVED_TOKEN_POINTS * (extra - won)
    return Difference("won" if won else "spent", weight, better.tokens_held, worse.tokens_held)


def _loses_less_by_tipping(better: TurnResult, worse: TurnResult) -> bool:
    """Whether the marbles saved outnumber the tokens that they cost, and can stay next turn."""
    saved = worse.marbles_tipped - better.marbles_tipped
    if saved <= max(0, worse.tokens_held - better.tokens_held):
        return False
    return Outlook(better).count_all(_fits) > 0


def _point_differences(
    better: TurnResult, worse: TurnResult, marble_points: float
) -> Iterator[Difference]:
    """Compare the points, if the better turn is ahead whatever the unseen point cards are."""
    most = worse.points + worse.unseen_points
    if better.points > most and better.score > worse.score + worse.unseen_points:
        # Subtract the marbles that the points cost: the worse turn can still pop them later.
        cost = marble_points * (_marbles_used(better) - _marbles_used(worse))
        yield Difference("points", better.points - most - cost, better.points, most)


def _card_size(turn: TurnResult) -> int:
    return sum(map(len, turn.card.columns)) if turn.card else 0


def _marbles_gained(turn: TurnResult) -> int:
    """Count the card's marbles and the tokens won, less the marbles that are tipped out."""
    return _card_size(turn) + turn.tokens_won - turn.marbles_tipped


def _marbles_used(turn: TurnResult) -> int:
    """Count the marbles that pop, less one for each token that is won."""
    return turn.marbles_popped - turn.tokens_won


# What the turn leaves for the next one


def _next_turn_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    # If the worse turn keeps a token more, it may use one. Several would take too long to try.
    spare_tokens = worse.tokens_held - better.tokens_held
    if spare_tokens <= 1:
        outlooks = Outlook(better), Outlook(worse, use_token=spare_tokens == 1)
        yield from _fit_differences(*outlooks)
        yield from _pile_differences(*outlooks)
        if better.game.players == 1:  # otherwise another player might take the face-up card first
            yield from _face_up_differences(*outlooks)
    yield from _room_differences(better, worse)
    if _count_open_jokers(better) > _count_open_jokers(worse):
        yield _more("jokers", 0.5, *(str(each.runway).count(JOKER) for each in (better, worse)))
    yield _fewer("walled", 0.2, _count_walled_in(better), _count_walled_in(worse))


def _fits(card: CardPotential) -> bool:
    return card.fits


def _can_chain(card: CardPotential) -> bool:
    return card.longest_chain > 1


def _leads(better: Outlook, worse: Outlook, measure: Callable[[Outlook], int]) -> bool:
    """Whether `measure` is higher after the better turn.

    If both turns keep a token, it must also be higher when each may use one.
    """
    if measure(better) <= measure(worse):
        return False
    both_keep_one = better.turn.tokens_held and worse.turn.tokens_held
    return not both_keep_one or measure(better.with_token) > measure(worse.with_token)


def _is_ahead(better: Outlook, worse: Outlook, test: CardTest) -> bool:
    """Whether more cards pass `test` after the better turn, even with those that stay face up."""
    return _leads(better, worse, lambda each: each.count_all(test))


def _is_sure(outlook: Outlook, test: CardTest) -> bool:
    """Whether a card that passes `test` stays face up, whichever cards the opponents take."""
    return outlook.count_face_up(test) >= outlook.turn.game.players


def _fit_differences(better: Outlook, worse: Outlook) -> Iterator[Difference]:
    high, low = better.count_in_pile(_fits), worse.count_in_pile(_fits)
    if high < low or not _is_ahead(better, worse, _fits):
        return
    if _is_sure(worse, _fits) and not _is_sure(better, _fits):
        return
    extra_risk = _jam_risk(worse) - _jam_risk(better)
    tip_cost = _MARBLE_POINTS * worse.turn.runway.marble_count * extra_risk
    weight = tip_cost + 4 * (high - low) / len(better.pile)
    avoids_jam = better.count_face_up(_fits) and _jam_risk(worse)
    if avoids_jam and better.turn.marbles_tipped <= worse.turn.marbles_tipped:
        yield Difference("jam", weight, high, low)
    elif high > low:
        yield Difference("fit", weight, high, low)


def _jam_risk(outlook: Outlook) -> float:
    """Estimate the chance that no card fits next turn.

    With opponents, assume two new cards, unless only one lies face up.
    """
    if outlook.count_face_up(_fits):
        return 0
    share_not_fitting = 1 - outlook.count_in_pile(_fits) / len(outlook.pile)
    return share_not_fitting ** min(outlook.turn.game.players, outlook.turn.rules.face_up, 2)


def _room_differences(better: TurnResult, worse: TurnResult) -> Iterator[Difference]:
    """Compare the free places and the full columns, unless fewer cards could use the room."""
    if Outlook(better).count_in_pile(_fits) < Outlook(worse).count_in_pile(_fits):
        return
    # Only the marbles beyond half of the runway make it crowded.
    half = better.rules.width * better.rules.height / 2
    few, many = better.runway.marble_count, worse.runway.marble_count
    yield Difference("crowded", 0.5 * (many - max(few, half)), few, many)
    yield _fewer("full", 0.45, better.runway.room.count(0), worse.runway.room.count(0))


def _pile_differences(better: Outlook, worse: Outlook) -> Iterator[Difference]:
    """Compare how many cards in the pile could pop a set, a large set, a chain and so on.

    These counts rise and fall together, so only the heaviest of those that differ clearly is
    yielded. It gets the total weight of all the counts. A count is left out if the worse turn
    already does more of what those cards could do, or is sure to do it next turn.
    """
    game, size, solo_done = better.turn.game, better.turn.rules.min_size, better.turn.solo_done
    # For each kind: its worth in points if every card in the pile passed, and the test.
    tests: dict[str, tuple[float, CardTest]] = {
        "pop": (1, lambda card: card.largest_set > 0),
        "large": (1.6, lambda card: card.largest_set > size),
        "huge": (1.5, lambda card: card.largest_set > size + 1),
        "chain": (6 if game.advanced else 0, _can_chain),
    }
    if solo_done == worse.turn.solo_done < len(game.solo_order):
        next_color = game.solo_order[solo_done]
        tests["soloNext"] = 3, lambda card: next_color in card.large_set_colors
    counts = [
        _more(kind, worth / len(better.pile), better.count_in_pile(test), worse.count_in_pile(test))
        for kind, (worth, test) in tests.items()
    ]
    clear = [
        each
        for each in counts
        if each.better >= max(_MIN_COUNT_RATIO * each.worse, each.worse + _MIN_COUNT_GAP)
        and _is_ahead(better, worse, tests[each.kind][1])
        and not _is_sure(worse, tests[each.kind][1])
        and _achieved(better.turn, each.kind) >= _achieved(worse.turn, each.kind)
        and _leads(better, worse, methodcaller("count_in_pile", tests[each.kind][1]))
    ]
    for heaviest in _heaviest(clear):
        yield heaviest._replace(weight=sum(each.weight for each in counts))


def _achieved(turn: TurnResult, kind: str) -> int:
    """How often the turn itself does what a card of this kind could do next turn."""
    if kind in SET_KINDS:
        return turn.count_sets(turn.rules.min_size + SET_KINDS.index(kind))
    return turn.stars if kind == "chain" else turn.solo_done


def _face_up_differences(better: Outlook, worse: Outlook) -> Iterator[Difference]:
    """Compare what the face-up cards could pop next turn, unless the worse turn pops it at once."""
    size = better.turn.rules.min_size

    def largest_set(outlook: Outlook) -> int:
        return max((card.largest_set for card in outlook.face_up.values()), default=0)

    high, low = largest_set(better), largest_set(worse)
    counted = min(high, size + 2)  # a still larger set wins no more
    is_ahead = _leads(better, worse, lambda outlook: min(largest_set(outlook), size + 2))
    if is_ahead and better.turn.count_sets(counted) >= worse.turn.count_sets(counted):
        yield Difference("ready", 0.8 * (counted - max(low, size)), high, low)
    chain_is_an_advantage = better.turn.game.advanced and better.turn.stars >= worse.turn.stars
    if chain_is_an_advantage and _leads(
        better, worse, lambda outlook: outlook.count_face_up(_can_chain) > 0
    ):
        yield _more("readyChain", 3, 1, 0)


def _count_walled_in(turn: TurnResult) -> int:
    """Count the coloured marbles that no new marble can join."""
    coloured = sum(str(turn.runway).count(color.letter) for color in COLORS)
    return coloured - sum(turn.runway[cell] != JOKER for cell in _open_cells(turn))


def _count_open_jokers(turn: TurnResult) -> int:
    return sum(turn.runway[cell] == JOKER for cell in _open_cells(turn))


def _open_cells(turn: TurnResult) -> set[tuple[int, int]]:
    """The cells of the groups that touch a gap after the turn."""
    runway, diagonals = turn.runway, turn.rules.diagonals
    gaps = {(row, column) for column, room in enumerate(runway.room) for row in range(room)}
    return {
        cell
        for group in runway.sets(1, diagonals)
        if any(not gaps.isdisjoint(neighbours(cell, diagonals)) for cell in group.cells)
        for cell in group.cells
    }
