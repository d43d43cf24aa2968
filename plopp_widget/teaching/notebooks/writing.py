"""Make the notebooks from their sources, and write them to a folder.

A source in `sources/` is Markdown, with all languages of one notebook in one file:

    ::: en                      A line of three colons starts a text cell. The words after them
    Count the marbles.          are conditions, and the cell is kept only where all of them hold.
    ::: de
    Zähle die Murmeln.

    ```python unless-browser    A Python fence is a code cell, and can have conditions too.
    # en: One for each.         A comment that starts with a language is kept only in that one.
    # de: Eine pro Murmel.
    set_language("{language}")  This placeholder becomes the language's code. There is no other.
    ```

A condition is a language, or `if-` or `unless-` followed by `browser`, `checkout` or `solutions`.
Text with no `:::` line before it is always kept. A code cell cannot name a language, so all
languages have the same code. Links are written as if from the repository's notebooks/ folder.

A source is a lesson if `LESSONS` in `exercises/catalogue.py` names it. Its solutions are then in
`teaching/solutions/`, named like the lesson: `flood_fill.py` for `05-flood-fill`.
"""

import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from ...engine.checks import flag
from ...formats import files
from ...locales import known_language
from ..exercises.catalogue import LESSONS

SOURCES = resources.files(__package__) / "sources"
SOLUTIONS = {name: name.partition("-")[2].replace("-", "_") + ".py" for name in LESSONS}
IN_BROWSER = {"index", "01-play", "02-scripting", "04-coach", *LESSONS}  # these need no pandas
# Tells grading which exercises a lesson's notebook has. A notebook without it is of edition 1.
LESSON_EDITION = 2


def write_notebooks(
    folder: files.PathLike,
    language: str = "en",
    *,
    solutions: bool = False,
    in_browser: bool = False,
) -> tuple[list[Path], list[Path]]:
    """Write the notebooks into `folder`, and return the paths that were written and kept.

    A file that exists already is kept, because it may hold someone's work. With `in_browser`,
    only the notebooks that run in JupyterLite without pandas, matplotlib and Numba are written.
    """
    place = "browser" if flag("in_browser", in_browser) else "folder"
    edition = Edition(known_language(language), place, flag("solutions", solutions))
    written, kept = [], []
    for name, text in edition.files().items():
        path = files.as_path(folder) / name
        if os.path.lexists(path):
            kept.append(path)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write(path, text.encode())
            written.append(path)
    return written, kept


# Reading a source

_CELL_START = re.compile(r"(:::|```python\b)(.*)")
_LANGUAGE = re.compile(r"[a-z]{2}")
_TAG_CONDITION = re.compile(r"(if|unless)-(browser|checkout|solutions)")
_TRANSLATED_COMMENT = re.compile(r"(\s*# )([a-z]{2}): (.*)")


class SourceCell(NamedTuple):
    kind: str  # "markdown" or "code"
    text: str
    conditions: Sequence[str]


def source_names() -> list[str]:
    return sorted(file.name[:-3] for file in SOURCES.iterdir() if file.name.endswith(".md"))


def read_source(name: str) -> list[SourceCell]:
    return parse_source(name, (SOURCES / f"{name}.md").read_text(encoding="utf-8-sig"))


def parse_source(name: str, text: str) -> list[SourceCell]:
    """All cells of a source, whatever their conditions. `name` is used in errors."""
    cells, kind = [], "markdown"
    conditions: list[str] = []
    lines: list[str] = []
    for line in [*text.splitlines(), ":::"]:  # the added line ends the last text cell
        start = _CELL_START.fullmatch(line) if kind == "markdown" else None
        if start or (kind == "code" and line.rstrip() == "```"):
            if content := "\n".join(lines).strip("\n"):
                cells.append(SourceCell(kind, content, conditions))
            kind = "code" if start and start[1] != ":::" else "markdown"
            conditions, lines = start[2].split() if start else [], []
        else:
            lines.append(line)
    if kind == "code":
        raise ValueError(f"the code cell that starts with {lines[0]!r} is never closed")
    for cell in cells:
        for word in cell.conditions:
            if not (_LANGUAGE.fullmatch(word) or _TAG_CONDITION.fullmatch(word)):
                raise ValueError(f"{name}.md has the unknown condition {word!r}")
            if cell.kind == "code" and _LANGUAGE.fullmatch(word):
                raise ValueError(f"code has no language, but a cell of {name}.md names one")
    return cells


def select_cells(
    cells: Sequence[SourceCell], language: str, tags: Collection[str]
) -> list[SourceCell]:
    """The cells whose conditions hold. `tags` are the words, such as "browser", that are true.

    A source that has no text in this language gives its English cells.
    """
    if language not in _languages(cells):
        language = "en"

    def holds(condition: str) -> bool:
        if match := _TAG_CONDITION.fullmatch(condition):
            return (match[2] in tags) == (match[1] == "if")
        return condition == language

    return [
        cell._replace(text=_localize_code(cell.text, language)) if cell.kind == "code" else cell
        for cell in cells
        if all(map(holds, cell.conditions))
    ]


