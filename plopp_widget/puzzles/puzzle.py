"""The `Puzzle` class, with its checks, its hints and its picture."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self

from ..coach.move_names import move_instruction, move_name, pops_name, token_name
from ..coach.turn_results import TurnResult
from ..engine.cards import Card
from ..engine.checks import integer, items, one_of, shown, squeezed
from ..engine.colors import GAP, Color
from ..engine.display import Drawable
from ..engine.events import Popped
from ..engine.moves import Drop, Move, Redeem
from ..engine.position import Position
from ..engine.record import new_record
from ..engine.rng import MASK
from ..engine.rules import FACE_UP, LEVELS, changes_what_pops
from ..engine.runway import Runway
from ..formats import share
from ..game import Game, as_game, from_record, record_of
from ..locales import Phrase, listed, say
from ..pictures import svg
from .generator import generate_position
from .solver import CLEAR, PUZZLE_RULES, Goal, Line, solution_key, solving_lines

MAX_TOKENS = 2


class NotOneSolution(ValueError):
    """A puzzle has no solution, or several.

    `player_message` is the message for the table: it names moves in words, and says what to change.
    """

    def __init__(self, message: str, player_message: str = "") -> None:
        super().__init__(message)
        self.player_message = player_message


class Puzzle(Drawable):
    """One turn with a goal that has exactly one solution.

    Every way to play the turn is tried, except tipping the runway out. Ways count as one solution
    if they pop the same colours and sizes, and leave the same runway and tokens. No tokens are won
    in a puzzle, and its sets pop by the standard rules.

    A puzzle never changes, and draws itself in a notebook. ``PloppWidget(puzzle)`` lets you play
    it, with hints, and checks the answer.

    Args:
        runway: A ``Runway`` or its text, 5 columns wide and up to 4 rows high.
        cards: One to three cards, each a ``Card`` or its text. One text may hold several cards,
            separated by spaces or commas.
        goal: The number of sets to pop, or ``"clear"`` to leave no marble on the runway.
        tokens: The colours of up to two tokens that the player holds.

    Raises:
        ValueError: If the puzzle has no solution or several, or an argument is out of range.

    Example:
        >>> puzzle = Puzzle(".R.../RY.R.", cards=["YYR"], goal="clear")
        >>> puzzle.solution
        (Drop(card=0, rotation=270, column=2),)
        >>> puzzle.is_solved(puzzle.game().after(puzzle.solution[0]))
        True
    """

    def __init__(
        self,
        runway: Runway | str,
        cards: Sequence[Card | str] | Card | str,
        *,
        goal: int | str = 2,
        tokens: Sequence[Color | str] = (),
    ) -> None:
        self._start, self._goal = _start_position(runway, cards, tokens), checked_goal(goal)
        self._seed: int | None = None
        self._difficulty: str | None = None
        check_one_solution(self._start, self._goal)
        self._lines = solving_lines(self._start, self._goal)

    @classmethod
    def generate(cls, seed: int | None = None, difficulty: str = "easy") -> Self:
        """Make a puzzle from a seed. A seed gives the same puzzle in every release.

        Args:
            seed: A whole number from 0. The default is a random one.
            difficulty: ``"easy"`` has one card and 2 sets. ``"medium"`` has three cards and 3
                sets. ``"hard"`` has three cards, a token that is needed, and 4 sets.

        Returns:
            A puzzle whose goal is to pop that many sets or, for every third seed, to clear the
            runway. It keeps ``seed`` and ``difficulty`` as attributes.

        Raises:
            ValueError: If the seed is out of range, or the difficulty is unknown.

        Example:
            >>> Puzzle.generate(2, "easy")
            Puzzle('.RYR.', ['Y./YR'], goal='clear')
        """
        seed = secrets.randbelow(10_000) if seed is None else integer("seed", seed, 0, MASK)
        difficulty = one_of("difficulty", difficulty, LEVELS)
        puzzle = cls.from_position(*generate_position(seed, difficulty))
        puzzle._seed, puzzle._difficulty = seed, difficulty  # noqa: SLF001
        return puzzle

    @classmethod
    def from_position(cls, position: Position | Game, goal: int | str = 2) -> Self:
        """Make a puzzle from the face-up cards, and the runway and tokens of the player to move.

        Args:
            position: A ``Position``, a game, or a table that shows one.
            goal: The number of sets to pop, or ``"clear"``.

        Returns:
            The puzzle.

        Raises:
            ValueError: If the player has an open choice or no runway, if the game has the house
                rule ``diagonals`` or ``pop_together``, or if the parts do not make a puzzle with
                exactly one solution.

        Example:
            >>> Puzzle.from_position(Position(runways=["RR..."], cards=["R"]), "clear")
            Puzzle('RR...', ['R'], goal='clear')
        """
        if not isinstance(position, Position):
            game = as_game(position)
            if house_rules := changes_what_pops(game.rules):
                given = [f"{name}={value}" for name, value in house_rules.items()]
                raise ValueError(say("puzzle.houseRules", rules=listed(given)))
            if game.rules.min_size != PUZZLE_RULES.min_size:
                warnings.warn(say("puzzle.minSize", n=game.rules.min_size), stacklevel=2)
            position = game.position()
        if position.choice or position.current >= len(position.runways):
            raise ValueError(say("puzzle.midDrop" if position.choice else "puzzle.noRunway"))
        runway, cards = position.runways[position.current], list(filter(None, position.cards))
        tokens = position.tokens[position.current] if position.tokens else ()
        return cls(runway, cards, goal=goal, tokens=tokens)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a puzzle from a file that ``save`` wrote.

        Args:
            path: The file.

        Returns:
            The puzzle.

        Raises:
            OSError: If the file cannot be read.
            ValueError: If the file is damaged, or holds a game that is not a puzzle.
        """
        return cls._from_saved_game(Game.load(path))

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Read a puzzle from its share code.

        Args:
            code: The result of ``share_code``, or a text that contains it.

        Returns:
            The puzzle.

        Raises:
            ValueError: If the code is damaged, or holds a game that is not a puzzle.
        """
        return cls._from_saved_game(from_record(share.decode(code)))

    @classmethod
    def _from_saved_game(cls, game: Game) -> Self:
        if (goal := record_of(game).goal) is None:
            raise ValueError(say("puzzle.noGoal"))
        if (game.rules, game.players, game.turns) != (PUZZLE_RULES, 1, 1) or game.advanced:
            raise ValueError(say("puzzle.otherRules"))
        return cls.from_position(game.at(0), goal)

    def edited(self, **changes: Any) -> Self:
        """Return a copy of this puzzle with some parts replaced, and check it again.

        Args:
            **changes: New values for any of ``runway``, ``cards``, ``tokens`` and ``goal``.

        Returns:
            The new puzzle.

        Raises:
            ValueError: If the new puzzle has no solution or several.

        Example:
            >>> Puzzle(".R.../RY.R.", ["YYR"], goal="clear").edited(cards=["BP", "YYR"])
            Puzzle('.R.../RY.R.', ['BP', 'YYR'], goal='clear')
        """
        parts = {"runway": self.runway, "cards": self.cards, "tokens": self.tokens}
        return type(self)(**{**parts, "goal": self.goal, **changes})

    @property
    def runway(self) -> Runway:
        """The runway at the start of the turn."""
        return Runway.parse(self._start.runways[0])

    @property
    def cards(self) -> tuple[Card, ...]:
        """The face-up cards."""
        return tuple(Card.parse(card) for card in self._start.cards if card)

    @property
    def tokens(self) -> tuple[Color, ...]:
        """The colours of the tokens that the player holds."""
        return tuple(map(Color, self._start.tokens[0]))

    @property
    def goal(self) -> Goal:
        """The number of sets to pop, or ``"clear"`` if no marble may be left."""
        return self._goal

    @property
    def seed(self) -> int | None:
        """The seed, if ``generate`` made this puzzle, and otherwise None."""
        return self._seed

    @property
    def difficulty(self) -> str | None:
        """The difficulty, if ``generate`` made this puzzle, and otherwise None."""
        return self._difficulty

    @property
    def solution(self) -> tuple[Move, ...]:
        """The shortest sequence of moves that reaches the goal."""
        return _moves(self._lines[0])

    def game(self) -> Game:
        """Start a game in which to play this puzzle.

        Returns:
            A new game of one turn. It keeps the goal when it is saved or shared.
        """
        record = new_record(seed=0, rules=PUZZLE_RULES, start=self._start)
        return from_record(replace(record, goal=self._goal))

    def is_solved(self, game: Game) -> bool:
        """Tell whether a game has solved this puzzle.

        Args:
            game: A game, or a table that shows one.

        Returns:
            True if the game began with this puzzle, its sets pop by the standard rules, and its
            turn has ended with the goal reached and without tipping the runway out.
        """
        game = as_game(game)
        return self._is_start_of(game) and game.moves in map(_moves, self._lines)

    def remaining_moves(self, game: Game) -> tuple[Move, ...]:
        """Return the moves that are still needed to solve this puzzle.

        Args:
            game: A game that began with this puzzle, or a table that shows one.

        Returns:
            The remaining moves, or ``()`` if the puzzle is solved or can no longer be solved.
        """
        game = as_game(game)
        if not self._is_start_of(game):
            return ()
        made, solutions = game.moves, map(_moves, self._lines)
        return next((moves[len(made) :] for moves in solutions if moves[: len(made)] == made), ())

    def _is_start_of(self, game: Game) -> bool:
        if changes_what_pops(game.rules) or game.rules.min_size != PUZZLE_RULES.min_size:
            return False
        ours, theirs = self.game(), game.at(0)
        parts = "runways", "cards", "tokens", "turns"
        return all(getattr(ours, part) == getattr(theirs, part) for part in parts)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the puzzle to a file, as a saved game with a goal and without the solution.

        ``Puzzle.load`` and any table open that file as a puzzle.

        Args:
            path: The file to write.

        Raises:
            OSError: If the file cannot be written.

        Example:
            >>> Puzzle.generate(2).save("puzzle.json")
            >>> Puzzle.load("puzzle.json") == Puzzle.generate(2)
            True
        """
        self.game().save(path)

    def share_code(self) -> str:
        """Encode the puzzle as one word, which does not hold the solution.

        Returns:
            A code that ``Puzzle.from_code`` and any table open as a puzzle.

        Example:
            >>> puzzle = Puzzle.generate(2)
            >>> Puzzle.from_code(puzzle.share_code()) == puzzle
            True
        """
        return self.game().share_code()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return (self._start, self._goal) == (other._start, other._goal)

    def __hash__(self) -> int:
        return hash((self._start, self._goal))

    def __repr__(self) -> str:
        runway = "/".join(row for row in self.runway.rows if row.strip(GAP)) or "....."
        tokens = f", tokens={list(self.tokens)}" if self.tokens else ""
        return f"Puzzle({runway!r}, {list(map(str, self.cards))}, goal={self._goal!r}{tokens})"

    def _repr_svg_(self) -> str:
        return puzzle_picture(self)


