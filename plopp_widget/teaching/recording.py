"""Run a student's flood fill for the explorer, and record its lines, variables and reads.

Nothing here guesses what a variable is for. Each is recorded under its own name.
"""

import inspect
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ..engine.moves import Cell
from ..locales import say
from .checking.cases import format_value
from .checking.inspection import has_placeholder
from .checking.limits import MAX_LINES, CallResult, call_with_limits
from .search_steps import found_cells, run_search
from .variables import COLLECTIONS, Snapshot, change_key, snapshot

# The limits for each cell of the runway. A usual search needs under a third of each.
MAX_LINES_PER_CELL = 3000
MAX_STEPS_PER_CELL = 100
MAX_CHARACTERS_PER_CELL = 10_000  # roughly, in what is sent to the page
# The marks that the page can draw for a variable of each kind. The lesson's names keep the look
# that they have in the explorer's own search.
_MARKS = {"cells": ("fill", "dashes", "dot"), "cell": ("ring", "corner")}
_USUAL_MARKS = {"visited": "fill", "frontier": "dashes", "current": "ring"}
_DIRECTIONS = {(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)}


class RecordedStep(NamedTuple):
    """The state of the function after a line has run, or after a call has begun or ended."""

    line: int  # in `Recording.code`, or -1 if the source is unknown
    action: str  # "begin", "line", "call", "resume", "return" or "end"
    function: str = ""  # the name of the function that is running
    depth: int = 0  # the number of open calls
    reads: tuple[Cell, ...] = ()  # each `grid[row][column]` since the step before
    variables: Mapping[str, Snapshot] = {}
    visited: tuple[Cell, ...] = ()  # see `_with_visited`

    @property
    def current(self) -> Cell | None:
        return next(iter(self._cells_in("current", "cell")), None)

    @property
    def frontier(self) -> tuple[Cell, ...]:
        return self._cells_in("frontier", "cells")

    def _cells_in(self, name: str, kind: str) -> tuple[Cell, ...]:
        value = self.variables.get(name)
        return value.cells if value and value.kind == kind else ()


class Recording(NamedTuple):
    code: list[str]
    steps: list[RecordedStep]
    marks: dict[str, str]  # for each variable that is drawn on the runway, one of `_MARKS`
    summary: str  # sentences about the result


def record_function(
    function: Callable[..., Any],
    rows: Sequence[str],
    start: Cell,
    letter: str,
    diagonals: bool = False,
) -> Recording:
    """Call `function(grid, start, letter)`, record it, and compare its result with the group."""
    functions = _functions_used_by(function)
    followed = functions[:1] + [each for each in functions[1:] if each in _helpers_of(each)]
    recorder = _Recorder(followed, rows)
    max_lines = max(MAX_LINES, MAX_LINES_PER_CELL * len(rows) * len(rows[0]))
    call = call_with_limits(
        function, recorder.grid, start, letter, max_lines=max_lines, on_trace=recorder.on_trace
    )
    shortest_ways = found_cells(run_search(rows, start, letter, "breadth", diagonals))
    summary = _summarize(call, {found.cell: found.way_length for found in shortest_ways})
    if unfinished := [each.__name__ for each in functions if has_placeholder(each)]:
        summary = say("watch.unfinished", ending=summary, names=tuple(unfinished))
    if recorder.full:
        summary = say("watch.cut", ending=summary)
    steps = recorder.steps
    if recorder.full or call.exceeded:  # the last values of the variables are unknown
        steps.append(RecordedStep(-1, "end"))
    else:
        reads = tuple(dict.fromkeys(recorder.reads))
        steps.append(steps[-1]._replace(action="end", depth=0, reads=reads))
    steps = list(_with_visited(steps, recorder.result_by_step(call.value)))
    return Recording(recorder.code, steps, _choose_marks(steps, rows, start), summary)


def _with_visited(
    steps: Sequence[RecordedStep], result: Mapping[int, Snapshot]
) -> Iterator[RecordedStep]:
    """Give each step the cells of the variable `visited`, or else those of the result so far.

    They are in the order in which they were added, and stay while the variable is out of sight.
    """
    variables = enumerate(step.variables.get("visited") for step in steps)
    named = {index: value for index, value in variables if value and value.kind == "cells"}
    visited: tuple[Cell, ...] = ()
    latest = None
    for index, step in enumerate(steps):
        if (value := (named or result).get(index)) and value is not latest:
            latest, held = value, set(value.cells)
            visited = tuple(filter(held.__contains__, dict.fromkeys(visited + value.cells)))
        yield step._replace(visited=visited)


