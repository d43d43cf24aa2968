"""Rule files: `Rules` as TOML that a person can type. See docs/rule-files.md.

An entry is a field of `Rules`, or a named part of one, such as `tokens.blue`. Entries are written
with dotted keys and not under headings, so that a line means the same wherever it is put.
"""

import difflib
import json
import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..engine.checks import integer, shown
from ..engine.colors import COLORS
from ..engine.rules import LEVELS, STANDARD, Rules
from ..locales import Phrase, cause_of, grouped, say
from . import files
from .objects import field_names, place

# A file without a `format` entry has format 1. The number rises only if an entry changes its
# meaning. A new entry needs no new number, because an older release refuses it by name.
FORMAT = 1
MAX_BYTES = 1_000_000

_COLUMNS = "left", "middle", "right"
# The names for the items of a field, and then for the items of each of those.
_PARTS: dict[str, Sequence[Sequence[str]]] = {
    "token_awards": [_COLUMNS],
    "turns": [("one_player", "two_players", "three_players", "four_players")],
    "solo_targets": [LEVELS],
    "stacks": [_COLUMNS, ("teal", "orange")],
    "tokens": [COLORS],
}
_CARDS_IN_A_LINE = 4
_SPACE = re.compile(r"[\s\u200b\ufeff]")  # with the invisible characters that pasting adds
# The time and memory that tomllib needs grow with the square of the number of dots in a name.
_ENDLESS_NAME = re.compile(r"""(?:\. *+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+') *+){100}""")
# A name before "=", a heading, or the value of a switch.
_NAME_OR_SWITCH = re.compile(r"(?i)(?<![\w.])[\w.]+(?= *=)|^ *\[[\w. ]+\]|\b(true|false)\b")


def _entries(name: str, value: Any, parts: Sequence[Sequence[str]]) -> dict[str, Any]:
    """Split the value of a field into entries, by their dotted names."""
    if not parts:
        return {name: value}
    return {
        entry: entry_value
        for part, item in zip(parts[0], value, strict=True)
        for entry, entry_value in _entries(f"{name}.{part}", item, parts[1:]).items()
    }


def _joined(name: str, entries: Mapping[str, Any], parts: Sequence[Sequence[str]]) -> Any:
    """Put the value of a field together from its entries."""
    if not parts:
        return entries[name]
    return [_joined(f"{name}.{part}", entries, parts[1:]) for part in parts[0]]


def _all_entries(rules: Rules) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for name in field_names(rules):
        entries |= _entries(name, getattr(rules, name), _PARTS.get(name, ()))
    return entries


_STANDARD = _all_entries(STANDARD)


# Writing


def save(rules: Rules, path: files.PathLike, full: bool) -> None:
    files.write(path, to_text(rules, full).encode())


def to_text(rules: Rules, full: bool = False, language: str | None = None) -> str:
    """The entries that differ from the standard, or with `full` all, and a comment on each rule."""
    lines = [f"# {say('rule_file.heading', language)}", f"format = {FORMAT}"]
    for field in field_names(rules):
        entries = _entries(field, getattr(rules, field), _PARTS.get(field, ()))
        listed = {name: each for name, each in entries.items() if full or each != _STANDARD[name]}
        if listed:
            about = say(f"rule_file.about.{field}", language)
            lines += ["", *(f"# {line}" for line in about.splitlines())]
            lines += [f"{name} = {_to_toml(name, value)}" for name, value in listed.items()]
    return "\n".join(lines) + "\n"


def _to_toml(name: str, value: Any) -> str:
    """JSON's numbers, booleans, strings and lists are valid TOML."""
    if name != "cards":
        return json.dumps(value)
    starts = range(0, len(value), _CARDS_IN_A_LINE)
    lines = (", ".join(map(json.dumps, value[i : i + _CARDS_IN_A_LINE])) for i in starts)
    return "[\n" + "".join(f"  {line},\n" for line in lines) + "]"


# Reading


def load(path: files.PathLike) -> Rules:
    with files.as_path(path).open("rb") as file:
        content = file.read(MAX_BYTES + 1)  # enough to notice that it is too large
    with place(os.fspath(path)):
        data = _parse(_text_of(content))
        if not data:
            raise ValueError(say("rule_file.empty"))
        if (number := integer("format", data.pop("format", 1), 1)) > FORMAT:
            with place("format"):
                raise ValueError(say("files.newer", given=shown(number), known=FORMAT))
        entries = _STANDARD | dict(_checked_entries(data))
        _check_indentation(entries["cards"])
        values = {name: _joined(name, entries, _PARTS.get(name, ())) for name in field_names(Rules)}
        try:
            return Rules(**values)
        except (ValueError, TypeError) as error:
            raise ValueError(_with_entry_name(cause_of(error))) from None


