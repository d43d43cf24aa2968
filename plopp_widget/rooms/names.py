"""The names that guests may give themselves."""

import unicodedata

from ..bots.registry import BUILT_IN
from ..engine.bot_titles import bot_title
from ..engine.checks import shown, squeezed
from ..locales import LANGUAGES, say
from ..table.seating import LEVEL_LABELS

MAX_NAME = 24
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Unicode counts these as letters or symbols
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def checked_guest_name(typed: object) -> str:
    """The name without stray white space, and with its accents encoded in the usual way."""
    if not isinstance(typed, str):
        raise TypeError(say("seats.not_text", value=shown(typed)))
    name = " ".join(filter(None, map(squeezed, unicodedata.normalize("NFC", typed).split())))
    categories = {unicodedata.category(letter) for letter in name if letter not in _BLANKS}
    # "Cn" is a character that is newer than this Python, such as a recent emoji.
    if not any(category[0] in "LNSP" or category == "Cn" for category in categories):
        raise ValueError(say("room.no_name"))
    if len(name) > MAX_NAME:
        raise ValueError(say("room.long_name", most=MAX_NAME))
    turns_text = not _DIRECTION_CONTROLS.isdisjoint(map(unicodedata.bidirectional, name))
    if turns_text or categories & {"Cc", "Cs"} or {"\ufffe", "\uffff"} & set(name):
        raise ValueError(say("room.odd_name"))
    titles = (bot_title(bot, each) for bot in (*BUILT_IN, *LEVEL_LABELS) for each in LANGUAGES)
    if any(is_same_name(title, name) for title in titles):
        raise ValueError(say("room.bots_name"))
    return name


def is_same_name(one: str | None, other: str) -> bool:
    """Whether two names differ at most in letter case, spaces and invisible characters."""

    def key(name: str) -> list[str]:
        letters = unicodedata.normalize("NFKC", name).casefold()
        visible = (each for each in letters if unicodedata.category(each) not in ("Cf", "Zs"))
        return [letter for letter in visible if letter not in _BLANKS]

    return key(one or "") == key(other)
