"""A call that never ends is stopped, and other calls are not disturbed."""

import itertools
import sys

import pytest

from plopp_widget.teaching import limits
from plopp_widget.teaching.limits import call_with_limits


def function_with_body(body):
    names = {}
    exec(f"def function():\n {body}", names)
    return names["function"]


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('again')",
        "while True: yield 1",
        "function()",
        "while True:\n  try: len('')\n  except: pass",
        "try:\n  while True: len('')\n except: return 1",
        "for _ in 'news':\n  try: function()\n  except: pass",
    ],
)
def test_what_never_ends_is_stopped_even_behind_a_bare_except(body):
    previous_trace = sys.gettrace()
    call = call_with_limits(function_with_body(body), max_lines=50_000)
    assert call.exceeded
    assert "was stopped" in call.failure
    assert len(call.printed) <= limits.MAX_PRINTED
    assert sys.gettrace() is previous_trace


@pytest.mark.parametrize(("cpu_seconds_per_reading", "exceeded"), [(1, "time"), (0, "lines")])
def test_a_slow_loop_is_stopped_by_processor_time_and_not_by_the_wall_clock(
    monkeypatch, cpu_seconds_per_reading, exceeded
):
    monkeypatch.setattr(limits, "perf_counter", itertools.count().__next__)
    monkeypatch.setattr(
        limits, "process_time", itertools.count(0, cpu_seconds_per_reading).__next__
    )
    call = call_with_limits(function_with_body("while True:\n  len('')"), max_lines=10_000)
    assert call.exceeded == exceeded


def test_a_first_import_is_neither_counted_nor_cut_short(tmp_path, monkeypatch):
    (tmp_path / "long_import.py").write_text("for value in range(50_000):\n    pass")
    monkeypatch.syspath_prepend(tmp_path)
    call = call_with_limits(
        function_with_body("import long_import\n return long_import.value"), max_lines=1000
    )
    assert (call.value, call.failure) == (49_999, "")


def test_an_error_names_the_students_line_and_exit_ends_only_the_call():
    def divide():
        return 1 / 0

    assert call_with_limits(divide).failure == (
        "raises ZeroDivisionError: division by zero, in the line `return 1 / 0`."
    )
    assert call_with_limits(function_with_body("raise SystemExit")).failure == "raises SystemExit."


def test_a_keyboard_interrupt_is_not_caught():
    with pytest.raises(KeyboardInterrupt):
        call_with_limits(function_with_body("raise KeyboardInterrupt"))


def test_the_callback_gets_each_trace_event():
    function, seen = function_with_body("a = 1\n a = 2"), []

    def on_trace(frame, event):
        if frame.f_code is function.__code__:
            seen.append((event, frame.f_locals.get("a")))

    call_with_limits(function, on_trace=on_trace)
    assert seen == [("call", None), ("line", None), ("line", 1), ("return", 2)]
