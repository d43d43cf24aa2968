"""The picture of a `Rules`: all components and numbers, to compare with a boxed game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.colors import COLORS, JOKER
from ..engine.display import as_svg
from ..engine.rules import (
    LEVELS,
    MAX_PLAYERS,
    Rules,
    column_label,
    deck,
    fresh_runway,
    house_rules,
    turns_for,
)
from ..locales import say
from .svg import BOLD, PAGE, PALETTE, box, card, marble, moved, picture, runway, size, text

_WIDTH, _MARGIN, _GAP = 720, 16, 8
_LETTER = 9  # the width to allow for a digit or a letter, in pixels
_MAX_MARBLES = 600  # a notebook stores the picture twice, and its PDF takes long with more
_CARD_SCALE = 0.6
_RUNWAY_ROOM = _WIDTH - 2 * _MARGIN, 400


class _Tile(NamedTuple):
    width: float
    height: float
    markup: str


@as_svg.register
def rules_picture(rules: Rules, language: str | None = None) -> str:
    """An SVG document with the marble cards, point cards, tokens, runway and other rules."""
    parts, description, y = [], [str(say("components.title", language))], 0.0
    for heading, blocks in _sections(rules, language):
        parts.append(text(_MARGIN, y + 30, heading, more=BOLD))
        y += 40
        for block in blocks:
            markup, height = _flow([_label(block)] if isinstance(block, str) else block)
            parts.append(moved(_MARGIN, y, markup))
            y += height + _GAP / 2
        description += [
            f"{each.rstrip('.')}." for each in (heading, *blocks) if isinstance(each, str)
        ]
    paper = box(0, 0, _WIDTH, y + _MARGIN, PAGE["paper"])
    return picture(_WIDTH, y + _MARGIN, " ".join(description), paper + "".join(parts))


def _sections(
    rules: Rules, language: str | None
) -> Iterator[tuple[str, Sequence[str | list[_Tile]]]]:
    """Yield each heading with what stands below it: lines of text, and lists of tiles."""

    def words(key: str, **values: object) -> str:
        return say(f"components.{key}", language, **values)

    def rule(name: str, value: object) -> str:
        return say(f"table.rule_{name}", language, n=value)

    cards = deck(rules)
    marbles = accumulate(sum(map(len, each.columns)) for each in cards)
    drawn = sum(total <= _MAX_MARBLES for total in marbles)
    blocks: list[str | list[_Tile]] = [list(map(_card, range(drawn), cards))]
    if drawn < len(cards):
        written = [_label(f"{n}: {cards[n]}", 100) for n in range(drawn, len(cards))]
        blocks += [words("as_letters", n=drawn), written]
    yield words("cards", n=len(cards)), blocks

    sizes, blocks = tuple(column_label(rules, column) for column in range(3)), []
    for label, (teal, orange) in zip(sizes, rules.stacks, strict=True):
        blocks.append(words("stack", size=label, teal=len(teal), orange=len(orange)))
        blocks.append(_point_cards("teal", teal) + _point_cards("orange", orange))
    yield words("stacks", n=sum(len(tier) for stack in rules.stacks for tier in stack)), blocks

    tokens = [
        _counted(_Tile(28, 28, marble(color.letter, 14, 14, 0.75)), count)
        for color, count in zip(COLORS, rules.tokens, strict=True)
    ]
    awards = words("awards", sizes=sizes, awards=rules.token_awards)
    yield words("tokens", n=sum(rules.tokens)), [tokens, awards]

    columns, rows = rule("width", rules.width), rule("height", rules.height)
    yield words("runway", columns=columns, rows=rows), [[_runway(fresh_runway(rules).rows)]]

    turns = tuple(turns_for(rules, players + 1) for players in range(MAX_PLAYERS))
    numbers = [
        words("turns", turns=turns),
        *([words("short_deck", turns=rules.turns)] if turns != rules.turns else []),
        words("divisor", n=rules.divisor),
        words("star", n=rules.star_points),
        words("solo", **dict(zip(LEVELS, rules.solo_targets, strict=True))),
    ]
    yield words("numbers"), numbers

    in_use = [rule(name, value) for name, value in house_rules(rules).items()]
    yield words("house_rules"), in_use or [words("none")]


def _flow(tiles: Iterable[_Tile]) -> tuple[str, float]:
    """Set tiles from left to right in as many lines as needed. Returns the markup and height."""
    parts, x, top, bottom = [], 0.0, 0.0, 0.0
    for width, height, markup in tiles:
        if x and x + width > _WIDTH - 2 * _MARGIN:
            x, top = 0, bottom + _GAP
        parts.append(moved(x, top, markup))
        x, bottom = x + width + _GAP, max(bottom, top + height)
    return "".join(parts), bottom


def _label(words: str, min_width: float = 0) -> _Tile:
    width = _LETTER * (len(words) + 0.6 * words.count(JOKER))  # W is the widest letter
    return _Tile(max(width, min_width), 16, text(0, 12, words))


def _card(number: int, face: Card) -> _Tile:
    """A marble card below its number. Cards up to three marbles wide line up in columns."""
    width, height = (_CARD_SCALE * side for side in size(face.rows))
    markup = text(2, 12, number, PAGE["muted"]) + moved(0, 16, card(face.rows), _CARD_SCALE)
    return _Tile(max(width, _CARD_SCALE * size(["..."])[0]) - 1, 16 + height, markup)


def _point_cards(tier: str, values: Sequence[int]) -> list[_Tile]:
    """One card for each value, with the number of its copies."""
    face = box(0, 1, 44, 26, PALETTE["tiers"][tier])
    number = partial(text, 22, 19, fill="#fff", more=f'text-anchor="middle" {BOLD}')
    copies = sorted(Counter(values).items())
    return [_counted(_Tile(44, 28, face + number(value)), count) for value, count in copies]


def _counted(tile: _Tile, count: int) -> _Tile:
    times = f"× {count}"
    markup = tile.markup + text(tile.width + 4, 19, times)
    return _Tile(tile.width + _LETTER * len(times) + _GAP, tile.height, markup)


def _runway(rows: Sequence[str]) -> _Tile:
    width, height = size(rows)
    scale = min(_CARD_SCALE, _RUNWAY_ROOM[0] / width, _RUNWAY_ROOM[1] / height)
    return _Tile(scale * width, scale * height, moved(0, 0, runway(rows), scale))
