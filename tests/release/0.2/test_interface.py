"""Today's public interface contains that of release 0.2, which `interface.json` lists.

A parameter is listed as `name` or `name=default`, in the order of the signature. The members are
those that the manual of 0.2 names.
"""

import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import gymnasium
import pytest

import plopp_widget as plopp

INTERFACE = json.loads(Path(__file__).with_name("interface.json").read_text(encoding="utf-8"))


def finished_game():
    game = plopp.Game(seed=0, start=plopp.Position(runways=["RR..."], cards=["R"], turns=1))
    game.drop(0, 0, 2)
    return game


def exercise():
    return plopp.Exercise("cells", 20)


def league():
    rules = plopp.Rules(turns=(1, 1, 1, 1))
    return plopp.league(["random", "novice"], 1, 60, seed=0, n_jobs=1, rules=rules, progress=False)


# Each type is reached as a user reaches it, so the name and the module of a returned type are free.
EXAMPLES = {
    "Afterstates": lambda: plopp.afterstates(plopp.Game()),
    "Card": lambda: plopp.Card("RB"),
    "Color": lambda: plopp.Color("red"),
    "Drop": lambda: plopp.Drop(0, 0, 0),
    "Exercise": exercise,
    "Expert": lambda: plopp.get_bot("expert"),
    "Explanation": lambda: plopp.explain(finished_game().at(0), plopp.Drop(0, 0, 0), effort=0),
    "Feedback": lambda: exercise().check(9),
    "FloodFillExplorer": lambda: plopp.FloodFillExplorer("RR"),
    "Game": finished_game,
    "Gymnasium": lambda: gymnasium.make("plopp_widget.rl:Plopp-v0"),
    "Gymnasium vector": lambda: gymnasium.make_vec("plopp_widget.rl:Plopp-v0", 2),
    "Interval": lambda: plopp.mean_interval([1, 2]),
    "League": league,
    "MarbleSet": lambda: plopp.Runway("RRR").sets()[0],
    "PloppEnv": lambda: plopp.PloppEnv(),
    "PloppWidget": lambda: plopp.PloppWidget(),
    "Pop": lambda: plopp.Pop("red", (0, 0)),
    "PopRecord": lambda: finished_game().pops[0],
    "Position": lambda: plopp.Position(),
    "Puzzle": lambda: plopp.Puzzle.generate(0, "easy"),
    "RankedMove": lambda: plopp.rank_moves(finished_game().at(0), effort=0)[0],
    "Redeem": lambda: plopp.Redeem("red", 0),
    "Rules": lambda: plopp.Rules(),
    "Runway": lambda: plopp.Runway("RR"),
    "ScoreParts": lambda: finished_game().score_parts[0],
    "Step": lambda: finished_game().steps[0],
    "Take": lambda: plopp.Take("red"),
    "Worksheet": lambda: plopp.worksheet(["RB"]),
}


def parameters(function):
    """The parameters that may be given by position, and those that must be given by name."""
    found = {"positional": [], "keyword": []}
    for parameter in inspect.signature(function).parameters.values():
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            found["positional"].append(parameter.name + default)
        elif parameter.kind is parameter.KEYWORD_ONLY:
            found["keyword"].append(parameter.name + default)
    return found


def assert_takes(function, then):
    """The function has the old parameters, and each new one has a default."""
    now = parameters(function)
    positional, keyword = then.get("positional", []), then.get("keyword", [])
    assert now["positional"][: len(positional)] == positional, function
    assert set(keyword) <= set(now["keyword"]), function
    added = {*now["positional"], *now["keyword"]} - {*positional, *keyword}
    assert all("=" in parameter for parameter in added), function


def help_text(command):
    call = [sys.executable, "-m", "plopp_widget", *command.split()[1:], "--help"]
    folder = Path(plopp.__file__).parents[1]
    return subprocess.run(call, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("module", INTERFACE["exports"])
def test_a_module_exports_its_names(module):
    names = INTERFACE["exports"][module].split()
    assert set(names) <= set(import_module(module).__all__)
    assert [name for name in names if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("path", INTERFACE["callables"])
def test_a_function_or_class_takes_its_arguments(path):
    module, name = path.rsplit(".", 1)
    assert_takes(getattr(import_module(module), name), INTERFACE["callables"][path])


@pytest.mark.parametrize("name", INTERFACE["types"])
def test_a_type_has_its_members(name):
    example, then = EXAMPLES[name](), INTERFACE["types"][name]
    assert [name for name in then.get("attributes", "").split() if not hasattr(example, name)] == []
    assert [name for name in then.get("traits", "").split() if not example.has_trait(name)] == []
    for method, signature in then.get("methods", {}).items():
        assert_takes(getattr(example, method), signature)


@pytest.mark.parametrize("command", INTERFACE["commands"])
def test_a_command_has_its_flags(command):
    words = set(re.findall(r"[\w-]+", help_text(command)))
    assert set(INTERFACE["commands"][command].split()) <= words
