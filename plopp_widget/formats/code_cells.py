"""Read the code of a notebook's cell without running it."""

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from types import CodeType
from typing import Any

# What is raised for a text that is no Python, or is too large or too deeply nested to be read.
NOT_PYTHON = SyntaxError, ValueError, RuntimeError, MemoryError
_RUNNING_MAGICS = "time", "capture", "prun"  # these run their text as the notebook's own code


def as_python(cell: str) -> str:
    """The code that IPython runs for a cell. A magic or a shell command becomes a call."""
    cell = re.sub(r"\r\n?", "\n", cell)
    with suppress(SyntaxError):
        _parse(cell)
        return cell
    from IPython.core.inputtransformer2 import TransformerManager

    return TransformerManager().transform_cell(cell)  # type: ignore[no-untyped-call]


def statement_texts(cell: str) -> list[str]:
    """A cell's top-level statements, for IPython to run. Those that share a line stay together.

    A cell with a syntax error stays whole, so that running it reports the error.
    """
    try:
        code = as_python(cell)
        nodes = [node for node in _parse(code).body if node.col_offset == 0]
    except NOT_PYTHON:
        return [cell]
    lines = code.split("\n")
    starts = [[*getattr(node, "decorator_list", ()), node][0].lineno - 1 for node in nodes]
    return ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def syntax_tree(cell: str) -> ast.Module:
    """A cell as Python that needs no IPython. Raises one of `NOT_PYTHON`.

    A magic such as `%time` is replaced with the code that it runs, and any other with `pass`.
    Only one whose result is assigned, as in `names = !ls`, remains a call of IPython.
    """
    tree: ast.Module = _WithoutMagics().visit(_parse(as_python(cell)))
    return tree


def compiled(code: str | ast.Module) -> CodeType:
    """Compile as a notebook does, which allows `await` outside a function."""
    with warnings.catch_warnings(action="ignore"):  # Python warns of code such as `x is 1`
        result: CodeType = compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return result


def names_read(node: ast.AST) -> set[str]:
    """The global names that code uses, with those in the functions that it defines.

    Code that Python refuses to compile uses none.
    """

    def names(code: CodeType) -> Iterator[str]:
        for instruction in dis.get_instructions(code):
            if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                yield instruction.argval
            elif isinstance(instruction.argval, CodeType):
                yield from names(instruction.argval)

    try:
        code = ast.unparse(node)
        return set(names(compiled(f"[{code}]" if isinstance(node, ast.Starred) else code)))
    except NOT_PYTHON:
        return set()


def has_placeholder(node: ast.AST) -> bool:
    """Whether a `...` is left to replace. That in `array[..., 0]` is none."""
    nodes = list(ast.walk(node))
    slices = (each.slice for each in nodes if isinstance(each, ast.Subscript))
    indices = {index for each in slices for index in getattr(each, "elts", [each])}
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in indices for n in nodes)


def _parse(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(code)


class _WithoutMagics(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Expr(call) if (statements := _run_by_magic(call)) is not None:
                return statements or ast.copy_location(ast.Pass(), node)
            case ast.Assign(_, call):
                match _run_by_magic(call):
                    case [ast.Expr(value)]:  # such as `best = %time search()`
                        node.value = value
        return node if isinstance(node, ast.expr) else self.generic_visit(node)


def _run_by_magic(call: ast.expr) -> list[ast.stmt] | None:
    """The statements that a magic runs, with the magic's line. None if this is no magic."""
    match call:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments):
            pass
        case _:
            return None
    match arguments:
        case [ast.Constant(name), *_, ast.Constant(str(code))] if name in _RUNNING_MAGICS:
            # A faulty line magic fails alone, but a cell magic is the whole cell.
            with suppress(*NOT_PYTHON if method == "run_line_magic" else ()):
                tree = syntax_tree(code)
                for node in ast.walk(tree):
                    ast.copy_location(node, call)
                return tree.body
    return []
