"""Pitfalls of spreadsheet programs: text that runs as a formula, and other CSV separators."""

from collections.abc import Iterable

from ..locales import say

_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # the last four are their full-width forms
_SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas", "|": "bars"}


def as_text(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet would read it as a formula."""
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if risky else text


def check_separator(names: Iterable[object], wanted: str) -> None:
    """Raise a ValueError if the missing column `wanted` is part of a name such as "game;seed"."""
    for name in map(str, names):
        for separator, word in _SEPARATORS.items():
            parts = [part.strip('" ') for part in name.split(separator)]
            if len(parts) > 1 and wanted in parts:
                values = {"column": repr(wanted), "sep": repr(separator)}
                raise ValueError(
                    say("files.separator", None, separators=say(f"files.{word}"), **values)
                )
