import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from process_checks import has_ended, wait_until

from plopp_widget.processes import clean_up_before_termination, kill_process_tree


def test_a_child_that_has_left_its_process_group_is_killed_too():
    program = """
import subprocess, sys
command = [sys.executable, "-c", "import time; time.sleep(600)"]
child = subprocess.Popen(command, start_new_session=True)
print(child.pid, flush=True)
child.wait()"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        child = int(process.stdout.readline())
        kill_process_tree(process.pid)
        wait_until(lambda: has_ended(process.pid) and has_ended(child))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_process_after_the_clean_up_even_if_it_is_repeated(name):
    program = f"""
import signal
from plopp_widget.processes import clean_up_before_termination
signal.signal(signal.{name}, signal.SIG_DFL)
with clean_up_before_termination():
    try:
        signal.raise_signal(signal.{name})
        print("went on", flush=True)
    finally:
        signal.raise_signal(signal.{name})
        print("cleaned up", flush=True)"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (-signal.Signals[name], "cleaned up\n")


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_only_the_default_handler_is_replaced_and_only_inside_the_block(handler):
    original = signal.signal(signal.SIGTERM, handler)
    try:
        with clean_up_before_termination():
            assert (signal.getsignal(signal.SIGTERM) != handler) == (handler == signal.SIG_DFL)
        assert signal.getsignal(signal.SIGTERM) == handler
    finally:
        signal.signal(signal.SIGTERM, original)


def test_the_block_also_runs_outside_the_main_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(clean_up_before_termination()(lambda: "ran")).result() == "ran"
