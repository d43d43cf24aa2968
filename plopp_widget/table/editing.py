"""The handlers of the position editor's requests, and the conversion between drafts and games."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from ..engine.cards import MAX_CARD_SIDE, ROTATIONS, Card, longest_side
from ..engine.checks import grid, integer, items
from ..engine.colors import COLORS, GAP, Color, color_name
from ..engine.points import ROWS
from ..engine.position import Position, gone_in, surplus
from ..engine.rules import FACE_UP, MAX_COUNT, MAX_PLAYERS, STANDARD, Rules, deck, fresh_runway
from ..engine.runway import Runway
from ..formats.objects import json_object
from ..game import Game, record_of
from ..locales import say
from ..puzzles.puzzle import NotOneSolution, Puzzle
from .protocol import Draft, DraftSeat, Kit
from .seating import seat_puzzle
from .table import Table

_MIN_SQUARE_SIDE = 3  # the editor shows each card on a square of at least this many cells a side


def edit(table: Table) -> tuple[Draft, Kit]:
    """Get the position on the table as a draft, and the pieces that the rules allow."""
    if puzzle := table.seated.puzzle:
        return _to_draft(Game(start=puzzle.game().start), puzzle.goal), _kit(STANDARD)
    game = table.game
    while game.moves and (game.over or game.position().choice):  # a draft can hold neither
        game = game.at(len(game.moves) - 1)
    return _to_draft(game), _kit(game.rules)


def set_up(table: Table, draft: Draft) -> None:
    """Start a game from the draft. The cards and tokens that have not been drawn are shuffled."""
    names = None if table.seated.puzzle else record_of(table.game).names
    table.switch_to_copy(_from_draft(draft, _rules(table), names))


def make_puzzle(table: Table, draft: Draft) -> None:
    """Make the current player's turn in the draft into a puzzle with the draft's goal."""
    rules = _rules(table)
    if any(getattr(rules, n) != getattr(STANDARD, n) for n in ("width", "height", "min_size")):
        raise ValueError(say("editor_problem.other_rules"))
    game = _from_draft(draft, rules)
    try:
        puzzle = Puzzle.from_position(game, draft["goal"])
    except NotOneSolution as error:
        raise ValueError(error.player_message) from None
    table.switch_to(seat_puzzle(puzzle))


def _rules(table: Table) -> Rules:
    return STANDARD if table.seated.puzzle else table.game.rules


# From a game to a draft


def _kit(rules: Rules) -> Kit:
    return {
        "freshRows": fresh_runway(rules).rows,
        "deck": [card.rows for card in deck(rules)],
        "values": [[sorted(set(tier)) for tier in stack] for stack in rules.stacks],
        "turns": rules.turns,
        "minSize": rules.min_size,
    }


def _to_draft(game: Game, goal: int | str = 2) -> Draft:
    position, face_up = game.position(), [card for card in game.cards if card]
    played = surplus([Card.parse(card) for card in position.gone_cards], face_up)
    held = [color for tokens in game.tokens for color in tokens]
    side = max(longest_side((*game.rules.cards, *map(str, face_up))), _MIN_SQUARE_SIDE)
    seats = zip(game.runways, game.tokens, position.points, game.stars, strict=True)
    rows = zip(game.board, game.tiers, strict=True)
    return {
        "seats": [
            {"rows": runway.rows, "tokens": _count_tokens(tokens), "points": points, "stars": stars}
            for runway, tokens, points, stars in seats
        ],
        "cards": [_card_to_square(card, side) for card in game.cards],
        "board": [list(zip(values, tiers, strict=True)) for values, tiers in rows],
        "current": game.current,
        "turn": game.turn,
        "turns": game.turns,
        "advanced": game.advanced,
        "solo": game.solo,
        "soloOrder": game.solo_order or COLORS,
        "soloDone": game.solo_done,
        "playedCards": _deck_indices(played, game.rules),
        "spentTokens": _count_tokens(surplus(position.gone_tokens, held)),
        "gonePoints": position.gone_points,
        "goal": goal,
    }


def _deck_indices(cards: Sequence[Card], rules: Rules) -> list[int]:
    """An index in the deck for each of the cards. Equal cards get different indices."""
    remaining, indices = Counter(cards), []
    for index, card in enumerate(deck(rules)):
        if remaining[card]:
            remaining[card] -= 1
            indices.append(index)
    return indices


def _count_tokens(tokens: Sequence[Color | str]) -> list[int]:
    return [tokens.count(color) for color in COLORS]


def _card_to_square(card: Card | None, side: int) -> list[str]:
    """Pad a card with gaps above it and to its right."""
    rows = card.rows if card else ()
    return [row.ljust(side, GAP) for row in [""] * (side - len(rows)) + list(rows)]


# From a draft to a game


def _from_draft(given: object, rules: Rules, names: Sequence[str | None] | None = None) -> Game:
    """Check a page's draft and start a game from it.

    The face-up cards and the players' tokens are taken out of the piles, as at a real table.
    """
    draft = json_object(given, Draft.__required_keys__)
    seats = [
        json_object(seat, DraftSeat.__required_keys__)
        for seat in items("seats", draft["seats"], 1, MAX_PLAYERS)
    ]
    cards = [_square_to_card(rows) for rows in items("cards", draft["cards"], FACE_UP)]
    tokens = [_list_tokens(seat["tokens"]) for seat in seats]
    board = [items("board", row, 3) for row in items("board", draft["board"], ROWS)]
    solo = draft["solo"] if len(seats) == 1 else None
    position = Position(
        runways=[_checked_runway(seat["rows"], player, rules) for player, seat in enumerate(seats)],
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
        gone_tokens=list(chain(_list_tokens(draft["spentTokens"]), *tokens)),
        solo=solo,
        solo_order=draft["soloOrder"] if solo else (),
        solo_done=draft["soloDone"] if solo else 0,
    )
    position = _with_gone_points(position, draft["gonePoints"], rules)
    names = names if names and len(names) == len(seats) else None
    return Game(start=position, advanced=draft["advanced"], rules=rules, names=names)


def _list_tokens(counts: object) -> list[Color]:
    pairs = zip(COLORS, items("tokens", counts, len(COLORS)), strict=True)
    return [color for color, n in pairs for _ in range(integer("tokens", n, 0, MAX_COUNT))]


def _square_to_card(square: Any) -> Card | None:
    """Cut off a square's empty edges. An empty square is an empty slot."""
    rows = grid("card", "/".join(square), MAX_CARD_SIDE)
    cells = [(r, c) for r, row in enumerate(rows) for c, marble in enumerate(row) if marble != GAP]
    if not cells:
        return None
    (top, left), (bottom, right) = (map(end, zip(*cells, strict=True)) for end in (min, max))
    return Card("/".join(row[left : right + 1] for row in rows[top : bottom + 1]))


