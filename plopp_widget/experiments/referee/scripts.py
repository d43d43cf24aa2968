"""Run the script that `notebook_code` made from a student's notebook. This happens in a worker."""

import _thread
import ast
import builtins
import linecache
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from ...bots.watchdog import is_preparing
from ...formats.code_cells import names_read
from ...locales import say
from .notebook_code import Effects

SCRIPT_PREFIX = "<script of "  # begins the file name under which a script runs


def run_script(
    source: str, name: str, namespace: dict[str, Any], seconds: float
) -> list[tuple[str, BaseException]]:
    """Run a script as a notebook would: a statement that fails does not keep the next from running.

    Each statement is stopped after `seconds`. Return the first line and the error of each that
    failed. If that leaves a needed name without a value, raise the error instead.
    """
    file, tree = f"{SCRIPT_PREFIX}{name}>", ast.parse(source)
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    effects, needed = Effects(tree.body), names_read(tree) | {"bot"}
    functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    functions |= {called.id for called in calls if isinstance(called, ast.Name)}

    def run(statement: ast.stmt) -> BaseException | None:
        before = vars(builtins) | namespace
        code = compile(ast.Module([statement], []), file, "exec")
        error = _error_of(lambda: exec(code, namespace), seconds)
        # A later `rate = wins / games` or `sum = 0` must not take a function from the bot.
        for each in functions & namespace.keys():
            if callable(before.get(each)) and not callable(namespace[each]):
                namespace[each] = before[each]
        return error

    failures = []
    for statement, error in [(statement, run(statement)) for statement in tree.body]:
        if error and (effects.writes(statement) & needed) - namespace.keys():
            if isinstance(error, NameError):  # it may use a name that a later cell sets
                error = run(statement)
            if error:
                raise error
        if error:
            failures.append((ast.unparse(statement).partition("\n")[0][:100], error))
    return failures


def _error_of(function: Callable[[], object], seconds: float) -> BaseException | None:
    """Call the function, and interrupt it after `seconds`, unless it is importing or compiling."""
    done, thread = threading.Event(), threading.get_ident()

    def interrupt_when_late() -> None:
        while not done.wait(seconds):
            if not is_preparing(thread):
                _thread.interrupt_main()
                return

    signal.signal(signal.SIGINT, signal.default_int_handler)  # it may be ignored in the background
    timer = threading.Thread(target=interrupt_when_late, daemon=True)
    try:
        try:
            timer.start()
            function()
        finally:
            done.set()
            timer.join()
    except KeyboardInterrupt as stop:
        late = TimeoutError(say("league.slow_statement", seconds=f"{seconds:g}"))
        return late.with_traceback(stop.__traceback__)
    except (Exception, SystemExit) as error:
        return error
    return None


@contextmanager
def importing_from(folder: str, own_modules: dict[str, ModuleType]) -> Iterator[None]:
    """Let the block import from `folder`. What it imports is kept in `own_modules` afterwards.

    So two students can each have a `helpers.py`, although their bots share a process.
    """
    other_modules = set(sys.modules)
    sys.modules.update(own_modules)
    sys.path.append(folder)
    try:
        yield
    finally:
        for name in sys.modules.keys() - other_modules - own_modules.keys():
            if spec := getattr(sys.modules[name], "__spec__", None):
                places = spec.submodule_search_locations or [spec.origin or ""]
                if any(place.startswith(folder + os.sep) for place in places):
                    own_modules[name] = sys.modules[name]
        for name in own_modules:
            sys.modules.pop(name, None)
        sys.path[:] = [place for place in sys.path if place != folder]
