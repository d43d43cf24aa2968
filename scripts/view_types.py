"""Generate the TypeScript types of a table's and a room's messages, from their Python types.

python scripts/view_types.py
"""

import dataclasses
import enum
import inspect
import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from plopp_widget.engine.events import Event
from plopp_widget.engine.moves import Cell
from plopp_widget.rooms import protocol as room_protocol
from plopp_widget.rooms import requests as room_requests
from plopp_widget.table import protocol
from plopp_widget.table.dispatch import REQUESTS

JS = Path(__file__).parents[1] / "js"
HEADER = "// Made by scripts/view_types.py from plopp_widget/{}/. Do not edit."
PRIMITIVES = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
PRIMITIVES |= {None: "null", object: "unknown", Any: "unknown"}
# Python's type aliases have no name at run time.
ALIASES = {Event: "GameEvent", Cell: "Cell"}
# The classes that have another name in TypeScript.
RENAMED = {"MoveData": "Move", "SeatData": "Seat", "StepData": "Step"}


class Declarations:
    """Translates Python types, and collects a TypeScript declaration for each named one."""

    def __init__(self):
        self.kinds, self.texts = {}, {}  # the Python type and its declaration, by TypeScript name

    def translate(self, kind):
        """The TypeScript for a type: its name, if it has one."""
        if kind in PRIMITIVES:
            return PRIMITIVES[kind]
        if kind in ALIASES or (inspect.isclass(kind) and not get_origin(kind)):
            return self.declare(kind)
        return self.translate_generic(kind)

    def translate_generic(self, kind):
        """The TypeScript for a literal, a union or a container."""
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Literal:
            return " | ".join(f'"{part}"' if isinstance(part, str) else str(part) for part in parts)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.translate, parts)))
        if origin in (list, Sequence) or (origin is tuple and parts[-1] is ...):
            item = self.translate(parts[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(self.translate, parts))}]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.translate(parts[1])}>"
        raise TypeError(f"{kind} cannot be translated into TypeScript")

    def declare(self, kind):
        """Add a declaration of this type unless there is one, and return its name."""
        name = ALIASES.get(kind) or RENAMED.get(kind.__name__, kind.__name__)
        if name not in self.kinds:
            self.kinds[name] = kind
            doc = comment(kind.__doc__) if is_typeddict(kind) else ""
            self.texts[name] = doc + wrapped(f"export type {name} = {self.definition(kind)};")
        elif self.kinds[name] != kind:
            raise TypeError(f"two types are named {name}")
        return name

    def definition(self, kind):
        if kind in ALIASES:
            return self.translate_generic(kind)
        if issubclass(kind, enum.Enum):
            return " | ".join(f'"{member.value}"' for member in kind)
        hints = get_type_hints(kind)
        if is_typeddict(kind):
            return self.object_type(hints, kind.__optional_keys__, field_comments(kind))
        if dataclasses.is_dataclass(kind):
            fields = {name: hints[name] for name in kind.__match_args__}
            return self.object_type({"type": Literal[kind.__name__], **fields})
        if issubclass(kind, tuple):
            fields = (f"{name}: {self.translate(hint)}" for name, hint in hints.items())
            return f"[{', '.join(fields)}]"
        raise TypeError(f"{kind} cannot be translated into TypeScript")

    def object_type(self, hints, optional=(), comments=None, indent=""):
        lines = [
            comment((comments or {}).get(name), indent + "  ")
            + f"{indent}  {name}{'?' * (name in optional)}: {self.translate(hint)};\n"
            for name, hint in hints.items()
        ]
        return "{\n" + "".join(lines) + indent + "}" if lines else "Record<string, never>"


def wrapped(declaration):
    """Put each member of a long union on its own line, as the formatter Biome does."""
    if "\n" in declaration or len(declaration) <= 100:
        return declaration
    return declaration.replace(" | ", "\n  | ").replace(" = ", " =\n  | ")


def comment(text, indent=""):
    return f"{indent}/** {' '.join(text.split())} */\n" if text else ""


def field_comments(kind):
    """The comment above each field in a class's source, by the field's name."""
    found = re.findall(r"((?: +#.*\n)+) +(\w+):", inspect.getsource(kind))
    return {name: re.sub(r"(?m)^ +#", "", text) for text, name in found}


def request_line(known, name, handler, skipped):
    """A request's fields, which are its handler's parameters after the first `skipped`."""
    hints = get_type_hints(handler)
    parameters = list(inspect.signature(handler).parameters.values())[skipped:]
    optional = [each.name for each in parameters if each.default is not each.empty]
    field_types = {each.name: hints[each.name] for each in parameters}
    fields = known.object_type(field_types, optional, indent="  ")
    return f"{comment(handler.__doc__, '  ')}  {name}: {fields};\n"


def module(folder, by_request, known):
    declarations = [text for _, text in sorted(known.texts.items())]
    return "\n\n".join([HEADER.format(folder), *by_request, *declarations]) + "\n"


def table_types():
    known = Declarations()
    for kind in protocol.View, protocol.Reply:
        known.translate(kind)
    requests, answers = [], []
    for name, request in sorted(REQUESTS.items()):
        requests.append(request_line(known, name, request.handler, skipped=1))
        answers.append(f"  {name}: {known.translate(get_type_hints(request.handler)['return'])};\n")
    by_request = [
        comment("The fields of each request, besides `do`, `from`, `ticket` and `revision`.")
        + f"export type Requests = {{\n{''.join(requests)}}};",
        comment("The `answer` in the reply to each request.")
        + f"export type Answers = {{\n{''.join(answers)}}};",
    ]
    return module("table", by_request, known)


def room_types():
    known = Declarations()
    for kind in room_protocol.GuestStatus, room_protocol.Invitation, room_protocol.Overview:
        known.translate(kind)
    handlers = dict(ChainMap(*room_requests.REQUESTS.values()))
    requests = [request_line(known, name, handlers[name], skipped=2) for name in sorted(handlers)]
    return module("rooms", [f"export type RoomRequests = {{\n{''.join(requests)}}};"], known)


def generated_files():
    return {JS / "state" / "view.ts": table_types(), JS / "room" / "messages.ts": room_types()}


if __name__ == "__main__":
    for file, text in generated_files().items():
        file.write_text(text, encoding="utf-8", newline="\n")
