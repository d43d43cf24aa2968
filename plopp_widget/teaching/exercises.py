"""The lessons' exercises. Each check says what is wrong, and none gives the answer's code away."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice, product
from numbers import Real
from typing import Any

from ..engine.checks import one_of, shown
from ..engine.position import Position
from ..engine.runway import Runway
from ..game import Game
from . import tracer
from .checker import cases, cells_of, check_flood_fill, larger_runways
from .counting.chances import can_pop, pop_chance, unseen_cards
from .counting.shapes import count_cards, count_connected_sets
from .feedback import NOT_A_FUNCTION, NOT_ANSWERED, Feedback
from .guard import call

Trial = tuple[tuple[Any, ...], Any]  # arguments, and the right result
RIGHT = Feedback(True, "Right.")
_WHICH_END = "Which end of the frontier finds near cells first?"
_OR = " Each side of an `or` needs a comparison of its own."


def check_exercise(exercise: str, answer: object) -> Feedback:
    """Check a number or a function that answers one of the lessons' exercises."""
    checker = _CHECKS[one_of("the exercise", exercise, _CHECKS)]
    return NOT_ANSWERED if answer is ... else checker(answer)


def _number(answer: Any, right: object, mistakes: dict[Any, str], otherwise: str) -> Feedback:
    if not isinstance(answer, Real):
        return Feedback(False, f"The answer is a number, not {shown(answer)}.")
    return RIGHT if answer == right else Feedback(False, mistakes.get(answer, otherwise))


def _function(
    function: Any,
    trials: Iterable[Trial],
    advice: Callable[..., str],
    tidy: Callable[[Any], Any] = lambda result: result,
) -> Feedback:
    """`advice` gets the wrong result, the right one, and the arguments."""
    if not callable(function):
        return NOT_A_FUNCTION
    for arguments, right in trials:
        asked = f"{getattr(function, '__name__', 'it')}({', '.join(map(repr, arguments))})"
        rows = tuple(arguments[0]) if isinstance(arguments[0], list) else ()
        copies = (list(each) if isinstance(each, list) else each for each in arguments)
        result, crash, printed = call(function, *copies)
        if crash:
            return Feedback(False, f"{asked} {crash}", rows, printed=printed)
        if result is ...:
            return NOT_ANSWERED
        try:
            if tidy(result) == right:
                continue
            why = advice(tidy(result), right, *arguments)
        except (TypeError, ValueError, AttributeError):
            why = "That is another kind of result."
        if result is None:
            why = "Is a return missing?"
        elif isinstance(result, str):
            why = f"That is text.{_OR * (result == 'W')}"
        results = (
            f"returns {result!r:.200}, not {right!r}." if len(repr(right)) < 60 else "is wrong."
        )
        return Feedback(False, f"{asked} {results} {why}", rows, printed=printed)
    return RIGHT


# Flood fill


def _group_size(answer: Any) -> Feedback:
    mistakes = {
        2: "A joker counts as red, and the group goes on behind it.",
        3: "You have reached the joker. The group goes on behind it.",
        5: "The joker is one of the group's marbles.",
        7: "Marbles that touch only at a corner are not joined.",
    }
    return _number(answer, 6, mistakes, "Follow red and jokers up, down, left and right.")


def _neighbours(function: Any) -> Feedback:
    grids = ["RRR", "RRR", "RRR"], ["RRRR", "RRRR"], ["R"], ["B..", "RWY"]
    cells = ((g, (r, c)) for g in grids for r in range(len(g)) for c in range(len(g[0])))
    trials = [((grid, cell), sorted(tracer.neighbours(grid, cell))) for grid, cell in cells]

    def advice(wrong: list[Any], right: list[Any], grid: list[str], cell: Any) -> str:
        for row, column in set(wrong) - set(right):
            if row not in range(len(grid)) or column not in range(len(grid[0])):
                return f"{(row, column)} is off the runway."
            return f"{(row, column)} does not share a side with {cell}."
        if "." in grid[0]:
            return "A cell is a neighbour whatever it holds, and a gap is one too."
        return "Look all four ways, and keep rows and columns apart."

    return _function(function, trials, advice, lambda cells: sorted(map(tuple, cells)))


def _matches(function: Any) -> Feedback:
    trials = [((m, color), m in (color, "W")) for color in "RBYP" for m in "RBYPW."]
    notes = {"W": "A joker matches every colour.", ".": "A gap matches none."}
    return _function(function, trials, lambda *all: notes.get(all[2], "Compare the two letters."))


def _distances(function: Any) -> Feedback:
    def trials() -> Iterator[Trial]:
        searches = [(("RRR",) * 3, (0, 0), "R"), *islice(cases(), 300)]
        searches += [
            (rows, min(cells), letter)
            for rows in islice(larger_runways(), 0, 99, 3)
            for letter in "RYP"
            if (cells := cells_of(rows, letter))
        ]
        for rows, start, letter in searches:
            steps = {start: 0}
            for moment in tracer.trace(rows, start, letter, "breadth"):
                if moment.what == "add" and moment.cell and moment.current:
                    steps[moment.cell] = steps[moment.current] + 1
            yield (list(rows), start, letter), steps

    def advice(wrong: dict[Any, int], right: dict[Any, int], _: object, start: Any, __: str) -> str:
        for cell in right.keys() - wrong.keys():
            return f"{cell} is in the group, so it needs an entry."
        for cell in wrong.keys() - right.keys():
            return f"{cell} is not in the group, so it gets no entry."
        if wrong[start]:
            return "The start is 0 steps from itself."
        cell = next(cell for cell in right if wrong[cell] != right[cell])
        fact = f"The fewest steps to {cell} are {right[cell]}, not {wrong[cell]}."
        if wrong[cell] < right[cell]:
            return f"{fact} Every step must stay within the group."
        return f"{fact} A cell is one step further than the one it was found from. {_WHICH_END}"

    return _function(function, trials(), advice)


