"""The guard ends whatever does not end, and leaves the rest alone."""

import sys

import pytest

from plopp_widget.teaching import guard


def defined(body):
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
    tracer = sys.gettrace()
    call = guard.call(defined(body), max_lines=50_000)
    assert call.stopped
    assert "was stopped" in call.crash
    assert len(call.printed) <= guard.MAX_PRINTED
    assert sys.gettrace() is tracer


def test_a_loop_whose_lines_are_slow_is_stopped_by_the_clock():
    call = guard.call(defined("while True:\n  sum(range(100_000))"), max_lines=10_000)
    assert call.stopped == "time"


def test_a_first_import_is_neither_counted_nor_cut_short(tmp_path, monkeypatch):
    (tmp_path / "long_import.py").write_text("for value in range(50_000):\n    pass")
    monkeypatch.syspath_prepend(tmp_path)
    call = guard.call(defined("import long_import\n return long_import.value"), max_lines=1000)
    assert (call.result, call.crash) == (49_999, "")


def test_an_error_names_the_students_line_and_exit_ends_only_the_call():
    def divide():
        return 1 / 0

    assert guard.call(divide).crash == (
        "raises ZeroDivisionError: division by zero, in the line `return 1 / 0`."
    )
    assert guard.call(defined("raise SystemExit")).crash == "raises SystemExit."


def test_an_interrupt_gets_through():
    with pytest.raises(KeyboardInterrupt):
        guard.call(defined("raise KeyboardInterrupt"))


def test_a_watcher_sees_each_line():
    function, seen = defined("a = 1\n a = 2"), []

    def watch(frame, event):
        if frame.f_code is function.__code__:
            seen.append((event, frame.f_locals.get("a")))

    guard.call(function, watch=watch)
    assert seen == [("call", None), ("line", None), ("line", 1), ("return", 2)]
