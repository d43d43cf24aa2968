"""Worksheets: tasks about runways, cards and puzzles, laid out on pages to print."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from os import PathLike, fspath
from pathlib import Path

from ..engine.cards import Card
from ..engine.checks import MAX_SIDE, flag, grid, items, shown
from ..engine.record import checked_name
from ..engine.rules import STANDARD
from ..engine.runway import Runway, runway_of
from ..formats import files
from ..game import Game
from ..locales import default_language, say
from ..pictures import paper, svg
from ..pictures.pdf import pdf_of
from ..puzzles.puzzle import Puzzle
from .tasks import Figure, Part, task_for

MAX_THINGS = 100
MAX_RUNWAY_SIDE = 10
WIDTH, HEIGHT = 794, 1122  # A4, in pixels
_MARGIN, _INDENT, _LINE, _GAP = 56, 28, 20, 22
_TOP, _SCALE, _LETTERS_IN_A_LINE = 120, 0.8, 84
_ROOM = WIDTH - 2 * _MARGIN - _INDENT
_BOLD = 'font-weight="700"'

Thing = Runway | Card | Puzzle | Game | str
Strip = tuple[float, str]  # its height, and its drawing


@dataclass(frozen=True, repr=False)
class Worksheet:
    """A notebook shows it, and `save` writes it for printing."""

    _title: str
    _language: str
    _pages: tuple[str, ...]  # each an SVG

    def save(self, path: str | PathLike[str]) -> None:
        """Write a PDF, or a web page if the name ends in .html."""
        ending = Path(path).suffix.lower()
        if ending not in (".pdf", ".html", ".htm"):
            raise ValueError(say("sheet.ending", path=shown(fspath(path))))
        files.write(path, self._repr_pdf_() if ending == ".pdf" else self._web_page().encode())

    def _web_page(self) -> str:
        style = "@page{size:A4;margin:0}body{margin:0}svg{display:block;break-inside:avoid}"
        return (
            f'<!doctype html><html lang="{self._language}"><meta charset="utf-8">'
            f"<title>{escape(self._title)}</title><style>{style}</style>{''.join(self._pages)}"
        )

    def _repr_html_(self) -> str:
        look = 'style="max-width:100%;height:auto;border:1px solid #ccc;display:block;margin:8px 0"'
        pages = "".join(page.replace("<svg ", f"<svg {look} ", 1) for page in self._pages)
        return f'<div class="tex2jax_ignore mathjax_ignore">{pages}</div>'

    def _repr_pdf_(self) -> bytes:
        return pdf_of(*self._pages)

    def __repr__(self) -> str:
        return f"<worksheet of {len(self._pages)} page{'s' * (len(self._pages) != 1)}>"


def worksheet(
    things: Iterable[Thing] | Thing, answers: bool = False, *, title: str | None = None
) -> Worksheet:
    """A numbered task for each runway, card or puzzle. `answers` adds a key on pages of its own.

    A game stands for the runway of its mover. Text is a runway if it is 5 wide, and else a card.
    """
    given = [things] if isinstance(things, Thing) else items("things", things, 1, MAX_THINGS)
    tasks = [task_for(_read(thing)) for thing in given]
    title = checked_name(title) or str(say("sheet.title"))
    pages = list(_pages([question for question, _ in tasks], title, say("sheet.name")))
    if flag("answers", answers):
        pages += _pages([answer for _, answer in tasks], title, say("sheet.key"))
    return Worksheet(title, default_language(), tuple(pages))


def _read(thing: object) -> Runway | Card | Puzzle:
    if isinstance(thing, Game):
        thing = thing.runways[thing.current]
    elif isinstance(thing, str) and len(grid("runway", thing, MAX_SIDE)[0]) == STANDARD.width:
        typed = Runway(thing)
        thing = runway_of(typed.columns, max(typed.height, STANDARD.height))
    elif isinstance(thing, str):
        thing = Card(thing)
    if not isinstance(thing, Runway | Card | Puzzle):
        raise TypeError(say("sheet.not_a_thing", value=shown(thing)))
    if isinstance(thing, Runway) and max(thing.width, thing.height) > MAX_RUNWAY_SIDE:
        raise ValueError(say("sheet.too_big", most=MAX_RUNWAY_SIDE))
    return thing


def _pages(parts: Sequence[Part], title: str, subtitle: str) -> Iterator[str]:
    """A task stays on one page, unless it is longer than a page."""
    bottom, top, body = HEIGHT - _MARGIN, float(_TOP), ""
    for number, part in enumerate(parts, 1):
        strips = [*_sentences(number, part.sentences), *_figures(part.figures)]
        for index, (height, drawing) in enumerate(strips):
            needed = height if index else sum(each for each, _ in strips)
            if body and top + needed > bottom:
                yield _page(body, title, subtitle)
                top, body = _TOP, ""
            body += svg.moved(_MARGIN + _INDENT, top, drawing)
            top += height
        top += _GAP
    yield _page(body, title, subtitle)


def _page(body: str, title: str, subtitle: str) -> str:
    size = min(1.5, 64 / len(title))  # a long title gets smaller letters
    head = svg.moved(_MARGIN, 66, svg.text(0, 0, title, more=_BOLD), size)
    head += svg.text(_MARGIN, 98, subtitle)
    foot = svg.moved(_MARGIN, HEIGHT - 36, svg.text(0, 0, say("sheet.foot")), 0.8)
    white = svg.box(0, 0, WIDTH, HEIGHT, "#fff", "")
    return svg.picture(WIDTH, HEIGHT, f"{title}. {subtitle}", white + head + body + foot)


def _sentences(number: int, sentences: Sequence[str]) -> Iterator[Strip]:
    whole_cells = (re.sub(r"(\(\d+,) ", "\\1\xa0", sentence) for sentence in sentences)
    lines = (line for each in whole_cells for line in textwrap.wrap(each, _LETTERS_IN_A_LINE))
    for index, line in enumerate(lines):
        label = "" if index else svg.text(-_INDENT, 14, f"{number}.", more=_BOLD)
        yield _LINE, label + svg.text(0, 14, line)


def _figures(figures: Sequence[Figure]) -> Iterator[Strip]:
    """Side by side, in as many strips as they need."""
    left, tallest, drawing = 0.0, 0.0, ""
    for rows, caption, marked, numbered in figures:
        width, height = (_SCALE * side for side in paper.grid_size(rows, numbered))
        width = max(width, 7 * len(caption))
        if drawing and left + width > _ROOM:
            yield tallest, drawing
            left, tallest, drawing = 0, 0, ""
        drawing += svg.moved(left, 4, paper.grid(rows, marked, numbered), _SCALE)
        drawing += svg.text(left + 5 + 16 * numbered, height + 18, caption) * bool(caption)
        left, tallest = left + width + _GAP, max(tallest, height + 4 + _LINE * bool(caption))
    yield tallest, drawing
