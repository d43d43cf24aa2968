"""Saved games: a record as JSON values and as JSON text. See docs/saved-games.md."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ..engine.cards import Card
from ..engine.checks import integer, items, shown
from ..engine.colors import COLORS, Color
from ..engine.deal import Deal, all_tokens
from ..engine.points import stack_of
from ..engine.position import Position, arguments_of, gone_in, surplus
from ..engine.record import Record, new_record, played
from ..engine.rules import MAX_COUNT, Rules, deck, house_rules
from ..locales import grouped, say
from .notation import move_from_dict, move_to_dict
from .objects import field_names, json_object, place, rules_to_dict

FORMAT = 3  # the newest format
MAX_BYTES = 5_000_000
MAX_NESTING = 20
MAX_MOVES = 100_000

_REQUIRED = "format", "players", "advanced", "solo", "rules", "start", "moves"
_OPTIONAL = "deal", "seed", "names", "bots", "goal"
_START_IN_FORMAT_1 = {"runways", "tokens", "points", "stars", "cards", "turns"}


# Writing


def format_for(record: Record) -> int:
    """The oldest format that can hold the game, so that as many releases as possible open it."""
    if house_rules(record.setup.rules):
        return 3
    start = record.setup.start
    fits_format_1 = (
        arguments_of(start).keys() <= _START_IN_FORMAT_1
        and None not in start.cards
        and max(start.points, default=0) <= MAX_COUNT
        and record.goal is None
    )
    return 1 if fits_format_1 else 2


def to_dict(record: Record) -> dict[str, Any]:
    """The game as JSON values. Moves that were undone are left out."""
    setup, deal = record.setup, record.setup.deal
    data = {
        "format": format_for(record),
        "players": setup.players,
        "names": record.names,
        "bots": record.bots,
        "seed": record.seed,
        "advanced": setup.advanced,
        "solo": setup.solo,
        **({} if record.goal is None else {"goal": record.goal}),
        "rules": rules_to_dict(setup.rules),
        "start": arguments_of(setup.start),
        "deal": {
            "cards": list(map(str, deal.cards)),
            "stacks": [[card.value for card in stack] for stack in deal.stacks],
            "tokens": deal.tokens,
            "solo_order": deal.solo_order,
        },
        "moves": [move_to_dict(step.move) for step in record.steps],
    }
    return dict(json.loads(json.dumps(data)))  # turns tuples into lists, and colours into strings


def to_text(record: Record) -> str:
    """The game as JSON text, with a line for each rule, pile and move."""

    def dump(value: Any, indent: str) -> str:
        inner = indent + "  "
        if isinstance(value, dict) and value and len(indent) < 4:
            lines = [f'{inner}"{key}": {dump(item, inner)}' for key, item in value.items()]
            return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{indent}]"
        return json.dumps(value, ensure_ascii=False)

    return dump(to_dict(record), "") + "\n"


# Reading


def from_bytes(content: bytes) -> Record:
    """Read a game from the content of a JSON file, in any encoding that JSON allows."""
    if len(content) > MAX_BYTES:
        raise ValueError(say("files.too_large", most=grouped(MAX_BYTES)))
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(say("files.encoding", byte=error.start, encoding=encoding)) from None
    _check_nesting(text)
    try:
        data = json.loads(text, object_pairs_hook=_dict_with_unique_keys)
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno, "cause": error.msg}
        raise ValueError(say("files.not_json", None, **where)) from None
    return from_dict(data)


def _check_nesting(text: str) -> None:
    """Refuse deeply nested JSON before it can overflow the stack of the recursive parser."""
    depth = 0
    # Match whole strings as well as brackets, so that a bracket inside a string does not count.
    for token in re.finditer(r'"(?:[^"\\]++|\\.?)*+"?|[][{}]', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise ValueError(say("files.nested", most=MAX_NESTING))


def _dict_with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(say("files.key_twice", name=shown(key)))
    return dict(pairs)


def from_dict(data: object) -> Record:
    """Read a game from JSON values, by checking its setup and playing every move again."""
    if isinstance(data, str | bytes):
        raise ValueError(say("files.text_given", value=shown(data)))
    with place("format"):
        if not isinstance(data, dict) or "format" not in data:
            raise ValueError(say("files.no_format"))
        if integer(say("files.it"), data["format"], 1) > FORMAT:
            raise ValueError(say("files.newer", given=shown(data["format"]), known=FORMAT))
    saved_game = say("files.saved_game")
    with place(saved_game):
        deal_is_optional = data["format"] > 1 and data.get("seed") is not None
        required = _REQUIRED if deal_is_optional else (*_REQUIRED, "deal")
        data = json_object(data, required, _OPTIONAL)
    with place("rules"):
        rules = Rules(**json_object(data["rules"], [], field_names(Rules)))
    with place("start"):
        start = Position(**json_object(data["start"], [], field_names(Position)))
    with place(saved_game):
        players = integer("players", data["players"])
        options = {key: data.get(key) for key in ("seed", "advanced", "solo", "names")}
        record = new_record(players, rules=rules, start=start, **options)
        bots = tuple(map(checked_bot, items("bots", data.get("bots", record.bots), players)))
        record = replace(record, bots=bots, goal=_read_goal(data.get("goal")))
        moves = items("moves", data["moves"], 0, MAX_MOVES)
    if "deal" in data:  # the stored deal wins, and the seed is kept only if it gives that deal
        setup = replace(record.setup, deal=_read_deal(data["deal"], rules, start))
        seed = record.seed if setup == record.setup and options["seed"] is not None else None
        record = replace(record, setup=setup, seed=seed, state=setup.first_state())
    for index, move in enumerate(moves):
        with place(f"moves[{index}]"):
            record = played(record, move_from_dict(move))
    return record


def _read_deal(data: object, rules: Rules, start: Position) -> Deal:
    """Read a deal, and check that each pile is a reordering of what the rules list."""
    gone, it = gone_in(start, rules), say("files.it")
    with place("deal"):
        piles = json_object(data, field_names(Deal))
        given_stacks = items("stacks", piles["stacks"], 3)
    with place("deal.cards"):
        cards = tuple(map(Card.parse, items(it, piles["cards"], len(rules.cards))))
        _check_pile(cards, deck(rules), gone.cards)
    with place("deal.tokens"):
        tokens = tuple(map(Color, items(it, piles["tokens"], sum(rules.tokens))))
        _check_pile(tokens, all_tokens(rules), gone.tokens)
    with place("deal.solo_order"):
        solo_order = tuple(map(Color, items(it, piles["solo_order"], len(COLORS))))
        _check_pile(solo_order, COLORS, start.solo_order)
    stacks = []
    for column, (teal, orange) in enumerate(rules.stacks):
        with place(f"deal.stacks[{column}]"):
            given = items(it, given_stacks[column], len(teal) + len(orange))
            values = [integer(say("files.value"), value, 0, MAX_COUNT) for value in given]
            _check_pile(values[: len(teal)], teal, key="files.surplus_teal")
            _check_pile(values[len(teal) :], orange, key="files.surplus_orange")
            stacks.append(stack_of(values[: len(teal)], values[len(teal) :]))
            _check_pile(stacks[-1], stacks[-1], gone.stacks[column])
    return Deal(cards, tuple(stacks), tokens, solo_order)


def _check_pile(
    pile: Sequence[object],
    stock: Iterable[object],
    front: Sequence[object] = (),
    key: str = "files.surplus",
) -> None:
    """Check that `pile` holds only items of `stock`, and begins with the items of `front`."""
    if extra := surplus(pile, stock):
        raise ValueError(say(key, extra=extra[0]))
    if tuple(pile[: len(front)]) != tuple(front):
        raise ValueError(say("files.front"))


def checked_bot(name: object) -> str | None:
    """The name of a seat's bot, or None for a person."""
    if name is None or (isinstance(name, str) and re.fullmatch(r"[\w -]{1,100}", name)):
        return name
    raise ValueError(say("files.bot_name", value=shown(name)))


def _read_goal(goal: Any) -> int | str | None:
    return goal if goal in (None, "clear") else integer("goal", goal, 1, MAX_COUNT)
