"""A puzzle's two hints: the first says what to use and what will pop, and the second where."""

from collections.abc import Sequence

from ..coach.names import move_name
from ..coach.outcomes import Outcome
from ..engine.colors import color_name
from ..engine.events import Popped
from ..engine.moves import Drop, Move, Redeem
from ..game import Game
from ..locales import say


def nudge(game: Game, solution: Sequence[Move], language: str) -> str:
    """Return the first hint: the card or token to use, and the set that pops next.

    `solution` holds the remaining moves, and must begin with a card or a token.
    """
    first, sentences = solution[0], []
    if isinstance(first, Redeem):
        sentences.append(say("puzzle.useToken", language, color=color_name(first.color)))
    elif game.tokens[0] or sum(map(bool, game.cards)) > 1:  # the player has a choice
        assert isinstance(first, Drop)
        sentences.append(say("puzzle.useCard", language, card=first.card + 1))
    for popped in Outcome(game, solution).events(Popped)[:1]:
        color = color_name(popped.color)
        sentences.append(say("puzzle.nextSet", language, color=color, n=popped.size))
    return " ".join(sentences)


def giveaway(game: Game, move: Move, language: str) -> str:
    """Return the second hint, which names the whole move."""
    return say("puzzle.wholeHint", language, move=move_name(game.after(move).steps[-1]))
