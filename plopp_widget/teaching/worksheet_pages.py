"""The layout of a worksheet: numbered sections on A4 pages. All lengths are in pixels."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..engine.moves import Cell
from ..locales import say
from ..pictures import paper, svg

_PAGE_WIDTH, _PAGE_HEIGHT = 794, 1122  # A4
_MARGIN, _INDENT, _BODY_TOP = 56, 28, 120
_BODY_WIDTH, _BODY_BOTTOM = _PAGE_WIDTH - 2 * _MARGIN - _INDENT, _PAGE_HEIGHT - _MARGIN
_LINE_HEIGHT, _SPACING = 20, 22
_WRITING_HEIGHT = 34  # 9 mm, as in an exercise book
_FONT_SIZE, _DIAGRAM_SCALE = 14, 0.8
# The widths of letters in em. A page does not know its font, so they are those of a wide one.
_LETTER_WIDTHS = {
    **dict.fromkeys("ijlI.,:;'’|!/ \xa0", 0.32),
    **dict.fromkeys("frt()[]-", 0.41),
    **dict.fromkeys("mwMW@%—…æœÆŒжшщюфыЖШЩЮФЫМ", 1.0),
}

_Block = tuple[float, str]  # a line of text or a row of diagrams: its height and its SVG


class Diagram(NamedTuple):
    rows: Sequence[str]
    caption: str = ""
    marked: Collection[Cell] = ()
    numbered: bool = False  # whether its rows and columns have numbers


class Section(NamedTuple):
    """A question or an answer: some paragraphs, then some diagrams, and then lines to write on."""

    paragraphs: Sequence[str]
    diagrams: Sequence[Diagram] = ()
    lines: int = 0


def lay_out(sections: Sequence[Section], title: str, subtitle: str) -> Iterator[str]:
    """Yield the pages. A section stays on one page, unless it is longer than a page."""
    foot = say("sheet.foot") if any(section.diagrams for section in sections) else ""
    top, body = float(_BODY_TOP), ""
    for number, section in enumerate(sections, 1):
        blocks = [*_text_blocks(section.paragraphs), *_diagram_blocks(section.diagrams)]
        blocks += [
            (_WRITING_HEIGHT, paper.ruled_line(_BODY_WIDTH, _WRITING_HEIGHT))
        ] * section.lines
        section_height = sum(height for height, _ in blocks)
        for index, (height, drawing) in enumerate(blocks):
            needed = section_height if index == 0 else height
            label = "" if index else f"{number}."
            if body and top + needed > _BODY_BOTTOM:
                yield _page(body, title, subtitle, foot)
                top, body, label = _BODY_TOP, "", label or f"({number}.)"
            if label:
                drawing = svg.text(-8, 14, label, more=f'{svg.BOLD} text-anchor="end"') + drawing
            body += svg.moved(_MARGIN + _INDENT, top, drawing)
            top += height
        top += _SPACING
    yield _page(body, title, subtitle, foot)


def _page(body: str, title: str, subtitle: str, footnote: str) -> str:
    title_scale = min(1.5, 64 / len(title))  # a long title gets smaller letters
    head = svg.moved(_MARGIN, 66, svg.text(0, 0, title, more=svg.BOLD), title_scale)
    head += svg.text(_MARGIN, 98, subtitle)
    foot = svg.moved(_MARGIN, _PAGE_HEIGHT - 36, svg.text(0, 0, footnote), 0.8)
    background = svg.box(0, 0, _PAGE_WIDTH, _PAGE_HEIGHT, "#fff", "")
    drawing = background + head + body + foot
    return svg.picture(_PAGE_WIDTH, _PAGE_HEIGHT, f"{title}. {subtitle}", drawing)


def _text_blocks(paragraphs: Sequence[str]) -> Iterator[_Block]:
    for paragraph in paragraphs:
        for line in _wrapped(paragraph):
            yield _LINE_HEIGHT, svg.text(0, 14, line, more='class="prose"') if line else ""


def _wrapped(paragraph: str) -> Iterator[str]:
    """Break at spaces, and inside a word only if it is longer than a line."""
    # No-break spaces keep a cell such as (2, 3) on one line, and keep the indentation of code.
    paragraph = re.sub(r"(?<=\d,) (?=\d+\))|^ | (?= )", "\xa0", paragraph.rstrip())
    line, width = "", 0.0
    for word in re.findall(r" ?[^ ]+", paragraph):
        for part in [word] if _width(word) <= _BODY_WIDTH else word:
            if line and width + _width(part) > _BODY_WIDTH:
                yield line
                line, width, part = "", 0, part.lstrip(" ")
            line, width = line + part, width + _width(part)
    yield line


def _width(text: str) -> float:
    return _FONT_SIZE * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in _LETTER_WIDTHS:
        return _LETTER_WIDTHS[letter]
    if unicodedata.east_asian_width(letter) in ("W", "F"):  # Chinese, or an emoji
        return 1.25
    return 0.63 if letter.islower() or letter.isdigit() else 0.8


def _diagram_blocks(diagrams: Sequence[Diagram]) -> Iterator[_Block]:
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
    if drawing:
        yield row_height, drawing
