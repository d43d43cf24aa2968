"""The product's words. Each language is one TOML file here, and English fills its gaps.

A text is found by its key, such as "rules.column_full". Its `{names}` are filled in, and a table
with the forms `one` and `other` is chosen by `n`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Self

_FILES = {f.name[:-5].lower(): f for f in files(__name__).iterdir() if f.name.endswith(".toml")}
_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}

LANGUAGES: tuple[str, ...] = ("en", *sorted(_FILES.keys() - {"en"}))
_default = "en"

Text = str | Mapping[str, str]


class Phrase(str):
    """A text that remembers its key and values, so that it can be said in another language."""

    key: str
    values: Mapping[str, object]

    def __new__(cls, text: str, key: str = "", values: Mapping[str, object] | None = None) -> Self:
        phrase = super().__new__(cls, text)
        phrase.key, phrase.values = key, values or {}
        return phrase


def set_language(language: str) -> None:
    """Choose the language of new widgets, of feedback, of pictures and of a player's errors."""
    global _default
    _default = known_language(language)


def default_language() -> str:
    return _default


def known_language(language: object) -> str:
    """The code of a language that we have, from one such as " DE" or "de-AT"."""
    code = language.strip().lower().replace("_", "-") if isinstance(language, str) else ""
    for candidate in code, code.split("-")[0]:
        if candidate in LANGUAGES:
            return candidate
    given = repr(language)[:40]
    raise ValueError(say("checks.one_of", name="language", options=LANGUAGES, value=given))


def say(key: str, /, language: str | None = None, **values: object) -> Phrase:
    """The text for `key`. A value that is a Phrase, or a tuple of them, is translated too."""
    language = language or _default
    text = _catalogue(language)[key]
    if not isinstance(text, str):
        singular = str(values.get("n")) in str(_catalogue(language)["language.singular"]).split()
        text = text.get("one", text["other"]) if singular else text["other"]

    def filled(place: re.Match[str]) -> str:
        return translated(values[place[1]], language) if place[1] in values else place[0]

    return Phrase(re.sub(r"\{(\w+)\}", filled, text), key, values)


def listed(things: Sequence[object], last: str = "and") -> object:
    """A value for `say`: "a, b and c", or with `last="or"` "a, b or c"."""
    if len(things) < 2:
        return tuple(things)
    return say(f"language.{last}", first=tuple(things[:-1]), last=things[-1])


def translated(thing: object, language: str | None = None) -> str:
    """A Phrase, or an error that was raised with one, in this language. The rest stays as it is."""
    if isinstance(thing, BaseException) and thing.args and isinstance(thing.args[0], Phrase):
        thing = thing.args[0]
    if isinstance(thing, Phrase):
        return say(thing.key, language, **thing.values)
    if isinstance(thing, tuple):
        return ", ".join(translated(each, language) for each in thing)
    return str(thing)


def cause_of(error: BaseException) -> str:
    """An error's text for use inside another Phrase, with its key if it has one."""
    return error.args[0] if error.args and isinstance(error.args[0], Phrase) else str(error)


def words(language: str, *sections: str) -> dict[str, Text]:
    """The texts of these sections for a page, by their keys within the section."""
    return {
        key.removeprefix(f"{section}."): text
        for section in sections
        for key, text in _catalogue(language).items()
        if key.startswith(f"{section}.")
    }


def own_texts(language: str) -> dict[str, Text]:
    """What the language's file holds, by key."""
    return dict(_flattened(tomllib.loads(_FILES[language].read_text(encoding="utf-8-sig"))))


@cache
def _catalogue(language: str) -> dict[str, Text]:
    return own_texts("en") if language == "en" else _catalogue("en") | own_texts(language)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Text]]:
    for name, value in table.items():
        if isinstance(value, dict) and not ("other" in value and value.keys() <= _PLURAL_FORMS):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
