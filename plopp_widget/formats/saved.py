"""A game as JSON values. docs/saved-games.md describes the formats."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from ..engine.cards import Card
from ..engine.checks import integer, items, shown
from ..engine.colors import COLORS, Color
from ..engine.deal import Deal, all_tokens
from ..engine.points import stack_of
from ..engine.position import Position, arguments_of, gone_in, surplus
from ..engine.record import Record, new_record, played
from ..engine.rules import MAX_COUNT, Rules, deck
from ..locales import say
from .notation import move_from_dict, move_to_dict
from .objects import field_names, json_object, place

FORMAT = 2
MAX_MOVES = 100_000

_REQUIRED = "format", "players", "advanced", "solo", "rules", "start", "moves"
_OPTIONAL = "deal", "seed", "names", "bots", "goal"
_START_IN_FORMAT_1 = {"runways", "tokens", "points", "stars", "cards", "turns"}


def format_for(record: Record) -> int:
    """The oldest format that holds the game, so that as many releases as possible open it."""
    start = record.setup.start
    simple = arguments_of(start).keys() <= _START_IN_FORMAT_1 and None not in start.cards
    modest = max(start.points, default=0) <= MAX_COUNT
    return 1 if simple and modest and record.goal is None else 2


def to_dict(record: Record) -> dict[str, Any]:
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
        "rules": asdict(setup.rules),
        "start": arguments_of(setup.start),
        "deal": {
            "cards": list(map(str, deal.cards)),
            "stacks": [[card.value for card in stack] for stack in deal.stacks],
            "tokens": deal.tokens,
            "solo_order": deal.solo_order,
        },
        "moves": [move_to_dict(step.move) for step in record.steps],
    }
    return dict(json.loads(json.dumps(data)))  # plain lists and strings throughout


def from_dict(data: object) -> Record:
    if isinstance(data, str | bytes):
        raise ValueError(say("files.text_given", value=shown(data)))
    with place("format"):
        if not isinstance(data, dict) or "format" not in data:
            raise ValueError(say("files.no_format"))
        if integer(say("files.it"), data["format"], 1) > FORMAT:
            raise ValueError(say("files.newer", given=shown(data["format"]), known=FORMAT))
    whole = say("files.saved_game")
    with place(whole):
        seeded = data["format"] > 1 and data.get("seed") is not None
        data = json_object(data, _REQUIRED if seeded else (*_REQUIRED, "deal"), _OPTIONAL)
    with place("rules"):
        rules = Rules(**json_object(data["rules"], [], field_names(Rules)))
    with place("start"):
        start = Position(**json_object(data["start"], [], field_names(Position)))
    with place(whole):
        players = integer("players", data["players"])
        options = {key: data.get(key) for key in ("seed", "advanced", "solo", "names")}
        record = new_record(players, rules=rules, start=start, **options)
        bots = tuple(map(_bot, items("bots", data.get("bots", record.bots), players)))
        record = replace(record, bots=bots, goal=_goal(data.get("goal")))
        moves = items("moves", data["moves"], 0, MAX_MOVES)
    if "deal" in data:
        setup = replace(record.setup, deal=_deal(data["deal"], rules, start))
        seed = record.seed if setup == record.setup and options["seed"] is not None else None
        record = replace(record, setup=setup, seed=seed, state=setup.first_state())
    for index, move in enumerate(moves):
        with place(f"moves[{index}]"):
            record = played(record, move_from_dict(move))
    return record


def _deal(data: object, rules: Rules, start: Position) -> Deal:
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
    for extra in surplus(pile, stock):
        raise ValueError(say(key, extra=extra))
    if tuple(pile[: len(front)]) != tuple(front):
        raise ValueError(say("files.front"))


def _bot(name: object) -> str | None:
    if name is None or (isinstance(name, str) and re.fullmatch(r"[\w -]{1,100}", name)):
        return name
    raise ValueError(say("files.bot_name", value=shown(name)))


def _goal(goal: Any) -> int | str | None:
    return goal if goal in (None, "clear") else integer("goal", goal, 1, MAX_COUNT)