def _find_sets(function: Any) -> Feedback:
    typed = "RRR", "RRB", "BBBB", "PPP", "RRWYY", "RRRBRRR", "WWW"
    trials = (
        (
            (list(rows),),
            sorted((s.color.letter, list(s.cells)) for s in Runway.parse("/".join(rows)).sets()),
        )
        for rows in (*((text,) for text in typed), *larger_runways())
    )

    def advice(wrong: list[Any], right: list[Any], grid: list[str]) -> str:
        if any(color not in list("BYRP") for color, _ in wrong):
            return "Each pair is (color, cells), and a colour is one of the letters B, Y, R and P."
        if any(len(cells) < 3 for _, cells in wrong):
            return "A set has three marbles or more."
        if any(wrong.count(each) > 1 for each in wrong):
            return "List each set once."
        for color, cells in (each for each in wrong if each not in right):
            return f"{cells} is not a whole group of {color}."
        color, cells = next(each for each in right if each not in wrong)
        missing = f"The set of {len(cells)} {color} at {cells[0]} is missing."
        joker = any(grid[row][column] == "W" for row, column in cells)
        return missing + " A joker can stand in a set of each colour." * joker

    def tidy(sets: Any) -> list[Any]:
        pairs = [(color, sorted(map(tuple, cells))) for color, cells in sets]
        return sorted(pairs, key=lambda pair: (str(pair[0]), pair[1]))

    return _function(function, trials, advice, tidy)


# Combinatorics


def _placements(answer: Any) -> Feedback:
    right = len(Game(start=Position(cards=["BYR"])).legal_moves())
    mistakes = {
        20: "Lying flat, the card is 3 wide, so it has fewer than 5 places.",
        12: "Standing upright, the card is 1 wide and has more places.",
        8: "A half turn changes the order of the colours, so there are four rotations.",
    }
    return _number(answer, right, mistakes, "Count the places for each rotation, and add them.")


def _columns(function: Any) -> Feedback:
    def advice(wrong: int, right: int, height: int) -> str:
        return {
            right - 1: "The empty column counts too.",
            6**height: "That lets marbles float above gaps.",
            5**height: "Those are the full columns. It can also hold fewer marbles.",
        }.get(wrong, "Add up the columns with 0, 1, 2, ... marbles, of five kinds each.")

    trials = [((h,), sum(5**n for n in range(h + 1))) for h in (2, 1, 3, 4, 5, 6)]
    return _function(function, trials, advice)


def _square_cards(function: Any) -> Feedback:
    def advice(wrong: int, right: int, colors: int) -> str:
        return {
            4 * right: "That is the sum. Burnside's lemma takes the average.",
            colors**4: "That counts a card again each time that it is turned.",
            colors**4 // 4: "Not every card has four different rotations.",
        }.get(wrong, "For each turn, see which corners trade places: those must match.")

    return _function(function, [((n,), count_cards("RR/RR", n)) for n in (2, 3, 4, 5, 10)], advice)


def _triples(function: Any) -> Feedback:
    def advice(wrong: int, right: int, width: int, height: int) -> str:
        if min(width, height) == 1:
            return "A shape that does not fit has 0 places, and never fewer."
        if right - wrong == 4 * (width - 1) * (height - 1):
            return "Those are the straight shapes. Bent ones are sets too."
        return "There are six shapes: two straight and four bent. Count the places for each."

    sizes = (3, 3), (4, 3), (2, 2), (4, 4), (5, 1), (1, 1)
    return _function(function, [(size, count_connected_sets(*size, 3)) for size in sizes], advice)


def _quiet_rows(function: Any) -> Feedback:
    def count(length: int) -> int:
        rows = map("".join, product("BYRP", repeat=length))
        return sum(not any(letter * 3 in row for letter in "BYRP") for row in rows)

    def advice(wrong: int, right: int, length: int) -> str:
        return {
            4**length: "That includes rows with three of a colour side by side.",
            4 * 3 ** (length - 1): "Two of a colour may lie side by side.",
        }.get(wrong, "Keep two counts: rows that end in a single, and rows that end in a pair.")

    return _function(function, [((length,), count(length)) for length in range(1, 7)], advice)


def _pop_chance(answer: Any) -> Feedback:
    game = Game(seed=1, start=Position(runways=["...../...../...../R.B.."]))
    right, cards = pop_chance(game), unseen_cards(game)
    hits = sum(can_pop(game.runways[0], card) for card in cards)
    if isinstance(answer, Real) and answer != right and abs(float(answer) - right) < 0.005:
        advice = "Give an exact Fraction, with a comma: Fraction(1, 3)."
        return Feedback(False, f"Very close, but a float is rounded. {advice}")
    mistakes = {
        Fraction(hits, 44): "Three of the 44 cards lie face up, and cannot be drawn.",
        1 - right: "That is the chance that it cannot pop anything.",
        hits: "That is the number of cards. Divide it by all that could be drawn.",
    }
    return _number(answer, right, mistakes, "Count the unseen cards that can pop, and divide.")


_CHECKS: dict[str, Callable[[Any], Feedback]] = {
    "group_size": _group_size,
    "neighbours": _neighbours,
    "matches": _matches,
    "flood_fill": check_flood_fill,
    "distances": _distances,
    "find_sets": _find_sets,
    "placements": _placements,
    "columns": _columns,
    "square_cards": _square_cards,
    "triples": _triples,
    "quiet_rows": _quiet_rows,
    "pop_chance": _pop_chance,
}
