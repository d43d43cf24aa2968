"""The door through which a module offers a request to the page.

    @request(in_position=True, needs="hints")
    def hint(table: Table, stage: int = 0) -> Hint: ...

The function's name is the request's, its parameters are the request's fields, and its result is
the answer. scripts/view_types.py turns the annotations into TypeScript. They check nothing, so the
function checks what it is given, and changes nothing if that is wrong.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

Handler = TypeVar("Handler", bound=Callable[..., Any])
Need = Literal["hints", "undo", "review"]


class Request(NamedTuple):
    handler: Callable[..., Any]
    in_position: bool  # if so, it is dropped when its sender saw another revision
    needs: Need | None  # what the table must allow; "review" is hints, or a game that is over


REQUESTS: dict[str, Request] = {}


def request(
    *, in_position: bool = False, needs: Need | None = None
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        REQUESTS[handler.__name__] = Request(handler, in_position, needs)
        return handler

    return register
