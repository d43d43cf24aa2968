"""The bots of an experiment, and what its tables call them."""

from collections.abc import Mapping, Sequence
from types import MethodType

from ..bots.registry import Bot, bot_name, get_bot
from ..engine.checks import items

Bots = str | Bot | Sequence[str | Bot] | Mapping[str, str | Bot]


def named(bots: Bots, least: int, most: int) -> tuple[list[Bot], list[str]]:
    """The bots' functions, and their names: a dict's keys, or else their own."""
    given = [bots] if isinstance(bots, str) or callable(bots) else bots
    listed = list(given.values()) if isinstance(given, Mapping) else given
    found = [get_bot(bot) for bot in items("bots", listed, least, most)]
    return found, list(map(str, given)) if isinstance(given, Mapping) else distinct_names(found)


def distinct_names(bots: Sequence[Bot]) -> list[str]:
    """Different bots with one name get numbers."""
    seen: dict[str, dict[object, int]] = {}
    names = []
    for bot in bots:
        namesakes = seen.setdefault(name := bot_name(bot), {})
        same = bot if isinstance(bot, MethodType) else id(bot)  # an object's == may do anything
        number = namesakes.setdefault(same, len(namesakes) + 1)
        names.append(f"{name} {number}" if number > 1 else name)
    return names
