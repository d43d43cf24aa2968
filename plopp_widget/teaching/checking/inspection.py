"""Inspect the code of an answer: is it unfinished, and does it leave its work to Plopp?"""

import ast
import dis
import inspect
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from tokenize import TokenError
from types import CodeType, ModuleType
from typing import Any

from ...engine.cards import Card
from ...engine.legal import legal_moves
from ...engine.runway import Runway, flood_fill, standing_sets
from ...formats import code_cells
from ...game import Game
from ...locales import say
from .cell_history import History, Statement, read_history

_COUNTING_MODULES = "plopp_widget.teaching.counting"
_SOLUTION_MODULES = "plopp_widget.teaching.solutions"
_BOT_SOLUTIONS = f"{_SOLUTION_MODULES}.own_bot"  # a bot is meant to call the engine
# The code of the engine's functions that apply a rule. Calling another one, which only reads or
# draws a runway, does not count as borrowing.
_RULE_FUNCTIONS = {
    function.__code__
    for function in (
        *(Runway.sets, Runway.drop, Runway.pop, Card.turned),
        *(Game.legal_moves, Game.play, Game.drop, Game.preview, Game.after),
        *(flood_fill, standing_sets, legal_moves),
    )
}


def has_placeholder(function: object) -> bool:
    """Whether the function still has a `...` for the student to replace. `array[...]` is none."""
    if tree := _syntax_tree(function):  # the bytecode has no trace of `if ...:` or a lone `...`
        return code_cells.has_placeholder(tree)
    return any(
        this.argval is ... and "SUBSCR" not in following.opname and following.argrepr != "[]"
        for this, following in pairwise(_instructions(function))
    )


def _syntax_tree(function: Any) -> ast.AST | None:
    """The tree of a function that was made by `def`, if its source can be found."""
    try:
        source = inspect.getsource(function)
        tree = code_cells.syntax_tree(f"if 1:\n{source}" if source[:1].isspace() else source)
    except (OSError, TypeError, IndexError, TokenError, *code_cells.NOT_PYTHON):
        return None
    found = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return next((node for node in found if node.name == function.__name__), None)


def uses_caret(function: object) -> bool:
    """Whether the function uses `^`, which students know from calculators as a power."""
    return any(instruction.argrepr == "^" for instruction in _instructions(function))


def _instructions(function: object) -> Iterator[dis.Instruction]:
    """The bytecode of a function, and of the functions and comprehensions inside it."""
    code = getattr(function, "__code__", function)
    if isinstance(code, CodeType):
        yield from dis.get_instructions(code)
        for constant in code.co_consts:
            yield from _instructions(constant)


def borrowed_function(called: Mapping[CodeType, str], reference: object) -> str:
    """The name of the first called function that does the student's work, or "" if none does.

    That is the reference itself, a function of `plopp_widget.counting`, or a rule of the engine.
    """
    for code, module in called.items():
        if code is getattr(reference, "__code__", None):
            if module.startswith(_SOLUTION_MODULES):
                return say("check.plopps_solution")
            return say("check.teachers_solution", name=code.co_name)
        if module.startswith(_COUNTING_MODULES) and code.co_name != "<module>":
            return f"counting.{code.co_name}"
        if code in _RULE_FUNCTIONS and getattr(reference, "__module__", "") != _BOT_SOLUTIONS:
            return code.co_qualname
    return ""


def answer_sources(name: str, variable: str, answer: object) -> set[str]:
    """What the notebook made this answer to an exercise from. It is empty outside IPython.

    The set has the dotted names in that code, such as "counting.pop_chance", the names that the
    notebook never defines, such as "len", and "^" if the code has that operator. Each variable is
    followed to the statement that last gave it a value.
    """
    history = read_history()
    statements, uses = _answer_expression(history, name, variable, answer)
    sources, seen = set(), set()
    waiting = [(used, len(statements)) for used in uses]  # each with the time at which it was read
    while waiting:
        used, time = pair = waiting.pop()
        if pair in seen:
            continue
        seen.add(pair)
        for earlier in reversed(range(time)):
            statement = statements[earlier]
            if statement.name == used and statement.kind in ("assignment", "definition"):
                # A function reads its variables when it is called, and not when it is defined.
                read_at = time if statement.kind == "definition" else earlier
                waiting += [(each, read_at) for each in statement.uses]
                break
        else:
            sources.add(used)
    return sources


def _answer_expression(
    history: History, name: str, variable: str, answer: object
) -> tuple[list[Statement], Collection[str]]:
    """The statements that ran before the answer was given, and what its expression uses.

    The answer is the argument of the check that is running. Grading also checks between two cells.
    The answer is then the exercise's variable, or else the argument of the latest check.
    """

    def is_check(statement: Statement) -> bool:
        if statement.kind == "check":  # of this exercise, unless it is known to be of another
            return getattr(history.variables.get(statement.name), "name", name) == name
        return statement.kind == "check_exercise" and statement.name.strip().lower() == name

    for index, statement in enumerate(history.running):
        if is_check(statement):
            return history.executed + history.running[:index], statement.uses
    if variable in history.variables and history.variables[variable] is answer:
        is_assigned = any(statement.name == variable for statement in history.executed)
        return history.executed, [variable] if is_assigned else []
    for index, statement in reversed(list(enumerate(history.executed))):
        if is_check(statement):
            return history.executed[:index], statement.uses
    return [], []


def shortcuts_in(answer: object, sources: Collection[str], shortcuts: Collection[str]) -> list[str]:
    """The shortcut that the answer is, or else those of its sources that are shortcuts.

    A shortcut such as "comb" is any function of that name, and "math.comb" is only that one.
    """
    functions = {
        each: found for each in shortcuts if callable(found := _look_up(each, sys.modules))
    }
    if inspect.isbuiltin(answer) and answer.__name__ in shortcuts:
        return [answer.__name__]
    if itself := [shortcut for shortcut in functions if functions[shortcut] is answer]:
        return itself
    variables = read_history().variables
    return sorted(
        source.removeprefix("plopp_widget.")
        for source in sources
        if any(f".{source}".endswith(f".{shortcut}") for shortcut in shortcuts)
        or any(_look_up(source, variables) is function for function in functions.values())
    )


def _look_up(dotted_name: str, variables: Mapping[str, object]) -> object:
    """The value of a name such as "m.comb", or None. Only modules are looked into."""
    first, *others = dotted_name.split(".")
    value = variables.get(first)
    for name in others:
        value = vars(value).get(name) if isinstance(value, ModuleType) else None
    return value


@contextmanager
def patched_globals(function: object, replacements: Mapping[str, object]) -> Iterator[None]:
    """Temporarily replace global variables of the function. Undefined names stay undefined."""
    namespace = getattr(function, "__globals__", {})
    originals = {name: namespace[name] for name in replacements if name in namespace}
    try:
        namespace.update({name: replacements[name] for name in originals})
        yield
    finally:
        namespace.update(originals)
