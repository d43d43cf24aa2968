"""How tables name an expert that plays under rules which it has not learnt."""

from collections.abc import Collection, Sequence

from ..bots.expert.compatibility import stand_in_notice, warn_of_stand_in
from ..bots.expert.player import Expert
from ..bots.registry import Bot, skilled
from ..game import Game

MARK = " (stand-in)"


def notice_for(bot: Bot, game: Game) -> str | None:
    """Why the bot is a stand-in in this game, or None if it is not one."""
    if bot is not skilled and type(bot) is not Expert:
        return None
    try:
        return stand_in_notice(game, None if bot is skilled else bot)
    except ValueError:  # an expert that was trained for other rules fails when it is asked to move
        return None


def marked(names: Sequence[str], stand_ins: Collection[int]) -> list[str]:
    """The names, with `MARK` after those at these indexes. Different names stay different."""
    result = list(names)
    for index in stand_ins:
        if not names[index].endswith(MARK):
            while result[index] in names:
                result[index] += MARK
    return result


def table_names(bots: Sequence[Bot], names: Sequence[str], game: Game) -> list[str]:
    """The bots' names for a table of games like this one. It also warns of each stand-in."""
    stand_ins = [index for index, bot in enumerate(bots) if notice_for(bot, game)]
    for index in stand_ins:
        warn_of_stand_in(game, None if bots[index] is skilled else bots[index])
    return marked(names, stand_ins)


def shortened(name: str, length: int, ellipsis: str = "") -> str:
    """The name in at most `length` characters. A stand-in keeps its mark."""
    if len(name) <= length:
        return name
    end = ellipsis + (MARK if name.endswith(MARK) else "")
    return name[: length - len(end)] + end
