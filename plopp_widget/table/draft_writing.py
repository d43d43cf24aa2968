"""Turn a game into a draft for the position editor, and its rules into the editor's kit."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from ..engine.cards import Card, longest_side
from ..engine.colors import COLORS, GAP, Color
from ..engine.position import surplus
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules, deck, fresh_runway
from ..game import Game, record_of
from .draft_reading import match_cards, usual_turns
from .protocol import Draft, DraftSeat, Kit
from .seating import Labels

_MIN_SQUARE_SIDE = 3  # the editor shows each card on a square of at least this many cells a side


def kit_for(rules: Rules) -> Kit:
    return {
        "rules": _checksum(replace(rules, stacks=STANDARD.stacks)),
        "allRules": _checksum(rules),
        "freshRows": fresh_runway(rules).rows,
        "deck": [card.rows for card in deck(rules)],
        "faceUp": rules.face_up,
        "turns": [usual_turns(rules, players + 1) for players in range(MAX_PLAYERS)],
        "minSize": rules.min_size,
    }


def _checksum(rules: Rules) -> str:
    return f"{zlib.crc32(repr(rules).encode()):08x}"


def to_draft(game: Game, bots: Labels) -> Draft:
    position, face_up = game.position(), [card for card in game.cards if card]
    held = [color for tokens in game.tokens for color in tokens]
    side = max(longest_side((*game.rules.cards, *map(str, face_up))), _MIN_SQUARE_SIDE)
    seats: list[DraftSeat] = [
        {
            "rows": game.runways[player].rows,
            "tokens": _token_counts(game.tokens[player]),
            "points": _count_text(position.points[player]),
            "stars": _count_text(game.stars[player]),
            "name": "" if bots[player] else name or "",
            "bot": bots[player],
        }
        for player, name in enumerate(record_of(game).names)
    ]
    rows = zip(game.board, game.tiers, strict=True)
    return {
        "players": game.players,
        "seats": seats + [_fresh_seat(game.rules)] * (MAX_PLAYERS - game.players),
        "cards": [_card_to_square(card, side) for card in game.cards],
        "board": [list(zip(values, tiers, strict=True)) for values, tiers in rows],
        "current": game.current,
        "turn": game.turn,
        "turns": None if game.turns == usual_turns(game.rules, game.players) else game.turns,
        "advanced": game.advanced,
        "solo": game.solo,
        "soloOrder": game.solo_order or COLORS,
        "soloDone": game.solo_done,
        "playedCards": _played_cards(position.gone_cards, face_up, game.rules),
        "spentTokens": _token_counts(surplus(position.gone_tokens, held)),
        "gonePoints": position.gone_points,
        "goal": 2,
    }


def _fresh_seat(rules: Rules) -> DraftSeat:
    rows, tokens = fresh_runway(rules).rows, _token_counts(())
    return {"rows": rows, "tokens": tokens, "points": "", "stars": "", "name": "", "bot": None}


def _played_cards(gone: Sequence[Card | str], face_up: Sequence[Card], rules: Rules) -> list[int]:
    """An index in the deck for each card that is gone and does not lie face up."""
    matches = match_cards(list(map(Card.parse, gone)), range(len(rules.cards)), rules)
    indices = sorted(n for n in matches if n is not None)
    on_table = match_cards(face_up, indices, rules)
    return [n for n in indices if n not in on_table]


def _count_text(count: int) -> str:
    return str(count or "")


def _token_counts(tokens: Sequence[Color | str]) -> list[str]:
    return [_count_text(tokens.count(color)) for color in COLORS]


def _card_to_square(card: Card | None, side: int) -> list[str]:
    """Pad a card with gaps above it and to its right."""
    rows = card.rows if card else ()
    return [row.ljust(side, GAP) for row in [""] * (side - len(rows)) + list(rows)]
