"""Run `plopp play` and `plopp host` as a user does, but on this computer alone."""

import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
from process_checks import has_ended, wait_until

from plopp_widget.game import from_record
from plopp_widget.rooms.store import Store


def _start(*arguments):
    command = [sys.executable, "-u", "-m", "plopp_widget", *arguments, "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.Popen(command, preexec_fn=_restore_sigint, **pipes)


def _restore_sigint():
    """A test run in the background ignores SIGINT, and the command would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def plopp_play(*options):
    """Yields the command's URL, then presses Ctrl+C. It must print nothing else, and succeed."""
    with _start("play", *options) as process:
        try:
            yield re.search(r"http://\S+/", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.read().strip() == ""
    assert process.returncode == 0


class PloppHost:
    """The command `plopp host`, which is killed at the end of a `with` block."""

    def __init__(self, folder, *options):
        self._process = _start("host", "--host=127.0.0.1", f"--folder={folder}", *options)
        printed = ""
        while "Ctrl+C" not in printed:
            printed += (line := self._process.stdout.readline())
            assert line, printed
        self.url, self.host_url = re.findall(r"http://\S+", printed)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        children = psutil.Process(self._process.pid).children(recursive=True)
        self._process.kill()
        wait_until(lambda: all(has_ended(child.pid) for child in children))
        assert "Traceback" not in self._process.communicate()[0]


def stored_game(folder, table):
    """The game at a room's table, from its file. The pages are not told the deal."""
    with closing(Store(folder)) as store:
        return from_record(store.game(table).record)
