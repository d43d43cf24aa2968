"""Build binder/ afresh from the last commit, as Binder does, and run every notebook in it.

python benchmarks/binder.py

It prints each notebook's time and the peak memory of all its processes, and fails over 2 GB.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

MEMORY_LIMIT = 2000  # MB


def memory(process):
    """Return the megabytes that a process and all its descendants use now."""
    total = 0
    with suppress(psutil.Error):
        for each in process, *process.children(recursive=True):
            total += each.memory_info().rss / 1e6
    return total


with tempfile.TemporaryDirectory() as folder:
    clone, venv = Path(folder, "clone"), Path(folder, "venv")
    subprocess.run(["git", "clone", "-q", Path(__file__).parents[1], clone], check=True)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    path = os.pathsep.join([str(venv / "bin"), os.environ["PATH"]])
    in_clone = {"cwd": clone, "env": os.environ | {"PATH": path, "JUPYTER_PREFER_ENV_PATH": "1"}}
    subprocess.run(
        ["pip", "install", "-q", "-r", "binder/requirements.txt"], check=True, **in_clone
    )
    subprocess.run(["bash", "binder/postBuild"], check=True, **in_clone)
    for notebook in sorted(clone.glob("*/*.ipynb")):
        if "open_room(" in notebook.read_text("utf-8"):  # it would listen on the network
            continue
        began, peak = time.perf_counter(), 0
        run = psutil.Popen(["bash", "binder/start", "jupyter", "execute", notebook], **in_clone)
        while run.poll() is None:
            peak = max(peak, memory(run))
            time.sleep(0.05)
        print(f"{notebook.name}: {time.perf_counter() - began:.0f} s, {peak:.0f} MB", flush=True)
        if run.returncode or peak > MEMORY_LIMIT:
            sys.exit(f"{notebook.name} failed")
