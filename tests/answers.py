"""Students' answers, made by editing the solutions."""

from plopp_widget.teaching.notebooks.edition import SOLUTIONS, solution_script

SCRIPTS = list(map(solution_script, SOLUTIONS))
IMPORTS = "from itertools import combinations, product\n"


def answer(exercise, right="", wrong=""):
    """The solution, in a notebook where the text `right` has become `wrong`."""
    (script,) = (each for each in SCRIPTS if f"# %% {exercise}\n" in each)
    script = script.split(f"# %% {exercise}\n")
    section, _, _ = script[1].partition("# %% ")
    edited = section.replace(right, wrong) if right in section else None
    before = script[0] if edited else script[0].replace(right, wrong)
    assert edited or before != script[0], f"{right!r} is not in the solution"
    names = {}
    exec(IMPORTS + before + (edited or section), names)
    return names[exercise]


def written(exercise, code):
    """An answer of the student's own, in a notebook whose earlier exercises are right."""
    return answer(exercise, *_whole_section(exercise, code))


def _whole_section(exercise, code):
    section = "# %% ".join(SCRIPTS).split(f"# %% {exercise}\n")[1].partition("# %% ")[0]
    return section, code if code.lstrip().startswith("def ") else f"{exercise} = {code}"
