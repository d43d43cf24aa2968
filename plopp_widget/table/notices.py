"""What a player is told about a game that has just come to the table."""

from ..bots.expert.compatibility import stand_in_notice
from ..bots.registry import BUILT_IN
from ..locales import Phrase, listed, say
from .sitting import Sitting


def who_sits_where(sitting: Sitting) -> tuple[Phrase, ...]:
    """For a game that came without seats, as from a share code."""
    game = sitting.game
    if game.players == 1 or game.over:
        return ()
    seats = [
        say("notice.seat", n=seat + 1, who=_who(sitting, seat)) for seat in range(game.players)
    ]
    key = "notice.seats" if sitting.bots else "notice.people"
    return (say(key, seats=tuple(seats), n=game.current + 1),)


def absent_bots(sitting: Sitting) -> tuple[Phrase, ...]:
    """For a game that was played with bots that this table does not have."""
    absent = [
        label for seat, label in enumerate(sitting.labels) if label and seat not in sitting.bots
    ]
    if not absent or sitting.game.over:
        return ()
    return (say("notice.absent", n=len(absent), names=listed(absent)),)


def stand_ins(sitting: Sitting) -> list[Phrase]:
    """Why the experts at the table are weaker in this game than usual, if they are."""
    bots = [BUILT_IN["expert"] if b is BUILT_IN["skilled"] else b for b in sitting.bots.values()]
    notices = (stand_in_notice(sitting.game, bot) for bot in bots if hasattr(bot, "knowledge"))
    return [notice for notice in notices if notice]


def _who(sitting: Sitting, seat: int) -> Phrase:
    if seat in sitting.bots:
        return bot_title(str(sitting.labels[seat]))
    alone = len(sitting.bots) == sitting.game.players - 1
    return say("notice.you" if alone else "notice.person")


def bot_title(label: str) -> Phrase:
    try:
        return say(f"seats.bots.{label}")
    except KeyError:
        return say("seats.bot", name=label[0].upper() + label[1:])
