"""Worksheets: tasks about runways, cards and puzzles, and a teacher's own questions, to print."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from numbers import Number
from os import PathLike, fspath

from ..engine.cards import ROTATIONS, Card
from ..engine.checks import MAX_SIDE, flag, grid, integer, items, shown
from ..engine.colors import GAP, color_name
from ..engine.events import Dropped, Popped
from ..engine.moves import Cell, Drop, Redeem
from ..engine.record import Step, checked_name
from ..engine.rules import STANDARD, Rules
from ..engine.runway import Runway, land, runway_of
from ..engine.turn import sets_under
from ..formats import files
from ..game import Game
from ..locales import cause_of, default_language, grouped, listed, say
from ..pictures.pdf import pdf_for_notebook, pdf_of
from ..puzzles.puzzle import Puzzle, goal_sentence
from .worksheet_pages import Diagram, Section, lay_out

MAX_THINGS = 100
MAX_RUNWAY_SIDE = 10
MAX_CHARACTERS = 5000  # in a question or an answer
MAX_PICTURES = 12
MAX_WRITING_LINES = 50

Pictured = Runway | Card | Puzzle | Game | str


class Question:
    """A question of your own for a `worksheet`, with ruled lines for the student's answer.

    Long lines of text are wrapped. Line breaks and indentation are kept, and nothing is read as
    markup. A question stays on one page, unless it is longer than a page.

    Args:
        text: The question, of up to 5,000 characters.
        picture: A runway, card, puzzle or game to draw below the text, or a list of up to 12. Text
            is read as in `worksheet`. A puzzle shows its runway, cards and tokens, but no goal.
        answer: A text or a number for the answer key.
        lines: How many lines to rule, from 0 to 50. They are 9 mm apart, and 26 fill a page.

    Raises:
        TypeError: If an argument has the wrong type.
        ValueError: If the text is blank, if a text is too long or has a control character, or if
            a picture cannot be read or is too large.

    Example:
        >>> question = Question("How many marbles pop?", "...Y./RRWYY", answer=4, lines=2)
        >>> worksheet([question, Question("Explain the product rule.")], answers=True)
        <worksheet of 2 pages>
    """

    def __init__(
        self,
        text: str,
        picture: Pictured | Iterable[Pictured] | None = None,
        *,
        answer: str | float | Number | None = None,
        lines: int = 3,
    ) -> None:
        if not (paragraphs := _paragraphs("text", text)):
            raise ValueError(say("sheet.no_text"))
        if picture is None or isinstance(picture, Pictured):
            picture = [] if picture is None else [picture]
        pictures = items("picture", picture, 0, MAX_PICTURES)
        diagrams = [diagram for each in pictures for diagram in _diagrams(_parsed(each))]
        self._question = Section(
            paragraphs, diagrams, integer("lines", lines, 0, MAX_WRITING_LINES)
        )
        answer = "" if answer is None else str(answer) if isinstance(answer, Number) else answer
        self._answer = _paragraphs("answer", answer)

    def __repr__(self) -> str:
        return f"<Question {shown(self._question.paragraphs[0])}>"


Thing = Pictured | Question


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

        A PDF can show the Latin, Greek and Cyrillic alphabets. It prints other letters as question
        marks and gives a warning, so save such a sheet as a web page.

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
    """Make a worksheet with a numbered task for each runway, card, puzzle or question.

    - For a `Runway`, the task is to find every set of three or more and to list its cells. The
      answer key marks and lists each set. A `Game` stands for the runway of the player to move,
      and its rules say what a set is.
    - For a `Card`, the task is to draw its rotations and to count the different ones. The key
      shows all four.
    - For a `Puzzle`, the task is to reach its goal in one turn. The key gives each move, where
      its marbles land, and what pops.
    - A `Question` is a task in your own words, with room to answer.

    Rows and columns are numbered from 0, as in the lessons. Each colour has its own symbol, so a
    copy in black and white works too. The sheet is in the language chosen with `set_language`.

    Args:
        things: A runway, card, puzzle, game or question, or a list of up to 100 of them. Text is
            read as a runway if it is 5 wide, and otherwise as a card. It is never a question.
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
    pages = list(lay_out([question for question, _ in tasks], title, say("sheet.name")))
    if flag("answers", answers):
        pages += lay_out([answer for _, answer in tasks], title, say("sheet.key"))
    return Worksheet(title, default_language(), tuple(pages))


# The questions and their answers

_CARD_NAMES = "ABC"


