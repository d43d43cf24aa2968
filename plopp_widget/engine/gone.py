"""What a position says has left the piles, checked against what the rules put in them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from ..locales import say
from .cards import Card
from .colors import COLORS, Color, color_name
from .points import TIERS, PointCard, PointColumn, stack_of
from .position import Position
from .rules import Rules, deck

T = TypeVar("T")


class Gone(NamedTuple):
    cards: tuple[Card, ...] = ()
    tokens: tuple[Color, ...] = ()
    stacks: tuple[tuple[PointCard, ...], ...] = ((), (), ())
    board: tuple[PointColumn, ...] = ()  # empty if the position leaves it to the deal


def gone_in(start: Position, rules: Rules) -> Gone:
    cards, tokens = tuple(map(Card.parse, start.gone_cards)), tuple(map(Color, start.gone_tokens))
    for card in surplus(cards, deck(rules)):
        raise ValueError(say("setup.gone_card", card=card, n=deck(rules).count(card)))
    for color, count in zip(COLORS, rules.tokens, strict=True):
        if tokens.count(color) > count:
            name, given = color_name(color), tokens.count(color)
            raise ValueError(say("setup.gone_token", color=name, given=given, count=count))
    if not start.board:
        return Gone(cards, tokens)
    stacks, board = zip(*(_column(start, rules, column) for column in range(3)), strict=True)
    return Gone(cards, tokens, stacks, board)


def surplus(things: Sequence[T], stock: Iterable[T]) -> list[T]:
    """Those of `things` that `stock` has too few of."""
    return list((Counter(things) - Counter(stock)).elements()) if things else []


def without(pile: Iterable[T], gone: Iterable[T]) -> list[T]:
    rest = list(pile)
    for thing in gone:
        rest.remove(thing)
    return rest


def _column(
    start: Position, rules: Rules, column: int
) -> tuple[tuple[PointCard, ...], PointColumn]:
    """The cards that have left one stack, and those of them that lie on the board."""
    teal, orange = rules.stacks[column]
    name = f"{rules.min_size + column}{'+' * (column == 2)}"
    source = stack_of(teal, orange)
    if start.gone_points:
        gone = start.gone_points[column]
        gone_teal, gone_orange = (
            (teal, surplus(gone, teal)) if len(gone) > len(teal) else (gone, ())
        )
        for value in surplus(gone, [*teal, *orange]):
            raise ValueError(say("setup.gone_points", column=name, value=value))
        if surplus(gone_teal, teal) or surplus(gone_teal, gone):
            raise ValueError(say("setup.teal_first", column=name))
        source = stack_of(sorted(gone_teal), sorted(gone_orange))
    cards, left = list[PointCard](), list(source)
    for row in reversed(range(len(start.board))):  # older cards lie lower, and teal ones are older
        value, tier = start.board[row][column], start.tiers and start.tiers[row][column]
        matching = [card for card in left if card.value == value and tier in ((), card.tier)]
        if not matching:
            key = "setup.board_not_gone" if start.gone_points else "setup.board_value"
            stock = tuple(card.value for card in source if tier in ((), card.tier))
            shade = say(f"colors.{tier}_card") if tier else say("colors.any_card")
            raise ValueError(say(key, column=name, value=value, card=shade, stock=stock or "–"))
        card = matching[-1] if cards and cards[0].tier == "orange" else matching[0]
        left.remove(card)
        cards.insert(0, card)
    if not start.gone_points:  # as few as can be
        shown = [sorted(c.value for c in cards if c.tier == tier) for tier in TIERS]
        source = stack_of(sorted(teal) if shown[1] else shown[0], shown[1])
    return source, PointColumn(tuple(cards), len(source))
