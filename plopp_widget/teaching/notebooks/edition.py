"""The notebooks as they are made for one language and one kind of place."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from . import source
from .source import Cell

SOLUTIONS = {"05-flood-fill": "flood_fill.py", "06-combinatorics": "combinatorics.py"}
IN_BROWSER = {"index", "01-play", "02-scripting", "04-coach", *SOLUTIONS}  # need no pandas
_LINK = re.compile(r"\[([^\]]*)\]\((?!https?:|#)([^)]+)\)")
_CHECK = re.compile(r'^check_exercise\("(\w+)".*', re.MULTILINE)


@dataclass(frozen=True)
class Edition:
    """`place` is "folder", "browser" for JupyterLite, or "checkout" for the repository.

    In the checkout, a language other than English has a sub-folder with its translations alone.
    """

    language: str = "en"
    place: str = "folder"
    solutions: bool = False

    def files(self) -> dict[str, str]:
        """The text of each file, by its path within the edition's folder."""
        texts = {f"{name}.ipynb": self.notebook(name) for name in self.names}
        for name, script in SOLUTIONS.items() if self.solutions else ():
            texts[f"solutions/{name}.ipynb"] = self.notebook(name, solved=True)
            if not self._in_subfolder:
                texts[f"solutions/{script}"] = solution_script(name)
        return texts

    @cached_property
    def names(self) -> list[str]:
        names = source.names()
        if self.place == "browser":
            return [name for name in names if name in IN_BROWSER]
        if self._in_subfolder:
            return [name for name in names if self.language in source.read(name).languages]
        return names

    @property
    def _in_subfolder(self) -> bool:
        return self.place == "checkout" and self.language != "en"

    def notebook(self, name: str, solved: bool = False) -> str:
        """The notebook's JSON, laid out as Jupyter saves it. It has no outputs."""
        circumstances = {self.place, "solutions"} if self.solutions else {self.place}
        cells: list[dict[str, Any]] = []
        for kind, text, _ in source.read(name).cells(self.language, circumstances):
            if kind == "markdown":
                text = self._linked(text, "../" * solved)
            elif solved:
                text = _solved(text, solution_script(name))
            if text:
                cells.append(_stored(Cell(kind, text), f"cell-{len(cells)}"))
        kernel = "python" if self.place == "browser" else "python3"
        metadata: dict[str, Any] = {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": kernel},
            "language_info": {"name": "python"},
        }
        if name in SOLUTIONS:
            metadata["plopp"] = {"lesson": name, "language": self.language}
        notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"

    def _linked(self, text: str, up: str) -> str:
        """A link to a file that is not there becomes plain text, or takes its signpost with it."""

        def relinked(link: re.Match[str]) -> str:
            target = self._path_to(link[2])
            return f"[{link[1]}]({up}{target})" if target else link[1]

        def leads_nowhere(line: str) -> bool:
            notebooks = (target for _, target in _LINK.findall(line) if target.endswith(".ipynb"))
            return line.startswith(("|", "- ", "Next: ")) and not all(map(self._path_to, notebooks))

        lines = (line for line in text.splitlines() if not leads_nowhere(line))
        return _LINK.sub(relinked, "\n".join(lines)).strip("\n")

    def _path_to(self, target: str) -> str | None:
        """Sources link as from notebooks/ in the checkout."""
        if target.partition("#")[0].removesuffix(".ipynb") in self.names:
            return target
        if target.startswith("solutions/"):
            return target if self.solutions else None
        return "../" * self._in_subfolder + target if self.place == "checkout" else None


def _stored(cell: Cell, identifier: str) -> dict[str, Any]:
    lines = cell.text.splitlines(keepends=True)
    stored = {"cell_type": cell.kind, "id": identifier, "metadata": {}, "source": lines}
    return stored | {"execution_count": None, "outputs": []} if cell.kind == "code" else stored


def solution_script(name: str) -> str:
    """A student's copy takes from the package what ours takes from the modules behind it."""
    code = (files("plopp_widget.teaching.solutions") / SOLUTIONS[name]).read_text(encoding="utf-8")
    names = ", ".join(sorted(re.findall(r"^from \..* (\w+)$", code, re.M)))
    return re.sub(r"(^from \..*\n)+", f"from plopp_widget import {names}\n", code, flags=re.M)


def _solved(code: str, script: str) -> str:
    """An exercise's cell, with the script's section `# %% NAME` in place of the skeleton."""
    check = _CHECK.search(code)
    if not check:
        return code
    solution = script.split(f"# %% {check[1]}\n")[1].split("# %% ")[0].strip()
    return solution + ("\n\n\n" if "def " in solution else "\n\n") + check[0]
