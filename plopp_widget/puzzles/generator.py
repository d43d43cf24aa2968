"""Make a puzzle from a seed.

A seed gives the same puzzle in every release, so the order of the random draws never changes.
"""

from collections.abc import Hashable

from ..engine.colors import COLORS, JOKER
from ..engine.events import Dropped
from ..engine.position import Position
from ..engine.rng import SplitMix64
from ..engine.rules import STANDARD, deck
from ..engine.runway import Runway, land
from .solver import CLEAR, Goal, Line, solution_key, solving_lines

# For each difficulty: the number of cards, of tokens, and of sets that the marbles make up.
_DIFFICULTIES = {"easy": (1, 0, 2), "medium": (3, 0, 3), "hard": (3, 1, 4)}


def generate_position(seed: int, difficulty: str) -> tuple[Position, Goal]:
    """Try random positions until one has a single solution, which uses every token."""
    rng, all_cards = SplitMix64(seed), deck(STANDARD)
    card_count, token_count, set_count = _DIFFICULTIES[difficulty]
    goal: Goal = CLEAR if seed % 3 == 2 else set_count
    spare_marbles = 0 if goal == CLEAR else 2
    while True:
        cards = [all_cards[rng.integers(len(all_cards))] for _ in range(card_count)]
        tokens = [COLORS[rng.integers(4)] for _ in range(token_count)]
        to_drop = str(cards[rng.integers(card_count)]) + "".join(color.letter for color in tokens)
        runway = _random_runway(to_drop, set_count, spare_marbles, rng)
        if runway is None or runway.sets() or len(set(cards)) < card_count:
            continue
        start = Position(runways=[runway], cards=cards, tokens=[tokens], turns=1)
        lines = solving_lines(start, goal)
        # This is stricter than `Puzzle`: all solving lines must also fill the same cells.
        solutions = {(solution_key(line), _landed_marbles(line)) for line in lines}
        if len(solutions) == 1 and not lines[0][-1].after.seats[0].tokens:
            return start, goal


def _landed_marbles(line: Line) -> Hashable:
    events = (event for step in line for event in step.events)
    return tuple(frozenset(event.marbles) for event in events if isinstance(event, Dropped))


def _random_runway(
    to_drop: str, set_count: int, spare_marbles: int, rng: SplitMix64
) -> Runway | None:
    """Scatter the marbles that make up `set_count` sets with those in `to_drop`, plus spare ones.

    Return None if no marble may be left over, but `to_drop` holds one that belongs to no set.
    """
    letters = [color.letter for color in COLORS]
    rng.shuffle(letters)
    # A set has 3 marbles, or 4 in a third of the cases.
    marbles = [letter for letter in letters[:set_count] for _ in range(3 + (rng.integers(3) == 0))]
    for letter in filter(str.isalpha, to_drop):
        letter = marbles[rng.integers(len(marbles))] if letter == JOKER else letter
        if letter in marbles:
            marbles.remove(letter)
        elif not spare_marbles:
            return None
    marbles += [letters[rng.integers(4)] for _ in range(spare_marbles)]
    rng.shuffle(marbles)
    columns = [""] * STANDARD.width
    for letter in marbles:
        open_columns = [index for index, each in enumerate(columns) if len(each) < STANDARD.height]
        columns[open_columns[rng.integers(len(open_columns))]] += letter
    return land(Runway.empty(), columns, 0)[0]
