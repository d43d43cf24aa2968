"""Set Plopp up in its own environment, .venv, and start it.

    python run.py [ARGUMENT ...]        open the first notebook; arguments go to JupyterLab
    python run.py test [ARGUMENT ...]   run the tests; arguments go to pytest

It needs Python 3.11 or later and nothing else.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
FIRST_NOTEBOOK = "notebooks/01-play.ipynb"
WARM_UP = "from plopp_widget.bots.expert.search import SEARCH; SEARCH.compile()"
WITHOUT_NUMBA = (
    "Numba could not be installed on this computer, so Plopp runs without it. Everything works, "
    "but simulations and the expert are much slower. To try again, delete the folder .venv."
)
PIP = PYTHON, "-m", "pip", "install"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def succeeds(*command, quiet=False):
    output = subprocess.DEVNULL if quiet else None
    try:
        return not subprocess.call(list(map(str, command)), cwd=ROOT, stdout=output, stderr=output)
    except OSError:
        return False


def set_up(*extras):
    """Install Plopp with these extras, unless a finished install of the same is there."""
    receipt = VENV / "plopp-receipt.txt"  # written last, so a half-made .venv has none
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()  # a .venv cannot be moved
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    noted = receipt.read_text().split() if receipt.exists() else []
    sound = place in noted and has("plopp_widget", "anywidget", "jupyterlab")
    if sound and {version, *extras} <= set(noted):
        return
    print(f"Installing Plopp into {VENV}. This happens once.", flush=True)
    if not sound and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    # JupyterLab runs its own scripts with any Node that it finds. Our package.json is not theirs.
    (VENV / "package.json").write_text('{"type": "commonjs"}')
    succeeds(*PIP, "--quiet", "--disable-pip-version-check", "uv")
    if not (install(*extras, "fast", quiet=True) or install(*extras)):
        sys.exit("The install failed, as shown above. Fix that, and run this again.")
    if not has("numba"):
        print(WITHOUT_NUMBA, flush=True)
    receipt.write_text(" ".join([place, version, *extras]))


def install(*extras, quiet=False):
    """uv is several times quicker, but only pip knows a mirror that is set in pip's own files."""
    project = "--editable", f".[{','.join(extras)}]"
    built = "--only-binary=numba", "--only-binary=llvmlite"  # building these would need LLVM
    uv = PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON
    return succeeds(*uv, *built, *project, quiet=True) or succeeds(
        *PIP, *built, *project, quiet=quiet
    )


def has(*modules):
    check = f"import importlib.util as u; assert all(map(u.find_spec, {modules}))"
    return succeeds(PYTHON, "-I", "-c", check, quiet=True)


def chromium_on_path():
    names = "chromium", "chromium-browser", "google-chrome", "chrome"
    return next(filter(None, map(shutil.which, names)), None)


def get_chromium():
    """Playwright downloads one. Where it cannot, as in a closed container, Debian has one."""
    if chromium_on_path():
        return
    if succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"):
        return
    if IS_ROOT and shutil.which("apt-get"):
        print("Installing Chromium with apt-get instead.", flush=True)
        if succeeds("apt-get", "update") and succeeds("apt-get", "install", "-y", "chromium"):
            return
    sys.exit("The tests need a browser. Put chromium or google-chrome on the PATH.")


def hand_over(*arguments):
    """Become the environment's Python, so that Ctrl-C and the exit status are its own."""
    os.chdir(ROOT)
    os.environ["PATH"] = os.pathsep.join([str(BIN), os.environ.get("PATH", os.defpath)])
    os.environ["VIRTUAL_ENV"] = str(VENV)
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # our kernel, not another one called python3
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # Windows has no true exec
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments):
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
    elif sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Plopp needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    elif arguments[:1] == ["test"]:
        set_up("jupyter", "dev")
        get_chromium()
        # Containers often set this. uv installs no bytecode, so each of the tests' many processes
        # would compile pandas and Jupyter anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        hand_over("-m", "pytest", "--numprocesses=logical", "--maxprocesses=4", *arguments[1:])
    else:
        set_up("jupyter")
        settings = VENV / "share/jupyter/lab/settings"  # no question about news over the table
        settings.mkdir(parents=True, exist_ok=True)
        if not (settings / "overrides.json").exists():
            shutil.copy(ROOT / "binder/overrides.json", settings)
        # Compile in the background, so that the first hint need not wait.
        subprocess.Popen([PYTHON, "-c", WARM_UP], cwd=ROOT, stderr=subprocess.DEVNULL)
        options = [f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}", *["--allow-root"] * IS_ROOT]
        hand_over("-m", "jupyterlab", "--log-level=ERROR", *options, *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
