"""Write js/state/view.ts from the table's Python types and requests.

python scripts/view_types.py
"""

import dataclasses
import enum
import inspect
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from plopp_widget.engine.events import Event
from plopp_widget.engine.moves import Cell
from plopp_widget.table import protocol
from plopp_widget.table.dispatch import REQUESTS

TARGET = Path(__file__).parents[1] / "js" / "state" / "view.ts"
HEAD = "// Made by scripts/view_types.py from plopp_widget/table/. Do not edit."
PLAIN = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
PLAIN |= {None: "null", object: "unknown", Any: "unknown"}
ALIASES = {Event: "GameEvent", Cell: "Cell"}
RENAMED = {"MoveData": "Move"}


class Declarations:
    """Collects a TypeScript declaration for each named type that it is asked to spell."""

    def __init__(self):
        self.kinds, self.texts = {}, {}

    def spell(self, kind):
        if kind in PLAIN:
            return PLAIN[kind]
        if kind in ALIASES or (inspect.isclass(kind) and not get_origin(kind)):
            return self.declare(kind)
        return self.spell_out(kind)

    def spell_out(self, kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Literal:
            return " | ".join(f'"{part}"' if isinstance(part, str) else str(part) for part in parts)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.spell, parts)))
        if origin in (list, Sequence) or (origin is tuple and parts[-1] is ...):
            item = self.spell(parts[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(self.spell, parts))}]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.spell(parts[1])}>"
        raise TypeError(f"{kind} has no spelling in TypeScript")

    def declare(self, kind):
        name = ALIASES.get(kind) or RENAMED.get(kind.__name__, kind.__name__)
        if name not in self.kinds:
            self.kinds[name] = kind
            doc = comment(kind.__doc__) if is_typeddict(kind) else ""
            self.texts[name] = doc + wrapped(f"export type {name} = {self.body(kind)};")
        elif self.kinds[name] != kind:
            raise TypeError(f"two types are named {name}")
        return name

    def body(self, kind):
        if kind in ALIASES:
            return self.spell_out(kind)
        if issubclass(kind, enum.Enum):
            return " | ".join(f'"{member.value}"' for member in kind)
        hints = get_type_hints(kind)
        if is_typeddict(kind):
            return self.record(hints, kind.__optional_keys__, field_comments(kind))
        if dataclasses.is_dataclass(kind):
            fields = {name: hints[name] for name in kind.__match_args__}
            return self.record({"type": Literal[kind.__name__], **fields})
        if issubclass(kind, tuple):
            return f"[{', '.join(f'{key}: {self.spell(hint)}' for key, hint in hints.items())}]"
        raise TypeError(f"{kind} has no spelling in TypeScript")

    def record(self, hints, optional=(), comments=None, indent=""):
        lines = [
            comment((comments or {}).get(name), indent + "  ")
            + f"{indent}  {name}{'?' * (name in optional)}: {self.spell(hint)};\n"
            for name, hint in hints.items()
        ]
        return "{\n" + "".join(lines) + indent + "}" if lines else "Record<string, never>"


def wrapped(declaration):
    """A long union gets a line for each member, as Biome wants it."""
    if "\n" in declaration or len(declaration) <= 100:
        return declaration
    return declaration.replace(" | ", "\n  | ").replace(" = ", " =\n  | ")


def comment(text, indent=""):
    return f"{indent}/** {' '.join(text.split())} */\n" if text else ""


def field_comments(kind):
    found = re.findall(r"((?: +#.*\n)+) +(\w+):", inspect.getsource(kind))
    return {name: re.sub(r"(?m)^ +#", "", text) for text, name in found}


def typescript():
    known = Declarations()
    for kind in protocol.View, protocol.Reply:
        known.spell(kind)
    requests, answers = [], []
    for name, request in sorted(REQUESTS.items()):
        hints = get_type_hints(request.handler)
        _, *parameters = inspect.signature(request.handler).parameters.values()
        optional = [each.name for each in parameters if each.default is not each.empty]
        fields = known.record({p.name: hints[p.name] for p in parameters}, optional, indent="  ")
        requests.append(f"{comment(request.handler.__doc__, '  ')}  {name}: {fields};\n")
        answers.append(f"  {name}: {known.spell(hints['return'])};\n")
    tables = [
        comment("What each request takes, beside `do`, `from`, `ticket` and `revision`.")
        + f"export type Requests = {{\n{''.join(requests)}}};",
        comment("The `answer` in the reply to each request.")
        + f"export type Answers = {{\n{''.join(answers)}}};",
    ]
    return "\n\n".join([HEAD, *tables, *(text for _, text in sorted(known.texts.items()))]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