def _summarize(call: CallResult, distances: dict[Cell, int]) -> str:
    if call.failure:
        return say("watch.crash", crash=call.failure)
    try:
        cells = Counter((row, column) for row, column in call.value)
    except (TypeError, ValueError):
        return say("watch.no_cells", value=format_value(call.value))
    if cells.keys() != distances.keys():
        return say("watch.wrong", cells=format_value(call.value), n=len(distances))
    if cells.total() > len(cells):
        return say("watch.twice", cell=str(cells.most_common(1)[0][0]))
    right = say("watch.right", n=len(cells))
    if not isinstance(call.value, dict) or {*map(type, call.value.values())} != {int}:
        return right
    for cell, distance in distances.items():
        if call.value[cell] != distance:
            given = format_value(call.value[cell])
            return say("watch.not_distances", right=right, cell=str(cell), given=given, n=distance)
    return say("watch.distances", right=right)


def _choose_marks(
    steps: Sequence[RecordedStep], rows: Sequence[str], start: Cell
) -> dict[str, str]:
    """A mark for each variable that holds cells, on the runway or off it, while marks are left."""
    values: dict[str, dict[int, Snapshot]] = {}  # most steps share their snapshots
    for step in steps:
        for name, value in step.variables.items():
            values.setdefault(name, {})[id(value)] = value
    runway = {(row, column) for row in range(len(rows)) for column in range(len(rows[0]))}
    largest = {name: max(len(v.cells) for v in held.values()) for name, held in values.items()}
    marks: dict[str, str] = {}
    for name in sorted(values, key=lambda name: (name not in _USUAL_MARKS, -largest[name])):
        kind, *other_kinds = {value.kind for value in values[name].values()} - {"none"} or {"none"}
        cells = {cell for value in values[name].values() for cell in value.cells}
        is_start = kind == "cell" and cells == {start} and name not in _USUAL_MARKS  # has a flag
        free = [mark for mark in _MARKS.get(kind, ()) if mark not in marks.values()]
        # Pairs such as (0, -1) are directions, unless a collection gathers them.
        gathers = kind == "cells" and len({value.cells for value in values[name].values()}) > 1
        are_directions = cells <= _DIRECTIONS and not gathers and name not in _USUAL_MARKS
        are_cells = cells <= runway or (cells & runway and not are_directions)
        if free and are_cells and not other_kinds and not is_start:
            marks[name] = _USUAL_MARKS[name] if _USUAL_MARKS.get(name) in free else free[0]
    return marks


# The student's code


def _functions_used_by(function: object) -> list[FunctionType]:
    """The function itself, and then its helpers and theirs. Empty if it is not Python code."""
    function = getattr(function, "func", function)  # of a `functools.partial`
    function = inspect.unwrap(getattr(function, "__func__", function))  # type: ignore[arg-type]
    found = [function] if isinstance(function, FunctionType) else []
    for each in found:  # the list grows on the way
        found += [helper for helper in _helpers_of(each) if helper not in found]
    return found


def _helpers_of(function: FunctionType) -> list[FunctionType]:
    """The functions of the same notebook or file that this one names."""
    names = dict.fromkeys(name for code in _codes_in(function.__code__) for name in code.co_names)
    values = map(function.__globals__.get, names)
    return [
        value
        for value in values
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__
    ]


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of all functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


# Recording


@dataclass
class _OpenCall:
    frame: FrameType
    line: int  # the line that is running, in `_Recorder.code`
    enclosing: "_OpenCall | None"  # for an inner function, the call of the function around it


