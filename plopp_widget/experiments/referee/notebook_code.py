"""Find the code that a notebook's `bot` needs.

The other cells may show widgets, ask for input, or measure for minutes. So a statement is kept
only if it sets or changes a name that `bot` uses, directly or through other kept statements.
"""

import ast
import dis
import re
import warnings
from collections.abc import Iterator, Sequence, Set
from copy import copy
from types import CodeType
from typing import NamedTuple

from ...locales import say

# A line for IPython and not for Python, such as `%time`, `!pip install` or `bot?`.
_MAGIC = re.compile(r"^([ \t]*)((\w+ *= *)?[%!?][%\w].*|[\w.]+\?+[ \t]*)$", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def +|class +)(\w+)|^(\w+) *=", re.MULTILINE)


class BotScript(NamedTuple):
    source: str
    defined: Set[str]  # the names that `source` sets
    unfinished: tuple[str, ...]  # those of them whose code still has a `...`
    syntax_errors: dict[str, str]  # for each needed name that a cell with such an error would set


def bot_script(cells: Sequence[str]) -> BotScript:
    """The statements of these code cells that `bot` needs, in their order."""
    with warnings.catch_warnings(action="ignore"):  # Python warns of code such as `x is 1`
        statements, syntax_errors = _parse(cells)
        effects = Effects(statements)
        # A skeleton that is left over must not replace the finished function of that name.
        finished = {
            name for s in statements if not _has_placeholder(s) for name in effects.writes(s)
        }
        statements = [
            s for s in statements if not (_has_placeholder(s) and effects.writes(s) <= finished)
        ]
        needed, used = set[str](), {"bot", "*"}  # `from module import *` may set any name
        while not used <= needed:
            needed |= used
            kept = [effects.trimmed(s, needed) for s in statements if effects.writes(s) & needed]
            used = {name for statement in kept for name in _reads(statement)}
        unfinished = {name for s in filter(_has_placeholder, kept) for name in effects.writes(s)}
        return BotScript(
            "\n".join(map(ast.unparse, kept)),
            {name for statement in kept for name in effects.writes(statement)},
            tuple(sorted(unfinished)),
            {name: error for name, error in syntax_errors.items() if name in needed},
        )


def _parse(cells: Sequence[str]) -> tuple[list[ast.stmt], dict[str, str]]:
    """The statements of all cells that Python accepts, and the errors of the others by name."""
    statements, errors = [], dict[str, str]()
    for cell in cells:
        for source in cell, _MAGIC.sub(r"\1pass", cell):
            try:
                tree = ast.parse(_without_first_indent(source))
                _compile(tree)  # finds further errors, such as a `return` outside a function
                ast.unparse(tree)  # raises if the code is nested too deeply
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                text = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
                line = cell.split("\n")[(getattr(error, "lineno", 0) or 1) - 1 :][:1]
            else:
                statements += tree.body
                break
        else:
            for name in map("".join, _DEFINITION.findall(cell)):
                code = "".join(line).strip()[:100]
                errors[name] = say("league.error_in", error=text, function=name, code=code)
    return statements, errors


def _without_first_indent(source: str) -> str:
    """IPython accepts a cell that is indented as a whole."""
    indent = re.match(r"(?:[ \t]*\r?\n)*([ \t]*)", source)
    assert indent
    return re.sub(f"(?m)^{indent[1]}", "", source)


def _compile(tree: ast.Module) -> CodeType:
    code: CodeType = compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return code


def _has_placeholder(statement: ast.stmt) -> bool:
    """Whether a `...` is left to replace. That in `array[..., 0]` is none."""
    nodes = list(ast.walk(statement))
    indices = {i for node in nodes if isinstance(node, ast.Subscript) for i in ast.walk(node.slice)}
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in indices for n in nodes)


def _reads(statement: ast.stmt) -> set[str]:
    """The global names that a statement uses, with those in the functions that it defines."""

    def names(code: CodeType) -> Iterator[str]:
        for instruction in dis.get_instructions(code):
            if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                yield instruction.argval
            elif isinstance(instruction.argval, CodeType):
                yield from names(instruction.argval)

    return set(names(_compile(ast.Module([statement], []))))


def _root_names(node: ast.AST | None) -> set[str]:
    """The variables that change with this target: `a` and `b` for `a, b.c[0] = ...`."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.Starred(inner):
            return _root_names(inner)
        case ast.Tuple(items) | ast.List(items):
            return {name for item in items for name in _root_names(item)}
    return set()


def _imported_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


class Effects:
    """Tells which names the statements of one notebook set or change."""

    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        imports = (s for s in statements if isinstance(s, ast.Import))
        self._modules = {_imported_name(alias) for s in imports for alias in s.names}
        self._functions = {s.name: s for s in statements if isinstance(s, ast.FunctionDef)}

    def writes(self, node: ast.AST, follow_calls: bool = True) -> set[str]:
        own: set[str] = set()
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                return {name}
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                return set(map(_imported_name, aliases))
            case ast.Assign(targets):
                return _root_names(ast.Tuple(targets))
            case ast.AugAssign(target) | ast.AnnAssign(target) | ast.withitem(_, target):
                return _root_names(target)
            case ast.Expr(ast.Call(ast.Attribute() as method)):  # such as `weights.append(1)`
                return _root_names(method) - self._modules
            case ast.Expr(ast.Call(ast.Name(name), arguments)) if follow_calls:
                return self._changed_by_call(name, arguments)
            case ast.expr():
                return set()
            case ast.For(target):  # `for bot in ...` compares bots, and is not meant to replace one
                own = _root_names(target) - self._functions.keys()
        return own.union(*(self.writes(each, follow_calls) for each in ast.iter_child_nodes(node)))

    def _changed_by_call(self, name: str, arguments: list[ast.expr]) -> set[str]:
        """The global variables and the arguments that a function of the notebook itself changes."""
        if not (function := self._functions.get(name)):
            return set()
        changed = self.writes(ast.Module(function.body, []), follow_calls=False)
        declared = {n for s in ast.walk(function) if isinstance(s, ast.Global) for n in s.names}
        pairs = zip(function.args.args, arguments, strict=False)
        passed = [argument for parameter, argument in pairs if parameter.arg in changed]
        return changed & (declared | _reads(function)) | _root_names(ast.Tuple(passed))

    def trimmed(self, statement: ast.stmt, needed: Set[str]) -> ast.stmt:
        """The statement without the imports, and the parts of its blocks, that are not needed."""

        def block(statements: list[ast.stmt]) -> list[ast.stmt]:
            return [
                self.trimmed(each, needed)
                for each in statements
                if self.writes(each) & needed
                or any(isinstance(node, ast.Break | ast.Continue) for node in ast.walk(each))
            ]

        statement = copy(statement)
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [each for each in statement.names if _imported_name(each) in needed]
        elif isinstance(statement, ast.For | ast.While | ast.If):
            statement.body = block(statement.body) or [ast.copy_location(ast.Pass(), statement)]
            statement.orelse = block(statement.orelse)
        return statement
