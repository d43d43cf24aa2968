"""The names in a room: the bots' labels, and what guests may call themselves."""

import unicodedata

from ..bots.registry import BUILT_IN
from ..engine.bot_titles import bot_title
from ..engine.checks import shown, squeezed
from ..locales import LANGUAGES, say
from ..table.seating import LEVEL_LABELS

BOT_LABELS = (*BUILT_IN, *LEVEL_LABELS)
MAX_NAME = 24
# The space, what Unicode counts as printable although it is blank, and the variation selectors.
_BLANKS = {*" \u115f\u1160\u2800", *map(chr, range(0xFE00, 0xFE10))}
_EMOJI = range(0x1F000, 0x20000)  # Python does not know the newest, and calls them unprintable
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def checked_guest_name(typed: object) -> str:
    """The name without stray white space, and with its accents encoded in the usual way."""
    if not isinstance(typed, str):
        raise TypeError(say("seats.not_text", value=shown(typed)))
    name = " ".join(filter(None, map(squeezed, unicodedata.normalize("NFC", typed).split())))
    if not _visible(name):
        raise ValueError(say("room.no_name"))
    if len(name) > MAX_NAME:
        raise ValueError(say("room.long_name", most=MAX_NAME))
    changes_direction = not _DIRECTION_CONTROLS.isdisjoint(map(unicodedata.bidirectional, name))
    categories = set(map(unicodedata.category, name))
    if changes_direction or categories & {"Cc", "Cs"} or {"\ufffe", "\uffff"} & set(name):
        raise ValueError(say("room.odd_name"))
    titles = (bot_title(bot, each) for bot in BOT_LABELS for each in LANGUAGES)
    if any(is_same_name(title, name) for title in titles):
        raise ValueError(say("room.bots_name"))
    return name


def is_same_name(one: str | None, other: str) -> bool:
    """Whether two names differ at most in letter case, spaces and invisible characters."""
    return _visible(one or "") == _visible(other)


def _visible(name: str) -> list[str]:
    """The letters, digits, signs and accents in a name, in one letter case and one form."""
    return [
        each
        for each in unicodedata.normalize("NFKC", name).casefold()
        if (each.isprintable() and each not in _BLANKS) or ord(each) in _EMOJI
    ]
