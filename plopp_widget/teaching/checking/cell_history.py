"""The assignments and checks that the running IPython has executed, read from its history."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, Literal, NamedTuple

from ...formats.code_cells import NOT_PYTHON, names_read, syntax_tree

_ADDING_METHODS = "append", "add", "extend", "update"

# For each cell that raised an error, by its place in the history and its code: the failing line.
_failed_lines: dict[tuple[int, str], int] = {}


class Statement(NamedTuple):
    """An assignment to the variable `name`, the definition of a function, or a check.

    A check has the exercise's name if it is `check_exercise("name", answer)`, and the text before
    the dot if it is `exercise.check(answer)`.
    """

    kind: Literal["assignment", "definition", "check_exercise", "check"]
    name: str
    uses: frozenset[str]  # what the value is made of: variables, dotted names, and "^"
    lines: range


class History(NamedTuple):
    executed: list[Statement]  # the oldest first
    running: list[Statement]  # those in the line that is being executed now
    variables: dict[str, Any]


def read_history() -> History:
    """The history is empty outside IPython."""
    if (shell := _shell()) is None:
        return History([], [], {})
    history, cells = History([], [], shell.user_ns), shell.history_manager.input_hist_parsed
    for number, cell in enumerate(cells):
        is_last = number == len(cells) - 1
        running = _line_in(cell, walk_stack(inspect.currentframe())) if is_last else 0
        stop = running or _failed_lines.get((number, cell), sys.maxsize)
        history.executed.extend(each for each in _parse(cell) if each.lines.stop <= stop)
        history.running.extend(each for each in _parse(cell) if running in each.lines)
    return history


def watch_for_errors() -> None:
    """From now on, note where a cell fails. IPython's history has the rest of that cell too."""
    shell = _shell()
    if shell and _note_error not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _note_error)


def _shell() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if getattr(shell, "history_manager", None) else None


def _note_error(result: Any) -> None:
    if (error := getattr(result, "error_in_exec", None)) is not None and _shell():
        cells = _shell().history_manager.input_hist_parsed
        if line := _line_in(cells[-1], reversed(list(walk_tb(error.__traceback__)))):
            _failed_lines[len(cells) - 1, cells[-1]] = line


def _line_in(cell: str, frames: Iterable[tuple[FrameType, int]]) -> int:
    """The line of the cell's top level at which these frames stand, or 0 if they are not in it."""
    for frame, line in frames:
        code = frame.f_code
        if code.co_name.startswith(("<module>", "<cell")):  # IPython 8.0 has "<cell line: 1>"
            source = "".join(linecache.getlines(code.co_filename))
            if source.split() == cell.split():
                return line
    return 0


@lru_cache(maxsize=4096)
def _parse(cell: str) -> tuple[Statement, ...]:
    try:
        return tuple(_statements(syntax_tree(cell), frozenset()))
    except NOT_PYTHON:
        return ()


def _statements(node: ast.AST, loops: frozenset[str]) -> Iterator[Statement]:
    """The statements in a node, in order. `loops` is what the `for` loops around it run over."""
    first = getattr(node, "lineno", 0)
    lines = range(first, getattr(node, "end_lineno", 0) + 1)
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield Statement("definition", node.name, _uses(node), lines)
            return
        case ast.For(target, source):
            loops |= _uses(source)
            yield from _assignments(target, source, loops, range(first, first + 1))
    for child in ast.iter_child_nodes(node):
        yield from _statements(child, loops)
    match node:
        case ast.Assign(targets, value):
            for target in targets:
                yield from _assignments(target, value, loops, lines)
        case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
            yield from _assignments(target, value, loops, lines)
        case ast.AugAssign(target, operator, value):
            yield from _assignments(target, ast.BinOp(target, operator, value), loops, lines)
        case ast.ImportFrom(module, aliases):
            for alias in aliases:
                uses = _uses(ast.ImportFrom(module, [alias], 0))
                yield Statement("assignment", alias.asname or alias.name, uses, lines)
        case ast.Call():
            yield from _call_statements(node, loops, lines)


def _call_statements(call: ast.Call, loops: frozenset[str], lines: range) -> Iterator[Statement]:
    by_name = sorted(call.keywords, key=lambda keyword: keyword.arg != "exercise")
    arguments = [*call.args, *(keyword.value for keyword in by_name if keyword.arg != "language")]
    owner, _, function = ast.unparse(call.func).rpartition(".")
    match function, arguments:
        case "check_exercise", [ast.Constant(str(name)), answer]:
            yield Statement("check_exercise", name, _uses(answer), lines)
        case "check", [answer, *_]:
            yield Statement("check", owner, _uses(answer), lines)
        case _ if function in _ADDING_METHODS and owner.isidentifier():
            yield Statement("assignment", owner, _uses(call) | loops, lines)


def _assignments(
    target: ast.expr, value: ast.expr, more: frozenset[str], lines: range
) -> Iterator[Statement]:
    match target, value:
        case ast.Tuple(targets), ast.Tuple(values) if len(targets) == len(values):
            for pair in zip(targets, values, strict=True):
                yield from _assignments(*pair, more, lines)
        case ast.Tuple(targets) | ast.List(targets), _:
            for each in targets:
                yield from _assignments(each, value, more, lines)
        case ast.Starred(rest), _:
            yield from _assignments(rest, value, more, lines)
        case ast.Subscript(whole) | ast.Attribute(whole), _:
            yield from _assignments(whole, value, more | _uses(whole), lines)
        case ast.Name(name), ast.Lambda():
            yield Statement("definition", name, _uses(value), lines)
        case ast.Name(name), _:
            yield Statement("assignment", name, _uses(value) | more, lines)


def _uses(code: ast.AST) -> frozenset[str]:
    """The global variables and dotted names in the code, and "^" if it has that operator."""
    used, nodes = names_read(code), list(ast.walk(code))
    imports = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    modules = {alias.asname: alias.name for alias in imports}
    for node in nodes:
        match node:
            case ast.Attribute(owner, name):
                written = ast.unparse(owner)
                used.add(f"{modules.get(written, written)}.{name}")
            case ast.ImportFrom(module, aliases):
                used.update(f"{module}.{alias.name}" for alias in aliases)
            case ast.BitXor():
                used.add("^")
    return frozenset(used)