def puzzle_from_game(game: Game) -> Puzzle | None:
    """Return the puzzle that a game began with, or None if the game has no goal."""
    return None if record_of(game).goal is None else Puzzle._from_saved_game(game)  # noqa: SLF001


def goal_sentence(goal: Goal, language: str | None = None) -> Phrase:
    """State a goal as a sentence, such as "In one turn, pop 2 sets"."""
    return say("puzzle.taskClear" if goal == CLEAR else "puzzle.taskSets", language, n=goal)


def first_hint_text(game: Game, solution: Sequence[Move], language: str) -> str:
    """Return the first hint: the card or token to use, and the set that pops next.

    `solution` holds the remaining moves, and must begin with a card or a token.
    """
    first, sentences = solution[0], []
    if isinstance(first, Redeem):
        sentences.append(say("puzzle.useToken", language, token=token_name(first.color)))
    elif game.tokens[0] or sum(map(bool, game.cards)) > 1:  # the player has a choice
        assert isinstance(first, Drop)
        sentences.append(say("puzzle.useCard", language, card=first.card + 1))
    for popped in TurnResult(game, solution).events(Popped)[:1]:
        sentences.append(say("puzzle.nextSet", language, set=pops_name([popped])))
    return " ".join(sentences)


def second_hint_text(game: Game, move: Move, language: str) -> str:
    """Return the second hint, which names the whole move."""
    return move_instruction(game.after(move).steps[-1], language)


