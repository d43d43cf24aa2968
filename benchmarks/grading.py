"""Time `plopp grade` on a zip file from Moodle: 28 made-up students with two whole lessons each.

python benchmarks/grading.py

A student leaves an answer blank, or gets it wrong, each with a chance of 15 %. Four answers never
end, and two notebooks have an endless loop outside any check. It fails if the target is missed.
"""

import json
import random
import re
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from plopp_widget import grade
from plopp_widget.teaching.notebooks.writing import Edition

STUDENTS = 28
LESSONS = "05-flood-fill", "06-combinatorics"
TARGET_SECONDS = 180
SLIPS = {
    " + ": " - ",
    " * ": " + ",
    " and ": " or ",
    " < ": " <= ",
    " not in ": " in ",
    "=": "= 1 +",
}


def attempt(lesson, number, rng):
    """The solved lesson, with the slips of student `number`."""
    edition = Edition("de", "browser", solutions=True)
    solved, blank = (json.loads(edition.notebook(lesson, each)) for each in (True, False))
    for cell, skeleton in zip(solved["cells"], blank["cells"], strict=True):
        code, luck = "".join(cell["source"]), rng.random()
        if "check_exercise(" not in code:
            continue
        if number % 7 == 0 and "def flood_fill" in code:
            cell["source"] = re.sub(r"(def flood_fill.*\n)", r"\1    while True: pass\n", code)
        elif luck < 0.15:
            cell["source"] = skeleton["source"]
        elif luck < 0.3:
            slip = next((each for each in SLIPS if each in code), "=")
            cell["source"] = code.replace(slip, SLIPS[slip], 1)
    if number % 14 == 1 and lesson == LESSONS[0]:
        solved["cells"].append({"cell_type": "code", "source": "while True:\n    print(1)"})
    return json.dumps(solved)


def seconds_to_grade(notebooks):
    with TemporaryDirectory() as folder:
        with zipfile.ZipFile(file := Path(folder, "class.zip"), "w") as archive:
            for (number, lesson), text in notebooks.items():
                archive.writestr(f"S{number}_{number}_assignsubmission_file/{lesson}.ipynb", text)
        began = time.perf_counter()
        table = grade(file, output=Path(folder, "grades.xlsx"), per_student=True)
        seconds = time.perf_counter() - began
    assert len(table) == STUDENTS
    assert set(table.problem) == {""}, set(table.problem)
    return seconds, table.points.mean() / table.out_of.mean()


def main():
    rng = random.Random(0)
    keys = [(number, lesson) for number in range(STUDENTS) for lesson in LESSONS]
    seconds, share = seconds_to_grade({key: attempt(key[1], key[0], rng) for key in keys})
    metadata = ({"plopp": {"lesson": lesson, "edition": 2}} for _, lesson in keys)
    empty = (json.dumps({"cells": [], "metadata": each}) for each in metadata)
    floor, _ = seconds_to_grade(dict(zip(keys, empty, strict=True)))
    print(f"{len(keys)} notebooks: {seconds:.0f} s, and {share:.0%} of the points were given")
    print(f"That is {seconds / floor:.1f} times as long as the same number of empty notebooks.")
    return seconds > TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
