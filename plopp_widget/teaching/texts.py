"""An exercise's hints and advice: a text, or a text for each language."""

from collections.abc import Mapping
from typing import Any

from ..engine.checks import shown
from ..locales import say, translated

Text = str | Mapping[str, str]  # such as {"en": ..., "de": ...}


def checked_text(text: Any) -> Text:
    versions = list(text.values()) if isinstance(text, Mapping) else [text]
    if not versions or not all(isinstance(version, str) for version in versions):
        raise TypeError(f"a hint or an advice is a text, or a dict by language, not {shown(text)}")
    return text if isinstance(text, str) else dict(text)


def in_language(language: str, text: Text) -> str:
    if isinstance(text, Mapping):
        return text.get(language) or text.get("en") or next(iter(text.values()))
    return translated(text, language)


def joined(first: str, *others: str) -> str:
    """Sentences in a row, which can still be translated."""
    for other in filter(None, others):
        first = say("check.joined", first=first, second=other)
    return first
