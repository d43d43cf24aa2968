"""The error for a table that was read from a CSV file with the wrong separator."""

from collections.abc import Iterable

_SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas", "|": "vertical bars"}


def check_separator(names: Iterable[object], wanted: str) -> None:
    """Raise a ValueError if the missing column `wanted` is part of a name such as "game;seed"."""
    for name in map(str, names):
        for separator, word in _SEPARATORS.items():
            parts = [part.strip('" ') for part in name.split(separator)]
            if len(parts) > 1 and wanted in parts:
                raise ValueError(
                    f"the table has no column {wanted!r}, because its file has {word} between the "
                    "columns and was read with another separator. "
                    f"Read it with pd.read_csv(path, sep={separator!r})."
                )
