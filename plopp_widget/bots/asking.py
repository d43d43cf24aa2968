"""Letting a bot move, and what is said if it fails."""

from contextlib import nullcontext

from ..engine.record import played
from ..game import Game, change, record_of
from ..locales import cause_of, say
from .registry import Bot, ask, bot_name, is_built_in
from .watchdog import watched


class BotError(RuntimeError):
    """A bot raised an error or made an illegal move. `game` is the position that it faced."""

    game: Game


def move_by(bot: Bot, game: Game, name: str | None = None) -> None:
    """Let the bot make one move. Whatever goes wrong, the game stays as it was.

    If another thread changes the game while the bot thinks, the move is not made.
    """
    faced = game.copy()
    seen = record_of(faced)
    try:
        with nullcontext() if is_built_in(bot) else watched(name or bot_name(bot), faced):
            after = played(seen, ask(bot, faced))
    except (Exception, SystemExit) as error:
        raise _failure(name or bot_name(bot), faced, error) from error
    change(game, lambda now: after if now is seen else now)


def _failure(name: str, game: Game, error: BaseException) -> BotError:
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
