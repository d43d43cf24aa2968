"""What players call a bot, given the label under which a game stores it."""

from ..locales import Phrase, say

# The skills of the levels that a table offers, in per cent. They are evenly spaced.
LEVEL_SKILLS = (0, 14, 29, 43, 57, 71, 86, 100)


def skill_label(percent: int, bot: str = "expert") -> str:
    """The name of `get_bot(bot, skill=percent / 100)`. A saved game allows no "." or "%" in it."""
    return f"{bot} at {percent} percent skill" if percent < 100 else f"{bot} at effort 0"


_SKILLS_BY_LABEL = {skill_label(percent): percent for percent in range(101)}


def skill_in(label: str) -> int | None:
    """The per cent in a label from `skill_label`, and None for any other label."""
    return _SKILLS_BY_LABEL.get(label)


def bot_title(label: str, language: str | None = None) -> Phrase:
    """A bot's name as a player reads it, such as "Greedy bot" or "Level 3 bot"."""
    if (percent := skill_in(label)) in LEVEL_SKILLS:
        return say("seats.level_bot", language, n=LEVEL_SKILLS.index(percent) + 1)
    if percent is not None:
        return say("seats.skill_bot", language, n=percent)
    try:
        return say(f"seats.bots.{label}", language)
    except KeyError:  # not a built-in bot
        return say("seats.bot", language, name=label[0].upper() + label[1:])
