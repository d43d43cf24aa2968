"""How long a student waits for a check, for right answers and for ones that never end.

python benchmarks/checks.py             in this Python
python benchmarks/checks.py PYODIDE     in Pyodide, from the folder of npm's package; needs Node
"""

import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUN_IN_PYODIDE = """
const [folder, root] = process.argv.slice(1);
const pyodide = await (await import(`${folder}/pyodide.mjs`)).loadPyodide();
pyodide.mountNodeFS("/plopp", root);
pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
runpy.run_path("/plopp/benchmarks/checks.py")["measure"]()`);
"""


def empty_loop(*_):
    while True:
        pass


def growing_list(*_):
    seen = []
    while True:
        if (-1, -1) not in seen:
            seen.append((len(seen), 0))


def printing_loop(*_):
    while True:
        print("again")


def bare_except(*_):
    while True:
        try:  # noqa: SIM105
            len("")
        except:  # noqa: E722
            pass


def squaring(*_):
    total = 3
    while True:
        total = total * total


def multiplied_list(*_):
    found = [0]
    while True:
        found = found * 5


def copied_paths(*_):
    paths = [[]]
    while True:
        paths.append([*paths[-1], 0])


def recursion(*_):
    return recursion()


def measure():
    sys.path[:0] = [str(ROOT), str(ROOT / "tests")]
    from answers import edited_solution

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

    # The check of a bot needs NumPy, which npm's Pyodide lacks. benchmarks/site.py times it.
    names = [name for name in EXERCISES if name != "bot"]
    report("a right answer", [timed(name, edited_solution(name), True) for name in names])
    growing = squaring, multiplied_list, copied_paths
    for endless in empty_loop, growing_list, printing_loop, bare_except, recursion, *growing:
        report(endless.__name__, [timed(name, endless, False) for name in ("distances", "rings")])
    without_visited = edited_solution("find_sets", "(row, column) not in visited and ", "")
    report("an endless helper", [timed("find_sets", without_visited, False)])


if __name__ == "__main__":
    if len(sys.argv) > 1:
        folder = Path(sys.argv[1]).resolve()
        subprocess.run(
            ["node", "--input-type=module", "-e", RUN_IN_PYODIDE, folder, ROOT], check=True
        )
    else:
        measure()