class _Recorder:
    """Makes steps from the trace events of these functions, and of those defined inside them."""

    def __init__(self, functions: Sequence[FunctionType], rows: Sequence[str]) -> None:
        self.rows = rows
        self.reads: list[Cell] = []  # since the last step
        # `deepcopy(grid)` shares a plain function, but would try to copy a method's recorder.
        self.grid = _ReportingGrid(rows, lambda cell: self.reads.append(cell))
        self.steps = [RecordedStep(-1, "begin")]
        self.code: list[str] = []
        self.full = False
        self._characters = 0
        self._calls: list[_OpenCall] = []
        self._collections: list[tuple[int, object, Snapshot]] = []  # of cells, each with its step
        self._snapshots: dict[str, tuple[object, Snapshot]] = {}  # each with its `change_key`
        # For each code that is followed, what turns its line numbers into indices of `self.code`.
        self._offsets: dict[CodeType, int | None] = {}
        for function in functions:
            offset = self._add_source(function)
            inner = (code for code in _codes_in(function.__code__) if code.co_name.isidentifier())
            self._offsets |= dict.fromkeys([function.__code__, *inner], offset)

    def _add_source(self, function: FunctionType) -> int | None:
        try:
            lines, first_line = inspect.getsourcelines(function.__code__)
        except OSError:
            return None
        self.code += [""] * bool(self.code)
        offset = len(self.code) - first_line
        self.code += textwrap.dedent("".join(lines)).splitlines()
        return offset

    def on_trace(self, frame: FrameType, event: str) -> None:
        if self.full or frame.f_code not in self._offsets:
            return
        offset = self._offsets[frame.f_code]
        line = -1 if offset is None else (frame.f_lineno or 0) + offset
        # A generator gets a "call" and a "return" event for each item, although it is one call.
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if self._calls and event in ("call", "line", "return"):
            self._add_step("line")
        if event == "call":
            outer = (c for c in reversed(self._calls) if frame.f_code in c.frame.f_code.co_consts)
            is_inner = frame.f_code.co_flags & inspect.CO_NESTED
            self._calls.append(_OpenCall(frame, line, next(outer, None) if is_inner else None))
            if self.steps == [RecordedStep(-1, "begin")]:
                self.steps.clear()
            self._add_step("begin" if not self.steps else "resume" if is_generator else "call")
        elif event == "line":
            self._calls[-1].line = line
        elif event == "return":
            if len(self._calls) == 1 and not is_generator:
                self._add_step("return")
            self._calls.pop()
            if self._calls:
                self._add_step("resume")

    def result_by_step(self, result: object) -> dict[int, Snapshot]:
        """The returned object at the last step, and at each step in which a variable held it."""
        known = {step: held for step, value, held in self._collections if value is result}
        last = snapshot(result, self.rows)
        return known | ({len(self.steps) - 1: last} if last.kind == "cells" else {})

    def _add_step(self, action: str) -> None:
        """Record the innermost call. A line that changed and read nothing makes no step."""
        if self.full:
            return
        values = self._visible_values(self._calls[-1])
        variables = {name: self._snapshot(name, value) for name, value in values.items()}
        if action == "line" and not self.reads and variables == self.steps[-1].variables:
            return
        call, reads = self._calls[-1], tuple(dict.fromkeys(self.reads))
        name = call.frame.f_code.co_name
        self._collections += [
            (len(self.steps), values[n], v) for n, v in variables.items() if v.kind == "cells"
        ]
        self.steps.append(RecordedStep(call.line, action, name, len(self._calls), reads, variables))
        self.reads.clear()
        cells = len(self.rows) * len(self.rows[0])
        self.full = (
            len(self.steps) > MAX_STEPS_PER_CELL * cells
            or self._characters > MAX_CHARACTERS_PER_CELL * cells
        )

    def _visible_values(self, call: _OpenCall) -> dict[str, object]:
        """The variables of one open call and of the functions around it, and the globals it uses.

        Functions and modules are left out, and so is the grid while it is unchanged.
        """
        frame, code = call.frame, call.frame.f_code
        values = self._visible_values(call.enclosing) if call.enclosing else {}
        for name in code.co_varnames + code.co_cellvars:  # even one with no value hides the outer
            values.pop(name, None)
        for name in code.co_names:
            if type(frame.f_globals.get(name)) in COLLECTIONS:
                values.setdefault(name, frame.f_globals[name])
        values.update(frame.f_locals)
        return {
            name: list.copy(value) if isinstance(value, _ReportingGrid) else value
            for name, value in values.items()
            if name.isidentifier() and not callable(value) and not isinstance(value, ModuleType)
            if not (value is self.grid and self.grid == list(self.rows))
        }

    def _snapshot(self, name: str, value: object) -> Snapshot:
        """The value's snapshot, which is made anew only if the variable may have changed."""
        key, known = change_key(value), self._snapshots.get(name)
        if known is None or known[0] != key:
            new = snapshot(value, self.rows)
            if known is None or known[1] != new:
                self._characters += len(new.text) + 8 * len(new.cells)
            known = self._snapshots[name] = key, known[1] if known and known[1] == new else new
        return known[1]


class _ReportingGrid(list[str]):
    """A list of rows that calls `report((row, column))` for each `grid[row][column]`."""

    def __init__(self, rows: Sequence[str], report: Callable[[Cell], object]) -> None:
        super().__init__(rows)
        self.report = report

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if type(index) is not int or not isinstance(found, str):
            return found
        row = _ReportingRow(found)
        row.report = lambda column: self.report((index, column))
        return row


class _ReportingRow(str):
    report: Callable[[int], object]

    def __getitem__(self, index: Any) -> str:
        if type(index) is int:
            self.report(index)
        return super().__getitem__(index)
