"""Entering compiled code at little cost, which is most of the time of a single game's step."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from ..fast.compiler import compiled

F = TypeVar("F", bound=Callable[..., Any])


@cache
def direct(entry: F) -> F:
    """`compiled(entry)` for a caller whose arguments have the same types and layout every time.

    Numba takes longer to look at their types than a move takes, so only the first call is checked.
    No Python runs inside the later ones, so an interrupt cannot land there either.
    """
    checked, unchecked = compiled(entry), None
    dispatcher = getattr(checked, "dispatcher", None)  # there is none without Numba

    def call(*arguments: Any) -> Any:
        nonlocal unchecked
        if unchecked:
            return unchecked(*arguments)
        result = checked(*arguments)
        if dispatcher:
            unchecked = dispatcher.get_overload(tuple(map(dispatcher.typeof_pyval, arguments)))
        return result

    return cast(F, call)
