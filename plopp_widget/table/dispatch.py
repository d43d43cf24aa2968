"""The list of requests that a page can send, and `answer`, which checks and carries out one.

To add a request, write a handler, enter it in `REQUESTS`, and run scripts/view_types.py. A handler
takes the table and the request's fields, and returns the answer. Its annotations and its docstring
become TypeScript. Nothing enforces the annotations, so a handler must check its arguments before it
changes anything.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ..bots.asking import BotError
from ..engine.bot_titles import bot_title
from ..engine.checks import integer, shown
from ..locales import Phrase, cause_of, say, translated
from . import analysis, coaching, editing, playing, save_load
from .protocol import Problem, Reply
from .table import LOCK, Table

NO_NUMPY = "problem.no_numpy"
ENVELOPE_FIELDS = "do", "from", "ticket", "revision"

Permission = Literal["hints", "undo", "review"]


class Request(NamedTuple):
    handler: Callable[..., Any]
    check_revision: bool = False  # whether to ignore the request if its sender saw an old view
    needs: Permission | None = None  # what the table must allow


REQUESTS = {
    "hello": Request(Table.page_opened),
    "bye": Request(playing.page_closed),
    "play": Request(playing.play, check_revision=True),
    "bot": Request(playing.move_bots, check_revision=True),
    "undo": Request(Table.undo, check_revision=True, needs="undo"),
    "redo": Request(Table.redo, check_revision=True, needs="undo"),
    "restart": Request(Table.restart, check_revision=True, needs="undo"),
    "pause": Request(playing.pause),
    "dismiss": Request(playing.dismiss_notices),
    "language": Request(playing.change_language),
    "history": Request(playing.history),
    "share": Request(save_load.share),
    "download": Request(save_load.download),
    "load": Request(save_load.load),
    "new": Request(save_load.new_game),
    "again": Request(save_load.play_again, check_revision=True),
    "puzzle": Request(save_load.new_puzzle, check_revision=True),
    "back": Request(save_load.go_back, check_revision=True),
    "resume": Request(save_load.resume),
    "hint": Request(coaching.hint, check_revision=True, needs="hints"),
    "improve": Request(coaching.improve_hint, check_revision=True, needs="hints"),
    "review": Request(coaching.review, needs="review"),
    "compare": Request(coaching.compare, check_revision=True, needs="review"),
    "retry": Request(Table.retry, check_revision=True, needs="review"),
    "retry_comment": Request(coaching.comment_on_retry, check_revision=True, needs="review"),
    "analyse": Request(analysis.analyse, check_revision=True, needs="review"),
    "best_turns": Request(analysis.best_turns, check_revision=True, needs="review"),
    "edit": Request(editing.edit, needs="hints"),
    "check_draft": Request(editing.check_draft, needs="hints"),
    "set_up": Request(editing.set_up, needs="hints"),
    "make_puzzle": Request(editing.make_puzzle, needs="hints"),
}


def answer(table: Table, message: object) -> Reply:
    """Carry out a page's message. Errors go into the reply: a raised one would reach no page."""
    envelope = message if isinstance(message, Mapping) else {}
    sender, ticket = envelope.get("from"), envelope.get("ticket")
    stale, result, problem = False, None, None
    with LOCK:
        try:
            with table.publishing():
                stale, result = _call_handler(table, message)
            table.prepare_bots()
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


def _call_handler(table: Table, message: object) -> tuple[bool, object]:
    """Return whether the request was ignored as stale, and otherwise the handler's answer."""
    if not isinstance(message, Mapping) or not isinstance(name := message.get("do"), str):
        raise ValueError(f"the page sent {shown(message)}, which is not a request")
    if name not in REQUESTS:
        raise ValueError(f"there is no request named {shown(name)}")
    handler, check_revision, needs = REQUESTS[name]
    _require(table, needs)
    fields = {key: value for key, value in message.items() if key not in ENVELOPE_FIELDS}
    try:
        inspect.signature(handler).bind(table, **fields)
    except TypeError as error:
        raise TypeError(f"the request {name!r} is malformed: {error}") from None
    if check_revision and integer("revision", message.get("revision")) != table.now().revision:
        return True, None
    return False, handler(table, **fields)


def _require(table: Table, permission: Permission | None) -> None:
    if permission == "undo":
        table.require_undo()
    elif permission == "hints" and not table.allow_hints:
        raise ValueError(say("problem.no_hints"))
    elif permission == "review" and not table.can_review:
        raise ValueError(say("problem.no_review"))


def _problem(table: Table, error: BaseException) -> Problem:
    """Describe an error to a player.

    A message that was written for players is shown as it is. Any other message becomes the
    `detail` under a general sentence.
    """
    message = cause_of(error)
    detail: BaseException | None = error
    if any(isinstance(e, ImportError) and e.name == "numpy" for e in _cause_chain(error)):
        message, detail = say(NO_NUMPY), None
    elif isinstance(error, KeyboardInterrupt):
        message, detail = say("problem.interrupted"), None
    elif isinstance(error, BotError) and (label := table.seated.labels[error.game.current]):
        message, detail = say("problem.bot", name=bot_title(label)), error.__cause__
    elif not isinstance(message, Phrase):
        message = say("problem.unexpected")
    elif message.key.startswith("moves."):  # written for programmers: they count from 0
        message = say("problem.illegal")
    else:
        detail = error.__cause__
    text = translated(message, table.language)
    return {
        "key": message.key,
        "text": text[:1].upper() + text[1:],
        "detail": _detail(detail, table.language) if detail else None,
    }


def _detail(error: BaseException, language: str) -> str:
    text = translated(error, language)
    is_ours = isinstance(cause_of(error), Phrase)
    return text if is_ours else f"{type(error).__name__}: {text}"


def _cause_chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
