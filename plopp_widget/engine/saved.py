"""Saved games. docs/saved-games.md describes the format."""

import json
import os
import re
import secrets
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .cards import Card
from .checks import integer, items, one_of, shown
from .colors import COLORS, Color
from .deal import Deal, all_tokens
from .moves import Drop, Move, Pop, Redeem, Take, Tip
from .points import stack_of
from .position import Position
from .rules import MAX_COUNT, Rules

if TYPE_CHECKING:
    from .game import Game

FORMAT = 1
MAX_BYTES = 5_000_000
MAX_NESTING = 20
MAX_MOVES = 100_000

_MOVES: dict[str, type[Move]] = {
    "drop": Drop,
    "redeem": Redeem,
    "pop": Pop,
    "take": Take,
    "tip": Tip,
}
_REQUIRED = ("format", "players", "advanced", "solo", "rules", "start", "deal", "moves")


def move_to_dict(move: Move) -> dict[str, Any]:
    return {
        "move": type(move).__name__.lower(),
        **{f: getattr(move, f) for f in move.__match_args__},
    }


def move_from_dict(data: object) -> Move:
    given = _object(data, ["move"], ["card", "rotation", "column", "color", "cell"])
    kind = _MOVES[one_of("move", given.pop("move"), _MOVES)]
    return kind(**_object(given, _names(kind)))


def to_dict(game: "Game") -> dict[str, Any]:
    deal = game._setup.deal
    data = {
        "format": FORMAT,
        "players": game.players,
        "names": game._names,
        "bots": game._bots,
        "seed": game.seed,
        "advanced": game.advanced,
        "solo": game.solo,
        "rules": asdict(game.rules),
        "start": game.start._plain(),
        "deal": {
            "cards": list(map(str, deal.cards)),
            "stacks": [[card.value for card in stack] for stack in deal.stacks],
            "tokens": deal.tokens,
            "solo_order": deal.solo_order,
        },
        "moves": list(map(move_to_dict, game.moves)),
    }
    return dict(json.loads(json.dumps(data)))  # plain lists and strings throughout


def from_dict(cls: type["Game"], data: object) -> "Game":
    if isinstance(data, str | bytes):
        raise ValueError(f"a saved game is a JSON object, not the text {shown(data)}")
    with _place("format"):
        if not isinstance(data, dict) or "format" not in data:
            raise ValueError("it is missing, so this is not a saved game of Plopp")
        if integer("it", data["format"], 1) > FORMAT:
            raise ValueError(
                f"{data['format']} is newer than {FORMAT}, which this Plopp reads. Upgrade Plopp."
            )
    with _place("the saved game"):
        data = _object(data, _REQUIRED, ["seed", "names", "bots"])
    with _place("rules"):
        rules = Rules(**_object(data["rules"], [], _names(Rules)))
    with _place("start"):
        start = Position(**_object(data["start"], [], _names(Position)))
    with _place("the saved game"):
        players = integer("players", data["players"])
        options = {key: data.get(key) for key in ("seed", "advanced", "solo", "names")}
        game = cls(players, rules=rules, start=start, **options)
        game._bots = tuple(map(_bot, items("bots", data.get("bots", game._bots), players)))
        moves = items("moves", data["moves"], 0, MAX_MOVES)
    deal = _deal(data["deal"], rules)
    seed = game.seed if deal == game._setup.deal and options["seed"] is not None else None
    game._begin(replace(game._setup, deal=deal), seed)
    for index, move in enumerate(moves):
        with _place(f"moves[{index}]"):
            game.play(move_from_dict(move))
    return game


def _deal(data: object, rules: Rules) -> Deal:
    with _place("deal"):
        piles = _object(data, _names(Deal))
        given_stacks = items("stacks", piles["stacks"], 3)
    with _place("deal.cards"):
        cards = tuple(map(Card.parse, items("it", piles["cards"], len(rules.cards))))
        _same(cards, rules._deck)
    with _place("deal.tokens"):
        tokens = tuple(map(Color, items("it", piles["tokens"], sum(rules.tokens))))
        _same(tokens, all_tokens(rules))
    with _place("deal.solo_order"):
        solo_order = tuple(map(Color, items("it", piles["solo_order"], len(COLORS))))
        _same(solo_order, COLORS)
    stacks = []
    for column, (teal, orange) in enumerate(rules.stacks):
        with _place(f"deal.stacks[{column}]"):
            given = items("it", given_stacks[column], len(teal) + len(orange))
            values = [integer("a value", value, 0, MAX_COUNT) for value in given]
            _same(values[: len(teal)], teal, " among the teal cards, which come first")
            _same(values[len(teal) :], orange, " among the orange cards")
            stacks.append(stack_of(values[: len(teal)], values[len(teal) :]))
    return Deal(cards, tuple(stacks), tokens, solo_order)


def _same(pile: Iterable[object], wanted: Iterable[object], where: str = "") -> None:
    for extra in Counter(pile) - Counter(wanted):
        raise ValueError(f"it has {extra} more often than the rules do{where}")


def _bot(name: object) -> str | None:
    if name is None or (isinstance(name, str) and re.fullmatch(r"[\w -]{1,100}", name)):
        return name
    raise ValueError(f"bots must hold names of bots or null, not {shown(name)}")


def _names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _object(data: object, required: Collection[str], optional: Collection[str] = ()) -> Any:
    if not isinstance(data, dict):
        raise ValueError(f"it must be an object with keys, not {shown(data)}")
    for key in required:
        if key not in data:
            raise ValueError(f"the key {key!r} is missing")
    for key in data:
        if key not in required and key not in optional:
            raise ValueError(f"the key {shown(key)} is unknown")
    return dict(data)


@contextmanager
def _place(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError) as error:
        raise ValueError(f"{name}: {error}") from None


# Text and files


def to_text(game: "Game") -> str:
    """JSON with a line for each rule, pile and move."""

    def lines(value: Any, indent: str) -> str:
        inner = indent + "  "
        if isinstance(value, dict) and value and len(indent) < 4:
            parts = [f'{inner}"{key}": {lines(item, inner)}' for key, item in value.items()]
            return "{\n" + ",\n".join(parts) + f"\n{indent}}}"
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{indent}]"
        return json.dumps(value, ensure_ascii=False)

    return lines(to_dict(game), "") + "\n"


def from_bytes(cls: type["Game"], raw: bytes) -> "Game":
    if len(raw) > MAX_BYTES:
        raise ValueError(f"a saved game has at most {MAX_BYTES:,} bytes")
    encoding = json.detect_encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not {encoding} text. Save it as UTF-8.") from None
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.?)*+"?|[][{}]', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise ValueError(f"lists and objects are nested more than {MAX_NESTING} deep")
    try:
        data = json.loads(text, object_pairs_hook=_no_key_twice)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"{where}: this is not valid JSON ({error.msg})") from None
    return from_dict(cls, data)


def _no_key_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"the key {shown(key)} stands twice in one object")
    return dict(pairs)


def read(cls: type["Game"], path: str | os.PathLike[str]) -> "Game":
    with open(os.path.expanduser(path), "rb") as file:
        raw = file.read(MAX_BYTES + 1)
    with _place(os.fspath(path)):
        return from_bytes(cls, raw)


def write(path: str | os.PathLike[str], text: str) -> None:
    """Write beside the file, then swap, so that a failure leaves the old one whole."""
    target = Path(os.path.expanduser(path)).resolve()
    if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
        raise OSError(f"a game is saved as a file, and {os.fspath(path)!r} does not name one")
    draft = target.with_name(f".plopp-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
