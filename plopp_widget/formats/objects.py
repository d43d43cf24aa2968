"""Checks on JSON objects, with errors that say where in a file the problem is."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields
from typing import Any

from ..engine.checks import shown
from ..engine.rules import HOUSE_RULES, Rules, house_rules
from ..locales import cause_of, say


def field_names(kind: Any) -> list[str]:
    """The names of a dataclass's fields."""
    return [field.name for field in fields(kind)]


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    """The fields to store. A house rule is left out unless it is in use, for older releases."""
    others = {name: value for name, value in asdict(rules).items() if name not in HOUSE_RULES}
    return others | house_rules(rules)


def json_object(data: object, required: Collection[str], optional: Collection[str] = ()) -> Any:
    """Check that `data` is a dict with all required keys and no unknown ones, and copy it."""
    if not isinstance(data, dict):
        raise ValueError(say("files.not_an_object", value=shown(data)))
    for key in required:
        if key not in data:
            raise ValueError(say("files.missing_key", name=repr(key)))
    for key in data:
        if key not in required and key not in optional:
            raise ValueError(say("files.unknown_key", name=shown(key)))
    return dict(data)


@contextmanager
def place(name: str) -> Iterator[None]:
    """Re-raise a ValueError or TypeError in the block as a ValueError that starts with `name`."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise ValueError(say("files.at", place=name, cause=cause_of(error))) from None
