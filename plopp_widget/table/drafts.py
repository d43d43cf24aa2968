"""A position as the editor holds it while it is painted, when it may still be impossible."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict

from ..engine.cards import MAX_CARD_SIDE, Card, longest_side
from ..engine.checks import grid, integer, items
from ..engine.colors import COLORS, GAP, Color, color_name
from ..engine.points import ROWS
from ..engine.position import Position, gone_in, surplus
from ..engine.rules import FACE_UP, MAX_COUNT, MAX_PLAYERS, Rules, deck, fresh_runway
from ..engine.runway import Runway
from ..formats.objects import json_object
from ..game import Game
from ..locales import say

_LEAST_CARD_SIDE = 3  # of the square on which a card is painted


class DraftSeat(TypedDict):
    rows: Sequence[str]
    # How many of each colour.
    tokens: list[int]
    points: int
    stars: int


class Draft(TypedDict):
    seats: list[DraftSeat]
    # For each slot a square of rows, which is all gaps if the slot is empty.
    cards: list[list[str]]
    # By colour, then by column: a value and a tier.
    board: list[list[tuple[int, str]]]
    current: int
    turn: int
    turns: int
    advanced: bool
    solo: str | None
    soloOrder: Sequence[Color]
    soloDone: int
    # Places in the kit's deck.
    playedCards: list[int]
    # How many of each colour.
    spentTokens: list[int]
    # What had left each stack of point cards when the editor opened.
    gonePoints: Sequence[Sequence[int]]
    goal: int | str


class Kit(TypedDict):
    """What a position under these rules is made of."""

    freshRows: Sequence[str]
    deck: list[Sequence[str]]
    # For each column of the board: the teal values, and the orange ones.
    values: list[list[list[int]]]
    # By the number of players.
    turns: Sequence[int]
    minSize: int


def kit_for(rules: Rules) -> Kit:
    return {
        "freshRows": fresh_runway(rules).rows,
        "deck": [card.rows for card in deck(rules)],
        "values": [[sorted(set(tier)) for tier in stack] for stack in rules.stacks],
        "turns": rules.turns,
        "minSize": rules.min_size,
    }


def draft_of(game: Game, goal: int | str = 2) -> Draft:
    position, face_up = game.position(), [card for card in game.cards if card]
    played = Counter(surplus([Card.parse(card) for card in position.gone_cards], face_up))
    places = []
    for place, card in enumerate(deck(game.rules)):
        if played[card]:
            played[card] -= 1
            places.append(place)
    held = [color for tokens in game.tokens for color in tokens]
    side = max(longest_side((*game.rules.cards, *map(str, face_up))), _LEAST_CARD_SIDE)
    seats = zip(game.runways, game.tokens, position.points, game.stars, strict=True)
    rows = zip(game.board, game.tiers, strict=True)
    return {
        "seats": [
            {"rows": runway.rows, "tokens": _counts(tokens), "points": points, "stars": stars}
            for runway, tokens, points, stars in seats
        ],
        "cards": [_squared(card, side) for card in game.cards],
        "board": [list(zip(values, tiers, strict=True)) for values, tiers in rows],
        "current": game.current,
        "turn": game.turn,
        "turns": game.turns,
        "advanced": game.advanced,
        "solo": game.solo,
        "soloOrder": game.solo_order or COLORS,
        "soloDone": game.solo_done,
        "playedCards": places,
        "spentTokens": _counts(surplus(position.gone_tokens, held)),
        "gonePoints": position.gone_points,
        "goal": goal,
    }


def game_from_draft(given: object, rules: Rules, names: Sequence[str | None] | None = None) -> Game:
    """The cards and tokens that lie open are taken out of the piles, as at a real table."""
    draft = json_object(given, Draft.__required_keys__)
    seats = [
        json_object(seat, DraftSeat.__required_keys__)
        for seat in items("seats", draft["seats"], 1, MAX_PLAYERS)
    ]
    cards = [_trimmed(rows) for rows in items("cards", draft["cards"], FACE_UP)]
    tokens = [_colors(seat["tokens"]) for seat in seats]
    board = [items("board", row, 3) for row in items("board", draft["board"], ROWS)]
    solo = draft["solo"] if len(seats) == 1 else None
    position = Position(
        runways=[_at_rest(seat["rows"], player, rules) for player, seat in enumerate(seats)],
        tokens=tokens,
        points=[seat["points"] for seat in seats],
        stars=[seat["stars"] if draft["advanced"] else 0 for seat in seats],
        cards=cards,
        board=[[value for value, _ in row] for row in board],
        tiers=[[tier for _, tier in row] for row in board],
        turns=draft["turns"],
        turn=draft["turn"],
        current=draft["current"],
        gone_cards=_gone_cards(draft["playedCards"], cards, rules),
        gone_tokens=[color for each in (_colors(draft["spentTokens"]), *tokens) for color in each],
        solo=solo,
        solo_order=draft["soloOrder"] if solo else (),
        solo_done=draft["soloDone"] if solo else 0,
    )
    position = _with_known_stacks(position, draft["gonePoints"], rules)
    names = names if names and len(names) == len(seats) else None
    return Game(start=position, advanced=draft["advanced"], rules=rules, names=names)


def _counts(tokens: Sequence[Color | str]) -> list[int]:
    return [tokens.count(color) for color in COLORS]


def _colors(counts: object) -> list[Color]:
    pairs = zip(COLORS, items("tokens", counts, len(COLORS)), strict=True)
    return [color for color, n in pairs for _ in range(integer("tokens", n, 0, MAX_COUNT))]


def _squared(card: Card | None, side: int) -> list[str]:
    rows = card.rows if card else ()
    return [row.ljust(side, GAP) for row in [""] * (side - len(rows)) + list(rows)]


def _trimmed(square: Any) -> Card | None:
    rows = grid("card", "/".join(square), MAX_CARD_SIDE)
    cells = [(r, c) for r, row in enumerate(rows) for c, marble in enumerate(row) if marble != GAP]
    if not cells:
        return None
    (top, left), (bottom, right) = (map(end, zip(*cells, strict=True)) for end in (min, max))
    return Card("/".join(row[left : right + 1] for row in rows[top : bottom + 1]))


def _at_rest(rows: Any, player: int, rules: Rules) -> Runway:
    runway = Runway("/".join(rows))
    for found in runway.sets(rules.min_size):
        seat, color = say("seats.player", n=player + 1), color_name(found.color)
        raise ValueError(say("editor_problem.set_stands", seat=seat, n=found.size, color=color))
    return runway


def _gone_cards(played: object, face_up: Sequence[Card | None], rules: Rules) -> list[Card]:
    """A painted card counts as the deck's, if that still has one like it, turned any way."""
    cards = deck(rules)
    places = {integer("a card", n, 0, len(cards) - 1) for n in items("cards", played, 0, MAX_COUNT)}
    for card in filter(None, face_up):
        turned = [card.turned(rotation) for rotation in (0, 90, 180, 270)]
        alike = (n for look in turned for n, each in enumerate(cards) if each == look)
        places.update([n for n in alike if n not in places][:1])
    return [cards[place] for place in places]


def _with_known_stacks(position: Position, known: object, rules: Rules) -> Position:
    """A column keeps its stack if its cards can have come from that. Else few have left it."""
    stacks = [[card.value for card in stack] for stack in gone_in(position, rules).stacks]
    for column, values in enumerate(items("gonePoints", known, len(stacks))):
        trial = [*stacks[:column], values, *stacks[column + 1 :]]
        with suppress(ValueError):
            gone_in(replace(position, gone_points=trial), rules)
            stacks = trial
    return replace(position, gone_points=stacks)
