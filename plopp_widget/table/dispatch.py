"""A page's message, checked and brought to its request. Every message gets a reply."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

from ..bots.asking import BotError
from ..engine.checks import integer, shown
from ..locales import Phrase, cause_of, say, translated
from . import coaching, editing, playing, save_load  # noqa: F401  (they register their requests)
from .notices import bot_title
from .protocol import Problem, Reply
from .requests import REQUESTS, Need
from .table import LOCK, Table

NO_NUMPY = "problem.no_numpy"
_ENVELOPE = "do", "from", "ticket", "revision"


def answer(table: Table, message: object) -> Reply:
    """What goes wrong is told in the reply, because a raised error would reach no page."""
    given = message if isinstance(message, Mapping) else {}
    sender, ticket = given.get("from"), given.get("ticket")
    stale, result, problem = False, None, None
    with LOCK:
        try:
            with table.changing():
                if not isinstance(given.get("do"), str):
                    raise ValueError(f"the page sent {shown(message)}, which is not a request")
                stale, result = _carried_out(table, given)
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            problem = _problem(table, error)
        return {
            "to": sender if isinstance(sender, str) else None,
            "ticket": ticket if isinstance(ticket, int) else None,
            "revision": table.now().revision,
            "stale": stale,
            "answer": result,
            "problem": problem,
        }


def _carried_out(table: Table, message: Mapping[str, Any]) -> tuple[bool, object]:
    """Whether the request was stale, and its answer."""
    name = message["do"]
    if name not in REQUESTS:
        raise ValueError(f"there is no request named {shown(name)}")
    handler, in_position, needs = REQUESTS[name]
    _require(table, needs)
    fields = {key: value for key, value in message.items() if key not in _ENVELOPE}
    try:
        inspect.signature(handler).bind(table, **fields)
    except TypeError as error:
        raise TypeError(f"the request {name!r} is malformed: {error}") from None
    if in_position and integer("revision", message.get("revision")) != table.now().revision:
        return True, None
    return False, handler(table, **fields)


def _require(table: Table, needs: Need | None) -> None:
    if needs == "undo":
        table.require_undo()
    elif needs == "hints" and not table.allow_hints:
        raise ValueError(say("problem.no_hints"))
    elif needs == "review" and not table.can_review:
        raise ValueError(say("problem.no_review"))


def _problem(table: Table, error: BaseException) -> Problem:
    """Words that were written for a player stand as they are. Others become the small print."""
    said = cause_of(error)
    detail: BaseException | None = error
    if any(isinstance(e, ImportError) and e.name == "numpy" for e in _causes(error)):
        said, detail = say(NO_NUMPY), None
    elif isinstance(error, KeyboardInterrupt):
        said, detail = say("problem.interrupted"), None
    elif isinstance(error, BotError) and (label := table.sitting.labels[error.game.current]):
        said, detail = say("problem.bot", name=bot_title(label)), error.__cause__
    elif not isinstance(said, Phrase):
        said = say("problem.unexpected")
    elif said.key.startswith("moves."):  # these count from 0 and name Python's moves
        said = say("problem.illegal")
    else:
        detail = error.__cause__
    text = translated(said, table.language)
    return {
        "key": said.key,
        "text": text[:1].upper() + text[1:],
        "detail": _small_print(detail, table.language) if detail else None,
    }


def _small_print(error: BaseException, language: str) -> str:
    text = translated(error, language)
    keyed = isinstance(cause_of(error), Phrase)
    return text if keyed else f"{type(error).__name__}: {text}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
