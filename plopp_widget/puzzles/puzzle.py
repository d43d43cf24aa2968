"""Puzzles: one turn with one solution, proved by trying every move."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self

from ..coach.names import move_name
from ..engine.cards import Card
from ..engine.checks import integer, items, one_of, shown, squeezed
from ..engine.colors import GAP, Color
from ..engine.display import Drawable
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.record import new_record
from ..engine.rng import MASK
from ..engine.rules import FACE_UP, LEVELS
from ..engine.runway import Runway
from ..formats import share
from ..game import Game, as_game, from_record, record_of
from ..locales import Phrase, say
from ..pictures import svg
from .generator import generated
from .solver import CLEAR, PUZZLE_RULES, Goal, Line, result_of, solving_lines

MAX_TOKENS = 2


class NotOneSolution(ValueError):
    """`for_players` says the same with the table's names for moves, and what to do."""

    def __init__(self, message: str, count: int = 0, for_players: str = "") -> None:
        super().__init__(message)
        self.count, self.for_players = count, for_players


class Puzzle(Drawable):
    """A runway, one to three cards, up to two tokens, and a goal for this one turn.

    `goal` is a number of sets to pop, or "clear" to leave no marble. A `ValueError` says so if
    there is no solution or several. Ways that pop the same colours and sizes and leave the same
    runway and tokens count as one.
    """

    def __init__(
        self,
        runway: Runway | str,
        cards: Sequence[Card | str] | Card | str,
        *,
        goal: int | str = 2,
        tokens: Sequence[Color | str] = (),
    ) -> None:
        self._start, self._goal = _start_of(runway, cards, tokens), _goal_of(goal)
        self._origin: tuple[int, str] | None = None
        self._lines = solving_lines(self._start, self._goal)
        _expect_one_solution(self._lines, self._goal)

    # Other ways to get one

    @classmethod
    def generate(cls, seed: int | None = None, difficulty: str = "easy") -> Self:
        """The puzzle for this seed: "easy", "medium" or "hard". With no seed, one is drawn."""
        seed = secrets.randbelow(10_000) if seed is None else integer("seed", seed, 0, MASK)
        difficulty = one_of("difficulty", difficulty, LEVELS)
        puzzle = cls.from_position(*generated(seed, difficulty))
        puzzle._origin = seed, difficulty  # noqa: SLF001
        return puzzle

    @classmethod
    def from_position(cls, position: Position | Game, goal: int | str = 2) -> Self:
        """From the face-up cards, and the runway and tokens of the player who is to move."""
        if not isinstance(position, Position):
            position = as_game(position).position()
        if position.choice or position.current >= len(position.runways):
            raise ValueError(say("puzzle.midDrop" if position.choice else "puzzle.noRunway"))
        runway, cards = position.runways[position.current], list(filter(None, position.cards))
        tokens = position.tokens[position.current] if position.tokens else ()
        return cls(runway, cards, goal=goal, tokens=tokens)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls._opened(Game.load(path))

    @classmethod
    def from_code(cls, code: str) -> Self:
        """The puzzle that `share_code` gave."""
        return cls._opened(from_record(share.decode(code)))

    @classmethod
    def _opened(cls, game: Game) -> Self:
        if (goal := record_of(game).goal) is None:
            raise ValueError(say("puzzle.noGoal"))
        if (game.rules, game.players, game.turns) != (PUZZLE_RULES, 1, 1) or game.advanced:
            raise ValueError(say("puzzle.otherRules"))
        return cls.from_position(game.at(0), goal)

    def edited(self, **changes: Any) -> Self:
        """A new puzzle with another `runway`, `cards`, `tokens` or `goal`, and the rest as here."""
        parts = {"runway": self.runway, "cards": self.cards, "tokens": self.tokens}
        return type(self)(**{**parts, "goal": self.goal, **changes})

    # What it is

    @property
    def runway(self) -> Runway:
        return Runway.parse(self._start.runways[0])

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card.parse(card) for card in self._start.cards if card)

    @property
    def tokens(self) -> tuple[Color, ...]:
        return tuple(map(Color, self._start.tokens[0]))

    @property
    def goal(self) -> Goal:
        return self._goal

    @property
    def seed(self) -> int | None:
        return self._origin[0] if self._origin else None

    @property
    def difficulty(self) -> str | None:
        return self._origin[1] if self._origin else None

    @property
    def solution(self) -> tuple[Move, ...]:
        return _moves(self._lines[0])

    # Playing and keeping it

    def game(self) -> Game:
        """A new game of one turn that begins with this puzzle. Saved, it keeps the goal."""
        record = new_record(seed=0, rules=PUZZLE_RULES, start=self._start)
        return from_record(replace(record, goal=self._goal))

    def is_solved(self, game: Game) -> bool:
        game = as_game(game)
        return self._begins(game) and game.moves in map(_moves, self._lines)

    def way_on(self, game: Game) -> tuple[Move, ...]:
        """The moves that still solve it from here. There are none once the game has gone astray."""
        game = as_game(game)
        made, solutions = game.moves, map(_moves, self._lines if self._begins(game) else ())
        return next((moves[len(made) :] for moves in solutions if moves[: len(made)] == made), ())

    def _begins(self, game: Game) -> bool:
        ours, theirs = self.game(), game.at(0)
        parts = "runways", "cards", "tokens", "turns"
        return all(getattr(ours, part) == getattr(theirs, part) for part in parts)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as a saved game with its goal, which `Puzzle.load` and any table open."""
        self.game().save(path)

    def share_code(self) -> str:
        """One word for `Puzzle.from_code` or a table. It does not hold the solution."""
        return self.game().share_code()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return (self._start, self._goal) == (other._start, other._goal)

    def __hash__(self) -> int:
        return hash((self._start, self._goal))

    def __repr__(self) -> str:
        runway = "/".join(row for row in self.runway.rows if row.strip(GAP)) or "....."
        tokens = f", tokens={list(self.tokens)}" * bool(self.tokens)
        return f"Puzzle({runway!r}, {list(map(str, self.cards))}, goal={self._goal!r}{tokens})"

    def _repr_svg_(self) -> str:
        return puzzle_picture(self)


def puzzle_of(game: Game) -> Puzzle | None:
    """The puzzle that a game began with, or None for a game with no goal."""
    return None if record_of(game).goal is None else Puzzle._opened(game)  # noqa: SLF001


def task_of(goal: Goal, language: str | None = None) -> Phrase:
    """Such as "In one turn, pop 2 sets."."""
    return say("puzzle.taskClear" if goal == CLEAR else "puzzle.taskSets", language, n=goal)


def puzzle_picture(puzzle: Puzzle, language: str | None = None) -> str:
    parts = [svg.text(16, 28, task_of(puzzle.goal, language), more='font-weight="700"')]
    parts.append(svg.moved(16, 44, svg.runway(puzzle.runway.rows)))
    for slot, card in enumerate(puzzle.cards):
        scale = min(0.75, 100 / max(svg.size(card.rows)))
        parts.append(svg.moved(244 + 110 * slot, 44, svg.card(card.rows), scale))
    for index, color in enumerate(puzzle.tokens):
        parts.append(svg.marble(color.letter, 258 + 36 * index, 202, 0.8))
    if puzzle.tokens:
        parts.append(svg.text(244, 178, say("puzzle.tokens", language), svg.PAGE["muted"]))
    paper = svg.box(0, 0, 580, 232, svg.PAGE["paper"])
    return svg.picture(580, 232, repr(puzzle), paper + "".join(parts))


def _start_of(runway: Runway | str, cards: object, tokens: object) -> Position:
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    faces = items("cards", [cards] if isinstance(cards, Card) else cards, 1, FACE_UP)
    held, runway = items("tokens", tokens, 0, MAX_TOKENS), Runway.parse(runway)
    if runway.width != PUZZLE_RULES.width or runway.height > PUZZLE_RULES.height:
        raise ValueError(say("puzzle.size", width=runway.width, height=runway.height))
    start = Position(runways=[runway], cards=list(map(Card.parse, faces)), tokens=[held], turns=1)
    return replace(start, runways=Game(seed=0, start=start).runways)  # at full height


def _goal_of(goal: object) -> Goal:
    if not isinstance(goal, str):
        return integer("goal", goal, 1)
    if squeezed(goal).lower() != CLEAR:
        raise ValueError(say("puzzle.goal", value=shown(goal)))
    return CLEAR


def _expect_one_solution(lines: Sequence[Line], goal: Goal) -> None:
    ways = list({result_of(line): line for line in reversed(lines)}.values())
    if not ways:
        aim = say("puzzle.aimClear" if goal == CLEAR else "puzzle.aimSets", n=goal)
        raise NotOneSolution(say("puzzle.none", aim=aim), 0, say("puzzle.noneForPlayers", aim=aim))
    if len(ways) > 1:
        first, second = sorted(ways, key=lambda line: str(_moves(line)))[:2]
        codes = {"first": list(_moves(first)), "second": list(_moves(second))}
        names = {"first": tuple(map(move_name, first)), "second": tuple(map(move_name, second))}
        raise NotOneSolution(
            say("puzzle.several", None, n=len(ways), **codes),
            len(ways),
            say("puzzle.severalForPlayers", None, n=len(ways), **names),
        )


def _moves(line: Line) -> tuple[Move, ...]:
    return tuple(step.move for step in line)
