"""Notices that tell the player who sits at the table. Each is a tuple, which may be empty."""

from ..bots.expert.compatibility import stand_in_notice
from ..bots.expert.player import Expert
from ..bots.registry import BUILT_IN
from ..locales import Phrase, listed, say
from .seating import SeatedGame


def seat_notices(seated: SeatedGame) -> tuple[Phrase, ...]:
    """Say who plays which seat, for a game that does not name its bots, such as a share code."""
    game = seated.game
    if game.players == 1 or game.over:
        return ()
    person = say("notice.you" if len(seated.bots) == game.players - 1 else "notice.person")
    seats = tuple(
        say("notice.seat", n=seat + 1, who=bot_title(label) if label else person)
        for seat, label in enumerate(seated.playing_labels)
    )
    key = "notice.seats" if seated.bots else "notice.people"
    return (say(key, seats=seats, n=game.current + 1),)


def missing_bot_notices(seated: SeatedGame) -> tuple[Phrase, ...]:
    """Name the bots of a saved game that this table does not have."""
    missing = [
        label for seat, label in enumerate(seated.labels) if label and seat not in seated.bots
    ]
    if not missing or seated.game.over or seated.is_analysis:
        return ()
    return (say("notice.absent", n=len(missing), names=listed(missing)),)


def weak_expert_notices(seated: SeatedGame) -> tuple[Phrase, ...]:
    """Say why the seated experts are weaker than usual under this game's rules.

    Raises ValueError if one of them was trained for other rules.
    """
    # The skilled bot makes most of its moves by asking the built-in expert.
    bots = [BUILT_IN["expert"] if b is BUILT_IN["skilled"] else b for b in seated.bots.values()]
    notices = (stand_in_notice(seated.game, bot) for bot in bots if isinstance(bot, Expert))
    return tuple(filter(None, notices))


def bot_title(label: str) -> Phrase:
    """A bot's name as a player reads it, such as "Greedy bot"."""
    try:
        return say(f"seats.bots.{label}")
    except KeyError:
        return say("seats.bot", name=label[0].upper() + label[1:])
