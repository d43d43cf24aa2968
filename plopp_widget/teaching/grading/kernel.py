"""A Python process of its own for one notebook, in which no cell can run for ever."""

import asyncio
import os
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

GRACE = 3  # seconds in which an interrupted cell must end
_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",  # a student's %pip must not install into the teacher's Python
}


class Stopped(Exception):
    """The code ran out of time and was interrupted. The kernel goes on."""


class KernelLost(Exception):
    """The code ended the kernel, or was deaf to an interrupt."""


class Kernel:
    def __init__(self, client: NotebookClient, cancelled: threading.Event) -> None:
        self._client, self._cancelled = client, cancelled

    async def run(self, code: str, seconds: float) -> str | None:
        """Returns the error that the code raised, if any."""
        cell = new_code_cell(code)  # type: ignore[no-untyped-call]
        self._client.nb.cells = [cell]
        self._client.code_cells_executed = 0
        errors: list[str] = []
        self._client.on_cell_error = lambda execute_reply, **_: errors.append(
            "{ename}: {evalue}".format_map(execute_reply["content"])
        )
        running = asyncio.ensure_future(self._client.async_execute_cell(cell, 0))
        try:
            in_time = await self._ends(running, seconds)
            if not in_time:
                await self._client.km.interrupt_kernel()  # type: ignore[union-attr,misc]
                if not await self._ends(running, GRACE):
                    raise KernelLost
            await running
        except DeadKernelError:
            raise KernelLost from None
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
        if not in_time:
            raise Stopped
        return errors[0] if errors else None

    async def _ends(self, running: asyncio.Future[Any], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not running.done() and time.monotonic() < deadline:
            if self._cancelled.is_set():
                raise asyncio.CancelledError
            await asyncio.wait([running], timeout=0.1)
        return running.done()


@asynccontextmanager
async def start_kernel(desk: Path, cwd: Path, cancelled: threading.Event) -> AsyncIterator[Kernel]:
    """The kernel keeps its own files in `desk`. It ends with the block, and so do its children."""
    manager = AsyncKernelManager(
        kernel_spec_manager=_ThisPython(), connection_file=str(desk / "kernel.json")
    )
    if os.name == "posix" and len(os.fsencode(desk)) < 90:  # the limit of a socket's path
        manager.transport, manager.ip = "ipc", str(desk / "socket")
    client = _Client(new_notebook(), manager, allow_errors=True, timeout=None)  # type: ignore[no-untyped-call]
    environment = os.environ | _ENVIRONMENT | {"IPYTHONDIR": str(desk / "ipython")}
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    try:
        await client.async_start_new_kernel(cwd=str(cwd), env=environment, **silent)
        await client.async_start_new_kernel_client()
        yield Kernel(client, cancelled)
    finally:
        if client.kc is not None:
            client.kc.stop_channels()
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)


class _ThisPython(KernelSpecManager):
    """The Python that has Plopp, whatever kernel the notebook names."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # -P: a student's random.py or ipykernel.py must not get in the way of the kernel's start.
        launch = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


class _Client(NotebookClient):
    """It keeps no output and no widget, so a flood of them costs no memory."""

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)
