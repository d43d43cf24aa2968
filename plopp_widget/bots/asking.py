"""Lets a bot move, and reports it if the bot fails."""

from contextlib import nullcontext

from ..engine.record import played
from ..game import Game, change, record_of
from ..locales import cause_of, say
from .registry import Bot, ask, bot_name, is_built_in
from .watchdog import watched


class BotError(RuntimeError):
    """A bot raised an error or made an illegal move.

    The message names the bot, the seed and the position.

    Attributes:
        game: The game as it was when the bot was asked to move.

    Example:
        >>> try:
        ...     simulate(lambda game, rng: Drop(0, 0, 9), 1)
        ... except BotError as error:
        ...     print(error.game.turn, type(error.__cause__).__name__)
        1 IllegalMove
    """

    game: Game


def move_by(bot: Bot, game: Game, name: str | None = None) -> None:
    """Let the bot make one move. Whatever goes wrong, the game stays as it was.

    If another thread changes the game while the bot thinks, the move is not made.
    """
    shown = game.copy()
    before = record_of(shown)
    try:
        with nullcontext() if is_built_in(bot) else watched(name or bot_name(bot), shown):
            after = played(before, ask(bot, shown))
    except (Exception, SystemExit) as error:
        raise bot_error(name or bot_name(bot), shown, error) from error
    change(game, lambda now: after if now is before else now)


def bot_error(name: str, game: Game, error: BaseException) -> BotError:
    """The error for a bot that raised `error` in this game."""
    failure = BotError(
        say(
            "bots.failed",
            name=repr(name),
            player=game.current,
            turn=game.turn,
            seed=game.seed,
            kind=type(error).__name__,
            cause=cause_of(error),
            cards=", ".join(str(card) for card in game.cards if card),
            runway=str(game.runways[game.current]),
            code=repr(game.share_code()),
        )
    )
    failure.game = game
    return failure
