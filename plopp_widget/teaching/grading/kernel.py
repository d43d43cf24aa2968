"""A Jupyter kernel for one notebook, which runs code with a time limit."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import KernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from ...processes import kill_process_tree

INTERRUPT_SECONDS = 3  # how long interrupted code may take to end
_MAX_SOCKET_FOLDER_BYTES = 90  # the path of a Unix socket may have about 100 bytes
_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",  # a student's %pip must not install into the teacher's Python
}


class CodeTimedOut(Exception):
    """The code ran out of time and was interrupted. The kernel can still be used."""


class KernelLost(Exception):
    """The code ended the kernel's process, or did not stop when it was interrupted."""


class Kernel:
    """It never reads the kernel's output, so any amount of output costs no memory here."""

    def __init__(
        self, manager: KernelManager, client: BlockingKernelClient, cancelled: threading.Event
    ) -> None:
        self._manager, self._client, self._cancelled = manager, client, cancelled

    def run(self, code: str, seconds: float, silent: bool = False) -> str | None:
        """Run `code` for at most `seconds`. Return the text of the error that it raised, if any.

        `silent` code stays out of IPython's history.
        """
        self._client.execute(code, silent, allow_stdin=False, stop_on_error=False)
        reply = self._wait_for_reply(seconds)
        if reply is None:
            self._manager.interrupt_kernel()
            raise CodeTimedOut if self._wait_for_reply(INTERRUPT_SECONDS) else KernelLost
        return f"{reply['ename']}: {reply['evalue']}" if reply["status"] == "error" else None

    def _wait_for_reply(self, seconds: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if self._cancelled.is_set():
                raise CancelledError
            with suppress(Empty):
                return dict(self._client.get_shell_msg(timeout=0.1)["content"])
            if not self._manager.is_alive():
                raise KernelLost
        return None


@contextmanager
def start_kernel(temp_folder: Path, cwd: Path, cancelled: threading.Event) -> Iterator[Kernel]:
    """Start a kernel, and kill it with all its child processes when the block ends.

    The kernel keeps its own files in `temp_folder`. Once `cancelled` is set, `Kernel.run` raises
    CancelledError.
    """
    manager = KernelManager(
        kernel_spec_manager=_CurrentPython(), connection_file=str(temp_folder / "kernel.json")
    )
    # Kernels that start at the same time could choose the same TCP port, but not the same file.
    if os.name == "posix" and len(os.fsencode(temp_folder)) < _MAX_SOCKET_FOLDER_BYTES:
        manager.transport, manager.ip = "ipc", str(temp_folder / "socket")
    environment = os.environ | _ENVIRONMENT | {"IPYTHONDIR": str(temp_folder / "ipython")}
    with ExitStack() as stack:
        manager.start_kernel(
            cwd=str(cwd), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        stack.callback(_kill, manager)
        client = manager.client()
        stack.callback(client.stop_channels)
        yield Kernel(manager, client, cancelled)


def _kill(manager: KernelManager) -> None:
    # `shutdown_kernel` alone misses children in other process groups, and on Windows all of them.
    if isinstance(manager.provisioner, LocalProvisioner) and manager.provisioner.pid:
        kill_process_tree(manager.provisioner.pid)
    manager.shutdown_kernel(now=True)


class _CurrentPython(KernelSpecManager):
    """Always chooses the Python that runs Plopp, whichever kernel the notebook names."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # With -P, a student's random.py or ipykernel.py is not imported while the kernel starts.
        launch = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")
