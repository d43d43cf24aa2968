"""Puzzles: one turn with one solution, proved by trying every move."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ..engine.cards import Card
from ..engine.checks import integer, items, one_of, shown, squeezed
from ..engine.colors import COLORS, GAP, JOKER, Color
from ..engine.events import Dropped
from ..engine.history import Step, pops_in
from ..engine.legal import legal_moves
from ..engine.moves import Move, Tip
from ..engine.position import Position
from ..engine.rules import FACE_UP, LEVELS, STANDARD, Rules, deck
from ..engine.runway import Runway, land
from ..engine.splitmix import MASK, SplitMix64
from ..engine.state import State
from ..engine.turn import resolve
from ..game import Game, game_of, record_of
from ..pictures import svg

MAX_TOKENS = 2
MAX_POSITIONS = 200_000
_RULES = Rules(tokens=(0, 0, 0, 0))  # no token is won, so nothing is left to chance

# For each difficulty: cards, tokens, sets to pop, and sets on a runway that is to be cleared.
_RECIPES = {"easy": (1, 0, 2, 2), "medium": (3, 0, 3, 3), "hard": (3, 1, 4, 4)}

Line = tuple[Step, ...]


class NotOneSolution(ValueError):
    def __init__(self, count: int, what: str) -> None:
        super().__init__(f"this puzzle has {what}")
        self.count = count


class Puzzle:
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
        self._lay_out(runway, cards, goal, tokens)
        results = {_result(line): line for line in reversed(self._lines)}
        ways = sorted(str(list(_moves(line))) for line in results.values())
        if not ways:
            raise NotOneSolution(0, f"no solution: no way of playing can {self._task}")
        if len(ways) > 1:
            raise NotOneSolution(
                len(ways), f"{len(ways)} solutions, such as {ways[0]} and {ways[1]}"
            )

    def _lay_out(
        self,
        runway: Runway | str,
        cards: Sequence[Card | str] | Card | str,
        goal: int | str,
        tokens: Sequence[Color | str],
    ) -> None:
        if isinstance(cards, str):
            cards = cards.replace(",", " ").split()
        faces = items("cards", [cards] if isinstance(cards, Card) else cards, 1, FACE_UP)
        held = items("tokens", tokens, 0, MAX_TOKENS)
        if isinstance(goal, str) and squeezed(goal).lower() != "clear":
            raise ValueError(f"goal must be a number of sets or 'clear', not {shown(goal)}")
        self._goal = "clear" if isinstance(goal, str) else integer("goal", goal, 1)
        runway = Runway.parse(runway)
        if runway.width != _RULES.width or runway.height > _RULES.height:
            sizes = f"{runway.width} wide and {runway.height} high"
            raise ValueError(f"a puzzle's runway is 5 wide and at most 4 high, not {sizes}")
        start = Position(runways=[runway], cards=faces, tokens=[held], turns=1)
        self._start = replace(start, runways=Game(seed=0, start=start).runways)  # at full height
        self._origin: tuple[int, str] | None = None
        game, positions = self.game(), count()

        def lines(state: State, so_far: Line) -> Iterator[Line]:
            if next(positions) > MAX_POSITIONS:
                raise ValueError(f"this puzzle has over {MAX_POSITIONS:,} positions to search")
            if record_of(game).setup.is_over(state) and self._reached(so_far):
                yield so_far
            for move in legal_moves(record_of(game).setup, state):
                if not isinstance(move, Tip):
                    after, events = resolve(record_of(game).setup, state, move)
                    yield from lines(after, (*so_far, Step(state, move, events, after)))

        self._lines = sorted(lines(record_of(game).state, ()), key=len)

    @classmethod
    def generate(cls, seed: int | None = None, difficulty: str = "easy") -> "Puzzle":
        """The puzzle for this seed: "easy", "medium" or "hard". With no seed, one is drawn."""
        seed = secrets.randbelow(10_000) if seed is None else integer("seed", seed, 0, MASK)
        difficulty = one_of("difficulty", difficulty, LEVELS)
        rng, puzzle = SplitMix64(seed), cls.__new__(cls)
        cards, tokens, to_pop, to_clear = _RECIPES[difficulty]
        clear = seed % 3 == 2
        while True:
            faces = [deck(STANDARD)[rng.integers(len(deck(STANDARD)))] for _ in range(cards)]
            held = [COLORS[rng.integers(4)] for _ in range(tokens)]
            hand = str(faces[rng.integers(cards)]) + "".join(color.letter for color in held)
            runway = _scattered(hand, to_clear if clear else to_pop, 0 if clear else 2, rng)
            if runway is None or runway.sets() or len(set(faces)) < cards:
                continue
            puzzle._lay_out(runway, faces, "clear" if clear else to_pop, held)
            if len({(_result(line), _landings(line)) for line in puzzle._lines}) == 1 and not any(
                line[-1].after.seats[0].tokens for line in puzzle._lines
            ):
                puzzle._origin = seed, difficulty
                return puzzle

    @property
    def goal(self) -> int | str:
        return self._goal

    @property
    def seed(self) -> int | None:
        return self._origin[0] if self._origin else None

    @property
    def difficulty(self) -> str | None:
        return self._origin[1] if self._origin else None

    @property
    def solution(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self._lines[0])

    def game(self) -> Game:
        """A new game of one turn that begins with this puzzle."""
        return Game(seed=0, rules=_RULES, start=self._start)

    def is_solved(self, game: Game) -> bool:
        game = game_of(game)
        return game.start == self._start and any(game.moves == _moves(line) for line in self._lines)

    def _next_move(self, game: Game) -> Move | None:
        """None if the moves so far have left the solution."""
        made = len(game.moves)
        onward = (_moves(line) for line in self._lines if len(line) > made)
        return next((moves[made] for moves in onward if moves[:made] == game.moves), None)

    def _reached(self, line: Line) -> bool:
        if isinstance(self._goal, str):
            return not line[-1].after.seats[0].runway.marble_count
        return sum(len(list(pops_in(step))) for step in line) >= self._goal

    @property
    def _task(self) -> str:
        sets = f"pop {self._goal} set{'s' * (self._goal != 1)}"
        return "clear the runway" if self._goal == "clear" else sets

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return (self._start, self._goal) == (other._start, other._goal)

    def __hash__(self) -> int:
        return hash((self._start, self._goal))

    def __repr__(self) -> str:
        game = self.game()
        runway = "/".join(row for row in game.runways[0].rows if row.strip(GAP)) or "....."
        tokens = f", tokens={list(game.tokens[0])}" * bool(game.tokens[0])
        cards = [str(card) for card in game.cards if card]
        return f"Puzzle({runway!r}, {cards}, goal={self._goal!r}{tokens})"

    def _repr_svg_(self) -> str:
        game = self.game()
        parts = [svg.text(16, 28, f"In one turn, {self._task}.", more='font-weight="700"')]
        parts.append(svg.moved(16, 44, svg.runway(game.runways[0].rows)))
        for slot, card in enumerate(filter(None, game.cards)):
            scale = min(0.75, 100 / max(svg.size(card.rows)))
            parts.append(svg.moved(244 + 110 * slot, 44, svg.card(card.rows), scale))
        for index, color in enumerate(game.tokens[0]):
            parts.append(svg.marble(color.letter, 320 + 36 * index, 195, 0.8))
        parts.append(svg.text(244, 200, "Tokens" * bool(game.tokens[0]), svg.PAGE["muted"]))
        paper = svg.box(0, 0, 580, 232, svg.PAGE["paper"])
        return svg.picture(580, 232, repr(self), paper + "".join(parts))


def _moves(line: Line) -> tuple[Move, ...]:
    return tuple(step.move for step in line)


def _result(line: Line) -> object:
    seat = line[-1].after.seats[0]
    pops = sorted((pop.color, pop.size) for step in line for pop in pops_in(step))
    return seat.runway, tuple(sorted(seat.tokens)), tuple(pops)


def _landings(line: Line) -> object:
    return tuple(frozenset(e.marbles) for s in line for e in s.events if isinstance(e, Dropped))


def _scattered(hand: str, sets: int, spare: int, rng: SplitMix64) -> Runway | None:
    """A runway with the marbles that `hand` lacks for so many sets, and some spare ones."""
    letters = [color.letter for color in COLORS]
    rng.shuffle(letters)
    marbles = [letter for letter in letters[:sets] for _ in range(3 + (rng.integers(3) == 0))]
    for letter in filter(str.isalpha, hand):
        letter = marbles[rng.integers(len(marbles))] if letter == JOKER else letter
        if letter in marbles:
            marbles.remove(letter)
        elif not spare:
            return None
    marbles += [letters[rng.integers(4)] for _ in range(spare)]
    rng.shuffle(marbles)
    columns = [""] * STANDARD.width
    for letter in marbles:
        open_columns = [index for index, each in enumerate(columns) if len(each) < STANDARD.height]
        columns[open_columns[rng.integers(len(open_columns))]] += letter
    return land(Runway.empty(), columns, 0)[0]
