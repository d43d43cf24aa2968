"""Functions that return SVG markup for shapes, marbles, cards and runways.

The markup uses no ids, so any number of pictures can be on one web page. The argument `more` holds
further attributes for an element.
"""

import json
import re
from collections.abc import Collection, Sequence
from html import escape
from importlib.resources import files
from typing import Any

from ..engine.cards import Card
from ..engine.colors import GAP
from ..engine.display import Drawable, as_pdf, as_svg
from ..engine.moves import Cell
from ..engine.runway import Runway
from ..locales import say
from .pdf import pdf_for_notebook

PALETTE: dict[str, Any] = json.loads(files(__package__).joinpath("palette.json").read_bytes())
PAGE = PALETTE["page"]
CELL = 40  # the width and height of one cell, in pixels
PAD = 6  # the margin around the cells of a card or a runway
BOLD = 'font-weight="700"'


def picture(width: float, height: float, description: str, body: str) -> str:
    """A complete SVG document. Screen readers announce its description."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="system-ui, sans-serif">'
        f"<title>{escape(description)}</title>{body}</svg>"
    )


def captioned(markup: str, words: str) -> str:
    """A complete SVG document with a line of text added below it."""
    width, height = (
        float(number) for number in re.findall(r' (?:width|height)="(.*?)"', markup)[:2]
    )
    width, height = max(width, 32 + 7 * len(words)), height + 24
    caption = text(16, height - 12, words, PAGE["muted"], 'font-style="italic"')
    return picture(width, height, words, box(0, 0, width, height, PAGE["paper"]) + markup + caption)


def moved(x: float, y: float, body: str, scale: float = 1) -> str:
    """A group that shifts `body` by (x, y) and scales it."""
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
    """The marbles of a card or a runway, without a background."""
    return "".join(
        marble(letter, PAD + (column + 0.5) * CELL, PAD + (row + 0.5) * CELL)
        for row, letters in enumerate(rows)
        for column, letter in enumerate(letters)
        if letter != GAP
    )


def size(rows: Sequence[str]) -> tuple[int, int]:
    """The width and height of a card or a runway, in pixels."""
    return len(rows[0]) * CELL + 2 * PAD, len(rows) * CELL + 2 * PAD


def card(rows: Sequence[str]) -> str:
    width, height = size(rows)
    edge = f'rx="8" stroke="{PAGE["line"]}"'
    return box(0.5, 0.5, width - 1, height - 1, PAGE["card"], edge) + marbles(rows)


def runway(rows: Sequence[str], marked: Collection[Cell] = ()) -> str:
    """A runway with its marbles, and a white ring around each marked cell."""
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


@as_svg.register
def _card_picture(thing: Card) -> str:
    return picture(*size(thing.rows), say("pictures.card", rows=thing), card(thing.rows))


@as_svg.register
def _runway_picture(thing: Runway) -> str:
    rows = thing.rows
    return picture(*size(rows), say("pictures.runway", rows="/".join(rows)), runway(rows))


@as_pdf.register
def _pdf_picture(thing: Drawable) -> bytes | None:
    return pdf_for_notebook(thing._repr_svg_())
