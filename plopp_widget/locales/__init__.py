"""Translations. Each language is a folder here, with a TOML file for each part of Plopp.

A text is looked up by its key, such as "moves.column_full", and its `{placeholders}` are filled in.
A text with the plural forms `one` and `other` is chosen by the value of `n`. Where a language lacks
a key, the English text is used.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Self

_FOLDERS = {
    folder.name.lower(): folder
    for folder in files(__name__).iterdir()
    if (folder / "game.toml").is_file()
}
_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}

LANGUAGES: tuple[str, ...] = ("en", *sorted(_FOLDERS.keys() - {"en"}))
_default = "en"

Text = str | Mapping[str, str]  # one string, or one for each plural form


class Phrase(str):
    """A string that remembers its key and values, so that it can be translated later."""

    key: str
    values: Mapping[str, object]

    def __new__(cls, text: str, key: str = "", values: Mapping[str, object] | None = None) -> Self:
        phrase = super().__new__(cls, text)
        phrase.key, phrase.values = key, values or {}
        return phrase


def set_language(language: str) -> None:
    """Set the language in which Plopp talks to you. At the start it is English.

    It applies to widgets that are made afterwards, to feedback on exercises, to pictures and
    worksheets, and to errors about moves, positions and files. A widget that already exists keeps
    its language. Names in code, such as the colours and the columns of tables, stay English.

    Args:
        language: ``"en"`` for English or ``"de"`` for German. Letter case and a region, as in
            ``"de-AT"``, do not matter.

    Raises:
        ValueError: If Plopp does not have that language. The message lists those that it has.

    Example:
        >>> set_language("de")
        >>> Game(2).names
        ('Person 1', 'Person 2')
        >>> set_language("en")
    """
    global _default
    _default = known_language(language)


def default_language() -> str:
    """The language that `set_language` chose."""
    return _default


def known_language(language: object) -> str:
    """Turn a code such as " DE" or "de-AT" into one of `LANGUAGES`, or raise ValueError."""
    code = language.strip().lower().replace("_", "-") if isinstance(language, str) else ""
    for candidate in code, code.split("-")[0]:
        if candidate in LANGUAGES:
            return candidate
    given = repr(language)[:40]
    raise ValueError(say("checks.one_of", name="language", options=LANGUAGES, value=given))


def say(key: str, /, language: str | None = None, **values: object) -> Phrase:
    """The text for `key` with its placeholders filled in, in `language` or else the default one.

    A value that is a Phrase is translated too, and a tuple is joined with commas.
    """
    language = language or _default
    text = _catalogue(language)[key]
    if not isinstance(text, str):
        singular = str(values.get("n")) in str(_catalogue(language)["language.singular"]).split()
        text = text.get("one", text["other"]) if singular else text["other"]

    def fill(found: re.Match[str]) -> str:
        return translated(values[found[1]], language) if found[1] in values else found[0]

    return Phrase(re.sub(r"\{(\w+)\}", fill, text), key, values)


def grouped(number: int) -> str:
    """A value for `say` with the default language's mark between the thousands."""
    return f"{number:,}".replace(",", say("language.thousands"))


def decimal(number: float, spec: str = ".1f") -> str:
    """A value for `say` in this format, with the default language's decimal mark."""
    return format(number, spec).replace(".", say("language.decimal_mark"))


def listed(things: Sequence[object], last: str = "and") -> object:
    """A value for `say` that reads "a, b and c", or "a, b or c" with `last="or"`."""
    if len(things) < 2:
        return tuple(things)
    return say(f"language.{last}", first=tuple(things[:-1]), last=things[-1])


def translated(thing: object, language: str | None = None) -> str:
    """Translate a Phrase, or an error that was raised with one. Anything else goes to `str`."""
    if isinstance(thing, BaseException) and thing.args and isinstance(thing.args[0], Phrase):
        thing = thing.args[0]
    if isinstance(thing, Phrase):
        return say(thing.key, language, **thing.values)
    if isinstance(thing, tuple):
        return ", ".join(translated(each, language) for each in thing)
    return str(thing)


def cause_of(error: BaseException) -> str:
    """An error's message as a value for `say`. If it is a Phrase, it stays translatable."""
    return error.args[0] if error.args and isinstance(error.args[0], Phrase) else str(error)


def words(language: str, *sections: str) -> dict[str, Text]:
    """The texts of these sections for the front end, with the section removed from each key."""
    return {
        key.removeprefix(f"{section}."): text
        for section in sections
        for key, text in _catalogue(language).items()
        if key.startswith(f"{section}.")
    }


def own_texts(language: str) -> dict[str, Text]:
    """The texts in one language's files by key, without the fallback to English."""
    parts = (file for file in _FOLDERS[language].iterdir() if file.name.endswith(".toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8-sig")) for file in parts)
    return {key: text for table in tables for key, text in _flattened(table)}


@cache
def _catalogue(language: str) -> dict[str, Text]:
    """All texts of a language by key, with English for those that it lacks."""
    return own_texts("en") if language == "en" else _catalogue("en") | own_texts(language)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Text]]:
    """Yield (dotted key, text) from nested TOML tables. A table of plural forms is one text."""
    for name, value in table.items():
        if isinstance(value, dict) and not ("other" in value and value.keys() <= _PLURAL_FORMS):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