def _checked_runway(rows: Any, player: int, rules: Rules) -> Runway:
    """Refuse a runway with a set on it, which would have popped."""
    runway = Runway("/".join(rows))
    if sets := runway.sets(rules.min_size):
        seat, color = say("seats.player", n=player + 1), color_name(sets[0].color)
        raise ValueError(say("editor_problem.set_stands", seat=seat, n=sets[0].size, color=color))
    return runway


def _gone_cards(played: object, face_up: Sequence[Card | None], rules: Rules) -> list[Card]:
    """The cards that have left the deck: those marked as played, and the face-up ones.

    A face-up card counts only if the deck still has a card that matches it in some rotation.
    """
    cards = deck(rules)
    gone = {integer("a card", n, 0, len(cards) - 1) for n in items("cards", played, 0, MAX_COUNT)}
    for card in filter(None, face_up):
        rotations = map(card.turned, ROTATIONS)
        matches = (n for turned in rotations for n, each in enumerate(cards) if each == turned)
        gone.update([n for n in matches if n not in gone][:1])
    return [cards[n] for n in gone]


def _with_gone_points(position: Position, gone_before: object, rules: Rules) -> Position:
    """Work out which point cards have been drawn from each stack.

    A stack stays as it was when the editor opened, if its column of the board still agrees with
    that. Otherwise as few cards as possible count as drawn from it.
    """
    stacks = [[card.value for card in stack] for stack in gone_in(position, rules).stacks]
    for column, values in enumerate(items("gonePoints", gone_before, len(stacks))):
        candidate = [*stacks[:column], values, *stacks[column + 1 :]]
        with suppress(ValueError):
            gone_in(replace(position, gone_points=candidate), rules)  # raises if they disagree
            stacks = candidate
    return replace(position, gone_points=stacks)
