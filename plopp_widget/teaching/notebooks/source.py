"""Reading a notebook's source, which is Markdown with all of its languages in one file.

    ::: en                      A line of three colons starts a text cell. The words after them
    Count the marbles.          are conditions, and the cell is kept only where all of them hold.
    ::: de
    Zähle die Murmeln.

    ```python unless-browser    A Python fence is a code cell, and can have conditions too.
    # en: One for each.         A comment that starts with a language is kept only in that one.
    # de: Eine pro Murmel.
    set_language("{language}")  The one placeholder.
    ```

Text with no such line before it is kept everywhere. Code has no language, so it cannot drift.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

SOURCES = files(__package__) / "sources"
_CIRCUMSTANCE = re.compile(r"(if|unless)-(browser|checkout|solutions)")
_LANGUAGE = re.compile(r"[a-z]{2}")
_OPENING = re.compile(r"(:::|```python\b)(.*)")
_COMMENT = re.compile(r"(\s*# )([a-z]{2}): (.*)")


class Cell(NamedTuple):
    kind: str  # "markdown" or "code"
    text: str
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    name: str
    blocks: tuple[Cell, ...]

    @property
    def languages(self) -> set[str]:
        named = {word for block in self.blocks for word in block.conditions}
        return {"en", *filter(_LANGUAGE.fullmatch, named)}

    def cells(self, language: str, circumstances: set[str]) -> list[Cell]:
        """The cells of one edition. A notebook that lacks the language is in English."""
        language = language if language in self.languages else "en"

        def holds(condition: str) -> bool:
            if match := _CIRCUMSTANCE.fullmatch(condition):
                return (match[2] in circumstances) == (match[1] == "if")
            return condition == language

        return [
            Cell(kind, _code_in(language, text) if kind == "code" else text)
            for kind, text, conditions in self.blocks
            if all(map(holds, conditions))
        ]


def names() -> list[str]:
    return sorted(file.name[:-3] for file in SOURCES.iterdir() if file.name.endswith(".md"))


def read(name: str) -> Source:
    return parse(name, (SOURCES / f"{name}.md").read_text(encoding="utf-8-sig"))


def parse(name: str, text: str) -> Source:
    blocks = tuple(block for block in _blocks(text) if block.text)
    for word in (word for block in blocks for word in block.conditions):
        if not (_LANGUAGE.fullmatch(word) or _CIRCUMSTANCE.fullmatch(word)):
            raise ValueError(f"{name}.md has the unknown condition {word!r}")
    for block in blocks:
        if block.kind == "code" and any(map(_LANGUAGE.fullmatch, block.conditions)):
            raise ValueError(f"code has no language, but a cell of {name}.md names one")
    return Source(name, blocks)


def _blocks(text: str) -> Iterator[Cell]:
    kind = "markdown"
    conditions: list[str] = []
    lines: list[str] = []
    for line in [*text.splitlines(), ":::"]:
        opening = _OPENING.fullmatch(line) if kind == "markdown" else None
        if opening or (kind == "code" and line.rstrip() == "```"):
            yield Cell(kind, "\n".join(lines).strip("\n"), tuple(conditions))
            kind = "code" if opening and opening[1] != ":::" else "markdown"
            conditions, lines = opening[2].split() if opening else [], []
        else:
            lines.append(line)
    if kind == "code":
        raise ValueError(f"the code cell that starts with {lines[0]!r} is never closed")


def _code_in(language: str, code: str) -> str:
    lines = []
    for line in code.replace('"{language}"', f'"{language}"').splitlines():
        comment = _COMMENT.fullmatch(line)
        if not comment:
            lines.append(line)
        elif comment[2] == language:
            lines.append(comment[1] + comment[3])
    return "\n".join(lines)
