"""Worksheets: tasks about runways, cards and puzzles, laid out on pages to print."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from os import PathLike, fspath
from typing import NamedTuple

from ..engine.cards import ROTATIONS, Card
from ..engine.checks import MAX_SIDE, flag, grid, items, shown
from ..engine.colors import GAP, color_name
from ..engine.events import Dropped, Popped
from ..engine.moves import Cell, Drop, Redeem
from ..engine.record import Step, checked_name
from ..engine.rules import STANDARD, Rules
from ..engine.runway import Runway, land, runway_of
from ..engine.turn import sets_under
from ..formats import files
from ..game import Game
from ..locales import default_language, listed, say
from ..pictures import paper, svg
from ..pictures.pdf import pdf_for_notebook, pdf_of
from ..puzzles.puzzle import Puzzle, goal_sentence

MAX_THINGS = 100
MAX_RUNWAY_SIDE = 10

Thing = Runway | Card | Puzzle | Game | str


@dataclass(frozen=True, repr=False)
class Worksheet:
    """White A4 pages with tasks, as `worksheet` returns them.

    A notebook shows the pages, and `save` writes them to a file for printing.

    Example:
        >>> worksheet("...Y./RRWYY")
        <worksheet of 1 page>
    """

    _title: str
    _language: str
    _pages: tuple[str, ...]  # each is an SVG picture

    def save(self, path: str | PathLike[str]) -> None:
        """Write the pages as a PDF or as a web page.

        A PDF can show the Latin, Greek and Cyrillic alphabets. It prints other letters in a title
        as question marks and gives a warning, so save such a sheet as a web page.

        Args:
            path: The file to write. Its ending, ``.pdf`` or ``.html``, chooses the format.

        Raises:
            ValueError: If the name has another ending.
            OSError: If the file cannot be written. An older file of that name then stays whole.

        Example:
            >>> from pathlib import Path
            >>> worksheet("R./BB").save("sheet.pdf")
            >>> Path("sheet.pdf").read_bytes()[:4]
            b'%PDF'
        """
        ending = files.as_path(path).suffix.lower()
        if ending not in (".pdf", ".html", ".htm"):
            raise ValueError(say("sheet.ending", path=shown(fspath(path))))
        files.write(path, pdf_of(*self._pages) if ending == ".pdf" else self._web_page().encode())

    def _web_page(self) -> str:
        style = "@page{size:A4;margin:0}body{margin:0}svg{display:block;break-inside:avoid}"
        return (
            f'<!doctype html><html lang="{self._language}"><meta charset="utf-8">'
            f"<title>{escape(self._title)}</title><style>{style}</style>{''.join(self._pages)}"
        )

    def _repr_html_(self) -> str:
        style = "max-width:100%;height:auto;border:1px solid #ccc;display:block;margin:8px 0"
        pages = "".join(page.replace("<svg ", f'<svg style="{style}" ', 1) for page in self._pages)
        return f'<div class="tex2jax_ignore mathjax_ignore">{pages}</div>'

    def _repr_pdf_(self) -> bytes | None:
        return pdf_for_notebook(*self._pages)

    def __repr__(self) -> str:
        count = len(self._pages)
        return f"<worksheet of {count} {'page' if count == 1 else 'pages'}>"


def worksheet(
    things: Iterable[Thing] | Thing, answers: bool = False, *, title: str | None = None
) -> Worksheet:
    """Make a worksheet with a numbered task for each runway, card or puzzle.

    - For a `Runway`, the task is to find every set of three or more and to list its cells. The
      answer key marks and lists each set. A `Game` stands for the runway of the player to move,
      and its rules say what a set is.
    - For a `Card`, the task is to draw its rotations and to count the different ones. The key
      shows all four.
    - For a `Puzzle`, the task is to reach its goal in one turn. The key gives each move, where
      its marbles land, and what pops.

    Rows and columns are numbered from 0, as in the lessons. Each colour has its own symbol, so a
    copy in black and white works too. The sheet is in the language chosen with `set_language`.

    Args:
        things: A runway, card, puzzle or game, or a list of up to 100 of them. Text is read as a
            runway if it is 5 wide, and otherwise as a card.
        answers: Whether to add the answer key. It starts on a page of its own, so the tasks can
            be printed without it.
        title: The heading of each page.

    Returns:
        The worksheet, which a notebook shows and `Worksheet.save` writes to a file.

    Raises:
        TypeError: If a thing is none of these.
        ValueError: If there are no things or over 100, if a text is neither a runway nor a card,
            or if a runway is larger than 10×10.

    Example:
        >>> worksheet(["...Y./RRWYY", "R./BB"], answers=True, title="Class 7b")
        <worksheet of 2 pages>
    """
    given = [things] if isinstance(things, Thing) else items("things", things, 1, MAX_THINGS)
    tasks = [_task(thing) for thing in given]
    title = checked_name(title) or str(say("sheet.title"))
    pages = list(_lay_out([question for question, _ in tasks], title, say("sheet.name")))
    if flag("answers", answers):
        pages += _lay_out([answer for _, answer in tasks], title, say("sheet.key"))
    return Worksheet(title, default_language(), tuple(pages))


# The questions and their answers

_CARD_NAMES = "ABC"


class _Diagram(NamedTuple):
    rows: Sequence[str]
    caption: str = ""
    marked: Collection[Cell] = ()
    numbered: bool = False  # whether its rows and columns have numbers


class _Section(NamedTuple):
    """A question or an answer: some sentences above some diagrams."""

    sentences: Sequence[str]
    diagrams: Sequence[_Diagram]


def _task(thing: object) -> tuple[_Section, _Section]:
    """The question about a thing, and the answer to it."""
    match thing:
        case Runway():
            return _runway_task(thing)
        case Game():
            return _runway_task(thing.runways[thing.current], thing.rules)
        case str() if len(grid("runway", thing, MAX_SIDE)[0]) == STANDARD.width:
            typed = Runway(thing)  # the text may leave out the empty rows at the top
            return _runway_task(runway_of(typed.columns, max(typed.height, STANDARD.height)))
        case Card() | str():
            return _card_task(Card.parse(thing))
        case Puzzle():
            return _puzzle_task(thing)
    raise TypeError(say("sheet.not_a_thing", value=shown(thing)))


def _runway_task(runway: Runway, rules: Rules = STANDARD) -> tuple[_Section, _Section]:
    if max(runway.width, runway.height) > MAX_RUNWAY_SIDE:
        raise ValueError(say("sheet.too_big", most=MAX_RUNWAY_SIDE))
    unmarked = _Diagram(runway.rows, numbered=True)
    sentences, diagrams = [], []
    for found in sets_under(rules, runway):
        name = say("sheet.set", n=found.size, color=color_name(found.color))
        sentences.append(say("sheet.cells", set=name, cells=tuple(map(str, found.cells))))
        diagrams.append(_Diagram(runway.rows, name, found.cells, numbered=True))
    answer = _Section(sentences or [say("sheet.no_set")], diagrams or [unmarked])
    task = say(
        "sheet.find_diagonal_sets" if rules.diagonals else "sheet.find_sets", n=rules.min_size
    )
    return _Section([task], [unmarked]), answer


def _card_task(card: Card) -> tuple[_Section, _Section]:
    side = max(len(card.rows), card.width)
    blanks = [_Diagram([GAP * side] * side, f"{rotation}°") for rotation in ROTATIONS[1:]]
    turned = [_Diagram(card.turned(rotation).rows, f"{rotation}°") for rotation in ROTATIONS]
    different = len({diagram.rows for diagram in turned})
    question = _Section([say("sheet.turn_card")], [turned[0], *blanks])
    return question, _Section([say("sheet.different", n=different)], turned)


def _puzzle_task(puzzle: Puzzle) -> tuple[_Section, _Section]:
    cards = zip(_CARD_NAMES, puzzle.cards, strict=False)
    diagrams = [_Diagram(puzzle.runway.rows, numbered=True)]
    diagrams += [_Diagram(card.rows, say("sheet.card", name=name)) for name, card in cards]
    diagrams += [_Diagram([color.letter], say("sheet.token")) for color in puzzle.tokens]
    how = say("sheet.with_tokens" if puzzle.tokens else "sheet.with_cards", n=len(puzzle.cards))
    game = puzzle.game()
    for move in puzzle.solution:
        game.play(move)
    drops = [_drop_diagram(step) for step in game.steps if isinstance(step.move, Drop | Redeem)]
    answer = _Section([_describe_step(step) for step in game.steps], drops)
    return _Section([goal_sentence(puzzle.goal), how], diagrams), answer


def _dropped_marbles(step: Step) -> list[tuple[Cell, str]]:
    return [each for event in step.events if isinstance(event, Dropped) for each in event.marbles]


def _drop_diagram(step: Step) -> _Diagram:
    """The runway before anything pops, with the marbles that have just landed marked."""
    runway, marbles = step.before.seats[0].runway, _dropped_marbles(step)
    for (_, column), marble in marbles:
        runway, _ = land(runway, [marble], column)
    return _Diagram(runway.rows, marked=[cell for cell, _ in marbles], numbered=True)


def _describe_step(step: Step) -> str:
    columns = sorted({column for (_, column), _ in _dropped_marbles(step)})
    place = say("sheet.place", n=len(columns), columns=listed(columns))
    match step.move:
        case Drop(slot, rotation, _):
            key = "sheet.drop_turned" if rotation else "sheet.drop"
            move = say(key, name=_CARD_NAMES[slot], rotation=rotation, place=place)
        case Redeem(color, _):
            move = say("sheet.redeem", color=color_name(color), place=place)
        case _:
            move = say("sheet.choose")
    pops = [event for event in step.events if isinstance(event, Popped)]
    sets = tuple(say("sheet.set", n=pop.size, color=color_name(pop.color)) for pop in pops)
    return say("sheet.pops", move=move, n=len(sets), sets=sets) if sets else move


# The layout of the pages. All lengths are in pixels.

_PAGE_WIDTH, _PAGE_HEIGHT = 794, 1122  # A4
_MARGIN, _INDENT, _BODY_TOP = 56, 28, 120
_BODY_WIDTH = _PAGE_WIDTH - 2 * _MARGIN - _INDENT
_LINE_HEIGHT, _SPACING = 20, 22
_CHARACTERS_PER_LINE, _DIAGRAM_SCALE = 84, 0.8
_BOLD = 'font-weight="700"'

_Block = tuple[float, str]  # a line of text or a row of diagrams: its height and its SVG


def _lay_out(sections: Sequence[_Section], title: str, subtitle: str) -> Iterator[str]:
    """Yield the pages. A section stays on one page, unless it is longer than a page."""
    top, body = float(_BODY_TOP), ""
    for number, section in enumerate(sections, 1):
        blocks = [*_text_blocks(number, section.sentences), *_diagram_blocks(section.diagrams)]
        section_height = sum(height for height, _ in blocks)
        for index, (height, drawing) in enumerate(blocks):
            needed = section_height if index == 0 else height
            if body and top + needed > _PAGE_HEIGHT - _MARGIN:
                yield _page(body, title, subtitle)
                top, body = _BODY_TOP, ""
            body += svg.moved(_MARGIN + _INDENT, top, drawing)
            top += height
        top += _SPACING
    yield _page(body, title, subtitle)


def _page(body: str, title: str, subtitle: str) -> str:
    title_scale = min(1.5, 64 / len(title))  # a long title gets smaller letters
    head = svg.moved(_MARGIN, 66, svg.text(0, 0, title, more=_BOLD), title_scale)
    head += svg.text(_MARGIN, 98, subtitle)
    foot = svg.moved(_MARGIN, _PAGE_HEIGHT - 36, svg.text(0, 0, say("sheet.foot")), 0.8)
    background = svg.box(0, 0, _PAGE_WIDTH, _PAGE_HEIGHT, "#fff", "")
    drawing = background + head + body + foot
    return svg.picture(_PAGE_WIDTH, _PAGE_HEIGHT, f"{title}. {subtitle}", drawing)


def _text_blocks(number: int, sentences: Sequence[str]) -> Iterator[_Block]:
    # A no-break space keeps a cell such as (2, 3) on one line.
    texts = (re.sub(r"(\(\d+,) ", "\\1\xa0", sentence) for sentence in sentences)
    lines = (line for text in texts for line in textwrap.wrap(text, _CHARACTERS_PER_LINE))
    for index, line in enumerate(lines):
        label = svg.text(-_INDENT, 14, f"{number}.", more=_BOLD) if index == 0 else ""
        yield _LINE_HEIGHT, label + svg.text(0, 14, line)


def _diagram_blocks(diagrams: Sequence[_Diagram]) -> Iterator[_Block]:
    """Put the diagrams side by side, and start a new row when one is full."""
    left, row_height, drawing = 0.0, 0.0, ""
    for rows, caption, marked, numbered in diagrams:
        width, height = (_DIAGRAM_SCALE * side for side in paper.grid_size(rows, numbered))
        width = max(width, 7 * len(caption))  # a letter is about 7 pixels wide
        if drawing and left + width > _BODY_WIDTH:
            yield row_height, drawing
            left, row_height, drawing = 0, 0, ""
        drawing += svg.moved(left, 4, paper.grid(rows, marked, numbered), _DIAGRAM_SCALE)
        if caption:
            drawing += svg.text(left + (21 if numbered else 5), height + 18, caption)
            height += _LINE_HEIGHT
        left, row_height = left + width + _SPACING, max(row_height, height + 4)
    yield row_height, drawing
