"""Moves as JSON objects and as text."""

import ast
from typing import Any

from ..engine.checks import one_of, shown
from ..engine.moves import Drop, Move, Pop, Redeem, Take, Tip
from ..locales import cause_of, say
from .objects import field_names, json_object

MAX_TEXT = 200
_KINDS: dict[str, type[Move]] = {
    "drop": Drop,
    "redeem": Redeem,
    "pop": Pop,
    "take": Take,
    "tip": Tip,
}


def move_to_dict(move: Move) -> dict[str, Any]:
    values: dict[str, Any] = {name: getattr(move, name) for name in move.__match_args__}
    return {"move": type(move).__name__.lower(), **values}


def move_from_dict(data: object) -> Move:
    given = json_object(data, ["move"], ["card", "rotation", "column", "color", "cell"])
    kind = _KINDS[one_of("move", given.pop("move"), _KINDS)]
    return kind(**json_object(given, field_names(kind)))


def parse_move(text: str) -> Move:
    """The move that `str` or `repr` wrote as this text, or one typed like "drop(0, 90, 2)".

    Nothing in the text is run. Whether the move is legal is for a game to say.
    """
    if not isinstance(text, str):
        raise TypeError(say("files.unreadable_move", text=shown(text)))
    unreadable = say("files.unreadable_move", text=shown(text))
    if len(text) > MAX_TEXT:
        raise ValueError(unreadable)
    try:
        call = ast.parse(" ".join(text.replace("\ufeff", "").lower().split()), mode="eval").body
        match call:
            case ast.Call(ast.Name(name), values, keywords) if name in _KINDS:
                given = list(map(_value, values))
                named = {str(keyword.arg): _value(keyword.value) for keyword in keywords}
            case _:
                raise ValueError
    except (SyntaxError, TypeError, ValueError):
        raise ValueError(unreadable) from None
    names = field_names(_KINDS[name])
    if len(given) > len(names) or sorted(named) != sorted(names[len(given) :]):
        raise ValueError(say("files.move_needs", text=shown(text), names=tuple(names) or "–"))
    try:
        return _KINDS[name](*given, **named)
    except (TypeError, ValueError) as error:
        raise ValueError(say("files.at", place=shown(text), cause=cause_of(error))) from None


def _value(node: ast.expr) -> Any:
    """A colour may be typed without its quotes."""
    return node.id if isinstance(node, ast.Name) else ast.literal_eval(node)
