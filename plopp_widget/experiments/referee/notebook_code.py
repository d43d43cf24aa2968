"""Find the code that a notebook's `bot` needs.

The other cells may show widgets, ask for input, or measure for minutes. So a statement is kept
only if it sets or changes a name that `bot` uses, directly or through other kept statements.
"""

import ast
import re
from collections.abc import Sequence, Set
from copy import copy
from typing import NamedTuple

from ...formats.code_cells import (
    NOT_PYTHON,
    as_python,
    compiled,
    has_placeholder,
    names_read,
    syntax_tree,
)
from ...locales import say

_DEFINITION = re.compile(r"^(?:def +|class +)(\w+)|^(\w+) *=", re.MULTILINE)
# The methods of lists, dicts, sets and deques that change them, even where the result is used.
_CHANGING_METHOD = re.compile(
    "(append|extend|pop)(left)?|popitem|setdefault"
    "|add|clear|discard|insert|remove|reverse|sort|update"
)


class BotScript(NamedTuple):
    source: str
    defined: Set[str]  # the names that `source` sets
    unfinished: tuple[str, ...]  # those of them whose code still has a `...`
    syntax_errors: dict[str, str]  # for each needed name that a cell with such an error would set


def bot_script(cells: Sequence[str]) -> BotScript:
    """The statements of these code cells that `bot` needs, in their order."""
    statements, syntax_errors = _parse(cells)
    effects = Effects(statements)
    # A skeleton that is left over must not replace the finished function of that name.
    finished = {name for s in statements if not has_placeholder(s) for name in effects.writes(s)}
    statements = [
        s for s in statements if not (has_placeholder(s) and effects.writes(s) <= finished)
    ]
    needed, used = set[str](), {"bot", "*"}  # `from module import *` may set any name
    while not used <= needed:
        needed |= used
        kept = [effects.trimmed(s, needed) for s in statements if effects.writes(s) & needed]
        used = {name for statement in kept for name in names_read(statement)}
    unfinished = {name for s in filter(has_placeholder, kept) for name in effects.writes(s)}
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
        code = cell
        try:
            tree = syntax_tree(code := as_python(cell))
            compiled(tree)  # finds further errors, such as a `return` outside a function
            ast.unparse(tree)  # raises if the code is nested too deeply
        except NOT_PYTHON as error:
            text = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            lines = code.split("\n")[(getattr(error, "lineno", 0) or 1) - 1 :]
            line = (getattr(error, "text", "") or "".join(lines[:1])).strip()[:100]
            for name in map("".join, _DEFINITION.findall(cell)):
                errors[name] = say("league.error_in", error=text, function=name, code=line)
        else:
            statements += tree.body
    return statements, errors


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
        self._changes: dict[str, tuple[set[str], set[str]]] = {}

    def writes(self, node: ast.AST) -> set[str]:
        own: set[str] = set()
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                return {name}
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                return set(map(_imported_name, aliases))
            case ast.Lambda():
                return set()
            case ast.Assign(targets):
                own = _root_names(ast.Tuple(targets))
            case ast.AugAssign(target) | ast.AnnAssign(target) | ast.NamedExpr(target):
                own = _root_names(target)
            case ast.withitem(_, target):
                own = _root_names(target)
            case ast.Subscript(ctx=ast.Del()) | ast.Attribute(ctx=ast.Del()):
                own = _root_names(node)
            case ast.Expr(ast.Call(ast.Attribute() as method)):  # such as `model.train()`
                own = _root_names(method) - self._modules
            case ast.Call(ast.Attribute(whole, name)) if _CHANGING_METHOD.fullmatch(name):
                own = _root_names(whole) - self._modules
            case ast.Call(ast.Name(name)) if name in self._functions:
                own = self._changed_by_call(self._functions[name], node)
            case ast.For(target):  # `for bot in ...` compares bots, and is not meant to replace one
                own = _root_names(target) - self._functions.keys()
        return own.union(*map(self.writes, ast.iter_child_nodes(node)))

    def _changed_by_call(self, function: ast.FunctionDef, call: ast.Call) -> set[str]:
        """The global variables and the arguments that a function of the notebook changes."""
        changed, changed_globals = self._changed_in(function)
        given = [*zip((each.arg for each in function.args.args), call.args, strict=False)]
        given += [(keyword.arg or "", keyword.value) for keyword in call.keywords]
        # `bot = wrap(bot)` gives a parameter a new value, and leaves the caller's as it was.
        targets = (t for n in ast.walk(function) if isinstance(n, ast.Assign) for t in n.targets)
        changed = changed - {target.id for target in targets if isinstance(target, ast.Name)}
        passed = [argument for parameter, argument in given if parameter in changed]
        return changed_globals | _root_names(ast.Tuple(passed))

    def _changed_in(self, function: ast.FunctionDef) -> tuple[set[str], set[str]]:
        """All names that a function or its helpers change, and the global ones among them."""
        if function.name not in self._changes:
            self._changes[function.name] = set(), set()  # for a function that calls itself
            changed = self.writes(ast.Module(function.body, []))
            outer = names_read(function)
            for node in ast.walk(function):
                match node:
                    case ast.Global(names):
                        outer.update(names)
                    case ast.Call(ast.Name(name)) if name in self._functions:
                        outer |= self._changed_in(self._functions[name])[1]
            self._changes[function.name] = changed, changed & outer
        return self._changes[function.name]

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