def puzzle_picture(puzzle: Puzzle, language: str | None = None) -> str:
    """Draw the goal, the runway, the cards and the tokens as SVG."""
    parts = [svg.text(16, 28, goal_sentence(puzzle.goal, language), more='font-weight="700"')]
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


def _start_position(runway: Runway | str, cards: object, tokens: object) -> Position:
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    faces = items("cards", [cards] if isinstance(cards, Card) else cards, 1, FACE_UP)
    held, runway = items("tokens", tokens, 0, MAX_TOKENS), Runway.parse(runway)
    if runway.width != PUZZLE_RULES.width or runway.height > PUZZLE_RULES.height:
        raise ValueError(say("puzzle.size", width=runway.width, height=runway.height))
    start = Position(runways=[runway], cards=list(map(Card.parse, faces)), tokens=[held], turns=1)
    # `Game` checks the position, and pads the runway to its full height.
    return replace(start, runways=Game(seed=0, start=start).runways)


def checked_goal(goal: object) -> Goal:
    if not isinstance(goal, str):
        return integer("goal", goal, 1)
    if squeezed(goal).lower() != CLEAR:
        raise ValueError(say("puzzle.goal", value=shown(goal)))
    return CLEAR


def check_one_solution(start: Position, goal: Goal) -> None:
    """Raise `NotOneSolution` unless exactly one way to play the turn reaches the goal."""
    lines = solving_lines(start, goal)
    # Reversed, so that the dict keeps the shortest line of each solution.
    ways = list({solution_key(line): line for line in reversed(lines)}.values())
    if not ways:
        aim = say("puzzle.aimClear" if goal == CLEAR else "puzzle.aimSets", n=goal)
        raise NotOneSolution(say("puzzle.none", aim=aim), say("puzzle.noneForPlayers", aim=aim))
    if len(ways) > 1:
        first, second = sorted(ways, key=lambda line: str(_moves(line)))[:2]
        codes = {"first": list(_moves(first)), "second": list(_moves(second))}
        names = {"first": tuple(map(move_name, first)), "second": tuple(map(move_name, second))}
        raise NotOneSolution(
            say("puzzle.several", None, n=len(ways), **codes),
            say("puzzle.severalForPlayers", None, n=len(ways), **names),
        )


def _moves(line: Line) -> tuple[Move, ...]:
    return tuple(step.move for step in line)
