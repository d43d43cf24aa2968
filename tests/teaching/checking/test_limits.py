"""A call that never ends is stopped, and other calls are not disturbed."""

import signal
import sys
import tracemalloc

import pytest

from plopp_widget import Exercise
from plopp_widget.teaching.checking import limits
from plopp_widget.teaching.checking.limits import call_with_limits
from plopp_widget.teaching.checking.sizes import Size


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


@pytest.mark.parametrize(
    ("start", "step", "exceeded"),
    [
        ("total = 3", "total = total * total", "digits"),
        ("global total; total = 3", "total *= total", "digits"),
        ("totals = {'a': [3]}", "totals['a'][0] **= 2", "digits"),
        ("from fractions import Fraction; p = Fraction(1, 3)", "p = p * p", "digits"),
        ("found = [1]", "found = found * 5", "bytes"),
        ("text = 'a'", "text += text", "bytes"),
        ("paths = [[]]", "paths.append(paths[-1] + [0] * 10)", "bytes"),
    ],
)
def test_values_that_keep_growing_are_stopped_early(start, step, exceeded):
    function = function_with_body(f"{start}\n while True: {step}")
    tracemalloc.start()
    try:
        call = call_with_limits(function, max_lines=100_000)
        assert tracemalloc.get_traced_memory()[1] < 300e6
    finally:
        tracemalloc.stop()
    assert call.exceeded == exceeded
    assert call.failure.endswith(("more than 100,000 digits.", "more than 10 MB."))


def test_a_value_may_be_large_if_it_does_not_grow_or_if_the_reference_needs_it(monkeypatch):
    sieve = function_with_body("sieve = [True] * 5_000_000\n for k in range(50_000): sieve[k] = 0")
    assert not call_with_limits(sieve).failure
    monkeypatch.setattr(limits, "INSPECTION_SECONDS", (0, 0))
    squares = function_with_body("n = 3\n for _ in range(19): n *= n\n return n % 7")
    assert call_with_limits(squares, max_lines=1000).exceeded == "digits"
    assert Exercise("squares", squares, [()], max_lines=1000).check(squares).ok


class Device:
    """Clocks for a device on which each reading takes `tick` seconds. Both are the wall clock."""

    def __init__(self, monkeypatch, tick):
        self.now, self.tick = 0, tick
        monkeypatch.setattr(limits, "perf_counter", self.read)
        monkeypatch.setattr(limits, "process_time", self.read)
        monkeypatch.setattr(limits, "measure", lambda *_: Size(0, 0))

    def read(self):
        self.now += self.tick
        return self.now

    def wait(self, seconds):
        self.now += seconds


@pytest.fixture
def device(monkeypatch):
    limits._seconds_per_line.cache_clear()
    yield Device(monkeypatch, 1e-6)
    limits._seconds_per_line.cache_clear()


@pytest.mark.parametrize("slowdown", [1, 6, 100])
def test_a_slower_device_gives_the_same_verdicts(device, slowdown):
    limits._seconds_per_line()  # measured while the device was still fast
    device.tick *= slowdown
    long = function_with_body("for _ in range(49_000):\n  pass")
    assert not call_with_limits(long, max_lines=100_000).failure
    assert call_with_limits(long, max_lines=90_000).exceeded == "lines"


def test_a_sleeping_device_and_a_slow_callback_do_not_count(device):
    def sleeps_once():
        device.wait(600)
        return sum(k for k in range(5000))

    assert not call_with_limits(sleeps_once).failure
    assert not call_with_limits(sleeps_once, on_trace=lambda *_: device.wait(0.01)).failure


def test_the_clock_ends_slow_lines_without_calling_the_answer_wrong(device):
    def slow():
        for _ in range(20):
            device.wait(1)
        return 1

    feedback = Exercise("one", lambda: 1, [()]).check(slow)
    assert not feedback.ok
    assert repr(feedback).startswith("? `slow()` was stopped before it had finished")
    assert "it is not known whether it is right" in feedback.message
    assert Exercise("one", slow, [()]).check(slow).ok


def test_time_in_which_other_programs_run_does_not_count(device, monkeypatch):
    monkeypatch.setattr(limits, "process_time", lambda: 0)
    assert not call_with_limits(lambda: [device.wait(1) for _ in range(20)]).failure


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


@pytest.mark.parametrize("error", ["BaseException", "GeneratorExit", "KeyboardInterrupt"])
def test_any_error_that_the_answer_raises_is_reported(error):
    assert call_with_limits(function_with_body(f"raise {error}")).failure == f"raises {error}."


def test_an_error_that_cannot_be_printed_is_reported():
    assert call_with_limits(function_with_body("{}[10**5000]")).failure == "raises KeyError."


def test_a_real_interrupt_is_not_caught():
    def interrupted():
        try:
            signal.raise_signal(signal.SIGINT)
        except BaseException:
            raise

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            call_with_limits(interrupted)
    finally:
        signal.signal(signal.SIGINT, previous)


def test_the_callback_gets_each_trace_event():
    function, seen = function_with_body("a = 1\n a = 2"), []

    def on_trace(frame, event):
        if frame.f_code is function.__code__:
            seen.append((event, frame.f_locals.get("a")))

    call_with_limits(function, on_trace=on_trace)
    assert seen == [("call", None), ("line", None), ("line", 1), ("return", 2)]
