"""Letting a bot move, and what is said if it fails."""

from ..engine.record import played
from ..game import Game, change, record_of
from .roster import Bot, ask, bot_name


class BotError(RuntimeError):
    """A bot raised an error or made an illegal move. `game` is the position that it faced."""

    game: Game


def move_by(bot: Bot, game: Game) -> None:
    """Let the bot make one move. Whatever goes wrong, the game stays as it was."""
    try:
        after = played(record_of(game), ask(bot, game))
    except Exception as error:
        cards = ", ".join(str(card) for card in game.cards if card)
        failure = BotError(
            f"the bot {bot_name(bot)!r} failed as player {game.current} in turn {game.turn} of the "
            f"game with seed {game.seed}. {type(error).__name__}: {error}\n"
            f"Its cards were {cards}, and its runway was\n{game.runways[game.current]}\n"
            f"Game({game.share_code()!r}) is that position."
        )
        failure.game = game.copy()
        raise failure from error
    change(game, lambda _: after)