def _task(thing: object) -> tuple[Section, Section]:
    """The question about a thing, and the answer to it."""
    if isinstance(thing, Question):
        return thing._question, Section(thing._answer or [say("sheet.no_answer")])  # noqa: SLF001
    try:
        parsed = _parsed(thing)
    except ValueError as error:
        if isinstance(thing, str) and " " in thing.strip() and "/" not in thing:  # a sentence
            raise ValueError(say("sheet.or_question", cause=cause_of(error))) from None
        raise
    match parsed:
        case Runway() as runway:
            return _runway_task(runway, thing.rules if isinstance(thing, Game) else STANDARD)
        case Card() as card:
            return _card_task(card)
        case puzzle:
            return _puzzle_task(puzzle)


def _parsed(thing: object) -> Runway | Card | Puzzle:
    if isinstance(thing, Game):
        thing = thing.runways[thing.current]
    elif isinstance(thing, str):
        if len(grid("runway", thing, MAX_SIDE)[0]) != STANDARD.width:
            return Card.parse(thing)
        typed = Runway(thing)  # the text may leave out the empty rows at the top
        thing = runway_of(typed.columns, max(typed.height, STANDARD.height))
    if not isinstance(thing, Runway | Card | Puzzle):
        raise TypeError(say("sheet.not_a_thing", value=shown(thing)))
    if isinstance(thing, Runway) and max(thing.width, thing.height) > MAX_RUNWAY_SIDE:
        raise ValueError(say("sheet.too_big", most=MAX_RUNWAY_SIDE))
    return thing


def _diagrams(thing: Runway | Card | Puzzle) -> list[Diagram]:
    if not isinstance(thing, Puzzle):
        return [Diagram(thing.rows, numbered=isinstance(thing, Runway))]
    cards = zip(_CARD_NAMES, thing.cards, strict=False)
    diagrams = _diagrams(thing.runway)
    diagrams += [Diagram(card.rows, say("sheet.card", name=name)) for name, card in cards]
    return diagrams + [Diagram([color.letter], say("sheet.token")) for color in thing.tokens]


def _paragraphs(name: str, text: object) -> list[str]:
    """The lines of a teacher's text, without the margin that triple quotes leave."""
    if not isinstance(text, str):
        raise TypeError(say("stored.not_text", name=name, value=shown(text)))
    if len(text) > MAX_CHARACTERS:
        raise ValueError(say("sheet.too_long", name=name, most=grouped(MAX_CHARACTERS)))
    lines = unicodedata.normalize("NFC", text).replace("\ufeff", "").expandtabs(4).splitlines()
    if found := re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "".join(lines)):
        raise ValueError(say("sheet.unprintable", name=name, letter=ascii(found[0])))
    return textwrap.dedent("\n".join(lines)).strip("\n").splitlines()


def _runway_task(runway: Runway, rules: Rules) -> tuple[Section, Section]:
    unmarked = Diagram(runway.rows, numbered=True)
    sentences, diagrams = [], []
    for found in sets_under(rules, runway):
        name = say("sheet.set", n=found.size, color=color_name(found.color))
        sentences.append(say("sheet.cells", set=name, cells=tuple(map(str, found.cells))))
        diagrams.append(Diagram(runway.rows, name, found.cells, numbered=True))
    answer = Section(sentences or [say("sheet.no_set")], diagrams or [unmarked])
    task = say(
        "sheet.find_diagonal_sets" if rules.diagonals else "sheet.find_sets", n=rules.min_size
    )
    return Section([task], [unmarked]), answer


def _card_task(card: Card) -> tuple[Section, Section]:
    side = max(len(card.rows), card.width)
    blanks = [Diagram([GAP * side] * side, f"{rotation}°") for rotation in ROTATIONS[1:]]
    turned = [Diagram(card.turned(rotation).rows, f"{rotation}°") for rotation in ROTATIONS]
    different = len({diagram.rows for diagram in turned})
    question = Section([say("sheet.turn_card")], [turned[0], *blanks])
    return question, Section([say("sheet.different", n=different)], turned)


def _puzzle_task(puzzle: Puzzle) -> tuple[Section, Section]:
    how = say("sheet.with_tokens" if puzzle.tokens else "sheet.with_cards", n=len(puzzle.cards))
    game = puzzle.game()
    for move in puzzle.solution:
        game.play(move)
    drops = [_drop_diagram(step) for step in game.steps if isinstance(step.move, Drop | Redeem)]
    answer = Section([_describe_step(step) for step in game.steps], drops)
    return Section([goal_sentence(puzzle.goal), how], _diagrams(puzzle)), answer


def _dropped_marbles(step: Step) -> list[tuple[Cell, str]]:
    return [each for event in step.events if isinstance(event, Dropped) for each in event.marbles]


def _drop_diagram(step: Step) -> Diagram:
    """The runway before anything pops, with the marbles that have just landed marked."""
    runway, marbles = step.before.seats[0].runway, _dropped_marbles(step)
    for (_, column), marble in marbles:
        runway, _ = land(runway, [marble], column)
    return Diagram(runway.rows, marked=[cell for cell, _ in marbles], numbered=True)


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
