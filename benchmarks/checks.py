"""How long a student waits for a check, for right answers and for ones that never end.

python benchmarks/checks.py             in this Python
python benchmarks/checks.py PYODIDE     in Pyodide, from the folder of npm's package; needs Node
"""

import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IN_NODE = """
const [folder, root] = process.argv.slice(1);
const pyodide = await (await import(`${folder}/pyodide.mjs`)).loadPyodide();
pyodide.mountNodeFS("/plopp", root);
pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
runpy.run_path("/plopp/benchmarks/checks.py")["measure"]()`);
"""


def spinning(*_):
    while True:
        pass


def hoarding(*_):
    seen = []
    while True:
        if (-1, -1) not in seen:
            seen.append((len(seen), 0))


def printing(*_):
    while True:
        print("again")


def catching(*_):
    while True:
        try:  # noqa: SIM105
            len("")
        except:  # noqa: E722
            pass


def recursing(*_):
    return recursing()


def measure():
    sys.path[:0] = [str(ROOT), str(ROOT / "tests")]
    from answers import answer

    start = time.perf_counter()
    from plopp_widget.teaching.exercises.catalogue import EXERCISES

    print(f"Python {sys.version.split()[0]} on {sys.platform}")
    print(f"{time.perf_counter() - start:5.2f} s  loading the exercises, once")

    def timed(name, given, right):
        start = time.perf_counter()
        feedback = EXERCISES[name].check(given)
        assert feedback.ok == right and (right or "was stopped" in feedback.message), feedback
        return time.perf_counter() - start, name

    def report(label, times):
        seconds, name = max(times)
        print(f"{seconds:5.2f} s  {label}, slowest in {name}")

    report("a right answer", [timed(name, answer(name), True) for name in EXERCISES])
    for endless in spinning, hoarding, printing, catching, recursing:
        report(endless.__name__, [timed(name, endless, False) for name in ("distances", "rings")])
    forgetful = answer("find_sets", "(row, column) not in visited and ", "")
    report("an endless helper", [timed("find_sets", forgetful, False)])


if __name__ == "__main__":
    if len(sys.argv) > 1:
        folder = Path(sys.argv[1]).resolve()
        subprocess.run(["node", "--input-type=module", "-e", IN_NODE, folder, ROOT], check=True)
    else:
        measure()
