"""Notices that tell the player who sits at the table. Each is a tuple, which may be empty."""

from ..bots.expert.compatibility import stand_in_notice
from ..bots.expert.player import Expert
from ..bots.registry import BUILT_IN, Bot
from ..engine.bot_titles import bot_title
from ..game import Game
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
    """Name the seated bots that are stand-ins under this game's rules.

    Raises ValueError if one of them was trained for other rules.
    """
    experts = _seated_experts(seated).values()
    reasons = [reason for bot in experts if (reason := stand_in_notice(seated.game, bot))]
    if not reasons:
        return ()
    titles = list(map(bot_title, stand_ins(seated)))
    who = say("notice.stand_ins", n=len(titles), names=listed(titles))
    return (who, reasons[0]) if _is_about_rule_of_thumb(reasons[0]) else (who,)


def weak_coach_notices(game: Game, expert: Bot) -> tuple[Phrase, ...]:
    """Say so if the expert that advises has not learnt this game's rules."""
    if not (reason := stand_in_notice(game, expert)):
        return ()
    return (reason if _is_about_rule_of_thumb(reason) else say("notice.rough_coach"),)


def _is_about_rule_of_thumb(reason: Phrase) -> bool:
    """Whether the rule of thumb stands in. Only then does a page say how to train an expert."""
    return reason.key != "expert.other_rules"


def stand_ins(seated: SeatedGame) -> list[str]:
    """The labels of the bots that use the built-in expert, if it has not learnt the rules."""
    experts = _seated_experts(seated).items()
    labels = [label for label, expert in experts if not expert.learnt_weights]
    return labels if labels and stand_in_notice(seated.game) else []


def _seated_experts(seated: SeatedGame) -> dict[str, Expert]:
    """The expert behind each seated bot that has one, by the bot's label."""
    # The skilled bot makes most of its moves by asking the built-in expert.
    bots = {
        str(seated.labels[seat]): BUILT_IN["expert"] if bot is BUILT_IN["skilled"] else bot
        for seat, bot in seated.bots.items()
    }
    return {label: bot for label, bot in bots.items() if isinstance(bot, Expert)}
