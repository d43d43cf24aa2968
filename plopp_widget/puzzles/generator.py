"""Puzzles from a seed. The order of these random numbers is what a seed means, so it is fixed."""

from ..engine.colors import COLORS, JOKER
from ..engine.events import Dropped
from ..engine.position import Position
from ..engine.rng import SplitMix64
from ..engine.rules import STANDARD, deck
from ..engine.runway import Runway, land
from .solver import CLEAR, Goal, Line, result_of, solving_lines

# For each difficulty: cards, tokens, and sets to pop or on a runway that is to be cleared.
_RECIPES = {"easy": (1, 0, 2), "medium": (3, 0, 3), "hard": (3, 1, 4)}


def generated(seed: int, difficulty: str) -> tuple[Position, Goal]:
    """Scatter marbles until the goal has one solution, which needs every token."""
    rng, cards = SplitMix64(seed), deck(STANDARD)
    card_count, token_count, sets = _RECIPES[difficulty]
    goal: Goal = CLEAR if seed % 3 == 2 else sets
    spare = 0 if goal == CLEAR else 2
    while True:
        faces = [cards[rng.integers(len(cards))] for _ in range(card_count)]
        held = [COLORS[rng.integers(4)] for _ in range(token_count)]
        hand = str(faces[rng.integers(card_count)]) + "".join(color.letter for color in held)
        runway = _scattered(hand, sets, spare, rng)
        if runway is None or runway.sets() or len(set(faces)) < card_count:
            continue
        start = Position(runways=[runway], cards=faces, tokens=[held], turns=1)
        lines = solving_lines(start, goal)
        ways = {(result_of(line), _landings(line)) for line in lines}
        if len(ways) == 1 and not lines[0][-1].after.seats[0].tokens:
            return start, goal


def _landings(line: Line) -> object:
    events = (event for step in line for event in step.events)
    return tuple(frozenset(event.marbles) for event in events if isinstance(event, Dropped))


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
