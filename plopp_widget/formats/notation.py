"""Moves as JSON objects and as text."""

from __future__ import annotations

import ast
from typing import Any

from ..engine.checks import one_of, shown
from ..engine.moves import Drop, Move, Pop, Redeem, Take, Tip
from ..locales import cause_of, say
from .objects import field_names, json_object

MAX_TEXT = 200  # the most characters in the text of a move
_KINDS: dict[str, type[Move]] = {
    "drop": Drop,
    "redeem": Redeem,
    "pop": Pop,
    "take": Take,
    "tip": Tip,
}


def move_to_dict(move: Move) -> dict[str, Any]:
    """A move as a JSON object, such as {"move": "take", "color": "red"}."""
    values: dict[str, Any] = {name: getattr(move, name) for name in move.__match_args__}
    return {"move": type(move).__name__.lower(), **values}


def move_from_dict(data: object) -> Move:
    """Read a move from a JSON object that `move_to_dict` wrote."""
    given = json_object(data, ["move"], ["card", "rotation", "column", "color", "cell"])
    kind = _KINDS[one_of("move", given.pop("move"), _KINDS)]
    return kind(**json_object(given, field_names(kind)))


def parse_move(text: str) -> Move:
    """Read a move from text, such as a cell of a CSV file or a line that a person typed.

    ``parse_move(str(move)) == move`` holds for every move. The text is parsed, and never run as
    code. Whether the move is legal is checked only when it is played.

    Args:
        text: A move as it is written in Python: ``Drop(0, 90, 2)``, ``Redeem('red', 2)``,
            ``Pop('red', (3, 0))``, ``Take('red')`` or ``Tip()``. Letter case and extra spaces do
            not matter. The names of the arguments and the quotes around a colour are optional.

    Returns:
        The ``Drop``, ``Redeem``, ``Pop``, ``Take`` or ``Tip``.

    Raises:
        ValueError: If the text is not a move. It is never an ``IllegalMove``, so you can tell
            the two apart.
        TypeError: If ``text`` is not a string.

    Example:
        >>> parse_move("drop(0, 90, 2)")
        Drop(card=0, rotation=90, column=2)
        >>> parse_move("Redeem(red, column=4)")
        Redeem(color='red', column=4)
    """
    unreadable = say("files.unreadable_move", text=shown(text))
    if not isinstance(text, str):
        raise TypeError(unreadable)
    if len(text) > MAX_TEXT:
        raise ValueError(unreadable)
    try:
        call = ast.parse(" ".join(text.replace("\ufeff", "").lower().split()), mode="eval").body
        match call:
            case ast.Call(ast.Name(name), values, keywords) if name in _KINDS:
                given = list(map(_argument, values))
                named = {str(keyword.arg): _argument(keyword.value) for keyword in keywords}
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


def _argument(node: ast.expr) -> Any:
    """The value of a literal. A bare name, such as a colour without quotes, is read as text."""
    return node.id if isinstance(node, ast.Name) else ast.literal_eval(node)
