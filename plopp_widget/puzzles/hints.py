"""A puzzle's two hints: the first says what to use and what will pop, and the second where."""

from collections.abc import Sequence

from ..coach.names import move_name
from ..coach.outcomes import Outcome
from ..engine.colors import color_name
from ..engine.events import Popped
from ..engine.moves import Drop, Move, Redeem
from ..game import Game
from ..locales import say


def nudge(game: Game, way: Sequence[Move], language: str) -> str:
    """For a `way` to the goal that begins with a card or a token."""
    first, sentences = way[0], []
    if isinstance(first, Redeem):
        sentences.append(say("puzzle.useToken", language, color=color_name(first.color)))
    elif game.tokens[0] or sum(map(bool, game.cards)) > 1:
        assert isinstance(first, Drop)
        sentences.append(say("puzzle.useCard", language, card=first.card + 1))
    for popped in Outcome(game, way).events(Popped)[:1]:
        color = color_name(popped.color)
        sentences.append(say("puzzle.nextSet", language, color=color, n=popped.size))
    return " ".join(sentences)


def giveaway(game: Game, move: Move, language: str) -> str:
    return say("puzzle.wholeHint", language, move=move_name(game.after(move).steps[-1]))
