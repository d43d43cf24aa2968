"""Still pictures of cards, runways and games. They use no ids, so any number can share a page."""

import json
import re
from collections.abc import Collection, Sequence
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from .colors import COLORS, GAP
from .moves import Cell

if TYPE_CHECKING:
    from .game import Game

PALETTE: dict[str, Any] = json.loads(files("plopp_widget").joinpath("palette.json").read_bytes())
PAGE = PALETTE["page"]
CELL = 40  # the side of a marble's square
PAD = 6


def picture(width: float, height: float, description: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="system-ui, sans-serif">'
        f"<title>{escape(description)}</title>{body}</svg>"
    )


def captioned(markup: str, words: str) -> str:
    """A picture with a line of text under it."""
    width, height = (
        float(number) for number in re.findall(r' (?:width|height)="(.*?)"', markup)[:2]
    )
    width, height = max(width, 32 + 7 * len(words)), height + 24
    caption = text(16, height - 12, words, PAGE["muted"], 'font-style="italic"')
    return picture(width, height, words, box(0, 0, width, height, PAGE["paper"]) + markup + caption)


def moved(x: float, y: float, body: str, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:.3g})">{body}</g>'


def box(x: float, y: float, width: float, height: float, fill: str, more: str = 'rx="8"') -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}" {more}/>'


def text(x: float, y: float, words: object, fill: str = PAGE["ink"], more: str = "") -> str:
    place = f'x="{x:g}" y="{y:g}" fill="{fill}" font-size="14"'
    return f"<text {place} {more}>{escape(str(words))}</text>"


def marble(letter: str, x: float, y: float, scale: float = 1) -> str:
    """A marble with its centre at (x, y)."""
    look = PALETTE["marbles"][letter]
    ball = f'<circle r="17" fill="{look["fill"]}" stroke="{look["dark"]}" stroke-width="2"/>'
    return moved(x, y, f'{ball}<path d="{look["symbol"]}" fill="{look["ink"]}"/>', scale)


def marbles(rows: Sequence[str]) -> str:
    return "".join(
        marble(letter, PAD + (column + 0.5) * CELL, PAD + (row + 0.5) * CELL)
        for row, letters in enumerate(rows)
        for column, letter in enumerate(letters)
        if letter != GAP
    )


def size(rows: Sequence[str]) -> tuple[int, int]:
    return len(rows[0]) * CELL + 2 * PAD, len(rows) * CELL + 2 * PAD


def card(rows: Sequence[str]) -> str:
    width, height = size(rows)
    edge = f'rx="8" stroke="{PAGE["line"]}"'
    return box(0.5, 0.5, width - 1, height - 1, PAGE["card"], edge) + marbles(rows)


def runway(rows: Sequence[str], marked: Collection[Cell] = ()) -> str:
    width, height = size(rows)
    lanes = "".join(
        box(x + 1, PAD, CELL - 2, height - 2 * PAD, PALETTE["runway"]["lane"], 'rx="19"')
        for x in range(PAD, width - PAD, CELL)
    )
    ring = 'rx="19" stroke="#fff" stroke-width="3"'
    rings = "".join(
        box(PAD + column * CELL + 1, PAD + row * CELL + 1, CELL - 2, CELL - 2, "none", ring)
        for row, column in sorted(marked)
    )
    return box(0, 0, width, height, PALETTE["runway"]["frame"]) + lanes + marbles(rows) + rings


def card_picture(rows: Sequence[str]) -> str:
    return picture(*size(rows), f"Card {'/'.join(rows)}", card(rows))


def runway_picture(rows: Sequence[str]) -> str:
    return picture(*size(rows), f"Runway {'/'.join(rows)}", runway(rows))


def game_picture(game: "Game") -> str:
    """The cards and the point board, above a column for each player."""
    heading = f"Turn {game.turn} of {game.turns}"
    if game.over:
        won = " and ".join(game.names[player] for player in game.winners)
        heading = f"Won by {won}" if won else "Lost"
    parts = [
        text(16, 28, _cut(heading, 40), more='font-weight="700"'),
        moved(356, 12, _board(game)),
    ]
    for slot, face_up in enumerate(game.cards):
        if face_up:
            scale = min(0.75, 100 / max(size(face_up.rows)))
            parts.append(moved(16 + 110 * slot, 44, card(face_up.rows), scale))
    if game.solo:
        parts.append(text(16, 152, f"Target {game.target}, solo cards", PAGE["muted"]))
        for index, color in enumerate(game.solo_order):
            parts.append(marble(color.letter, 190 + 40 * index, 147, 0.6))
            parts.append(text(202 + 40 * index, 152, "✓" * (index < game.solo_done)))
    width, height = size(game.runways[0].rows)
    step = max(width, 212) + 16
    parts += [moved(16 + step * seat, 172, _seat(game, seat)) for seat in range(game.players)]
    width, height = max(540, 16 + step * game.players), height + 250
    seats = zip(game.names, game.scores, game.runways, strict=True)
    about = "".join(f" {name}: {score}, runway {'/'.join(r.rows)}." for name, score, r in seats)
    body = box(0, 0, width, height, PAGE["paper"]) + "".join(parts)
    return picture(width, height, f"Plopp. {heading}.{about}", body)


def _board(game: "Game") -> str:
    least, centred = game.rules.min_size, 'text-anchor="middle" font-weight="700"'
    labels = enumerate((least, least + 1, f"{least + 2}+"))
    parts = [text(52 + 48 * column, 16, label, more=centred) for column, label in labels]
    for row, color in enumerate(COLORS):
        parts.append(marble(color.letter, 12, 37 + 30 * row, 0.6))
        for column, (value, tier) in enumerate(zip(game.board[row], game.tiers[row], strict=True)):
            parts.append(box(30 + 48 * column, 24 + 30 * row, 44, 26, PALETTE["tiers"][tier]))
            parts.append(text(52 + 48 * column, 42 + 30 * row, value, "#fff", centred))
    return "".join(parts)


def _seat(game: "Game", player: int) -> str:
    rows, tokens = game.runways[player].rows, game.tokens[player]
    ink = PAGE["accent" if player == game.current and not game.over else "ink"]
    stars = f"  ★ {game.stars[player]}" * game.advanced
    label = f"{_cut(game.names[player], 16)}: {game.scores[player]}{stars}"
    gap = min(24, 190 / max(len(tokens), 1))
    held = (marble(c.letter, 12 + gap * i, size(rows)[1] + 50, 0.6) for i, c in enumerate(tokens))
    return text(0, 20, label, ink, 'font-weight="700"') + moved(0, 30, runway(rows)) + "".join(held)


def _cut(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1] + "…"
