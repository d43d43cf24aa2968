"""Count sequences of moves, and the chance that the next card can pop something."""

from fractions import Fraction
from typing import TYPE_CHECKING

from ...engine.cards import ROTATIONS, Card
from ...engine.checks import integer
from ...engine.legal import legal_moves
from ...engine.rules import STANDARD
from ...engine.runway import Runway, places, runway_of
from ...engine.turn import resolve
from ...game import Game, as_game, record_of
from ...locales import say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_POSITIONS = 300_000
MAX_DRAWS = 100_000


def move_tree(game: Game, depth: int) -> list[int]:
    """Count the sequences of legal moves from the game's position, for each length up to `depth`.

    The cards come as they do in this game's deal. The game itself is not changed.

    Args:
        game: A game, or a table.
        depth: The greatest length, from 1 to 20. At most 300,000 positions are visited, which
            allows a depth of 4 in a new standard game.

    Returns:
        A list with the number of sequences of 1 move, of 2 moves, and so on.

    Raises:
        ValueError: If the depth is out of reach.

    Example:
        >>> from plopp_widget import counting
        >>> counting.move_tree(Game(seed=1), 2)
        [48, 2254]
    """
    game, depth = as_game(game), integer("depth", depth, 1, 20)
    setup, start, sizes = record_of(game).setup, record_of(game).state, [0] * depth
    too_deep = ValueError(say("counting.depth_out_of_reach", depth=depth, most=MAX_POSITIONS))
    # Estimate the size of the tree first, so that a hopeless depth is refused at once. Roughly
    # 85 % of all combinations of a card, a rotation and a column fit on an empty runway.
    face_up = sum(card is not None for card in game.cards)
    branching = max(0.85 * face_up * len(ROTATIONS) * setup.rules.width, len(game.legal_moves()))
    turns_left = setup.turns * setup.players - start.played
    if branching ** (min(depth, turns_left) - 1) > MAX_POSITIONS:
        raise too_deep
    stack = [(start, 0)]
    while stack:
        state, level = stack.pop()
        moves = legal_moves(setup, state)
        sizes[level] += len(moves)
        if level + 1 < depth:
            stack += [(resolve(setup, state, move)[0], level + 1) for move in moves]
        if sum(sizes[:-1]) > MAX_POSITIONS:
            raise too_deep
    return sizes


def unseen_cards(game: Game) -> list[Card]:
    """Return the marble cards that have not been turned up yet.

    Each of them is equally likely to be drawn next.

    Args:
        game: A game, or a table.

    Returns:
        The cards, sorted by their text, so that their order tells nothing about the pile.

    Example:
        >>> from plopp_widget import counting
        >>> len(counting.unseen_cards(Game(seed=1)))
        41
    """
    record = record_of(as_game(game))
    return sorted(record.setup.deal.cards[record.state.cards_drawn :], key=str)


def can_pop(
    runway: Runway | str, card: Card | str, min_size: int = 3, diagonals: bool = False
) -> bool:
    """Tell whether the card can be turned and dropped so that a set stands.

    Args:
        runway: A runway, or its text. As in a `Position`, text may leave out the empty top rows
            of a runway that is 4 high.
        card: A card, or its text.
        min_size: How many marbles make a set.
        diagonals: Whether marbles that meet at a corner touch too.

    Returns:
        True if a set stands after at least one of the possible drops.

    Raises:
        ValueError: If a text is not a runway or not a card.

    Example:
        >>> from plopp_widget import counting
        >>> counting.can_pop("R.B..", "RR"), counting.can_pop("R.B..", "YP")
        (True, False)
    """
    if isinstance(runway, str):
        runway = runway_of((typed := Runway(runway)).columns, max(typed.height, STANDARD.height))
    runway, card = Runway.parse(runway), Card.parse(card)
    return any(
        runway.drop(card, rotation, column).sets(min_size, diagonals)
        for rotation in ROTATIONS
        for column in places(card.turned(rotation), runway.room)
    )


def pop_chance(game: Game) -> Fraction:
    """Return the chance that the next card drawn could pop something.

    The card is tried on the runway of the player to move, as that runway is now, and under the
    game's rules.

    Args:
        game: A game, or a table.

    Returns:
        The share of `unseen_cards` for which `can_pop` is true, as an exact fraction.

    Raises:
        ValueError: If the game is over, a choice is open, or no card is left to draw.

    Example:
        >>> from plopp_widget import counting
        >>> counting.pop_chance(Game(seed=1, start=Position(runways=["R.B.."])))
        Fraction(14, 41)
    """
    pops = _can_pop_by_card(as_game(game))
    cards = unseen_cards(game)
    return Fraction(sum(pops[card] for card in cards), len(cards))


def estimate_pop_chance(game: Game, draws: int = 1000, seed: int = 0) -> "NDArray[np.float64]":
    """Estimate `pop_chance` by shuffling the unseen cards many times and trying the top one.

    Args:
        game: A game, or a table.
        draws: How many times to shuffle, at most 100,000.
        seed: The seed of the shuffles.

    Returns:
        A NumPy array with the running estimate, which is the share of cards that could pop after
        1 draw, after 2 draws, and so on.

    Raises:
        ValueError: If the game is over, a choice is open, or no card is left to draw, or if
            `draws` is out of range.

    Example:
        >>> from plopp_widget import counting
        >>> game = Game(seed=1, start=Position(runways=["R.B.."]))
        >>> estimates = counting.estimate_pop_chance(game, draws=500)
        >>> len(estimates), round(float(estimates[-1]), 1)
        (500, 0.3)
    """
    import numpy as np  # imported here, because the exact counts must work without NumPy

    game, rng = as_game(game), np.random.default_rng(integer("seed", seed, 0))
    pops, draws = _can_pop_by_card(game), integer("draws", draws, 1, MAX_DRAWS)
    drawn = record_of(game).state.cards_drawn
    top_cards = (record_of(game.imagine(rng)).setup.deal.cards[drawn] for _ in range(draws))
    return np.cumsum([pops[card] for card in top_cards], dtype=np.float64) / np.arange(1, draws + 1)


def _can_pop_by_card(game: Game) -> dict[Card, bool]:
    """For each unseen card, whether it can pop something for the player to move."""
    if record_of(game).state.wanted or game.over or not unseen_cards(game):
        raise ValueError(say("counting.no_next_card"))
    runway, rules = game.runways[game.current], game.rules
    return {
        card: can_pop(runway, card, rules.min_size, rules.diagonals) for card in unseen_cards(game)
    }