def _languages(cells: Iterable[SourceCell]) -> set[str]:
    return {word for cell in cells for word in cell.conditions if _LANGUAGE.fullmatch(word)}


def _localize_code(code: str, language: str) -> str:
    lines = []
    for line in code.replace('"{language}"', f'"{language}"').splitlines():
        comment = _TRANSLATED_COMMENT.fullmatch(line)
        if not comment:
            lines.append(line)
        elif comment[2] == language:
            lines.append(comment[1] + comment[3])
    return "\n".join(lines)


# Making the notebooks

_RELATIVE_LINK = re.compile(r"\[([^\]]*)\]\((?!https?:|#)([^)]+)\)")
_CHECK_CALL = re.compile(r'^check_exercise\("(\w+)".*', re.MULTILINE)


@dataclass(frozen=True)
class Edition:
    """The notebooks for one language and one place, with or without the solutions.

    `place` is "folder" for a user's folder, "browser" for JupyterLite, or "checkout" for the
    repository. In the checkout, each language but English has a subfolder, which holds only the
    notebooks that are translated.
    """

    language: str = "en"
    place: str = "folder"
    solutions: bool = False

    def files(self) -> dict[str, str]:
        """The text of each file, by its path within the edition's folder."""
        texts = {f"{name}.ipynb": self.notebook(name) for name in self._names}
        if self.solutions:
            for name, script in SOLUTIONS.items():
                texts[f"solutions/{name}.ipynb"] = self.notebook(name, solved=True)
                if not self._in_subfolder:
                    texts[f"solutions/{script}"] = solution_script(name)
        return texts

    def notebook(self, name: str, solved: bool = False) -> str:
        """The notebook's JSON, with no outputs, formatted as Jupyter saves it."""
        tags = {self.place, "solutions"} if self.solutions else {self.place}
        cells: list[dict[str, Any]] = []
        for kind, text, _ in select_cells(read_source(name), self.language, tags):
            if kind == "markdown":
                text = self._fix_links(text, prefix="../" if solved else "")
            elif solved:
                text = _insert_solution(text, solution_script(name))
            if text:
                cells.append(_cell_json(kind, text, f"cell-{len(cells)}"))
        kernel = "python" if self.place == "browser" else "python3"
        metadata: dict[str, Any] = {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": kernel},
            "language_info": {"name": "python"},
        }
        if name in LESSONS:
            lesson = {"lesson": name, "language": self.language, "edition": LESSON_EDITION}
            metadata["plopp"] = lesson
        notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"

    @property
    def _in_subfolder(self) -> bool:
        return self.place == "checkout" and self.language != "en"

    @cached_property
    def _names(self) -> list[str]:
        names = source_names()
        if self.place == "browser":
            return [name for name in names if name in IN_BROWSER]
        if self._in_subfolder:
            return [name for name in names if self.language in _languages(read_source(name))]
        return names

    def _fix_links(self, text: str, prefix: str) -> str:
        """Point each link to its file in this edition, or make it plain text if there is none.

        A table row, list item or "Next:" line that links to a missing notebook is left out.
        """

        def fix(link: re.Match[str]) -> str:
            target = self._link_target(link[2])
            return f"[{link[1]}]({prefix}{target})" if target else link[1]

        def is_dead_entry(line: str) -> bool:
            return line.startswith(("|", "- ", "Next: ")) and any(
                target.endswith(".ipynb") and not self._link_target(target)
                for _, target in _RELATIVE_LINK.findall(line)
            )

        lines = (line for line in text.splitlines() if not is_dead_entry(line))
        return _RELATIVE_LINK.sub(fix, "\n".join(lines)).strip("\n")

    def _link_target(self, target: str) -> str | None:
        """The path from this edition's folder to a link's file, or None if it is not there."""
        if target.partition("#")[0].removesuffix(".ipynb") in self._names:
            return target
        if target.startswith("solutions/"):
            return target if self.solutions else None
        if self.place == "checkout":
            return f"../{target}" if self._in_subfolder else target
        return None


def _cell_json(kind: str, text: str, identifier: str) -> dict[str, Any]:
    lines = text.splitlines(keepends=True)
    cell = {"cell_type": kind, "id": identifier, "metadata": {}, "source": lines}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def solution_script(name: str) -> str:
    """A lesson's solutions, with their relative imports turned into one from `plopp_widget`."""
    file = resources.files("plopp_widget.teaching.solutions") / SOLUTIONS[name]
    code = file.read_text(encoding="utf-8")
    names = ", ".join(sorted(re.findall(r"^from \..* (\w+)$", code, re.M)))
    return re.sub(r"(^from \..*\n)+", f"from plopp_widget import {names}\n", code, flags=re.M)


def _insert_solution(code: str, script: str) -> str:
    """If the cell checks an exercise, replace its skeleton with the script's `# %% NAME` part."""
    check = _CHECK_CALL.search(code)
    if not check:
        return code
    solution = script.split(f"# %% {check[1]}\n")[1].split("# %% ")[0].strip()
    return solution + ("\n\n\n" if "def " in solution else "\n\n") + check[0]