def _text_of(content: bytes) -> str:
    """The text of a rule file, with the line ends, spaces and letter case that TOML asks for."""
    text = files.decode(content)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise ValueError(say("rule_file.not_text"))
    if text.lstrip().startswith("{"):
        raise ValueError(say("rule_file.saved_game"))
    if len(content) > MAX_BYTES:
        raise ValueError(say("rule_file.too_large", most=grouped(MAX_BYTES)))
    lines = re.split(r"\r\n?|\n", text.rstrip())
    return "".join(_normalised(line) + "\n" for line in lines)


def _normalised(line: str) -> str:
    """Make the spaces plain, and put names, true and false in lower case."""
    return _NAME_OR_SWITCH.sub(lambda found: found[0].lower(), _SPACE.sub(" ", line))


def _parse(text: str) -> dict[str, Any]:
    if _ENDLESS_NAME.search(text):
        raise ValueError(say("rule_file.unreadable"))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_syntax_problem(str(error), text)) from None
    except (ValueError, RecursionError):
        raise ValueError(say("rule_file.unreadable")) from None


def _syntax_problem(message: str, text: str) -> Phrase:
    """Reword tomllib's message, which is its only account of the line before Python 3.14."""
    cause, _, where = message.rpartition(" (at ")
    if not (found := re.match(r"line (\d+)", where)):
        return say("rule_file.unfinished", cause=cause)
    line = text.split("\n")[int(found[1]) - 1].strip()
    values = {"line": found[1], "text": repr(line if len(line) <= 60 else line[:59] + "…")}
    if quote := re.search("[“”„‟«»\u2018\u2019\u201a]", line.partition("#")[0]):
        return say("rule_file.quotes", None, quote=quote[0], **values)
    if cause == "Cannot overwrite a value" or cause.endswith("twice"):
        return say("rule_file.twice", None, **values)
    return say("rule_file.not_toml", None, cause=cause, **values)


def _checked_entries(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the entries of a TOML table by their dotted names. `Rules` checks their values."""
    for key, value in table.items():
        key = f'"{key}"' if "." in key else key  # in quotes, a dot does not separate parts
        name = prefix + key
        parts = tuple(entry for entry in _STANDARD if entry.startswith(f"{name}."))
        if not (parts or name in _STANDARD):
            raise ValueError(_unknown_entry(prefix, key))
        if parts and isinstance(value, dict):
            yield from _checked_entries(value, f"{name}.")
        elif parts:
            raise ValueError(say("rule_file.in_parts", name=name, parts=parts))
        elif isinstance(value, dict):
            raise ValueError(say("rule_file.no_parts", name=name))
        elif isinstance(_STANDARD[name], bool) and not isinstance(value, bool):
            raise ValueError(say("rule_file.switch", name=name, value=shown(value)))
        else:
            yield name, value


def _check_indentation(cards: object) -> None:
    """A card ignores spaces, so rows that were shifted with them would give another card."""
    for index, card in enumerate(cards if isinstance(cards, list) else ()):
        if len(set(re.findall(r"(?m)^( *)\S", str(card)))) > 1:
            raise ValueError(say("rule_file.indented", name=f"cards[{index}]"))


def _unknown_entry(prefix: str, key: str) -> Phrase:
    name, rules = prefix + key, field_names(Rules)
    if prefix and key in (*rules, "format"):
        return say("rule_file.under_heading", name=key, heading=prefix[:-1])
    below = (entry.removeprefix(prefix) for entry in _STANDARD if entry.startswith(prefix))
    known = tuple(dict.fromkeys(entry.partition(".")[0] for entry in below))
    if nearest := difflib.get_close_matches(key[:100], known, 1):
        return say("rule_file.unknown", name=shown(name), nearest=prefix + nearest[0])
    return say("rule_file.unknown_of", name=shown(name), known=tuple(prefix + k for k in known))


def _with_entry_name(message: str) -> str:
    """Turn a name such as `stacks[0][1][5]` in an error of `Rules` into `stacks.left.orange[5]`."""
    if not (isinstance(message, Phrase) and "name" in message.values):
        return message
    name, *indices = str(message.values["name"]).replace("]", "").split("[")
    parts = _PARTS.get(name, ())
    for depth, index in enumerate(indices):
        name += f".{parts[depth][int(index)]}" if depth < len(parts) else f"[{index}]"
    return say(message.key, None, **{**message.values, "name": name})
