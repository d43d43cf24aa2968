"""Waiting for something that another process does."""

import time
from contextlib import suppress

import psutil


def wait_until(condition):
    """The deadline only turns a test that would hang into one that fails."""
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def written_pids(folder):
    """The ids that processes have left in `folder`, as files such as 1234.pid."""
    return [int(path.stem) for path in folder.glob("*.pid")]
